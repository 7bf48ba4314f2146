//! The GPU's own copy of the waves: its FFT, and the slopes that shading reads.

use glam::{DVec2, IVec2, UVec2, Vec2, Vec4, uvec2, uvec3};

use super::baked::{Baked, Same};
use super::images::Image;
use super::kit::{Kit, Step};
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::view::Projection;
use crate::sea::noise::{AMPLITUDE_GAIN, HASH, OCTAVES, SLOPE_STEP_M};
use crate::sea::spectral::SpectralSea;
use crate::sea::spectral::cascade::{self, BINS_ACROSS, MOVING_CASCADES, TEXEL_BITS, TEXELS};
use crate::sea::spectral::invert::{LAST_STEP_M, MAX_STEPS, MIN_STRETCH};
use crate::sea::spectral::phase::{COSINE_SERIES, SINE_SERIES};
use crate::{Sea, Time};

pub(super) const CAUSTIC_TEXELS: u32 = 256;
/// A noise cell has two to this power of steps. An i32 of them spans 120 km of the finest octave.
const COARSE_BITS: u32 = 12;
const RAYS_PER_TEXEL: u32 = 2;
const CASCADES: usize = cascade::CASCADES.len();

wgsl_struct! {
    Octave {
        lattice: Projection,
        /// How far a metre east goes on the lattice: a whole number of small steps, and the rest.
        coarse_axis: IVec2,
        fine_axis: Vec2,
        /// The lattice cell that the anchor is in.
        cell: UVec2,
        planes: UVec2,
        between_planes: f32,
        weight: f32,
        amplitude_m: f32,
        /// 0 for the sea's own noise, and 1 for the inland waves.
        inland: u32,
    }
}

wgsl_struct! {
    Cascade {
        /// For shading, with hardware filtering. The contract's path uses `axis`.
        onto: Projection,
        axis: UVec2,
        texels_per_metre: Vec2,
        fundamental: f32,
        slope_variance: f32,
        /// Its part in the steepness that makes crests break.
        breaking_weight: f32,
    }
}

wgsl_struct! {
    uniform Waves {
        octaves: [Octave; 2 * OCTAVES],
        cascades: [Cascade; CASCADES],
        anchor_m: IVec2,
        microseconds: UVec2,
        noise_octaves: u32,
        /// The range of cascades that move the surface and hold any waves.
        first_moving: u32,
        moving: u32,
        choppiness: f32,
        significant_height_m: f32,
    }
}

pub(super) fn wgsl() -> String {
    let noise =
        wgsl_constants![COARSE_BITS, AMPLITUDE_GAIN, HASH, OCTAVES, SLOPE_STEP_M, CAUSTIC_TEXELS, RAYS_PER_TEXEL];
    let tiles = wgsl_constants![
        CASCADES,
        MOVING_CASCADES,
        TEXELS,
        TEXEL_BITS,
        BINS_ACROSS,
        MAX_WAVES = cascade::MAX_WAVES as u32
    ];
    let solving = wgsl_constants![COSINE_SERIES, SINE_SERIES, LAST_STEP_M, MAX_STEPS, MIN_STRETCH];
    [noise, tiles, solving, Octave::declaration(), Cascade::declaration(), Waves::declaration()].concat()
}

/// A time as its low and high words.
pub(super) fn words_of(time: Time) -> UVec2 {
    uvec2(time.as_micros() as u32, (time.as_micros() >> 32) as u32)
}

