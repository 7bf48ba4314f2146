//! A closed mesh: joined, checked, cut finely enough to feel waves, and measured.

use std::collections::{BTreeMap, HashMap};

use glam::{DMat3, DVec3};

const MAX_TRIANGLES: usize = 100_000;
const MAX_REACH_M: f64 = 10_000.0;
/// Vertices closer than this share of the mesh's size are one.
const JOINED_WITHIN: f64 = 1e-6;
/// Edges are halved down to this length, or to this share of a large mesh's size.
const LONGEST_EDGE_M: f64 = 1.25;
const LONGEST_EDGE_SHARE: f64 = 1.0 / 8.0;
/// Halving stops once there are this many triangles, however long and thin they are.
const ENOUGH_TRIANGLES: usize = 1000;

#[derive(Debug)]
pub(crate) struct Mesh {
    pub vertices: Vec<DVec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The corners of its bounding box.
    pub bounds: [DVec3; 2],
    pub volume_m3: f64,
    pub centroid: DVec3,
    /// A solid's inertia about the centroid, for each kilogram.
    pub gyration_m2: DMat3,
}

pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

fn edges_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl Mesh {
    pub fn new(given: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self, String> {
        if !(4..=MAX_TRIANGLES).contains(&triangles.len()) {
            return Err(format!("has {} triangles; a hull needs from 4 to {MAX_TRIANGLES}", triangles.len()));
        }
        let corner = |index: &u32| match given.get(*index as usize) {
            Some(vertex) if vertex.is_finite() && vertex.abs().max_element() <= MAX_REACH_M => Ok(*vertex),
            Some(vertex) => {
                Err(format!("vertex {index} is {vertex}, which is not within {MAX_REACH_M} m of its origin"))
            }
            None => Err(format!("a triangle names vertex {index}, but there are only {}", given.len())),
        };
        let corners = triangles.as_flattened().iter().map(corner).collect::<Result<Vec<_>, _>>()?;
        let bounds = corners.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(*at), high.max(*at)]);
        let size_m = bounds[0].distance(bounds[1]);
        let (mut vertices, mut triangles) = joined(&corners, JOINED_WITHIN * size_m);
        check_closed(&vertices, &triangles)?;

        let (middle, mut volume_m3, mut first, mut second) =
            (bounds[0].midpoint(bounds[1]), 0.0, DVec3::ZERO, DMat3::ZERO);
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize] - middle);
            let (part_m3, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
            volume_m3 += part_m3;
            first += sum * (part_m3 / 4.0);
            second += (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (part_m3 / 20.0);
        }
        if volume_m3.abs() <= 1e-9 * size_m * size_m * size_m {
            return Err("is flat, and holds no volume".to_owned());
        }
        if volume_m3 < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        let offset = first / volume_m3;
        let spread = second / volume_m3 - outer(offset, offset);
        let gyration_m2 = DMat3::IDENTITY * (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) - spread;
        let longest_m = LONGEST_EDGE_M.max(LONGEST_EDGE_SHARE * size_m);
        while triangles.len() < ENOUGH_TRIANGLES && halve_long_edges(&mut vertices, &mut triangles, longest_m) {}
        Ok(Self { vertices, triangles, bounds, volume_m3: volume_m3.abs(), centroid: middle + offset, gyration_m2 })
    }

    pub fn size_m(&self) -> DVec3 {
        self.bounds[1] - self.bounds[0]
    }
}

/// From three corners for each triangle. Triangles that close up are dropped.
fn joined(corners: &[DVec3], within_m: f64) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let (mut vertices, mut known) = (Vec::new(), HashMap::new());
    let mut index_of = |corner: DVec3| {
        *known.entry((corner / within_m).round().as_i64vec3()).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    };
    let triangles = corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(&mut index_of));
    let triangles = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    (vertices, triangles)
}

/// In a closed mesh each edge is walked as often one way as the other.
fn check_closed(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<(), String> {
    let mut walks = BTreeMap::<_, [u32; 2]>::new();
    for [from, to] in triangles.iter().copied().flat_map(edges_of) {
        walks.entry([from.min(to), from.max(to)]).or_default()[usize::from(from < to)] += 1;
    }
    let open: fn(&[u32; 2]) -> bool = |[one_way, back]| (one_way + back) % 2 == 1;
    let turned: fn(&[u32; 2]) -> bool = |[one_way, back]| one_way != back;
    for (is_wrong, fault, what) in [
        (open, "is not closed", "have a triangle on one side only"),
        (turned, "has triangles that face in among others that face out", "lie between the two"),
    ] {
        let mut wrong = walks.iter().filter(|(_, walks)| is_wrong(walks));
        if let Some((edge, _)) = wrong.next() {
            let ([from, to], count) = (edge.map(|index| vertices[index as usize]), wrong.count() + 1);
            return Err(format!("{fault}: {count} edges {what}, such as the one from {from:.3} to {to:.3}"));
        }
    }
    Ok(())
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
