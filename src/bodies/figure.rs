//! The people aboard the built-in craft. They are looks only, and keep still.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::afloat::model::finish::CLOTH;
use crate::afloat::model::{Model, Paint};
use crate::sea::math::random_bits;

const SKIN: Vec3 = vec3(0.27, 0.15, 0.1);

#[derive(Clone, Copy)]
pub(super) enum Pose {
    /// With the hands forward, on a wheel or an oar.
    Seated,
    Standing,
}

/// Four numbers from 0 to 1.
pub(super) fn shares_of(seed: u32) -> [f32; 4] {
    [0, 16, 32, 48].map(|shift| f32::from((random_bits(seed.into(), 7) >> shift) as u16) / 65536.0)
}

/// Adds a person whose hips are at `hips`, turned by `turn` radians from facing the bow. `seed` varies the rest.
pub(super) fn person(model: &mut Model, hips: Vec3, turn: f32, pose: Pose, (coat, seed): (Vec3, u32)) {
    let [lean, glance, hair, reach] = shares_of(seed);
    let frame = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), hips);
    let trunk = frame * Affine3A::from_rotation_x(0.1 - 0.4 * lean);
    // Cloth's creases and stains suit skin and hair too, from as far off as these are seen.
    let [coat, legs, skin, hair] =
        [coat, vec3(0.025, 0.024, 0.026), SKIN, vec3(0.05, 0.03, 0.015) * (0.2 + 1.6 * hair * hair)]
            .map(|albedo| Paint(CLOTH, albedo));
    let limb = |model: &mut Model, paint, frame: Affine3A, joints: [Vec3; 3], radius_m: f32| {
        let [root, middle, end] = joints.map(|joint| frame.transform_point3(joint));
        model.rod([6, 6], paint, frame.transform_vector3(vec3(1.0, 0.1, 0.2)), |along| {
            let at = if along < 0.5 { root.lerp(middle, 2.0 * along) } else { middle.lerp(end, 2.0 * along - 1.0) };
            (at, radius_m * (1.0 - 0.4 * along))
        });
    };
    let at = |y_m: f32, z_m: f32| trunk * Affine3A::from_translation(vec3(0.0, y_m, z_m));
    model.pillow(coat, at(0.14, 0.0), vec3(0.36, 0.46, 0.25), 0.8);
    model.pillow(coat, at(0.39, -0.01), vec3(0.45, 0.34, 0.26), 0.85);
    let head = at(0.67, -0.04) * Affine3A::from_rotation_y(1.6 * (glance - 0.5));
    model.pillow(skin, head, vec3(0.145, 0.24, 0.18), 1.0);
    model.pillow(hair, head * Affine3A::from_translation(vec3(0.0, 0.035, 0.025)), vec3(0.165, 0.19, 0.19), 1.0);
    for side in [-1.0, 1.0] {
        let (arm, leg) = match pose {
            Pose::Seated => (
                [vec3(0.25, 0.24, -0.12), vec3(0.15, 0.2 + 0.15 * reach, -0.45)],
                [vec3(0.14, 0.03, -0.44), vec3(0.13, -0.42, -0.55)],
            ),
            Pose::Standing => (
                [vec3(0.26, 0.2, 0.02), vec3(0.22, 0.3 * reach - 0.08, -0.25 * reach)],
                [vec3(0.13, -0.45, 0.08 * side - 0.04), vec3(0.17, -0.9, 0.12 * side)],
            ),
        };
        let mirrored = |joints: [Vec3; 3]| joints.map(|joint| joint * vec3(side, 1.0, 1.0));
        limb(model, coat, trunk, mirrored([vec3(0.19, 0.48, 0.0), arm[0], arm[1]]), 0.062);
        limb(model, legs, frame, mirrored([vec3(0.09, 0.0, 0.0), leg[0], leg[1]]), 0.09);
    }
}
