// Bakes a repeating slab of cloud: its shape, and the light inside it.

import package::bindings::cloud_bake::{result_volume, source_volume};
import package::bindings::frame::repeating;
import package::bindings::lighting::sky;
import package::generated::{CLOUD_THICKNESS_M, CLOUD_TILE_M};
import package::math::{centre_of, square};
import package::patterns::noise::{tiling_cell_noise, tiling_fractal};

// Extinction in a cloud's body, per metre.
const CLOUD_DENSITY = 0.022;

// Cauliflower lumps from 0 to 1: coarse in x, fine in y.
@compute @workgroup_size(4, 4, 4)
fn bake_billows(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = (vec3<f32>(id) + 0.5) / vec3<f32>(textureDimensions(result_volume));
    let finest = square(tiling_cell_noise(place, 19));
    let lumps = 1.0 - vec3(square(tiling_cell_noise(place, 4)), square(tiling_cell_noise(place, 9)), finest);
    let coarse = dot(lumps, vec3(0.65, 0.27, 0.08));
    let fine = dot(lumps, vec3(0.52, 0.31, 0.17));
    textureStore(result_volume, id, vec4(coarse, fine, 0.0, 0.0));
}

// The volume's z is height. Its x is roughly how far inside a cloud the point is, in metres.
@compute @workgroup_size(8, 8)
fn bake_cloud_shapes(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result_volume);
    let place = centre_of(id.xy, size.xy);
    let weather = 0.86 * tiling_fractal(place, 11, 4u, 0.55, 1) + 0.51 * tiling_fractal(place, 3, 1u, 1.0, 2);
    let swelling = tiling_fractal(place, 14, 4u, 0.6, 3);
    let excess = weather - sky.cloud_threshold;
    // Lone clouds tower. A closed deck is flatter, and its thickness varies on its own.
    let towering_m = CLOUD_THICKNESS_M * 0.8 * (1.0 - exp(-max(excess, 0.0) * 0.55));
    let top_m = mix(towering_m, 640.0 + 230.0 * swelling + 110.0 * weather, square(sky.shaded_share));
    let base_m = 110.0 + swelling * mix(12.0, 50.0, sky.shaded_share);
    for (var layer = 0u; layer < size.z; layer++) {
        let height_m = (f32(layer) + 0.5) / f32(size.z) * CLOUD_THICKNESS_M;
        let among_billows = vec3(place * 9.0, height_m * 9.0 / CLOUD_TILE_M);
        let lump = textureSampleLevel(source_volume, repeating, among_billows, 0.0).x - 0.72;
        let inside_top_m = 0.75 * (base_m + top_m - height_m) + 520.0 * min(excess, 0.0) + 480.0 * lump - 70.0;
        let inside_m = min(min(inside_top_m, 1.6 * (height_m - base_m)), CLOUD_THICKNESS_M - 120.0 - height_m);
        textureStore(result_volume, vec3(id.xy, layer), vec4(inside_m, 0.0, 0.0, 0.0));
    }
}

fn optical_depth_toward(place: vec3<f32>, direction: vec3<f32>) -> f32 {
    let per_metre = direction.xzy / vec3(CLOUD_TILE_M, CLOUD_TILE_M, CLOUD_THICKNESS_M);
    var depth = 0.0;
    var step_m = 55.0;
    var ahead = place;
    for (var count = 0; count < 12; count++) {
        let middle = ahead + per_metre * step_m * 0.5;
        if middle.z > 1.0 || middle.z < 0.0 {
            break;
        }
        depth += saturate(textureSampleLevel(source_volume, repeating, middle, 0.0).x / 90.0) * step_m;
        ahead += per_metre * step_m;
        step_m *= 1.24;
    }
    return depth * CLOUD_DENSITY;
}

// Adds the optical depth toward the sun as y, and straight up as z.
@compute @workgroup_size(8, 8)
fn bake_cloud_light(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result_volume);
    var above = 0.0;
    for (var layer = i32(size.z) - 1; layer >= 0; layer--) {
        let voxel = vec3(id.xy, u32(layer));
        let inside_m = textureLoad(source_volume, voxel, 0).x;
        let own = saturate(inside_m / 90.0) * CLOUD_DENSITY * CLOUD_THICKNESS_M / f32(size.z);
        var toward_sun = 0.0;
        // Only voxels near cloud are lit, and the lowest, which shade the sea.
        if inside_m > -220.0 || layer == 0 {
            toward_sun = optical_depth_toward((vec3<f32>(voxel) + 0.5) / vec3<f32>(size), sky.sun);
        }
        textureStore(result_volume, voxel, vec4(inside_m, toward_sun, above + 0.5 * own, 0.0));
        above += own;
    }
}
