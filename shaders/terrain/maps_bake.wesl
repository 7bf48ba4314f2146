// Bakes the land's relief, and its shade and woods.

import package::bindings::frame::{patterns, repeating};
import package::bindings::lighting::{land, sky};
import package::bindings::sea::{coast, waves};
import package::bindings::terrain::{map_out, relief};
import package::generated::NOISE_LAYER;
import package::math::{centre_of, exceeded_by, ramp};
import package::sea::cascade::place_of;
import package::sea::ground::ground_at;
import package::sea::site::{drawn_level, site_at};
import package::terrain::maps::{map_position, sample_map};

// The slope along x and z, how convex the ground is, and its height above the sea's mean level.
@compute @workgroup_size(8, 8)
fn bake_relief(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(map_out);
    let position_m = map_position(id.z, centre_of(id.xy, size));
    let step_m = 1.4 * land.map_reach_m[id.z] / f32(size.x);
    var slope = vec2(0.0);
    var mean_m = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let way = select(vec2(1.0, 0.0), vec2(0.0, 1.0), index > 1u) * (f32(index & 1u) * 2.0 - 1.0);
        let height_m = ground_at(position_m + way * step_m);
        slope += way * height_m / (2.0 * step_m);
        mean_m += height_m / 4.0;
    }
    let height_m = ground_at(position_m);
    textureStore(map_out, id.xy, id.z, vec4(slope, 4.0 * (height_m - mean_m) / step_m, height_m - coast.mean_rest_m));
}

// How thick the woods are, from 0 to 1. They like hollows and gentle slopes, above the shore and below the tree line.
fn woods_at(position_m: vec2<f32>, here: vec4<f32>, hollow: f32, above_water_m: f32) -> f32 {
    let world_m = vec2<f32>(waves.anchor_m) + position_m;
    let forests = textureSampleLevel(patterns, repeating, world_m / 1130.0, NOISE_LAYER, 1.0).y;
    let copses = textureSampleLevel(patterns, repeating, world_m / 290.0, NOISE_LAYER, 2.0).w;
    let patches = 0.8 * forests + 0.5 * copses;
    let past_tree_line = smoothstep(1200.0, 2000.0, here.w);
    let liking = patches + 1.6 * hollow - 2.2 * smoothstep(0.8, 1.6, length(here.xy)) - 2.0 * past_tree_line;
    let ashore = smoothstep(2.1, 3.4, here.w - coast.high_water_m * 0.5) * smoothstep(0.5, 1.6, above_water_m);
    let on_bare_rock = ramp(16.0, 8.0, here.w) * smoothstep(0.15, 0.35, length(here.xy));
    // Open ground still has a bush here and there.
    let bushes = 0.3 * land.woods * smoothstep(-2.0, 0.0, liking);
    return max(smoothstep(-0.5, 0.5, liking - exceeded_by(land.woods)), bushes) * ashore * (1.0 - on_bare_rock);
}

// The share of the sun that reaches the ground or the water over it, the steepness, the woods, and
// how far the ground lies in a hollow.
@compute @workgroup_size(8, 8)
fn bake_shade(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(map_out);
    let position_m = map_position(id.z, centre_of(id.xy, size));
    let texel_m = 2.0 * land.map_reach_m[id.z] / f32(size.x);
    let here = sample_map(relief, position_m, texel_m);
    let water_m = drawn_level(site_at(place_of(position_m))) + coast.tide_m;
    let start_m = max(here.w, water_m - coast.tide_m);

    let level = max(length(sky.key.xz), 1e-3);
    var clearance = 1.0;
    for (var away_m = 1.5 * texel_m; away_m < 400.0 * texel_m; away_m = 1.16 * away_m + 0.7 * texel_m) {
        let beam_m = start_m + away_m * sky.key.y / level;
        if beam_m > land.highest_m + 0.05 * away_m || clearance < -0.05 {
            break;
        }
        let skyline_m = sample_map(relief, position_m + sky.key.xz / level * away_m, 0.03 * away_m).w;
        clearance = min(clearance, (beam_m + 0.15 * texel_m - skyline_m) / away_m * level);
    }
    let near = (max(sample_map(relief, position_m, 5.0 * texel_m).w, 0.0) - max(start_m, 0.0)) / (2.0 * texel_m);
    let far = (max(sample_map(relief, position_m, 24.0 * texel_m).w, 0.0) - max(start_m, 0.0)) / (10.0 * texel_m);
    let hollow = clamp(near + far, -1.0, 1.0);
    let woods = woods_at(position_m, here, hollow, here.w - water_m + coast.tide_m);
    textureStore(map_out, id.xy, id.z, vec4(smoothstep(-0.025, 0.025, clearance), length(here.xy), woods, hollow));
}
