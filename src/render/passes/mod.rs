//! Each pass owns its textures, uniforms, cache keys and pipelines. `shaders/` has the same folders.

pub(super) mod host;
pub(super) mod hulls;
pub(super) mod lamps;
pub(super) mod models;
pub(super) mod motion;
pub(super) mod overlays;
pub(super) mod particles;
pub(super) mod patterns;
pub(super) mod post;
pub(crate) mod probe;
pub(super) mod reflection;
pub(super) mod sky;
pub(crate) mod terrain;
pub(super) mod water;
