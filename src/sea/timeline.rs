//! How a sea changes with time, beyond its waves' own motion: tide, weather and the current's strength.

use std::sync::Arc;

use glam::DVec2;

use super::gusts;
use super::math::toward;
use super::spectral::modes::Modes;
use super::tide::{Stand, Tide};
use super::weather::Forecast;
use crate::Time;
use crate::preset::Values;
use crate::preset::tables::{Current, Noise, Water, Wind};

#[derive(Debug)]
pub(crate) struct Timeline {
    /// The rest level with no tide and no surge.
    pub mean_rest_m: f64,
    pub tide: Option<Tide>,
    pub forecast: Option<Forecast>,
    pub current: Option<Current>,
    /// The preset's wind, or else the breeze that ripples its noise sea.
    pub breeze_mps: DVec2,
    pub gustiness: f64,
}

impl Timeline {
    pub fn new(values: &Values, modes: &Arc<Modes>, old: Option<&Self>) -> Self {
        let (water, wind) = (values.one::<Water>(), values.all::<Wind>().next());
        let ripples = values.all::<Noise>().map(|noise| (noise.from_deg, noise.ripple_wind_mps));
        let breeze = wind.iter().map(|wind| (wind.from_deg, wind.speed_mps)).chain(ripples).next();
        // No query may allocate.
        std::sync::LazyLock::force(&gusts::GUST_TILE);
        Self {
            mean_rest_m: water.level_m - water.sea_drop_m,
            tide: Tide::of(values),
            forecast: Forecast::new(values, modes, old.and_then(|old| old.forecast.as_ref())),
            current: values.all().next(),
            breeze_mps: breeze.map_or(DVec2::ZERO, |(from_deg, speed_mps)| toward(from_deg) * -speed_mps),
            gustiness: wind.map_or(0.5, |wind| wind.gustiness),
        }
    }

    pub fn stand_at(&self, time: Time) -> Stand {
        self.tide.as_ref().map(|tide| tide.at(time)).unwrap_or_default()
    }

    pub fn rest_level_at(&self, time: Time) -> f64 {
        let surge_m = self.forecast.as_ref().map_or(0.0, |forecast| forecast.surge_m(forecast.span_at(time).at(time)));
        self.mean_rest_m + self.stand_at(time).height_m + surge_m
    }

    /// How far the wind at 10 m has run since the epoch. Clouds, gusts and foam drift with it.
    pub fn wind_run_m(&self, time: Time) -> DVec2 {
        self.forecast.as_ref().map_or(self.breeze_mps * time.as_secs(), |forecast| forecast.wind_run_m(time))
    }
}
