//! Measures the sea at one place as a pitch-and-roll buoy would, from a time series.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2Swizzles, Vec3Swizzles};
use rayon::prelude::*;

use super::Sea;
use super::math::bearing_of;
use crate::Time;

pub(crate) const READINGS_PER_SECOND: usize = 4;
/// Welch's method, with Hann windows this long that overlap by half.
pub(crate) const SEGMENT_S: usize = 256;
const SEGMENT: usize = SEGMENT_S * READINGS_PER_SECOND;

/// The height above the rest level, and the slopes along x and z, at each reading.
pub(crate) struct Gauge(Vec<[f64; 3]>);

/// One band of a measured spectrum.
pub(crate) struct Estimate {
    pub frequency_hz: f64,
    pub density_m2_per_hz: f64,
    /// The first moment of the direction of travel.
    pub moment: DVec2,
}

impl Estimate {
    pub fn bearing_deg(&self) -> f64 {
        bearing_of(-self.moment)
    }
}

impl Gauge {
    pub fn record(sea: &Sea, point: DVec2, start: Time, readings: usize, on_reading: impl Fn() + Sync) -> Self {
        let reading = |index: usize| {
            let surface = sea.at(start + Time::from_secs(index as f64 / READINGS_PER_SECOND as f64));
            let over = surface.over(point);
            let (terms, normal) = (surface.terms_of(point, &over, 0), surface.normal_of(point, &over));
            on_reading();
            (-normal.xz() / normal.y).extend(terms.height_m() - terms.rest_m).zxy().to_array()
        };
        Self((0..readings).into_par_iter().map(reading).collect())
    }

    pub fn mean_m(&self) -> f64 {
        self.0.iter().map(|reading| reading[0]).sum::<f64>() / self.0.len() as f64
    }

    fn heights_m(&self) -> impl Iterator<Item = f64> {
        let mean_m = self.mean_m();
        self.0.iter().map(move |reading| reading[0] - mean_m)
    }

    pub fn deviation_m(&self) -> f64 {
        (self.heights_m().map(|height| height * height).sum::<f64>() / self.0.len() as f64).sqrt()
    }

    /// None for still water.
    pub fn skewness(&self) -> Option<f64> {
        let deviation_m = Some(self.deviation_m()).filter(|deviation_m| *deviation_m > 1e-9)?;
        Some(self.heights_m().map(|height| height / deviation_m).map(|x| x * x * x).sum::<f64>() / self.0.len() as f64)
    }

    /// The crest and the trough of each whole wave, from one up-crossing of the mean to the next.
    pub fn waves_m(&self) -> Vec<[f64; 2]> {
        let heights_m = Vec::from_iter(self.heights_m());
        let range = |wave: &[f64]| wave.iter().fold([0.0_f64; 2], |[crest, trough], x| [crest.max(*x), trough.min(*x)]);
        let mut waves = Vec::from_iter(heights_m.chunk_by(|a, b| *a >= 0.0 || *b < 0.0).skip(1).map(range));
        waves.pop();
        waves
    }

    pub fn spectrum(&self) -> Vec<Estimate> {
        let turns =
            Vec::from_iter((0..SEGMENT).map(|step| DVec2::from(libm::sincos(TAU * step as f64 / SEGMENT as f64)).yx()));
        let (mean_m, segments) = (self.mean_m(), Vec::from_iter(self.0.windows(SEGMENT).step_by(SEGMENT / 2)));
        let estimate = |cycles: usize| {
            let (mut energy, mut tilt_energy, mut quadrature) = (0.0, 0.0, DVec2::ZERO);
            for segment in &segments {
                let [mut heave, mut east, mut south] = [DVec2::ZERO; 3];
                for (step, [height_m, along_x, along_z]) in segment.iter().enumerate() {
                    let kernel = turns[step * cycles % SEGMENT] * (1.0 - turns[step].x);
                    (heave, east, south) =
                        (heave + kernel * (height_m - mean_m), east + kernel * along_x, south + kernel * along_z);
                }
                energy += heave.length_squared();
                tilt_energy += east.length_squared() + south.length_squared();
                quadrature += DVec2::new(heave.perp_dot(east), heave.perp_dot(south));
            }
            // The window's mean square is 1.5, and the spectrum is one-sided.
            let scale = 2.0 / (1.5 * (SEGMENT * READINGS_PER_SECOND * segments.len()) as f64);
            Estimate {
                frequency_hz: cycles as f64 / SEGMENT_S as f64,
                density_m2_per_hz: energy * scale,
                moment: quadrature / (energy * tilt_energy).sqrt().max(f64::MIN_POSITIVE),
            }
        };
        (1..=SEGMENT / 4).map(estimate).collect()
    }
}
