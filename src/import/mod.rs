//! Turns agencies' files into presets.

mod buoy;
mod ndbc;
mod tide;

pub use buoy::buoy;
pub use tide::{LengthUnit, tide};
