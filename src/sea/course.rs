//! How a sea changes with time, beyond its waves' own motion: tide, weather and the current's strength.

use std::sync::Arc;

use glam::DVec2;

use super::current::Strengths;
use super::math::{smoothstep, toward};
use super::spectral::cascade::Place;
use super::spectral::modes::Modes;
use super::tide::{Stand, Tide};
use super::weather::Forecast;
use super::{Sea, gusts, in_world};
use crate::preset::Values;
use crate::preset::tables::{Current, Noise, Water, Wind};
use crate::{Surface, Time};

/// The seabed's gradient is taken from four samples this far from the point.
const PUSH_STEP_M: f64 = 12.0;
/// The push is half its full strength on this slope, and is gone in water this deep.
const PUSH_SLOPE: f64 = 0.02;
const PUSH_DEPTH_M: f64 = 15.0;

#[derive(Debug)]
pub(crate) struct Course {
    /// The rest level with no tide and no surge.
    pub mean_rest_m: f64,
    pub tide: Option<Tide>,
    pub forecast: Option<Forecast>,
    pub current: Option<Current>,
    /// The preset's wind, or else the breeze that ripples its noise sea.
    pub breeze_mps: DVec2,
    pub gustiness: f64,
}

impl Course {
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

    /// How far the wind at 10 m has run since the epoch. Clouds, gusts and foam drift with it.
    pub fn wind_run_m(&self, time: Time) -> DVec2 {
        self.forecast.as_ref().map_or(self.breeze_mps * time.as_secs(), |forecast| forecast.wind_run_m(time))
    }
}

impl Sea {
    /// Where the still sea stands at an instant, in metres: its mean level, tide and surge, less its
    /// drop. It takes no snapshot.
    pub fn rest_level_at(&self, time: Time) -> f64 {
        let surge_m = self.course.forecast.as_ref().map_or(0.0, |forecast| forecast.surge_m(&self.weather_at(time)));
        self.course.mean_rest_m + self.course.stand_at(time).height_m + surge_m
    }

    /// The same sea, with the level, waves, wind and current of one instant in place of its mean ones.
    pub(crate) fn as_at(&self, time: Time) -> Self {
        let mut sea = Self { rest_level_m: self.rest_level_at(time), ..self.clone() };
        let mut storm_wind_mps = 0.0;
        if let Some(forecast) = &self.course.forecast {
            let span = forecast.span_at(time);
            let weather = span.weather_at(time);
            (sea.spectral, sea.wind_mps, storm_wind_mps) = (forecast.waves(span), weather.wind(), weather.wind_mps);
        }
        let currents = self.currents.as_ref().zip(self.course.current.as_ref());
        sea.strengths = currents.map_or(Strengths::default(), |(currents, table)| {
            currents.strengths(table, self.course.stand_at(time), storm_wind_mps)
        });
        sea
    }

    /// The waves of one instant, for all times, with no land, tide or current.
    #[cfg(any(feature = "cli", feature = "render", test))]
    pub(crate) fn offshore(&self, time: Time) -> Self {
        let sea = self.as_at(time);
        let course =
            Course { mean_rest_m: sea.rest_level_m, tide: None, forecast: None, current: None, ..*self.course };
        Self { coast: None, currents: None, course: Arc::new(course), ..sea }
    }

    pub(crate) fn current_at(&self, point: DVec2) -> DVec2 {
        let river = self.coast.as_ref().and_then(|coast| coast.land.flow_mps.as_ref());
        self.currents.as_ref().map_or(DVec2::ZERO, |currents| currents.current_at(point, self.strengths))
            + river.map_or(DVec2::ZERO, |flow| flow.read(Place::of(point)).as_dvec2())
    }

    pub(crate) fn shore_push_at(&self, point: DVec2) -> DVec2 {
        let Some(table) = self.course.current.as_ref().filter(|_| self.coast.is_some()) else { return DVec2::ZERO };
        let (uphill, depth_m) = self.bed_about(point);
        uphill / (uphill.length() + PUSH_SLOPE)
            * (table.shore_push_mps * smoothstep(PUSH_DEPTH_M, 0.0, depth_m) * smoothstep(-2.0, 0.0, depth_m))
    }

    /// The seabed's gradient and mean depth, from four samples.
    pub(crate) fn bed_about(&self, point: DVec2) -> (DVec2, f64) {
        let Some(coast) = &self.coast else { return (DVec2::ZERO, f64::INFINITY) };
        let [east, west, south, north] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|way| f64::from(coast.land.ground.ground_at(point + way * PUSH_STEP_M)));
        (
            DVec2::new(east - west, south - north) / (2.0 * PUSH_STEP_M),
            self.rest_at(point) - 0.25 * (east + west + south + north),
        )
    }
}

impl Surface {
    /// The flow at a point, along x and z in m/s: the sea's current, the tidal stream and any river's.
    /// At sea it has no sources or sinks.
    pub fn current_at(&self, point: DVec2) -> DVec2 {
        if in_world(point) { self.sea.current_at(point) } else { DVec2::NAN }
    }

    /// The slight drift, in m/s, that takes floating things toward a shore. It is no flow of water
    /// and no part of [`current_at`](Self::current_at): add it where things should wash up.
    pub fn shore_push_at(&self, point: DVec2) -> DVec2 {
        if in_world(point) { self.sea.shore_push_at(point) } else { DVec2::NAN }
    }

    /// The wind at 10 m over a point, along x and z in m/s, with the gusts that ruffle the drawn water.
    /// It is zero where the preset has neither a wind nor weather.
    pub fn wind_at(&self, point: DVec2) -> DVec2 {
        let course = &self.sea.course;
        if in_world(point) {
            self.sea.wind_mps * gusts::gust_at(point, course.wind_run_m(self.time()), course.gustiness)
        } else {
            DVec2::NAN
        }
    }
}
