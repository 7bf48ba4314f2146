//! Cuts the patch into instances of one small mesh, and drops those out of view.

use glam::{DVec3, IVec2, dvec3, ivec2};

use super::Patch;
use super::vertex::CELL_TRIANGLES;
use crate::sea::Conditions;

/// Cells along a tile's side.
pub(crate) const TILE_CELLS: i32 = 8;
/// Each row of the flat ring is this many times further out than the last, and it has a tile's
/// worth of rows. From 10 km up, its rim is within 3 microradians of the horizon.
pub(crate) const RING_GROWTH_BITS: u32 = 3;

/// One instance: a square of a level's cells, counted from its centre.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Tile {
    /// Even, so that each odd vertex has its even neighbours in the same tile.
    first: IVec2,
    /// The part that is drawn. Vertices outside it collapse onto its edge.
    low: IVec2,
    high: IVec2,
    level: u32,
    padding: u32,
}

/// A square tile's triangles. A vertex's index says where in the tile it is.
pub(crate) fn grid_indices(cells: i32) -> Vec<u16> {
    let side = cells as u16;
    let cell = |index: u16| {
        CELL_TRIANGLES
            .as_flattened()
            .iter()
            .map(move |[x, z]| (index / side + u16::from(*z)) * (side + 1) + index % side + u16::from(*x))
    };
    (0..side * side).flat_map(cell).collect()
}

/// Two triangles for each four vertices.
pub(crate) fn quad_indices(count: i32) -> impl Iterator<Item = u16> {
    (0..count as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))
}

impl Patch {
    /// Replaces `tiles` with those that the camera may see, finest level first.
    pub fn visible_tiles(&self, sea: &Conditions, is_seen: impl Fn(DVec3, DVec3) -> bool, tiles: &mut Vec<Tile>) {
        let half = self.half_cells;
        let sway_m = sea.spectral.sway_reach_m();
        let [low_m, high_m] = sea.rest_range_m();
        let margin = dvec3(sway_m, 0.5 * (high_m - low_m) + sea.reach_m(), sway_m);

        tiles.clear();
        for (index, level) in self.levels().iter().enumerate() {
            let [low, high] = self
                .hole(index)
                .map_or([IVec2::splat(half); 2], |hole| hole.map(|corner| (corner - level.centre).as_ivec2()));
            let around_hole = [
                [ivec2(-half, -half), ivec2(half, low.y)],
                [ivec2(-half, high.y), ivec2(half, half)],
                [ivec2(-half, low.y), ivec2(low.x, high.y)],
                [ivec2(high.x, low.y), ivec2(half, high.y)],
            ];
            let in_view = |tile: &Tile| {
                // On a level's edge, an odd vertex is drawn at the even one before it.
                let half_size = (tile.high - tile.first).as_dvec2() / 2.0;
                let centre = (level.centre.as_dvec2() + tile.first.as_dvec2() + half_size) * level.spacing_m;
                let reach = dvec3(half_size.x, 0.0, half_size.y) * level.spacing_m + margin;
                is_seen(dvec3(centre.x, low_m.midpoint(high_m), centre.y), reach)
            };
            tiles.extend(around_hole.into_iter().flat_map(|rectangle| cover(rectangle, index)).filter(in_view));
        }
        // The ring's four sides fan out, so they meet along the diagonals and need no corners.
        let rim = half + TILE_CELLS;
        let sides = [
            [ivec2(-half, -rim), ivec2(half, -half)],
            [ivec2(-half, half), ivec2(half, rim)],
            [ivec2(-rim, -half), ivec2(-half, half)],
            [ivec2(half, -half), ivec2(rim, half)],
        ];
        tiles.extend(sides.into_iter().flat_map(|side| cover(side, self.levels().len() - 1)));
    }
}

fn cover([low, high]: [IVec2; 2], level: usize) -> impl Iterator<Item = Tile> {
    let starts = |low: i32, high: i32| (low & !1..high).step_by(TILE_CELLS as usize).filter(move |_| low < high);
    let tile = move |first: IVec2| Tile {
        first,
        low: low.max(first),
        high: high.min(first + TILE_CELLS),
        level: level as u32,
        padding: 0,
    };
    starts(low.y, high.y).flat_map(move |z| starts(low.x, high.x).map(move |x| tile(ivec2(x, z))))
}
