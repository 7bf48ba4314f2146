//! Square grids about the world's origin, for baked fields. Its twin is `shaders/sea/lattice.wesl`.
//!
//! A spacing is a whole number of sixteenths of a metre, so both sides find a cell with integers.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use glam::{DVec2, IVec2, Vec2, Vec3, ivec2, vec3};
use rayon::prelude::*;

use super::spectral::cascade::Place;

pub(crate) const STEPS_PER_METRE: i32 = 16;
/// North, west, east and south.
pub(crate) const NEIGHBOURS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Lattice {
    /// The spacing. It is even, so that half a cell is whole too.
    pub steps: i32,
    /// The node at the world's origin, which is in the middle.
    pub middle: IVec2,
}

/// The node nearest to a place, and the way from it in cells.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Spot {
    pub node: IVec2,
    pub offset: Vec2,
}

impl Lattice {
    /// The finest that reaches this far from the origin with at most `most_nodes` along a side.
    pub fn covering(reach_m: DVec2, most_nodes: i32, finest_m: f64) -> Self {
        let spacing_m = (reach_m.max_element() / f64::from((most_nodes - 1) / 2)).max(finest_m);
        let steps = 2 * (spacing_m * f64::from(STEPS_PER_METRE / 2)).ceil() as i32;
        Self {
            steps,
            middle: (reach_m * f64::from(STEPS_PER_METRE) / f64::from(steps)).ceil().as_ivec2().max(IVec2::splat(4)),
        }
    }

    /// Every other node.
    pub fn halved(self) -> Self {
        Self { steps: 2 * self.steps, middle: self.middle / 2 }
    }

    pub fn spacing_m(self) -> f64 {
        f64::from(self.steps) / f64::from(STEPS_PER_METRE)
    }

    pub fn size(self) -> IVec2 {
        2 * self.middle + 1
    }

    pub fn reach_m(self) -> DVec2 {
        self.middle.as_dvec2() * self.spacing_m()
    }

    /// Further out than this, in whole metres, every place reads the edge alone.
    pub fn limit_m(self) -> IVec2 {
        (self.middle + 2) * self.steps / STEPS_PER_METRE + 2
    }

    pub fn point_of(self, node: IVec2) -> DVec2 {
        (node - self.middle).as_dvec2() * self.spacing_m()
    }

    /// It may be off the lattice.
    pub fn node_near(self, point: DVec2) -> IVec2 {
        (point / self.spacing_m()).round().as_ivec2().saturating_add(self.middle)
    }

    pub fn holds(self, node: IVec2) -> bool {
        node.cmpge(IVec2::ZERO).all() && node.cmplt(self.size()).all()
    }

    pub fn is_edge(self, node: IVec2) -> bool {
        (node - self.middle).abs().cmpeq(self.middle).any()
    }

    /// Row by row from the north-west.
    pub fn nodes(self) -> impl Iterator<Item = IVec2> {
        let size = self.size();
        (0..size.y).flat_map(move |z| (0..size.x).map(move |x| ivec2(x, z)))
    }

    pub fn around(self, node: IVec2) -> impl Iterator<Item = IVec2> {
        NEIGHBOURS.into_iter().map(move |step| node + step).filter(move |next| self.holds(*next))
    }

    /// The nodes within `reach` of `node` along each axis.
    pub fn block(self, node: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
        let (low, high) = ((node - reach).max(IVec2::ZERO), (node + reach).min(self.size() - 1));
        (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| ivec2(x, z)))
    }

    #[inline(always)]
    pub fn locate(self, place: Place) -> Spot {
        let (limit, fine) = (self.limit_m(), Vec2::from(place.offset_m) * STEPS_PER_METRE as f32);
        let whole = fine.floor();
        let steps = IVec2::from(place.metres).clamp(-limit, limit) * STEPS_PER_METRE + whole.as_ivec2();
        let node = (steps + self.steps / 2).div_euclid(IVec2::splat(self.steps));
        Spot {
            node: node + self.middle,
            offset: ((steps - node * self.steps).as_vec2() + (fine - whole)) / self.steps as f32,
        }
    }
}

/// A quadratic B-spline's weights on the node before, the nearest and the one after.
#[inline(always)]
pub(crate) fn node_weights(offset: f32) -> Vec3 {
    vec3(0.5 * (0.5 - offset) * (0.5 - offset), 0.75 - offset * offset, 0.5 * (0.5 + offset) * (0.5 + offset))
}

