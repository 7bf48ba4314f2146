//! Cameras.

use pyo3::prelude::*;

use crate::arrays::vector;

/// Where a picture is taken from. Its field of view is the vertical one.
#[pyclass(module = "waterline", frozen, eq)]
#[derive(Clone, Copy, PartialEq)]
pub struct Camera(pub model::Camera);

#[pymethods]
impl Camera {
    #[new]
    #[pyo3(signature = (position, heading_deg = 0.0, pitch_deg = 0.0, roll_deg = 0.0, fov_deg = 50.0))]
    fn new(position: [f64; 3], heading_deg: f64, pitch_deg: f64, roll_deg: f64, fov_deg: f64) -> Self {
        let mut camera = model::Camera::new(position.into(), heading_deg, pitch_deg);
        (camera.roll_deg, camera.fov_deg) = (roll_deg, fov_deg);
        Self(camera)
    }

    #[getter]
    fn position(&self, py: Python<'_>) -> Py<PyAny> {
        vector(py, self.0.position)
    }

    #[getter]
    fn heading_deg(&self) -> f64 {
        self.0.heading_deg
    }

    #[getter]
    fn pitch_deg(&self) -> f64 {
        self.0.pitch_deg
    }

    #[getter]
    fn roll_deg(&self) -> f64 {
        self.0.roll_deg
    }

    #[getter]
    fn fov_deg(&self) -> f64 {
        self.0.fov_deg
    }

    fn __repr__(&self) -> String {
        let model::Camera { position, heading_deg, pitch_deg, roll_deg, fov_deg, .. } = self.0;
        format!("Camera({position}, {heading_deg}, {pitch_deg}, {roll_deg}, {fov_deg})")
    }
}
