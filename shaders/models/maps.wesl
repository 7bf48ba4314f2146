// A user's material, and its maps.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::models::{
    color_map, color_sampler, emission_map, emission_sampler, metal_map, metal_sampler, normal_map, normal_sampler,
    substance,
};
import package::generated::SCENE_SCALE;
import package::models::materials::Coat;

// A place on a map, and how that changes across and down one sample.
struct MapPlace {
    place: vec2<f32>,
    across: vec2<f32>,
    down: vec2<f32>,
}

// A vertex's two places, and the same changes.
fn places_of(places: vec4<f32>) -> mat3x4<f32> {
    return mat3x4(places, dpdx(places) * view.sharpness, dpdy(places) * view.sharpness);
}

fn on_map(map: u32, places: mat3x4<f32>) -> MapPlace {
    let first = substance.mappings[2u * map];
    let second = substance.mappings[2u * map + 1u];
    let chosen = vec2(1.0 - first.w, first.w).xxyy;
    let mapped = transpose(mat2x4(first.xyxy * chosen, second.xyxy * chosen)) * places;
    return MapPlace(mapped[0] + vec2(first.z, second.z), mapped[1], mapped[2]);
}

fn read_map(image: texture_2d<f32>, filtering: sampler, at: MapPlace) -> vec4<f32> {
    return textureSampleGrad(image, filtering, at.place, at.across, at.down);
}

fn is_cut_out(places: mat3x4<f32>) -> bool {
    return substance.cutoff > 0.0 && read_map(color_map, color_sampler, on_map(0u, places)).a < substance.cutoff;
}

fn mapped_coat(albedo: vec3<f32>, places: mat3x4<f32>) -> Coat {
    let color = read_map(color_map, color_sampler, on_map(0u, places));
    let finish = read_map(metal_map, metal_sampler, on_map(1u, places));
    return Coat(albedo * color.rgb, substance.roughness * finish.g, substance.metal * finish.b, 0.0);
}

// It is in cd/m², as glTF has it, but never dimmer in the picture than in a modelling tool.
fn emission_at(places: mat3x4<f32>) -> vec3<f32> {
    let emitted = substance.emission * read_map(emission_map, emission_sampler, on_map(3u, places)).rgb;
    return emitted * max(SCENE_SCALE / daylight.exposure, 1.0);
}

// The tangents come from how the position and the place change across the picture (Schüler, 2006).
fn mapped_normal(normal: vec3<f32>, steps_m: mat2x3<f32>, places: mat3x4<f32>) -> vec3<f32> {
    let at = on_map(2u, places);
    let stored = 2.0 * read_map(normal_map, normal_sampler, at).xyz - 1.0;
    let handed = normal * sign(dot(steps_m[0], cross(steps_m[1], normal)));
    let duals = mat2x3(cross(steps_m[1], handed), cross(handed, steps_m[0]));
    let right = duals * vec2(at.across.x, at.down.x);
    // A map's second axis points down, and its green up.
    let up = duals * -vec2(at.across.y, at.down.y);
    let scales = stored.xy * substance.normal_scale * inverseSqrt(vec2(dot(right, right), dot(up, up)) + 1e-30);
    return normalize(right * scales.x + up * scales.y + normal * max(stored.z, 0.01));
}
