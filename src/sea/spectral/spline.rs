//! Reads a field between its texels, and sums its cascades. Its twin is `shaders/sea/spline.wesl`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, f64x8, i32x16, u32x8, u32x16};
use glam::Vec3;

use super::axes::{Axes, SLOTS};
use super::cascade::{MOVING_CASCADES, Place};
use super::field::Field;
use super::taps::{Taps, by_part, total};
use crate::sea::lanes::{BATCH, lanes_in};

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

/// What a search keeps between its reads: each grid's taps, and each lane's value and derivatives as texels.
pub(super) type Reads = ([Taps; MOVING_CASCADES], [[[f32; 4]; BATCH]; 3]);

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

impl Field {
    /// The sum of the cascades at one place, each times its weight.
    #[inline(always)]
    pub fn local<S: Simd>(&self, simd: S, place: Place, weights: &[f32; MOVING_CASCADES]) -> Local {
        let (mut locals, weights) = ([[[0.0]; 3]; 3], weights.map(|weight| [weight]));
        let at = (&Places::of(|_| place), Some(&weights));
        self.sample_one(simd, MOVING_CASCADES, at, true, &mut { Taps::UNSET }, &mut locals);
        let [value, along_x, along_z] = locals.map(|[[x], [y], [z]]| Vec3::new(x, y, z));
        Local { value, along_x, along_z }
    }

