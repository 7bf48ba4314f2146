//! Reads a field between its texels with a cubic B-spline. Its twin is `shaders/sea/spline.wgsl`.
//!
//! Work that is the same for every point runs across points. A point's sixteen texels are then
//! read as whole rows, so nothing is gathered.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::{Vec3, Vec4};

use super::cascade::{CASCADES, Cascade, MOVING_CASCADES, Place, TEXEL_BITS, TEXELS};
use super::field::{Field, Grid, PADDED};

/// A field's derivatives at a point, along x and z.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Local {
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

/// Which texels of one grid each lane reads, and with what weights: by axis, then by tap.
#[derive(Clone, Copy)]
pub(super) struct Taps<const LANES: usize> {
    first: [u32; LANES],
    weights: [[[f32; LANES]; 4]; 2],
    slopes: [[[f32; LANES]; 4]; 2],
}

impl<const LANES: usize> Taps<LANES> {
    pub const UNSET: Self = Self { first: [0; LANES], weights: [[[0.0; LANES]; 4]; 2], slopes: [[[0.0; LANES]; 4]; 2] };

    #[inline(always)]
    fn aim(&mut self, cascade: &Cascade, places: &Places<LANES>) {
        let scale = cascade.texels_per_metre();
        for lane in 0..LANES {
            let (first, fractions) = locate(cascade, scale, places.get(lane));
            self.first[lane] = first;
            for (axis, fraction) in fractions.into_iter().enumerate() {
                let (weights, slopes) = (spline_weights(fraction), spline_slopes(fraction));
                for tap in 0..4 {
                    self.weights[axis][tap][lane] = weights[tap];
                    self.slopes[axis][tap][lane] = slopes[tap];
                }
            }
        }
    }

