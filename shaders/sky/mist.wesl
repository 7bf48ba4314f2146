// Fog, which lies on the sea in banks, and rain, which hangs from the clouds in curtains.

import package::bindings::frame::view;
import package::bindings::lighting::{daylight, sky};
import package::features::MISTY;
import package::generated::Daylight;
import package::math::henyey_greenstein;
import package::patterns::lookup::pattern_at;

const FARTHEST_MIST_M = 1e5;
const BANK_STEPS = 4.0;
const CURTAIN_STEPS = 6.0;

// The mean, between two heights, of a density that falls exponentially.
fn mean_density(start: f32, end: f32, scale: f32) -> f32 {
    let span = max(abs(end - start) / scale, 1e-3);
    return exp(-max(min(start, end), 0.0) / scale) * (1.0 - exp(-span)) / span;
}

fn rain_path_m(from_m: f32, rise: f32, distance_m: f32) -> f32 {
    let top_m = view.mist.rain_top_m;
    let to_top_m = (top_m - from_m) / select(rise, 1e-6, abs(rise) < 1e-6);
    return select(distance_m - clamp(to_top_m, 0.0, distance_m), clamp(to_top_m, 0.0, distance_m), rise > -1e-6);
}

// What the banks multiply the fog by, along the part of a ray where that shows. Its mean is 1.
fn banks_along(ray: vec3<f32>, distance_m: f32) -> f32 {
    let mist = view.mist;
    let per_rise = 1.0 / max(abs(ray.y), 1e-3);
    let start_m = select(0.0, max(view.eye_rise_m - 2.0 * mist.fog_depth_m, 0.0) * per_rise, ray.y < 0.0);
    let span_m = clamp(distance_m - start_m, 0.0, min(2.0 * mist.fog_depth_m * per_rise, 4.0 / mist.fog_per_m));
    // A short path lies within one bank.
    let steps = select(BANK_STEPS, 1.0, span_m < 60.0 && span_m * mist.fog_per_m < 0.15);
    let step_m = span_m / steps;
    var sum = 0.0;
    for (var step = 0.5; step < steps; step += 1.0) {
        let position_m = view.eye_m + ray * (start_m + step * step_m);
        let sheared_m = position_m.xz + position_m.y * vec2(1.5, -1.0);
        let noise = pattern_at(mist.banks, sheared_m, 4.0 + 0.1 * span_m / BANK_STEPS);
        sum += exp(mist.patchiness * (0.85 * noise.y + 0.5 * noise.w - 0.5 * mist.patchiness));
    }
    return sum / steps;
}

// The same for rain. About the camera it falls at its stated rate, and further off in showers.
fn curtains_along(ray: vec3<f32>, path_m: f32) -> f32 {
    let step_m = min(path_m, 3.0 / view.mist.rain_per_m) / CURTAIN_STEPS;
    if path_m < 50.0 {
        return 1.0;
    }
    var sum = 0.0;
    for (var step = 0.5; step < CURTAIN_STEPS; step += 1.0) {
        let position_m = view.eye_m + ray * step * step_m;
        let noise = pattern_at(view.mist.curtains, position_m.xz + view.mist.lean * position_m.y, 20.0);
        let shower = 2.6 * smoothstep(-0.3, 1.0, 0.8 * noise.y + 0.5 * noise.w) * exp(0.45 * noise.z);
        sum += mix(1.0, shower, smoothstep(50.0, 500.0, step * step_m));
    }
    return sum / CURTAIN_STEPS;
}

// The optical depths of fog and of rain, from the camera.
fn mist_depths(ray: vec3<f32>, distance_m: f32) -> vec2<f32> {
    var depths = vec2(0.0);
    if MISTY && view.mist.fog_per_m > 0.0 {
        let density = mean_density(view.eye_rise_m, view.eye_rise_m + ray.y * distance_m, view.mist.fog_depth_m);
        depths.x = view.mist.fog_per_m * density * distance_m * banks_along(ray, distance_m);
    }
    if MISTY && view.mist.rain_per_m > 0.0 {
        let path_m = rain_path_m(view.eye_rise_m, ray.y, distance_m);
        depths.y = view.mist.rain_per_m * path_m * curtains_along(ray, path_m);
    }
    return depths;
}

// The share of daylight that diffuses down through the fog, by the two-stream approximation.
fn fog_diffuses() -> f32 {
    return 1.0 / (1.0 + 0.11 * view.mist.fog_per_m * view.mist.fog_depth_m);
}

// The share of the key light that comes straight through fog and rain.
fn mist_spares() -> f32 {
    let upright = view.mist.fog_per_m * view.mist.fog_depth_m + view.mist.rain_per_m * view.mist.rain_top_m;
    return exp(-upright / max(sky.key.y, 0.03));
}

// Droplets scatter forward, so it is brightest toward the key light, and upward.
fn mist_radiance(ray: vec3<f32>, lights: Daylight) -> vec3<f32> {
    let forward = 0.3 * henyey_greenstein(dot(ray, sky.key), 0.6) * sqrt(sqrt(mist_spares()));
    return lights.fog * (1.0 + 0.4 * max(ray.y, 0.0)) + lights.key_over_fog * forward;
}

fn misted(radiance: vec3<f32>, glow: vec3<f32>, depths: vec2<f32>) -> vec3<f32> {
    // Rain is in its own cloud's shade.
    return mix(glow, mix(0.62 * glow, radiance, exp(-depths.y)), exp(-depths.x));
}

// `radiance` as it reaches the camera.
fn through_mist(radiance: vec3<f32>, ray: vec3<f32>, distance_m: f32) -> vec3<f32> {
    if !MISTY {
        return radiance;
    }
    // From above, fog shows the light that it has not let through.
    let above = 1.0 - exp(-max(view.eye_rise_m, 0.0) / view.mist.fog_depth_m);
    let glow = mist_radiance(ray, daylight) * mix(1.0, 1.0 / fog_diffuses(), above);
    return misted(radiance, glow, mist_depths(ray, distance_m));
}

// The sky's `radiance` as it reaches the sea, with no banks or curtains.
fn under_mist(radiance: vec3<f32>, ray: vec3<f32>, lights: Daylight) -> vec3<f32> {
    if !MISTY {
        return radiance;
    }
    let upright = vec2(view.mist.fog_per_m * view.mist.fog_depth_m, view.mist.rain_per_m * view.mist.rain_top_m);
    return misted(radiance, mist_radiance(ray, lights), upright / max(ray.y, 1e-3));
}
