//! A closed mesh: cut finely enough to feel waves, and measured.

use std::collections::HashMap;

use glam::{DMat3, DVec3};

use super::facets::Batches;
use super::triangles::{Triangles, edges_of};

pub(super) const FLAT: &str = "is flat, and holds no volume";
/// Edges are halved down to this length, or to this share of a large mesh's size.
const LONGEST_EDGE_M: f64 = 1.25;
const LONGEST_EDGE_SHARE: f64 = 1.0 / 8.0;
/// Halving stops once there are this many triangles, however long and thin they are.
const ENOUGH_TRIANGLES: usize = 1000;

#[derive(Debug)]
pub(crate) struct Mesh {
    #[cfg_attr(not(any(feature = "bodies", feature = "render")), allow(dead_code, reason = "forces use the batches"))]
    pub vertices: Vec<DVec3>,
    /// Anticlockwise from outside.
    #[cfg_attr(not(any(feature = "bodies", feature = "render")), allow(dead_code, reason = "forces use the batches"))]
    pub triangles: Vec<[u32; 3]>,
    /// Both of those, for loops over lanes.
    pub(super) batches: Batches,
    /// The corners of its bounding box.
    pub bounds: [DVec3; 2],
    pub volume_m3: f64,
    pub centroid: DVec3,
    /// A solid's inertia about the centroid, for each kilogram.
    pub gyration_m2: DMat3,
    /// The finer surface that a derived hull was cut down from, which follows the model more closely.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer looks"))]
    pub skin: Option<Triangles>,
}

pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Mesh {
    /// From faces that are closed, and face out.
    pub(super) fn new(closed: Triangles) -> Result<Self, String> {
        let (bounds, Triangles { mut vertices, faces: mut triangles }) = (closed.bounds(), closed);
        let size_m = bounds[0].distance(bounds[1]);
        let (middle, mut volume_m3, mut first, mut second) =
            (bounds[0].midpoint(bounds[1]), 0.0, DVec3::ZERO, DMat3::ZERO);
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize] - middle);
            let (part_m3, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
            volume_m3 += part_m3;
            first += sum * (part_m3 / 4.0);
            second += (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (part_m3 / 20.0);
        }
        if triangles.is_empty() || volume_m3 <= 1e-9 * size_m * size_m * size_m {
            return Err(FLAT.to_owned());
        }
        let offset = first / volume_m3;
        let spread = second / volume_m3 - outer(offset, offset);
        let gyration_m2 = DMat3::IDENTITY * (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) - spread;
        let longest_m = LONGEST_EDGE_M.max(LONGEST_EDGE_SHARE * size_m);
        while triangles.len() < ENOUGH_TRIANGLES && halve_long_edges(&mut vertices, &mut triangles, longest_m) {}
        let batches = Batches::of(&vertices, &triangles);
        Ok(Self { vertices, triangles, batches, bounds, volume_m3, centroid: middle + offset, gyration_m2, skin: None })
    }

    pub fn size_m(&self) -> DVec3 {
        self.bounds[1] - self.bounds[0]
    }
}

/// Both triangles on an edge cut it alike, so the mesh stays closed. False if no edge was too long.
fn halve_long_edges(vertices: &mut Vec<DVec3>, triangles: &mut Vec<[u32; 3]>, longest_m: f64) -> bool {
    let mut middles = HashMap::new();
    for triangle in std::mem::take(triangles) {
        let length_m = |[from, to]: [u32; 2]| vertices[from as usize].distance(vertices[to as usize]);
        let mut long = edges_of(triangle).map(|edge| (length_m(edge), edge));
        long.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut parts = vec![triangle];
        for (_, [from, to]) in long.into_iter().filter(|(length_m, _)| *length_m > longest_m) {
            let middle = *middles.entry([from.min(to), from.max(to)]).or_insert_with(|| {
                vertices.push(vertices[from as usize].midpoint(vertices[to as usize]));
                vertices.len() as u32 - 1
            });
            let owner = parts.iter().position(|part| part.contains(&from) && part.contains(&to));
            let whole = parts.swap_remove(owner.expect("one part still has the edge"));
            parts.extend([from, to].map(|end| whole.map(|corner| if corner == end { middle } else { corner })));
        }
        triangles.extend(parts);
    }
    !middles.is_empty()
}