    #[inline(always)]
    fn scale(&mut self, weights: &[f32; LANES]) {
        for tap in self.weights[0].iter_mut().chain(&mut self.slopes[0]) {
            for lane in 0..LANES {
                tap[lane] *= weights[lane];
            }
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

/// The index of the first of a place's sixteen texels, and how far between texels it lies.
#[inline(always)]
fn locate(cascade: &Cascade, [a, b]: [f32; 2], place: Place) -> (u32, [f32; 2]) {
    let ([u, v], [x, z]) = (cascade.tile_position(place.metres), place.offset_m);
    let (row, along) = split(u, a * x + b * z);
    let (column, across) = split(v, a * z - b * x);
    (row * PADDED as u32 + column, [along, across])
}

#[inline(always)]
fn split(tile_position: u32, further_texels: f32) -> (u32, f32) {
    let texels =
        (tile_position & ((1 << TEXEL_BITS) - 1)) as i32 as f32 * (1.0 / (1 << TEXEL_BITS) as f32) + further_texels;
    let whole = texels.floor();
    // Adding 1.5 × 2²³ leaves a small whole number in the low bits. A cast would not vectorise.
    let steps = (whole + 12_582_912.0).to_bits();
    ((tile_position >> TEXEL_BITS).wrapping_add(steps).wrapping_sub(1) % TEXELS as u32, texels - whole)
}

#[inline(always)]
fn spline_weights(t: f32) -> [f32; 4] {
    let s = 1.0 - t;
    [
        s * s * s * (1.0 / 6.0),
        t * t * (0.5 * t - 1.0) + 2.0 / 3.0,
        s * s * (0.5 * s - 1.0) + 2.0 / 3.0,
        t * t * t * (1.0 / 6.0),
    ]
}

#[inline(always)]
fn spline_slopes(t: f32) -> [f32; 4] {
    let s = 1.0 - t;
    [s * s * -0.5, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), t * t * 0.5]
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
    pub fn weighted(&self, place: Place, weights: &[f32; MOVING_CASCADES]) -> Vec3 {
        let mut sum = Vec4::ZERO;
        for (index, grid) in self.grids().filter(|(index, _)| weights[*index] != 0.0) {
            let (first, [along, across]) = locate(&CASCADES[index], CASCADES[index].texels_per_metre(), place);
            let [a, b, c, d] = spline_weights(across);
            for (row, weight) in spline_weights(along).into_iter().enumerate() {
                let texel = |column: usize| Vec4::from(grid[first as usize + row * PADDED + column]);
                sum += (texel(0) * a + texel(1) * b + texel(2) * c + texel(3) * d) * (weight * weights[index]);
            }
        }
        sum.truncate()
    }

    #[inline(always)]
    pub fn local<S: Simd>(&self, simd: S, place: Place, weights: Weights<'_, 1>) -> Local {
        let mut locals = [[[0.0]; 3]; 3];
        self.sample(
            simd,
            MOVING_CASCADES,
            (&Places::of(|_| place), weights),
            1,
            &mut [Taps::UNSET; MOVING_CASCADES],
            &mut locals,
        );
        let [_, along_x, along_z] = locals.map(|[[x], [y], [z]]| Vec3::new(x, y, z));
        Local { along_x, along_z }
    }

    /// Sums the first `count` grids, for the lanes in `mask`.
    #[inline(always)]
    pub(super) fn sample<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        count: usize,
        (places, weights): (&Places<LANES>, Weights<'_, LANES>),
        mask: u32,
        taps: &mut [Taps<LANES>; MOVING_CASCADES],
        locals: &mut Locals<LANES>,
    ) {
        let mut scales = [[0.0; 2]; MOVING_CASCADES];
        for (slot, (index, _)) in self.grids().take(count).enumerate() {
            taps[slot].aim(&CASCADES[index], places);
            if let Some(weights) = weights {
                taps[slot].scale(&weights[index]);
            }
            scales[slot] = CASCADES[index].texels_per_metre();
        }
        for lane in lanes_in(mask) {
            let lane = lane % LANES;
            let [mut value, mut along_x, mut along_z] = [f32x8::splat(simd, 0.0); 3];
            for (((_, grid), taps), [a, b]) in self.grids().take(count).zip(&*taps).zip(&scales) {
                let [here, along, across] = read(simd, grid, taps, lane);
                value += here;
                along_x += along * *a - across * *b;
                along_z += along * *b + across * *a;
            }
            for (out, halves) in locals.iter_mut().zip([value, along_x, along_z]) {
                let (low, high) = halves.split();
                [out[0][lane], out[1][lane], out[2][lane], _] = (low + high).to_array();
            }
        }
    }
}

/// One grid's value and its derivatives along the tile's axes, each as two halves to be added.
#[inline(always)]
fn read<S: Simd, const LANES: usize>(simd: S, grid: &Grid, taps: &Taps<LANES>, lane: usize) -> [f32x8<S>; 3] {
    let block = grid[taps.first[lane] as usize..][..3 * PADDED + 4].as_flattened();
    let [left, left_slope] = down_columns(simd, block, taps, lane);
    let [right, right_slope] = down_columns(simd, &block[8..], taps, lane);
    let (weights, slopes) = (&taps.weights[1], &taps.slopes[1]);
    let (left_weight, right_weight) =
        (halves(simd, weights[0][lane], weights[1][lane]), halves(simd, weights[2][lane], weights[3][lane]));
    [
        left * left_weight + right * right_weight,
        left_slope * left_weight + right_slope * right_weight,
        left * halves(simd, slopes[0][lane], slopes[1][lane]) + right * halves(simd, slopes[2][lane], slopes[3][lane]),
    ]
}

/// Two columns of texels, summed down the rows by weight and by slope.
#[inline(always)]
fn down_columns<S: Simd, const LANES: usize>(simd: S, block: &[f32], taps: &Taps<LANES>, lane: usize) -> [f32x8<S>; 2] {
    const ROW: usize = 4 * PADDED;
    let (a, b) = (f32x8::from_slice(simd, &block[..8]), f32x8::from_slice(simd, &block[ROW..][..8]));
    let (c, d) = (f32x8::from_slice(simd, &block[2 * ROW..][..8]), f32x8::from_slice(simd, &block[3 * ROW..][..8]));
    let (weights, slopes) = (&taps.weights[0], &taps.slopes[0]);
    [
        (a * weights[0][lane] + b * weights[1][lane]) + (c * weights[2][lane] + d * weights[3][lane]),
        (a * slopes[0][lane] + b * slopes[1][lane]) + (c * slopes[2][lane] + d * slopes[3][lane]),
    ]
}

#[inline(always)]
fn halves<S: Simd>(simd: S, low: f32, high: f32) -> f32x8<S> {
    f32x4::splat(simd, low).combine(f32x4::splat(simd, high))
}
