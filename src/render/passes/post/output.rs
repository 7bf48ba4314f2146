//! Writes the finished colour, depth and motion to a host's targets.

use glam::{UVec2, Vec2};
use wgpu::TextureFormat;

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::targets::MOTION_FORMAT;
use crate::render::view::ViewTextures;

wgsl_struct! {
    uniform Handover {
        /// The viewport's corner, in pixels.
        corner: Vec2,
        to_host_depth: Vec2,
        /// 1 where the target encodes sRGB itself, or holds floats.
        target_is_linear: u32,
    }
}

bindings! {
    Finished in "output" {
        handover: Uniform<Handover>,
        scene: Sampled<Half4, D2>,
        scene_depth: Sampled<Depth, D2>,
        bloom: Sampled<Half4, D2>,
        scene_motion: Sampled<Float2, D2>,
    }
}

const DEPTH: Render<Finished> = Render::new(Raster {
    color: None,
    depth_test: Some(wgpu::CompareFunction::Always),
    writes_depth: true,
    ..Raster::full_screen("post::output", "output_depth", MOTION_FORMAT)
});
const MOTION: Render<Finished> = Render::new(Raster::full_screen("post::output", "output_motion", MOTION_FORMAT));

fn color_pipeline(tone_maps: bool, format: TextureFormat) -> Render<Finished> {
    Render::new(Raster::full_screen("post::output", if tone_maps { "output_toned" } else { "output_linear" }, format))
}

pub(super) fn declare(library: &mut Library) {
    library.add_struct::<Handover>();
    library.add_bindings::<Finished>();
}

pub(super) fn pipelines(format: TextureFormat) -> Vec<Pipeline> {
    [color_pipeline(true, format), color_pipeline(false, format), DEPTH, MOTION].iter().map(Render::erased).collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub color: &'a wgpu::TextureView,
    pub format: TextureFormat,
    pub depth: Option<&'a wgpu::TextureView>,
    pub motion: Option<&'a wgpu::TextureView>,
    pub corner: UVec2,
}

pub(crate) struct Output(Uniform<Handover>);

impl Output {
    pub fn new(gpu: &Context) -> Self {
        Self(Uniform::new(gpu))
    }

    pub fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        cx: &FrameContext<'_>,
        (textures, bloom): (&ViewTextures, &Texture<Half4, D2>),
        to: &Destination<'_>,
    ) {
        let is_float =
            matches!(to.format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat);
        let handover = Handover {
            corner: to.corner.as_vec2(),
            to_host_depth: cx.lens.to_host_depth.as_vec2(),
            target_is_linear: (to.format.is_srgb() || is_float).into(),
        };
        self.0.write(recorder.shared.gpu, &handover);
        let bindings = Finished {
            handover: self.0.clone(),
            scene: textures.scene.sampled(),
            scene_depth: textures.depth.sampled(),
            bloom: bloom.sampled(),
            scene_motion: textures.motion.sampled(),
        };
        let draws = [
            Some(("tone map", Attachments::kept(to.color), color_pipeline(cx.frame.tone_maps, to.format))),
            to.depth.map(|depth| ("depth out", Attachments { color: None, depth: Some((depth, false)) }, DEPTH)),
            to.motion.map(|motion| ("motion out", Attachments::kept(motion), MOTION)),
        ];
        for (label, targets, pipeline) in draws.into_iter().flatten() {
            let mut pass = recorder.render(label, targets);
            pass.set_scissor_rect(to.corner.x, to.corner.y, cx.size.x, cx.size.y);
            pass.fill(&pipeline, &bindings);
        }
    }
}
