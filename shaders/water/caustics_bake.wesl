// Caustics: rays of light are bent by the ripples of this instant, and counted where they land.
// Two cascades each have their own tile, at two depths.

import package::bindings::caustics::{caustics_out, ray_counts};
import package::bindings::frame::repeating;
import package::bindings::sea::waves;
import package::bindings::sea_detail::slopes;
import package::generated::{CAUSTIC_TEXELS, MOVING_CASCADES};
import package::math::{centre_of, square};
import package::water::caustics::{BENDING, NET_LAYER, TILT_LAYER, focal_depths_m};

// What all the rays of one texel count for.
const TEXEL_WEIGHT = 1024.0;

fn count_ray(place: vec2<f32>, channel: u32, weight: f32) {
    let texel = place * f32(CAUSTIC_TEXELS) - 0.5;
    let share = fract(texel);
    for (var corner = 0u; corner < 4u; corner++) {
        let step = vec2(corner & 1u, corner >> 1u);
        let weights = mix(1.0 - share, share, vec2<f32>(step));
        let cell = (bitcast<vec2<u32>>(vec2<i32>(floor(texel))) + step) % CAUSTIC_TEXELS;
        let count = u32(weights.x * weights.y * weight + 0.5);
        atomicAdd(&ray_counts[(cell.y * CAUSTIC_TEXELS + cell.x) * 4u + channel], count);
    }
}

@compute @workgroup_size(8, 8)
fn cast_rays(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = MOVING_CASCADES + id.z;
    let place = centre_of(id.xy, 8u * groups.xy);
    let weight = TEXEL_WEIGHT * square(f32(CAUSTIC_TEXELS) / f32(8u * groups.x));
    let slope = textureSampleLevel(slopes, repeating, place, index, 0.0).xy;
    let axes = waves.cascades[index].onto.axes;
    let per_metre = vec2(dot(axes.xy, slope), dot(axes.zw, slope)) * BENDING;
    let depths_m = focal_depths_m(index);
    count_ray(place + per_metre * depths_m.x, 2u * id.z, weight);
    count_ray(place + per_metre * depths_m.y, 2u * id.z + 1u, weight);
}

fn take_count(slot: u32) -> f32 {
    return f32(atomicExchange(&ray_counts[slot], 0u));
}

// Also empties the counts for the next instant.
@compute @workgroup_size(8, 8)
fn bake_caustics(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = (id.y * CAUSTIC_TEXELS + id.x) * 4u;
    let counts = vec4(take_count(first), take_count(first + 1u), take_count(first + 2u), take_count(first + 3u));
    textureStore(caustics_out, id.xy, NET_LAYER, counts / TEXEL_WEIGHT);
    let tilt = textureSampleLevel(slopes, repeating, centre_of(id.xy, vec2(CAUSTIC_TEXELS)), MOVING_CASCADES - 1u, 1.0);
    textureStore(caustics_out, id.xy, TILT_LAYER, tilt);
}
