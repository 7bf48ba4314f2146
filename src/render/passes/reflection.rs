//! The planar reflection: solid things as a level mirror shows them, blurred down its mips for rough water.

use glam::UVec2;

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;

pub(crate) struct Reflection {
    pub color: Texture<Half4, D2>,
    depth: Texture<Depth, D2>,
}

impl Reflection {
    pub fn new(gpu: &Context) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::STORAGE_BINDING;
        Self { color: Texture::new(gpu, "mirror", usage), depth: Texture::target(gpu, "mirror depth") }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, is_needed: bool) {
        let size = (cx.size.as_vec2() * cx.frame.quality.pick([0.25, 0.35, 0.5, 0.7])).ceil().as_uvec2();
        let size = if is_needed { size } else { UVec2::ONE };
        self.color.reshape(gpu, size.extend(1), 6);
        self.depth.resize(gpu, size);
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, things: impl FnOnce(&mut RenderPass<'_>)) {
        let targets = Attachments {
            depth: Some((self.depth.attachment(), true)),
            ..Attachments::cleared(self.color.attachment())
        };
        things(&mut recorder.render("mirror", targets));
        self.color.fill_mips(&mut recorder.compute("mirror blur"));
    }
}
