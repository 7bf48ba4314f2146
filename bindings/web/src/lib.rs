//! waterline's sea model for JavaScript. Errors are thrown as `Error`, with waterline's own message.

mod preset;
mod sea;
mod surface;

#[cfg(feature = "viewer")]
pub use model::Viewer;
