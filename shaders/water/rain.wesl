// The rings that raindrops make. Each cell of three staggered grids has one drop after another.

import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::generated::GLINT_LIVES;
import package::math::{ramp, square};
import package::random::random3;

const RING_CELL_M = 0.25;
// The mean square slope that the heaviest rain adds.
const RAIN_SLOPE_VARIANCE = 0.035;

fn ring_slope(position: vec2<f32>, layer: i32) -> vec2<f32> {
    let cell = vec2<i32>(floor(position));
    let turn = water.rain_turn + random3(vec3(cell, layer)).x;
    let drop = random3(vec3(cell, 8 + layer + 4 * (i32(turn) % GLINT_LIVES)));
    let out = fract(position) - 0.35 - 0.3 * drop.xy;
    let age = fract(turn);
    // The shortest ripples run ahead, and the middle goes still.
    let behind = (0.33 * age - length(out)) / (0.035 + 0.07 * age);
    let train = sin(5.5 * behind) * exp(-square(behind - 0.6)) * (1.0 - age) * ramp(0.35, 0.28, length(out));
    return normalize(out + 1e-6) * train * f32(drop.z < 0.1 + 1.3 * water.rain);
}

// Their slope, and the variance of what a pixel does not resolve, which makes the sea matte.
fn rings_at(position_m: vec2<f32>, blur_m: f32) -> vec3<f32> {
    let resolved = ramp(0.04, 0.006, blur_m);
    var slope = vec2(0.0);
    if resolved > 0.0 {
        let position = (position_m + vec2<f32>(waves.anchor_m & vec2(255))) / RING_CELL_M;
        slope = ring_slope(position, 0) + ring_slope(position + 0.5, 1) + ring_slope(0.5 * position + 0.2, 2);
    }
    return vec3(0.55 * slope * resolved, RAIN_SLOPE_VARIANCE * water.rain * (1.0 - 0.8 * resolved));
}
