//! A preset's `[[body]]` tables as rigid bodies, on rapier.
//!
//! ```
//! use waterline::{Preset, Sea, Time, bodies::Bodies};
//!
//! let sea = Sea::new(&Preset::from_toml("[wind]\n[[body]]\nkind = 'karve'\nspeed_mps = 3")?)?;
//! let mut bodies = Bodies::new(&sea, Time::ZERO)?;
//! bodies.advance_to(Time::from_secs(2))?;
//! assert!(bodies.motions().all(|motion| motion.position.z < -20.0));
//! # Ok::<(), waterline::Error>(())
//! ```

pub(crate) mod body;
mod cache;
mod control;
mod crew;
mod design;
mod engine;
mod figure;
pub(crate) mod file;
mod fleet;
mod handling;
mod limits;
mod mount;
mod outfit;
mod pilot;
mod plan;
#[cfg(feature = "cli")]
mod response;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod ship;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod small_craft;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod speedboat;
#[cfg(test)]
mod tests;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod trawler;
mod trial;

pub use control::Reading;
pub use crew::Helm;
pub use fleet::Bodies;
#[cfg(feature = "app")]
pub(crate) use fleet::SETTLING;
pub use mount::Mount;
