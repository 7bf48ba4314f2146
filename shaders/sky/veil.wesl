// Thin cloud that is not marched: a high layer of cirrus, and the banks that lie along the horizon.

import package::bindings::frame::repeating;
import package::bindings::lighting::{daylight, sky};
import package::bindings::sky::billows;
import package::generated::CLOUD_TILE_M;
import package::math::{PI, henyey_greenstein, ramp, square};
import package::sky::air::{air_transmittance, haze_radiance};
import package::sky::atmosphere::sunlight_at;

const CIRRUS_M = 7000.0;

fn wisps_at(place: vec2<f32>, slice: f32) -> vec2<f32> {
    return textureSampleLevel(billows, repeating, vec3(place, slice), 0.0).zw;
}

// Its lattices are whole numbers of the slab's, so it repeats with that. Where it lies depends on the ray alone.
fn cirrus_depth(origin: vec2<f32>, ray: vec3<f32>, distance_m: f32) -> f32 {
    let place = origin + ray.xz * distance_m / CLOUD_TILE_M;
    let region = wisps_at(ray.xz / (ray.y + 0.22) * vec2(0.085, 0.12), sky.veil_slice).y;
    let bends = wisps_at(place, 0.3);
    let combed = vec2(place.x + place.y, 3.0 * place.y - 2.0 * place.x) + 0.05 * bends.y + 0.02 * region;
    let fibres = wisps_at(combed, 0.6).x * 0.7 + wisps_at(combed * vec2(2.0, 4.0) + 0.03 * bends, 0.8).x * 0.4;
    let resolved = ramp(90000.0, 15000.0, distance_m);
    let sheet = region + 0.45 * bends.x * resolved + 0.55 * fibres * resolved + 1.2 * sqrt(sky.cloud_cover) - 0.75;
    return 0.08 * square(max(sheet, 0.0)) / (1.0 + 0.4 * max(sheet, 0.0)) * smoothstep(0.0, 0.1, sky.cloud_cover);
}

// `clouds` with those behind it, as the light that they all add and the share that they let through.
fn before_veil(clouds: vec4<f32>, origin: vec2<f32>, altitude_m: f32, ray: vec3<f32>, seen_from: u32) -> vec4<f32> {
    if sky.cloud_cover == 0.0 || ray.y <= 0.0 || clouds.a < 0.01 {
        return clouds;
    }
    let distance_m = max(CIRRUS_M - altitude_m, 0.0) / (ray.y + 0.02);
    let seen = air_transmittance(altitude_m, CIRRUS_M, distance_m).g * ramp(CIRRUS_M, 0.6 * CIRRUS_M, altitude_m);
    let opacity = (1.0 - exp(-cirrus_depth(origin, ray, distance_m) / (ray.y + 0.25))) * seen;
    let phase = 0.11 + 0.45 * henyey_greenstein(dot(ray, sky.key), 0.6);
    let cirrus = sunlight_at(CIRRUS_M * 1e-3, sky.key.y) * sky.key_lux * phase + daylight.clear_irradiance / PI;
    var behind = vec4(cirrus * opacity, 1.0 - opacity);

    // Far clouds shade the haze under them, and stand in it in long, flat banks.
    let round = normalize(ray.xz + 1e-6);
    let banks = textureSampleLevel(billows, repeating, vec3(round * 0.8, ray.y * 9.0 + sky.veil_slice), 0.0);
    let gathered = wisps_at(round * 0.3, sky.veil_slice).y + 2.0 * sqrt(sky.cloud_cover) - 0.6;
    let banked = smoothstep(-0.4, 1.6, 0.7 * banks.z + gathered - 22.0 * ray.y) * saturate(10.0 * sky.cloud_cover);
    let in_sight = ramp(1500.0, 300.0, altitude_m) * air_transmittance(0.0, 0.0, 6000.0).g;
    let hiding = 0.55 * banked * (1.0 - sky.shaded_share) * in_sight;
    let level = normalize(vec3(round.x, 0.2, round.y));
    let shaded = mix(haze_radiance(ray, seen_from), haze_radiance(level, seen_from), 0.6) * (0.92 + 0.07 * banks.w);
    behind = mix(behind, vec4(shaded, 0.0), hiding * smoothstep(0.0, 0.004, ray.y));
    return vec4(clouds.rgb + behind.rgb * clouds.a, behind.a * clouds.a);
}
