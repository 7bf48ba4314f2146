// Caustics: rays of light are bent by the ripples of this instant, and counted where they land.
// Two cascades each have their own tile, at two depths.

import package::bindings::caustics::{caustics_out, ray_counts};
import package::bindings::frame::repeating;
import package::bindings::sea::waves;
import package::bindings::sea_detail::slopes;
import package::generated::{CAUSTIC_TEXELS, MOVING_CASCADES, RAYS_PER_TEXEL};
import package::math::centre_of;
import package::water::caustics::{BENDING, focal_depths_m};

const RAY_WEIGHT = 256.0;

fn count_ray(place: vec2<f32>, channel: u32) {
    let texel = place * f32(CAUSTIC_TEXELS) - 0.5;
    let share = fract(texel);
    for (var corner = 0u; corner < 4u; corner++) {
        let step = vec2(corner & 1u, corner >> 1u);
        let weights = mix(1.0 - share, share, vec2<f32>(step));
        let cell = (bitcast<vec2<u32>>(vec2<i32>(floor(texel))) + step) % CAUSTIC_TEXELS;
        let count = u32(weights.x * weights.y * RAY_WEIGHT + 0.5);
        atomicAdd(&ray_counts[(cell.y * CAUSTIC_TEXELS + cell.x) * 4u + channel], count);
    }
}

@compute @workgroup_size(8, 8)
fn cast_rays(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = MOVING_CASCADES + id.z;
    let place = centre_of(id.xy, vec2(CAUSTIC_TEXELS * RAYS_PER_TEXEL));
    let slope = textureSampleLevel(slopes, repeating, place, index, 0.0).xy;
    let axes = waves.cascades[index].onto.axes;
    let per_metre = vec2(dot(axes.xy, slope), dot(axes.zw, slope)) * BENDING;
    let depths_m = focal_depths_m(index);
    count_ray(place + per_metre * depths_m.x, 2u * id.z);
    count_ray(place + per_metre * depths_m.y, 2u * id.z + 1u);
}

fn take_count(slot: u32) -> f32 {
    return f32(atomicExchange(&ray_counts[slot], 0u));
}

// Also empties the counts for the next instant.
@compute @workgroup_size(8, 8)
fn bake_caustics(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = (id.y * CAUSTIC_TEXELS + id.x) * 4u;
    let counts = vec4(take_count(first), take_count(first + 1u), take_count(first + 2u), take_count(first + 3u));
    textureStore(caustics_out, id.xy, counts / (RAY_WEIGHT * f32(RAYS_PER_TEXEL * RAYS_PER_TEXEL)));
}
