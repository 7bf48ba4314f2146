//! The markers and the wireframe.

use glam::Vec4;

use super::Frame;
use super::draw::{Blend, Draw};
use super::images::SCENE_FORMAT;
use super::kit::Kit;
use super::layout::wgsl_constants;
use super::water::mesh_with;

/// Quads around a marker's equator.
const MARKER_SIDES: u32 = 16;
const MARKER_RADIUS_M: f64 = 0.1;
/// A far marker is drawn larger than life, so that it still shows.
const LEAST_MARKER_ANGLE: f64 = 0.005;

pub(super) const WIREFRAME: Draw = Draw {
    vertex: "wire_vertex",
    topology: wgpu::PrimitiveTopology::LineList,
    blend: Blend::Over,
    ..mesh_with(Some(("draw_wire", SCENE_FORMAT)))
};

pub(super) fn wgsl() -> String {
    wgsl_constants![MARKER_SIDES]
}

pub(super) fn draw_markers(kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>, frame: &Frame<'_>) {
    const MARKER: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32];
    if frame.markers.is_empty() {
        return;
    }
    let relative = frame.markers.iter().map(|marker| marker - frame.camera.position);
    let balls: Vec<Vec4> = relative
        .map(|centre| centre.extend(MARKER_RADIUS_M.max(centre.length() * LEAST_MARKER_ANGLE)).as_vec4())
        .collect();
    let instances = kit.fill("markers", wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&balls));
    kit.select(
        pass,
        Draw { vertex: "marker_vertex", instances: MARKER, ..mesh_with(Some(("draw_marker", SCENE_FORMAT))) },
    );
    pass.set_vertex_buffer(0, instances.slice(..));
    pass.draw(0..6 * MARKER_SIDES * MARKER_SIDES / 2, 0..balls.len() as u32);
}
