//! An inverse FFT with one fixed order of operations. Its twin is `shaders/sea/fft.wesl`.

use std::sync::LazyLock;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::cascade::{BINS_ACROSS, MAX_WAVES, TEXEL_BITS, TEXELS};
use super::phase::unit_circle;

const QUARTER: usize = TEXELS / 4;

/// One complex number from each of sixteen transforms.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd> {
    pub real: f32x16<S>,
    pub imaginary: f32x16<S>,
}

static TWIDDLES: LazyLock<[[f32; 2]; TEXELS]> =
    LazyLock::new(|| std::array::from_fn(|step| unit_circle((step as u32) << TEXEL_BITS)));

impl<S: Simd> Row<S> {
    /// The sum and the difference.
    #[inline(always)]
    fn and(self, other: Self) -> (Self, Self) {
        (
            Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary },
            Self { real: self.real - other.real, imaginary: self.imaginary - other.imaginary },
        )
    }

    /// The same, with `other` turned a quarter.
    #[inline(always)]
    fn and_turned(self, other: Self) -> (Self, Self) {
        (
            Self { real: self.real - other.imaginary, imaginary: self.imaginary + other.real },
            Self { real: self.real + other.imaginary, imaginary: self.imaginary - other.real },
        )
    }

    #[inline(always)]
    fn times(self, [cosine, sine]: [f32; 2]) -> Self {
        Self { real: self.real * cosine - self.imaginary * sine, imaginary: self.real * sine + self.imaginary * cosine }
    }
}

/// Unscaled, from waves that fit from -[`MAX_WAVES`] to [`MAX_WAVES`] times across the tile.
#[inline(always)]
pub(super) fn inverse_fft<S: Simd>(waves: &[Row<S>; BINS_ACROSS], texels: &mut [Row<S>; TEXELS]) {
    const { assert!(TEXELS == 128 && MAX_WAVES as usize == QUARTER) };
    let twiddles = &*TWIDDLES;
    // Half of the coefficients are zero, which makes the first two stages one sum and one difference.
    for (index, four) in texels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let wave = (index as u8).reverse_bits() as usize >> 3;
        let (forward, backward) = (waves[QUARTER + wave], waves[wave]);
        let (sum, difference) = if wave == 0 { waves[2 * QUARTER].and(backward) } else { (backward, backward) };
        (four[0], four[2]) = forward.and(sum);
        let (plus, minus) = forward.and_turned(difference);
        (four[1], four[3]) = if wave == 0 { (plus, minus) } else { (minus, plus) };
    }
    join_fours::<S, 4>(texels, twiddles);
    join_fours::<S, 16>(texels, twiddles);
    let (low, high) = texels.split_at_mut(TEXELS / 2);
    for ((low, high), twiddle) in low.iter_mut().zip(high).zip(twiddles) {
        (*low, *high) = low.and(high.times(*twiddle));
    }
}

/// Makes each four transforms of length `SPAN` into one.
#[inline(always)]
fn join_fours<S: Simd, const SPAN: usize>(rows: &mut [Row<S>; TEXELS], twiddles: &[[f32; 2]; TEXELS]) {
    for block in rows.chunks_exact_mut(4 * SPAN) {
        for step in 0..SPAN {
            let turn = step * (QUARTER / SPAN);
            let (a, b) = block[step].and(block[step + SPAN].times(twiddles[2 * turn]));
            let (c, d) =
                block[step + 2 * SPAN].times(twiddles[turn]).and(block[step + 3 * SPAN].times(twiddles[3 * turn]));
            (block[step], block[step + 2 * SPAN]) = a.and(c);
            (block[step + SPAN], block[step + 3 * SPAN]) = b.and_turned(d);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rustfft::num_complex::Complex64;

    use super::*;

    fn compare<S: Simd>(simd: S) {
        let (mut random, mut expected) = (fastrand::Rng::with_seed(1), vec![Complex64::ZERO; TEXELS]);
        let waves: [Row<S>; BINS_ACROSS] = std::array::from_fn(|index| {
            let (real, imaginary) = (random.f32() - 0.5, random.f32() - 0.5);
            expected[(index + 3 * QUARTER) % TEXELS] = Complex64::new(real.into(), imaginary.into());
            Row { real: f32x16::splat(simd, real), imaginary: f32x16::splat(simd, imaginary) }
        });
        let mut texels = [waves[0]; TEXELS];
        inverse_fft(&waves, &mut texels);
        rustfft::FftPlanner::new().plan_fft_inverse(TEXELS).process(&mut expected);
        for (row, number) in texels.iter().zip(expected) {
            assert!((Complex64::new(row.real[5].into(), row.imaginary[5].into()) - number).norm() < 5e-6);
        }
    }

    #[test]
    fn it_agrees_with_rustfft() {
        dispatch!(Level::new(), simd => compare(simd));
    }
}
