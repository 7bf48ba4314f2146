// Draws bodies and flotsam: as they are, upside down for the water to reflect, and as shadows.

import package::bindings::frame::view;
import package::camera::to_clip;
import package::generated::CORD;
import package::hulls::map::{cast_down, to_wake_map};
import package::math::{UP, rotate, square};
import package::models::light::{facing_normal, model_radiance};
import package::models::maps::{is_cut_out, places_of};
import package::models::point::{ModelInstance, ModelPoint, ModelVertex, model_point, rigged};
import package::motion::MovingPoint;
import package::reflection::{is_submerged, mirrored_in, solid_to_mirror};
import package::scene::solid_to_scene;

// A rod that is thinner than a pixel would crawl as a row of dots, so `wire_model_vertex` draws it instead.
fn is_thin(instance: ModelInstance, vertex: ModelVertex) -> bool {
    let pixel_m = length(instance.placing.xyz) * view.pixel_angle;
    return vertex.wire_m > 0.0 && vertex.wire_m * instance.placing.w < WIRE_RADIUS_PX * pixel_m && !is_submerged();
}

const WIRE_RADIUS_PX = 1.15;
const CLIPPED = vec4(0.0, 0.0, -1.0, 1.0);

// Rigging that is much thinner than a sample would show as a row of dots, so it is clipped away.
fn clip_unless_thin(instance: ModelInstance, vertex: ModelVertex, clip: vec4<f32>) -> vec4<f32> {
    return select(clip, CLIPPED, is_thin(instance, vertex));
}

@vertex
fn model_motion_vertex(instance: ModelInstance, vertex: ModelVertex) -> MovingPoint {
    let point = model_point(instance, vertex);
    let arm_m = rotate(instance.previous_rotation, rigged(instance.sail, vertex)[0]) * instance.previous_placing.w;
    let clip = clip_unless_thin(instance, vertex, point.clip);
    return MovingPoint(clip, point.relative_m, instance.previous_placing.xyz + arm_m);
}

// Phone-wire anti-aliasing (Persson, 2012): it is widened to a pixel or two, and made as much fainter.
@vertex
fn wire_model_vertex(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var point = model_point(instance, vertex);
    let radius_m = vertex.wire_m * instance.placing.w;
    let drawn_m = max(WIRE_RADIUS_PX * length(point.relative_m) * view.pixel_angle, radius_m);
    let widened_m = point.relative_m + point.normal * (drawn_m - radius_m);
    point.clip = select(CLIPPED, to_clip(widened_m), is_thin(instance, vertex));
    point.filled = radius_m / drawn_m;
    return point;
}

@vertex
fn model_vertex(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var point = model_point(instance, vertex);
    point.clip = clip_unless_thin(instance, vertex, point.clip);
    return point;
}

// Each is mirrored in the water that it floats in, so that its image starts at its waterline.
@vertex
fn mirrored_model_vertex(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var point = model_point(instance, vertex);
    point.clip = mirrored_in(point.relative_m.y + view.eye_m.y - point.above_water_m, point.relative_m);
    return point;
}

@fragment
fn draw_wire_model(point: ModelPoint) -> @location(0) vec4<f32> {
    let to_eye = -normalize(point.relative_m);
    let opacity = saturate(1.5 * point.filled * square(saturate(dot(normalize(point.normal), to_eye))));
    return vec4(solid_to_scene(model_radiance(point, to_eye), point.relative_m).rgb, 1.0) * opacity;
}

@fragment
fn draw_model(point: ModelPoint) -> @location(0) vec4<f32> {
    let color = solid_to_scene(model_radiance(point, -normalize(point.relative_m)), point.relative_m);
    if is_cut_out(places_of(point.places)) {
        discard;
    }
    return color;
}

@fragment
fn draw_mirrored_model(point: ModelPoint) -> @location(0) vec4<f32> {
    let image_m = point.relative_m - UP * 2.0 * point.above_water_m;
    let color = solid_to_mirror(model_radiance(point, -normalize(image_m) * vec3(1.0, -1.0, 1.0)), point.relative_m);
    if is_cut_out(places_of(point.places)) | (point.above_water_m < -0.05) {
        discard;
    }
    return color;
}

// For the data passes. A variance of -2 marks flotsam, and one of -3 less its number a body.
@fragment
fn draw_model_data(point: ModelPoint) -> @location(0) vec4<f32> {
    let normal = facing_normal(point, -point.relative_m);
    if is_cut_out(places_of(point.places)) {
        discard;
    }
    return vec4(normal.xz, -2.0 - point.instance, normal.y);
}

struct ShadowPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) height_m: f32,
    @location(1) places: vec4<f32>,
}

@vertex
fn shadow_vertex(instance: ModelInstance, vertex: ModelVertex) -> ShadowPoint {
    let fallen = cast_down(model_point(instance, vertex).relative_m);
    let height_m = select(fallen.z, 0.0, vertex.finish == CORD);
    return ShadowPoint(to_wake_map(fallen.xy), height_m, vec4(vertex.place, vertex.second_place));
}

@fragment
fn draw_shadow(point: ShadowPoint) -> @location(0) vec4<f32> {
    return vec4(0.0, 0.0, 0.0, select(point.height_m, 0.0, is_cut_out(places_of(point.places))));
}
