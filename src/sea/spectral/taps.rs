//! The sixteen texels of a cubic B-spline: which they are, and their weighted sum. Its twin is `shaders/sea/spline.wesl`.
//!
//! Aiming is the same work for every read, so it runs across reads. A row of four texels is then one vector, so nothing
//! is gathered.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, f64x8, mask32x16, u8x64};

use super::cascade::{TEXEL_BITS, TEXELS};
use super::field::{Grid, PADDED};
use crate::sea::lanes::BATCH;

/// Spreads each of four numbers over a texel of its own.
const SPREADING: [u8; 64] = shuffle([0, 0, 0, 0], 1);
/// Puts each texel's x and z in its odd parts.
const SHIFTING: [u8; 64] = shuffle([0, 0, 2, 2], 0);

/// The bytes that give each texel these of its parts, and each texel those `step` further on than the last.
const fn shuffle(parts: [usize; 4], step: usize) -> [u8; 64] {
    let (mut bytes, mut index) = ([0; 64], 0);
    while index < 64 {
        bytes[index] = ((parts[index / 4 % 4] + index / 16 * step) * 4 + index % 4) as u8;
        index += 1;
    }
    bytes
}

/// Which texels each slot reads, and with what weights and then slopes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Taps {
    first: [u32; BATCH],
    /// By row, and then by slot. The second row is left out: it has whatever the others do not.
    along: [[[f32; BATCH]; 3]; 2],
    /// By slot, and then by column.
    across: [[[f32; 4]; BATCH]; 2],
}

/// Along x and z: whole numbers, which wrap, and the rest.
pub(super) type Split<F, S> = ([<F as SimdFloat<S>>::Bits; 2], [F; 2]);

impl Taps {
    pub const UNSET: Self = Self { first: [0; BATCH], along: [[[0.0; BATCH]; 3]; 2], across: [[[0.0; 4]; BATCH]; 2] };

    /// From each slot's tile's first axis, and its place. Slopes come out times that axis's x.
    #[inline(always)]
    pub fn aim<S: Simd, F: SimdFloat<S, Element = f32, Bits: SimdInt<S, Element = u32>>>(
        &mut self,
        ([a, b], [near_a, near_b]): Split<F, S>,
        ([x, z], [near_x, near_z]): Split<F, S>,
        weight: Option<F>,
    ) {
        let (row, along) = split(a * x + b * z, near_a * near_x + near_b * near_z);
        let (column, across) = split(a * z - b * x, near_a * near_z - near_b * near_x);
        (row * PADDED as u32 + column).store_slice(&mut self.first[..F::LEN]);
        let (along, across) = (spline(along, near_a), spline(across, near_a));
        for kind in 0..2 {
            for (kept, row) in self.along[kind].iter_mut().zip([0, 2, 3]) {
                along[kind][row].store_slice(&mut kept[..F::LEN]);
            }
            let [mut a, mut b, mut c, mut d] = across[kind];
            if let Some(weight) = weight {
                [a, b, c, d] = [a * weight, b * weight, c * weight, d * weight];
            }
            let (even, odd) = (a.interleave(c), b.interleave(d));
            let (low, high) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
            for (index, some) in [low.0, low.1, high.0, high.1].into_iter().enumerate() {
                some.store_slice(&mut self.across[kind].as_flattened_mut()[index * F::LEN..][..F::LEN]);
            }
        }
    }

