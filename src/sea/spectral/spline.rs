//! Reads a field between its texels with a cubic B-spline. Its twin is `shaders/sea/spline.wesl`.
//!
//! Work that is the same for every point runs across points. A point's sixteen texels are then
//! read as whole rows, so nothing is gathered.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u8x32, u32x8};
use glam::Vec3;

use super::axes::{Axes, SLOTS};
use super::cascade::{MOVING_CASCADES, Place, TEXEL_BITS, TEXELS};
use super::field::{Field, Grid, PADDED};

/// Spreads each of four numbers over a texel of its own.
const SPREADING: [[u8; 32]; 2] = {
    let (mut bytes, mut index) = ([[0; 32]; 2], 0);
    while index < 64 {
        bytes[index / 32][index % 32] = (index / 16 * 4 + index % 4) as u8;
        index += 1;
    }
    bytes
};

/// A field's value at a point, and its derivatives, along x and z.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Local {
    pub value: Vec3,
    pub along_x: Vec3,
    pub along_z: Vec3,
}

/// A field at several points: by value, along x and along z; then by component; then by lane.
pub(super) type Locals<const LANES: usize> = [[[f32; LANES]; 3]; 3];

/// Several [`Place`]s, by axis and then by lane.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Places<const LANES: usize> {
    pub metres: [[i32; LANES]; 2],
    pub offset_m: [[f32; LANES]; 2],
}

/// How much of each cascade each lane has. None is all of them.
pub(crate) type Weights<'a, const LANES: usize> = Option<&'a [[f32; LANES]; MOVING_CASCADES]>;

/// Which texels each slot reads, and with what weights and then slopes.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Taps {
    first: [u32; SLOTS],
    /// By row, and then by slot.
    along: [[[f32; SLOTS]; 4]; 2],
    /// By slot, and then by column.
    across: [[[f32; 4]; SLOTS]; 2],
}

impl Taps {
    pub const UNSET: Self = Self { first: [0; SLOTS], along: [[[0.0; SLOTS]; 4]; 2], across: [[[0.0; 4]; SLOTS]; 2] };

    /// The tile's axis and the place are each as x and z.
    #[inline(always)]
    fn aim<S: Simd>(
        &mut self,
        axis: ([u32x8<S>; 2], [f32x8<S>; 2]),
        place: ([u32x8<S>; 2], [f32x8<S>; 2]),
        weight: Option<f32x8<S>>,
    ) {
        let (([a, b], [near_a, near_b]), ([x, z], [near_x, near_z])) = (axis, place);
        let (row, along) = split(a * x + b * z, near_a * near_x + near_b * near_z);
        let (column, across) = split(a * z - b * x, near_a * near_z - near_b * near_x);
        self.first = (row * PADDED as u32 + column).to_array();
        let (along, across) = (spline(along), spline(across));
        for kind in 0..2 {
            for (kept, tap) in self.along[kind].iter_mut().zip(along[kind]) {
                *kept = if let Some(weight) = weight { tap * weight } else { tap }.to_array();
            }
            let [a, b, c, d] = across[kind];
            let ([a, b, c, d], (low, high)) =
                ([a.split(), b.split(), c.split(), d.split()], self.across[kind].as_flattened_mut().split_at_mut(16));
            f32x4::store_four_interleaved([a.0, b.0, c.0, d.0], low);
            f32x4::store_four_interleaved([a.1, b.1, c.1, d.1], high);
        }
    }

    /// Adds one grid's value and, if wanted, its derivatives along x and z, each as two halves still to be summed.
    #[inline(always)]
    fn read<S: Simd, const SLOPES: bool>(
        &self,
        simd: S,
        slot: usize,
        (grid, [a, b]): (&Grid, [f32; 2]),
        sums: &mut [f32x8<S>; 3],
    ) {
        let block = grid[self.first[slot] as usize..][..3 * PADDED + 4].as_flattened();
        let (left_rows, right_rows) = (rows_of(simd, block), rows_of(simd, &block[8..]));
        let (left, right) = (down(&left_rows, &self.along[0], slot), down(&right_rows, &self.along[0], slot));
        let weights = spread(simd, self.across[0][slot]);
        sums[0] += left * weights[0] + right * weights[1];
        if SLOPES {
            let along = down(&left_rows, &self.along[1], slot) * weights[0]
                + down(&right_rows, &self.along[1], slot) * weights[1];
            let slopes = spread(simd, self.across[1][slot]);
            let across = left * slopes[0] + right * slopes[1];
            sums[1] += along * a - across * b;
            sums[2] += along * b + across * a;
        }
    }
}

