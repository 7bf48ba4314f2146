// Looks up the sky's colour, and the air between the eye and a thing. Radiance is in cd/m².

import package::bindings::frame::{clamped, panoramic, view};
import package::bindings::lighting::{clear_sky, daylight, panorama, sky};
import package::features::COASTAL;
import package::generated::PANORAMA_ROWS;
import package::math::{PI, TAU, ramp};
import package::sampling::{brief_blend, mip_for};
import package::sky::atmosphere::{HAZE_TINT, MOLECULE_HEIGHT_KM, MOLECULE_SCATTERING, warp_rise};
import package::sky::mist::{mean_density, mist_depths, through_mist, under_mist};

const FROM_SEA = 0u;
const FROM_CAMERA = 1u;

// Across a map of the sky, north is in the middle. Down it, the horizon is at the bottom.
fn sky_place(ray: vec3<f32>) -> vec2<f32> {
    // The nudge keeps atan2 defined straight up and down.
    return vec2(0.5 + atan2(ray.x, 1e-9 - ray.z) / TAU, acos(saturate(ray.y)) / (0.5 * PI));
}

// How far a closed deck of cloud lies overhead.
fn overcast(seen_from: u32) -> f32 {
    return sky.shaded_share * select(1.0, sky.under_clouds, seen_from == FROM_CAMERA);
}

fn air_transmittance(from_m: f32, to_m: f32, distance_m: f32) -> vec3<f32> {
    let molecules = MOLECULE_SCATTERING * mean_density(from_m * 1e-3, to_m * 1e-3, MOLECULE_HEIGHT_KM);
    let haze = HAZE_TINT * sky.haze_per_km * mean_density(from_m * 1e-3, to_m * 1e-3, sky.haze_height_km);
    return exp(-(molecules + haze) * distance_m * 1e-3);
}

fn panorama_toward(ray: vec3<f32>, blur: f32) -> vec3<f32> {
    let mip = brief_blend(mip_for(blur * f32(PANORAMA_ROWS) / (0.5 * PI)));
    return textureSampleLevel(panorama, panoramic, sky_place(ray), mip).rgb * sky.unit_nits;
}

// The sky in an upward direction, averaged over about `blur` radians.
fn sky_toward(ray: vec3<f32>, blur: f32) -> vec3<f32> {
    return under_mist(panorama_toward(ray, blur), ray, daylight);
}

// The atmosphere's own light, with neither clouds nor the sun's disc.
fn air_radiance(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    let from_key = atan2(ray.z * sky.key.x - ray.x * sky.key.z, dot(ray.xz, sky.key.xz) + 1e-9);
    let place = vec2(warp_rise(from_key / PI), warp_rise(ray.y));
    return textureSampleLevel(clear_sky, clamped, place, seen_from, 0.0).rgb * sky.unit_nits;
}

// The colour that distance fades things to. Under cloud, the air is lit by the cloud instead of the sun.
fn haze_radiance(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    return mix(air_radiance(ray, seen_from), daylight.shaded_haze, overcast(seen_from));
}

// Aerial perspective: `radiance` as it reaches the camera from the water or the land.
fn through_air(radiance: vec3<f32>, ray: vec3<f32>, distance_m: f32) -> vec3<f32> {
    let height_m = select(0.0, view.eye_m.y + ray.y * distance_m, COASTAL);
    let through = air_transmittance(view.eye_m.y, height_m, distance_m);
    // Close by there is so little haze that the sky's mean colour will do for it.
    var haze = daylight.sky_irradiance / PI;
    let own_share = ramp(0.996, 0.99, through.g);
    if own_share > 0.0 && sky.picture_nits > 0.0 {
        haze = mix(haze, sky_toward(ray, 0.0), own_share);
    } else if own_share > 0.0 {
        haze = mix(haze, haze_radiance(ray, FROM_CAMERA), own_share);
    }
    return through_mist(mix(haze, radiance, through), ray, distance_m);
}

// The share of a thing's own radiance that `through_air` keeps.
fn air_lets_through(ray: vec3<f32>, distance_m: f32) -> vec3<f32> {
    let depths = mist_depths(ray, distance_m);
    return air_transmittance(view.eye_m.y, view.eye_m.y + ray.y * distance_m, distance_m) * exp(-depths.x - depths.y);
}
