//! Draws a sea with wgpu. It knows nothing of windows.
//!
//! A [`Renderer`] is a guest: it borrows a host's device, encoder, and colour and depth targets.
//! [`Offscreen`] is a ready-made host that gives pictures and data back.
//!
//! ```no_run
//! use waterline::render::{Frame, Gpu, Offscreen};
//! use waterline::{Preset, Sea, Time, glam::uvec2};
//!
//! let preset = Preset::built_in("sunset")?;
//! let sea = Sea::new(&preset)?;
//! let mut offscreen = Offscreen::new(&Gpu::headless()?, uvec2(1280, 720))?;
//! let srgb_pixels = offscreen.picture(&Frame::new(&sea, Time::from_secs(5), preset.camera()), 1)?;
//! # Ok::<(), waterline::Error>(())
//! ```

#[cfg(feature = "cli")]
mod aperture;
pub(crate) mod catalogue;
pub(crate) mod context;
pub(crate) mod features;
#[cfg(feature = "cli")]
pub(crate) mod foam_chart;
mod frame;
pub(crate) mod gpu;
mod groups;
mod host_height;
mod inputs;
mod lamp;
mod lens;
pub(crate) mod look;
pub(crate) mod offscreen;
pub(crate) mod passes;
mod projection;
mod renderer;
pub(crate) mod schedule;
mod sky_picture;
mod targets;
#[cfg(test)]
mod tests;
mod view;

pub use frame::{Boat, DebugView, Frame, Viewpoint};
pub use gpu::device::Gpu;
pub use lamp::Lamp;
pub use lens::NEAR_M;
pub use offscreen::{Class, Hit, Offscreen};
pub use passes::sky::daylight::{Light, LightReading};
#[cfg(feature = "cli")]
pub(crate) use passes::water::foam::drawn_cover;
pub use renderer::Renderer;
pub use sky_picture::SkyPicture;
pub use targets::{DEPTH_FORMAT, MOTION_FORMAT, ShadowMap, Targets};
