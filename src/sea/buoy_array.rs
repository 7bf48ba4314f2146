//! Measures period and direction as an array of pitch-and-roll buoys would, from time series.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::Sea;
use super::math::{bearing_of, scattered};
use crate::Time;

/// Many short records from far apart average better than a few long ones.
const BUOYS: usize = 768;
pub(crate) const READINGS: usize = 256;
const READINGS_PER_PERIOD: f64 = 8.0;
const ARRAY_HALF_WIDTH_M: f64 = 20_000.0;
const TILT_STEP_M: f64 = 0.1;

/// What the buoys found.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Record {
    pub peak_period_s: f64,
    /// The energy-weighted mean.
    pub from_deg: f64,
}

/// None where there are no spectral waves. The expected period only sets how often buoys are read.
pub(crate) fn record(sea: &Sea, mut on_reading: impl FnMut()) -> Option<Record> {
    let interval_s = (sea.state().peak_period_s? / READINGS_PER_PERIOD).max(0.2);
    let buoy = |index: usize| scattered(0, index as u64) * ARRAY_HALF_WIDTH_M;
    let points: Vec<DVec2> = (0..BUOYS)
        .flat_map(|index| [DVec2::ZERO, DVec2::X, DVec2::Y].map(|arm| buoy(index) + arm * TILT_STEP_M))
        .collect();
    let mut readings = vec![[[0.0; 3]; BUOYS]; READINGS];
    for (index, heights) in readings.iter_mut().enumerate() {
        sea.at(Time::from_secs(index as f64 * interval_s)).heights_at(&points, heights.as_flattened_mut());
        for [heave, east, south] in heights {
            (*heave, *east, *south) = (*heave - sea.timeline.mean_rest_m, *east - *heave, *south - *heave);
        }
        on_reading();
    }
    let bands: Vec<(f64, DVec2)> = (0..READINGS / 2).map(|cycles| band(&readings, cycles)).collect();
    let peak = (2..bands.len() - 1).max_by(|a, b| bands[*a].0.total_cmp(&bands[*b].0))?;
    // The top of the parabola through the peak and its neighbours.
    let (below, top, above) = (bands[peak - 1].0, bands[peak].0, bands[peak + 1].0);
    let cycles = peak as f64 + 0.5 * (above - below) / (2.0 * top - below - above);
    let travel: DVec2 = bands[2..].iter().map(|(energy, travel)| travel * energy).sum();
    Some(Record { peak_period_s: READINGS as f64 * interval_s / cycles, from_deg: bearing_of(-travel) })
}

/// The energy at `cycles` per record, and the first moment of its direction of travel.
fn band(readings: &[[[f64; 3]; BUOYS]], cycles: usize) -> (f64, DVec2) {
    let mut transforms = vec![[DVec2::ZERO; 3]; BUOYS];
    for (index, reading) in readings.iter().enumerate() {
        let turns = index as f64 / READINGS as f64;
        let (sine, cosine) = libm::sincos(TAU * turns * cycles as f64);
        let hann_kernel = dvec2(cosine, sine) * (1.0 - libm::cos(TAU * turns));
        for (transform, value) in transforms.as_flattened_mut().iter_mut().zip(reading.as_flattened()) {
            *transform += hann_kernel * *value;
        }
    }
    let (mut energy, mut tilt_energy, mut quadrature) = (0.0, 0.0, DVec2::ZERO);
    for [heave, east, south] in transforms {
        energy += heave.length_squared();
        tilt_energy += east.length_squared() + south.length_squared();
        quadrature += dvec2(heave.perp_dot(east), heave.perp_dot(south));
    }
    (energy, quadrature / (energy * tilt_energy).sqrt().max(f64::MIN_POSITIVE))
}
