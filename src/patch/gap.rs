//! How far the drawn surface is from the true one. A mesh too coarse for its waves agrees with
//! its own mirror, so only this can find it.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{GENTLE_SLOPE, NOISE_FADE_M, Patch, Quality};
use crate::Surface;
use crate::sea::inland::INLAND_LIFT_M;
use crate::sea::math::scattered;
use crate::sea::spectral::cascade::Place;

const POINTS_PER_BAND: u64 = 1500;
/// The edges of the bands that a spectral sea is measured in. Inside the first, the gap is a
/// length; beyond it, an angle.
const BANDS_M: [f64; 6] = [0.0, 16.0, 64.0, 256.0, 1024.0, 4000.0];
/// On high, for a sea no steeper than [`GENTLE_SLOPE`].
const NEAR_BOUND_M: f64 = 0.01;
const FAR_BOUND_RAD: f64 = 0.0025;

/// The gap over one range of distances from the camera.
#[derive(Debug, Clone)]
pub(crate) struct Gap {
    pub within_m: f64,
    pub measured: f64,
    pub bound: f64,
    /// `mm` and `mrad` are 99th percentiles; `%` is the RMS miss over the RMS height.
    pub unit: &'static str,
}

impl Patch {
    /// Empty for the flat sheet, which draws no waves by design.
    pub fn gaps(&self, surface: &Surface, quality: Quality) -> Vec<Gap> {
        let sea = &surface.sea;
        if Self::is_nested(sea) {
            let slope = sea.spectral.rms_slope()
                + sea.noise.as_ref().map_or(0.0, |noise| 6.0 * noise.amplitude_m / noise.wavelength_m);
            let allowance = quality.pick([8.0, 3.0, 1.0, 1.0]) * (slope / GENTLE_SLOPE).max(1.0);
            return BANDS_M
                .windows(2)
                .filter_map(|band| self.spectral_gap(surface, band[0], band[1], allowance))
                .collect();
        }
        if !self.draws_noise {
            return Vec::new();
        }
        let (mut misses, mut heights) = (0.0, 0.0);
        for point in self.points_between(0.0, NOISE_FADE_M[0], 4 * POINTS_PER_BAND) {
            let true_m = surface.height_at(point);
            let (miss_m, height_m) = (self.height_at(surface, point) - true_m, true_m - sea.rest_level_m);
            misses += miss_m * miss_m;
            heights += height_m * height_m;
        }
        let measured = 100.0 * (misses / heights.max(f64::MIN_POSITIVE)).sqrt();
        vec![Gap { within_m: NOISE_FADE_M[0], measured, bound: quality.pick([40.0, 25.0, 12.0, 12.0]), unit: "%" }]
    }

    /// None where the band is nearly all land.
    fn spectral_gap(&self, surface: &Surface, from_m: f64, within_m: f64, allowance: f64) -> Option<Gap> {
        let near_m = BANDS_M[1];
        let miss = |point: DVec2| {
            let range_m = point.distance(self.eye).max(self.clearance_m);
            let lift_m = INLAND_LIFT_M * f64::from(surface.inshore(Place::of(point)).site.inland);
            let miss_m = (self.height_at(surface, point) - lift_m - surface.height_at(point)).abs();
            (miss_m / range_m.max(near_m), miss_m)
        };
        // From high up, even the water straight below is far away.
        let is_near = within_m <= near_m && self.clearance_m <= near_m;
        let mut misses: Vec<f64> = self
            .points_between(from_m, within_m, POINTS_PER_BAND)
            .filter(|point| surface.ground_at(*point).is_none_or(|ground_m| ground_m < surface.height_at(*point)))
            .map(miss)
            .map(|(angle, length)| if is_near { length } else { angle })
            .collect();
        misses.sort_unstable_by(f64::total_cmp);
        let (bound, unit) = if is_near { (NEAR_BOUND_M, "mm") } else { (FAR_BOUND_RAD, "mrad") };
        (misses.len() >= 100).then(|| Gap {
            within_m,
            measured: 1000.0 * misses[misses.len() * 99 / 100],
            bound: 1000.0 * bound * allowance,
            unit,
        })
    }

    /// Scattered evenly over a ring around the camera.
    fn points_between(&self, from_m: f64, to_m: f64, count: u64) -> impl Iterator<Item = DVec2> {
        (0..count).map(move |index| {
            let [turns, share] = (scattered(1, index) * 0.5 + 0.5).to_array();
            self.eye
                + DVec2::from(libm::sincos(TAU * turns))
                    * (from_m * from_m + share * (to_m * to_m - from_m * from_m)).sqrt()
        })
    }
}
