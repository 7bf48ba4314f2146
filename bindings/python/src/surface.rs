//! Snapshots, and the questions that they answer.

use model::glam::DVec2;
use model::{Sample, WaterKind};
use pyo3::prelude::*;

use crate::arrays::{Numbers, Points, array, vector, vectors};
use crate::errors::Raised;

/// The whole sea at one instant. The last axis of `points` is x and z, and an answer has the shape of the others.
#[pyclass(module = "waterline", frozen)]
pub struct Surface(pub model::Surface);

/// Everything about the water over some points, as arrays.
#[pyclass(module = "waterline", frozen, get_all)]
pub struct Samples {
    /// As `Surface.heights_at` gives it.
    height_m: Py<PyAny>,
    /// Where still water would stand.
    rest_m: Py<PyAny>,
    /// The surface's upward unit normal.
    normal: Py<PyAny>,
    /// What the waves give the water at the surface.
    velocity_mps: Py<PyAny>,
    /// The flow to add to that, along x and z.
    current_mps: Py<PyAny>,
    /// The drift that takes floating things toward a shore.
    shore_push_mps: Py<PyAny>,
    /// At 10 m, with its gusts.
    wind_mps: Py<PyAny>,
    /// The ground's height, or NaN where there is no terrain.
    ground_m: Py<PyAny>,
    /// How hard surf is breaking, from 0 to 1.
    breaking: Py<PyAny>,
    /// 1 for sea, 2 for a lake, 3 for a river, 4 for land, and 0 outside the world.
    water: Py<PyAny>,
}

impl Surface {
    /// Other threads of Python's run meanwhile.
    fn each<T: Send>(&self, py: Python<'_>, points: &Points<'_>, ask: impl Fn(DVec2) -> T + Send) -> Vec<T> {
        py.detach(|| points.all().iter().copied().map(ask).collect())
    }
}

#[pymethods]
impl Surface {
    /// The instant that this is a snapshot of.
    #[getter]
    fn time_s(&self) -> f64 {
        self.0.time().as_secs()
    }

    /// This snapshot without the sea's shorter waves, which a ship does not feel. It costs less to ask.
    fn without_waves_shorter_than(&self, length_m: f64) -> PyResult<Self> {
        self.0.without_waves_shorter_than(length_m).raised().map(Self)
    }

    /// The height of the water over one point. Over land, it is where the water would be.
    fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        self.0.height_at(DVec2::new(x_m, z_m))
    }

    /// The same for many points: faster, and the same bytes.
    fn heights_at(&self, py: Python<'_>, points: Numbers<'_>) -> PyResult<Py<PyAny>> {
        let points = Points::of("points", &points)?;
        let mut heights_m = vec![0.0; points.all().len()];
        py.detach(|| self.0.heights_at(points.all(), &mut heights_m));
        array(py, points.shape, heights_m)
    }

    /// Height, normal, velocity, ground and more over each point.
    fn samples_at(&self, py: Python<'_>, points: Numbers<'_>) -> PyResult<Samples> {
        let points = Points::of("points", &points)?;
        let (samples, shape) = (self.each(py, &points, |point| self.0.sample_at(point)), points.shape);
        let numbers = |part: fn(&Sample) -> f64| array(py, shape, samples.iter().map(part).collect());
        let level = |part: fn(&Sample) -> [f64; 2]| vectors(py, shape, samples.iter().map(part).collect());
        let spatial = |part: fn(&Sample) -> [f64; 3]| vectors(py, shape, samples.iter().map(part).collect());
        let kind = |sample: &Sample| sample.water.map_or(0, |kind: WaterKind| kind as u8 + 1);
        Ok(Samples {
            height_m: numbers(|sample| sample.height)?,
            rest_m: numbers(|sample| sample.rest)?,
            normal: spatial(|sample| sample.normal.into())?,
            velocity_mps: spatial(|sample| sample.velocity.into())?,
            current_mps: level(|sample| sample.current.into())?,
            shore_push_mps: level(|sample| sample.shore_push.into())?,
            wind_mps: level(|sample| sample.wind.into())?,
            ground_m: numbers(|sample| sample.ground.unwrap_or(f64::NAN))?,
            breaking: numbers(|sample| sample.breaking)?,
            water: array(py, shape, samples.iter().map(kind).collect())?,
        })
    }

    /// The velocity, in m/s, that the waves give the water that rests so far below the rest level.
    fn orbital_velocities_at(&self, py: Python<'_>, points: Numbers<'_>, depth_m: f64) -> PyResult<Py<PyAny>> {
        let points = Points::of("points", &points)?;
        vectors(py, points.shape, self.each(py, &points, |point| self.0.orbital_velocity_at(point, depth_m).to_array()))
    }

    /// The pressure, in pascals, that the waves add there, by linear theory.
    fn wave_pressures_at(&self, py: Python<'_>, points: Numbers<'_>, depth_m: f64) -> PyResult<Py<PyAny>> {
        let points = Points::of("points", &points)?;
        array(py, points.shape, self.each(py, &points, |point| self.0.wave_pressure_at(point, depth_m)))
    }

    /// Where a ray first meets the water or the land, and whether that is land; or None.
    fn raycast(
        &self,
        py: Python<'_>,
        origin: [f64; 3],
        direction: [f64; 3],
        max_distance_m: f64,
    ) -> Option<(Py<PyAny>, bool)> {
        let hit = py.detach(|| self.0.raycast_with_land(origin.into(), direction.into(), max_distance_m))?;
        Some((vector(py, hit.position), hit.is_land))
    }
}
