//! Bodies that float, and vessels to steer.

use model::bodies::{self, Helm, Mount};
use pyo3::prelude::*;

use crate::arrays::vector;
use crate::camera::Camera;
use crate::errors::{InputError, Raised, chosen, time};
use crate::sea::Sea;

/// The bodies of a sea's preset. They step 60 times a second, so the same calls give the same bytes on every machine.
#[pyclass(module = "waterline")]
#[derive(Clone)]
pub struct Bodies(pub bodies::Bodies);

/// Where a body is and how it moves, in the world's axes.
#[pyclass(module = "waterline", frozen, get_all)]
pub struct Motion {
    /// Of its origin.
    position: Py<PyAny>,
    /// From its own axes to the world's, as a quaternion x, y, z, w. A built-in has y up and its bow toward -z.
    rotation: Py<PyAny>,
    /// Of its centre of mass.
    velocity_mps: Py<PyAny>,
    angular_velocity_radps: Py<PyAny>,
}

/// What an inertial measurement unit at a body's origin reads, in the body's own axes.
#[pyclass(module = "waterline", frozen, get_all)]
pub struct Reading {
    angular_velocity_radps: Py<PyAny>,
    /// At rest it is 9.81 upward.
    acceleration_mps2: Py<PyAny>,
}

/// A body, by its number or its name.
#[derive(FromPyObject)]
enum Which {
    Number(usize),
    Name(String),
}

impl Bodies {
    /// What `get` gives for a body's number, if there is such a body.
    fn of<T>(&self, body: &Which, get: impl FnOnce(usize) -> Option<T>) -> PyResult<T> {
        match body {
            Which::Number(number) => get(*number).ok_or_else(|| format!("has the number {number}")),
            Which::Name(name) => self.0.named(name).and_then(get).ok_or_else(|| format!("is called `{name}`")),
        }
        .map_err(|cause| InputError::new_err(format!("bodies: none {cause}")))
    }
}

#[pymethods]
impl Bodies {
    #[new]
    #[pyo3(signature = (sea, first_s = 0.0))]
    fn new(py: Python<'_>, sea: &Sea, first_s: f64) -> PyResult<Self> {
        let first = time(first_s)?;
        py.detach(|| bodies::Bodies::new(&sea.0, first)).raised().map(Self)
    }

    /// Steps on to an instant. To go back once you have steered or pushed, keep a `copy`.
    fn advance_to(&mut self, py: Python<'_>, time_s: f64) -> PyResult<()> {
        let time = time(time_s)?;
        py.detach(|| self.0.advance_to(time)).raised()
    }

    /// Takes a body's helm from the next step on. Throttle and rudder run from -1 to 1: ahead and starboard are positive.
    #[pyo3(signature = (body, throttle = 0.0, rudder = 0.0, sailing = false))]
    fn steer(&mut self, body: Which, throttle: f64, rudder: f64, sailing: bool) -> PyResult<()> {
        self.0.steer(self.of(&body, Some)?, Some(Helm { throttle, rudder, sailing })).raised()
    }

    /// Gives a body's helm back to its table.
    fn leave_helm(&mut self, body: Which) -> PyResult<()> {
        self.0.steer(self.of(&body, Some)?, None).raised()
    }

    /// Gives a body an impulse in newton seconds during the next step, at a point in the world.
    fn push(&mut self, body: Which, impulse_ns: [f64; 3], at: [f64; 3]) -> PyResult<()> {
        self.0.push(self.of(&body, Some)?, impulse_ns.into(), at.into()).raised()
    }

    /// Lets one more body go at the next step, and gives its number. `keys` is the text of a `[[body]]` table.
    fn add(&mut self, py: Python<'_>, keys: &str) -> PyResult<usize> {
        py.detach(|| self.0.add(keys)).raised()
    }

    /// Takes a body away.
    fn remove(&mut self, body: Which) -> PyResult<()> {
        self.0.remove(self.of(&body, Some)?).raised()
    }

    /// Goes on in a retuned sea, or in one with other weather or events.
    fn follow(&mut self, py: Python<'_>, sea: &Sea, now_s: f64) -> PyResult<()> {
        let now = time(now_s)?;
        py.detach(|| self.0.follow(&sea.0, now)).raised()
    }

    /// Where a body is, and how it moves.
    fn motion(&self, py: Python<'_>, body: Which) -> PyResult<Motion> {
        self.of(&body, |number| self.0.motion(number)).map(|motion| Motion {
            position: vector(py, motion.position),
            rotation: vector(py, motion.rotation),
            velocity_mps: vector(py, motion.velocity),
            angular_velocity_radps: vector(py, motion.angular_velocity),
        })
    }

    /// What its inertial measurement unit reads.
    fn reading(&self, py: Python<'_>, body: Which) -> PyResult<Reading> {
        let mut readings = self.0.numbers().zip(self.0.readings());
        self.of(&body, |number| readings.find(|(its, _)| *its == number)).map(|(_, reading)| Reading {
            angular_velocity_radps: vector(py, reading.angular_velocity),
            acceleration_mps2: vector(py, reading.acceleration),
        })
    }

    /// A camera in the world, from one that is counted from a body: x to starboard, y up and z astern.
    #[pyo3(signature = (body, camera, mount = "bolted"))]
    fn camera_on(&self, body: Which, camera: &Camera, mount: &str) -> PyResult<Camera> {
        let mount = chosen("mount", mount, &[("bolted", Mount::Bolted), ("follow", Mount::Follow)])?;
        self.of(&body, |number| self.0.camera_on(number, mount, camera.0)).map(Camera)
    }

    /// The number of a body.
    fn number_of(&self, name: String) -> PyResult<usize> {
        self.of(&Which::Name(name), Some)
    }

    /// Each body's number. Those of the preset count its tables from 0.
    #[getter]
    fn numbers(&self) -> Vec<usize> {
        self.0.numbers().collect()
    }

    /// Their sea, with the wakes and splashes that they have made. Ask this one where the water is.
    #[getter]
    fn sea(&self) -> Sea {
        Sea(self.0.sea().clone())
    }

    /// What was assumed or repaired to float the bodies' files.
    #[getter]
    fn notes(&self) -> Vec<&str> {
        self.0.notes()
    }

    /// A copy, to roll back to.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Their whole state, but not their sea or their files.
    fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// Takes up what `save` gave, here or in another process. On an error nothing changes.
    fn restore(&mut self, data: &[u8]) -> PyResult<()> {
        self.0.restore(data).raised()
    }
}
