//! The depths that every front is marched over, on every other node of the land's fields.

use glam::{IVec2, Vec4};

use super::approach::BLOCKING_DEPTH_M;
use crate::sea::lattice::Grid;

/// A wall and its flanks are up to twice this many nodes thick.
const WALL_REACH: i32 = 3;

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Soundings {
    pub depths_m: Grid<f32>,
    /// The shallowest in each cell.
    pub least_depths_m: Grid<f32>,
    /// As if no wall stood in the water.
    pub unwalled_depths_m: Grid<f32>,
}

impl Soundings {
    pub fn new(bed: &Grid<Vec4>, crests_m: &Grid<f32>) -> Self {
        let (fine, lattice) = (bed.lattice, bed.lattice.halved());
        let finer = |node: IVec2| (node - lattice.middle) * 2 + fine.middle;
        let depths_m = Grid::from_fn(lattice, |node| -bed[finer(node)].x);
        let least_depths_m = Grid::from_fn(lattice, |node| {
            let depth_m = fine.block(finer(node), 1).map(|near| -crests_m[near]).fold(f32::MAX, f32::min);
            // Even a lake below the sea's level is shut to the sea's waves.
            if bed[finer(node)].z > 0.99 { depth_m.min(-10.0) } else { depth_m }
        });
        let unwalled = |node: IVec2| {
            let is_by_land = lattice.block(node, 1).any(|near| least_depths_m[near] <= BLOCKING_DEPTH_M);
            lattice.block(node, WALL_REACH * i32::from(is_by_land)).map(|near| depths_m[near]).fold(f32::MIN, f32::max)
        };
        Self { unwalled_depths_m: Grid::from_fn(lattice, unwalled), depths_m, least_depths_m }
    }
}
