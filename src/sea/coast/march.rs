//! Marches a crest in from the open sea: the eikonal equation, by Sethian's fast marching.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

use crate::sea::lattice::{Grid, Rising};

/// Over land and in shallower water, a crest runs as it would at this depth: at the pace of swash.
const SWASH_DEPTH_M: f64 = 0.6;
/// The phase changes this many times too fast across a thin wall.
const JUMP: f32 = 2.5;

/// Where a crest enters the fields, and the plane wave that it is there.
pub(super) struct Entry<'a> {
    pub is_source: &'a Grid<bool>,
    pub travel: DVec2,
    pub open_depth_m: f64,
}

pub(super) struct Arrivals {
    /// The phase at each node.
    pub turns: Grid<f64>,
    /// The waves that fit across each cell.
    pub turns_per_cell: Grid<f32>,
    /// Nodes as the crest reached them: those by sea, and then the rest.
    pub order: Vec<IVec2>,
    pub by_sea: usize,
}

impl Arrivals {
    /// `wavenumber` is in radians per metre, at a depth.
    pub fn new(
        entry: &Entry<'_>,
        depths_m: &Grid<f32>,
        is_wet: impl Fn(IVec2) -> bool,
        wavenumber: impl Fn(f64) -> f64 + Sync,
    ) -> Self {
        let lattice = depths_m.lattice;
        let mut arrivals = Self {
            turns: Grid::filled(lattice, f64::INFINITY),
            turns_per_cell: depths_m
                .map(|depth_m| (wavenumber(f64::from(depth_m).max(SWASH_DEPTH_M)) * lattice.spacing_m() / TAU) as f32),
            order: Vec::with_capacity(depths_m.values.len()),
            by_sea: 0,
        };
        let (mut rising, open) = (Rising::default(), entry.travel * wavenumber(entry.open_depth_m) / TAU);
        for node in lattice.nodes().filter(|node| entry.is_source[*node]) {
            rising.push(lattice.point_of(node).dot(open), node);
        }
        arrivals.march(&mut rising, |node| !entry.is_source[node] && is_wet(node));
        arrivals.by_sea = arrivals.order.len();
        // Tide and swash take waves further, but never by a short cut to where the sea has been.
        for node in lattice.nodes().filter(|node| arrivals.turns[*node].is_infinite()) {
            let turns = arrivals.arrival(node);
            turns.is_finite().then(|| rising.push(turns, node));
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
                if self.turns[next].is_infinite() && may_enter(next) {
                    rising.push(self.arrival(next), next);
                }
            }
        }
    }

    fn arrival(&self, node: IVec2) -> f64 {
        let earlier = |step: IVec2| self.turns.clamped(node - step).min(self.turns.clamped(node + step));
        let (a, b, across) = (earlier(IVec2::X), earlier(IVec2::Y), f64::from(self.turns_per_cell[node]));
        if (a - b).abs() < across {
            0.5 * (a + b + (2.0 * across * across - (a - b) * (a - b)).sqrt())
        } else {
            a.min(b) + across
        }
    }

    /// The cosine between the waves' path and the step from one node to its neighbour.
    pub fn heading(&self, from: IVec2, to: IVec2) -> f32 {
        (self.turns[to] - self.turns[from]) as f32 / (0.5 * (self.turns_per_cell[from] + self.turns_per_cell[to]))
    }

    pub fn jumps(&self, from: IVec2, to: IVec2) -> bool {
        self.heading(from, to).abs() > JUMP
    }

    /// Along each axis, the neighbour that the crest came from, and how much earlier it was there.
    pub fn upwind(&self, node: IVec2) -> [(IVec2, f64); 2] {
        [IVec2::X, IVec2::Y].map(|axis| {
            let near = [node - axis, node + axis].into_iter();
            let joined = near.filter(|from| self.turns.lattice.holds(*from) && !self.jumps(*from, node));
            joined.fold((node, 0.0), |best, from| {
                let lead = self.turns[node] - self.turns[from];
                if lead > best.1 { (from, lead) } else { best }
            })
        })
    }

    /// The way that the waves travel, or zero where they enter.
    pub fn direction(&self, node: IVec2) -> DVec2 {
        self.upwind(node)
            .into_iter()
            .map(|(from, lead)| (node - from).as_dvec2() * lead)
            .sum::<DVec2>()
            .normalize_or_zero()
    }
}
