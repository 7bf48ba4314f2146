//! Deferred shading of the water. Its triangles are a few pixels each, so shading them as they are drawn would run most
//! pixels three or four times.

use glam::{UVec2, Vec2};
use wgpu::CompareFunction::{Always, Less};
use wgpu::TextureFormat::{R32Float, Rgba32Uint};

use super::long_slopes::{self, LongSlopes};
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::view::{DATA_FORMAT, SCENE_FORMAT, View, ViewTextures};

wgsl_struct! {
    uniform Chart {
        texel_m: Vec2,
    }
}

bindings! {
    Deferred in "water" {
        geometry: Sampled<Uint4, D2>,
        gbuffer: Sampled<Uint4, D2>,
        passing: Sampled<Half4, D2>,
        long_slopes: Sampled<Half4, D2>,
        solids: Sampled<Half4, D2>,
        solid_depth: Sampled<Depth, D2>,
        chart: Uniform<Chart>,
    }
}

/// Every pixel but the sky's.
const fn over_surfaces(module: &'static str, fragment: &'static str, format: wgpu::TextureFormat) -> Render<Deferred> {
    Render::new(Raster::full_screen(module, fragment, format).testing(Less))
}

const PASSING: Render<Deferred> = Render::new(Raster::full_screen("water::passing", "draw_passing", SCENE_FORMAT));
const SURFACE: Render<Deferred> = Render::new(Raster::full_screen("water::surface", "write_gbuffer", Rgba32Uint));
const TOPSIDE: Render<Deferred> = over_surfaces("water::topside", "light_topside", SCENE_FORMAT);
const DEBUG: Render<Deferred> = over_surfaces("water::debug", "draw_debug_view", SCENE_FORMAT);
const DATA: Render<Deferred> = over_surfaces("water::debug", "draw_water_data", DATA_FORMAT);
const UNDERWATER: Render<Deferred> = Render::new(Raster {
    vertex: ("water::underside", "full_screen_if_wet"),
    ..Raster::full_screen("water::underside", "light_underwater", SCENE_FORMAT).testing(Always)
});
const CHART_GEOMETRY: Render<Deferred> = Render::new(Raster::full_screen("water::chart", "chart_geometry", Rgba32Uint));
const CHART_FOAM: Render<Deferred> = Render::new(Raster::full_screen("water::chart", "chart_foam", R32Float));

pub(crate) fn declare(library: &mut Library) {
    long_slopes::declare(library);
    library.add_struct::<Chart>();
    library.add_bindings::<Deferred>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    [PASSING, SURFACE, TOPSIDE, UNDERWATER].iter().map(Render::erased).chain([long_slopes::SUM.erased()]).collect()
}

/// Those that no played frame uses.
#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn other_pipelines() -> Vec<Pipeline> {
    [DEBUG, DATA, CHART_GEOMETRY, CHART_FOAM].iter().map(Render::erased).collect()
}

pub(crate) struct WaterShading {
    /// Depth, sway, the mesh's slope and the current. It is all zero where there is no water.
    pub geometry: Texture<Uint4, D2>,
    /// Slope, roughness and foam.
    gbuffer: Texture<Uint4, D2>,
    /// What wakes, rings and rogues add to those. It has one texel, of zeros, where there are none.
    passing: Texture<Half4, D2>,
    has_passing: bool,
    long_slopes: LongSlopes,
    chart: Uniform<Chart>,
}

impl WaterShading {
    pub fn new(gpu: &Context) -> Self {
        Self {
            geometry: Texture::target(gpu, "water geometry"),
            gbuffer: Texture::target(gpu, "G-buffer"),
            passing: Texture::target(gpu, "passing events"),
            has_passing: false,
            long_slopes: LongSlopes::new(gpu),
            chart: Uniform::new(gpu),
        }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, view: &View) {
        self.geometry.resize(gpu, cx.size);
        self.gbuffer.resize(gpu, cx.size.with_x(cx.size.x.div_ceil(1 + view.pairs_pixels)));
        self.has_passing = cx.sea.passing().is_some();
        let step = if cx.sampling.count > 1 { 1 } else { cx.frame.quality.pick([3, 2, 2, 1]) };
        self.passing.resize(gpu, ((cx.size + step - 1) / step).max(UVec2::splat(2)) * u32::from(self.has_passing));
    }

    fn bindings(&self, textures: &ViewTextures) -> Deferred {
        Deferred {
            geometry: self.geometry.sampled(),
            gbuffer: self.gbuffer.sampled(),
            passing: self.passing.sampled(),
            long_slopes: self.long_slopes.0.sampled(),
            solids: textures.solids.sampled(),
            solid_depth: textures.solid_depth.sampled(),
            chart: self.chart.clone(),
        }
    }

    /// Once the slopes are there.
    pub fn bake(&self, pass: &mut ComputePass<'_>) {
        self.long_slopes.bake(pass);
    }

    pub fn write_gbuffer(&self, recorder: &mut Recorder<'_>, textures: &ViewTextures) {
        if self.has_passing {
            recorder
                .render("events", Attachments::cleared(self.passing.attachment()))
                .fill(&PASSING, &self.bindings(textures));
        }
        let mut pass = recorder.render("water surface", Attachments::kept(self.gbuffer.attachment()));
        pass.fill(&SURFACE, &self.bindings(textures));
    }

    pub fn light_topside(&self, pass: &mut RenderPass<'_>, textures: &ViewTextures) {
        pass.fill(&TOPSIDE, &self.bindings(textures));
    }

    /// Every pixel whose ray starts in the water, whatever it meets.
    pub fn light_underwater(&self, pass: &mut RenderPass<'_>, textures: &ViewTextures) {
        pass.fill(&UNDERWATER, &self.bindings(textures));
    }

    pub fn draw_debug_view(&self, pass: &mut RenderPass<'_>, textures: &ViewTextures) {
        pass.fill(&DEBUG, &self.bindings(textures));
    }

    pub fn draw_data(&self, pass: &mut RenderPass<'_>, textures: &ViewTextures) {
        pass.fill(&DATA, &self.bindings(textures));
    }

    /// The foam on the water that rests at each texel of a map under the camera.
    pub fn chart_foam(
        &self,
        recorder: &mut Recorder<'_>,
        textures: &ViewTextures,
        texel_m: Vec2,
        target: &wgpu::TextureView,
    ) {
        self.chart.write(recorder.shared.gpu, &Chart { texel_m });
        for (pipeline, target) in [(CHART_GEOMETRY, self.geometry.attachment()), (CHART_FOAM, target)] {
            recorder.render("foam chart", Attachments::cleared(target)).fill(&pipeline, &self.bindings(textures));
        }
    }
}
