//! A grid that is even over the terrain, and stretches to infinity past it. Its twin is in `shaders/sea/current.wesl`.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::sea::coast::Land;
use crate::sea::lattice::Lattice;

/// Nodes past the even part on each side, the last of which would be at infinity.
pub(crate) const OUTER_NODES: i32 = 48;
/// A stretched cell is searched for land at up to this many points along a side.
const MOST_SAMPLES: f64 = 12.0;

/// A distance in nodes, and how fast that changes, from one in even cells.
pub(super) fn squeezed(cells: f64, even_cells: f64) -> [f64; 2] {
    let outer = f64::from(OUTER_NODES);
    let u = (cells.abs() - even_cells).max(0.0) / outer;
    let below = 1.0 + 2.0 * u * (1.0 + u);
    [
        (cells.abs().min(even_cells) + outer * (1.0 - (1.0 + u) / below)).copysign(cells),
        (1.0 + 2.0 * u * (2.0 + u)) / (below * below),
    ]
}

/// The inverse.
fn stretched(nodes: f64, even_cells: f64) -> f64 {
    let outer = f64::from(OUTER_NODES);
    let left = 1.0 - (nodes.abs() - even_cells).max(0.0) / outer;
    let u = (1.0 - 2.0 * left + (1.0 + 4.0 * left * (1.0 - left)).sqrt()) / (4.0 * left);
    (nodes.abs().min(even_cells) + outer * u).copysign(nodes)
}

/// Where the nodes are in the world.
pub(super) struct Stretch {
    pub even: Lattice,
    pub whole: Lattice,
}

impl Stretch {
    pub fn point_between(&self, node: DVec2) -> DVec2 {
        let (from_middle, even) = (node - self.whole.middle.as_dvec2(), self.even.middle.as_dvec2());
        dvec2(stretched(from_middle.x, even.x), stretched(from_middle.y, even.y)) * self.even.spacing_m()
    }

    pub fn point_of(&self, node: IVec2) -> DVec2 {
        self.point_between(node.as_dvec2())
    }

    pub fn cell_of(&self, node: IVec2) -> [DVec2; 2] {
        [-0.5, 0.5].map(|side| self.point_between(node.as_dvec2() + side))
    }

    /// True if any of a node's cell dries at low water, or is inland water.
    pub fn dries(&self, land: &Land, ebb_m: f64, node: IVec2) -> bool {
        let (fine, even_node) = (land.bed.lattice, node - self.whole.middle + self.even.middle);
        if self.even.holds(even_node) {
            let finer = (even_node - self.even.middle) * 2 + fine.middle;
            return fine.block(finer, 1).any(|near| f64::from(land.crests_m[near]) > -ebb_m) || land.bed[finer].z > 0.5;
        }
        let [low, high] = self.cell_of(node);
        let counts = ((high - low) / land.ground.surround.lattice.spacing_m()).ceil().min(DVec2::splat(MOST_SAMPLES));
        let samples = (0..counts.y as i32)
            .flat_map(|z| (0..counts.x as i32).map(move |x| (ivec2(x, z).as_dvec2() + 0.5) / counts));
        samples
            .map(|share| low + (high - low) * share)
            .any(|point| f64::from(land.ground.ground_at(point)) > land.recipe.mean_rest_m - ebb_m)
    }
}
