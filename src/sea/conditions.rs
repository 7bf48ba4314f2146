//! A sea at one instant, before any wave is summed: its level, spectrum, wind and current.

use std::sync::Arc;

use glam::DVec2;

use super::coast::Coast;
use super::current::{Currents, Strengths};
use super::events::present::Stirred;
use super::math::smoothstep;
use super::noise::NoiseSea;
use super::spectral::SpectralSea;
use super::spectral::cascade::Place;
use super::spectral::warp::Carried;
use super::tide::Stand;
use super::timeline::Timeline;
use crate::{Preset, Time};

/// The seabed's gradient is taken from four samples this far from the point.
const PUSH_STEP_M: f64 = 12.0;
/// The push is half its full strength on this slope, and is gone in water this deep.
const PUSH_SLOPE: f64 = 0.02;
const PUSH_DEPTH_M: f64 = 15.0;
/// Against a current, waves grow until the sea's RMS slope is this, and then they break. None grows by more than the second.
const BREAKING_SLOPE: f64 = 0.2;
const MOST_GAIN: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Conditions {
    pub time: Time,
    pub preset: Arc<Preset>,
    pub timeline: Arc<Timeline>,
    pub noise: Option<NoiseSea>,
    pub coast: Option<Arc<Coast>>,
    pub currents: Option<Arc<Currents>>,
    pub rest_level_m: f64,
    pub spectral: Arc<SpectralSea>,
    /// The mean wind at 10 m, along x and z.
    pub wind_mps: DVec2,
    pub strengths: Strengths,
    /// What its sea was blended from, or 0.
    pub blend_hash: u64,
    pub stirred: Stirred,
}

impl std::fmt::Debug for Conditions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conditions").field("time", &self.time).field("state", &self.state()).finish_non_exhaustive()
    }
}

impl Conditions {
    /// The same sea at another instant.
    pub fn at(&self, time: Time) -> Self {
        let mut then = Self { time, rest_level_m: self.timeline.rest_level_at(time), ..self.clone() };
        let mut storm_wind_mps = 0.0;
        if let Some(forecast) = &self.timeline.forecast {
            let span = forecast.span_at(time);
            let now = span.at(time);
            (then.spectral, then.wind_mps, storm_wind_mps) =
                (forecast.waves(span), now.weather.wind(), now.surge * now.weather.wind_mps);
        }
        if let Some((currents, table)) = self.currents.as_ref().zip(self.timeline.current.as_ref()) {
            then.strengths = currents.strengths(table, self.timeline.stand_at(time), storm_wind_mps);
        }
        then.stir();
        then
    }

    /// The most that a current multiplies the waves' height by.
    pub fn most_gain(&self) -> f64 {
        let is_even = self.currents.as_ref().is_none_or(|currents| currents.is_even());
        if is_even { 1.0 } else { (BREAKING_SLOPE / self.spectral.rms_slope()).clamp(1.0, MOST_GAIN) }
    }

    /// No crest or trough goes further than this from the rest level.
    pub fn reach_m(&self) -> f64 {
        // Seven standard deviations: one point in 10¹¹ of a Gaussian sea. Crests and surf stand higher.
        let (heights, inland_m) = self
            .coast
            .as_ref()
            .map_or((2.0, 0.0), |coast| (2.5, coast.inland_waves.as_ref().map_or(0.0, NoiseSea::reach_m)));
        heights * self.most_gain() * self.spectral.significant_height_m()
            + self.noise.as_ref().map_or(0.0, NoiseSea::reach_m)
            + inland_m
            + self.events_reach_m()
    }

    /// The sea's own noise, and the inland waves.
    pub fn noise_seas(&self) -> [Option<&NoiseSea>; 2] {
        [self.noise.as_ref(), self.coast.as_ref().and_then(|coast| coast.inland_waves.as_ref())]
    }

    /// Where still water stands over a point.
    pub fn rest_at(&self, point: DVec2) -> f64 {
        let rest_m = self.rest_level_m;
        self.coast.as_ref().map_or(rest_m, |coast| coast.land.site_at(Place::of(point), rest_m).rest_m)
    }

    /// The lowest and the highest that still water stands anywhere.
    pub fn rest_range_m(&self) -> [f64; 2] {
        let [low_m, high_m] =
            self.coast.as_ref().and_then(|coast| coast.land.inland_range_m).unwrap_or([self.rest_level_m; 2]);
        [low_m.min(self.rest_level_m), high_m.max(self.rest_level_m)]
    }

    /// The steady stream that carries the waves. It is that of mean water and fair weather, since a stream that
    /// changed would need its whole history.
    pub fn stream_mps(&self) -> DVec2 {
        let Some((currents, table)) = self.currents.as_ref().zip(self.timeline.current.as_ref()) else {
            return DVec2::ZERO;
        };
        currents.steady_gradient.perp() * currents.strengths(table, Stand::default(), 0.0).mean
    }

    pub fn carried(&self) -> Carried {
        Carried::new(self.stream_mps(), self.time)
    }

    pub fn current_at(&self, point: DVec2) -> DVec2 {
        let flow_mps = self.unswirled_current_at(point);
        self.stirred
            .standing
            .as_ref()
            .map_or(flow_mps, |standing| flow_mps + standing.current_at(Place::of(point)).as_dvec2())
    }

    /// With no whirlpools.
    pub fn unswirled_current_at(&self, point: DVec2) -> DVec2 {
        let river = self.coast.as_ref().and_then(|coast| coast.land.flow_mps.as_ref());
        self.currents.as_ref().map_or(DVec2::ZERO, |currents| currents.current_at(point, self.strengths))
            + river.map_or(DVec2::ZERO, |flow| flow.read(Place::of(point)).as_dvec2())
    }

    pub fn shore_push_at(&self, point: DVec2) -> DVec2 {
        let Some(table) = self.timeline.current.as_ref().filter(|_| self.coast.is_some()) else { return DVec2::ZERO };
        let (uphill, depth_m) = self.bed_about(point);
        uphill / (uphill.length() + PUSH_SLOPE)
            * (table.shore_push_mps * smoothstep(PUSH_DEPTH_M, 0.0, depth_m) * smoothstep(-2.0, 0.0, depth_m))
    }

    /// The seabed's gradient and mean depth, from four samples.
    pub fn bed_about(&self, point: DVec2) -> (DVec2, f64) {
        let Some(coast) = &self.coast else { return (DVec2::ZERO, f64::INFINITY) };
        let [east, west, south, north] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|way| f64::from(coast.land.ground.ground_at(point + way * PUSH_STEP_M)));
        (
            DVec2::new(east - west, south - north) / (2.0 * PUSH_STEP_M),
            self.rest_at(point) - 0.25 * (east + west + south + north),
        )
    }

    #[cfg(feature = "render")]
    pub fn has_rivers(&self) -> bool {
        self.coast.as_ref().is_some_and(|coast| coast.land.flow_mps.is_some())
    }

    /// Whether both are one instant of one sea, leaving out what its bodies have made.
    #[cfg(feature = "render")]
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.time, self.blend_hash, self.stirred.logs[0].hash())
            == (other.time, other.blend_hash, other.stirred.logs[0].hash())
            && Arc::ptr_eq(&self.timeline, &other.timeline)
    }
}
