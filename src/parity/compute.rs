//! The compute signature: the vertex shader's own WGSL against `height_at`.

use glam::{DVec2, IVec2, Vec2, Vec3Swizzles, dvec3};

use super::Report;
use super::report::worse;
use crate::Surface;
use crate::patch::Patch;
use crate::render::probe::Probe;
use crate::sea::math::scattered;
use crate::sea::spectral::invert::FOLDING_STRETCH;

const POINTS: u64 = 1 << 14;
const HEIGHT_BOUND_MM: f64 = 0.1;
const NORMAL_BOUND_DEG: f64 = 0.1;

/// From the anchor, as far out as the patch draws all of the sea's waves.
pub(super) fn positions(patch: &Patch) -> Vec<Vec2> {
    let reach_m = if patch.draws_noise { patch.noise_fade_m[1] } else { patch.spectral_fade_m[1] };
    (0..POINTS).map(|index| (scattered(2, index) * reach_m).as_vec2()).collect()
}

pub(super) fn judge(surface: &Surface, anchor: IVec2, probes: &[Probe]) -> Report {
    let mut report = Report::default();
    let miss_mm = |point: DVec2, gpu_m: f32| {
        1000.0 * (surface.height_at(point) - surface.sea.rest_level_m - f64::from(gpu_m)).abs()
    };
    for probe in probes {
        // Both ways: where the GPU sends a point's water, and what water the GPU finds over it.
        let asked = anchor.as_dvec2() + probe.position_m.as_dvec2();
        let landed = asked + probe.moved_m.xz().as_dvec2();
        report.points += 2;
        for (point, gpu_m, gpu_slope) in
            [(landed, probe.moved_m.y, Some(probe.slope.as_dvec2())), (asked, probe.height_m, None)]
        {
            let local = surface.local(surface.source_of(point).0);
            // At a fold an answer need only be finite. One that is not goes on to fail.
            if local.least_stretch() < FOLDING_STRETCH && miss_mm(point, gpu_m).is_finite() {
                report.folding += 1;
                continue;
            }
            report.compute_max_mm = worse(report.compute_max_mm, miss_mm(point, gpu_m));
            if let Some(slope) = gpu_slope {
                let apart = surface.normal_of(point, &local).distance(dvec3(-slope.x, 1.0, -slope.y).normalize());
                report.normal_max_deg = worse(report.normal_max_deg, apart.to_degrees());
            }
        }
    }
    report.require("compute: height", report.compute_max_mm, HEIGHT_BOUND_MM, "mm");
    report.require("compute: normal", report.normal_max_deg, NORMAL_BOUND_DEG, "°");
    report.require_few_folds();
    report
}
