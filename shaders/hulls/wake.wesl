// Draws wakes, and the foam at each waterline, into the wake map.

import package::hulls::map::{to_wake_map, wake_texel_m};
import package::math::{TAU, gaussian_tail, ramp, square};

// The tangent of Kelvin's angle, 19.47°.
const KELVIN = 0.35355339;

struct WakeSegment {
    @location(0) newer_place: vec4<f32>,
    @location(1) newer_state: vec4<f32>,
    @location(2) older_place: vec4<f32>,
    @location(3) older_state: vec4<f32>,
    @location(4) hull_m: vec4<f32>,
}

struct WakePoint {
    @builtin(position) clip: vec4<f32>,
    // Astern of the bow, age, speed through the water, and strength.
    @location(0) state: vec4<f32>,
    @location(1) course: vec2<f32>,
    @location(2) aside_m: f32,
    @location(3) hull_m: vec2<f32>,
}

fn wake_reach_m(astern_m: f32, beam_m: f32) -> f32 {
    return 1.25 * KELVIN * max(astern_m, 0.0) + 0.5 * beam_m + 1.5;
}

@vertex
fn wake_vertex(segment: WakeSegment, @builtin(vertex_index) index: u32) -> WakePoint {
    let place = select(segment.newer_place, segment.older_place, index > 1u);
    let state = select(segment.newer_state, segment.older_state, index > 1u);
    let aside_m = wake_reach_m(state.x, segment.hull_m.y) * (f32(index & 1u) * 2.0 - 1.0);
    let across_m = place.xy + vec2(-place.w, place.z) * aside_m;
    return WakePoint(to_wake_map(across_m), state, place.zw, aside_m, segment.hull_m.xy);
}

// The slope, astern and outward, of the waves from one point that moves. By stationary phase two
// trains reach each place inside Kelvin's wedge, and they meet on its edge.
fn kelvin_slope(astern_m: f32, aside_m: f32, wavenumber: f32, shortest_m: f32) -> vec2<f32> {
    let behind_m = max(astern_m, 0.05);
    let ratio = clamp(aside_m / behind_m, 1e-3, KELVIN);
    let root = sqrt(max(1.0 - 8.0 * square(ratio), 0.0));
    // Airy's scale: how far the waves spill over the edge, and how much they pile up on it.
    let cusp = pow(wavenumber * behind_m + 1.0, -0.333);
    let spill = max(aside_m / behind_m - KELVIN, 0.0) / (0.32 * square(cusp));
    let spreading = inverseSqrt((wavenumber * behind_m + 3.0) * (root + cusp));
    let amplitude = spreading * exp(-square(spill)) * smoothstep(0.0, 1.5, astern_m);
    var slope = vec2(0.0);
    for (var branch = -1.0; branch < 2.0; branch += 2.0) {
        let tangent = (1.0 + branch * root) / (4.0 * ratio);
        let wave = wavenumber * sqrt(1.0 + square(tangent)) * vec2(1.0, -tangent);
        let shown = exp(-square(length(wave) * shortest_m / TAU));
        let phase = dot(wave, vec2(behind_m, aside_m)) - 0.6 * branch * root;
        slope += wave / wavenumber * sin(phase) * shown * inverseSqrt(1.0 + 0.25 * square(tangent));
    }
    return slope * amplitude;
}

@fragment
fn draw_wake(point: WakePoint) -> @location(0) vec4<f32> {
    let astern_m = point.state.x;
    let aside_m = abs(point.aside_m);
    let speed_mps = point.state.z;
    let length_m = point.hull_m.x;
    let half_beam_m = 0.5 * point.hull_m.y;
    let texel_m = max(fwidth(astern_m), fwidth(point.aside_m));
    let wavenumber = 9.81 / square(speed_mps);
    let shortest_m = max(4.0 * texel_m, 0.45 * half_beam_m);
    let from_stern = kelvin_slope(astern_m - 0.9 * length_m, aside_m, wavenumber, shortest_m);
    let both = kelvin_slope(astern_m, aside_m, wavenumber, shortest_m) - 0.6 * from_stern;
    let reach_m = wake_reach_m(astern_m, point.hull_m.y);
    let own = both * min(0.33 * sqrt(half_beam_m), 0.55) * ramp(reach_m, 0.85 * reach_m, aside_m);
    let slope = -point.course * own.x + vec2(-point.course.y, point.course.x) * sign(point.aside_m) * own.y;

    // The bow throws a sheet to each side, and the stern leaves a band that widens as it thins.
    let vigour = 0.55 + 0.45 * smoothstep(1.5, 6.0, speed_mps);
    let behind_stern_s = max(astern_m - length_m, 0.0) / speed_mps;
    let band_m = half_beam_m * (0.55 + 0.2 * sqrt(behind_stern_s)) + texel_m;
    let lasting = 0.42 * exp(-behind_stern_s / 2.5) + 0.5 * exp(-behind_stern_s / 16.0);
    let in_band = exp(-square(square(aside_m / band_m)));
    let trail = smoothstep(0.6 * length_m, 0.95 * length_m, astern_m) * in_band * lasting;
    let along = max(astern_m, 0.0) / length_m;
    let crest_m = 0.15 + half_beam_m * (1.0 - exp(-5.5 * along)) + 0.07 * max(astern_m, 0.0);
    let spread_m = (0.2 + 0.12 * half_beam_m) * (1.0 + 1.2 * along) * select(1.0, 2.0, aside_m < crest_m);
    let off_crest = (aside_m - crest_m) / (spread_m + 0.5 * texel_m);
    let sheet = smoothstep(-1.0, -0.2, astern_m) * exp(-square(off_crest) - 1.25 * along);
    // The steepest crests along the wedge spill a little.
    let spilling = 0.6 * smoothstep(0.04, 0.3, abs(own.y)) * exp(-point.state.y / 14.0);
    return vec4(vec3(vigour * max(max(trail, 1.1 * sheet), spilling), slope) * point.state.w, 0.0);
}

struct CollarPoint {
    @builtin(position) clip: vec4<f32>,
    // In widths: along the edge from its middle, aside from it, and its half length.
    @location(0) place: vec3<f32>,
    @location(1) strength: f32,
}

@vertex
fn collar_vertex(
    @location(0) ends_m: vec4<f32>,
    @location(1) width_m: f32,
    @builtin(vertex_index) index: u32,
) -> CollarPoint {
    let half_m = 0.5 * (ends_m.zw - ends_m.xy);
    let along = normalize(half_m + 1e-7);
    let drawn_m = max(width_m, wake_texel_m(ends_m.xy));
    let half_length = length(half_m) / drawn_m;
    let corner = (vec2(f32(index >> 1u), f32(index & 1u)) * 2.0 - 1.0) * vec2(half_length + 2.2, 2.2);
    let across_m = ends_m.xy + half_m + (along * corner.x + vec2(-along.y, along.x) * corner.y) * drawn_m;
    let strength = sqrt(width_m / drawn_m) * min(0.35 + width_m, 0.8);
    return CollarPoint(to_wake_map(across_m), vec3(corner, half_length), strength);
}

// A Gaussian summed along the edge, so that edges of any length add up to one even ring.
@fragment
fn draw_collar(point: CollarPoint) -> @location(0) vec4<f32> {
    let past_end = gaussian_tail(1.41 * (point.place.x + point.place.z));
    let along = gaussian_tail(1.41 * (point.place.x - point.place.z)) - past_end;
    return vec4(point.strength * along * exp(-square(point.place.y)), 0.0, 0.0, 0.0);
}
