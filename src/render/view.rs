//! The camera as shaders see it, and the textures of one view that several passes share.

use glam::{DMat3, DVec2, UVec2, Vec2, Vec3, Vec3Swizzles, dvec2, dvec3};

use super::context::{ANCHOR_STEP_M, FrameContext};
use super::frame::MIRROR_WIDENING;
use super::gpu::prelude::*;
use super::look::Grade;
use super::passes::sky::mist::Mist;
use super::projection::Projection;
use crate::preset::tables;

/// The scene texture holds exposed radiance times this, which leaves an f16 room for the sun.
pub(super) const SCENE_SCALE: f64 = 1.0 / 64.0;
pub(super) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The data passes' format.
pub(super) const DATA_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
pub(super) const MOTION_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Float;

wgsl_struct! {
    /// A camera's axes and lens.
    Pinhole {
        right: Vec3,
        up: Vec3,
        forward: Vec3,
        half_extent: Vec2,
        /// Where the view axis meets the picture, in clip space.
        shift: Vec2,
    }
}

wgsl_struct! {
    uniform View {
        /// Its shift includes the jitter.
        camera: Pinhole,
        /// The camera that motion is measured from, and the way from it to this one.
        previous: Pinhole,
        travel_m: Vec3,
        /// How far the sea's rest level has risen since then.
        tide_rise_m: f32,
        /// From the anchor, and above the sea's rest level.
        eye_m: Vec3,
        /// Above the rest level of the water that is there.
        eye_rise_m: f32,
        /// That level, above the sea's. Reflections are drawn in it.
        mirror_m: f32,
        near_m: f32,
        /// In clip space.
        jitter: Vec2,
        size: Vec2,
        pixel_angle: f32,
        /// Within this of the surface, part of the near plane may be on its other side.
        lens_reach_m: f32,
        /// 1 where a wave could reach the lens.
        may_be_wet: u32,
        /// Which sample of a supersampled picture this is.
        sample: u32,
        /// The share of a pixel's width that one sample shades.
        sharpness: f32,
        shaft_steps: f32,
        /// 1 where each two pixels of a row share one of the G-buffer.
        pairs_pixels: u32,
        /// 1 where there are too few samples to smooth edges by themselves.
        few_samples: u32,
        brightening: f32,
        /// Zero to meter it.
        fixed_exposure: f32,
        draws_sky: u32,
        debug_view: u32,
        /// 1 where a host's scene is reflected, or casts shadows, from its colour and depth alone.
        traces_reflections: u32,
        traces_shadows: u32,
        mist: Mist,
        grade: Grade,
        lamp_count: u32,
        /// What lamps add to the luminance that is metered.
        lamplight_nits: f32,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![ANCHOR_STEP_M, SCENE_SCALE, MIRROR_WIDENING]);
    library.add_struct::<Pinhole>();
    library.add_struct::<Mist>();
    library.add_struct::<Grade>();
    library.add_struct::<View>();
    library.add_struct::<Projection>();
}

impl Pinhole {
    pub fn new(axes: DMat3, half_extent: DVec2, shift: DVec2) -> Self {
        let axes = axes.as_mat3();
        Self {
            right: axes.x_axis,
            up: axes.y_axis,
            forward: -axes.z_axis,
            half_extent: half_extent.as_vec2(),
            shift: shift.as_vec2(),
        }
    }
}

