//! Currents: the perpendicular gradient of a stream function, so they have no sources or sinks.
//! Its twin is `shaders/sea/current.wesl`.

pub(crate) mod gyres;
mod multigrid;
pub(crate) mod race;
mod shores;
mod steering;
pub(crate) mod stretch;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, Vec4};

use super::coast::Land;
use super::lattice::Grid;
use super::math::{hash_of_shown, smoothstep, toward};
use super::tide::{Stand, Tide};
use crate::preset::Values;
use crate::preset::tables::{Current, Root, SEASONS};
use gyres::Gyres;
pub(crate) use steering::Steering;

const SEASON_TURN_DEG: f64 = 15.0;
/// From spring to winter.
const SEASON_SCALES: [f64; 4] = [0.95, 0.8, 1.1, 1.25];
/// High water strengthens the current by this share, and low water weakens it as much.
const TIDE_SWING: f64 = 0.25;
/// A storm strengthens it by up to this factor, between these winds.
const STORM_GAIN: f64 = 1.6;
const STORM_WINDS_MPS: [f64; 2] = [8.0, 24.0];

/// Everything that [`Currents`] depend on, but for the land.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Forcing {
    table: Current,
    seed: u64,
    /// How far the tide falls below the mean level.
    ebb_m: f64,
}

impl Forcing {
    pub fn of(values: &Values, tide: Option<&Tide>) -> Option<Self> {
        // These three take effect as a query is answered.
        let table = Current { tidal_mps: 0.0, limit_mps: 0.0, shore_push_mps: 0.0, ..values.all().next()? };
        Some(Self { table, seed: values.one::<Root>().seed as u64, ebb_m: tide.map_or(0.0, Tide::reach_m) })
    }

    pub fn key(&self) -> u64 {
        hash_of_shown(self)
    }

    fn gyres(&self) -> Gyres {
        let Self { table, seed, .. } = self;
        let season = SEASONS.iter().position(|season| *season == table.season).expect("the season was checked");
        Gyres::new(
            *seed,
            table.speed_mps * SEASON_SCALES[season],
            1000.0 * table.gyre_km,
            SEASON_TURN_DEG * season as f64,
        )
    }
}

#[derive(Debug)]
pub(crate) struct Currents {
    pub forcing: Forcing,
    pub gyres: Gyres,
    /// The gradient of the steady stream's stream function, wherever that is not baked.
    pub steady_gradient: DVec2,
    pub steering: Option<(Arc<Land>, Steering)>,
    /// For the waves to feel, over a terrain: the mean flow less the steady stream, and a tidal stream of 1 m/s.
    pub flows_mps: Option<Grid<Vec4>>,
}

/// What the two stream functions are multiplied by at one instant.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Strengths {
    pub mean: f64,
    /// In m/s. It is negative on the ebb.
    pub tidal: f64,
}

impl Currents {
    pub fn new(forcing: Forcing, land: Option<&Arc<Land>>) -> Self {
        let (table, gyres) = (&forcing.table, forcing.gyres());
        let [steady, flood] = [(table.steady_toward_deg, table.steady_mps), (table.flood_toward_deg, 1.0)]
            .map(|(bearing_deg, speed_mps)| -toward(bearing_deg).perp() * speed_mps);
        let steering = land.map(|land| (land.clone(), Steering::solve(land, forcing.ebb_m, &gyres, steady, flood)));
        let steady_gradient = steering.as_ref().map_or(steady, |(_, steering)| steering.steady_gradient);
        let flows_mps = steering.as_ref().map(|(_, steering)| {
            Grid::from_fn(steering.even, |node| {
                let point = steering.even.point_of(node);
                let (stream, gradient) = gyres.gyres_at(point);
                let open = (stream + steady_gradient.dot(point), gradient + steady_gradient);
                let [mean, tidal] = steering.gradients_at(point, open);
                Vec4::from(((mean - steady_gradient).perp().as_vec2(), tidal.perp().as_vec2()))
            })
        });
        Self { gyres, steady_gradient, steering, flows_mps, forcing }
    }

    /// From what [`new`](Self::new) once worked out.
    pub fn baked(forcing: Forcing, steering: (Arc<Land>, Steering), flows_mps: Grid<Vec4>) -> Self {
        let (gyres, steady_gradient) = (forcing.gyres(), steering.1.steady_gradient);
        Self { gyres, steady_gradient, steering: Some(steering), flows_mps: Some(flows_mps), forcing }
    }

    pub fn is_even(&self) -> bool {
        self.steering.is_none() && self.gyres.peak_mps == 0.0
    }

    pub fn is_made_from(&self, forcing: &Forcing, land: Option<&Arc<Land>>) -> bool {
        self.forcing == *forcing && self.steering.as_ref().map(|(own, _)| Arc::as_ptr(own)) == land.map(Arc::as_ptr)
    }

    /// `storm_wind_mps` is 0 where the weather has no keyframes.
    pub fn strengths(&self, table: &Current, tide: Stand, storm_wind_mps: f64) -> Strengths {
        let storm = 1.0 + (STORM_GAIN - 1.0) * smoothstep(STORM_WINDS_MPS[0], STORM_WINDS_MPS[1], storm_wind_mps);
        let (mean, tidal) = (storm * (1.0 + TIDE_SWING * tide.fullness), table.tidal_mps * tide.flood);
        let open_mps = self.gyres.peak_mps + table.steady_mps;
        let [mean_mps, tidal_gain] = self
            .steering
            .as_ref()
            .map_or([open_mps, 0.0], |(_, steering)| [steering.peaks[0].max(open_mps), steering.peaks[1]]);
        // Clamping the vectors instead would make them diverge.
        let scale = table.limit_mps / table.limit_mps.max(mean * mean_mps + tidal.abs() * tidal_gain);
        Strengths { mean: mean * scale, tidal: tidal * scale }
    }

    /// Says so if the speed limit slows the field in fair weather, or a strait is too narrow to flow.
    pub fn warnings(&self, table: &Current) -> impl Iterator<Item = String> + use<> {
        let flood = f64::from(self.forcing.ebb_m > 0.0);
        let scale = self.strengths(table, Stand { flood, ..Stand::default() }, 0.0).mean;
        let slowed = (scale < 0.95)
            .then(|| format!("`current.limit_mps` slows the whole current to {:.0}% of its speed", 100.0 * scale));
        let shut = self.steering.as_ref().and_then(|(_, steering)| {
            let (point, width_m) = (steering.shut?, f64::from(2 * shores::SPLINE_REACH + 3) * steering.even.spacing_m());
            Some(format!("no current passes x = {:.0} m, z = {:.0} m: on this terrain a strait must be {width_m:.0} m wide at low water", point.x, point.y))
        });
        slowed.into_iter().chain(shut)
    }

    /// In m/s along x and z.
    pub fn current_at(&self, point: DVec2, strengths: Strengths) -> DVec2 {
        let (stream, gradient) = self.gyres.gyres_at(point);
        let (stream, gradient) = (stream + self.steady_gradient.dot(point), gradient + self.steady_gradient);
        let Some((_, steering)) = &self.steering else { return (gradient * strengths.mean).perp() };
        let [mean, tidal] = steering.gradients_at(point, (stream, gradient));
        (mean * strengths.mean + tidal * strengths.tidal).perp()
    }
}
