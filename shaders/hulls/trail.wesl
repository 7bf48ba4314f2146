// Draws into the wake map the foam that hulls and splashes leave.

import package::bindings::frame::view;
import package::bindings::sea::waves;
import package::events::wave::{contents, eased};
import package::generated::NOISE_LAYER;
import package::hulls::map::to_wake_map;
import package::math::{ramp, square, tap_of_four};
import package::patterns::lookup::layer_sample;
import package::records::{Origin, read_ring, read_stroke};
import package::sea::phase::complex_product;

struct FoamPoint {
    @builtin(position) clip: vec4<f32>,
    // In the event's own axes, and from the anchor.
    @location(0) own_m: vec2<f32>,
    @location(1) position_m: vec2<f32>,
    // Copied from the event, which a fragment would otherwise read again.
    @location(2) @interpolate(flat) shape: vec4<f32>,
    @location(3) @interpolate(flat) timing: vec4<f32>,
}

fn from_anchor(origin: Origin) -> vec2<f32> {
    return vec2<f32>(origin.metres - waves.anchor_m) + origin.offset_m;
}

// Noises that lie still in the world, and repeat over this many metres, which must be a power of two.
fn churn_at(position_m: vec2<f32>, repeat_m: f32, texel_m: f32) -> vec4<f32> {
    let world_m = position_m + vec2<f32>(waves.anchor_m & vec2(1023));
    return layer_sample(NOISE_LAYER, vec2(world_m.x + world_m.y, world_m.y - world_m.x) / repeat_m, texel_m / repeat_m);
}

// A turbulent wake widens as the root of its age.
fn trail_width_m(half_beam_m: f32, age_s: f32) -> f32 {
    return half_beam_m * 0.7 + 0.42 * sqrt(half_beam_m * max(age_s, 0.0));
}

@vertex
fn trail_vertex(@builtin(instance_index) index: u32, @builtin(vertex_index) corner: u32) -> FoamPoint {
    let stroke = read_stroke(contents().strokes, index);
    let oldest_s = min(stroke.first_s, stroke.life_s);
    let youngest_s = max(stroke.last_s - 1.0 / stroke.per_stride_s, 0.0);
    let fore_m = stroke.bow_m + 1.0 + stroke.half_beam_m - stroke.speed_mps * youngest_s;
    let aft_m = -stroke.stern_m - stroke.speed_mps * oldest_s;
    let reach_m = 2.0 * trail_width_m(stroke.half_beam_m, oldest_s) + 3.0 * stroke.half_beam_m + 2.0;
    let own_m = vec2(select(fore_m, aft_m, corner > 1u), reach_m * (f32(corner & 1u) * 2.0 - 1.0));
    let position_m = from_anchor(stroke.origin) + complex_product(own_m, stroke.ahead);
    let shape = vec4(stroke.bow_m, stroke.stern_m, stroke.half_beam_m, stroke.speed_mps);
    let timing = vec4(stroke.first_s, stroke.last_s, stroke.per_stride_s, stroke.life_s);
    return FoamPoint(to_wake_map(position_m - view.eye_m.xz), own_m, position_m, shape, timing);
}

