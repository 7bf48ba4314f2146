// From the scene to a host's targets: bloom, tone mapping and dither; depth; and motion.

import package::bindings::frame::{clamped, view};
import package::bindings::output::{bloom, handover, scene_depth, scene_motion};
import package::camera::lens_near_surface;
import package::color::{luminance, srgb_step, to_srgb};
import package::features::{FINE, FINER, HOSTED};
import package::generated::SCENE_SCALE;
import package::host::depth::depth_to_host;
import package::post::edges::{meniscus, scene_at, smoothed};
import package::post::grade::graded;
import package::post::tone::tone;
import package::random::random3;
import package::scene::UNTOUCHED;

const BLOOM_SHARE = 0.035;
const HALO_SHARE = 0.1;

// No lens is sharp to one pixel: a spark bleeds into its neighbours.
fn halo(pixel: vec2<i32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var side = 0; side < 4; side++) {
        let outward = select(vec2(0, 1), vec2(1, 0), side > 1) * (1 - 2 * (side & 1));
        let color = scene_at(pixel + outward).rgb / SCENE_SCALE;
        sum += color / (1.0 + luminance(color) / 40.0);
    }
    return sum / 4.0;
}

fn exposed_at(pixel: vec2<i32>) -> vec3<f32> {
    var color = scene_at(pixel).rgb;
    if FINE && view.few_samples == 1u {
        color = smoothed(pixel, color);
    }
    if lens_near_surface() {
        color = meniscus(pixel, color);
    }
    return color / SCENE_SCALE;
}

fn is_hosts_own(pixel: vec2<i32>) -> bool {
    return HOSTED && scene_at(pixel).a == UNTOUCHED;
}

@fragment
fn output_toned(@builtin(position) in_target: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = in_target.xy - handover.corner;
    var color = exposed_at(vec2<i32>(pixel));
    if FINER {
        color = mix(color, halo(vec2<i32>(pixel)), HALO_SHARE);
    }
    if FINE {
        color = mix(color, textureSampleLevel(bloom, clamped, pixel / view.size, 0.0).rgb / SCENE_SCALE, BLOOM_SHARE);
    }
    let noise = random3(vec3(vec2<i32>(pixel), 3));
    let toned = tone(graded(color, pixel));
    let dither = (noise.x - noise.y) * 0.75 / 255.0;
    // A target that encodes sRGB itself must be given linear values, or it would be applied twice.
    if handover.target_is_linear == 1u {
        return vec4(saturate(toned + dither * srgb_step(toned)), 1.0);
    }
    return vec4(saturate(to_srgb(toned) + dither), 1.0);
}

// Exposed, linear, and with no bloom.
@fragment
fn output_linear(@builtin(position) in_target: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(in_target.xy - handover.corner);
    let color = exposed_at(pixel);
    if is_hosts_own(pixel) {
        discard;
    }
    return vec4(color, 1.0);
}

@fragment
fn output_depth(@builtin(position) in_target: vec4<f32>) -> @builtin(frag_depth) f32 {
    let pixel = vec2<i32>(in_target.xy - handover.corner);
    let depth = depth_to_host(textureLoad(scene_depth, pixel, 0), handover.to_host_depth);
    if is_hosts_own(pixel) {
        discard;
    }
    return depth;
}

// A host knows best how its own things move.
@fragment
fn output_motion(@builtin(position) in_target: vec4<f32>) -> @location(0) vec2<f32> {
    let pixel = vec2<i32>(in_target.xy - handover.corner);
    let motion = textureLoad(scene_motion, pixel, 0).xy;
    if is_hosts_own(pixel) {
        discard;
    }
    return motion;
}
