//! Weather that changes: keyframes, and the sea between them.

mod forecast;
mod keyframe;
mod of_sea;
#[cfg(test)]
mod tests;
mod waves;

pub(crate) use forecast::Forecast;
pub use keyframe::Weather;
