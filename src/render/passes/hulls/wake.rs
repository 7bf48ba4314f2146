//! The strips that wakes and waterline foam are drawn on.

use glam::{DVec2, Vec2, Vec3Swizzles, Vec4, vec4};

use crate::Surface;
use crate::afloat::hull::wetting::{Corner, cut};
use crate::render::frame::Boat;
use crate::sea::math::smoothstep;

const WAKE_LIFE_S: f64 = 30.0;
/// Course and speed are taken over this long to either side, and whether it is under way at all over the second.
const SMOOTHING_S: [f64; 2] = [1.2, 5.0];

/// One segment of a track. Its twin is in `shaders/hulls/wake.wesl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct WakeSegment {
    /// At each end: its position from the camera and its course, and then how far astern of the bow
    /// it is, its age, the speed through the water, and its strength.
    ends: [[Vec4; 2]; 2],
    /// The hull's length and beam, and padding.
    hull_m: Vec4,
}

/// One piece of a waterline, from the camera, and the width of its foam.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Edge([Vec2; 2], f32);

pub(super) fn add_wake(segments: &mut Vec<WakeSegment>, boat: &Boat<'_>, surface: &Surface, eye: DVec2) {
    let past = boat.track.iter().rev().map(|(time, point)| ((surface.time() - *time).as_secs(), *point));
    // The water that it passed through has drifted since.
    let past = past
        .filter(|(age_s, _)| (0.1..WAKE_LIFE_S).contains(age_s))
        .map(|(age_s, point)| (age_s, point + surface.current_at(point) * age_s));
    let points: Vec<(f64, DVec2)> = [(0.0, boat.position.xz())].into_iter().chain(past).collect();
    let velocity_at = |index: usize, within_s: f64| {
        let is_near =
            |other: &usize| other.abs_diff(index) <= 1 || (points[*other].0 - points[index].0).abs() <= within_s;
        let [newer, older] =
            [(0..=index).find(is_near), (index..points.len()).rfind(is_near)].map(|end| points[end.unwrap_or(index)]);
        (newer.1 - older.1) / (older.0 - newer.0).max(1e-3)
    };
    let size_m = boat.hull.mesh.size_m();
    let (length_m, beam_m) = (0.88 * size_m.z.max(size_m.x), size_m.z.min(size_m.x));
    let (mut astern_m, mut newer, mut last) = (0.5 * length_m, points[0].1, None);
    for (index, (age_s, point)) in points.iter().enumerate() {
        let [velocity, steady] = SMOOTHING_S.map(|within_s| velocity_at(index, within_s));
        let (course, speed_mps) = (velocity.normalize_or(DVec2::X), velocity.length());
        let strength =
            smoothstep(0.6, 2.2, speed_mps.min(steady.length())) * smoothstep(WAKE_LIFE_S, 0.5 * WAKE_LIFE_S, *age_s);
        astern_m += std::mem::replace(&mut newer, *point).distance(*point);
        let end = |ahead_m: f64| {
            let place = Vec4::from(((point - eye + course * ahead_m).as_vec2(), course.as_vec2()));
            [place, vec4((astern_m - ahead_m) as f32, *age_s as f32, speed_mps.max(0.5) as f32, strength as f32)]
        };
        let before = last.replace(end(0.0)).unwrap_or_else(|| end(0.5 * length_m + 1.0));
        if strength > 0.0 || before[1].w > 0.0 {
            segments
                .push(WakeSegment { ends: [before, end(0.0)], hull_m: vec4(length_m as f32, beam_m as f32, 0.0, 0.0) });
        }
    }
}

pub(super) fn add_waterline(edges: &mut Vec<Edge>, boat: &Boat<'_>, surface: &Surface, eye: DVec2) {
    let (centre, arms) =
        (boat.position, Vec::from_iter(boat.hull.mesh.vertices.iter().map(|vertex| boat.rotation * vertex)));
    let mut heights = vec![0.0; arms.len()];
    surface.heights_at(&Vec::from_iter(arms.iter().map(|arm_m| (centre + arm_m).xz())), &mut heights);
    let corner = |(arm_m, height): (glam::DVec3, f64)| Corner { arm_m, depth_m: height - centre.y - arm_m.y };
    let corners = Vec::from_iter(arms.into_iter().zip(heights).map(corner));
    let unrest = (0.3 + 6.0 * surface.sea.spectral.rms_slope()).min(1.3);
    let width_m = (unrest * (0.2 + 0.04 * boat.hull.mesh.size_m().length().min(8.0))) as f32;
    let cuts = boat
        .hull
        .mesh
        .triangles
        .iter()
        .filter_map(|triangle| cut(triangle.map(|index| corners[index as usize]), |_, _| ()));
    edges.extend(cuts.map(|ends| Edge(ends.map(|arm_m| ((centre + arm_m).xz() - eye).as_vec2()), width_m)));
}
