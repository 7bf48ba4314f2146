//! Presets.

use std::path::PathBuf;
use std::time::SystemTime;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::camera::Camera;
use crate::errors::Raised;

/// The description of a sea, its sky and a view of it. It is always valid.
#[pyclass(module = "waterline", eq)]
#[derive(Clone, PartialEq)]
pub struct Preset(pub model::Preset);

/// As the command line's `--set` takes it.
pub fn spelt(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyBool>() {
        return Ok(value.is_truthy()?.to_string());
    }
    match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => {
            Ok(format!("[{}]", items.map(|item| spelt(&item?)).collect::<PyResult<Vec<_>>>()?.join(", ")))
        }
        _ => value.str()?.extract(),
    }
}

#[pymethods]
impl Preset {
    /// One of the presets that `built_in_names` lists.
    #[staticmethod]
    fn built_in(name: &str) -> PyResult<Self> {
        model::Preset::built_in(name).raised().map(Self)
    }

    /// The names of the built-in presets.
    #[staticmethod]
    fn built_in_names() -> Vec<&'static str> {
        model::Preset::built_in_names().collect()
    }

    /// Reads a preset's file. An error names the file, the line and the cause.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| model::Preset::load(path)).raised().map(Self)
    }

    /// Reads a preset from text. Paths in it are relative to the working folder.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        model::Preset::from_toml(text).raised().map(Self)
    }

    /// The preset's text, with its comments.
    fn to_toml(&self) -> &str {
        self.0.to_toml()
    }

    /// Writes the preset to a file, whole or not at all.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).raised()
    }

    /// Changes one key, such as "wind.speed_mps" or "swell.0.height_m". On an error nothing changes.
    fn set(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.set(key, spelt(value)?).raised()
    }

    /// Takes out a table, such as "wind" or "swell.0".
    fn remove(&mut self, table: &str) -> PyResult<()> {
        self.0.remove(table).raised()
    }

    /// A date with a time zone, as seconds on this preset's clock.
    fn time_of(&self, date: SystemTime) -> f64 {
        self.0.time_of(date).as_secs()
    }

    /// The view in the preset's `[camera]` table.
    #[getter]
    fn camera(&self) -> Camera {
        Camera(self.0.camera())
    }

    /// A copy to edit.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        format!("<Preset {:?}>", self.0.description())
    }
}
