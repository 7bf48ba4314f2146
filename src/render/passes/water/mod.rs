//! The water, in three steps: its mesh into a geometry buffer, its surface into a G-buffer, and then light.

pub(crate) mod foam;
mod long_slopes;
pub(crate) mod mesh;
pub(crate) mod optics;
pub(crate) mod shading;
