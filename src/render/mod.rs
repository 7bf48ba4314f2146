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

mod baked;
mod boats;
mod coast;
mod currents;
mod develop;
mod draw;
mod flotsam;
mod foam;
#[cfg(feature = "cli")]
pub(crate) mod foam_chart;
mod frame;
mod gpu;
pub(crate) mod ground_roughness;
mod ground_tiles;
mod heights;
mod hull_mask;
mod images;
mod kit;
mod land;
mod layout;
pub(crate) mod library;
mod models;
pub(crate) mod offscreen;
mod overlays;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands and the viewer time passes"))]
pub(crate) mod pass;
#[cfg(feature = "cli")]
pub(crate) mod picture_file;
mod prepare;
pub(crate) mod probe;
mod renderer;
mod sky;
mod sky_picture;
mod spray;
#[cfg(test)]
mod tests;
mod view;
mod wake;
mod water;
mod waves;

#[cfg(feature = "app")]
pub(crate) use frame::Inspection;
pub use frame::{Boat, DEPTH_FORMAT, Frame, NEAR_M, Targets};
pub use gpu::Gpu;
pub use offscreen::{Class, Hit, Offscreen};
pub use renderer::Renderer;
pub(crate) use renderer::{Layer, patch_of};
#[cfg(feature = "app")]
pub(crate) use sky_picture::SkyPicture;
pub(crate) use view::anchor_of;
