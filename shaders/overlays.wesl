// Floats at positions that the CPU gives, which make the contract visible.

import package::bindings::lighting::daylight;
import package::camera::to_clip;
import package::generated::MARKER_SIDES;
import package::light::{ambient_light, key_aloft};
import package::math::{PI, TAU};
import package::scene::{IN_AIR, IN_WATER, to_scene};

struct MarkerPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) normal: vec3<f32>,
}

// A ball as bands of quads, two triangles each.
@vertex
fn marker_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) centre_m: vec3<f32>,
    @location(1) radius_m: f32,
) -> MarkerPoint {
    let quad = index / 6u;
    let corner = vec2((0x32u >> (index % 6u)) & 1u, (0x2cu >> (index % 6u)) & 1u);
    let angles = vec2<f32>(vec2(quad % MARKER_SIDES, quad / MARKER_SIDES) + corner) * TAU / f32(MARKER_SIDES);
    let normal = vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    return MarkerPoint(to_clip(centre_m + normal * radius_m), normal);
}

// Orange above its centre and white below, so any white that shows is a gap in the contract.
@fragment
fn draw_marker(point: MarkerPoint) -> @location(0) vec4<f32> {
    let normal = normalize(point.normal);
    let albedo = select(vec3(0.8), vec3(0.8, 0.14, 0.02), normal.y > 0.0);
    var falling = ambient_light() * (0.65 + 0.35 * normal.y);
    let light = key_aloft(vec2(0.0));
    falling += light.illuminance * saturate(dot(normal, light.toward));
    return to_scene(albedo / PI * falling, select(IN_AIR, IN_WATER, daylight.eye_depth_m > 0.0));
}
