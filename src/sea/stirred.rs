//! What all of a sea's events do to it at one instant. Its twin is `shaders/events/sum.wesl`.

use std::sync::Arc;

use glam::DVec2;

use super::Conditions;
use super::coast::breaking::BREAKER_INDEX;
use super::coast::site::Site;
use super::events::horizon::Horizon;
use super::events::passing::{Passing, Setting};
use super::events::standing::Standing;
use super::events::wave::Felt;
use super::math::ease;
use super::spectral::cascade::Place;

/// Events fade out in water shallower than this.
pub(crate) const SHALLOWEST_M: f32 = 0.4;

impl Conditions {
    /// Brings its events to its own time.
    pub(crate) fn stir(&mut self) {
        let is_stirred = self.stirred.has_events() || !self.stirred.pictured.is_empty();
        let standing = || {
            Standing::new(&self.stirred.logs[0], self.time, self.spectral.modes.depth_m, |from, reach_m| {
                self.horizon_of(from, reach_m)
            })
        };
        self.stirred.standing = is_stirred.then(standing).flatten().map(Arc::new);
        self.stirred.passing = is_stirred.then(Arc::default);
    }

    fn horizon_of(&self, from: DVec2, reach_m: f64) -> Option<Horizon> {
        let land = &self.coast.as_ref()?.land;
        land.horizons.about(&land.ground, from, self.rest_at(from), reach_m)
    }

    /// None where none is alive.
    #[inline]
    pub(crate) fn passing(&self) -> Option<&Passing> {
        let build = || {
            let setting = Setting {
                now: self.time,
                depth_m: self.spectral.modes.depth_m,
                is_even: self.coast.is_none() && self.currents.as_ref().is_none_or(|currents| currents.is_even()),
                current_at: &|point| self.unswirled_current_at(point),
                horizon_of: &|from, reach_m| self.horizon_of(from, reach_m),
            };
            Passing::new(self.stirred.logs.each_ref(), &self.stirred.pictured, &setting)
        };
        Some(self.stirred.passing.as_ref()?.get_or_init(build)).filter(|passing| !passing.is_empty())
    }

    /// No event takes the surface further up or down.
    pub(crate) fn events_reach_m(&self) -> f64 {
        let funnels =
            self.stirred.standing.iter().flat_map(|standing| &standing.swirls).map(|swirl| f64::from(swirl.depth_m));
        funnels.sum::<f64>() + self.passing().map_or(0.0, |passing| passing.reach_m)
    }

    /// The share of the waves and the wind that calms leave at a place.
    #[inline]
    pub(crate) fn kept_at(&self, place: Place) -> f32 {
        self.stirred.standing.as_ref().map_or(1.0, |standing| standing.kept_at(place))
    }

    /// What the shallows leave of events that would be this high.
    #[inline]
    pub(super) fn shoaled_share(&self, height_m: f32, site: &Site) -> f32 {
        if self.coast.is_none() {
            return 1.0;
        }
        let depth_m = (site.sea_depth_m + (site.rest_m - self.rest_level_m) as f32).max(1e-3);
        let load = (height_m / (BREAKER_INDEX * depth_m)) * (height_m / (BREAKER_INDEX * depth_m));
        ease(depth_m / SHALLOWEST_M - 0.01) / (1.0 + load * load).sqrt().sqrt()
    }

    /// Their height as a grid of this spacing carries it, but for what `hull` has made.
    #[inline]
    pub(crate) fn events_m(&self, place: Place, site: &Site, spacing_m: f32, hull: u32) -> f32 {
        let funnels_m = self.stirred.standing.as_ref().map_or(0.0, |standing| standing.height_m(place));
        let height_m = funnels_m + self.passing().map_or(0.0, |passing| passing.height_m(place, spacing_m, hull));
        height_m * self.shoaled_share(height_m, site)
    }

    /// What they do under the surface. A funnel's water is at rest in it, but for the swirl.
    pub(crate) fn events_felt(&self, place: Place, site: &Site, below_m: f32, hull: u32) -> Felt {
        let mut felt = self.passing().map(|passing| passing.felt(place, below_m, hull)).unwrap_or_default();
        let funnels_m = self.stirred.standing.as_ref().map_or(0.0, |standing| standing.height_m(place));
        (felt.height_m, felt.head_m) = (felt.height_m + funnels_m, felt.head_m + funnels_m);
        felt.times(self.shoaled_share(felt.height_m, site))
    }
}
