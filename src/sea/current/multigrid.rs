//! Solves Laplace's equation on a network, in a time that grows about as its size does: conjugate
//! gradients, preconditioned by pairwise aggregation (Notay, 2010). It runs in one fixed order, which
//! no library's SIMD or threads would promise.

use glam::DVec2;

const TOLERANCE: f64 = 1e-6;
const MOST_STEPS: usize = 200;
const COARSEST_NODES: usize = 30;
const COARSEST_SWEEPS: usize = 20;
/// Merged nodes are too stiff, so their correction is made this much larger.
const OVERCORRECTION: f64 = 1.7;

/// From one unknown to another, or to a fixed zero, with a weight. Each is listed from both ends.
pub(super) type Link = (u32, Option<u32>, f64);

pub(super) struct Network {
    /// Where each node's links start.
    starts: Vec<u32>,
    links: Vec<(u32, f32)>,
    /// The weight of each node's links to the fixed zero, and of all its links.
    grounded: Vec<f64>,
    totals: Vec<f64>,
}

impl Network {
    pub fn new(count: usize, listed: &[Link]) -> Self {
        let (mut sorted, mut grounded) = (Vec::with_capacity(listed.len()), vec![0.0; count]);
        for &(from, to, weight) in listed {
            match to {
                Some(to) if to != from => sorted.push((from, to, weight)),
                Some(_) => {}
                None => grounded[from as usize] += weight,
            }
        }
        sorted.sort_by_key(|(from, to, _)| (*from, *to));
        let mut network = Self { starts: vec![0; count + 1], links: Vec::new(), totals: grounded.clone(), grounded };
        for same in sorted.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (from, weight) = (same[0].0 as usize, same.iter().map(|link| link.2).sum::<f64>() as f32);
            network.links.push((same[0].1, weight));
            network.starts[from + 1] += 1;
            network.totals[from] += f64::from(weight);
        }
        (0..count).for_each(|node| network.starts[node + 1] += network.starts[node]);
        network
    }

    /// Two problems at once: the values at which each node's outflow equals its source.
    pub fn solve(self, sources: &[DVec2]) -> Vec<DVec2> {
        let (mut levels, mut merges) = (vec![self], Vec::new());
        while let Some(fine) = levels.last().filter(|fine| fine.totals.len() > COARSEST_NODES && !fine.links.is_empty())
        {
            let (first, halved) = fine.paired();
            let (second, coarse) = halved.paired();
            merges.push(first.into_iter().map(|pair| second[pair as usize]).collect());
            levels.push(coarse);
        }
        let dot = |a: &[DVec2], b: &[DVec2]| a.iter().zip(b).fold(DVec2::ZERO, |sum, (a, b)| sum + a * b);
        let ratio = |over: DVec2, under: DVec2| DVec2::select(under.cmpgt(DVec2::ZERO), over / under, DVec2::ZERO);
        let (mut values, mut residual) = (vec![DVec2::ZERO; sources.len()], sources.to_vec());
        let mut direction = cycle(&levels, &merges, &residual);
        let mut energy = dot(&residual, &direction);
        let enough = energy * TOLERANCE * TOLERANCE;
        for _ in 0..MOST_STEPS {
            if energy.cmple(enough).all() {
                break;
            }
            let outflow: Vec<DVec2> = (0..values.len()).map(|node| levels[0].outflow(node, &direction)).collect();
            let step = ratio(energy, dot(&direction, &outflow));
            for node in 0..values.len() {
                values[node] += direction[node] * step;
                residual[node] -= outflow[node] * step;
            }
            let smoothed = cycle(&levels, &merges, &residual);
            let before = std::mem::replace(&mut energy, dot(&residual, &smoothed));
            direction.iter_mut().zip(smoothed).for_each(|(old, new)| *old = new + *old * ratio(energy, before));
        }
        values
    }

    fn links_of(&self, node: usize) -> &[(u32, f32)] {
        &self.links[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    fn pull(&self, node: usize, values: &[DVec2]) -> DVec2 {
        self.links_of(node)
            .iter()
            .fold(DVec2::ZERO, |sum, (to, weight)| sum + values[*to as usize] * f64::from(*weight))
    }

    fn outflow(&self, node: usize, values: &[DVec2]) -> DVec2 {
        values[node] * self.totals[node] - self.pull(node, values)
    }

    fn relax(&self, nodes: impl Iterator<Item = usize>, sources: &[DVec2], values: &mut [DVec2]) {
        for node in nodes.filter(|node| self.totals[*node] > 0.0) {
            values[node] = (sources[node] + self.pull(node, values)) / self.totals[node];
        }
    }

    /// Joins each node to the one that it is most strongly linked with. Gives each node's pair, and the pairs' network.
    fn paired(&self) -> (Vec<u32>, Self) {
        let (mut pairs, mut count) = (vec![u32::MAX; self.totals.len()], 0);
        for node in 0..pairs.len() {
            if pairs[node] != u32::MAX {
                continue;
            }
            // A free neighbour is worth more than one that is taken.
            let worth = |(to, weight): &&(u32, f32)| weight * if pairs[*to as usize] == u32::MAX { 4.0 } else { 1.0 };
            let other = self
                .links_of(node)
                .iter()
                .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                .map_or(node, |(to, _)| *to as usize);
            if pairs[other] == u32::MAX {
                (pairs[other], count) = (count, count + 1);
            }
            pairs[node] = pairs[other];
        }
        let of_node = |node: usize| {
            let pairs = &pairs;
            let onward = self
                .links_of(node)
                .iter()
                .map(move |(to, weight)| (pairs[node], Some(pairs[*to as usize]), f64::from(*weight)));
            onward.chain([(pairs[node], None, self.grounded[node])])
        };
        let network = Self::new(count as usize, &(0..pairs.len()).flat_map(of_node).collect::<Vec<_>>());
        (pairs, network)
    }
}

/// Roughly solves the first of `levels`, by a sweep each way with a coarser solution between.
fn cycle(levels: &[Network], merges: &[Vec<u32>], sources: &[DVec2]) -> Vec<DVec2> {
    let (network, mut values) = (&levels[0], vec![DVec2::ZERO; sources.len()]);
    let sweeps = if merges.is_empty() { COARSEST_SWEEPS } else { 1 };
    (0..sweeps).for_each(|_| network.relax(0..sources.len(), sources, &mut values));
    if let Some(merged) = merges.first() {
        let mut left = vec![DVec2::ZERO; levels[1].totals.len()];
        for (node, into) in merged.iter().enumerate() {
            left[*into as usize] += sources[node] - network.outflow(node, &values);
        }
        let correction = cycle(&levels[1..], &merges[1..], &left);
        values.iter_mut().zip(merged).for_each(|(value, from)| *value += correction[*from as usize] * OVERCORRECTION);
    }
    (0..sweeps).for_each(|_| network.relax((0..sources.len()).rev(), sources, &mut values));
    values
}
