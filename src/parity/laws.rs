//! The CPU's signature: the sea that is sampled is the sea that was asked for. Without it, two
//! sides that share a mistake would agree.

use glam::DVec2;

use super::Report;
use crate::sea::measure::Heights;
use crate::{Sea, Time};

const INSTANTS: usize = 23;
const SPECTRAL_BOUND_PERCENT: f64 = 3.0;
/// The noise sea's mean displacement is 5.3 ± 0.3 cm.
const NOISE_BOUND_PERCENT: f64 = 100.0 * 0.3 / 5.3;

pub(super) fn judge(sea: &Sea, origin: DVec2, time: Time) -> Report {
    let (asked_m, spectrum) = (sea.state_at(time).significant_height_m, &sea.conditions_at(time).spectral.spectrum);
    // Waves that are too short to carry only shade, and the sea warns of them.
    let expected_m = (asked_m * asked_m - 16.0 * spectrum.uncarried_m2).max(0.0).sqrt();
    let measured_m = Heights::sample(sea, origin, time, INSTANTS, || ()).significant_height_m();
    // Under a micrometre, both are still water.
    let mut report = Report {
        height_error_percent: 100.0 * (measured_m - expected_m).abs() / expected_m.max(1e-6),
        ..Report::default()
    };
    let bound = if sea.noise.is_some() { NOISE_BOUND_PERCENT } else { SPECTRAL_BOUND_PERCENT };
    report.require("CPU: significant height against the preset's", report.height_error_percent, bound, "%");
    report
}
