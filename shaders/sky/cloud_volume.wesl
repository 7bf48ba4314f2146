// Bakes a repeating slab of cloud: its shape, and the light inside it.

import package::bindings::cloud_bake::{result_volume, source_volume, strip};
import package::bindings::frame::repeating;
import package::bindings::lighting::sky;
import package::generated::{CLOUD_THICKNESS_M, CLOUD_TILE_M};
import package::math::{centre_of, ramp, square};
import package::patterns::noise::{tiling_cell_noise, tiling_fractal, tiling_gradient_noise};
import package::sky::cloud_shadow::through_slab;

// Extinction in a cloud's body, per metre.
const CLOUD_DENSITY = 0.022;

// What is left of that in a cloud that has evaporated so far.
fn thinned(spent: f32) -> f32 {
    return mix(1.0, 0.13, spent);
}

// Cauliflower lumps from 0 to 1, coarse in x and fine in y; and in z and w, wisps with a deviation of 1.
@compute @workgroup_size(4, 4, 4)
fn bake_billows(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = (vec3<f32>(id) + 0.5) / vec3<f32>(textureDimensions(result_volume));
    let finest = square(tiling_cell_noise(place, 19));
    let lumps = 1.0 - vec3(square(tiling_cell_noise(place, 4)), square(tiling_cell_noise(place, 9)), finest);
    let coarse = dot(lumps, vec3(0.65, 0.27, 0.08));
    let fine = dot(lumps, vec3(0.52, 0.31, 0.17));
    var wisps = vec2(0.0);
    for (var octave = 0u; octave < 4u; octave++) {
        let noises = vec2(tiling_gradient_noise(place, 3 << octave, 4), tiling_gradient_noise(place, 2 << octave, 5));
        wisps += noises * pow(vec2(0.68, 0.6), vec2(f32(octave))) * 0.78;
    }
    textureStore(result_volume, id, vec4(coarse, fine, wisps));
}

// The volume's z is height. Its x is roughly how far inside a cloud the point is, in metres, and its w how far that
// cloud has evaporated.
@compute @workgroup_size(8, 8)
fn bake_cloud_shapes(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result_volume);
    let place = centre_of(id.xy, size.xy);
    // Clouds gather in clusters, and are large in some regions and small in others.
    let clusters = tiling_fractal(place, 3, 2u, 0.7, 2);
    let grown = smoothstep(-1.0, 1.0, tiling_fractal(place, 4, 1u, 1.0, 12) + 0.5 * clusters);
    let cells = vec2(tiling_fractal(place, 14, 3u, 0.5, 13), tiling_fractal(place, 6, 5u, 0.55, 1));
    let weather = 0.76 * dot(cells, sqrt(vec2(1.0 - grown, grown))) + 0.65 * clusters;
    let swelling = tiling_fractal(place, 14, 4u, 0.6, 3);
    let excess = weather - sky.cloud_threshold;
    let deck = square(sky.shaded_share);
    // The small and the old ones fray, and the tops of the others are crisp.
    let age = smoothstep(-0.9, 0.9, tiling_fractal(place, 9, 2u, 0.6, 14) + 0.7 - 0.9 * excess);
    // Lone clouds tower. A closed deck is flatter, and its thickness varies on its own.
    let vigour = mix(0.45, 0.9, grown) * (1.0 - 0.55 * age);
    let towering_m = CLOUD_THICKNESS_M * vigour * (1.0 - exp(-max(excess, 0.0) * 0.75));
    let top_m = mix(towering_m, 640.0 + 230.0 * swelling + 110.0 * weather, deck);
    let base_m = 150.0 + swelling * mix(16.0, 50.0, sky.shaded_share) + 14.0 * clusters + 50.0 * age;
    // Rags drift beside the clouds, and under a deck.
    let ragged_m = 75.0 * (tiling_fractal(place, 13, 4u, 0.66, 15) - 0.9 + 0.7 * min(excess, 0.6));
    let rags_at_m = mix(300.0, 70.0, deck) + 60.0 * cells.x * (1.0 - deck);
    for (var layer = 0u; layer < size.z; layer++) {
        let height_m = (f32(layer) + 0.5) / f32(size.z) * CLOUD_THICKNESS_M;
        let among_billows = vec3(place * 9.0, height_m * 9.0 / CLOUD_TILE_M);
        let lumps = textureSampleLevel(source_volume, repeating, among_billows, 0.0);
        let heaped_m = mix(480.0, 220.0, age) * (lumps.x - 0.72) + 30.0 * lumps.w;
        let inside_top_m = 0.75 * (base_m + top_m - height_m) + 400.0 * min(excess, 0.0) + heaped_m - 50.0;
        let inside_m = min(min(inside_top_m, 1.3 * (height_m - base_m)), CLOUD_THICKNESS_M - 120.0 - height_m);
        let in_rag_m = min(ragged_m - 0.6 * abs(height_m - rags_at_m), height_m - 60.0);
        let fraying = max(age * (1.0 - 0.5 * deck), 0.7 * ramp(150.0, 0.0, height_m - base_m));
        let spent = mix(fraying, 1.0, ramp(-60.0, 20.0, in_rag_m - inside_m));
        textureStore(result_volume, vec3(id.xy, layer), vec4(max(inside_m, in_rag_m), 0.0, 0.0, spent));
    }
}

fn solidity(voxel: vec4<f32>) -> f32 {
    return saturate(voxel.x / 90.0) * thinned(voxel.w);
}

fn optical_depth_toward(place: vec3<f32>, direction: vec3<f32>) -> f32 {
    let per_metre = through_slab(direction);
    var depth = 0.0;
    var step_m = 55.0;
    var ahead = place;
    for (var count = 0; count < 12; count++) {
        let middle = ahead + per_metre * step_m * 0.5;
        if middle.z > 1.0 || middle.z < 0.0 {
            break;
        }
        depth += solidity(textureSampleLevel(source_volume, repeating, middle, 0.0)) * step_m;
        ahead += per_metre * step_m;
        step_m *= 1.24;
    }
    return depth * CLOUD_DENSITY;
}

// For one strip, adds the optical depth toward the sun as y, and straight up as z.
@compute @workgroup_size(8, 8)
fn bake_cloud_light(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(source_volume);
    var above = 0.0;
    for (var layer = i32(size.z) - 1; layer >= 0; layer--) {
        let voxel = vec3(strip.corner + id.xy, u32(layer));
        let shape = textureLoad(source_volume, voxel, 0);
        let own = solidity(shape) * CLOUD_DENSITY * CLOUD_THICKNESS_M / f32(size.z);
        var toward_sun = 0.0;
        // Only voxels near cloud are lit, and the lowest, which shade the sea.
        if shape.x > -220.0 || layer == 0 {
            toward_sun = optical_depth_toward((vec3<f32>(voxel) + 0.5) / vec3<f32>(size), sky.key);
        }
        textureStore(result_volume, vec3(id.xy, voxel.z), vec4(shape.x, toward_sun, above + 0.5 * own, shape.w));
        above += own;
    }
}

@compute @workgroup_size(8, 8)
fn keep_strip(@builtin(global_invocation_id) id: vec3<u32>) {
    textureStore(result_volume, vec3(strip.corner + id.xy, id.z), textureLoad(source_volume, id, 0));
}
