//! The skin of a solid, by surface nets (Gibson, 1998): a vertex in each cell that it crosses, and a quad across each
//! line. It is closed whatever the solid's shape.

use std::collections::HashMap;

use glam::{DVec3, UVec3};

use super::super::triangles::Triangles;
use super::voxels::{NODES, Solid, index_of, nodes};

/// In the grid's own units.
pub(super) fn skin_of(solid: &Solid) -> Triangles {
    let (mut known, mut sums, mut faces) = (HashMap::new(), Vec::<(DVec3, f64)>::new(), Vec::new());
    for node in nodes().filter(|node| node.max_element() < NODES - 1) {
        for (axis, share) in (0..3).filter_map(|axis| Some((axis, solid.crossing(node, axis)?))) {
            let (u, v) = (UVec3::AXES[(axis + 1) % 3], UVec3::AXES[(axis + 2) % 3]);
            let mut quad = [node - u - v, node - v, node, node - u].map(|cell| {
                let vertex = *known.entry(cell).or_insert(sums.len());
                sums.resize(sums.len().max(vertex + 1), (DVec3::ZERO, 0.0));
                sums[vertex].0 += node.as_dvec3() + DVec3::AXES[axis] * share;
                sums[vertex].1 += 1.0;
                vertex as u32
            });
            if !solid.is_inside[index_of(node)] {
                quad.reverse();
            }
            faces.extend([[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]]);
        }
    }
    Triangles { vertices: sums.into_iter().map(|(sum, count)| sum / count).collect(), faces }
}
