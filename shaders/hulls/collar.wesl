// Draws into the wake map the foam at each waterline, and the ripples that spread from it.

import package::bindings::frame::view;
import package::bindings::lighting::afloat;
import package::hulls::map::{to_wake_map, wake_texel_m};
import package::hulls::trail::churn_at;
import package::math::{TAU, gaussian_tail, ramp, square, tap_of_four};
import package::sea::phase::complex_product;

const RIPPLE_REACH_M = 1.8;

struct CollarPoint {
    @builtin(position) clip: vec4<f32>,
    // Along the edge from its middle, and out from it.
    @location(0) place_m: vec2<f32>,
    // Its half length, its foam's width and strength, and its ripples' steepness.
    @location(1) @interpolate(flat) shape: vec4<f32>,
    @location(2) @interpolate(flat) outward: vec2<f32>,
    @location(3) position_m: vec2<f32>,
}

@vertex
fn collar_vertex(
    @location(0) ends_m: vec4<f32>,
    @location(1) sizes: vec2<f32>,
    @builtin(vertex_index) index: u32,
) -> CollarPoint {
    let half_m = 0.5 * (ends_m.zw - ends_m.xy);
    let along = normalize(half_m + 1e-7);
    let texel_m = wake_texel_m(ends_m.xy);
    let drawn_m = max(sizes.x, texel_m);
    let steepness = sizes.y * ramp(0.3, 0.1, texel_m);
    let reach_m = max(2.2 * drawn_m, select(0.0, RIPPLE_REACH_M, steepness > 0.0));
    let place_m = tap_of_four(index) * vec2(length(half_m) + reach_m, reach_m);
    let across_m = ends_m.xy + half_m + complex_product(place_m, along);
    let strength = sqrt(sizes.x / drawn_m) * min(0.1 + 1.3 * sizes.x, 0.7);
    let shape = vec4(length(half_m), drawn_m, strength, steepness);
    return CollarPoint(to_wake_map(across_m), place_m, shape, vec2(-along.y, along.x), across_m + view.eye_m.xz);
}

// A Gaussian summed along the edge, so that edges of any length add up to one even ring.
fn along_edge(point: CollarPoint, width_m: f32) -> f32 {
    let ends = 1.41 * (point.place_m.x + vec2(-point.shape.x, point.shape.x)) / width_m;
    return gaussian_tail(ends.x) - gaussian_tail(ends.y);
}

@fragment
fn draw_collar(point: CollarPoint) -> @location(0) vec4<f32> {
    let foam = point.shape.z * along_edge(point, point.shape.y) * exp(-square(point.place_m.y / point.shape.y));
    // A train of 0.5 m and one of 0.3 m, each at its own speed, go out from the nearest point of the edge.
    let way_m = vec2(point.place_m.x - clamp(point.place_m.x, -point.shape.x, point.shape.x), point.place_m.y);
    let out_m = length(way_m) + 0.04 * churn_at(point.position_m, 16.0, 0.3).y;
    let trains = sin(TAU * (out_m * vec2(1.96, 3.24) - afloat.ripple_phase * vec2(14.0, 18.0)));
    let left = ramp(RIPPLE_REACH_M, 0.1, out_m) * smoothstep(-0.05, 0.05, point.place_m.y);
    let share = left * along_edge(point, 0.1 + 0.3 * abs(point.place_m.y));
    let slope = point.shape.w * share * (trains.x + 0.6 * trains.y);
    return vec4(foam, point.outward * slope, 0.0);
}
