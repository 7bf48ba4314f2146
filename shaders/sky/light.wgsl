// Sums the sky into a few lights, and meters the exposure. That depends neither on earlier frames
// nor on where single clouds and waves are, so a sequence does not flicker.

struct Light {
    // As in every uniform: see src/render/layout.rs.
    unread: vec4<u32>,
    // Illuminance across the beam, at the sea under a clear sky, and at the clouds.
    sun: vec3<f32>,
    sun_aloft: vec3<f32>,
    // On level ground, without the sun: from a clear sky, and from this one with its clouds.
    clear_irradiance: vec3<f32>,
    sky_irradiance: vec3<f32>,
    // The radiance of air that only clouds light.
    shaded_haze: vec3<f32>,
    // From cd/m² to the scene texture's values.
    exposure: f32,
    // How far the camera is below the water; negative above it.
    eye_depth_m: f32,
    // Of the surface there.
    eye_slope: vec2<f32>,
}

const METERED_ACROSS = 8u;

const SKY_RAYS = 96.0;

// Spread over the sky so that their plain mean, times π, is the irradiance on level ground.
fn sky_ray(index: f32) -> vec3<f32> {
    let outward = sqrt(index / SKY_RAYS);
    return vec3(cos(2.39996 * index) * outward, sqrt(1.0 - square(outward)), sin(2.39996 * index) * outward);
}

fn clear_irradiance() -> vec3<f32> {
    var sum = vec3(0.0);
    for (var index = 0.5; index < SKY_RAYS; index += 1.0) {
        sum += clear_radiance(sky_ray(index), FROM_SEA);
    }
    return sum * PI / SKY_RAYS;
}

// The mean luminance of the sky toward which the camera points, or of the sky mirrored there.
fn luminance_ahead(lights: Light) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < METERED_ACROSS * METERED_ACROSS; index++) {
        let across = (centre_of(vec2(index % METERED_ACROSS, index / METERED_ACROSS), vec2(METERED_ACROSS)) - 0.5) * 1.2;
        let ray = normalize(view.right * across.x * 1.5 + view.up * across.y + view.forward);
        let radiance = mix(clear_radiance(vec3(ray.x, abs(ray.y), ray.z), FROM_SEA), lights.shaded_haze * 1.3, sky.shaded_share);
        // The glitter lies about the sun's mirror image.
        let glitter = 0.12 * luminance(lights.sun) * (1.0 - sky.shaded_share) * exp(20.0 * (dot(ray, sky.sun * vec3(1.0, -0.7, 1.0)) - 1.0));
        sum += pow(mix(0.35 * luminance(radiance) + glitter, luminance(radiance), smoothstep(-0.2, 0.1, ray.y)) + 1e-6, 0.8);
    }
    return pow(sum / f32(METERED_ACROSS * METERED_ACROSS), 1.25);
}

fn metered_exposure(lights: Light) -> f32 {
    let falling = luminance(lights.sky_irradiance + lights.sun * max(sky.sun.y, 0.0) * (1.0 - sky.shaded_share));
    // Sand and surf are far brighter than open water.
    let in_air = max(0.55 * luminance_ahead(lights) + select(0.022, 0.05, COASTAL) * falling, 1e-4);
    // Only part of the light lost with depth is made up, so that deep water looks deep.
    let left = exp(-water.fading * max(-view.eye_rise_m, 0.0));
    let metered = in_air * mix(1.0, 1.25 * pow(max(left.g + left.b, 1e-6) * 0.5, 0.7), smoothstep(0.0, 3.0, -view.eye_rise_m));
    // A photographer lets a dim scene stay somewhat dim.
    return 0.3 * view.brightening / metered * pow(min(in_air / 3000.0, 1.0), 0.13);
}

@compute @workgroup_size(1)
fn gather_light() {
    var lights = Light();
    lights.sun = select(sunlight_at(0.0, sky.sun.y) * SUNLIGHT, sky.picture_sun, sky.picture_nits > 0.0);
    lights.sun_aloft = sunlight_at(sky.cloud_bottom_m * 1e-3 + 0.5, sky.sun.y) * SUNLIGHT;
    lights.clear_irradiance = clear_irradiance();
    // A cloud's base, under a typical depth of cloud.
    let base = lights.sun_aloft * (0.008 + 0.05 * max(sky.sun.y, 0.0)) + lights.clear_irradiance / PI * 0.45;
    lights.shaded_haze = base * 0.55;
    lights.sky_irradiance = mix(lights.clear_irradiance, base * PI * mix(2.6, 1.15, sky.cloud_cover), sky.cloud_cover);
    lights.exposure = select(metered_exposure(lights), view.fixed_exposure, view.fixed_exposure > 0.0) * SCENE_SCALE;
    var heights_m = vec3(0.0);
    for (var index = 0u; index < 3u; index++) {
        heights_m[index] = height_at(view.eye_m.xz + vec2(f32(index & 1u), f32(index >> 1u)) * NEAR_M);
    }
    lights.eye_depth_m = heights_m.x - view.eye_m.y;
    if COASTAL {
        lights.eye_depth_m += INLAND_LIFT_M * site_at(place_of(view.eye_m.xz)).inland;
    }
    lights.eye_slope = (heights_m.yz - heights_m.x) / NEAR_M;
    light_out = lights;
}

// The exposure is metered on a typical sky. Foam and water are lit by the clouds that are there.
@compute @workgroup_size(1)
fn gather_cloud_light() {
    var sum = vec3(0.0);
    for (var index = 0.5; index < SKY_RAYS; index += 1.0) {
        sum += sky_toward(sky_ray(index), 0.15);
    }
    light_out.sky_irradiance = sum * PI / SKY_RAYS;
}
