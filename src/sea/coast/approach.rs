//! The periods and bearings that fronts are baked for.

use glam::DVec2;

use crate::sea::math::toward;
use crate::sea::spectral::System;
use crate::sea::spectral::components::Component;
use crate::sea::spectral::dispersion::{deep_wavenumber, rough_wavenumber};

/// The preset's own strongest systems get a front each.
const OWN_FRONTS: usize = 4;
/// Waves that match none of them take one of these, which come from all round.
const SPARE_FRONTS: usize = 8;
const SPARE_PERIOD_S: f64 = 10.0;
const SPARE_SPREAD_DEG: f64 = 16.0;
#[cfg(feature = "render")]
pub(crate) const MAX_FRONTS: usize = OWN_FRONTS + SPARE_FRONTS;

/// A front is marched at its own frequency and at this many times that.
pub(super) const OVERTONE: f64 = 1.5;
/// Water shallower than this, at its shallowest in a cell, stops waves at the mean level.
pub(super) const BLOCKING_DEPTH_M: f32 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Approach {
    pub period_s: f64,
    pub from_deg: f64,
    pub spread_deg: f64,
}

impl Approach {
    pub fn all_for(systems: &[System]) -> Vec<Self> {
        let mut strongest = Vec::from_iter(systems.iter().filter(|system| system.variance_m2 > 0.0));
        strongest.sort_by(|a, b| b.variance_m2.total_cmp(&a.variance_m2));
        let mut approaches: Vec<Self> = Vec::new();
        for &System { period_s, from_deg, spread_deg, .. } in strongest {
            let approach = Self { period_s, from_deg: from_deg.rem_euclid(360.0), spread_deg };
            if approaches.len() < OWN_FRONTS && !approaches.contains(&approach) {
                approaches.push(approach);
            }
        }
        // Which is the stronger then makes no difference.
        approaches.sort_by(|a, b| a.period_s.total_cmp(&b.period_s).then(a.from_deg.total_cmp(&b.from_deg)));
        let spare = |index: usize| Self {
            period_s: SPARE_PERIOD_S,
            from_deg: (360 * index / SPARE_FRONTS) as f64,
            spread_deg: SPARE_SPREAD_DEG,
        };
        approaches.into_iter().chain((0..SPARE_FRONTS).map(spare)).collect()
    }

    pub fn travel(self) -> DVec2 {
        -toward(self.from_deg)
    }

    /// In radians per metre, of waves at `ratio` times its frequency.
    pub fn wavenumber(self, ratio: f64, depth_m: f64) -> f64 {
        rough_wavenumber(deep_wavenumber(ratio / self.period_s), depth_m)
    }

    /// Which of these carries some waves best. One of the preset's own is preferred, since fewer fronts are quicker.
    pub fn best_for(waves: &Component, approaches: impl ExactSizeIterator<Item = Self>) -> usize {
        let own = approaches.len() - SPARE_FRONTS;
        let misfit = |(index, approach): (usize, Self)| {
            let turn_deg = ((waves.from_deg - approach.from_deg + 180.0).rem_euclid(360.0) - 180.0).abs();
            let octaves = libm::log2(waves.frequency_hz * approach.period_s);
            // Shorter waves feel the bottom only where it is too shallow for their paths to differ much.
            let spare_deg = if index < own { 0.0 } else { 8.0 };
            turn_deg
                + (-14.0 * octaves).max(4.0 * octaves)
                + 0.1 * (waves.spread_deg() - approach.spread_deg).abs()
                + spare_deg
        };
        approaches.enumerate().map(misfit).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

/// Splits what a phase is at a front's frequency and at its overtone into the part that goes as the frequency's
/// square, as in deep water, and the part that goes as the frequency, as in shallow water.
pub(super) fn deep_and_shallow(own: f64, overtone: f64) -> [f64; 2] {
    let deep = (overtone - OVERTONE * own) / (OVERTONE * (OVERTONE - 1.0));
    [deep, own - deep]
}
