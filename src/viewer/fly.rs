//! The fly camera.

use egui::Key;
use glam::{DVec3, dvec3};

use crate::Camera;
use crate::preset::tables::WORLD_RADIUS_M;

const SPRINT: f64 = 5.0;
/// Speed grows with height, by this share of it each second, so that the sea passes at a steady rate.
const CLIMB_RATE: f64 = 0.7;
const LIMITS_M: [DVec3; 2] =
    [dvec3(-WORLD_RADIUS_M, -20_000.0, -WORLD_RADIUS_M), dvec3(WORLD_RADIUS_M, 100_000.0, WORLD_RADIUS_M)];

/// Turns with a drag on the picture, as far as the pointer would have swept across it.
pub(super) fn look(camera: &mut Camera, drag: egui::Vec2, picture_height: f32) {
    let degrees_per_point = camera.fov_deg / f64::from(picture_height);
    camera.heading_deg = (camera.heading_deg + f64::from(drag.x) * degrees_per_point).rem_euclid(360.0);
    camera.pitch_deg = (camera.pitch_deg - f64::from(drag.y) * degrees_per_point).clamp(-90.0, 90.0);
}

/// Moves with the keys that are down. True if any is.
pub(super) fn fly(
    camera: &mut Camera,
    input: &egui::InputState,
    speed_mps: f64,
    altitude_m: f64,
    elapsed_s: f64,
) -> bool {
    let held = |keys: &[Key]| f64::from(keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)));
    let rightward = held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]);
    let backward = held(&[Key::S, Key::ArrowDown]) - held(&[Key::W, Key::ArrowUp]);
    let heading =
        camera.orientation() * dvec3(rightward, 0.0, backward) + DVec3::Y * (held(&[Key::E]) - held(&[Key::Q]));
    let speed_mps = (speed_mps + CLIMB_RATE * altitude_m.max(0.0)) * if input.modifiers.shift { SPRINT } else { 1.0 };
    camera.position =
        (camera.position + heading.normalize_or_zero() * speed_mps * elapsed_s).clamp(LIMITS_M[0], LIMITS_M[1]);
    heading != DVec3::ZERO
}
