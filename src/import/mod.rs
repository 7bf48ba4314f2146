//! Turns agencies' files into presets.

mod buoy;
#[cfg(all(feature = "cli", feature = "render"))]
pub(crate) mod camera_path;
#[cfg(feature = "cli")]
mod clock;
#[cfg(feature = "cli")]
pub(crate) mod earlier;
#[cfg(feature = "cli")]
pub(crate) mod rows;
mod seabed;
mod tide;

pub use buoy::{buoy, buoy_timeline};
pub use seabed::seabed;
pub use tide::{LengthUnit, tide};
