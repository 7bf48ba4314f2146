//! The textures that a host lends for one draw.

use glam::{Mat4, UVec2, uvec2};
use wgpu::TextureFormat;

use crate::{Error, Result};

/// The depth target's format. Unless the host gives its own projection, depth is reversed and has no far plane: it is
/// [`NEAR_M`](super::NEAR_M) over the distance along the view axis, and 0 for the sky.
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// The motion target's format.
pub const MOTION_FORMAT: TextureFormat = TextureFormat::Rg16Float;

/// The host's textures. Those that are drawn to have the same size and one sample.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Targets<'a> {
    /// In the format that the renderer was made for.
    pub color: &'a wgpu::TextureView,
    /// In [`DEPTH_FORMAT`].
    pub depth: &'a wgpu::TextureView,
    /// The corner and the size, in pixels, of the part to draw. The rest is left as it is.
    pub viewport: Option<(UVec2, UVec2)>,
    /// In [`MOTION_FORMAT`], for where each pixel is less where it was in [`Frame::previous`](super::Frame::previous).
    /// That runs from 0 to 1 across and down the viewport, and leaves out the jitter.
    pub motion: Option<&'a wgpu::TextureView>,
    /// The host's objects above the water, as [`Frame::mirror_view_projection`](super::Frame::mirror_view_projection)
    /// shows them: exposed linear light, with an alpha of 1 on them and all zero elsewhere. It may have any size.
    pub mirror: Option<&'a wgpu::TextureView>,
    /// The host's objects as the sun sees them.
    pub shadow_map: Option<ShadowMap<'a>>,
}

/// A host's depth map from the sun.
#[derive(Debug, Clone, Copy)]
pub struct ShadowMap<'a> {
    /// One layer, of any size and depth format. Depth may be reversed or not.
    pub depth: &'a wgpu::TextureView,
    /// Orthographic, from a position less the camera's own to the map's clip space.
    pub view_projection: Mat4,
}

impl<'a> Targets<'a> {
    /// A colour and a depth target.
    pub fn new(color: &'a wgpu::TextureView, depth: &'a wgpu::TextureView) -> Self {
        Self { color, depth, viewport: None, motion: None, mirror: None, shadow_map: None }
    }

    /// The viewport, once the textures are known to suit.
    pub(super) fn checked_viewport(&self, is_drawn_over: bool) -> Result<(UVec2, UVec2)> {
        let refusal = |cause: &str| Err(Error::input("targets", cause));
        let whole = uvec2(self.depth.texture().width(), self.depth.texture().height());
        let mut drawn = [self.color, self.depth].into_iter().chain(self.motion).map(wgpu::TextureView::texture);
        let read = [self.color, self.depth].into_iter().filter(|_| is_drawn_over);
        let mut read = read.chain(self.mirror).chain(self.shadow_map.map(|map| map.depth));
        let (corner, size) = self.viewport.unwrap_or((UVec2::ZERO, whole));
        if drawn.any(|texture| uvec2(texture.width(), texture.height()) != whole || texture.sample_count() != 1)
            || self.depth.texture().format() != DEPTH_FORMAT
        {
            refusal(&format!("must have the same size and one sample, with depth in {DEPTH_FORMAT:?}"))
        } else if self.motion.is_some_and(|motion| motion.texture().format() != MOTION_FORMAT) {
            refusal(&format!("must have motion in {MOTION_FORMAT:?}"))
        } else if read.any(|view| !view.texture().usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)) {
            refusal("must have the usage TEXTURE_BINDING, to be drawn over or lent")
        } else if size.min_element() == 0 || corner.saturating_add(size).cmpgt(whole).any() {
            refusal("must hold the whole viewport, which cannot be empty")
        } else {
            Ok((corner, size))
        }
    }
}