impl View {
    pub fn new(cx: &FrameContext<'_>) -> Self {
        let FrameContext { frame, sea, size, lens, sampling, .. } = cx;
        let (eye, anchor, previous) =
            (cx.eye(), cx.anchor.as_dvec2(), frame.previous.unwrap_or_else(|| frame.viewpoint()));
        let jitter = 2.0 * (sampling.offset() + frame.jitter_px.as_dvec2() * dvec2(1.0, -1.0)) / size.as_dvec2();
        let (previous_lens, rest_m) = (previous.lens_for(*size), sea.rest_at(eye.xz()));
        Self {
            camera: Pinhole::new(frame.camera.orientation(), lens.half_extent, lens.shift + jitter),
            previous: Pinhole::new(previous.camera.orientation(), previous_lens.half_extent, previous_lens.shift),
            travel_m: (eye - previous.camera.position).as_vec3(),
            tide_rise_m: (sea.rest_level_m - frame.sea.rest_level_at(previous.time)) as f32,
            eye_m: (eye - dvec3(anchor.x, sea.rest_level_m, anchor.y)).as_vec3(),
            eye_rise_m: (eye.y - rest_m) as f32,
            mirror_m: (rest_m - sea.rest_level_m) as f32,
            near_m: lens.near_m as f32,
            jitter: jitter.as_vec2(),
            size: size.as_vec2(),
            pixel_angle: (2.0 * lens.half_extent.y / f64::from(size.y)) as f32,
            lens_reach_m: cx.lens_reach_m() as f32,
            may_be_wet: cx.may_be_wet().into(),
            sample: sampling.index,
            sharpness: (sampling.count.min(9) as f32).sqrt().recip(),
            shaft_steps: frame.quality.pick([0.0, 12.0, 28.0, 48.0]),
            pairs_pixels: 0,
            few_samples: u32::from(sampling.count < 4),
            brightening: libm::exp2(sea.preset.values.one::<tables::View>().brighten_stops) as f32,
            fixed_exposure: frame.exposure_ev100.map_or(0.0, |ev100| (1.0 / (1.2 * libm::exp2(ev100))) as f32),
            draws_sky: frame.draws_sky.into(),
            debug_view: frame.debug_view.map_or(0, |view| view as u32),
            traces_reflections: 0,
            traces_shadows: 0,
            mist: Mist::new(cx),
            grade: Grade::new(&sea.preset.values.one()),
            lamp_count: cx.lamps.len() as u32,
            lamplight_nits: cx.lamps.iter().map(|lamp| lamp.metered_nits(eye)).sum::<f64>() as f32,
        }
    }
}

/// Which picture of solid things is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Color,
    Mirrored,
    Data,
}

pub(crate) struct ViewTextures {
    /// Its alpha is -1 where a pixel looks through water, 0 where it is still the host's own, and otherwise 1.
    pub scene: Texture<Half4, D2>,
    pub depth: Texture<Depth, D2>,
    /// Both, as they were before the water was drawn.
    pub solids: Texture<Half4, D2>,
    pub solid_depth: Texture<Depth, D2>,
    pub motion: Texture<Float2, D2>,
}

impl ViewTextures {
    /// It becomes a target only when it is wanted, since OpenGL has none of its format.
    pub fn size_motion(&mut self, gpu: &Context, size: UVec2) {
        if size != UVec2::ZERO && !self.motion.raw().usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            self.motion = Texture::target(gpu, "motion");
        }
        self.motion.resize(gpu, size);
    }

    pub fn new(gpu: &Context) -> Self {
        Self {
            scene: Texture::new(
                gpu,
                "scene",
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::STORAGE_BINDING,
            ),
            depth: Texture::target(gpu, "depth"),
            solids: Texture::target(gpu, "solids"),
            solid_depth: Texture::target(gpu, "solid depth"),
            motion: Texture::uploaded(gpu, "motion"),
        }
    }

    /// Those that a frame does not need shrink to nothing.
    pub fn resize(&mut self, gpu: &Context, size: UVec2, has_solids: bool) {
        self.scene.resize(gpu, size);
        self.depth.resize(gpu, size);
        self.solids.resize(gpu, size * u32::from(has_solids));
        self.solid_depth.resize(gpu, size * u32::from(has_solids));
    }

    /// Draws on with the depth that is there.
    pub fn with_depth<'a>(&'a self, color: &'a wgpu::TextureView, clears: bool) -> Attachments<'a> {
        Attachments { color: Some((color, clears)), depth: Some((self.depth.attachment(), false)) }
    }
}
