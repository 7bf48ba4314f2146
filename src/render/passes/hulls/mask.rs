//! A hull as a table of offsets: how far it reaches to port and starboard at each station and
//! waterline, and the tunnel between, if it is a catamaran. No water is drawn in the rest.

use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, Vec4, dvec2, dvec4};

use crate::afloat::hull::mesh::Mesh;

pub(super) const STATIONS: usize = 64;
pub(super) const WATERLINES: usize = 24;
/// The mask stops this far inside the hull, so that it leaves no gap outside.
pub(super) const INSET_M: f64 = 0.002;

/// By station along z, and then by waterline from the keel up.
pub(super) fn offsets_of(mesh: &Mesh) -> Vec<Vec4> {
    let (vertices, faces) =
        mesh.skin.as_ref().map_or((&mesh.vertices, &mesh.triangles), |skin| (&skin.vertices, &skin.faces));
    let triangles = Vec::from_iter(faces.iter().map(|face| face.map(|index| vertices[index as usize].yzx())));
    let (low, size_m) = (mesh.bounds[0], mesh.size_m());
    let share = |index: usize, count: usize| (index as f64 / (count - 1) as f64).clamp(1e-4, 1.0 - 1e-4);
    let mut offsets = Vec::with_capacity(STATIONS * WATERLINES);
    let [first_m, last_m] =
        [f64::min, f64::max].map(|most| vertices.iter().map(|at| at.z).reduce(most).unwrap_or_default());
    for station in 0..STATIONS {
        let z_m =
            (low.z + size_m.z * share(station, STATIONS)).min(last_m - 1e-4 * size_m.z).max(first_m + 1e-4 * size_m.z);
        let is_cut =
            |corners: &&[DVec3; 3]| corners.iter().any(|at| at.y <= z_m) && corners.iter().any(|at| at.y >= z_m);
        let section = Vec::from_iter(triangles.iter().filter(is_cut));
        let spans = (0..WATERLINES)
            .map(|waterline| spans_at(&section, dvec2(low.y + size_m.y * share(waterline, WATERLINES), z_m)));
        let spans = Vec::from_iter(spans);
        // Under the keel each hull closes to a line, and above the gunwale it keeps its last width.
        let lowest = spans.iter().flatten().next().copied().unwrap_or(DVec4::splat(low.x + size_m.x / 2.0));
        let (port, starboard) = match lowest.z < lowest.w {
            true => (lowest.x.midpoint(lowest.z), lowest.w.midpoint(lowest.y)),
            false => (lowest.z, lowest.z),
        };
        let mut span_m = dvec4(port, starboard, port, starboard);
        for found in spans {
            span_m = found.unwrap_or(span_m);
            let tunnel_m = if span_m.z < span_m.w { INSET_M } else { 0.0 };
            offsets.push((span_m + dvec4(INSET_M, -INSET_M, -tunnel_m, tunnel_m)).as_vec4());
        }
    }
    offsets
}

/// The outer sides and then the tunnel's, along a line athwartships. Of three hulls or more, the two widest are kept.
fn spans_at(section: &[&[DVec3; 3]], at: DVec2) -> Option<DVec4> {
    let mut sides = Vec::from_iter(section.iter().filter_map(|corners| pierced(**corners, at)));
    sides.sort_by(f64::total_cmp);
    // A line through an edge meets both its triangles.
    sides.dedup_by(|a, b| (*a - *b).abs() < 1e-9);
    let (port, starboard) = (*sides.first()?, *sides.last()?);
    let (hulls, unpaired) = sides.as_chunks::<2>();
    let mut hulls = hulls.to_vec();
    hulls.sort_by(|a, b| (b[1] - b[0]).total_cmp(&(a[1] - a[0])));
    Some(match (&hulls[..], unpaired) {
        ([a, b, ..], []) => dvec4(a[0].min(b[0]), a[1].max(b[1]), a[1].min(b[1]), a[0].max(b[0])),
        _ => dvec4(port, starboard, port.midpoint(starboard), port.midpoint(starboard)),
    })
}

/// The z at which a line through this x and y meets a triangle.
fn pierced(corners: [DVec3; 3], at: DVec2) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| corner.xy() - at);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    (weights.is_finite() && weights.min_element() >= -1e-9).then(|| weights.dot(corners.map(|corner| corner.z).into()))
}
