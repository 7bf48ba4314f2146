// The wake map: foam, the slope of wakes along x and z, and the height of whatever shades the sun.
// It changes shading only. Positions are counted from the camera.

// Heights in the map are raised by this, so that 0 is lower than any of them.
const SHADOW_FLOOR_M = 16.0;
// The tangent of Kelvin's angle, 19.47°.
const KELVIN = 0.35355339;

fn to_wake_map(across_m: vec2<f32>) -> vec4<f32> {
    let from_apex_m = dot(across_m, afloat.ahead) + afloat.apex_m;
    return vec4((across_m.y * afloat.ahead.x - across_m.x * afloat.ahead.y) / afloat.spread, 2.0 * afloat.near_m - from_apex_m, 0.0, from_apex_m);
}

// Where a position lies on the map, and how far it is on it at all.
fn on_wake_map(across_m: vec2<f32>) -> vec3<f32> {
    let clip = to_wake_map(across_m);
    let place = clip.xy / max(clip.w, 1e-3);
    return vec3(vec2(0.5, -0.5) * place + 0.5, saturate(30.0 - 30.0 * max(abs(place.x), place.y)));
}

fn stirring_at(across_m: vec2<f32>) -> vec3<f32> {
    if !AFLOAT {
        return vec3(0.0);
    }
    let place = on_wake_map(across_m);
    return textureSampleLevel(wake_map, clamped, place.xy, 0.0).xyz * place.z;
}

// Follows the sunlight down to the mirror's level. The last number is the height to compare.
fn cast_down(relative_m: vec3<f32>) -> vec3<f32> {
    let height_m = relative_m.y + view.eye_m.y - view.mirror_m;
    return vec3(relative_m.xz - sky.sun.xz / max(sky.sun.y, 0.05) * height_m, height_m + SHADOW_FLOOR_M);
}

// The length of a texel there.
fn wake_texel_m(across_m: vec2<f32>) -> f32 {
    return square(to_wake_map(across_m).w) / (afloat.near_m * afloat.texels);
}

// The share of the sun that gets past the bodies.
fn body_shadow(relative_m: vec3<f32>) -> f32 {
    if !AFLOAT {
        return 1.0;
    }
    let fallen = cast_down(relative_m);
    let place = on_wake_map(fallen.xy);
    let lit = saturate(1.0 - 12.0 * (textureGather(3, wake_map, clamped, place.xy) - max(fallen.z, 0.0) - 0.03));
    let share = fract(place.xy * afloat.texels - 0.5);
    return mix(1.0, mix(mix(lit.w, lit.z, share.x), mix(lit.x, lit.y, share.x), share.y), place.z);
}

struct Stretch {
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
fn wake_vertex(stretch: Stretch, @builtin(vertex_index) index: u32) -> WakePoint {
    let place = select(stretch.newer_place, stretch.older_place, index > 1u);
    let state = select(stretch.newer_state, stretch.older_state, index > 1u);
    let aside_m = wake_reach_m(state.x, stretch.hull_m.y) * (f32(index & 1u) * 2.0 - 1.0);
    return WakePoint(to_wake_map(place.xy + vec2(-place.w, place.z) * aside_m), state, place.zw, aside_m, stretch.hull_m.xy);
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
    let amplitude = inverseSqrt((wavenumber * behind_m + 3.0) * (root + cusp)) * exp(-square(spill)) * smoothstep(0.0, 1.5, astern_m);
    var slope = vec2(0.0);
    for (var branch = -1.0; branch < 2.0; branch += 2.0) {
        let tangent = (1.0 + branch * root) / (4.0 * ratio);
        let wave = wavenumber * sqrt(1.0 + square(tangent)) * vec2(1.0, -tangent);
        let shown = exp(-square(length(wave) * shortest_m / TAU));
        slope += wave / wavenumber * sin(dot(wave, vec2(behind_m, aside_m)) - 0.6 * branch * root) * shown * inverseSqrt(1.0 + 0.25 * square(tangent));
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
    let both = kelvin_slope(astern_m, aside_m, wavenumber, shortest_m) - 0.6 * kelvin_slope(astern_m - 0.9 * length_m, aside_m, wavenumber, shortest_m);
    let reach_m = wake_reach_m(astern_m, point.hull_m.y);
    let own = both * min(0.33 * sqrt(half_beam_m), 0.55) * ramp(reach_m, 0.85 * reach_m, aside_m);
    let slope = -point.course * own.x + vec2(-point.course.y, point.course.x) * sign(point.aside_m) * own.y;

    // The bow throws a sheet to each side, and the stern leaves a band that widens as it thins.
    let vigour = 0.55 + 0.45 * smoothstep(1.5, 6.0, speed_mps);
    let behind_stern_s = max(astern_m - length_m, 0.0) / speed_mps;
    let band_m = half_beam_m * (0.55 + 0.2 * sqrt(behind_stern_s)) + texel_m;
    let trail = smoothstep(0.6 * length_m, 0.95 * length_m, astern_m) * exp(-square(square(aside_m / band_m))) * (0.42 * exp(-behind_stern_s / 2.5) + 0.5 * exp(-behind_stern_s / 16.0));
    let along = max(astern_m, 0.0) / length_m;
    let crest_m = 0.15 + half_beam_m * (1.0 - exp(-5.5 * along)) + 0.07 * max(astern_m, 0.0);
    let spread_m = (0.2 + 0.12 * half_beam_m) * (1.0 + 1.2 * along) * select(1.0, 2.0, aside_m < crest_m);
    let sheet = smoothstep(-1.0, -0.2, astern_m) * exp(-square((aside_m - crest_m) / (spread_m + 0.5 * texel_m)) - 1.25 * along);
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
fn collar_vertex(@location(0) ends_m: vec4<f32>, @location(1) width_m: f32, @builtin(vertex_index) index: u32) -> CollarPoint {
    let half_m = 0.5 * (ends_m.zw - ends_m.xy);
    let along = normalize(half_m + 1e-7);
    let drawn_m = max(width_m, wake_texel_m(ends_m.xy));
    let half_length = length(half_m) / drawn_m;
    let corner = (vec2(f32(index >> 1u), f32(index & 1u)) * 2.0 - 1.0) * vec2(half_length + 2.2, 2.2);
    let across_m = ends_m.xy + half_m + (along * corner.x + vec2(-along.y, along.x) * corner.y) * drawn_m;
    return CollarPoint(to_wake_map(across_m), vec3(corner, half_length), sqrt(width_m / drawn_m) * min(0.35 + width_m, 0.8));
}

// A Gaussian summed along the edge, so that edges of any length add up to one even ring.
@fragment
fn draw_collar(point: CollarPoint) -> @location(0) vec4<f32> {
    let along = gaussian_tail(1.41 * (point.place.x - point.place.z)) - gaussian_tail(1.41 * (point.place.x + point.place.z));
    return vec4(point.strength * along * exp(-square(point.place.y)), 0.0, 0.0, 0.0);
}
