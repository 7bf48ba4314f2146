//! Measurements into presets. With `into`, each gives that preset with the measurement in it.

use std::path::PathBuf;

use model::import::{self, LengthUnit};
use pyo3::prelude::*;

use crate::errors::{Raised, chosen};
use crate::preset::Preset;

fn imported(
    py: Python<'_>,
    into: Option<&Preset>,
    read: impl FnOnce(Option<&model::Preset>) -> model::Result<model::Preset> + Send,
) -> PyResult<Preset> {
    py.detach(|| read(into.map(|preset| &preset.0))).raised().map(Preset)
}

/// A buoy's spectrum, from NOAA NDBC's files or a table. `at` is an RFC 3339 date.
#[pyfunction]
#[pyo3(signature = (file, at = None, into = None))]
pub fn import_buoy(py: Python<'_>, file: PathBuf, at: Option<&str>, into: Option<&Preset>) -> PyResult<Preset> {
    imported(py, into, |into| import::buoy(file, at, into))
}

/// An NDBC station's records from one RFC 3339 date to another, as weather keyframes.
#[pyfunction]
#[pyo3(signature = (file, start = None, end = None, into = None))]
pub fn import_buoy_timeline(
    py: Python<'_>,
    file: PathBuf,
    start: Option<&str>,
    end: Option<&str>,
    into: Option<&Preset>,
) -> PyResult<Preset> {
    imported(py, into, |into| import::buoy_timeline(file, start, end, into))
}

/// A seabed, from a GeoTIFF, an ASCII grid, a table of points or a PNG.
#[pyfunction]
#[pyo3(signature = (file, into = None))]
pub fn import_seabed(py: Python<'_>, file: PathBuf, into: Option<&Preset>) -> PyResult<Preset> {
    imported(py, into, |into| import::seabed(file, into))
}

/// A tide's harmonic constituents. `unit` is for a file that does not state its own.
#[pyfunction]
#[pyo3(signature = (file, unit = None, into = None))]
pub fn import_tide(py: Python<'_>, file: PathBuf, unit: Option<&str>, into: Option<&Preset>) -> PyResult<Preset> {
    use LengthUnit::*;
    let units = [("m", Metres), ("ft", Feet), ("cm", Centimetres), ("mm", Millimetres)];
    let unit = unit.map(|name| chosen("unit", name, &units)).transpose()?;
    imported(py, into, |into| import::tide(file, unit, into))
}
