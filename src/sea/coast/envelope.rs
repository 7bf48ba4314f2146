//! The slow random factor that widens one frequency into a band. Its twin is `shaders/sea/envelope.wesl`.
//!
//! It is complex Gaussian noise on a quadratic B-spline, so heights are Rayleigh, waves come in sets, and crests end.

use glam::{Vec2, vec2};

use crate::sea::lattice::{node_slopes, node_weights, weighed};
use crate::sea::noise::{HASH, scramble};

/// A coordinate has this many bits below its cell, and wraps after as many above.
pub(crate) const CELL_BITS: u32 = 16;
/// The standard deviation of the spline's spectrum, in radians a cell.
pub(super) const RADIANS_PER_CELL: f64 = 1.348;

/// A coordinate in fixed point, and what is still to be added to it.
#[derive(Clone, Copy)]
pub(super) struct Coordinate {
    pub fixed: u32,
    pub rest: f32,
}

impl Coordinate {
    /// The nearest node, and the way from it.
    #[inline(always)]
    fn split(self) -> (u32, f32) {
        let cells = (self.fixed & ((1 << CELL_BITS) - 1)) as f32 * (1.0 / (1 << CELL_BITS) as f32) + self.rest;
        // Adding 1.5 × 2²³ rounds, and leaves the whole number in the low bits.
        let rounded = cells + 12_582_912.0;
        ((self.fixed >> CELL_BITS).wrapping_add(rounded.to_bits()), cells - (rounded - 12_582_912.0))
    }
}

/// A uniform number times its own size is nearly Gaussian, with a variance of a fifth.
#[inline(always)]
fn random_node(key: u32) -> Vec2 {
    let bits = scramble(key);
    let uniform = vec2(bits as i32 as f32, (bits << 16) as i32 as f32) * (1.0 / 2_147_483_648.0);
    uniform * uniform.abs()
}

#[inline(always)]
fn key(node: u32, step: u32, hash: u32) -> u32 {
    (node.wrapping_add(step) & ((1 << CELL_BITS) - 1)).wrapping_mul(hash)
}

/// The value and the slope along one row of nodes.
#[inline(always)]
fn line([a, b, c]: [u32; 3], row: u32, offset: f32) -> [Vec2; 2] {
    let nodes = [random_node(a ^ row), random_node(b ^ row), random_node(c ^ row)];
    [weighed(nodes, node_weights(offset)), weighed(nodes, node_slopes(offset))]
}

/// A complex number whose mean square is 1, and its change per cell along each coordinate.
#[inline(always)]
pub(super) fn envelope(seed: u32, group: Coordinate, crest: Coordinate) -> [Vec2; 3] {
    let ((column, x), (row, y)) = (group.split(), crest.split());
    let (across, down, down_slopes) = (node_weights(x), node_weights(y), node_slopes(y));
    let keys = [key(column, 0, HASH[0]) ^ seed, key(column, 1, HASH[0]) ^ seed, key(column, 2, HASH[0]) ^ seed];
    let [a, b, c] =
        [line(keys, key(row, 0, HASH[1]), x), line(keys, key(row, 1, HASH[1]), x), line(keys, key(row, 2, HASH[1]), x)];
    let values = [a[0], b[0], c[0]];
    let sums = [weighed(values, down), weighed([a[1], b[1], c[1]], down), weighed(values, down_slopes)];
    // Between nodes the spline averages more of them, which would show as stripes of lower waves.
    let scale = (2.5 / (across.length_squared() * down.length_squared())).sqrt();
    [sums[0] * scale, sums[1] * scale, sums[2] * scale]
}
