//! The moving cascades at one instant, as grids of spline coefficients.

use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::cascade::{BINS, BINS_ACROSS, MAX_WAVES, MOVING_CASCADES, TEXELS};
use super::fft::{Row, STRIP, inverse_fft, slot_of};
use super::{Bin, SpectralSea};
use crate::Time;

/// Each grid repeats its first three rows and columns, so that no spline has to wrap.
pub(super) const PADDED: usize = TEXELS + 3;

/// x, y and z, and padding that lets four texels be two vectors.
pub(super) type Texel = [f32; 4];
pub(super) type Grid = [Texel; PADDED * PADDED];

/// What a field holds.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Quantity {
    Displacement,
    Velocity,
}

/// Storage that snapshots have finished with. Fresh pages would double the cost of a snapshot.
static SPARE: Mutex<Vec<Vec<Texel>>> = Mutex::new(Vec::new());
const MOST_SPARES: usize = 4;

/// Room for one field, taken before it is known whether the field will be wanted.
#[derive(Debug, Default)]
pub(crate) struct FieldStorage(Vec<Texel>);

impl FieldStorage {
    pub fn for_sea(sea: &SpectralSea) -> Self {
        if sea.moving_bands().next().is_none() {
            return Self::default();
        }
        let spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Self(spare.unwrap_or_else(|| Vec::with_capacity(MOVING_CASCADES * PADDED * PADDED)))
    }
}

impl Drop for FieldStorage {
    fn drop(&mut self) {
        if self.0.capacity() > 0
            && let Ok(mut spare) = SPARE.lock()
            && spare.len() < MOST_SPARES
        {
            spare.push(std::mem::take(&mut self.0));
        }
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    storage: FieldStorage,
    count: usize,
    /// The cascade of each grid.
    cascades: [usize; MOVING_CASCADES],
    /// How many grids hold waves long enough to matter while a point is still far from found.
    pub(super) coarse: usize,
}

impl Field {
    pub fn new(level: Level, sea: &SpectralSea, time: Time, quantity: Quantity, mut storage: FieldStorage) -> Self {
        let (mut cascades, mut coarse, count) = ([0; MOVING_CASCADES], 0, sea.moving_bands().count());
        storage.0.resize((count * PADDED * PADDED).max(storage.0.len()), [0.0; 4]);
        for (slot, ((cascade, band), grid)) in sea.moving_bands().zip(storage.0.as_chunks_mut().0).enumerate() {
            cascades[slot] = cascade;
            if band.wavelength_m() > 1.7 * sea.sway_reach_m() {
                coarse = slot + 1;
            }
            dispatch!(level, simd => transform(simd, sea.bins_of(cascade), time.as_micros(), quantity, grid));
        }
        Self { storage, count, cascades, coarse }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each cascade's index and grid. A grid's rows follow the tile's first axis.
    #[inline(always)]
    pub(super) fn grids(&self) -> impl ExactSizeIterator<Item = (usize, &Grid)> {
        self.cascades.iter().copied().zip(&self.storage.0.as_chunks().0[..self.count])
    }
}

/// Two complex transforms give the three real fields: x + iy, and z.
#[inline(always)]
fn transform<S: Simd>(simd: S, bins: &[Bin; BINS], microseconds: i64, quantity: Quantity, grid: &mut Grid) {
    // The height is real, so half of its coefficients are the conjugates of the rest.
    let mut heights = [[0.0; 2]; BINS];
    for (height, bin) in heights[..=BINS / 2].iter_mut().zip(bins) {
        *height = match quantity {
            Quantity::Displacement => bin.height(microseconds),
            Quantity::Velocity => bin.rise(microseconds),
        };
    }
    for bin in 0..BINS / 2 {
        heights[BINS - 1 - bin] = [heights[bin][0], -heights[bin][1]];
    }
    let mut halfway = [[[Row::default(); BINS_ACROSS]; TEXELS / STRIP]; 2];
    for (axis, halfway) in halfway.iter_mut().enumerate() {
        transform_across(bins, &heights, axis, halfway);
    }
    for strip in 0..TEXELS / STRIP {
        let mut both = [[Row::default(); TEXELS]; 2];
        for (rows, halfway) in both.iter_mut().zip(&halfway) {
            for (along, wave) in halfway[strip].iter().enumerate() {
                rows[slot_of(along as i32 - MAX_WAVES)] = *wave;
            }
            inverse_fft(rows);
        }
        for ((first, second), texels) in both[0].iter().zip(&both[1]).zip(grid.as_chunks_mut::<PADDED>().0) {
            for start in [0, STRIP / 2] {
                let parts = [&first.real, &first.imaginary, &second.real, &second.imaginary]
                    .map(|part| f32x4::from_slice(simd, &part[start..][..4]));
                f32x4::store_four_interleaved(parts, texels[strip * STRIP + start..][..4].as_flattened_mut());
            }
        }
    }
    for row in grid.as_chunks_mut::<PADDED>().0 {
        row.copy_within(..PADDED - TEXELS, TEXELS);
    }
    grid.copy_within(..(PADDED - TEXELS) * PADDED, TEXELS * PADDED);
}

/// Along the tile's second axis. The result is by strip of texels, then by wave along the first axis.
#[inline(always)]
fn transform_across(
    bins: &[Bin; BINS],
    heights: &[[f32; 2]; BINS],
    axis: usize,
    halfway: &mut [[Row; BINS_ACROSS]; TEXELS / STRIP],
) {
    // The height rides with x, as the imaginary part.
    let carries_height = f32::from(axis == 0);
    for first in (0..BINS_ACROSS).step_by(STRIP) {
        let lanes = STRIP.min(BINS_ACROSS - first);
        let mut rows = [Row::default(); TEXELS];
        for across in 0..BINS_ACROSS {
            let row = &mut rows[slot_of(across as i32 - MAX_WAVES)];
            for lane in 0..lanes {
                let bin = (first + lane) * BINS_ACROSS + across;
                let gain = bins[bin].sway[axis] + carries_height;
                (row.real[lane], row.imaginary[lane]) = (-heights[bin][1] * gain, heights[bin][0] * gain);
            }
        }
        inverse_fft(&mut rows);
        for (strip, rows) in halfway.iter_mut().zip(rows.as_chunks::<STRIP>().0) {
            for (lane, out) in strip[first..first + lanes].iter_mut().enumerate() {
                for (texel, row) in rows.iter().enumerate() {
                    (out.real[texel], out.imaginary[texel]) = (row.real[lane], row.imaginary[lane]);
                }
            }
        }
    }
}
