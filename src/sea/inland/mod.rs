//! Lakes and rivers: where they lie, and at what level.

mod basins;
mod lake;
mod river;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::ground::Ground;
use super::lattice::{Grid, Lattice};
use crate::Result;
use crate::preset::tables::{Lake, River};
use basins::Basins;
pub use basins::INLAND_LEVEL_DROP;
pub(crate) use basins::Reach;

/// How far above its true height inland water is drawn, against flicker at a flat shore.
pub(crate) const INLAND_LIFT_M: f64 = 0.03;
/// This near to inland water, in nodes, its level is kept for the spline's sake.
const FRINGE_NODES: u32 = 2;
/// The sea also keeps the land that a surge this high would flood.
const SURGE_ROOM_M: f64 = 1.5;

/// Fills the lakes and carves the rivers into `ground`. The sea rests at `sea_m`, and its tide rises `flood_m`.
pub(crate) fn fill(
    ground: &mut Ground,
    crests_m: Grid<f32>,
    [sea_m, flood_m]: [f64; 2],
    (lakes, rivers): (&[Lake], &[River]),
    warnings: &mut Vec<String>,
) -> Result<Grid<Reach>> {
    let lattice = crests_m.lattice;
    let mut basins =
        Basins { is_sea: open_sea(&crests_m, sea_m), crests_m, sea_m, flood_m, claimed: Grid::filled(lattice, None) };
    for (index, table) in lakes.iter().enumerate() {
        lake::fill(&mut basins, ground, table).map_err(|cause| crate::Error::input(format!("lake.{index}"), cause))?;
    }
    let at_high_water = open_sea(&basins.crests_m, sea_m + flood_m);
    let topped = lattice.nodes().find(|node| at_high_water[*node] && basins.claimed[*node].is_some());
    warnings.extend(topped.map(|node| {
        format!(
            "high water tops the rim of the lake at {}, which keeps its own level",
            lake::place(lattice.point_of(node))
        )
    }));
    for (index, table) in rivers.iter().enumerate() {
        let warning = river::carve(&mut basins, ground, table)
            .map_err(|cause| crate::Error::input(format!("river.{index}"), cause))?;
        warnings.extend(warning.map(|warning| format!("river.{index} {warning}")));
    }
    Ok(spread(&basins, ground))
}

fn open_sea(crests_m: &Grid<f32>, sea_m: f64) -> Grid<bool> {
    let lattice = crests_m.lattice;
    flood(lattice, lattice.nodes().filter(|node| lattice.is_edge(*node)), |node| f64::from(crests_m[node]) < sea_m)
}

/// The nodes that can be reached from `starts`.
fn flood(lattice: Lattice, starts: impl Iterator<Item = IVec2>, may_enter: impl Fn(IVec2) -> bool) -> Grid<bool> {
    let (mut reached, mut waiting) = (Grid::filled(lattice, false), Vec::from_iter(starts));
    while let Some(node) = waiting.pop() {
        if !reached[node] && may_enter(node) {
            reached[node] = true;
            waiting.extend(lattice.around(node));
        }
    }
    reached
}

/// One sheet is all the water there is. Under dry land it takes the nearest water's level, and
/// dives wherever that would bring it out into the air.
fn spread(basins: &Basins, ground: &Ground) -> Grid<Reach> {
    let (lattice, sea) = (basins.claimed.lattice, Reach::sea(basins.sea_m));
    let heights_m = Grid::from_fn(lattice, |node| f64::from(ground.ground_at(lattice.point_of(node))));
    let is_fringe = |node: IVec2| lattice.block(node, FRINGE_NODES as i32).any(|near| basins.claimed[near].is_some());
    let may_flood = |node: IVec2| heights_m[node] < basins.sea_m + basins.flood_m + SURGE_ROOM_M;
    let flooded = flood(lattice, lattice.nodes().filter(|node| basins.is_sea[*node]), |node| {
        basins.is_sea[node] || (may_flood(node) && !is_fringe(node))
    });
    // A hollow that the sea cannot reach belongs to any lake in it, and otherwise stands at the sea's level.
    let mut nearest = basins.claimed.map(|claimed| claimed.map(|reach| (reach, 0)));
    grow(&mut nearest, |node| may_flood(node) && !flooded[node]);
    for node in
        lattice.nodes().filter(|node| flooded[*node] || heights_m[*node] < basins.sea_m || lattice.is_edge(*node))
    {
        nearest[node].get_or_insert((sea, 0));
    }
    grow(&mut nearest, |_| true);
    Grid::from_fn(lattice, |node| {
        let (reach, apart) = nearest[node].unwrap_or((sea, 0));
        let lowest_m =
            lattice.block(node, i32::from(apart > FRINGE_NODES)).map(|near| heights_m[near]).fold(f64::MAX, f64::min);
        let exposed_m = reach.rest_m(basins.sea_m) - lowest_m;
        if apart == 0 || reach.inland == 0.0 || exposed_m <= 0.0 {
            return reach;
        }
        let (dive_m, above_sea_m) = (1.5 * exposed_m + INLAND_LEVEL_DROP, reach.rest_m(basins.sea_m) - basins.sea_m);
        let dive_m = if reach.inland < 1.0 { dive_m.min(above_sea_m).max(0.0) } else { dive_m };
        Reach { fill_m: reach.fill_m - dive_m / reach.inland, ..reach }
    })
}

/// Hands each water on to the free nodes nearest to it, counting how far that is.
fn grow(nearest: &mut Grid<Option<(Reach, u32)>>, may_enter: impl Fn(IVec2) -> bool) {
    let lattice = nearest.lattice;
    let mut waiting: VecDeque<IVec2> = lattice.nodes().filter(|node| nearest[*node].is_some()).collect();
    while let Some(node) = waiting.pop_front() {
        let further = nearest[node].map(|(reach, apart)| (Reach { flow_mps: Vec2::ZERO, ..reach }, apart + 1));
        for next in lattice.around(node) {
            if nearest[next].is_none() && may_enter(next) {
                nearest[next] = further;
                waiting.push_back(next);
            }
        }
    }
}
