//! The GPU's own copy of the waves: its FFT, and the slopes that shading reads.

use glam::{DVec2, IVec2, IVec4, UVec2, Vec2, Vec4, uvec2, uvec3};

use super::fft::{Bin, Fft, Rows};
use crate::Time;
use crate::render::gpu::prelude::*;
use crate::render::projection::Projection;
use crate::sea::Conditions;
use crate::sea::noise::{AMPLITUDE_GAIN, HASH, OCTAVES, SLOPE_STEP_M};
use crate::sea::spectral::SpectralSea;
use crate::sea::spectral::cascade::{self, BINS_ACROSS, MOVING_CASCADES, Place, TEXEL_BITS, TEXELS};
use crate::sea::spectral::invert::{LAST_STEP_M, MAX_STEPS, MIN_STRETCH};
use crate::sea::spectral::phase::{COSINE_SERIES, SINE_SERIES};
use crate::sea::spectral::warp::{HALF_TURNS, WARP, WARP_MODES, stretch_at, warp_at};

/// The longest cascade holds only swell, which does not break.
pub(crate) const FIRST_BREAKING_CASCADE: usize = 1;
/// A noise cell has two to this power of steps. An i32 of them spans 120 km of the finest octave.
const COARSE_BITS: u32 = 12;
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
    /// Four of the warp's modes.
    WarpGroup {
        x_waves: IVec4,
        z_waves: IVec4,
        heights_m: Vec4,
    }
}

wgsl_struct! {
    uniform Waves {
        octaves: [Octave; 2 * OCTAVES],
        cascades: [Cascade; CASCADES],
        warp: [WarpGroup; WARP_MODES / 4],
        /// The warp's Jacobian at the anchor, by columns, and its value there.
        anchor_stretch: Vec4,
        anchor_warp_m: Vec2,
        anchor_m: IVec2,
        /// How far the stream has carried the tiles, in whole metres and the rest.
        carried_m: IVec2,
        carried_rest_m: Vec2,
        stream_mps: Vec2,
        second_order: Vec2,
        microseconds: UVec2,
        noise_octaves: u32,
        /// The range of cascades that move the surface and hold any waves.
        first_moving: u32,
        moving: u32,
        choppiness: f32,
        significant_height_m: f32,
        /// No water is carried further sideways.
        sway_reach_m: f32,
    }
}

bindings! {
    Columns in "fft_columns" {
        half_transformed: Sampled<Float4, Layers>,
        displacement_out: Written<Float4, Layers>,
    }
}

bindings! {
    Differencing in "slopes" {
        slopes_out: Written<Half4, Layers>,
    }
}

const ROWS: Compute<Rows> = Compute::new("sea::field", "transform_rows");
const COLUMNS: Compute<Columns> = Compute::new("sea::field", "transform_columns");
const SLOPES: Compute<Differencing> = Compute::new("water::slopes_bake", "bake_slopes");

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![COARSE_BITS, AMPLITUDE_GAIN, HASH, OCTAVES, SLOPE_STEP_M]);
    library.add_constants(wgsl_constants![CASCADES, MOVING_CASCADES, FIRST_BREAKING_CASCADE, TEXELS, TEXEL_BITS]);
    library.add_constants(wgsl_constants![BINS_ACROSS, MAX_WAVES = cascade::MAX_WAVES as u32]);
    library.add_constants(wgsl_constants![COSINE_SERIES, SINE_SERIES, LAST_STEP_M, MAX_STEPS, MIN_STRETCH, HALF_TURNS]);
    library.add_struct::<Octave>();
    library.add_struct::<Cascade>();
    library.add_struct::<WarpGroup>();
    library.add_struct::<Waves>();
    library.add_bindings::<Columns>();
    library.add_bindings::<Differencing>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![ROWS.erased(), COLUMNS.erased(), SLOPES.erased()]
}

/// A time as its low and high words.
pub(crate) fn words_of(time: Time) -> UVec2 {
    uvec2(time.as_micros() as u32, (time.as_micros() >> 32) as u32)
}

pub(crate) fn anchor_on_tiles(sea: &Conditions, anchor: IVec2) -> DVec2 {
    sea.carried().on_tiles(Place::of(anchor.as_dvec2())).point()
}

