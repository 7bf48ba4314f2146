//! Splashes, wakes, calms, whirlpools and rogue waves.

use model::events::{self, Calm, HullSize, Rogue, Splash, Wake, Whirlpool};
use pyo3::prelude::*;

use crate::arrays::{Numbers, Points, flat};
use crate::errors::{InputError, Raised, time};

/// Something that disturbs the water, for a time and within a reach. Its values are checked when a sea takes it.
#[pyclass(module = "waterline", frozen, eq)]
#[derive(PartialEq)]
pub struct Event(pub events::Event);

#[pymethods]
impl Event {
    /// A cavity that collapses into rings.
    #[staticmethod]
    fn splash(time_s: f64, at: [f64; 2], radius_m: f64, depth_m: f64) -> PyResult<Self> {
        Ok(Self(Splash { time: time(time_s)?, at: at.into(), radius_m, depth_m, maker: 0 }.into()))
    }

    /// The waves of a hull whose middle is at `points` at two or more rising times.
    #[staticmethod]
    fn wake(times_s: Numbers<'_>, points: Numbers<'_>, length_m: f64, beam_m: f64, draft_m: f64) -> PyResult<Self> {
        let (times_s, points) = (flat(&times_s), Points::of("points", &points)?);
        if times_s.len() != points.all().len() {
            let counts = format!("{} times and {} points", times_s.len(), points.all().len());
            return Err(InputError::new_err(format!("wake: there must be one time for each point, not {counts}")));
        }
        let track = times_s.iter().zip(points.all()).map(|(time_s, at)| Ok((time(*time_s)?, *at)));
        let size = HullSize { length_m, beam_m, draft_m };
        Ok(Self(Wake { track: track.collect::<PyResult<_>>()?, size, maker: 0 }.into()))
    }

    /// A place that `keeps` only a share of the waves and the wind: within `radius_m` of one point, or of a polygon.
    #[staticmethod]
    #[pyo3(signature = (start_s, end_s, outline, radius_m, keeps, edge_m = 0.0))]
    fn calm(start_s: f64, end_s: f64, outline: Numbers<'_>, radius_m: f64, keeps: f64, edge_m: f64) -> PyResult<Self> {
        let outline = Points::of("outline", &outline)?.all().to_vec();
        Ok(Self(Calm { outline, radius_m, edge_m, keeps, during: time(start_s)?..time(end_s)? }.into()))
    }

    /// A funnel, whose swirl is fastest at `radius_m`. It turns clockwise, unless `speed_mps` is negative.
    #[staticmethod]
    fn whirlpool(start_s: f64, end_s: f64, at: [f64; 2], radius_m: f64, speed_mps: f64) -> PyResult<Self> {
        Ok(Self(Whirlpool { at: at.into(), radius_m, speed_mps, during: time(start_s)?..time(end_s)? }.into()))
    }

    /// A group of waves that focuses into one crest, `crest_m` above the sea at that time and place.
    #[staticmethod]
    fn rogue(time_s: f64, at: [f64; 2], crest_m: f64, period_s: f64, from_deg: f64) -> PyResult<Self> {
        Ok(Self(Rogue { time: time(time_s)?, at: at.into(), crest_m, period_s, from_deg }.into()))
    }

    /// An event that a peer of the same release has sent, from any language.
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        events::Event::from_bytes(data).raised().map(Self)
    }

    /// A few dozen bytes, to send.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// It changes nothing outside these two times.
    #[getter]
    fn span_s(&self) -> (f64, f64) {
        (self.0.span().start.as_secs(), self.0.span().end.as_secs())
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}
