//! Measures a sea as instruments would: by sampling it, with no look at its spectrum.

use glam::DVec2;

use super::Sea;
use super::math::scattered;
use crate::Time;

/// The noise sea is measured over this square and this long, and a longer one than usual in proportion. Spectral waves
/// get more of both.
const NOISE_WAVELENGTH_M: f64 = 26.0;
const NOISE_SQUARE_M: f64 = 800.0;
const NOISE_SECONDS: f64 = 200.0;
const SPECTRAL_SQUARE_M: f64 = 20_000.0;
const SPECTRAL_SECONDS: f64 = 3000.0;
const POINTS_PER_INSTANT: usize = 10_000;

/// Heights above the rest level, in rising order.
pub(crate) struct Heights(Vec<f64>);

impl Heights {
    /// Ten thousand heights of the open sea at each of `instants`, around `origin` and from `start`.
    pub fn sample(sea: &Sea, origin: DVec2, start: Time, instants: usize, mut on_instant: impl FnMut()) -> Self {
        let sea = &sea.offshore(start);
        let (square_m, seconds) = if sea.spectral.spectrum.moving > 0 {
            (SPECTRAL_SQUARE_M, SPECTRAL_SECONDS)
        } else {
            let length = sea.noise.as_ref().map_or(1.0, |noise| (noise.wavelength_m / NOISE_WAVELENGTH_M).max(1.0));
            (NOISE_SQUARE_M * length, NOISE_SECONDS * length)
        };
        let mut heights = vec![0.0; instants * POINTS_PER_INSTANT];
        for (instant, heights) in heights.chunks_mut(POINTS_PER_INSTANT).enumerate() {
            let points: Vec<DVec2> = (0..POINTS_PER_INSTANT as u64)
                .map(|index| origin + scattered(instant as u64, index) * square_m / 2.0)
                .collect();
            sea.at(start + Time::from_secs(seconds * instant as f64 / instants as f64)).heights_at(&points, heights);
            on_instant();
        }
        heights.iter_mut().for_each(|height| *height -= sea.timeline.mean_rest_m);
        heights.sort_unstable_by(f64::total_cmp);
        Self(heights)
    }

    fn mean_of(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|height| term(*height)).sum::<f64>() / self.0.len() as f64
    }

    pub fn mean_m(&self) -> f64 {
        self.mean_of(|height| height)
    }

    pub fn significant_height_m(&self) -> f64 {
        let mean_m = self.mean_m();
        4.0 * self.mean_of(|height| (height - mean_m) * (height - mean_m)).sqrt()
    }
}

#[cfg(any(feature = "cli", test))]
impl Heights {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn mean_displacement_m(&self) -> f64 {
        self.mean_of(f64::abs)
    }

    /// The height that this share of the samples is at or below.
    pub fn quantile_m(&self, share: f64) -> f64 {
        self.0[((self.0.len() - 1) as f64 * share).round() as usize]
    }

    pub fn share_above(&self, height_m: f64) -> f64 {
        self.mean_of(|height| f64::from(height > height_m))
    }
}
