//! Marches a crest in from the open sea (the eikonal equation, by Sethian's fast marching), and then
//! carries its energy along the same paths.

use std::f64::consts::TAU;

use glam::IVec2;

use super::Land;
use super::approach::{Approach, BLOCKING_DEPTH_M};
use super::shelter::{blur, sees_open_sea};
use crate::sea::lattice::{Grid, NEIGHBOURS, Rising};
use crate::sea::spectral::dispersion::wavenumber_of;

/// Over land and in shallower water, a crest runs as it would at this depth: at the pace of swash.
const SWASH_DEPTH_M: f64 = 0.6;
/// Where crests cross, the first to arrive would gather energy without end.
const MOST_FOCUS: f32 = 1.8;
/// Waves from either side of the mean bearing bring at least this share of what the open sea has.
const SIDELIGHT: f32 = 0.7;
/// Waves that run over ground which is dry at the mean level keep this share of their height per metre.
const KEPT_PER_DRY_METRE: f64 = 0.997;
/// Deeper sills are all alike.
const DEEP_SILL_M: f32 = 50.0;

pub(super) struct Arrivals {
    /// The phase at each node.
    pub turns: Grid<f64>,
    /// The waves that fit across each cell.
    turns_per_cell: Grid<f64>,
    /// Nodes as the crest reached them: those by sea, and then the rest.
    order: Vec<IVec2>,
    by_sea: usize,
    is_source: Grid<bool>,
}

impl Arrivals {
    pub fn new(land: &Land, depths_m: &Grid<f32>, least_depths_m: &Grid<f32>, approach: Approach) -> Self {
        let (lattice, travel) = (depths_m.lattice, approach.travel());
        let turns_per_cell = depths_m.map(|depth_m| {
            wavenumber_of(approach.period_s, f64::from(depth_m).max(SWASH_DEPTH_M)) * lattice.spacing_m() / TAU
        });
        let is_wet = |node: IVec2| least_depths_m[node] > BLOCKING_DEPTH_M;
        let is_source = Grid::from_fn(lattice, |node| {
            let faces_waves = |step: &IVec2| !lattice.holds(node + *step) && step.as_dvec2().dot(travel) < -1e-9;
            NEIGHBOURS.iter().any(faces_waves) && is_wet(node) && sees_open_sea(land, lattice.point_of(node), travel)
        });
        let mut arrivals = Self {
            turns: Grid::filled(lattice, f64::INFINITY),
            turns_per_cell,
            order: Vec::new(),
            by_sea: 0,
            is_source,
        };

        let mut rising = Rising::default();
        let deep_m = TAU / wavenumber_of(approach.period_s, land.recipe.open_depth_m);
        for node in lattice.nodes().filter(|node| arrivals.is_source[*node]) {
            rising.push(lattice.point_of(node).dot(travel) / deep_m, node);
        }
        arrivals.march(&mut rising, is_wet);
        arrivals.by_sea = arrivals.order.len();
        // Tide and swash take waves further, but never by a short cut to where the sea has been.
        for node in lattice.nodes().filter(|node| arrivals.turns[*node].is_infinite()) {
            Some(arrivals.arrival(node))
                .filter(|turns| turns.is_finite())
                .into_iter()
                .for_each(|turns| rising.push(turns, node));
        }
        arrivals.march(&mut rising, |_| true);
        arrivals.turns.values.iter_mut().filter(|turns| turns.is_infinite()).for_each(|turns| *turns = 0.0);
        arrivals
    }

    fn march(&mut self, rising: &mut Rising, may_enter: impl Fn(IVec2) -> bool) {
        while let Some((turns, node)) = rising.pop() {
            if self.turns[node].is_finite() {
                continue;
            }
            self.turns[node] = turns;
            self.order.push(node);
            for next in self.turns.lattice.around(node) {
                if self.turns[next].is_infinite() && !self.is_source[next] && may_enter(next) {
                    rising.push(self.arrival(next), next);
                }
            }
        }
    }

    fn arrival(&self, node: IVec2) -> f64 {
        let earlier = |step: IVec2| self.turns.clamped(node - step).min(self.turns.clamped(node + step));
        let (a, b, across) = (earlier(IVec2::X), earlier(IVec2::Y), self.turns_per_cell[node]);
        if (a - b).abs() < across {
            0.5 * (a + b + (2.0 * across * across - (a - b) * (a - b)).sqrt())
        } else {
            a.min(b) + across
        }
    }

    /// The cosine between the waves' path and the step from one node to its neighbour.
    fn heading(&self, from: IVec2, to: IVec2) -> f32 {
        ((self.turns[to] - self.turns[from]) / (0.5 * (self.turns_per_cell[from] + self.turns_per_cell[to]))) as f32
    }

    /// Each node's gain in height and its sill. The flux of energy is conserved from cell to cell,
    /// which is refraction; land takes what reaches it.
    pub fn carry(&self, least_depths_m: &Grid<f32>, exposures: &Grid<f32>) -> (Grid<f32>, Grid<f32>) {
        let lattice = self.turns.lattice;
        let (mut flux, mut sills_m, mut is_sea) =
            (Grid::filled(lattice, 0.0), Grid::filled(lattice, -DEEP_SILL_M), Grid::filled(lattice, false));
        let (by_sea, by_land) = self.order.split_at(self.by_sea);
        by_sea.iter().for_each(|node| is_sea[*node] = true);
        let open = |node: IVec2| lattice.holds(node) && is_sea[node];
        for &node in by_sea {
            let (mut gained, mut crossed_m, mut leaving) = (0.0, 0.0, 0.0);
            for step in NEIGHBOURS {
                if open(node + step) {
                    let heading = self.heading(node, node + step);
                    let entering = (-heading).max(0.0) * (flux[node + step] + 1e-6);
                    (gained, crossed_m) = (gained + entering, crossed_m + entering * sills_m[node + step]);
                    leaving += heading.max(0.0);
                } else if open(node - step) {
                    leaving += self.heading(node - step, node).max(0.0);
                }
            }
            (flux[node], sills_m[node]) = if self.is_source[node] || gained == 0.0 {
                (1.0, DEEP_SILL_M)
            } else {
                ((gained / leaving.max(0.5)).min(MOST_FOCUS), crossed_m / gained)
            };
            sills_m[node] = sills_m[node].min(least_depths_m[node]);
        }
        let mut gains = Grid::from_fn(lattice, |node| flux[node].max(SIDELIGHT * exposures[node] * exposures[node]));
        gains = blur(gains, &is_sea).map(f32::sqrt);

        let (kept, mut is_known) = (libm::pow(KEPT_PER_DRY_METRE, lattice.spacing_m()) as f32, is_sea);
        for &node in by_land {
            let weight = |from: IVec2| if is_known[from] { self.heading(from, node).max(0.0) } else { 0.0 };
            let mean = |of: &Grid<f32>| {
                lattice.around(node).map(|from| weight(from) * of[from]).sum::<f32>()
                    / lattice.around(node).map(weight).sum::<f32>().max(1e-9)
            };
            (gains[node], sills_m[node]) =
                (kept * mean(&gains), mean(&sills_m).min(least_depths_m[node]).max(-DEEP_SILL_M));
            is_known[node] = true;
        }
        // Across a thin wall the phase jumps, and a spline would squeeze many waves into the jump.
        let jumps = |node: IVec2| lattice.around(node).any(|next| self.heading(node, next).abs() > 2.5);
        (Grid::from_fn(lattice, |node| if jumps(node) { 0.0 } else { gains[node] }), sills_m)
    }
}
