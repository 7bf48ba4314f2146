//! What an uneven current does to the waves' height: conservation of wave action. Its twin is `shaders/sea/race.wesl`.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec4Swizzles};

use super::Currents;
use crate::sea::conditions::Conditions;
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// At 0 the current stops the waves, and the law has no answer.
pub(crate) const LEAST_ROOT: f32 = 0.05;

#[derive(Debug, Clone)]
pub(crate) struct Race {
    currents: Arc<Currents>,
    /// Each cascade's mean direction of travel over its phase speed.
    pub slownesses: [Vec2; MOVING_CASCADES],
    pub most_gain: f32,
    /// Of the mean flow and of the tidal stream.
    strengths: Vec2,
}

impl Race {
    /// None where the current is the same everywhere.
    pub fn new(sea: &Conditions) -> Option<Self> {
        let currents = sea.currents.clone().filter(|currents| !currents.is_even())?;
        let slowness = |index: usize| {
            let band = &sea.spectral.bands[index];
            let speed_mps = (GRAVITY_MPS2 * band.wavelength_m().min(TAU * sea.spectral.modes.depth_m) / TAU).sqrt();
            (band.travel_m2 / (band.variance_m2 * speed_mps).max(f64::MIN_POSITIVE)).as_vec2()
        };
        Some(Self {
            currents,
            slownesses: std::array::from_fn(slowness),
            most_gain: sea.most_gain() as f32,
            strengths: Vec2::new(sea.strengths.mean as f32, sea.strengths.tidal as f32),
        })
    }

    /// The current, less the steady stream of the open sea. `mapped` is how far the terrain's fields count.
    #[inline]
    pub fn flow_at(&self, place: Place, mapped: f32) -> Vec2 {
        let mut flow_mps = Vec2::ZERO;
        if mapped < 1.0 {
            flow_mps = self.currents.gyres.flow_at(place) * (self.strengths.x * (1.0 - mapped));
        }
        if let Some(flows) = self.currents.flows_mps.as_ref().filter(|_| mapped > 0.0) {
            let both = flows.read(place);
            flow_mps += (both.xy() * self.strengths.x + both.zw() * self.strengths.y) * mapped;
        }
        flow_mps
    }

    /// From the current along the waves' travel, over their phase speed in still water (Longuet-Higgins and Stewart).
    #[inline(always)]
    pub fn gain(&self, following: f32) -> f32 {
        let root = (1.0 + 4.0 * following).max(LEAST_ROOT * LEAST_ROOT).sqrt();
        (2.0 / ((1.0 + root) * root.sqrt())).min(self.most_gain)
    }
}
