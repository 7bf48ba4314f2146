//! The drawn signature: the depth buffer, unprojected, against `drawn_height_at`.

use glam::{DVec3, UVec2, Vec3Swizzles};

use super::Report;
use super::compute::is_buried;
use super::report::worse;
use crate::patch::{NOISE_FADE_M, Patch};
use crate::render::Frame;
use crate::sea::in_world;
use crate::sea::spectral::FOLDING_STRETCH;
use crate::{Camera, Quality, Surface};

const BOUND_M: f64 = 0.001;
const BOUND_PIXELS: f64 = 0.1;
/// Every pixel is checked for holes, and every so many for height. It shares no factor with the width.
const HEIGHT_STRIDE: usize = 17;
/// The second view stands this far above the highest crest.
const OVERVIEW_M: f64 = 25.0;

/// The camera given, and one that looks back and down across many levels of the patch.
pub(super) fn views(surface: &Surface, camera: Camera) -> [Camera; 2] {
    let highest_m = surface.sea.rest_at(camera.position.xz()) + surface.sea.reach_m();
    let position = camera
        .position
        .with_y(highest_m.max(surface.ground_at(camera.position.xz()).unwrap_or(highest_m)) + OVERVIEW_M);
    [camera, Camera { roll_deg: 7.0, ..Camera::new(position, camera.heading_deg + 137.0, -20.0) }]
}

/// `depths` has each pixel's ray, and how far along the view axis water was drawn on it.
pub(super) fn judge(
    surface: &Surface,
    patch: &Patch,
    frame: &Frame<'_>,
    size: UVec2,
    depths: &[(DVec3, Option<f64>)],
) -> Report {
    let (eye, mut report) = (frame.camera.position, Report::default());
    let pixel_angle = 2.0 * frame.camera.half_extent(size).y / f64::from(size.y);
    // The water has no edge, so every ray that heads for its other side must meet it.
    let clearance_m = eye.y - patch.height_at(surface, eye.xz());
    let is_hole = |ray: DVec3| {
        ray.y * clearance_m.signum() < -BOUND_PIXELS * pixel_angle
            && clearance_m.abs() > 2.0 * crate::render::NEAR_M * ray.length()
    };
    report.holes = depths.iter().filter(|(ray, depth_m)| depth_m.is_none() && is_hole(*ray)).count();

    for (ray, depth_m) in depths.iter().step_by(HEIGHT_STRIDE) {
        let Some(point) = depth_m.map(|depth_m| eye + ray * depth_m).filter(|point| in_world(point.xz())) else {
            continue;
        };
        if is_buried(surface, point.xz()) {
            continue;
        }
        let distance_m = point.distance(eye);
        let miss_m = (point.y - patch.height_at(surface, point.xz())).abs();
        let pixels = (miss_m - BOUND_M).max(0.0) / (distance_m * pixel_angle);
        report.pixels += 1;
        if surface.local(&surface.over(point.xz())).least_stretch() < FOLDING_STRETCH && miss_m.is_finite() {
            report.folding += 1;
            continue;
        }
        report.drawn_max_pixels = worse(report.drawn_max_pixels, if miss_m.is_nan() { miss_m } else { pixels });
        if distance_m <= NOISE_FADE_M[0] {
            report.drawn_max_mm = worse(report.drawn_max_mm, 1000.0 * miss_m);
        }
    }
    let quality = frame.quality.name();
    report.require(&format!("drawn on {quality}: height past 1 mm"), report.drawn_max_pixels, BOUND_PIXELS, "pixels");
    report.require(&format!("drawn on {quality}: holes"), report.holes as f64, 0.0, "pixels");
    report
}

pub(super) fn judge_gaps(surface: &Surface, patch: &Patch, quality: Quality) -> Report {
    let mut report = Report::default();
    for gap in patch.gaps(surface, quality) {
        report.require(
            &format!("drawn on {}: gap to the true surface within {} m", quality.name(), gap.within_m),
            gap.measured,
            gap.bound,
            gap.unit,
        );
        report.gaps.push((quality, gap));
    }
    report
}