@fragment
fn draw_trail(point: FoamPoint) -> @location(0) vec4<f32> {
    let length_m = point.shape.x + point.shape.y;
    let half_beam_m = point.shape.z;
    let speed_mps = point.shape.w;
    let texel_m = max(fwidth(point.own_m.x), fwidth(point.own_m.y));
    // From the bow, and from the stern.
    let astern_m = vec2(point.shape.x, -point.shape.y) - point.own_m.x;
    let ages_s = max(astern_m, vec2(0.0)) / speed_mps;
    let ends = eased((point.timing.xxyy - ages_s.xyxy) * point.timing.z);
    let shares = (ends.xy - ends.zw) * ramp(point.timing.w, 0.4 * point.timing.w, ages_s.y);
    let eddies = churn_at(point.position_m, 64.0, max(texel_m, 0.3));
    let boils = churn_at(point.position_m + 0.3 * eddies.yw, 16.0, texel_m);
    let vigour = smoothstep(0.6, 4.5, speed_mps);

    // Eddies push the trail about, and gather its foam into patches as it ages.
    let width_m = trail_width_m(half_beam_m, ages_s.y);
    let wander = (0.2 * eddies.y + 0.1 * eddies.w + 0.1 * boils.w) * smoothstep(-0.5, 3.0, ages_s.y);
    let across = (point.own_m.y - wander * width_m) / (width_m + texel_m);
    let band = ramp(1.25, 0.55, abs(across)) * smoothstep(-0.25 * length_m, 0.0, astern_m.y);
    let fresh = exp(-ages_s.y / (0.5 + 0.5 * half_beam_m)) * ramp(1.1, 0.1, abs(across));
    let edges = 0.8 + 0.5 * square(across);
    let lasting = (0.46 * exp(-ages_s.y / 5.0) + 0.28 * exp(-ages_s.y / 25.0)) * edges;
    let trail = band * (0.7 * fresh + lasting * exp(0.3 * eddies.w + 0.22 * boils.y));

    // The bow wave breaks outward, with a hard front and a thinning sheet behind that.
    let along = max(astern_m.x, 0.0) / length_m;
    let thrown_m = (0.5 * half_beam_m + 0.12 * speed_mps) * (1.0 - exp(-ages_s.x / 0.9));
    let front_m = half_beam_m * (1.3 - exp(-7.0 * along)) + thrown_m + 0.3;
    let out = abs(point.own_m.y) / (front_m * (1.0 + (0.07 * boils.y + 0.06 * eddies.w) * smoothstep(0.0, 0.5, along)));
    let behind = 0.45 + 0.7 * exp(-ages_s.x / 0.5);
    let sheet = ramp(1.0 + texel_m / front_m, 0.86, out) * mix(behind, 1.0, smoothstep(0.45, 0.9, out));
    let dying = 0.8 * exp(-ages_s.x / (0.5 + 0.45 * half_beam_m)) + 0.42 * exp(-ages_s.x / 3.5);
    let begun = smoothstep(-0.3 - 0.45 * half_beam_m, -0.2 * half_beam_m, astern_m.x);
    let bow = sheet * dying * begun * (1.0 + 0.15 * boils.w);
    let foam = vigour * (trail * shares.y + bow * shares.x * (1.0 - 0.6 * band));
    let rough = vigour * band * shares.y * (0.025 + 0.1 * exp(-ages_s.y / 3.0));
    return vec4(foam, boils.yw * rough, 0.0);
}

// In radii.
fn patch_reach(age: f32) -> f32 {
    return 1.0 + 0.3 * sqrt(age) + 1.1 * smoothstep(1.5, 4.5, age);
}

@vertex
fn patch_vertex(@builtin(instance_index) index: u32, @builtin(vertex_index) corner: u32) -> FoamPoint {
    let ring = read_ring(contents().rings, index);
    let own_m = tap_of_four(corner) * 1.5 * patch_reach(ring.age) * ring.radius_m;
    let position_m = from_anchor(ring.origin) + own_m;
    let violence = smoothstep(0.03, 0.35, ring.depth_m / ring.radius_m) * smoothstep(-0.2, 0.5, ring.depth_m);
    let shape = vec4(ring.radius_m, violence * ring.size_m / max(ring.depth_m, 1e-6), ring.age, 0.0);
    return FoamPoint(to_wake_map(position_m - view.eye_m.xz), own_m, position_m, shape, vec4(0.0));
}

// The cavity's air comes up in the middle, and the crown falls in a ring round that.
@fragment
fn draw_patch(point: FoamPoint) -> @location(0) vec4<f32> {
    let age = point.shape.z;
    let texel_m = max(fwidth(point.own_m.x), fwidth(point.own_m.y));
    let boils = churn_at(point.position_m, exp2(round(log2(12.0 * point.shape.x))), texel_m);
    let radii = length(point.own_m) / point.shape.x * (1.0 + 0.09 * boils.y + 0.06 * boils.w);
    let rising = 0.75 * exp(-age / 7.0) + 0.35 * exp(-age / 30.0);
    let welling = ramp(1.0, 0.55, radii / (0.95 + 0.22 * sqrt(age))) * rising;
    let fallen = ramp(1.0, 0.6, radii / patch_reach(age)) * smoothstep(2.0, 4.0, age) * 0.42 * exp(-age / 9.0);
    let foam = max(welling, fallen) * point.shape.y * (1.0 + 0.15 * boils.w);
    return vec4(foam, boils.yw * 0.12 * foam, 0.0);
}
