//! waterline's errors as exceptions.

use model::{ErrorKind, Time};
use pyo3::create_exception;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

create_exception!(waterline, Error, PyException, "Anything that waterline could not do.");
create_exception!(waterline, InputError, Error, "A file, a key or an argument is at fault.");
create_exception!(waterline, WriteError, Error, "A file could not be written.");
create_exception!(waterline, NoAdapterError, Error, "No graphics adapter can draw the sea.");
create_exception!(waterline, DeviceError, Error, "The graphics device failed, or ran out of memory.");

pub trait Raised<T> {
    fn raised(self) -> PyResult<T>;
}

impl<T> Raised<T> for model::Result<T> {
    fn raised(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::BadInput => InputError::new_err(error.to_string()),
            ErrorKind::Write | ErrorKind::ClosedPipe => WriteError::new_err(error.to_string()),
            ErrorKind::NoAdapter => NoAdapterError::new_err(error.to_string()),
            ErrorKind::Device => DeviceError::new_err(error.to_string()),
            _ => Error::new_err(error.to_string()),
        })
    }
}

pub fn time(seconds: f64) -> PyResult<Time> {
    Time::try_from_secs(seconds).raised()
}

/// The one of `choices` that has this name.
pub fn chosen<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(known, _)| *known == name).map(|(_, choice)| *choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|(known, _)| *known)).join(", ");
        InputError::new_err(format!("{what}: `{name}` is not one of {names}"))
    })
}