impl<const LANES: usize> Places<LANES> {
    #[inline(always)]
    pub fn of(places: impl Fn(usize) -> Place) -> Self {
        let mut all = Self { metres: [[0; LANES]; 2], offset_m: [[0.0; LANES]; 2] };
        for lane in 0..LANES {
            let place = places(lane);
            [all.metres[0][lane], all.metres[1][lane]] = place.metres;
            [all.offset_m[0][lane], all.offset_m[1][lane]] = place.offset_m;
        }
        all
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Place {
        Place {
            metres: [self.metres[0][lane], self.metres[1][lane]],
            offset_m: [self.offset_m[0][lane], self.offset_m[1][lane]],
        }
    }
}

/// The first of the four texels along one axis, and how far past the second the place lies.
#[inline(always)]
fn split<S: Simd>(tile_position: u32x8<S>, further_texels: f32x8<S>) -> (u32x8<S>, f32x8<S>) {
    let within: f32x8<S> = (tile_position & ((1 << TEXEL_BITS) - 1)).bitcast::<i32x8<S>>().to_float();
    let texels = within * (1.0 / (1 << TEXEL_BITS) as f32) + further_texels;
    let whole = texels.floor();
    // Adding 1.5 × 2²³ leaves a small whole number in the low bits.
    let steps: u32x8<S> = (whole + 12_582_912.0).bitcast();
    (((tile_position >> TEXEL_BITS) + steps - 1) & (TEXELS as u32 - 1), texels - whole)
}

/// The four weights, and the four slopes.
#[inline(always)]
fn spline<S: Simd>(t: f32x8<S>) -> [[f32x8<S>; 4]; 2] {
    let s = -t + 1.0;
    let (tt, ss) = (t * t, s * s);
    [
        [
            ss * s * (1.0 / 6.0),
            tt * (t * 0.5 - 1.0) + 2.0 / 3.0,
            ss * (s * 0.5 - 1.0) + 2.0 / 3.0,
            tt * t * (1.0 / 6.0),
        ],
        [ss * -0.5, t * (t * 1.5 - 2.0), s * (s * -1.5 + 2.0), tt * 0.5],
    ]
}

/// Two columns of texels, down four rows.
#[inline(always)]
fn rows_of<S: Simd>(simd: S, block: &[f32]) -> [f32x8<S>; 4] {
    [
        f32x8::from_slice(simd, &block[..8]),
        f32x8::from_slice(simd, &block[4 * PADDED..][..8]),
        f32x8::from_slice(simd, &block[8 * PADDED..][..8]),
        f32x8::from_slice(simd, &block[12 * PADDED..][..8]),
    ]
}

#[inline(always)]
fn down<S: Simd>([a, b, c, d]: &[f32x8<S>; 4], by: &[[f32; SLOTS]; 4], slot: usize) -> f32x8<S> {
    (*a * by[0][slot] + *b * by[1][slot]) + (*c * by[2][slot] + *d * by[3][slot])
}

#[inline(always)]
fn spread<S: Simd>(simd: S, numbers: [f32; 4]) -> [f32x8<S>; 2] {
    let twice = f32x8::block_splat(f32x4::from_slice(simd, &numbers));
    [
        twice.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &SPREADING[0])),
        twice.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &SPREADING[1])),
    ]
}

