//! The open ocean's eddies. Its twin is in `shaders/sea/current.wesl`.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, Vec2};

use crate::sea::math::{random_bits, scattered, toward};
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::phase::unit_circle;

pub(crate) const GYRE_MODES: usize = 8;
/// Wavelengths run from this share of the nominal one to its inverse.
const SHORTEST: f64 = 0.62;
/// The mean speed of such a field over its RMS speed.
const MEAN_OVER_RMS: f64 = 0.9;
const TURN: f64 = 4_294_967_296.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode {
    /// In 2⁻³² turns per metre, and at the origin.
    pub waves: IVec2,
    pub start: u32,
    pub amplitude_m2ps: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Gyres {
    pub modes: [Mode; GYRE_MODES],
    /// No speed passes this.
    pub peak_mps: f64,
}

impl Gyres {
    /// The whole field is turned clockwise about the origin by `turn_deg`.
    pub fn new(seed: u64, mean_mps: f64, length_m: f64, turn_deg: f64) -> Self {
        let (seed, count) = (random_bits(seed, u64::MAX - 4), GYRE_MODES as f64);
        let each_mps = mean_mps / MEAN_OVER_RMS * (2.0 / count).sqrt();
        let mode = |index: usize| {
            // Bearings and lengths are each spread evenly, in different orders.
            let [bearing, length] =
                (0.5 * scattered(seed, index as u64) + 0.5 + DVec2::new(index as f64, (3 * index % GYRE_MODES) as f64))
                    .to_array();
            let wavelength_m = length_m * libm::pow(SHORTEST, 1.0 - 2.0 * length / count);
            let waves = (toward(180.0 * bearing / count + turn_deg) * TURN / wavelength_m).round().as_ivec2();
            Mode {
                waves,
                start: random_bits(!seed, index as u64) as u32,
                amplitude_m2ps: each_mps * wavelength_m / TAU,
            }
        };
        Self { modes: std::array::from_fn(mode), peak_mps: each_mps * count }
    }

    /// The flow as the GPU finds it, for the waves to feel.
    #[inline]
    pub fn flow_at(&self, place: Place) -> Vec2 {
        let gradient = self.modes.iter().fold(Vec2::ZERO, |sum, mode| {
            let (per_metre, whole) = (mode.waves.as_vec2(), mode.waves.wrapping_mul(place.metres.into()));
            let travelled = whole.x.wrapping_add(whole.y).wrapping_add(per_metre.dot(place.offset_m.into()) as i32);
            let [cosine, _] = unit_circle(mode.start.wrapping_add(travelled as u32));
            sum + per_metre * (cosine * (TAU / TURN * mode.amplitude_m2ps) as f32)
        });
        gradient.perp()
    }

    /// The stream function, in m²/s, and its gradient.
    pub fn gyres_at(&self, point: DVec2) -> (f64, DVec2) {
        self.modes.iter().fold((0.0, DVec2::ZERO), |(stream, gradient), mode| {
            let per_metre = mode.waves.as_dvec2() / TURN;
            let (sine, cosine) = libm::sincos(TAU * (per_metre.dot(point) + f64::from(mode.start) / TURN).fract());
            (stream + mode.amplitude_m2ps * sine, gradient + per_metre * (TAU * mode.amplitude_m2ps * cosine))
        })
    }
}
