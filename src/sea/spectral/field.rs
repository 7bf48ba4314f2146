//! The moving cascades at one instant, as grids of spline coefficients.

use fearless_simd::{Level, dispatch};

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

/// Room for one field, taken before it is known whether the field will be wanted.
#[derive(Debug, Default)]
pub(crate) struct FieldStorage(Vec<Texel>);

impl FieldStorage {
    pub fn for_sea(sea: &SpectralSea) -> Self {
        Self(Vec::with_capacity(sea.moving_bands().count() * PADDED * PADDED))
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    texels: Vec<Texel>,
    /// The cascade of each grid.
    cascades: [usize; MOVING_CASCADES],
    /// How many grids hold waves long enough to matter while a point is still far from found.
    pub(super) coarse: usize,
}

impl Field {
    pub fn new(level: Level, sea: &SpectralSea, time: Time, quantity: Quantity, storage: FieldStorage) -> Self {
        let mut field = Self { texels: storage.0, cascades: [0; MOVING_CASCADES], coarse: 0 };
        let sway_m = sea.sway_reach_m();
        for (slot, (cascade, band)) in sea.moving_bands().enumerate() {
            field.cascades[slot] = cascade;
            if band.wavelength_m() > 1.7 * sway_m {
                field.coarse = slot + 1;
            }
            field.texels.resize((slot + 1) * PADDED * PADDED, [0.0; 4]);
            let grid = &mut field.texels.as_chunks_mut().0[slot];
            dispatch!(level, _simd => transform(sea.bins_of(cascade), time.as_micros(), quantity, grid));
        }
        field
    }

    pub fn is_empty(&self) -> bool {
        self.texels.is_empty()
    }

    /// Each cascade's index and grid. A grid's rows follow the tile's first axis.
    #[inline(always)]
    pub(super) fn grids(&self) -> impl ExactSizeIterator<Item = (usize, &Grid)> {
        self.cascades.iter().copied().zip(self.texels.as_chunks().0)
    }
}

/// Two complex transforms give the three real fields: x + iy, and z.
#[inline(always)]
fn transform(bins: &[Bin; BINS], microseconds: i64, quantity: Quantity, grid: &mut Grid) {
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
    for (pair, carries_height) in [1.0, 0.0].into_iter().enumerate() {
        // By strip of texels along the second axis, then by wave along the first.
        let mut halfway = [[Row::default(); BINS_ACROSS]; TEXELS / STRIP];
        for first in (0..BINS_ACROSS).step_by(STRIP) {
            let lanes = STRIP.min(BINS_ACROSS - first);
            let mut rows = [Row::default(); TEXELS];
            for across in 0..BINS_ACROSS {
                let row = &mut rows[slot_of(across as i32 - MAX_WAVES)];
                for lane in 0..lanes {
                    let bin = (first + lane) * BINS_ACROSS + across;
                    let gain = bins[bin].sway[pair] + carries_height;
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
        for (strip, waves) in halfway.iter().enumerate() {
            let mut rows = [Row::default(); TEXELS];
            for (along, wave) in waves.iter().enumerate() {
                rows[slot_of(along as i32 - MAX_WAVES)] = *wave;
            }
            inverse_fft(&mut rows);
            for (row, texels) in rows.iter().zip(grid.as_chunks_mut::<PADDED>().0) {
                for (lane, texel) in texels[strip * STRIP..][..STRIP].iter_mut().enumerate() {
                    texel.as_chunks_mut().0[pair] = [row.real[lane], row.imaginary[lane]];
                }
            }
        }
    }
    for row in grid.as_chunks_mut::<PADDED>().0 {
        row.copy_within(..PADDED - TEXELS, TEXELS);
    }
    grid.copy_within(..(PADDED - TEXELS) * PADDED, TEXELS * PADDED);
}
