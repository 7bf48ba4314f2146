// Screen-space ray marching through a host's own colour and depth, after McGuire and Mara. It finds only what is in
// the picture, and takes each thing to be a little thicker than a hand's span, or more from afar.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::camera::{place_in_picture, to_clip};
import package::features::{HOSTED, REFLECTION_TAPS};
import package::light::Light;
import package::math::UP;
import package::random::stagger;
import package::scene::UNTOUCHED;
import package::water::geometry::WaterPoint;
import package::water::solids::{solid_at, solid_distance_m};

const TRACED_REFLECTION_M = 300.0;
const TRACED_SHADOW_M = 30.0;

struct Traced {
    pixel: vec2<f32>,
    // 0 for a miss. It fades toward the picture's edge.
    confidence: f32,
}

// The distance along the view axis to the host's own thing in a pixel.
fn host_distance_m(pixel: vec2<f32>) -> f32 {
    return select(1e9, solid_distance_m(pixel), solid_at(pixel).a == UNTOUCHED);
}

// A pixel, and the reciprocal of the distance, which is linear across the picture.
fn on_screen(relative_m: vec3<f32>) -> vec3<f32> {
    let clip = to_clip(relative_m);
    return vec3(place_in_picture(clip) * view.size, 1.0 / clip.w);
}

fn trace_host(start_m: vec3<f32>, ray: vec3<f32>, reach_m: f32, offset: f32) -> Traced {
    let start = on_screen(start_m);
    let closing = max(-dot(ray, view.camera.forward), 1e-6);
    let whole = on_screen(start_m + ray * min(reach_m, 0.9 / (start.z * closing))) - start;
    let to_edge = (select(vec2(0.0), view.size, whole.xy > vec2(0.0)) - start.xy) / whole.xy;
    let moves = abs(whole.xy) > vec2(1e-3);
    let shares = select(vec2(1.0), to_edge, moves);
    let path = whole * min(min(shares.x, shares.y), 1.0);
    let steps = 14.0 * REFLECTION_TAPS;
    var before = start;
    var here = start;
    var is_hit = false;
    for (var step = 0.0; (step < steps) & !is_hit; step += 1.0) {
        let share = (step + 0.5 + 0.5 * offset) / steps;
        before = here;
        here = start + path * share * (0.25 + 0.75 * share);
        let front_m = host_distance_m(here.xy);
        let thickness_m = 0.5 + 0.02 * front_m;
        is_hit = (1.0 / min(here.z, before.z) > front_m) & (1.0 / max(here.z, before.z) < front_m + thickness_m);
    }
    // Bisection, or the steps would show as bands.
    for (var halving = 0; is_hit & (halving < 4); halving++) {
        let middle = 0.5 * (before + here);
        let is_behind = 1.0 / middle.z > host_distance_m(middle.xy);
        here = select(here, middle, is_behind);
        before = select(middle, before, is_behind);
    }
    let margin = min(here.xy, view.size - here.xy) / view.size.y;
    return Traced(here.xy, smoothstep(0.0, 0.04, min(margin.x, margin.y)) * f32(is_hit));
}

// The radiance of what a ray from the water meets, times the share of the sky that it hides, and that share.
fn traced_reflection(point: WaterPoint, ray: vec3<f32>) -> vec4<f32> {
    if !HOSTED || view.traces_reflections == 0u {
        return vec4(0.0);
    }
    let found = trace_host(point.relative_m, ray, TRACED_REFLECTION_M, stagger(vec2<u32>(point.pixel)));
    return vec4(solid_at(found.pixel).rgb / daylight.exposure, 1.0) * found.confidence;
}

// The share of a light that gets past the host's things.
fn traced_shadow(point: WaterPoint, light: Light) -> f32 {
    if !HOSTED || view.traces_shadows == 0u {
        return 1.0;
    }
    let offset = stagger(vec2<u32>(point.pixel));
    return 1.0 - trace_host(point.relative_m + UP * 0.02, light.toward, TRACED_SHADOW_M, offset).confidence;
}