    /// A grid's value, by column.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, slot: usize, grid: &Grid) -> f32x16<S> {
        let rows = self.rows(simd, slot, grid);
        (rows[1] + down(&rows, self.along(simd, 0, slot))) * self.spread(simd, 0, slot)
    }

    /// The same, and its derivatives along x and z. `tangent` is the z of the tile's first axis over its x.
    #[inline(always)]
    pub fn local<S: Simd>(&self, simd: S, slot: usize, grid: &Grid, tangent: f32) -> [f32x16<S>; 3] {
        let along = [self.along(simd, 0, slot), self.along(simd, 1, slot)];
        local(&self.rows(simd, slot, grid), along, [self.spread(simd, 0, slot), self.spread(simd, 1, slot)], tangent)
    }

    /// As [`local`](Self::local), for the x and z alone of two slots, which then fit in one texel: x, x, z, z.
    #[inline(always)]
    pub fn sways<S: Simd>(&self, simd: S, pair: usize, grid: &Grid, tangent: f32) -> [f32x16<S>; 3] {
        let (is_first, shifting) = (mask32x16::from_bitmask(simd, 0x5555), u8x64::from_slice(simd, &SHIFTING));
        let (mut rows, others) = (self.rows(simd, 2 * pair, grid), self.rows(simd, 2 * pair + 1, grid));
        for (row, other) in rows.iter_mut().zip(others) {
            *row = is_first.select(*row, other.swizzle_dyn_within_blocks(shifting));
        }
        let (mut along, mut across) = ([[rows[0]; 3]; 2], [rows[0]; 2]);
        for kind in 0..2 {
            for (both, slots) in along[kind].iter_mut().zip(&self.along[kind]) {
                *both = f64x8::splat(simd, bytemuck::must_cast(slots.as_chunks::<2>().0[pair])).bitcast();
            }
            across[kind] = is_first.select(self.spread(simd, kind, 2 * pair), self.spread(simd, kind, 2 * pair + 1));
        }
        local(&rows, along, across, tangent)
    }

    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, slot: usize, grid: &Grid) -> [f32x16<S>; 4] {
        let block = grid[self.first[slot] as usize..][..3 * PADDED + 4].as_flattened();
        [
            f32x16::from_slice(simd, &block[..16]),
            f32x16::from_slice(simd, &block[4 * PADDED..][..16]),
            f32x16::from_slice(simd, &block[8 * PADDED..][..16]),
            f32x16::from_slice(simd, &block[12 * PADDED..][..16]),
        ]
    }

    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, kind: usize, slot: usize) -> [f32x16<S>; 3] {
        let [a, b, c] = &self.along[kind];
        [f32x16::splat(simd, a[slot]), f32x16::splat(simd, b[slot]), f32x16::splat(simd, c[slot])]
    }

    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, kind: usize, slot: usize) -> f32x16<S> {
        f32x16::block_splat(f32x4::from_slice(simd, &self.across[kind][slot]))
            .swizzle_dyn_within_blocks(u8x64::from_slice(simd, &SPREADING))
    }
}

/// What the other rows add to the second.
#[inline(always)]
fn down<S: Simd>([a, b, c, d]: &[f32x16<S>; 4], by: [f32x16<S>; 3]) -> f32x16<S> {
    (*a - *b) * by[0] + (*c - *b) * by[1] + (*d - *b) * by[2]
}

/// From the weights and then the slopes, along each axis.
#[inline(always)]
fn local<S: Simd>(
    rows: &[f32x16<S>; 4],
    along: [[f32x16<S>; 3]; 2],
    [weights, slopes]: [f32x16<S>; 2],
    tangent: f32,
) -> [f32x16<S>; 3] {
    let columns = rows[1] + down(rows, along[0]);
    let (along, across) = (down(rows, along[1]) * weights, columns * slopes);
    [columns * weights, along - across * tangent, along * tangent + across]
}

/// The first of the four texels along one axis, and how far past the second the place lies.
#[inline(always)]
fn split<S: Simd, F: SimdFloat<S, Element = f32, Bits: SimdInt<S, Element = u32>>>(
    tile_position: F::Bits,
    further_texels: F,
) -> (F::Bits, F) {
    // The bits below the texel become those of a float from 1 to 2.
    let texels = F::from_bits(((tile_position << (32 - TEXEL_BITS)) >> 9) | 1_f32.to_bits()) + further_texels;
    let whole = texels.floor();
    // Adding 1.5 × 2²³ leaves a small whole number in the low bits.
    let steps = (whole + (12_582_912.0 - 2.0)).to_bits();
    (((tile_position >> TEXEL_BITS) + steps) & (TEXELS as u32 - 1), texels - whole)
}

/// The four weights, and the four slopes times `scale`.
#[inline(always)]
fn spline<S: Simd, F: SimdFloat<S, Element = f32>>(t: F, scale: F) -> [[F; 4]; 2] {
    let s = F::splat(t.token(), 1.0) - t;
    let (tt, ss, half) = (t * t, s * s, scale * 0.5);
    let (first, last) = (ss * (s * (1.0 / 6.0)), tt * (t * (1.0 / 6.0)));
    [
        [first, tt * (t * 0.5 - 1.0) + 2.0 / 3.0, ss * (s * 0.5 - 1.0) + 2.0 / 3.0, last],
        [ss * -half, (t * scale) * (t * 1.5 - 2.0), (s * scale) * (s * -1.5 + 2.0), tt * half],
    ]
}

/// Over the four columns.
#[inline(always)]
pub(super) fn total<S: Simd>(columns: f32x16<S>) -> [f32; 4] {
    let (low, high) = columns.split();
    let (low, high) = (low + high).split();
    (low + high).to_array()
}

/// From a texel for each lane to a vector for each of its parts.
#[inline(always)]
pub(super) fn by_part<S: Simd>(simd: S, texels: &[[f32; 4]; BATCH]) -> [f32x16<S>; 4] {
    let all = texels.as_flattened();
    let low = f32x16::from_slice(simd, &all[..16]).deinterleave(f32x16::from_slice(simd, &all[16..32]));
    let high = f32x16::from_slice(simd, &all[32..48]).deinterleave(f32x16::from_slice(simd, &all[48..]));
    let (even, odd) = (low.0.deinterleave(high.0), low.1.deinterleave(high.1));
    [even.0, odd.0, even.1, odd.1]
}
