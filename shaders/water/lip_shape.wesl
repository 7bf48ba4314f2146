// The shape of a plunging breaker's lip: a jet that leaves the crest, and falls ahead of the face.

import package::bindings::lips::ribs;
import package::bindings::sea::waves;
import package::camera::to_clip;
import package::generated::{LIP_LIFE, LIP_POINTS, LIP_STRIPS, NOISE_LAYER, Rib};
import package::math::{UP, ramp, square};
import package::patterns::lookup::layer_sample;

struct LipPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) across: vec3<f32>,
    // Its place in the patterns.
    @location(3) streaks: vec2<f32>,
    // How far along the jet it is from root to tip, the lip's progress, its thickness, and 1 on the underside.
    @location(4) state: vec4<f32>,
    @location(5) share: f32,
}

fn sizes_of(rib: Rib) -> vec4<f32> {
    return vec4(rib.height_m, rib.progress, rib.share, rib.face);
}

fn rib_between(piece: u32, share: f32) -> Rib {
    let a = ribs[2u * piece];
    let b = ribs[2u * piece + 1u];
    let sizes = mix(sizes_of(a), sizes_of(b), share);
    let travel = normalize(mix(a.travel, b.travel, share));
    let let_go_m = mix(a.let_go_m, b.let_go_m, share);
    return Rib(mix(a.crest_m, b.crest_m, share), sizes.x, travel, let_go_m, sizes.y, sizes.z, sizes.w);
}

// Ahead of the crest and above it, in wave heights, for water that has been in the air for this share of its flight.
fn jet_at(flown: f32) -> vec2<f32> {
    let after = max(flown, 0.0);
    return vec2(2.25 * flown - 0.8 * square(after), 0.42 * after - 1.45 * square(after) - 1.3 * square(flown - after));
}

fn thickness_of(reach: f32, along: f32) -> f32 {
    return reach * 0.24 * sqrt(saturate(1.0 - along)) * (1.0 - 0.55 * along);
}

// `round` runs from 0 behind the crest, through 1 at the tip, to 2 where the underside meets the face.
fn section_at(reach: f32, round: f32) -> vec2<f32> {
    if round > 1.0 {
        // A Bézier arch, which leaves along the jet and comes down along the face.
        let tip = jet_at(reach);
        // It soon reaches well down the face, so that where it fades there is water behind it, and not sky.
        let root = sqrt(sqrt(reach));
        let foot = vec2(0.25 + 0.35 * root, -0.12 - 0.62 * root);
        let leaving = tip - (jet_at(reach + 0.01) - tip) * 38.0 * reach;
        let arriving = foot + vec2(-0.46, 0.72) * root;
        let t = round - 1.0;
        let weights = vec4(square(1.0 - t) * vec2(1.0 - t, 3.0 * t), square(t) * vec2(3.0 - 3.0 * t, t));
        return mat4x2(tip, leaving, arriving, foot) * weights;
    }
    let along = mix(-0.25, 1.0, round);
    let way = normalize(jet_at(along * reach + 0.01) - jet_at(along * reach));
    let swelling = 0.1 * reach * smoothstep(-0.25, 0.3, along) * ramp(1.0, 0.6, along);
    return jet_at(along * reach) + vec2(-way.y, way.x) * swelling;
}

fn streaks_of(rib: Rib, flown: f32) -> vec2<f32> {
    let world_m = rib.let_go_m + vec2<f32>(waves.anchor_m & vec2(1023));
    return world_m / 8.0 + vec2(0.05, 0.03) * (flown - rib.progress);
}

@vertex
fn lip_vertex(@builtin(instance_index) strip: u32, @builtin(vertex_index) index: u32) -> LipPoint {
    let rib = rib_between(strip / LIP_STRIPS, f32(strip % LIP_STRIPS + (index & 1u)) / f32(LIP_STRIPS));
    let round = 2.0 * f32(index / 2u) / f32(LIP_POINTS - 1u);
    let along = mix(-0.25, 1.0, 1.0 - abs(round - 1.0));
    let ropes = layer_sample(NOISE_LAYER, 0.25 * streaks_of(rib, along), 0.012);
    let reach = clamp(rib.progress * (1.0 + 0.05 * ropes.y), 0.001, 1.06) * max(smoothstep(0.0, 0.6, rib.share), 0.001);
    let way = normalize(section_at(reach, round + 0.03) - section_at(reach, round - 0.03));
    let outward = vec2(-way.y, way.x);
    // The tube caves in once the lip has landed.
    let caving = smoothstep(1.5, LIP_LIFE, rib.progress);
    var section = section_at(reach, round) + outward * (0.012 + 0.04 * caving) * ropes.w * reach * saturate(along);
    section.y -= 0.45 * caving * saturate(2.0 * along) * (1.0 - along);
    // It is thrown as far past the face as that is wide.
    section.x += (rib.face - 0.3) * smoothstep(-0.1, 0.45, section.x);
    let ahead = vec3(rib.travel.x, 0.0, rib.travel.y);
    let relative_m = rib.crest_m + (ahead * section.x + UP * section.y) * rib.height_m;
    let state = vec4(along, rib.progress, thickness_of(reach, along) * rib.height_m, smoothstep(0.95, 1.05, round));
    let normal = ahead * outward.x + UP * outward.y;
    let streaks = streaks_of(rib, along * reach);
    return LipPoint(to_clip(relative_m), relative_m, normal, cross(ahead, UP), streaks, state, rib.share);
}
