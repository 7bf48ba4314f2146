// What keeps the ripples from being one grain: gusts, cat's-paws and slicks, and the far waves' dark faces.

import package::bindings::frame::view;
import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::generated::{GUST_LAYER, NOISE_LAYER};
import package::math::{TAU, ramp, square};
import package::patterns::lookup::{layer_at, layer_sample, pattern_at};
import package::water::geometry::Footprint;

// What a gust multiplies the ripples' variance by. Its mean is 1. Its twin is in src/sea/gusts.rs.
fn gust_at(position_m: vec2<f32>, footprint: Footprint) -> f32 {
    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    let broad = layer_at(GUST_LAYER, water.gusts[0], position_m, blur_m).x;
    let fine = layer_at(GUST_LAYER, water.gusts[1], position_m, blur_m).x;
    let gust = dot(vec2(broad, fine), water.gust_weights);
    return 1.0 + water.gustiness * 1.2 * gust / sqrt(1.0 + 1.5 * square(gust));
}

// Ripples crowd on the crests of longer waves and leave their troughs smooth. Its mean is 1.
fn crowding(steepness: f32) -> f32 {
    return 1.0 + 0.75 * steepness * inverseSqrt(1.0 + square(steepness));
}

// What multiplies the variance of the longer ripples, and of the shorter. Each has a mean of about 1.
fn patches_at(position_m: vec2<f32>, footprint: Footprint) -> vec2<f32> {
    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    let paws = pattern_at(water.paws, position_m, blur_m);
    let contrast = min(1.6 * water.gustiness, 1.0) * mix(0.45, 0.48, water.slickness);
    let ruffled = vec2(paws.z + 0.3 * paws.x, 0.7 * (paws.z - paws.x));
    var patches = 1.0 + 1.3 * contrast * ruffled * inverseSqrt(1.0 + 1.2 * ruffled * ruffled);
    if water.slickness > 0.0 {
        // Films gather in winding lanes, and damp the shortest ripples most.
        let lanes = pattern_at(water.slicks, position_m, blur_m);
        let slick = ramp(0.11, 0.02, abs(lanes.y + 0.06 * paws.y)) * smoothstep(-0.4, 0.8, lanes.w) * water.slickness;
        patches *= 1.0 - (slick - 0.02 * water.slickness) * vec2(0.45, 0.8);
    }
    return patches;
}

// At a grazing angle a wave's face stands taller than a pixel when its whole length is shorter than one, so filtering
// loses it. This puts such faces back, as a slope along the line of sight in units of the hidden slopes' deviation.
fn far_faces(relative_m: vec3<f32>) -> f32 {
    let range_m = length(relative_m.xz);
    let dip = -relative_m.y / range_m;
    if dip > 0.07 {
        return 0.0;
    }
    let place = vec2(atan2(relative_m.x, relative_m.z) * (21.0 / TAU), 7.0 * sqrt(max(dip, 0.0) + 0.002));
    let noise = layer_sample(NOISE_LAYER, place, 3.5 * view.pixel_angle * inverseSqrt(max(dip, 0.0) + 0.002));
    let turn = TAU * water.drift_turn + 2.0 * noise.y;
    let faces = 0.85 * noise.z * cos(turn) + 0.85 * noise.x * sin(turn) + 0.35 * noise.w;
    let standing = 0.2 + saturate(500.0 * waves.significant_height_m / range_m);
    return 0.4 * faces * standing * ramp(0.07, 0.02, dip);
}
