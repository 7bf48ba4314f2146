//! What waves carry along their paths: energy, the least depth that they have crossed, and a label for each ray.

use glam::{DVec2, IVec2};

use super::march::Arrivals;
use super::shelter::{Shelter, blur};
use crate::sea::lattice::{Grid, NEIGHBOURS};

/// Where crests cross, the first to arrive would gather energy without end.
const MOST_FOCUS: f32 = 1.8;
/// Waves that run over ground which is dry at the mean level keep this share of their height per metre.
const KEPT_PER_DRY_METRE: f64 = 0.997;
/// Deeper sills are all alike.
pub(super) const DEEP_SILL_M: f32 = 50.0;
/// Where two rays meet their labels jump, so labels may change only this many times as fast as in the open.
const STEEPEST_LABEL: f64 = 2.0;

impl Arrivals {
    /// Each node's gain in height and its sill. The flux of energy is conserved from cell to cell, which is
    /// refraction; land takes what reaches it.
    pub fn carry(&self, least_depths_m: &Grid<f32>, is_source: &Grid<bool>, shelter: &Shelter) -> [Grid<f32>; 2] {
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
            (flux[node], sills_m[node]) = if is_source[node] || gained == 0.0 {
                (1.0, DEEP_SILL_M)
            } else {
                ((gained / leaving.max(0.5)).min(MOST_FOCUS), crossed_m / gained)
            };
            sills_m[node] = sills_m[node].min(least_depths_m[node]);
        }
        let gains = Grid::from_fn(lattice, |node| shelter.bounded(node, flux[node], sills_m[node]));
        let mut gains = blur(gains, &is_sea).map(f32::sqrt);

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
        let jumps = |node: IVec2| lattice.around(node).any(|next| self.jumps(node, next));
        [Grid::from_fn(lattice, |node| if jumps(node) { 0.0 } else { gains[node] }), sills_m]
    }

    /// How far along the crest each node's ray entered, in turns. `across` is that per metre in the open sea.
    pub fn labels(&self, is_source: &Grid<bool>, across: DVec2) -> Grid<f64> {
        let lattice = self.turns.lattice;
        let mut labels = Grid::from_fn(lattice, |node| lattice.point_of(node).dot(across));
        for &node in self.order.iter().filter(|node| !is_source[**node]) {
            let [(a, a_lead), (b, b_lead)] = self.upwind(node);
            if a_lead + b_lead > 0.0 {
                labels[node] = labels[a] + (labels[b] - labels[a]) * (b_lead / (a_lead + b_lead));
            }
        }
        // The mean of the lower and the upper Lipschitz envelopes.
        let (most, mut bounds) = (STEEPEST_LABEL * across.length() * lattice.spacing_m(), labels.map(DVec2::splat));
        for onward in [IVec2::ONE, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1)] {
            for node in lattice.nodes().map(|counted| lattice.middle + (counted - lattice.middle) * onward) {
                for back in [node - IVec2::X * onward, node - IVec2::Y * onward] {
                    if !lattice.holds(back) {
                        continue;
                    }
                    let (own, other) = (bounds[node], bounds[back]);
                    let limited = DVec2::new(own.x.min(other.x + most), own.y.max(other.y - most));
                    if limited != own && !self.jumps(back, node) {
                        bounds[node] = limited;
                    }
                }
            }
        }
        bounds.map(|bounds| bounds.x.midpoint(bounds.y))
    }
}
