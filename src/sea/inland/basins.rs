//! Where inland water lies, as lakes and rivers are added.

use glam::Vec2;

use crate::sea::lattice::Grid;
use crate::sea::math::mix;

/// How far below its fill level a lake or a river rests, in metres, so that the ground always cuts
/// its edge. The mesh, the queries and the swimmer all use this one number.
pub const INLAND_LEVEL_DROP: f64 = 0.5;

/// The water at a node or, on dry land, the nearest water.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach {
    pub fill_m: f64,
    /// 1 inland and 0 at sea. An estuary is between.
    pub inland: f64,
    pub is_lake: bool,
    pub flow_mps: Vec2,
}

/// What lakes and rivers are fitted to, and what they have claimed so far.
pub(super) struct Basins {
    /// The highest ground in each node's cell.
    pub crests_m: Grid<f32>,
    /// Below the sea's level, and joined to the open sea.
    pub is_sea: Grid<bool>,
    pub sea_m: f64,
    /// How far the tide rises above that.
    pub flood_m: f64,
    pub claimed: Grid<Option<Reach>>,
}

impl Reach {
    /// The sea, as if it were a lake.
    pub fn sea(rest_m: f64) -> Self {
        Self { fill_m: rest_m + INLAND_LEVEL_DROP, inland: 0.0, is_lake: false, flow_mps: Vec2::ZERO }
    }

    pub fn rest_m(&self, sea_m: f64) -> f64 {
        mix(sea_m, self.fill_m - INLAND_LEVEL_DROP, self.inland)
    }
}
