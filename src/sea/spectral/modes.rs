//! What a seed and a depth fix about every wave. Sliders and weather change only amplitudes.

use std::f64::consts::PI;

use super::cascade::{BINS, CASCADES, TEXELS, shares, waves_of};
use super::dispersion::frequency_hz;
use super::phase::{RATE_PER_HZ, unit_circle};
use crate::sea::math::random_bits;

/// A spectrum is tabulated on rings, evenly spaced in the logarithm of the wavenumber.
pub(crate) const RINGS: usize = 1040;
pub(crate) const RINGS_PER_E_FOLD: f64 = 80.0;

/// The wavenumber of a ring, in radians per metre. Ring 0 is half as many waves as the first tile holds.
pub(crate) fn wavenumber_of(ring: f64) -> f64 {
    0.5 * CASCADES[0].fundamental() * libm::exp(ring / RINGS_PER_E_FOLD)
}

pub(crate) fn ring_of(wavenumber: f64) -> f64 {
    libm::log(wavenumber / wavenumber_of(0.0)) * RINGS_PER_E_FOLD
}

#[derive(Debug, Clone)]
pub(crate) struct Ring {
    pub wavenumber: f64,
    pub frequency_hz: f64,
    pub width_hz: f64,
    pub shares: [f64; CASCADES.len()],
}

/// One travelling wave.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode {
    pub wavenumber: f32,
    /// Horizontal over vertical motion, along x and z. Its length exceeds 1 in shallow water.
    pub sway: [f32; 2],
    /// The phase at the origin at time zero, as a unit complex number.
    pub start: [f32; 2],
    /// What the amplitude is multiplied by, so that the spline's smoothing gives it back.
    pub sharpen: f32,
    /// In 2⁻⁶⁴ turns a microsecond.
    pub rate: u64,
}

#[derive(Debug)]
pub(crate) struct Modes {
    pub seed: u64,
    pub depth_m: f64,
    pub rings: Vec<Ring>,
    /// Every bin of the first cascade, then of the second, and so on.
    pub waves: Vec<Mode>,
}

impl Modes {
    pub fn new(seed: u64, depth_m: f64) -> Self {
        let ring = |index: usize| {
            let frequency = |offset: f64| frequency_hz(wavenumber_of(index as f64 + offset), depth_m);
            Ring {
                wavenumber: wavenumber_of(index as f64),
                frequency_hz: frequency(0.0),
                width_hz: frequency(0.5) - frequency(-0.5),
                shares: shares(wavenumber_of(index as f64)),
            }
        };
        let stream = random_bits(seed, u64::MAX - 2);
        let sharpen: Vec<f32> =
            (0..BINS).map(|bin| waves_of(bin).map(spline_response)).map(|[u, v]| (1.0 / (u * v)) as f32).collect();
        let mode = |index: usize| {
            let vector = CASCADES[index / BINS].wave_vector(index % BINS);
            let wavenumber = vector.length();
            let sway = if wavenumber > 0.0 { vector / (wavenumber * libm::tanh(wavenumber * depth_m)) } else { vector };
            Mode {
                wavenumber: wavenumber as f32,
                sway: sway.as_vec2().to_array(),
                start: unit_circle(random_bits(stream, index as u64) as u32),
                sharpen: sharpen[index % BINS],
                rate: (frequency_hz(wavenumber, depth_m) * RATE_PER_HZ) as u64,
            }
        };
        Self {
            seed,
            depth_m,
            rings: (0..RINGS).map(ring).collect(),
            waves: (0..CASCADES.len() * BINS).map(mode).collect(),
        }
    }
}

/// How much of a wave a cubic B-spline lets through.
fn spline_response(waves: i32) -> f64 {
    let x = PI * f64::from(waves) / TEXELS as f64;
    let sinc = if waves == 0 { 1.0 } else { libm::sin(x) / x };
    (sinc * sinc) * (sinc * sinc)
}
