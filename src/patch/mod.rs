//! The water mesh: its levels, their snapping and morphing, and the height that it draws.

mod camera;
mod drawn;
mod events;
#[cfg(any(feature = "render", test))]
pub(crate) mod gap;
#[cfg(test)]
mod tests;
#[cfg(feature = "render")]
pub(crate) mod tiles;
pub(crate) mod vertex;

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use crate::preset::tables::Noise;
use crate::sea::Conditions;
use crate::sea::math::smoothstep;
use crate::sea::spectral::cascade::MOVING_CASCADES;
pub use camera::{Camera, Quality};

pub(crate) const MAX_LEVELS: usize = 20;
/// The noise sea is drawn in full out to the first distance, and not at all past the second.
pub(crate) const NOISE_FADE_M: [f64; 2] = [150.0, 240.0];
/// Spectral waves are drawn in full at least this far from the camera.
const SPECTRAL_REACH_M: f64 = 4000.0;
/// Spectral waves fade between these shares of the way to the outermost level's edge.
const SPECTRAL_FADE: [f64; 2] = [0.66, 0.95];
/// Lakes and rivers are drawn at least this far from the camera.
const INLAND_REACH_M: f64 = 300_000.0;
const CLASSIC_WIDTH_M: f64 = 512.0;
/// The classic spacings carry a noise sea this short. A shorter one gets cells in proportion, up to what a buffer of
/// 128 MB holds, which is enough for the shortest.
const CLASSIC_WAVELENGTH_M: f64 = 23.0;
const MOST_CLASSIC_HALF_CELLS: i32 = 768;
/// Among spectral waves, the noise sea is drawn until its amplitude is this angle.
const UNSEEN_NOISE_RAD: f64 = 0.0008;
/// A breeze's RMS slope. Triangles miss a surface in proportion to its steepness.
const GENTLE_SLOPE: f64 = 0.11;
/// The nested levels carry a sea whose RMS curvature over its RMS slope is this, in radians a metre, and a noise sea
/// this short. High surf gets this share more cells.
const USUAL_WAVENUMBER: f64 = 1.75;
const SHORT_NOISE_M: f64 = 8.0;
const SURF_REFINEMENT: f64 = 0.45;
/// How far toward its edge a level starts to morph. It must clear the hole, which ends at one half.
const MORPH_START: f64 = 0.6;

/// One square grid. All but the finest have a hole, which the next finer one fills.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Level {
    pub spacing_m: f64,
    /// In cells from the world's origin.
    pub centre: I64Vec2,
    /// How much of each cascade it carries.
    pub weights: [f32; MOVING_CASCADES],
}

/// The mesh that one camera position and quality get.
#[derive(Debug, Clone)]
pub(crate) struct Patch {
    pub eye: DVec2,
    /// The camera's distance above the crests or below the troughs. It coarsens as range does.
    pub clearance_m: f64,
    /// Cells from a level's centre to its edge.
    pub half_cells: i32,
    levels: [Level; MAX_LEVELS],
    count: usize,
    pub spectral_fade_m: [f64; 2],
    pub noise_fade_m: [f64; 2],
    /// False for the flat sheet.
    pub draws_noise: bool,
}

impl Patch {
    pub fn new(sea: &Conditions, camera: DVec3, quality: Quality) -> Self {
        if Self::is_nested(sea) {
            return Self::nested(sea, camera, quality);
        }
        let waves_wanted = sea.preset.values.all::<Noise>().any(|noise| quality > Quality::Low || noise.waves_on_low);
        let shortness = sea.noise.as_ref().map_or(1.0, |noise| (CLASSIC_WAVELENGTH_M / noise.wavelength_m).max(1.0));
        let carrying = (quality.pick([43.0, 64.0, 128.0, 256.0]) * shortness).ceil() as i32;
        let half_cells = if waves_wanted { carrying.min(MOST_CLASSIC_HALF_CELLS) } else { 4 };
        Self {
            draws_noise: waves_wanted,
            ..Self::classic(camera, half_cells, CLASSIC_WIDTH_M / f64::from(2 * half_cells))
        }
    }

    /// False where the noise sea has the patch to itself.
    pub fn is_nested(sea: &Conditions) -> bool {
        sea.spectral.spectrum.moving > 0 || sea.coast.is_some() || sea.stirred.has_events()
    }

    /// One level, which follows the camera in steps of its own spacing.
    pub fn classic(camera: DVec3, half_cells: i32, spacing_m: f64) -> Self {
        let mut levels = [Level::default(); MAX_LEVELS];
        levels[0] = Level {
            spacing_m,
            centre: (camera.xz() / spacing_m).round().as_i64vec2(),
            weights: [0.0; MOVING_CASCADES],
        };
        // The fade starts a cell's diagonal late, so that it touches no triangle inside its first distance.
        let noise_fade_m = [(NOISE_FADE_M[0] + 1.5 * spacing_m).min(NOISE_FADE_M[1] - 1.0), NOISE_FADE_M[1]];
        Self {
            eye: camera.xz(),
            clearance_m: 0.0,
            half_cells,
            levels,
            count: 1,
            spectral_fade_m: noise_fade_m,
            noise_fade_m,
            draws_noise: true,
        }
    }

