//! An inverse FFT with one fixed order of operations. Its twin is `shaders/sea/fft.wgsl`.

use std::sync::LazyLock;

use super::cascade::{TEXEL_BITS, TEXELS};
use super::phase::{complex_product, unit_circle};

/// Transforms that are done side by side.
pub(super) const STRIP: usize = 8;

/// One complex number from each transform of a strip.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row {
    pub real: [f32; STRIP],
    pub imaginary: [f32; STRIP],
}

static TWIDDLES: LazyLock<[[f32; 2]; TEXELS / 2]> =
    LazyLock::new(|| std::array::from_fn(|step| unit_circle((step as u32) << TEXEL_BITS)));

/// Where [`inverse_fft`] expects the coefficient of a wave that fits `waves` times across the tile.
#[inline(always)]
pub(super) fn slot_of(waves: i32) -> usize {
    ((waves as u32).reverse_bits() >> TEXEL_BITS) as usize
}

/// Radix 2, unscaled, in place. Two stages are done at once, which halves the trips to memory.
#[inline(always)]
pub(super) fn inverse_fft(rows: &mut [Row; TEXELS]) {
    const { assert!(TEXELS.ilog2() % 2 == 1) };
    let twiddles = &*TWIDDLES;
    for [even, odd] in rows.as_chunks_mut().0 {
        (*even, *odd) = butterfly(*even, *odd, twiddles[0]);
    }
    let mut span = 2;
    while span < TEXELS {
        let stride = TEXELS / (4 * span);
        for block in rows.chunks_exact_mut(4 * span) {
            for step in 0..span {
                let (a, b) = butterfly(block[step], block[step + span], twiddles[2 * step * stride]);
                let (c, d) = butterfly(block[step + 2 * span], block[step + 3 * span], twiddles[2 * step * stride]);
                (block[step], block[step + 2 * span]) = butterfly(a, c, twiddles[step * stride]);
                (block[step + span], block[step + 3 * span]) = butterfly(b, d, twiddles[(step + span) * stride]);
            }
        }
        span *= 4;
    }
}

#[inline(always)]
fn butterfly(even: Row, odd: Row, twiddle: [f32; 2]) -> (Row, Row) {
    let (mut sum, mut difference) = (even, even);
    for lane in 0..STRIP {
        let [real, imaginary] = complex_product([odd.real[lane], odd.imaginary[lane]], twiddle);
        sum.real[lane] += real;
        sum.imaginary[lane] += imaginary;
        difference.real[lane] -= real;
        difference.imaginary[lane] -= imaginary;
    }
    (sum, difference)
}

#[cfg(test)]
mod tests {
    use rustfft::num_complex::Complex64;

    use super::*;

    #[test]
    fn it_agrees_with_rustfft() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut rows = [Row::default(); TEXELS];
        let mut expected = vec![Complex64::ZERO; STRIP * TEXELS];
        for (index, number) in expected.iter_mut().enumerate() {
            let (row, lane) = (&mut rows[slot_of((index % TEXELS) as i32)], index / TEXELS);
            (row.real[lane], row.imaginary[lane]) = (random.f32() - 0.5, random.f32() - 0.5);
            *number = Complex64::new(row.real[lane].into(), row.imaginary[lane].into());
        }
        inverse_fft(&mut rows);
        rustfft::FftPlanner::new().plan_fft_inverse(TEXELS).process(&mut expected);
        for (index, number) in expected.iter().enumerate() {
            let (row, lane) = (&rows[index % TEXELS], index / TEXELS);
            assert!((Complex64::new(row.real[lane].into(), row.imaginary[lane].into()) - number).norm() < 5e-6);
        }
    }
}
