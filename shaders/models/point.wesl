// A model's vertices, and where they come to be.

import package::camera::to_clip;
import package::math::{TAU, rotate};

struct ModelInstance {
    // From the camera, and the scale.
    @location(0) placing: vec4<f32>,
    @location(1) rotation: vec4<f32>,
    // The water about it: its slope, and its height above the origin. Then the body's number plus 1, or 0 for flotsam.
    @location(2) water: vec4<f32>,
    // The first two, at the time that motion is measured from.
    @location(3) previous_placing: vec4<f32>,
    @location(4) previous_rotation: vec4<f32>,
    // Its yard's turn, how full its sail is, the phase of the cloth's flapping, and how hard that is.
    @location(11) sail: vec4<f32>,
}

struct ModelVertex {
    @location(5) own_m: vec3<f32>,
    @location(6) normal: vec3<f32>,
    @location(7) albedo: vec3<f32>,
    @location(8) place: vec2<f32>,
    @location(9) finish: u32,
    // How far it swings with the yard, and how far the full sail bellies there.
    @location(10) rig: vec2<f32>,
    @location(12) second_place: vec2<f32>,
    @location(13) wire_m: f32,
}

struct ModelPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    @location(1) own_m: vec3<f32>,
    @location(2) normal: vec3<f32>,
    @location(3) albedo: vec3<f32>,
    @location(4) places: vec4<f32>,
    @location(5) @interpolate(flat) finish: u32,
    @location(6) above_water_m: f32,
    @location(7) @interpolate(flat) instance: f32,
    // The share of a widened wire that the wire itself fills.
    @location(8) filled: f32,
}

// A vertex's position and normal, once its sail has filled or luffed and its yard has swung.
fn rigged(sail: vec4<f32>, vertex: ModelVertex) -> mat2x3<f32> {
    // Ripples run across slack cloth from its weather edge.
    let across = vertex.own_m.x * select(1.0, -1.0, sail.x > 0.0);
    let phases = TAU * sail.z * vec2(7.0, 11.0) - across * vec2(1.9, 3.7) + vertex.own_m.y * vec2(0.5, -1.1);
    let flapping = vertex.rig.y * sail.w * mix(0.3, 0.008, sail.y) * vec2(1.0, 0.4);
    let slack_m = vertex.own_m + vec3(0.0, 0.0, vertex.rig.y * (1.0 - sail.y) + dot(flapping, sin(phases)));
    let rippled = flapping * cos(phases);
    let slope = vec2(dot(rippled, vec2(1.9, 3.7)) * select(-1.0, 1.0, sail.x > 0.0), dot(rippled, vec2(0.5, -1.1)));
    let bellied = vertex.normal.xy * select(1.0, sail.y, vertex.rig.y > 0.0);
    let normal = vec3(bellied - slope * vertex.normal.z, vertex.normal.z);
    let swing = vec4(0.0, sin(0.5 * sail.x), 0.0, cos(0.5 * sail.x));
    let position_m = mix(slack_m, rotate(swing, slack_m), vertex.rig.x);
    return mat2x3(position_m, mix(normal, rotate(swing, normal), vertex.rig.x));
}

fn model_point(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var own = mat2x3(vertex.own_m, vertex.normal);
    if vertex.rig.x > 0.0 {
        own = rigged(instance.sail, vertex);
    }
    let arm_m = rotate(instance.rotation, own[0]) * instance.placing.w;
    let relative_m = instance.placing.xyz + arm_m;
    let above_water_m = arm_m.y - instance.water.z - dot(instance.water.xy, arm_m.xz);
    let normal = rotate(instance.rotation, own[1]);
    let clip = to_clip(relative_m);
    return ModelPoint(
        clip,
        relative_m,
        vertex.own_m,
        normal,
        vertex.albedo,
        vec4(vertex.place, vertex.second_place),
        vertex.finish,
        above_water_m,
        instance.water.w,
        1.0,
    );
}
