//! Turns agencies' files into presets.

mod buoy;
#[cfg(all(feature = "cli", feature = "render"))]
pub(crate) mod camera_path;
mod ndbc;
#[cfg(feature = "cli")]
pub(crate) mod rows;
mod tide;

pub use buoy::buoy;
pub use tide::{LengthUnit, tide};