    /// For the first `count` lanes, three sums over the cascades: two of this field's texels and one of `other`'s, each
    /// times that cascade's factors. They come by sum, then by part, and then by lane.
    #[inline(always)]
    pub fn weighed<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        (places, count): (&Places<BATCH>, usize),
        weights: &[[f32; BATCH]; MOVING_CASCADES],
        factors: &[[[f32; 4]; 3]; MOVING_CASCADES],
    ) -> [[f32x16<S>; 4]; 3] {
        let (mut taps, mut totals) = ([Taps::UNSET; MOVING_CASCADES], [[[0.0; 4]; BATCH]; 3]);
        self.aim_all(simd, MOVING_CASCADES, (places, Some(weights)), &mut taps);
        #[expect(clippy::needless_range_loop, reason = "the lint takes the inner index for the outer")]
        for lane in 0..count.min(BATCH) {
            let mut sums = [f32x16::splat(simd, 0.0); 3];
            for (taps, ((cascade, own), (_, others))) in taps.iter().zip(self.grids().zip(other.grids())) {
                let (own, others) = (taps.value(simd, lane, own), taps.value(simd, lane, others));
                for (index, texels) in [own, own, others].into_iter().enumerate() {
                    sums[index] += texels * f32x16::block_splat(f32x4::from_slice(simd, &factors[cascade][index]));
                }
            }
            [totals[0][lane], totals[1][lane], totals[2][lane]] = [total(sums[0]), total(sums[1]), total(sums[2])];
        }
        [by_part(simd, &totals[0]), by_part(simd, &totals[1]), by_part(simd, &totals[2])]
    }

    /// Sums the first `count` grids at the first place. They are all aimed at once.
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
        let (Axes { exact, texels, .. }, Place { metres, offset_m }) = (&self.axes, places.get(0));
        let (mut by_slot, mut weight) = ([0.0; SLOTS], None);
        if let Some(weights) = weights {
            by_slot.iter_mut().zip(self.grids()).for_each(|(slot, (cascade, _))| *slot = weights[cascade][0]);
            weight = Some(f32x8::from_slice(simd, &by_slot));
        }
        taps.aim(
            (
                [u32x8::from_slice(simd, &exact[0]), u32x8::from_slice(simd, &exact[1])],
                [f32x8::from_slice(simd, &texels[0]), f32x8::from_slice(simd, &texels[1])],
            ),
            (
                [u32x8::splat(simd, metres[0] as u32), u32x8::splat(simd, metres[1] as u32)],
                [f32x8::splat(simd, offset_m[0]), f32x8::splat(simd, offset_m[1])],
            ),
            weight,
        );
        // Only a zero of this sign leaves every number as it is.
        let mut sums = [f32x16::splat(simd, -0.0); 3];
        for (slot, grid) in self.first_grids(count.min(MOVING_CASCADES)).iter().enumerate() {
            if wants_slopes {
                let [value, along_x, along_z] = taps.local(simd, slot, grid, self.axes.tangents[slot]);
                sums = [sums[0] + value, sums[1] + along_x, sums[2] + along_z];
            } else {
                sums[0] += taps.value(simd, slot, grid);
            }
        }
        for (out, sum) in locals.iter_mut().zip(sums).take(if wants_slopes { 3 } else { 1 }) {
            [out[0][0], out[1][0], out[2][0], _] = total(sum);
        }
    }

    /// At the first `count` grids, for a whole batch.
    #[inline(always)]
    fn aim_all<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        count: usize,
        (places, weights): (&Places<LANES>, Weights<'_, LANES>),
        taps: &mut [Taps; MOVING_CASCADES],
    ) {
        let (Axes { exact, texels, .. }, [x, z], [near_x, near_z]) = (&self.axes, &places.metres, &places.offset_m);
        let place = (
            [i32x16::from_slice(simd, x).bitcast(), i32x16::from_slice(simd, z).bitcast()],
            [f32x16::from_slice(simd, near_x), f32x16::from_slice(simd, near_z)],
        );
        for (slot, (taps, (cascade, _))) in taps.iter_mut().zip(self.grids().take(count)).enumerate() {
            let axis = (
                [u32x16::splat(simd, exact[0][slot]), u32x16::splat(simd, exact[1][slot])],
                [f32x16::splat(simd, texels[0][slot]), f32x16::splat(simd, texels[1][slot])],
            );
            let weight = if let Some(all) = weights { Some(f32x16::from_slice(simd, &all[cascade])) } else { None };
            taps.aim(axis, place, weight);
        }
    }

    /// Sums the x and z of the first `count` grids for a whole batch, which is half the work of all three.
    #[inline(always)]
    pub(super) fn sample_sways<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        (count, lanes): (usize, usize),
        at: (&Places<LANES>, Weights<'_, LANES>),
        (taps, totals): &mut Reads,
        locals: &mut Locals<LANES>,
    ) {
        self.aim_all(simd, count, at, taps);
        let grids = self.first_grids(count);
        #[expect(clippy::needless_range_loop, reason = "the lint takes the inner index for the outer")]
        for pair in 0..lanes.min(BATCH).div_ceil(2) {
            let mut sums = taps[0].sways(simd, pair, &grids[0], self.axes.tangents[0]);
            for slot in 1..grids.len().min(MOVING_CASCADES) {
                let [value, along_x, along_z] = taps[slot].sways(simd, pair, &grids[slot], self.axes.tangents[slot]);
                sums = [sums[0] + value, sums[1] + along_x, sums[2] + along_z];
            }
            [totals[0][pair], totals[1][pair], totals[2][pair]] = [total(sums[0]), total(sums[1]), total(sums[2])];
        }
        for (out, totals) in locals.iter_mut().zip(&*totals) {
            let (low, high) = totals[..BATCH / 2].as_flattened().split_at(BATCH);
            let (low, high) = (f32x16::from_slice(simd, low), f32x16::from_slice(simd, high));
            let (x, z) = low.bitcast::<f64x8<S>>().deinterleave(high.bitcast::<f64x8<S>>());
            x.bitcast::<f32x16<S>>().store_slice(&mut out[0]);
            z.bitcast::<f32x16<S>>().store_slice(&mut out[2]);
        }
    }

    /// Sums the first `count` grids, for a batch's lanes in `mask`. Only those in `sloped` get new derivatives.
    #[inline(always)]
    pub(super) fn sample<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        count: usize,
        at: (&Places<LANES>, Weights<'_, LANES>),
        [mask, sloped]: [u32; 2],
        (taps, totals): &mut Reads,
        locals: &mut Locals<LANES>,
    ) {
        self.aim_all(simd, count, at, taps);
        let grids = self.first_grids(count);
        for lane in lanes_in(sloped).map(|lane| lane % BATCH) {
            let mut sums = taps[0].local(simd, lane, &grids[0], self.axes.tangents[0]);
            for slot in 1..grids.len().min(MOVING_CASCADES) {
                let [value, along_x, along_z] = taps[slot].local(simd, lane, &grids[slot], self.axes.tangents[slot]);
                sums = [sums[0] + value, sums[1] + along_x, sums[2] + along_z];
            }
            [totals[0][lane], totals[1][lane], totals[2][lane]] = [total(sums[0]), total(sums[1]), total(sums[2])];
        }
        for lane in lanes_in(mask & !sloped).map(|lane| lane % BATCH) {
            let mut sum = taps[0].value(simd, lane, &grids[0]);
            for slot in 1..grids.len().min(MOVING_CASCADES) {
                sum += taps[slot].value(simd, lane, &grids[slot]);
            }
            totals[0][lane] = total(sum);
        }
        for (out, totals) in locals.iter_mut().zip(&*totals) {
            for (out, part) in out.iter_mut().zip(by_part(simd, totals)) {
                part.store_slice(out);
            }
        }
    }
}
