//! Sorts the nodes into open water and pieces of land.

use glam::IVec2;

use crate::sea::lattice::Grid;

/// A cubic spline reads this many nodes to each side, so land is grown by as many.
pub(super) const SPLINE_REACH: i32 = 2;
/// Land of fewer nodes is a rock, and nobody misses the flow behind it.
const LEAST_ISLAND_NODES: usize = 400;

/// What decides a node's stream function.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    Water,
    /// The open ocean's own value holds.
    Rim,
    /// Counts the pieces of land, each with any water that it encloses.
    Land(usize),
}

/// Each node's role, and for each piece of land whether it goes on for ever.
pub(super) fn roles(dry: &Grid<bool>) -> (Grid<Role>, Vec<bool>) {
    let lattice = dry.lattice;
    let grown = Grid::from_fn(lattice, |node| lattice.block(node, SPLINE_REACH).any(|near| dry[near]));
    let mut roles: Grid<Option<Role>> = Grid::filled(lattice, None);
    let mut waiting = Vec::from_iter(lattice.nodes().filter(|node| lattice.is_edge(*node)));
    while let Some(node) = waiting.pop() {
        if !grown[node] && roles[node].replace(Role::Water).is_none() {
            waiting.extend(lattice.around(node));
        }
    }
    let mut endless = Vec::new();
    for start in lattice.nodes() {
        if roles[start].is_none() {
            let (piece, mut is_endless) = (Role::Land(endless.len()), false);
            waiting.push(start);
            while let Some(node) = waiting.pop() {
                if roles[node].is_none() {
                    (roles[node], is_endless) = (Some(piece), is_endless || lattice.is_edge(node));
                    waiting.extend(lattice.block(node, 1).filter(|near| roles[*near].is_none()));
                }
            }
            endless.push(is_endless);
        }
    }
    // Beside a mainland, a fixed rim would squeeze all of the flow along the coast into one cell.
    let has_rim = !endless.contains(&true);
    (
        Grid::from_fn(lattice, |node| {
            if has_rim && lattice.is_edge(node) { Role::Rim } else { roles[node].unwrap_or(Role::Water) }
        }),
        endless,
    )
}

/// A node between two islands that growing the land has joined.
pub(super) fn shut_passage(dry: &Grid<bool>) -> Option<IVec2> {
    let (lattice, mut sizes) = (dry.lattice, Vec::new());
    let mut islands: Grid<Option<usize>> = Grid::filled(lattice, None);
    for start in lattice.nodes().filter(|node| dry[*node]) {
        let (mut waiting, mut size) = (Vec::from_iter(islands[start].is_none().then_some(start)), 0);
        while let Some(node) = waiting.pop() {
            if islands[node].replace(sizes.len()).is_none() {
                size += 1;
                waiting.extend(lattice.block(node, 1).filter(|near| dry[*near] && islands[*near].is_none()));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    lattice.nodes().filter(|node| !dry[*node]).find(|node| {
        let mut near = lattice
            .block(*node, SPLINE_REACH)
            .filter_map(|near| islands[near])
            .filter(|island| sizes[*island] >= LEAST_ISLAND_NODES);
        near.next().is_some_and(|first| near.any(|other| other != first))
    })
}
