//! Floats at positions that the CPU gives, which make the contract visible.

use glam::Vec4;

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_FORMAT;

/// Quads around a marker's equator.
const MARKER_SIDES: u32 = 16;
const MARKER_RADIUS_M: f64 = 0.1;
/// A far marker is drawn larger than life, so that it still shows.
const LEAST_MARKER_ANGLE: f64 = 0.005;

const MARKERS: Render<()> = Render::new(Raster {
    instances: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32],
    ..Raster::opaque(("overlays", "marker_vertex"), ("overlays", "draw_marker"), SCENE_FORMAT)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![MARKER_SIDES]);
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![MARKERS.erased()]
}

pub(crate) struct Markers {
    balls: Buffer<Vec4>,
    count: u32,
}

impl Markers {
    pub fn new(gpu: &Context) -> Self {
        Self { balls: Buffer::new(gpu, "markers", wgpu::BufferUsages::VERTEX), count: 0 }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) {
        let centres = cx.frame.markers.iter().map(|marker| marker - cx.eye());
        let balls =
            centres.map(|centre| centre.extend(MARKER_RADIUS_M.max(centre.length() * LEAST_MARKER_ANGLE)).as_vec4());
        self.balls.write(gpu, &Vec::from_iter(balls));
        self.count = cx.frame.markers.len() as u32;
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>) {
        if self.count > 0 {
            pass.select(&MARKERS, &());
            pass.set_vertex_buffer(0, self.balls.slice());
            pass.draw(0..6 * MARKER_SIDES * MARKER_SIDES / 2, 0..self.count);
        }
    }
}