#[inline(always)]
fn total<S: Simd>(halves: f32x8<S>) -> [f32; 4] {
    let (low, high) = halves.split();
    (low + high).to_array()
}

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes_in(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

impl Field {
    /// The sum of the cascades at one place, each times its weight.
    #[inline(always)]
    pub fn local<S: Simd>(&self, simd: S, place: Place, weights: &[f32; MOVING_CASCADES]) -> Local {
        let (mut locals, weights) = ([[[0.0]; 3]; 3], weights.map(|weight| [weight]));
        self.sample_one(
            simd,
            self.grids().len(),
            (&Places::of(|_| place), Some(&weights)),
            true,
            &mut { Taps::UNSET },
            &mut locals,
        );
        let [value, along_x, along_z] = locals.map(|[[x], [y], [z]]| Vec3::new(x, y, z));
        Local { value, along_x, along_z }
    }

    /// Each cascade's own texel at one place, in this field and in another of the same sea.
    #[inline(always)]
    pub fn each_at<S: Simd>(&self, simd: S, other: &Self, place: Place, mut take: impl FnMut(usize, [[f32; 4]; 2])) {
        let mut taps = Taps::UNSET;
        self.aim_one(simd, &mut taps, place, None);
        for (slot, ((cascade, own), (_, others))) in self.grids().zip(other.grids()).enumerate() {
            let mut sums = [[f32x8::splat(simd, 0.0); 3]; 2];
            taps.read::<S, false>(simd, slot, (own, [0.0; 2]), &mut sums[0]);
            taps.read::<S, false>(simd, slot, (others, [0.0; 2]), &mut sums[1]);
            take(cascade, [total(sums[0][0]), total(sums[1][0])]);
        }
    }

    /// At every grid, for one place.
    #[inline(always)]
    fn aim_one<S: Simd>(&self, simd: S, taps: &mut Taps, Place { metres, offset_m }: Place, weights: Option<f32x8<S>>) {
        let Axes { exact, texels } = &self.axes;
        taps.aim(
            (
                [u32x8::from_slice(simd, &exact[0]), u32x8::from_slice(simd, &exact[1])],
                [f32x8::from_slice(simd, &texels[0]), f32x8::from_slice(simd, &texels[1])],
            ),
            (
                [u32x8::splat(simd, metres[0] as u32), u32x8::splat(simd, metres[1] as u32)],
                [f32x8::splat(simd, offset_m[0]), f32x8::splat(simd, offset_m[1])],
            ),
            weights,
        );
    }

    /// Sums the first `count` grids at the first place.
    #[inline(always)]
    pub(super) fn sample_one<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        count: usize,
        (places, weights): (&Places<LANES>, Weights<'_, LANES>),
        wants_slopes: bool,
        taps: &mut Taps,
        locals: &mut Locals<LANES>,
    ) {
        let (texels, mut by_slot) = (&self.axes.texels, [0.0; SLOTS]);
        for (weights, (slot, (index, _))) in
            weights.iter().flat_map(|weights| self.grids().enumerate().map(move |grid| (weights, grid)))
        {
            by_slot[slot] = weights[index][0];
        }
        self.aim_one(
            simd,
            taps,
            places.get(0),
            if weights.is_some() { Some(f32x8::from_slice(simd, &by_slot)) } else { None },
        );
        let mut sums = [f32x8::splat(simd, 0.0); 3];
        for (slot, (_, grid)) in self.grids().take(count.min(MOVING_CASCADES)).enumerate() {
            if wants_slopes {
                taps.read::<S, true>(simd, slot, (grid, [texels[0][slot], texels[1][slot]]), &mut sums);
            } else {
                taps.read::<S, false>(simd, slot, (grid, [0.0; 2]), &mut sums);
            }
        }
        for (out, sum) in locals.iter_mut().zip(sums).take(if wants_slopes { 3 } else { 1 }) {
            [out[0][0], out[1][0], out[2][0], _] = total(sum);
        }
    }

    /// Sums the first `count` grids, for the lanes in `mask`. Only those in `sloped` get new derivatives.
    #[inline(always)]
    pub(super) fn sample<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        count: usize,
        (places, weights): (&Places<LANES>, Weights<'_, LANES>),
        [mask, sloped]: [u32; 2],
        (taps, totals): &mut ([Taps; MOVING_CASCADES], [[[f32; 4]; LANES]; 3]),
        locals: &mut Locals<LANES>,
    ) {
        let Axes { exact, texels } = &self.axes;
        for first in (0..LANES / SLOTS).map(|group| group * SLOTS).filter(|first| (mask >> first) as u8 != 0) {
            let ([x, z], [near_x, near_z]) = (&places.metres, &places.offset_m);
            let place = (
                [
                    i32x8::from_slice(simd, &x[first..][..SLOTS]).bitcast(),
                    i32x8::from_slice(simd, &z[first..][..SLOTS]).bitcast(),
                ],
                [
                    f32x8::from_slice(simd, &near_x[first..][..SLOTS]),
                    f32x8::from_slice(simd, &near_z[first..][..SLOTS]),
                ],
            );
            for (slot, (taps, (index, _))) in taps.iter_mut().zip(self.grids().take(count)).enumerate() {
                let axis = (
                    [u32x8::splat(simd, exact[0][slot]), u32x8::splat(simd, exact[1][slot])],
                    [f32x8::splat(simd, texels[0][slot]), f32x8::splat(simd, texels[1][slot])],
                );
                let weight = if let Some(weights) = weights {
                    Some(f32x8::from_slice(simd, &weights[index][first..][..SLOTS]))
                } else {
                    None
                };
                taps.aim(axis, place, weight);
            }
            for lane in lanes_in(u32::from((sloped >> first) as u8)).map(|lane| lane % SLOTS) {
                let sums = self.read_all::<S, true>(simd, count, taps, lane);
                [totals[0][first + lane], totals[1][first + lane], totals[2][first + lane]] =
                    [total(sums[0]), total(sums[1]), total(sums[2])];
            }
            for lane in lanes_in(u32::from(((mask & !sloped) >> first) as u8)).map(|lane| lane % SLOTS) {
                totals[0][first + lane] = total(self.read_all::<S, false>(simd, count, taps, lane)[0]);
            }
            for (out, totals) in locals.iter_mut().zip(&*totals) {
                let (low, high) = totals[first..][..SLOTS].as_flattened().split_at(16);
                let (low, high) = (f32x4::load_four_interleaved(simd, low), f32x4::load_four_interleaved(simd, high));
                for part in 0..3 {
                    low[part].combine(high[part]).store_slice(&mut out[part][first..][..SLOTS]);
                }
            }
        }
    }

    #[inline(always)]
    fn read_all<S: Simd, const SLOPES: bool>(
        &self,
        simd: S,
        count: usize,
        taps: &[Taps; MOVING_CASCADES],
        lane: usize,
    ) -> [f32x8<S>; 3] {
        let (mut sums, grids) = ([f32x8::splat(simd, 0.0); 3], self.first_grids(count));
        for (slot, taps) in taps.iter().enumerate() {
            if slot < grids.len() {
                taps.read::<S, SLOPES>(
                    simd,
                    lane,
                    (&grids[slot], [self.axes.texels[0][slot], self.axes.texels[1][slot]]),
                    &mut sums,
                );
            }
        }
        sums
    }
}
