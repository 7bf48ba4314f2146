// Looks up the sky's colour, and the air between the eye and a thing. Radiance is in cd/m².

const FROM_SEA = 0u;
const FROM_CAMERA = 1u;

// Across a map of the sky, north is in the middle. Down it, the horizon is at the bottom.
fn sky_place(ray: vec3<f32>) -> vec2<f32> {
    // The nudge keeps atan2 defined straight up and down.
    return vec2(0.5 + atan2(ray.x, 1e-9 - ray.z) / TAU, acos(saturate(ray.y)) / (0.5 * PI));
}

fn picture_place(ray: vec3<f32>) -> vec2<f32> {
    return sky_place(ray) - vec2(sky.picture_turns, 0.0);
}

// The sky with neither clouds nor the sun's disc.
fn clear_radiance(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    if sky.picture_nits > 0.0 {
        return textureSampleLevel(sunless_picture, panoramic, picture_place(ray), 0.0).rgb * sky.picture_nits;
    }
    let from_sun = atan2(abs(ray.x * sky.sun.z - ray.z * sky.sun.x), dot(ray.xz, sky.sun.xz) + 1e-9);
    return textureSampleLevel(clear_sky, clamped, vec2(sqrt(from_sun / PI), warp_rise(ray.y)), seen_from, 0.0).rgb * sky.unit_nits;
}

// How far a closed deck of cloud lies overhead.
fn overcast(seen_from: u32) -> f32 {
    return sky.shaded_share * select(1.0, sky.under_clouds, seen_from == FROM_CAMERA);
}

// The colour that distance fades things to. Under cloud, the air is lit by the cloud instead of the sun.
fn haze_radiance(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    return mix(clear_radiance(ray, seen_from), light.shaded_haze, overcast(seen_from));
}

// The mean, between two heights, of a density that falls exponentially.
fn mean_density(from_km: f32, to_km: f32, scale_km: f32) -> f32 {
    let span = max(abs(to_km - from_km) / scale_km, 1e-3);
    return exp(-max(min(from_km, to_km), 0.0) / scale_km) * (1.0 - exp(-span)) / span;
}

fn air_transmittance(from_m: f32, to_m: f32, distance_m: f32) -> vec3<f32> {
    let molecules = MOLECULE_SCATTERING * mean_density(from_m * 1e-3, to_m * 1e-3, MOLECULE_HEIGHT_KM);
    let haze = HAZE_TINT * sky.haze_per_km * mean_density(from_m * 1e-3, to_m * 1e-3, sky.haze_height_km);
    return exp(-(molecules + haze) * distance_m * 1e-3);
}

// `radiance` as it reaches the camera from the water or the land.
fn through_air(radiance: vec3<f32>, ray: vec3<f32>, distance_m: f32) -> vec3<f32> {
    return mix(haze_radiance(ray, FROM_CAMERA), radiance, air_transmittance(view.eye_m.y, select(0.0, view.eye_m.y + ray.y * distance_m, COASTAL), distance_m));
}
