//! The fly camera.

use glam::{DVec3, Vec3Swizzles, dvec3};

use crate::preset::tables::WORLD_RADIUS_M;
use crate::{Camera, Sea};

const SPRINT: f64 = 5.0;
/// Speed grows with height, by this share of it each second, so that the sea passes at a steady rate.
const CLIMB_RATE: f64 = 0.7;
/// The camera keeps this far above the ground.
const CLEARANCE_M: f64 = 0.3;
/// A slide across the whole picture is like flying at this speed for this long.
const PINCH_MPS: f64 = 5.0;
const PINCH_S: f64 = 4.0;
const LIMITS_M: [DVec3; 2] =
    [dvec3(-WORLD_RADIUS_M, -20_000.0, -WORLD_RADIUS_M), dvec3(WORLD_RADIUS_M, 100_000.0, WORLD_RADIUS_M)];

/// Turns with a drag on the picture, as far as the pointer would have swept across it. Gives that turn, right and up.
pub(super) fn look(camera: &mut Camera, drag: egui::Vec2, picture_height: f32) -> glam::DVec2 {
    let degrees_per_point = camera.fov_deg / f64::from(picture_height);
    camera.heading_deg = (camera.heading_deg + f64::from(drag.x) * degrees_per_point).rem_euclid(360.0);
    camera.pitch_deg = (camera.pitch_deg - f64::from(drag.y) * degrees_per_point).clamp(-90.0, 90.0);
    glam::dvec2(drag.x.into(), (-drag.y).into()) * degrees_per_point
}

/// Two fingers fly forward as they spread, and carry the sea along as they slide.
pub(super) fn pinch(camera: &mut Camera, sea: &Sea, fingers: &egui::MultiTouchInfo, picture_height: f32) {
    let slid = fingers.translation_delta / picture_height;
    let wish = glam::vec3(-slid.x, slid.y, -0.5 * fingers.zoom_delta.ln()).as_dvec3();
    fly(camera, sea, wish, PINCH_MPS, false, PINCH_S * wish.length());
}

/// `wish` is to the right, up and backward.
pub(super) fn fly(camera: &mut Camera, sea: &Sea, wish: DVec3, speed_mps: f64, hurried: bool, elapsed_s: f64) {
    let Some(heading) = (camera.orientation() * wish.with_y(0.0) + DVec3::Y * wish.y).try_normalize() else { return };
    let altitude_m = camera.position.y - sea.mean_conditions().rest_at(camera.position.xz());
    let speed_mps = (speed_mps + CLIMB_RATE * altitude_m.max(0.0)) * if hurried { SPRINT } else { 1.0 };
    camera.position = (camera.position + heading * speed_mps * elapsed_s).clamp(LIMITS_M[0], LIMITS_M[1]);
    if let Some(coast) = &sea.coast {
        camera.position.y =
            camera.position.y.max(f64::from(coast.land.ground.ground_at(camera.position.xz())) + CLEARANCE_M);
    }
}
