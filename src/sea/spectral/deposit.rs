//! Integrates a partition's spectrum over each bin of a cascade.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::cascade::{BINS, CASCADES, MAX_WAVES, waves_of};
use super::modes::{RINGS, RINGS_PER_E_FOLD, Ring, ring_of};
use super::partition::Partition;

/// One point of the quadrature, in the tile's own frame, so that it serves every cascade.
struct Node {
    bin: usize,
    /// Rings above the tile's fundamental.
    ring: f32,
    /// Turns from the tile's first axis, from 0 to 1.
    direction: f32,
    /// In rings times radians.
    area: f32,
}

/// By rising wavenumber. Bins near the centre span many rings and degrees, so they get more nodes.
static NODES: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let mut nodes = Vec::new();
    for bin in 0..BINS {
        let [u, v] = waves_of(bin);
        let across = match u * u + v * v {
            0 => 0,
            1..64 => 6,
            64..324 => 3,
            square if square <= MAX_WAVES * MAX_WAVES => 1,
            _ => 0,
        };
        for node in 0..across * across {
            let within = |step: i32| (f64::from(step) + 0.5) / f64::from(across) - 0.5;
            let (u, v) = (f64::from(u) + within(node / across), f64::from(v) + within(node % across));
            let square = u * u + v * v;
            nodes.push(Node {
                bin,
                ring: (0.5 * libm::log(square) * RINGS_PER_E_FOLD) as f32,
                direction: (libm::atan2(v, u) / TAU).rem_euclid(1.0) as f32,
                area: (RINGS_PER_E_FOLD / (square * f64::from(across * across))) as f32,
            });
        }
    }
    nodes.sort_by(|a, b| a.ring.total_cmp(&b.ring));
    nodes
});

/// The share of `partition`'s variance that falls in each bin of the cascades in `range`.
pub(super) fn deposit(partition: &Partition, rings: &[Ring], range: std::ops::Range<usize>) -> Vec<f32> {
    let mut bins = vec![0.0; range.len() * BINS];
    for (index, bins) in range.zip(bins.as_chunks_mut::<BINS>().0) {
        let held: [f32; RINGS] =
            std::array::from_fn(|ring| (partition.rings[ring].0 * rings[ring].shares[index]) as f32);
        let (Some(lowest), Some(highest)) = (held.iter().position(|x| *x > 0.0), held.iter().rposition(|x| *x > 0.0))
        else {
            continue;
        };
        let axis = CASCADES[index].tiles_per_metre();
        let turn = (libm::atan2(axis.y, axis.x) / TAU) as f32;
        let base = ring_of(CASCADES[index].fundamental()) as f32;
        let first = NODES.partition_point(|node| node.ring + base < lowest as f32 - 1.0);
        for node in NODES[first..].iter().take_while(|node| node.ring + base < (highest + 1).min(RINGS - 1) as f32) {
            let position = node.ring + base;
            let (ring, weight) = (position as usize, position - position as usize as f32);
            let on_ring = held[ring] + (held[ring + 1] - held[ring]) * weight;
            bins[node.bin] += on_ring * partition.rings[ring].1.density(node.direction + turn) * node.area;
        }
    }
    bins
}