    fn nested(sea: &Conditions, camera: DVec3, quality: Quality) -> Self {
        let (half_cells, mut spacing_m) = quality.pick([(24, 0.5), (40, 0.25), (64, 0.125), (128, 0.125)]);
        let half_cells = (f64::from(half_cells) * refinement_for(sea).max(events::refinement_for(sea, camera)) / 4.0)
            .round() as i32
            * 4;
        let noise_reach =
            sea.noise.as_ref().map_or(1.0, |noise| (noise.amplitude_m / UNSEEN_NOISE_RAD / NOISE_FADE_M[0]).max(1.0));
        let mut patch = Self {
            eye: camera.xz(),
            clearance_m: ((camera.y - sea.rest_at(camera.xz())).abs() - sea.spectral.significant_height_m()).max(0.0),
            half_cells,
            levels: [Level::default(); MAX_LEVELS],
            count: 0,
            spectral_fade_m: [0.0; 2],
            noise_fade_m: NOISE_FADE_M.map(|range_m| range_m * noise_reach),
            draws_noise: sea.noise_seas().iter().any(Option::is_some),
        };
        // The flat ring is at the sea's level, so levels go on until they hold every lake and river in sight.
        let inland = sea.coast.iter().filter(|coast| coast.land.has_inland_water());
        let inland_m = inland.map(|coast| (coast.land.fade_m()[1] + patch.eye.abs()).max_element()).fold(0.0, f64::max);
        let mut has_waves = true;
        loop {
            if has_waves {
                patch.spectral_fade_m = SPECTRAL_FADE.map(|share| share * f64::from(half_cells) * spacing_m);
                has_waves = patch.spectral_fade_m[0] < SPECTRAL_REACH_M;
            }
            let reach_m = f64::from(half_cells - 2) * spacing_m;
            let outermost = !has_waves && reach_m >= inland_m.min(INLAND_REACH_M);
            // A level that has wholly morphed into the next can go without anything moving.
            if outermost || patch.clearance_m < patch.morph_cells()[1] * spacing_m {
                let carried = |cascade: usize| {
                    (1.5 * sea.spectral.bands[cascade].wavelength_m() / spacing_m - 1.0).clamp(0.0, 1.0) as f32
                };
                // An even centre puts the level's edge on the next one's vertices.
                let centre = (patch.eye / (2.0 * spacing_m)).round().as_i64vec2() * 2;
                patch.levels[patch.count] = Level { spacing_m, centre, weights: std::array::from_fn(carried) };
                patch.count += 1;
            }
            if outermost {
                return patch;
            }
            spacing_m *= 2.0;
        }
    }

    /// From the finest outward.
    pub fn levels(&self) -> &[Level] {
        &self.levels[..self.count]
    }

    /// The distances from the camera, in a level's cells, over which it morphs into the next.
    /// The level's centre is within a cell of the camera, so the end clears its last two rows.
    pub fn morph_cells(&self) -> [f64; 2] {
        let half = f64::from(self.half_cells);
        [MORPH_START * half, half - 3.0]
    }

    /// The first cell of a level's hole and the cell past its last, counted from the world's origin.
    pub fn hole(&self, level: usize) -> Option<[I64Vec2; 2]> {
        let (centre, half) = (self.levels[level.checked_sub(1)?].centre / 2, i64::from(self.half_cells / 2));
        Some([centre - half, centre + half])
    }
}

/// How many times the usual cells a sea needs. Triangles miss by the surface's curvature, and the bounds allow only for
/// its slope.
fn refinement_for(sea: &Conditions) -> f64 {
    let bending = sea.spectral.all_moving().map(|band| band.slope_variance * band.slope_variance / band.variance_m2);
    let wavenumber = bending.sum::<f64>().sqrt() / sea.spectral.rms_slope().max(GENTLE_SLOPE);
    let for_noise = sea.noise.as_ref().map_or(0.0, |noise| (SHORT_NOISE_M / noise.wavelength_m).sqrt());
    let height_m = sea.spectral.significant_height_m();
    // Surf is far steeper than the swell that makes it.
    let surf =
        f64::from(sea.coast.is_some()) * (0.8 * smoothstep(0.1, 0.5, height_m) + 0.2 * smoothstep(2.5, 8.0, height_m));
    (wavenumber / USUAL_WAVENUMBER).max(for_noise).max(1.0 + SURF_REFINEMENT * surf)
}
