// The geometry buffer: what the mesh knows at each pixel, in four words. It is all zero where there is no water.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea::waves;
import package::bindings::water::geometry;
import package::camera::{lens_near_surface, unproject};

struct WaterPoint {
    pixel: vec2<f32>,
    // From the camera.
    relative_m: vec3<f32>,
    // Where this water rests, from the anchor.
    source_m: vec2<f32>,
    mesh_slope: vec2<f32>,
    current_mps: vec2<f32>,
    is_upper_side: bool,
}

// `depth` is negative on the underside.
fn pack_geometry(depth: f32, sway_m: vec2<f32>, slope: vec2<f32>, current_mps: vec2<f32>) -> vec4<u32> {
    let sway = pack2x16snorm(sway_m / waves.sway_reach_m);
    return vec4(bitcast<u32>(depth), sway, pack2x16float(slope), pack2x16float(current_mps));
}

fn geometry_at(pixel: vec2<f32>) -> vec4<u32> {
    return textureLoad(geometry, vec2<i32>(pixel), 0);
}

fn has_water(texel: vec4<u32>) -> bool {
    return texel.x != 0u;
}

fn sway_in(texel: vec4<u32>) -> vec2<f32> {
    return unpack2x16snorm(texel.y) * waves.sway_reach_m;
}

fn unpack_geometry(pixel: vec2<f32>, texel: vec4<u32>) -> WaterPoint {
    let depth = bitcast<f32>(texel.x);
    let relative_m = unproject(pixel, abs(depth));
    let source_m = relative_m.xz + view.eye_m.xz - sway_in(texel);
    return WaterPoint(pixel, relative_m, source_m, unpack2x16float(texel.z), unpack2x16float(texel.w), depth > 0.0);
}

// A fold shows a few backs from above, so facing counts only where the lens may be in the water.
fn seen_from_below(point: WaterPoint) -> bool {
    return view.may_be_wet == 1u && select(daylight.eye_depth_m > 0.0, !point.is_upper_side, lens_near_surface());
}

// The patch of water that a pixel covers.
struct Footprint {
    // Its long axis, which lies along the line of sight.
    along_m: vec2<f32>,
    width_m: f32,
}

fn footprint_of(point: WaterPoint) -> Footprint {
    let distance_m = length(point.relative_m);
    let normal = normalize(vec3(-point.mesh_slope.x, 1.0, -point.mesh_slope.y));
    let facing = abs(dot(point.relative_m, normal)) / distance_m;
    let width_m = distance_m * view.pixel_angle * view.sharpness;
    // The mesh is smoother than the sea, whose lesser waves turn their faces to the eye.
    return Footprint(normalize(point.relative_m.xz + 1e-6) * width_m / (facing + 0.012), width_m);
}
