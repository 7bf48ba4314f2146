//! What a host asks the renderer for.

use glam::{DMat4, DQuat, DVec2, DVec3, DVec4, Mat4, UVec2};

use crate::afloat::Hull;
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
    /// The preset's bodies, advanced to `time`.
    #[cfg(feature = "bodies")]
    pub bodies: Option<&'a crate::bodies::Bodies>,
    /// Boats that the host draws itself.
    pub boats: &'a [Boat<'a>],
    /// False leaves the host's own sky where nothing else is drawn. The water still reflects the preset's.
    pub draws_sky: bool,
    /// False leaves the ground and its trees to the host. The waves still feel them.
    pub draws_land: bool,
    /// False gives exposed linear light, for the host's own tone mapping.
    pub tone_maps: bool,
    pub(crate) inspection: Option<Inspection>,
    /// Draws the mesh's edges over the water.
    pub(crate) wireframe: bool,
    /// World positions at which to draw small floats.
    pub(crate) markers: &'a [DVec3],
    /// Added to how far the wind has run, so that an edit of the wind need not move the clouds.
    pub(crate) wind_run_offset_m: DVec2,
}

impl<'a> Frame<'a> {
    /// A frame on high quality, with metered exposure, sky, land and tone mapping.
    pub fn new(sea: &'a Sea, time: Time, camera: Camera) -> Self {
        Self {
            sea,
            time,
            camera,
            quality: Quality::default(),
            exposure_ev100: None,
            #[cfg(feature = "bodies")]
            bodies: None,
            boats: &[],
            draws_sky: true,
            draws_land: true,
            tone_maps: true,
            inspection: None,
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

/// What the water shows in place of its light. Its twin is in `shaders/overlays.wgsl`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the viewer inspects"))]
pub(crate) enum Inspection {
    Levels,
    Normals,
    Foam,
    Gap,
}

/// A hull in the water. It is dry inside, has foam at its waterline, and leaves a wake.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Boat<'a> {
    /// Closed across its top, with its length along its own z.
    pub hull: &'a Hull,
    /// Of the hull's origin, in metres.
    pub position: DVec3,
    /// From the hull's axes to the world's.
    pub rotation: DQuat,
    /// Where its origin has been, as x and z, oldest first. A wake lasts 30 s, and needs a point or two a second.
    pub track: &'a [(Time, DVec2)],
    /// False draws water inside it, as between a raft's logs.
    pub is_dry: bool,
}

impl<'a> Boat<'a> {
    /// A dry boat with no wake.
    pub fn new(hull: &'a Hull, position: DVec3, rotation: DQuat) -> Self {
        Self { hull, position, rotation, track: &[], is_dry: true }
    }
}

impl Camera {
    /// From a position less the camera's own to wgpu's clip space, for a picture of this size. A
    /// host that draws with it has the renderer's depths.
    pub fn view_projection(&self, size: UVec2) -> Mat4 {
        let scale = self.half_extent(size).recip();
        let projection = DMat4::from_cols(DVec4::X * scale.x, DVec4::Y * scale.y, DVec4::NEG_W, DVec4::Z * NEAR_M);
        (projection * DMat4::from_mat3(self.orientation().transpose())).as_mat4()
    }
}

/// The host's textures. They have the same size and one sample.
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