impl Waves {
    pub fn new(sea: &Conditions, anchor: IVec2) -> Self {
        let (spectral, time) = (&sea.spectral, sea.time);
        let breaking_weights = breaking_weights(sea);
        let cascade = |index: usize| {
            let tile = &cascade::CASCADES[index];
            // A texture's x is the tile's second axis, and its texels' centres are half a texel in.
            let origin =
                if index < spectral.spectrum.moving { anchor_on_tiles(sea, anchor) } else { anchor.as_dvec2() };
            let mut onto = Projection::repeating(tile.tiles_per_metre().perp(), tile.tiles_per_metre(), origin);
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
        let group = |index: usize| WarpGroup {
            x_waves: IVec4::from_slice(&WARP.waves[0][4 * index..]),
            z_waves: IVec4::from_slice(&WARP.waves[1][4 * index..]),
            heights_m: Vec4::from_slice(&WARP.heights_m[4 * index..]),
        };
        let (place, carried) = (Place::of(anchor.as_dvec2()), sea.carried().0);
        let stretch = if spectral.spectrum.moving > 0 { stretch_at(place) } else { glam::Mat2::IDENTITY };
        let mut waves = Self {
            warp: std::array::from_fn(group),
            anchor_stretch: stretch.to_cols_array().into(),
            anchor_warp_m: warp_at(place).into(),
            carried_m: carried.metres.into(),
            carried_rest_m: carried.offset_m.into(),
            stream_mps: sea.stream_mps().as_vec2(),
            second_order: spectral.second_order.0,
            cascades: std::array::from_fn(cascade),
            anchor_m: anchor,
            microseconds: words_of(time),
            first_moving: spectral.moving_bands().next().map_or(spectral.spectrum.moving, |(index, _)| index) as u32,
            moving: spectral.spectrum.moving as u32,
            choppiness: spectral.choppiness as f32,
            significant_height_m: spectral.significant_height_m() as f32,
            sway_reach_m: (spectral.sway_reach_m() + 0.01) as f32,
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

/// Weights under which the cascades' steepness has a standard deviation of 1. A stronger wind
/// breaks longer waves, so short ones count for less.
fn breaking_weights(sea: &Conditions) -> [f32; CASCADES] {
    let breaker_m = 3.0 + 0.1 * sea.wind_mps.length_squared();
    let bands = &sea.spectral.bands;
    let weights: [f64; CASCADES] = std::array::from_fn(|index| {
        let breaks = (FIRST_BREAKING_CASCADE..sea.spectral.spectrum.moving).contains(&index);
        if breaks { libm::pow((bands[index].wavelength_m() / breaker_m).min(1.0), 0.4) } else { 0.0 }
    });
    let deviation =
        weights.iter().zip(bands).map(|(weight, band)| weight * weight * band.slope_variance).sum::<f64>().sqrt();
    weights.map(|weight| (weight / deviation.max(0.02)) as f32)
}

pub(crate) struct WaveFields {
    pub bins: Buffer<Bin>,
    pub displacement: Texture<Float4, Layers>,
    pub slopes: Texture<Half4, Layers>,
    fft: Fft,
    uploaded: Baked<Same<SpectralSea>>,
    displaced: Baked<(Same<SpectralSea>, Time)>,
    sloped: Baked<(Same<SpectralSea>, Time)>,
}

impl WaveFields {
    pub fn new(gpu: &Context) -> Self {
        Self {
            bins: Buffer::new(gpu, "bins", wgpu::BufferUsages::STORAGE),
            displacement: Texture::computed(gpu, "displacement"),
            slopes: Texture::computed(gpu, "slopes"),
            fft: Fft::new(gpu),
            uploaded: Baked::default(),
            displaced: Baked::default(),
            sloped: Baked::default(),
        }
    }

    /// Gives the textures their size, before they are bound.
    pub fn reserve(&mut self, gpu: &Context) {
        let size = uvec3(TEXELS as u32, TEXELS as u32, CASCADES as u32);
        self.displacement.reshape(gpu, size, 1);
        self.slopes.reshape(gpu, size, 6);
    }

    /// What the vertices need.
    pub fn displace(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions) {
        if self.uploaded.is_stale(Same(sea.spectral.clone())) {
            self.bins.write_twins(pass.gpu(), &sea.spectral.bins);
        }
        if self.displaced.is_stale((Same(sea.spectral.clone()), sea.time)) {
            let columns =
                |half_transformed| Columns { half_transformed, displacement_out: self.displacement.written() };
            self.fft.transform(pass, (&ROWS, &COLUMNS), (self.bins.read(), CASCADES), columns);
        }
    }

    /// What shading needs as well.
    pub fn bake_slopes(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions) {
        if self.sloped.is_stale((Same(sea.spectral.clone()), sea.time)) {
            pass.cover(&SLOPES, &Differencing { slopes_out: self.slopes.written() }, self.slopes.size());
            self.slopes.fill_mips(pass);
        }
    }
}
