//! Fixed-point phases, exact at any time. Its twin is `shaders/sea/phase.wesl`.

use std::f32::consts::TAU;

/// Taylor coefficients from the highest power down. On ±π/4 their error is below an f32's rounding.
pub(crate) const SINE_SERIES: [f32; 4] = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0];
pub(crate) const COSINE_SERIES: [f32; 4] = [1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -1.0 / 2.0];
/// A rate of one turn a second, in 2⁻⁶⁴ turns a microsecond.
pub(crate) const RATE_PER_HZ: f64 = 18_446_744_073_709_551_616.0 / 1e6;

/// The phase, in 2⁻³² turns, that `rate` reaches after `microseconds`.
#[inline(always)]
pub(crate) fn phase_after(rate: u64, microseconds: i64) -> u32 {
    (rate.wrapping_mul(microseconds as u64) >> 32) as u32
}

/// Cosine and sine of a phase in 2⁻³² turns.
#[inline(always)]
pub(crate) fn unit_circle(phase: u32) -> [f32; 2] {
    let quadrant = phase.wrapping_add(1 << 29) >> 30;
    let x = phase.wrapping_sub(quadrant << 30) as i32 as f32 * (TAU / 4_294_967_296.0);
    let square = x * x;
    let series = |[a, b, c, d]: [f32; 4]| (((a * square + b) * square + c) * square + d) * square + 1.0;
    let (cosine, sine) = (series(COSINE_SERIES), series(SINE_SERIES) * x);
    let [cosine, sine] = if quadrant & 1 == 1 { [-sine, cosine] } else { [cosine, sine] };
    if quadrant & 2 == 2 { [-cosine, -sine] } else { [cosine, sine] }
}

#[inline(always)]
pub(crate) fn complex_product(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_follows_the_standard_library_all_round_the_circle() {
        for phase in (0..=u32::MAX).step_by(65_521) {
            let (sine, cosine) = (f64::from(phase) / 4_294_967_296.0 * std::f64::consts::TAU).sin_cos();
            let [x, y] = unit_circle(phase).map(f64::from);
            assert!((x - cosine).abs() < 2e-7 && (y - sine).abs() < 2e-7, "{phase}");
        }
    }
}
