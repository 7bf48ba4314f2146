//! A hull as a table of offsets: how far it reaches to port and starboard at each station and
//! waterline. No water is drawn between the two.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, dvec2};

use crate::afloat::hull::mesh::Mesh;

pub(super) const STATIONS: usize = 64;
pub(super) const WATERLINES: usize = 24;
/// The mask stops this far inside the hull, so that it leaves no gap outside.
const INSET_M: f64 = 0.015;

/// By station along z, and then by waterline from the keel up.
pub(super) fn offsets_of(mesh: &Mesh) -> Vec<Vec2> {
    let triangles: Vec<[DVec3; 3]> =
        mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize])).collect();
    let (low, size_m) = (mesh.bounds[0], mesh.size_m());
    let share = |index: usize, count: usize| (index as f64 / (count - 1) as f64).clamp(1e-4, 1.0 - 1e-4);
    let mut offsets = Vec::with_capacity(STATIONS * WATERLINES);
    for z_m in (0..STATIONS).map(|station| low.z + size_m.z * share(station, STATIONS)) {
        let is_cut =
            |corners: &&[DVec3; 3]| corners.iter().any(|at| at.z <= z_m) && corners.iter().any(|at| at.z >= z_m);
        let section: Vec<[DVec3; 3]> = triangles.iter().filter(is_cut).copied().collect();
        // Above the gunwale it keeps its last width.
        let mut span_m = DVec2::splat(low.x + size_m.x / 2.0);
        for y_m in (0..WATERLINES).map(|waterline| low.y + size_m.y * share(waterline, WATERLINES)) {
            let sides = section.iter().filter_map(|corners| pierced(corners.map(DVec3::yzx), dvec2(y_m, z_m)));
            if let Some([port, starboard]) = sides.map(|x_m| [x_m; 2]).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) {
                let middle = dvec2(port.midpoint(starboard), z_m);
                // Between two hulls there is water.
                let has_bottom = section
                    .iter()
                    .filter_map(|corners| pierced(corners.map(DVec3::xzy), middle))
                    .any(|below_m| below_m <= y_m);
                span_m = if has_bottom { dvec2(port, starboard) } else { DVec2::splat(middle.x) };
            }
            offsets.push((span_m + dvec2(INSET_M, -INSET_M)).as_vec2());
        }
    }
    offsets
}

/// The z at which a line through this x and y meets a triangle.
fn pierced(corners: [DVec3; 3], at: DVec2) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| corner.xy() - at);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    (weights.is_finite() && weights.min_element() >= -1e-9).then(|| weights.dot(corners.map(|corner| corner.z).into()))
}