#[inline(always)]
pub(crate) fn node_slopes(offset: f32) -> Vec3 {
    vec3(offset - 0.5, -2.0 * offset, offset + 0.5)
}

#[inline(always)]
pub(crate) fn weighed<T: Add<Output = T> + Mul<f32, Output = T>>([a, b, c]: [T; 3], weights: Vec3) -> T {
    a * weights.x + b * weights.y + c * weights.z
}

/// A value at each node of a lattice.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
#[serde(bound = "T: bytemuck::Pod")]
pub(crate) struct Grid<T> {
    pub lattice: Lattice,
    #[serde(serialize_with = "crate::saved::write_block", deserialize_with = "crate::saved::read_block::<T, _, _>")]
    pub values: Vec<T>,
}

impl<T: Copy + Send + Sync> Grid<T> {
    pub fn filled(lattice: Lattice, value: T) -> Self {
        Self { lattice, values: vec![value; lattice.size().element_product() as usize] }
    }

    /// Nodes are shared among threads, and do not depend on each other.
    pub fn from_fn(lattice: Lattice, value_of: impl Fn(IVec2) -> T + Sync) -> Self {
        let size = lattice.size();
        let values =
            (0..size.element_product()).into_par_iter().map(|index| value_of(ivec2(index % size.x, index / size.x)));
        Self { lattice, values: values.collect() }
    }

    pub fn map<U: Copy + Send + Sync>(&self, change: impl Fn(T) -> U + Sync) -> Grid<U> {
        Grid::from_fn(self.lattice, |node| change(self[node]))
    }

    /// Past the edge, the edge goes on.
    #[inline]
    pub fn clamped(&self, node: IVec2) -> T {
        self[node.clamp(IVec2::ZERO, self.lattice.size() - 1)]
    }

    /// The three rows of three about a node, clamped in the same way.
    #[inline(always)]
    pub fn about(&self, node: IVec2) -> [[T; 3]; 3] {
        let (last, width) = (self.lattice.size() - 1, self.lattice.size().x);
        let [low, own, high] =
            [(node - 1).clamp(IVec2::ZERO, last), node.clamp(IVec2::ZERO, last), (node + 1).clamp(IVec2::ZERO, last)];
        let columns = [low.x, own.x, high.x];
        [self.three(low.y * width, columns), self.three(own.y * width, columns), self.three(high.y * width, columns)]
    }

    #[inline(always)]
    fn three(&self, row: i32, [a, b, c]: [i32; 3]) -> [T; 3] {
        [self.values[(row + a) as usize], self.values[(row + b) as usize], self.values[(row + c) as usize]]
    }
}

impl<T: Copy + Send + Sync + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// The nearest node's value, and what the spline adds to it: exactly nothing on a level field.
    #[inline(always)]
    pub fn read_apart(&self, spot: Spot) -> [T; 2] {
        let (rows, across, down) = (self.about(spot.node), node_weights(spot.offset.x), node_weights(spot.offset.y));
        let nearest = rows[1][1];
        let along = |[a, b, c]: [T; 3]| weighed([a - nearest, b - nearest, c - nearest], across);
        [nearest, weighed([along(rows[0]), along(rows[1]), along(rows[2])], down)]
    }

    #[inline]
    pub fn read(&self, place: Place) -> T {
        let [nearest, rise] = self.read_apart(self.lattice.locate(place));
        nearest + rise
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, node: IVec2) -> &T {
        &self.values[(node.y * self.lattice.size().x + node.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, node: IVec2) -> &mut T {
        &mut self.values[(node.y * self.lattice.size().x + node.x) as usize]
    }
}

/// Hands out nodes from the lowest value up. Ties go by position, so the order is always the same.
#[derive(Default)]
pub(crate) struct Rising(std::collections::BinaryHeap<std::cmp::Reverse<(i64, [i32; 2])>>);

impl Rising {
    pub fn push(&mut self, value: f64, node: IVec2) {
        self.0.push(std::cmp::Reverse((ordered(value.to_bits() as i64), node.to_array())));
    }

    pub fn pop(&mut self) -> Option<(f64, IVec2)> {
        self.0.pop().map(|std::cmp::Reverse((bits, node))| (f64::from_bits(ordered(bits) as u64), node.into()))
    }
}

/// Makes a float's bits sort as the float does. It is its own inverse.
fn ordered(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}
