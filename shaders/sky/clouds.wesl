// Marches rays through the baked clouds.

import package::bindings::frame::repeating;
import package::bindings::lighting::{cloud_volume, daylight, sky};
import package::bindings::sky::{billows, sky_out};
import package::camera::ray_in;
import package::generated::{CLOUD_THICKNESS_M, CLOUD_TILE_M};
import package::math::{PI, centre_of, henyey_greenstein, ramp};
import package::random::stagger;
import package::sky::air::{FROM_CAMERA, air_transmittance, haze_radiance, overcast};
import package::sky::cloud_shadow::{CLOUD_RANGE_M, cloud_place, through_slab};
import package::sky::cloud_volume::{CLOUD_DENSITY, thinned};
import package::sky::veil::before_veil;

// How far the fine lumps move a cloud's edge, and how often they repeat across the slab.
const BILLOW_DEPTH_M = 250.0;
const BILLOW_REPEATS = 26.0;

// How far a cloud's edge is moved out: in lumps where it grows, and in wisps where it has evaporated.
fn billow_m(place: vec3<f32>, spent: f32) -> f32 {
    let among_billows = place * vec3(1.0, 1.0, 1.4 * CLOUD_THICKNESS_M / CLOUD_TILE_M) * BILLOW_REPEATS;
    let lumps = textureSampleLevel(billows, repeating, among_billows, 0.0);
    return (lumps.y - 0.76) * BILLOW_DEPTH_M * (1.0 - 0.7 * spent) + lumps.z * mix(12.0, 36.0, spent);
}

// The share of light that gets through a thick cloud after many scatterings.
fn diffused(optical_depth: f32) -> f32 {
    return 1.0 / (1.0 + 0.13 * optical_depth);
}

// The radiance that a droplet sends along a ray to the eye, under these optical depths of cloud.
fn cloud_glow(toward_sun: f32, above: f32, ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    let sun_cosine = dot(ray, sky.key);
    let once = exp(-toward_sun) * 0.35 * henyey_greenstein(sun_cosine, 0.8);
    let a_few_times = exp(-0.42 * toward_sun) * (0.35 * henyey_greenstein(sun_cosine, 0.4) + 0.115);
    // Light that has diffused through a deck leaves it three times as bright downward as sideways.
    let leaving = mix(1.0, 0.43 + 0.86 * saturate(ray.y), overcast(seen_from));
    let from_top = mix(0.045, 0.17, sky.shaded_share) * max(sky.key.y, 0.0) * diffused(2.0 * above);
    let many_times = 0.055 * diffused(3.0 * toward_sun) + from_top;
    let from_sky = daylight.clear_irradiance / PI * (0.3 + 0.65 * diffused(2.0 * above));
    return daylight.key_aloft * (once + a_few_times) + (daylight.key_aloft * many_times + from_sky) * leaving;
}

// The clouds along a ray: the light that they add, haze before them included, and the share of
// what lies behind them that gets through.
fn march_clouds(
    origin: vec2<f32>,
    altitude_m: f32,
    ray: vec3<f32>,
    seen_from: u32,
    coarseness: f32,
    offset: f32,
) -> vec4<f32> {
    let start = vec3(0.0, altitude_m - sky.cloud_bottom_m, 0.0);
    let crossings_m = (vec2(0.0, CLOUD_THICKNESS_M) - start.y) / select(ray.y, 1e-6, abs(ray.y) < 1e-6);
    let end_m = min(max(crossings_m.x, crossings_m.y), CLOUD_RANGE_M.y);
    var distance_m = max(min(crossings_m.x, crossings_m.y), 0.0);
    if sky.cloud_cover == 0.0 || distance_m >= end_m {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let sun_step = through_slab(sky.key * 45.0);
    var radiance = vec3(0.0);
    var through = 1.0;
    var mean_distance_m = 0.0;
    for (var count = 0; count < 256 && distance_m < end_m && through > 0.02; count++) {
        let step_m = (12.0 + 0.003 * distance_m) * coarseness;
        let place = cloud_place(origin, start + ray * (distance_m + step_m * offset));
        let voxel = textureSampleLevel(cloud_volume, repeating, place, 0.0);
        let clearance_m = -voxel.x - 0.3 * BILLOW_DEPTH_M;
        if clearance_m > 0.0 {
            // The bake is only roughly a distance, so a leap is cautious. It is in whole steps, so
            // that the offset still staggers where neighbouring rays land.
            distance_m += step_m * (1.0 + floor(min(0.45 * clearance_m, 250.0 + 0.015 * distance_m) / step_m));
            continue;
        }
        let lump_m = billow_m(place, voxel.w);
        if voxel.x + lump_m > 0.0 {
            // Finer lumps only eat into the edge, which leaves wisps instead of specks.
            let wisps_m = min(billow_m(place * 3.0 + 0.37, 0.4 + 0.6 * voxel.w) * 0.65 - 14.0, 0.0);
            let frayed_m = voxel.x + lump_m + mix(wisps_m, -18.0, smoothstep(20.0, 60.0, step_m));
            let density = smoothstep(0.0, mix(24.0, 75.0, voxel.w) + 0.6 * step_m, frayed_m) * thinned(voxel.w);
            // A lump just toward the sun shades this point, at a scale that the bake cannot hold.
            let sunward_m = billow_m(place + sun_step, voxel.w) - lump_m;
            let shading = max(sunward_m + 8.0, -12.0) * 0.045 * ramp(90.0, 30.0, step_m) * thinned(voxel.w);
            let stopped = through * (1.0 - exp(-density * CLOUD_DENSITY * step_m));
            let above = max(voxel.z + 0.05 * lump_m, 0.0);
            radiance += cloud_glow(max(voxel.y + shading, 0.0), above, ray, seen_from) * stopped;
            mean_distance_m += distance_m * stopped;
            through -= stopped;
        }
        distance_m += step_m;
    }
    let opacity = max(1.0 - through, 1e-5);
    mean_distance_m /= opacity;
    let seen = air_transmittance(altitude_m, altitude_m + ray.y * mean_distance_m, mean_distance_m).g;
    let in_range = 1.0 - smoothstep(CLOUD_RANGE_M.x, CLOUD_RANGE_M.y, mean_distance_m);
    let cover = saturate((1.0 - through) / 0.98) * in_range;
    return vec4(mix(haze_radiance(ray, seen_from), radiance / opacity, seen) * cover, 1.0 - cover);
}

@compute @workgroup_size(8, 8)
fn draw_clouds(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(sky_out);
    if all(id.xy < size) {
        let ray = normalize(ray_in(sky.march_lens, centre_of(id.xy, size)));
        let altitude_m = sky.march_altitude_m;
        let clouds = march_clouds(sky.march_origin, altitude_m, ray, FROM_CAMERA, sky.march_coarseness, stagger(id.xy));
        let whole = before_veil(clouds, sky.march_origin, altitude_m, ray, FROM_CAMERA);
        textureStore(sky_out, id.xy, vec4(whole.rgb / sky.unit_nits, whole.a));
    }
}
