//! The periods and bearings that fronts are baked for.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::sea::math::toward;
use crate::sea::spectral::System;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// The preset's own strongest systems get a front each.
pub(super) const OWN_FRONTS: usize = 3;

/// Weather that matches none of them takes one of these, which come from all round.
pub(super) const SPARE_FRONTS: usize = 6;

pub(super) const SPARE_PERIOD_S: f64 = 9.0;

pub(crate) const MAX_FRONTS: usize = OWN_FRONTS + SPARE_FRONTS;

/// Water shallower than this, at its shallowest in a cell, stops waves at the mean level.
pub(super) const BLOCKING_DEPTH_M: f32 = 0.05;

/// A period and a bearing, rounded so that a small edit keeps its bake.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Approach {
    pub period_s: f64,
    pub from_deg: f64,
}

impl Approach {
    pub fn all_for(systems: &[System]) -> Vec<Self> {
        let mut strongest: Vec<&System> = systems.iter().collect();
        strongest.sort_by(|a, b| b.variance_m2().total_cmp(&a.variance_m2()));
        let mut approaches: Vec<Self> = Vec::new();
        for system in strongest {
            let approach = Self {
                period_s: (system.period_s.max(1.0) * 10.0).round() / 10.0,
                from_deg: system.from_deg.round().rem_euclid(360.0),
            };
            if approaches.len() < OWN_FRONTS && !approaches.contains(&approach) {
                approaches.push(approach);
            }
        }
        let spare =
            |index: usize| Self { period_s: SPARE_PERIOD_S, from_deg: (360 * index / SPARE_FRONTS + 30) as f64 };
        approaches.into_iter().chain((0..SPARE_FRONTS).map(spare)).collect()
    }

    pub fn travel(self) -> DVec2 {
        -toward(self.from_deg)
    }

    pub fn deep_wavelength_m(self) -> f64 {
        GRAVITY_MPS2 * self.period_s * self.period_s / TAU
    }

    /// Greater where this approach is the better one to carry `system`.
    pub fn likeness(self, system: &System) -> f64 {
        self.travel().dot(-toward(system.from_deg)) - 0.5 * libm::log(system.period_s.max(1.0) / self.period_s).abs()
    }
}
