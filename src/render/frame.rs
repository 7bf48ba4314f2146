//! What a host asks the renderer for.

use glam::{DVec2, DVec3};

use crate::{Camera, Quality, Sea, Time};

/// The depth target's format. Depth is reversed and has no far plane: it is [`NEAR_M`] over the
/// distance along the view axis, and 0 for the sky.
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The distance to the near plane, in metres.
pub const NEAR_M: f64 = 0.05;

/// Everything that a picture depends on. Earlier frames have no part in it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The sea, whose preset also gives the sky.
    pub sea: &'a Sea,
    /// The instant to draw.
    pub time: Time,
    /// The view.
    pub camera: Camera,
    /// How fine the mesh and the shading are.
    pub quality: Quality,
    /// A fixed exposure value at ISO 100, instead of the metered one. A linear pixel value of 1 is
    /// then 1.2 × 2^EV cd/m².
    pub exposure_ev100: Option<f64>,
    /// Draws the mesh's edges over the water.
    pub wireframe: bool,
    /// World positions at which to draw small floats.
    pub markers: &'a [DVec3],
    /// Added to how far the wind has run, so that an edit of the wind need not move the clouds.
    pub(crate) wind_run_offset_m: DVec2,
}

impl<'a> Frame<'a> {
    /// A frame on high quality, with metered exposure and no overlays.
    pub fn new(sea: &'a Sea, time: Time, camera: Camera) -> Self {
        Self {
            sea,
            time,
            camera,
            quality: Quality::default(),
            exposure_ev100: None,
            wireframe: false,
            markers: &[],
            wind_run_offset_m: DVec2::ZERO,
        }
    }

    /// Clouds, gusts and foam drift with this.
    pub(crate) fn wind_run_m(&self) -> DVec2 {
        self.sea.course.wind_run_m(self.time) + self.wind_run_offset_m
    }
}

/// The host's textures. Both are cleared and filled; they have the same size and one sample.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Targets<'a> {
    /// In the format that the renderer was made for.
    pub color: &'a wgpu::TextureView,
    /// In [`DEPTH_FORMAT`].
    pub depth: &'a wgpu::TextureView,
}

impl<'a> Targets<'a> {
    /// A colour and a depth target.
    pub fn new(color: &'a wgpu::TextureView, depth: &'a wgpu::TextureView) -> Self {
        Self { color, depth }
    }
}
