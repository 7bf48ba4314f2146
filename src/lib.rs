//! An ocean whose water you can ask about.
//!
//! A [`Preset`] describes a sea. A [`Sea`] is that sea for all places and times, and a [`Surface`]
//! is one instant of it. They need no GPU, and give the same bytes on every machine. The `render`
//! feature draws the same sea with wgpu.
//!
//! ```
//! use waterline::{Preset, Sea, Time, glam::dvec2};
//!
//! let sea = Sea::new(&Preset::from_toml("[[swell]]\nheight_m = 2\nperiod_s = 11")?)?;
//! let now = sea.at(Time::from_secs(90));
//! let sample = now.sample_at(dvec2(30.0, -12.5));
//! assert_eq!(sample.height, now.height_at(dvec2(30.0, -12.5)));
//! assert!(sample.normal.y > 0.9);
//! # Ok::<(), waterline::Error>(())
//! ```
//!
//! Units are metres, seconds and degrees. +x is east, +y is up and +z is south. Bearings run
//! clockwise from north: wind and waves come *from* one, and cameras point *toward* one.

mod error;
mod files;
mod saved;
#[cfg(test)]
mod testing;
mod time;

mod preset;

#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod sea;

#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod patch;

#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub mod afloat;

#[cfg(feature = "bodies")]
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub mod bodies;

pub mod import;

#[cfg(feature = "render")]
pub mod render;

#[cfg(feature = "render")]
pub mod parity;

#[cfg(feature = "app")]
mod viewer;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(feature = "app", target_family = "wasm"))]
#[doc(hidden)]
pub use viewer::host::Viewer;

/// Compiles and runs the manual's examples.
#[cfg(all(doctest, feature = "render"))]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/events.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;

/// Timed events that disturb the water. Add them with [`Sea::with_event`].
pub mod events {
    pub use crate::sea::events::{Calm, Event, HullSize, Rogue, Splash, Stride, Wake, Whirlpool};
}

pub use glam;
#[cfg(feature = "render")]
pub use wgpu;

pub use error::{Error, ErrorKind, Result};
pub use patch::{Camera, Quality};
pub use preset::Preset;
pub use sea::ground::Heightmap;
pub use sea::inland::INLAND_LEVEL_DROP;
pub use sea::noise::AMPLITUDE_GAIN;
pub use sea::weather::Weather;
pub use sea::{RayHit, Sample, Sea, SeaState, Surface, WaterKind, WaveMaps};
pub use time::Time;
