//! numpy's arrays, in and out.

use std::borrow::Cow;

use model::glam::DVec2;
use numpy::{AllowTypeChange, Element, PyArray1, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::InputError;

pub type Numbers<'py, T = f64> = PyArrayLikeDyn<'py, T, AllowTypeChange>;

/// Row by row. It is borrowed where numpy holds it so.
pub fn flat<'a, T: Element + Copy>(numbers: &'a Numbers<'_, T>) -> Cow<'a, [T]>
where
    Vec<T>: for<'b, 'py> FromPyObject<'b, 'py>,
{
    let view = numbers.as_array();
    view.to_slice().map_or_else(|| view.iter().copied().collect(), Cow::Borrowed)
}

/// An array whose last axis is x and z.
pub struct Points<'a> {
    numbers: Cow<'a, [f64]>,
    /// Of the other axes.
    pub shape: &'a [usize],
}

impl<'a> Points<'a> {
    pub fn of(name: &str, numbers: &'a Numbers<'_>) -> PyResult<Self> {
        match numbers.shape() {
            [shape @ .., 2] => Ok(Self { numbers: flat(numbers), shape }),
            other => {
                Err(InputError::new_err(format!("{name}: the last axis must be x and z, but the shape is {other:?}")))
            }
        }
    }

    pub fn all(&self) -> &[DVec2] {
        bytemuck::cast_slice(&self.numbers)
    }
}

pub fn array<T: Element>(py: Python<'_>, shape: &[usize], values: Vec<T>) -> PyResult<Py<PyAny>> {
    Ok(PyArray1::from_vec(py, values).reshape(shape)?.into_any().unbind())
}

/// With one more axis, for the parts of each.
pub fn vectors<T: Element, const N: usize>(
    py: Python<'_>,
    shape: &[usize],
    values: Vec<[T; N]>,
) -> PyResult<Py<PyAny>> {
    array(py, &[shape, &[N]].concat(), values.into_flattened())
}

pub fn vector<const N: usize>(py: Python<'_>, parts: impl Into<[f64; N]>) -> Py<PyAny> {
    PyArray1::from_slice(py, &parts.into()).into_any().unbind()
}
