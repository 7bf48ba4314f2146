//! Takes in what a host lends: its scene, its mirror picture and its shadow map.

use glam::{Mat4, UVec2, Vec2, Vec4};

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::targets::{ShadowMap, Targets};
use crate::render::view::SCENE_FORMAT;

wgsl_struct! {
    uniform Guest {
        /// The columns of the shadow map's matrix.
        to_shadow_map: [Vec4; 4],
        /// The viewport's corner, in pixels.
        corner: Vec2,
        to_host_depth: Vec2,
    }
}

bindings! {
    Lent in "host" {
        guest: Uniform<Guest>,
        host_color: Sampled<Float4, D2>,
        host_depth: Sampled<Depth, D2>,
    }
}

const SCENE: Render<Lent> = Render::new(Raster {
    depth_test: Some(wgpu::CompareFunction::Always),
    writes_depth: true,
    ..Raster::full_screen("host::import", "import_scene", SCENE_FORMAT)
});
const MIRROR: Render<Lent> = Render::new(
    Raster { blend: Blend::Over, ..Raster::full_screen("host::import", "import_mirror", SCENE_FORMAT) }
        .testing(wgpu::CompareFunction::Always),
);
const SHADOWS: Render<Lent> = Render::new(Raster {
    blend: Blend::AddAndMax,
    ..Raster::full_screen("host::import", "import_shadows", SCENE_FORMAT)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_struct::<Guest>();
    library.add_bindings::<Lent>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    [SCENE, MIRROR, SHADOWS].iter().map(Render::erased).collect()
}

/// A host's targets, once they are known to suit.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub targets: &'a Targets<'a>,
    pub corner: UVec2,
    pub is_drawn_over: bool,
}

pub(crate) struct Import(Uniform<Guest>);

impl Import {
    pub fn new(gpu: &Context) -> Self {
        Self(Uniform::new(gpu))
    }

    pub fn prepare(&self, gpu: &Context, cx: &FrameContext<'_>, host: &Host<'_>) {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } =
            host.targets.shadow_map.map_or(Mat4::ZERO, |map| map.view_projection);
        let (corner, to_host_depth) = (host.corner.as_vec2(), cx.lens.to_host_depth.as_vec2());
        self.0.write(gpu, &Guest { to_shadow_map: [x_axis, y_axis, z_axis, w_axis], corner, to_host_depth });
    }

    fn draw(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &Render<Lent>,
        color: &wgpu::TextureView,
        depth: &wgpu::TextureView,
    ) {
        pass.fill(
            pipeline,
            &Lent { guest: self.0.clone(), host_color: Sampled::of(color), host_depth: Sampled::of(depth) },
        );
    }

    pub fn draw_scene(&self, pass: &mut RenderPass<'_>, host: Option<&Host<'_>>) {
        if let Some(Host { targets, is_drawn_over: true, .. }) = host {
            self.draw(pass, &SCENE, targets.color, targets.depth);
        }
    }

    /// Over the renderer's own reflections, since the host's things are mostly the nearer.
    pub fn draw_mirror(&self, pass: &mut RenderPass<'_>, host: Option<&Host<'_>>) {
        if let Some(Targets { mirror: Some(mirror), depth, .. }) = host.map(|host| host.targets) {
            self.draw(pass, &MIRROR, mirror, depth);
        }
    }

    /// Into the wake map.
    pub fn draw_shadows(&self, pass: &mut RenderPass<'_>, host: Option<&Host<'_>>) {
        if let Some(Targets { shadow_map: Some(ShadowMap { depth, .. }), color, .. }) = host.map(|host| host.targets) {
            self.draw(pass, &SHADOWS, color, depth);
        }
    }
}
