//! Wave partitions in real units: a wind sea, a swell, or a measured spectrum.

use std::f64::consts::TAU;

use super::dispersion::GRAVITY_MPS2;
use super::modes::Ring;
use super::spreading::Spreading;
use crate::preset::tables::Swell;
use crate::sea::math::{mix, smoothstep};

/// Pierson and Moskowitz measured the wind at 19.5 m, where it is this much faster than at 10 m.
const WIND_AT_MASTHEAD: f64 = 1.075;
/// A swell's standard deviation in frequency, as a share of its peak.
const SWELL_BANDWIDTH: f64 = 0.08;
/// The tiles hold no narrower spread of directions.
pub(super) const NARROWEST_DEG: f64 = 2.0;

/// One system of waves, tabulated on the rings.
#[derive(Debug)]
pub(crate) struct Partition {
    /// What a warning calls it.
    pub name: String,
    pub significant_height_m: f64,
    pub peak_period_s: f64,
    pub peak_from_deg: f64,
    /// The share of the partition's variance on each ring, and how that is spread.
    pub rings: Vec<(f64, Spreading)>,
}

impl Partition {
    /// JONSWAP, with height and period from its fetch laws, up to a fully developed sea.
    pub fn wind_sea(speed_mps: f64, from_deg: f64, fetch_km: f64, rings: &[Ring]) -> Self {
        // Slower air raises nothing that a ring holds, and zero would divide.
        let speed_mps = speed_mps.max(1e-3);
        let (length_m, time_s) = (speed_mps * speed_mps / GRAVITY_MPS2, speed_mps / GRAVITY_MPS2);
        let fetch = fetch_km * 1000.0 / length_m;
        let full_height = 0.2092 * WIND_AT_MASTHEAD * WIND_AT_MASTHEAD;
        let height = (0.0016 * fetch.sqrt()).min(full_height);
        let peak_period_s = (0.286 * libm::cbrt(fetch)).min(TAU / 0.877 * WIND_AT_MASTHEAD) * time_s;
        let peakedness = mix(3.3, 1.0, smoothstep(0.6, 1.0, height / full_height));
        Self::tabulate("the wind sea".to_owned(), height * length_m, (peak_period_s, from_deg), rings, |frequency_hz| {
            let ratio = frequency_hz * peak_period_s;
            (jonswap(ratio, peakedness) * peak_period_s, Spreading::of_wind_sea(from_deg, ratio))
        })
    }

    pub fn swell(index: usize, swell: &Swell, rings: &[Ring]) -> Self {
        let spreading = Spreading::with_deviation(swell.from_deg, swell.spread_deg.max(NARROWEST_DEG));
        Self::tabulate(
            format!("swell.{index}"),
            swell.height_m,
            (swell.period_s, swell.from_deg),
            rings,
            |frequency_hz| {
                if swell.peakedness >= 1.0 {
                    return (
                        jonswap(frequency_hz * swell.period_s, swell.peakedness) * swell.period_s,
                        spreading.clone(),
                    );
                }
                let off_peak = (frequency_hz * swell.period_s - 1.0) / SWELL_BANDWIDTH;
                let bell = if off_peak.abs() < 5.0 { libm::exp(-0.5 * off_peak * off_peak) } else { 0.0 };
                (bell * swell.period_s / (SWELL_BANDWIDTH * TAU.sqrt()), spreading.clone())
            },
        )
    }

    pub fn variance_m2(&self) -> f64 {
        self.significant_height_m * self.significant_height_m / 16.0
    }

    /// `shape` gives the share of the variance per hertz.
    fn tabulate(
        name: String,
        significant_height_m: f64,
        (peak_period_s, peak_from_deg): (f64, f64),
        rings: &[Ring],
        shape: impl Fn(f64) -> (f64, Spreading),
    ) -> Self {
        let on_ring = |ring: &Ring| {
            let (per_hz, spreading) = shape(ring.frequency_hz);
            (per_hz * ring.width_hz, spreading)
        };
        Self { name, significant_height_m, peak_period_s, peak_from_deg, rings: rings.iter().map(on_ring).collect() }
    }
}

/// The JONSWAP shape over frequency as a multiple of the peak's. Its area is 1 within 1%.
fn jonswap(ratio: f64, peakedness: f64) -> f64 {
    // Below this the cut-off is under 10⁻¹⁴.
    if ratio < 0.44 {
        return 0.0;
    }
    let fourth = (ratio * ratio) * (ratio * ratio);
    let off_peak = (ratio - 1.0) / if ratio < 1.0 { 0.07 } else { 0.09 };
    let log_peakedness = libm::log(peakedness);
    let exponent = log_peakedness * libm::exp(-0.5 * off_peak * off_peak) - 1.25 / fourth;
    5.0 * (1.0 - 0.287 * log_peakedness) * libm::exp(exponent) / (fourth * ratio)
}
