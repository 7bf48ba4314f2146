//! The wave that is breaking over a place: which kind it is, and how far it has got. None of this moves the surface.
//! The twin of its plunge is in `shaders/water/breakers.wesl`.

use std::f32::consts::TAU;

use glam::Vec2;

use super::breaking::WAVENUMBER_PER_HZ2;
use super::surf::Surf;
use crate::sea::math::ease;
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// A crest lets go at this overload.
pub(crate) const ONSET: f32 = 0.8;
/// A wave spills below the first of these Iribarren numbers, and surges above the second (Battjes).
pub(crate) const LEAST_PLUNGING: f32 = 0.5;
pub(crate) const MOST_PLUNGING: f32 = 3.3;
/// A lip takes this many times a free fall from the crest to land, since it is thrown upward.
pub(crate) const FLIGHT: f32 = 1.4;
/// A roller's water goes this share of the wave's speed faster than the wave alone would take it.
const ROLLING: f32 = 0.6;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Breaker {
    /// How far ahead of the middle of its face the place is, from -0.5 to 0.5 of a wave.
    pub turns: f32,
    pub travel: Vec2,
    pub speed_mps: f32,
    pub period_s: f32,
    /// From trough to crest; and as it would be in deep water.
    pub height_m: f32,
    pub offered_m: f32,
    /// How far the crest is behind the middle of the face.
    pub lag_m: f32,
    pub overload: f32,
    /// Of the bed that it has just crossed, and the depth here.
    pub slope: f32,
    pub depth_m: f32,
    /// 1 if it plunges, and 0 if it spills or surges.
    pub plunging: f32,
    /// How far a crest here has come since it let go; and that over how far it comes while its lip is in the air.
    pub run_m: f32,
    pub progress: f32,
}

impl Breaker {
    /// From 0 to 1: how hard the water here is breaking. It is greatest on the face, and dies away behind the crest.
    pub fn hardness(&self) -> f32 {
        let on_face = ease((0.08 - self.turns) / 0.06) * ease(1.0 + (self.turns + 0.04) / 0.2);
        ease((self.overload - ONSET) / 0.25) * ease(self.height_m / 0.3) * on_face
    }

    /// What the roller adds to the water's velocity, `below_m` under the surface.
    pub fn rolling_mps(&self, below_m: f32) -> Vec2 {
        self.travel * (ROLLING * self.speed_mps * self.hardness() * ease(1.0 - below_m / (self.height_m + 0.5)))
    }
}

impl Surf {
    /// None where the water is too deep for any wave to break.
    pub fn breaker_at(&self, place: Place, kept: f32, depth_m: f32) -> Option<Breaker> {
        self.may_break_in(depth_m).then_some(())?;
        let (wave, broken) = self.broken_at(place, kept);
        let wavenumbers = Vec2::new(wave.value.perp_dot(wave.changes[0]), wave.value.perp_dot(wave.changes[1]))
            / wave.value.length_squared();
        let (travel, depth_m) = (wavenumbers.try_normalize()?, depth_m.max(0.0));
        let (base_m, gravity) = (3.0 * depth_m + 2.0, GRAVITY_MPS2 as f32);
        let slope = ((self.site_at(place.moved(travel * -base_m)).sea_depth_m - depth_m) / base_m).max(0.01);
        let (height_m, frequency_hz) = (broken.whole_m, broken.frequency_hz);
        let iribarren = slope / ((height_m + 0.01) * frequency_hz * frequency_hz * (WAVENUMBER_PER_HZ2 / TAU)).sqrt();
        // By Green's law, the overload goes as the depth to the power of -5/4.
        let run_m = depth_m * (1.0 - ONSET / broken.overload.max(0.1)) / (1.25 * slope);
        let speed_mps = (gravity * (depth_m + 0.5 * height_m + 0.01)).sqrt();
        Some(Breaker {
            turns: libm::atan2f(wave.value.y, wave.value.x) / TAU,
            travel,
            speed_mps,
            period_s: frequency_hz.recip(),
            height_m,
            offered_m: broken.offered_m,
            lag_m: (2.0 * broken.crest_lag / wavenumbers.length()).min(2.0 * height_m),
            overload: broken.overload,
            slope,
            depth_m,
            plunging: ease(2.0 * iribarren / LEAST_PLUNGING - 1.5) * ease(3.5 - 3.0 * iribarren / MOST_PLUNGING),
            run_m,
            progress: run_m / (speed_mps * FLIGHT * (2.0 * (height_m + 0.01) / gravity).sqrt()),
        })
    }
}
