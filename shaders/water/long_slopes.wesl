// Sums the longest cascades into one map about the camera, which a pixel there reads in place of each of them.

import package::bindings::frame::repeating;
import package::bindings::long_slopes::long_slopes_out;
import package::bindings::sea::waves;
import package::bindings::sea_detail::{slopes, water};
import package::generated::{LONG_CASCADES, LONG_TEXEL_M};
import package::math::project;

// The slope along x and z, and the steepness: as it counts toward breaking, and all of it.
@compute @workgroup_size(8, 8)
fn sum_long_slopes(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile_m = water.long_corner_m + (vec2<f32>(id.xy) + 0.5) * LONG_TEXEL_M;
    var sum = vec4(0.0);
    for (var index = 0u; index < LONG_CASCADES; index++) {
        let texel = textureSampleLevel(slopes, repeating, project(waves.cascades[index].onto, tile_m), index, 0.0);
        sum += vec4(texel.xy, texel.z * waves.cascades[index].breaking_weight, texel.z);
    }
    textureStore(long_slopes_out, id.xy, sum);
}
