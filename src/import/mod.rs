//! Turns agencies' files into presets.

mod buoy;
mod ndbc;

pub use buoy::buoy;
