//! Textbook results, worked apart from the model.

use std::f64::consts::{PI, TAU};

use rustfft::num_complex::Complex64;

pub const GRAVITY: f64 = 9.81;

/// By bisection on ω² = g k tanh(k h).
pub fn wavenumber(frequency_hz: f64, depth_m: f64) -> f64 {
    let is_too_short = |k: f64| GRAVITY * k * (k * depth_m).tanh() > (TAU * frequency_hz).powi(2);
    let halve = |[low, high]: [f64; 2], _| {
        if is_too_short(low.midpoint(high)) { [low, low.midpoint(high)] } else { [low.midpoint(high), high] }
    };
    (0..60).fold([0.0, 50.0], halve)[1]
}

/// What linear shoaling multiplies energy by.
pub fn shoaling(frequency_hz: f64, depth_m: f64) -> f64 {
    let slowness = |depth_m: f64| {
        let k = wavenumber(frequency_hz, depth_m);
        k / (1.0 + 2.0 * k * depth_m / (2.0 * k * depth_m).min(100.0).sinh())
    };
    slowness(depth_m) / slowness(4000.0)
}

/// JONSWAP's shape, with no scale.
pub fn jonswap(frequency_hz: f64, peak_hz: f64, gamma: f64) -> f64 {
    let (ratio, width) = (frequency_hz / peak_hz, if frequency_hz < peak_hz { 0.07 } else { 0.09 });
    ratio.powi(-5) * (-1.25 * ratio.powi(-4)).exp() * gamma.powf((-0.5 * ((ratio - 1.0) / width).powi(2)).exp())
}

/// Sommerfeld's height behind a rigid half-plane (Penney and Price), `wavelengths` from its tip. Both angles are from
/// the wall's lee side.
pub fn sommerfeld(wavelengths: f64, angle: f64, source_angle: f64) -> f64 {
    let term = |apart: f64, sigma_sign: f64| {
        let sigma = sigma_sign * 2.0 * (2.0 * wavelengths).sqrt() * (0.5 * apart).sin();
        let step = |index: i32| Complex64::cis(-0.5 * PI * (sigma * (f64::from(index) + 0.5) / 2000.0).powi(2));
        let fresnel = 0.5 + Complex64::new(0.5, 0.5) * (0..2000).map(step).sum::<Complex64>() * (sigma / 2000.0);
        fresnel * Complex64::cis(-TAU * wavelengths * apart.cos())
    };
    (term(angle - source_angle, 1.0) + term(angle + source_angle, -1.0)).norm()
}

/// Forristall's (2000) crest, over Hs, that a share of short-crested waves in deep water exceed.
pub fn forristall(significant_m: f64, mean_period_s: f64, share: f64) -> f64 {
    let steepness = TAU * significant_m / (GRAVITY * mean_period_s * mean_period_s);
    (0.3536 + 0.2568 * steepness) * (-share.ln()).powf(1.0 / (2.0 - 1.7912 * steepness))
}

/// Longuet-Higgins and Stewart's gain in height on a current that flows with the waves.
pub fn wave_action(period_s: f64, current_mps: f64) -> f64 {
    let still = GRAVITY * period_s / TAU;
    let speed = 0.5 * still * (1.0 + (1.0 + 4.0 * current_mps / still).sqrt());
    still / (speed * (speed + 2.0 * current_mps)).sqrt()
}
