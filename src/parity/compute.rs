//! The compute signature: the vertex shader's own WGSL against `height_at`.

use glam::{DVec2, IVec2, Vec2, Vec3Swizzles, dvec3};

use super::Report;
use super::report::worse;
use crate::Surface;
use crate::patch::Patch;
use crate::render::passes::probe::Probe;
use crate::sea::math::scattered;
use crate::sea::spectral::FOLDING_STRETCH;
use crate::sea::spectral::cascade::Place;

const POINTS: u64 = 1 << 14;
const HEIGHT_BOUND_MM: f64 = 0.1;
const CURRENT_BOUND_MMPS: f64 = 1.0;
const NORMAL_BOUND_DEG: f64 = 0.1;
/// An f32 position 4 km from the anchor is good to half a millimetre, and a cliff multiplies that.
const GROUND_BOUND_MM: f64 = 10.0;
/// Water that lies further than this under the ground is never drawn and holds nothing up.
const BURIED_M: f64 = 2.0;
const COAST_REACH_M: f64 = 4000.0;

/// From the anchor, as far out as the patch draws all of the sea's waves. A coast adds as many
/// again, in its surf and on its inland water, and so do events.
pub(super) fn positions(surface: &Surface, patch: &Patch, anchor: IVec2) -> Vec<Vec2> {
    let reach_m = if surface.sea.noise.is_some() { patch.noise_fade_m[1] } else { patch.spectral_fade_m[1] };
    let mut positions: Vec<Vec2> = (0..POINTS).map(|index| (scattered(2, index) * reach_m).as_vec2()).collect();
    if let Some(coast) = &surface.sea.coast {
        let (mapped_m, anchor) = (coast.land.fade_m()[1], anchor.as_dvec2());
        let (low, high) = ((anchor - COAST_REACH_M).max(-mapped_m), (anchor + COAST_REACH_M).min(mapped_m));
        let (surf_depth_m, in_reach) = (3.0 * surface.sea.spectral.significant_height_m() + 1.0, low.cmplt(high).all());
        let candidates = (0..32 * POINTS)
            .filter(|_| in_reach)
            .map(|index| low.midpoint(high) + scattered(3, index) * (high - low) / 2.0);
        let inshore = candidates.filter(|point| {
            let site = coast.land.site_at(Place::of(*point), surface.sea.rest_level_m);
            (site.inland > 0.0 || f64::from(site.sea_depth_m) < surf_depth_m) && !is_buried(surface, *point)
        });
        positions.extend(inshore.take(POINTS as usize).map(|point| (point - anchor).as_vec2()));
    }
    let within = |point: &DVec2| (point - anchor.as_dvec2()).abs().max_element() < COAST_REACH_M;
    let mut discs = discs_of_events(surface);
    discs.retain(|(centre, _)| within(centre));
    for ((centre, radius_m), index) in discs.iter().cycle().zip(0..POINTS) {
        // They crowd toward each middle, where the waves are highest.
        let point = centre + scattered(4, index) * *radius_m * scattered(5, index).x.abs();
        positions.extend(within(&point).then(|| (point - anchor.as_dvec2()).as_vec2()));
    }
    positions
}

/// A circle about each event that is alive.
pub(crate) fn discs_of_events(surface: &Surface) -> Vec<(DVec2, f64)> {
    let mut discs = Vec::new();
    if let Some(standing) = &surface.sea.stirred.standing {
        discs.extend(standing.lees.iter().map(|lee| (lee.origin.point(), 2.0 * f64::from(lee.reach_m))));
        discs.extend(standing.swirls.iter().map(|swirl| (swirl.origin.point(), swirl.reach_m.into())));
    }
    if let Some(passing) = surface.sea.passing() {
        let along = |point: DVec2, ahead: Vec2, ahead_m: f32| point + (ahead * ahead_m).as_dvec2();
        discs.extend(passing.rings.iter().map(|ring| (ring.origin.point(), ring.reach_m.into())));
        discs.extend(passing.strokes.iter().map(|stroke| {
            (along(stroke.origin.point(), stroke.ahead, -stroke.centre_m), f64::from(stroke.outer_m + stroke.length_m))
        }));
        discs.extend(
            passing
                .foci
                .iter()
                .map(|focus| (along(focus.origin.point(), focus.ahead, focus.group_m), 2.0 * f64::from(focus.width_m))),
        );
    }
    discs
}

pub(super) fn is_buried(surface: &Surface, point: DVec2) -> bool {
    surface
        .ground_at(point)
        .is_some_and(|ground_m| ground_m > surface.sea.rest_at(point) + surface.sea.reach_m() + BURIED_M)
}

pub(super) fn judge(surface: &Surface, anchor: IVec2, probes: &[Probe]) -> Report {
    let (mut report, sea_m) = (Report::default(), surface.sea.rest_level_m);
    let height_of =
        |base_m: f32, above_m: f32| f64::from(above_m) + if base_m == sea_m as f32 { sea_m } else { base_m.into() };
    for probe in probes {
        // Both ways: where the GPU sends a point's water, and what water the GPU finds over it.
        let asked = anchor.as_dvec2() + probe.position_m.as_dvec2();
        let landed = asked + probe.moved_m.xz().as_dvec2();
        if let Some(ground_m) = surface.ground_at(asked) {
            report.ground_max_mm = worse(report.ground_max_mm, 1000.0 * (ground_m - f64::from(probe.ground_m)).abs());
        }
        report.current_max_mmps =
            worse(report.current_max_mmps, 1000.0 * surface.current_at(asked).distance(probe.current_mps.as_dvec2()));
        if is_buried(surface, asked) {
            continue;
        }
        report.points += 2;
        for (point, gpu_m, gpu_slope) in [
            (landed, height_of(probe.landed_base_m, probe.moved_m.y), Some(probe.slope.as_dvec2())),
            (asked, height_of(probe.base_m, probe.height_m), None),
        ] {
            let (over, miss_mm) = (surface.over(point), 1000.0 * (surface.height_at(point) - gpu_m).abs());
            // At a fold an answer need only be finite. One that is not goes on to fail.
            if surface.local(&over).least_stretch() < FOLDING_STRETCH && miss_mm.is_finite() {
                report.folding += 1;
                continue;
            }
            report.compute_max_mm = worse(report.compute_max_mm, miss_mm);
            if let Some(slope) = gpu_slope {
                let apart = surface.normal_of(point, &over).distance(dvec3(-slope.x, 1.0, -slope.y).normalize());
                report.normal_max_deg = worse(report.normal_max_deg, apart.to_degrees());
            }
        }
    }
    report.require("compute: current", report.current_max_mmps, CURRENT_BOUND_MMPS, "mm/s");
    report.require("compute: ground", report.ground_max_mm, GROUND_BOUND_MM, "mm");
    report.require("compute: height", report.compute_max_mm, HEIGHT_BOUND_MM, "mm");
    report.require("compute: normal", report.normal_max_deg, NORMAL_BOUND_DEG, "°");
    report.require_few_folds();
    report
}
