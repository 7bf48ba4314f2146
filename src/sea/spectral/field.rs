//! The moving cascades at one instant, as grids of spline coefficients.

use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8};

use super::axes::Axes;
use super::cascade::{BINS, BINS_ACROSS, MAX_WAVES, MOVING_CASCADES, TEXELS};
use super::fft::{Row, inverse_fft};
use super::phase::{phase_after, unit_circle};
use super::{Bin, SpectralSea};
use crate::Time;

/// Each grid repeats its first three rows and columns, so that no spline has to wrap.
pub(super) const PADDED: usize = TEXELS + 3;

/// x, y and z, and y times the deep-water wavenumber, which says how fast it fades with depth.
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
    pub(super) axes: Axes,
    /// How many grids hold waves long enough to matter while a point is still far from found.
    pub(super) coarse: usize,
}

impl Field {
    pub fn new(level: Level, sea: &SpectralSea, time: Time, quantity: Quantity, mut storage: FieldStorage) -> Self {
        let (mut cascades, mut coarse, count) = ([0; MOVING_CASCADES], 0, sea.moving_bands().count());
        // Choppiness is a look, and leaves the water's velocity as it is.
        let sway = if matches!(quantity, Quantity::Displacement) { sea.choppiness as f32 } else { 1.0 };
        storage.0.resize((count * PADDED * PADDED).max(storage.0.len()), [0.0; 4]);
        for (slot, ((cascade, band), grid)) in sea.moving_bands().zip(storage.0.as_chunks_mut().0).enumerate() {
            cascades[slot] = cascade;
            if band.wavelength_m() > 1.7 * sea.sway_reach_m() {
                coarse = slot + 1;
            }
            dispatch!(level, simd => transform(simd, sea.bins_of(cascade), time.as_micros(), (quantity, sway), grid));
        }
        Self { storage, count, cascades, axes: Axes::of(&cascades[..count]), coarse }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub(super) fn first_grids(&self, count: usize) -> &[Grid] {
        &self.storage.0.as_chunks().0[..self.count.min(count)]
    }

    /// Each cascade's index, and its rows without their padding.
    pub fn rows(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = &[[f32; 4]]>)> {
        self.grids().map(|(cascade, grid)| (cascade, grid.chunks(PADDED).take(TEXELS).map(|row| &row[..TEXELS])))
    }

    /// Each cascade's index and grid. A grid's rows follow the tile's first axis.
    #[inline(always)]
    pub(super) fn grids(&self) -> impl ExactSizeIterator<Item = (usize, &Grid)> {
        self.cascades.iter().copied().zip(&self.storage.0.as_chunks().0[..self.count])
    }
}

/// The fields are real, so waves that run backward along the tile's first axis mirror the rest.
const HALF: usize = MAX_WAVES as usize + 1;
const WHOLE_VECTORS: usize = BINS_ACROSS.next_multiple_of(8);

/// A vector holds two whole texels, so the three fields go side by side and nothing is ever shuffled.
#[inline(always)]
fn transform<S: Simd>(simd: S, bins: &[Bin; BINS], microseconds: i64, quantity: (Quantity, f32), grid: &mut Grid) {
    let waves = &bins.as_chunks::<BINS_ACROSS>().0[MAX_WAVES as usize..];
    let nothing = Row { real: f32x8::splat(simd, 0.0), imaginary: f32x8::splat(simd, 0.0) };
    let (mut given, mut rows) = ([nothing; BINS_ACROSS], [nothing; TEXELS]);
    // Along the second axis, for two waves along the first at a time. Until it is read, the result
    // waits in the grid's own first rows: the real parts of each wave, and then the imaginary ones.
    for first in (0..HALF).step_by(2) {
        let (pair, second) = (&waves[first], &waves[(first + 1).min(HALF - 1)]);
        let turns = [turns_of(pair, microseconds), turns_of(second, microseconds)];
        for (across, given) in given.iter_mut().enumerate() {
            let [real, imaginary] = coefficients(simd, &pair[across], &turns[0], across, quantity);
            let [next_real, next_imaginary] = coefficients(simd, &second[across], &turns[1], across, quantity);
            *given = Row { real: real.combine(next_real), imaginary: imaginary.combine(next_imaginary) };
        }
        inverse_fft(&given, &mut rows);
        let waiting = &mut grid.as_chunks_mut::<PADDED>().0[2 * first..][..4];
        for (column, row) in rows.iter().enumerate() {
            let (real, imaginary) = (row.real.split(), row.imaginary.split());
            (waiting[0][column], waiting[1][column]) = (real.0.to_array(), imaginary.0.to_array());
            (waiting[2][column], waiting[3][column]) = (real.1.to_array(), imaginary.1.to_array());
        }
    }
    // Along the first axis, with two columns as the real part and the next two as the imaginary one.
    let grid_rows = grid.as_chunks_mut::<PADDED>().0;
    for column in (0..TEXELS).step_by(4) {
        for wave in 0..HALF {
            let (real, imaginary) = (
                grid_rows[2 * wave][column..][..4].as_flattened(),
                grid_rows[2 * wave + 1][column..][..4].as_flattened(),
            );
            let (a, b) = (f32x8::from_slice(simd, &real[..8]), f32x8::from_slice(simd, &imaginary[..8]));
            let (c, d) = (f32x8::from_slice(simd, &real[8..]), f32x8::from_slice(simd, &imaginary[8..]));
            given[HALF - 1 - wave] = Row { real: a + d, imaginary: c - b };
            given[HALF - 1 + wave] = Row { real: a - d, imaginary: c + b };
        }
        inverse_fft(&given, &mut rows);
        for (row, texels) in rows.iter().zip(grid_rows.iter_mut()) {
            let (real, imaginary) = texels[column..][..4].as_flattened_mut().split_at_mut(8);
            row.real.store_slice(real);
            row.imaginary.store_slice(imaginary);
        }
    }
    for row in grid_rows {
        row.copy_within(..PADDED - TEXELS, TEXELS);
    }
    grid.copy_within(..(PADDED - TEXELS) * PADDED, TEXELS * PADDED);
}

/// The cosine and the sine of each bin's phase.
#[inline(always)]
fn turns_of(bins: &[Bin; BINS_ACROSS], microseconds: i64) -> [[f32; WHOLE_VECTORS]; 2] {
    let (mut phases, mut turns) = ([0; WHOLE_VECTORS], [[0.0; WHOLE_VECTORS]; 2]);
    for (phase, bin) in phases.iter_mut().zip(bins) {
        *phase = phase_after(bin.rate, microseconds);
    }
    for (index, phase) in phases.into_iter().enumerate() {
        [turns[0][index], turns[1][index]] = unit_circle(phase);
    }
    turns
}

/// The real and the imaginary part of one wave, each as a texel.
#[inline(always)]
fn coefficients<S: Simd>(
    simd: S,
    bin: &Bin,
    turns: &[[f32; WHOLE_VECTORS]; 2],
    index: usize,
    (quantity, choppiness): (Quantity, f32),
) -> [f32x4<S>; 2] {
    let turn = [turns[0][index], turns[1][index]];
    let [real, imaginary] = match quantity {
        Quantity::Displacement => bin.height(turn),
        Quantity::Velocity => bin.rise(turn),
    };
    let (sway, up) = (
        f32x4::from_slice(simd, &[bin.sway[0], 0.0, bin.sway[1], 0.0]) * choppiness,
        f32x4::from_slice(simd, &[0.0, 1.0, 0.0, bin.deep_wavenumber()]),
    );
    [up * real - sway * imaginary, up * imaginary + sway * real]
}
