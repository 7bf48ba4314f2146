//! The strips that a waterline's foam and ripples are drawn on.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use crate::Surface;
use crate::afloat::hull::cut::{Corner, cut};
use crate::render::frame::Boat;

/// One piece of a waterline, from the camera and with the water on its left; the width of its foam, and how steep its
/// ripples are.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Edge([Vec2; 2], f32, f32);

/// `is_moving` is 1 for a hull that leaves its ripples behind.
pub(super) fn add_waterline(edges: &mut Vec<Edge>, boat: &Boat<'_>, surface: &Surface, eye: DVec2, is_moving: f64) {
    let (centre, arms) =
        (boat.position, Vec::from_iter(boat.hull.mesh.vertices.iter().map(|vertex| boat.rotation * vertex)));
    let mut heights = vec![0.0; arms.len()];
    surface.heights_at(&Vec::from_iter(arms.iter().map(|arm_m| (centre + arm_m).xz())), &mut heights);
    let corner = |(arm_m, height): (DVec3, f64)| Corner { arm_m, depth_m: height - centre.y - arm_m.y };
    let corners = Vec::from_iter(arms.into_iter().zip(heights).map(corner));
    let kept = f64::from(surface.sea.kept_at(crate::sea::spectral::cascade::Place::of(centre.xz())));
    let unrest = (0.3 + 6.0 * surface.sea.spectral.rms_slope() * kept).min(1.3);
    let width_m = (unrest * (0.2 + 0.04 * boat.hull.mesh.size_m().length().min(8.0))) as f32;
    for [a, b, c] in boat.hull.mesh.triangles.iter().map(|triangle| triangle.map(|index| corners[index as usize])) {
        if let Some(mut ends) = cut([a, b, c], |_, _| ()) {
            if (ends[1] - ends[0]).xz().perp_dot((b.arm_m - a.arm_m).cross(c.arm_m - a.arm_m).xz()) < 0.0 {
                ends.reverse();
            }
            let steepness = (0.03 + 0.06 * unrest) * (1.0 - is_moving);
            edges.push(Edge(ends.map(|arm_m| ((centre + arm_m).xz() - eye).as_vec2()), width_m, steepness as f32));
        }
    }
}
