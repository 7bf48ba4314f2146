//! The moving cascades at one instant, as grids of spline coefficients.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x16};

use super::axes::Axes;
use super::cascade::{BINS, BINS_ACROSS, MAX_WAVES, MOVING_CASCADES, TEXELS};
use super::fft::{Row, inverse_fft};
use super::phase::{phase_after, unit_circle};
use super::{Bin, SpectralSea};
use crate::Time;
use crate::sea::spares::{Borrowed, Spares};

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

/// Room for one field, taken before it is known whether the field will be wanted.
#[derive(Debug, Default)]
pub(crate) struct FieldStorage(Borrowed<Texel>);

impl FieldStorage {
    pub fn for_sea(sea: &SpectralSea) -> Self {
        static SPARES: Spares<Texel> = Spares::new();
        sea.moving_bands().next().map_or_else(Self::default, |_| Self(SPARES.take(MOVING_CASCADES * PADDED * PADDED)))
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
        let texels = storage.0.len().max(count * PADDED * PADDED);
        storage.0.resize(texels, [0.0; 4]);
        for (slot, ((cascade, band), grid)) in sea.moving_bands().zip(storage.0.as_chunks_mut().0).enumerate() {
            cascades[slot] = cascade;
            if band.wavelength_m() > sea.sway_reach_m() {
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

/// A vector holds four whole texels, so the three fields go side by side and nothing is ever shuffled.
#[inline(always)]
fn transform<S: Simd>(simd: S, bins: &[Bin; BINS], microseconds: i64, quantity: (Quantity, f32), grid: &mut Grid) {
    let waves = &bins.as_chunks::<BINS_ACROSS>().0[MAX_WAVES as usize..];
    let nothing = Row { real: f32x16::splat(simd, 0.0), imaginary: f32x16::splat(simd, 0.0) };
    let (mut given, mut rows) = ([nothing; BINS_ACROSS], [nothing; TEXELS]);
    let grid_rows = grid.as_chunks_mut::<PADDED>().0;
    // Along the second axis, for four waves along the first at a time. Until it is read, the result
    // waits in the grid's own first rows: the real parts of each wave, and then the imaginary ones.
    for (four, waiting) in waves.chunks(4).zip(grid_rows.chunks_mut(8)) {
        for (part, bins) in four.iter().enumerate() {
            let turns = turns_of(bins, microseconds);
            for (across, (given, bin)) in given.iter_mut().zip(bins).enumerate() {
                let [real, imaginary] = coefficients(simd, bin, [turns[0][across], turns[1][across]], quantity);
                real.store_slice(&mut given.real.as_chunks_mut::<4>().0[part]);
                imaginary.store_slice(&mut given.imaginary.as_chunks_mut::<4>().0[part]);
            }
        }
        inverse_fft(&given, &mut rows);
        for (part, [real, imaginary]) in waiting.as_chunks_mut().0.iter_mut().enumerate().take(four.len()) {
            for (column, row) in rows.iter().enumerate() {
                (real[column], imaginary[column]) = (row.real.as_chunks().0[part], row.imaginary.as_chunks().0[part]);
            }
        }
    }
    // Along the first axis, with four columns as the real part and the next four as the imaginary one.
    for column in (0..TEXELS).step_by(8) {
        for wave in 0..HALF {
            let (real, imaginary) = (
                grid_rows[2 * wave][column..][..8].as_flattened(),
                grid_rows[2 * wave + 1][column..][..8].as_flattened(),
            );
            let (a, b) = (f32x16::from_slice(simd, &real[..16]), f32x16::from_slice(simd, &imaginary[..16]));
            let (c, d) = (f32x16::from_slice(simd, &real[16..]), f32x16::from_slice(simd, &imaginary[16..]));
            given[HALF - 1 - wave] = Row { real: a + d, imaginary: c - b };
            given[HALF - 1 + wave] = Row { real: a - d, imaginary: c + b };
        }
        inverse_fft(&given, &mut rows);
        for (row, texels) in rows.iter().zip(grid_rows.iter_mut()) {
            let (real, imaginary) = texels[column..][..8].as_flattened_mut().split_at_mut(16);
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
fn coefficients<S: Simd>(simd: S, bin: &Bin, turn: [f32; 2], (quantity, choppiness): (Quantity, f32)) -> [f32x4<S>; 2] {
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
