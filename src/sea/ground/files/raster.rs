//! A file's numbers, with what it declares of them.

use glam::UVec2;

use super::declared::Declared;

/// A file's values as they are written, row by row. No data is NaN.
pub(super) struct Raster {
    pub size: UVec2,
    pub values: Vec<f32>,
    pub declared: Declared,
}
