// Caustics: rays of sunlight are bent by the ripples of this instant, and counted where they land.
// Two cascades each have their own tile, at two depths.

const RAY_WEIGHT = 256.0;
// A ray is turned by a quarter of the slope that it enters.
const BENDING = 1.0 - 1.0 / WATER_INDEX;

// Where the cascade's ripples, which are about 12 to a tile, start to bring light to a focus and have passed it.
fn focal_depths_m(index: u32) -> vec2<f32> {
    let cascade = waves.cascades[index];
    return vec2(0.4, 0.95) / (BENDING * sqrt(cascade.slope_variance + 1e-6) * 14.0 * cascade.fundamental);
}

fn count_ray(place: vec2<f32>, channel: u32) {
    let texel = place * f32(CAUSTIC_TEXELS) - 0.5;
    let share = fract(texel);
    for (var corner = 0u; corner < 4u; corner++) {
        let step = vec2(corner & 1u, corner >> 1u);
        let weights = mix(1.0 - share, share, vec2<f32>(step));
        let cell = (bitcast<vec2<u32>>(vec2<i32>(floor(texel))) + step) % CAUSTIC_TEXELS;
        atomicAdd(&ray_counts[(cell.y * CAUSTIC_TEXELS + cell.x) * 4u + channel], u32(weights.x * weights.y * RAY_WEIGHT + 0.5));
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

// Also empties the counts for the next instant.
@compute @workgroup_size(8, 8)
fn bake_caustics(@builtin(global_invocation_id) id: vec3<u32>) {
    var counts: vec4<f32>;
    for (var channel = 0u; channel < 4u; channel++) {
        counts[channel] = f32(atomicExchange(&ray_counts[(id.y * CAUSTIC_TEXELS + id.x) * 4u + channel], 0u));
    }
    textureStore(result, id.xy, counts / (RAY_WEIGHT * f32(RAYS_PER_TEXEL * RAYS_PER_TEXEL)));
}

// What the ripples overhead multiply the sunlight by, at a point counted from the camera. Its mean is 1.
fn caustics_at(relative_m: vec3<f32>, depth_m: f32, blur_m: f32, ruffled: f32) -> f32 {
    if !FINE {
        return 1.0;
    }
    let beam = sun_in_water();
    var entry_m = view.eye_m.xz + relative_m.xz + beam.xz / beam.y * depth_m;
    // Longer waves sweep the whole net to and fro.
    let swell = waves.cascades[MOVING_CASCADES - 1u];
    entry_m -= textureSampleLevel(slopes, repeating, project(swell.onto, entry_m), MOVING_CASCADES - 1u, 1.0).xy * (0.6 + BENDING * depth_m);
    var focus = 1.0;
    for (var count = 0u; count < 2u; count++) {
        let cascade = waves.cascades[MOVING_CASCADES + count];
        let reached = depth_m * sqrt(ruffled) / focal_depths_m(MOVING_CASCADES + count);
        // Past the focus the net tangles and fades, and the sun's own width blurs it.
        let spread_m = max(1.6 * blur_m, 0.012 * depth_m) * max(reached.y, 1.0);
        let texel = textureSampleLevel(caustics, repeating, project(cascade.onto, entry_m), log2(max(spread_m * f32(CAUSTIC_TEXELS) * length(cascade.onto.axes.xy), 1.0)));
        let pair = select(texel.xy, texel.zw, count == 1u);
        focus *= mix(1.0, mix(pair.x, pair.y, smoothstep(0.45, 1.0, reached.y)), min(1.2 * reached.x, 0.7) / max(square(reached.y) * 0.7, 1.0));
    }
    return focus;
}