impl Waves {
    pub fn new(sea: &Sea, time: Time, anchor: IVec2) -> Self {
        let spectral = &sea.spectral;
        let breaking_weights = super::foam::breaking_weights(sea);
        let cascade = |index: usize| {
            let tile = &cascade::CASCADES[index];
            // A texture's x is the tile's second axis, and its texels' centres are half a texel in.
            let mut onto =
                Projection::repeating(tile.tiles_per_metre().perp(), tile.tiles_per_metre(), anchor.as_dvec2());
            onto.origin += 0.5 / TEXELS as f32;
            Cascade {
                onto,
                axis: tile.axis.map(|part| part as u32).into(),
                texels_per_metre: tile.texels_per_metre().into(),
                fundamental: tile.fundamental() as f32,
                slope_variance: spectral.bands[index].slope_variance as f32,
                breaking_weight: breaking_weights[index],
            }
        };
        let mut waves = Self {
            cascades: std::array::from_fn(cascade),
            anchor_m: anchor,
            microseconds: words_of(time),
            first_moving: spectral.moving_bands().next().map_or(spectral.spectrum.moving, |(index, _)| index) as u32,
            moving: spectral.spectrum.moving as u32,
            choppiness: spectral.choppiness as f32,
            significant_height_m: spectral.significant_height_m() as f32,
            ..Self::default()
        };
        for (inland, noise) in (0..).zip(sea.noise_seas()).filter_map(|(inland, noise)| Some((inland, noise?))) {
            let field = noise.at(time);
            for octave in &field.octaves {
                let (axis, cell, fraction): (DVec2, _, _) = field.lattice_at(octave, anchor.as_dvec2());
                let axes = Vec4::from((axis.as_vec2(), axis.perp().as_vec2()));
                let (east, steps) = (glam::dvec2(axis.x, -axis.y), f64::from(1 << COARSE_BITS));
                waves.octaves[waves.noise_octaves as usize] = Octave {
                    lattice: Projection { axes, origin: fraction.into() },
                    coarse_axis: (east * steps).round().as_ivec2(),
                    fine_axis: (east - (east * steps).round() / steps).as_vec2(),
                    cell: cell.into(),
                    planes: octave.planes.into(),
                    between_planes: octave.between_planes,
                    weight: octave.weight,
                    amplitude_m: noise.amplitude_m as f32,
                    inland,
                };
                waves.noise_octaves += 1;
            }
        }
        waves
    }
}

#[derive(Default)]
pub(super) struct WavePasses {
    bins: Baked<Same<SpectralSea>>,
    displacement: Baked<(Same<SpectralSea>, Time)>,
    slopes: Baked<(Same<SpectralSea>, Time)>,
    caustics: Baked<(Same<SpectralSea>, Time)>,
}

impl WavePasses {
    /// What the vertex shader needs.
    pub fn displace(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, sea: &Sea, time: Time, anchor: IVec2) {
        kit.set_uniform("waves", &Waves::new(sea, time, anchor));
        if self.bins.is_stale(Same(sea.spectral.clone())) {
            kit.fill("bins", wgpu::BufferUsages::STORAGE, bytemuck::cast_slice(&sea.spectral.bins));
        }
        if self.displacement.is_stale((Same(sea.spectral.clone()), time)) {
            transform(kit, pass, ["transform_rows", "transform_columns"], Image::Displacement, CASCADES);
        }
    }

    /// What shading needs as well.
    pub fn bake_slopes(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, sea: &Sea, time: Time) {
        if self.slopes.is_stale((Same(sea.spectral.clone()), time)) {
            kit.bake(pass, Step::new("bake_slopes").writing(Image::Slopes));
            kit.bake_mips(pass, "halve_layers", Image::Slopes);
        }
    }

    /// What the bottom needs, once the slopes are there.
    pub fn bake_caustics(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, sea: &Sea, time: Time) {
        if self.caustics.is_stale((Same(sea.spectral.clone()), time)) {
            let groups = CAUSTIC_TEXELS * RAYS_PER_TEXEL / 8;
            kit.dispatch(pass, Step::new("cast_rays"), uvec3(groups, groups, 2));
            kit.bake(pass, Step::new("bake_caustics").writing(Image::Caustics));
            kit.bake_mips(pass, "halve", Image::Caustics);
        }
    }
}

/// A two-dimensional FFT of each layer, with one workgroup to a row and then to a column.
pub(super) fn transform(
    kit: &mut Kit,
    pass: &mut wgpu::ComputePass<'_>,
    [rows, columns]: [&'static str; 2],
    result: Image,
    layers: usize,
) {
    kit.dispatch(pass, Step::new(rows).writing(Image::HalfTransformed), uvec3(BINS_ACROSS as u32, layers as u32, 1));
    kit.dispatch(
        pass,
        Step::new(columns).reading(Image::HalfTransformed).writing(result),
        uvec3(TEXELS as u32, layers as u32, 1),
    );
}
