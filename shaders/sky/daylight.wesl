// Sums the sky into a few lights, and meters the exposure. That depends neither on earlier frames
// nor on where single clouds and waves are, so a sequence does not flicker.

import package::bindings::frame::view;
import package::bindings::lighting::sky;
import package::bindings::sea_detail::water;
import package::bindings::sky::daylight_out;
import package::color::luminance;
import package::features::{COASTAL, MISTY};
import package::generated::{Daylight, INLAND_LIFT_M, SCENE_SCALE};
import package::math::{PI, centre_of, square, upward};
import package::sea::cascade::place_of;
import package::sea::invert::height_at;
import package::sea::site::site_at;
import package::sky::air::{FROM_SEA, panorama_toward};
import package::sky::atmosphere::sunlight_at;
import package::sky::backdrop::clear_radiance;
import package::sky::mist::{fog_diffuses, mist_spares, under_mist};

const METERED_ACROSS = 8u;

const EYE_SLOPE_STEP_M = 0.05;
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
fn luminance_ahead(lights: Daylight) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < METERED_ACROSS * METERED_ACROSS; index++) {
        let cell = vec2(index % METERED_ACROSS, index / METERED_ACROSS);
        let across = (centre_of(cell, vec2(METERED_ACROSS)) - 0.5) * 1.2;
        let ray = normalize(view.camera.right * across.x * 1.5 + view.camera.up * across.y + view.camera.forward);
        let clear = clear_radiance(upward(ray), FROM_SEA);
        let radiance = under_mist(mix(clear, lights.shaded_haze * 1.3, sky.shaded_share), upward(ray), lights);
        // The glitter lies about the sun's mirror image.
        let in_path = exp(20.0 * (dot(ray, sky.key * vec3(1.0, -0.7, 1.0)) - 1.0));
        let glitter = 0.12 * luminance(lights.key) * (1.0 - sky.shaded_share) * in_path;
        let of_water = 0.35 * luminance(radiance) + glitter;
        sum += pow(mix(of_water, luminance(radiance), smoothstep(-0.2, 0.1, ray.y)) + 1e-6, 0.8);
    }
    return pow(sum / f32(METERED_ACROSS * METERED_ACROSS), 1.25);
}

fn metered_exposure(lights: Daylight) -> f32 {
    let falling = luminance(lights.sky_irradiance + lights.key * max(sky.key.y, 0.0) * (1.0 - sky.shaded_share));
    // Sand and surf are far brighter than open water.
    let natural = max(0.55 * luminance_ahead(lights) + select(0.022, 0.05, COASTAL) * falling, 1e-4);
    // Lamps are left to burn out somewhat, so that the night round them still shows.
    let in_air = natural * sqrt(1.0 + view.lamplight_nits / natural);
    // Only part of the light lost with depth is made up, so that deep water looks deep.
    let left = exp(-water.fading * max(-view.eye_rise_m, 0.0));
    let dimming = 1.25 * pow(max(left.g + left.b, 1e-6) * 0.5, 0.7);
    let metered = in_air * mix(1.0, dimming, smoothstep(0.0, 3.0, -view.eye_rise_m));
    // A photographer lets a dim scene stay somewhat dim, and fog stay bright.
    let in_fog = 1.0 + 0.5 * (1.0 - exp(-view.mist.fog_per_m * 150.0));
    return 0.265 * view.brightening / metered * pow(min(in_air / 3000.0, 1.0), 0.11) * in_fog;
}

@compute @workgroup_size(1)
fn gather_light() {
    var lights = Daylight();
    lights.key = select(sunlight_at(0.0, sky.key.y) * sky.key_lux, sky.picture_sun, sky.picture_nits > 0.0);
    lights.key_aloft = sunlight_at(sky.cloud_bottom_m * 1e-3 + 0.5, sky.key.y) * sky.key_lux;
    lights.clear_irradiance = clear_irradiance();
    // A cloud's base, under a typical depth of cloud.
    let base = lights.key_aloft * (0.008 + 0.05 * max(sky.key.y, 0.0)) + lights.clear_irradiance / PI * 0.45;
    lights.shaded_haze = base * 0.55;
    lights.sky_irradiance = mix(lights.clear_irradiance, base * PI * mix(2.6, 1.15, sky.cloud_cover), sky.cloud_cover);
    if MISTY {
        lights.key_over_fog = lights.key * (1.0 - sky.shaded_share);
        let direct = lights.key_over_fog * max(sky.key.y, 0.0);
        let diffuse = (direct + lights.sky_irradiance) * fog_diffuses();
        // Droplets have no colour, and mix the light of the sun with that of the sky.
        lights.fog = 0.72 / PI * mix(diffuse, vec3(luminance(diffuse)) * vec3(0.95, 1.0, 1.07), 0.5);
        lights.key *= mist_spares();
        lights.sky_irradiance = max(diffuse - direct * mist_spares(), lights.sky_irradiance * fog_diffuses());
    }
    lights.exposure = select(metered_exposure(lights), view.fixed_exposure, view.fixed_exposure > 0.0) * SCENE_SCALE;
    var heights_m = vec3(0.0);
    for (var index = 0u; index < 3u; index++) {
        // FXC would unroll the loop, and `height_at` with it, to write to a component by its index.
        let height_m = height_at(view.eye_m.xz + vec2(f32(index & 1u), f32(index >> 1u)) * EYE_SLOPE_STEP_M);
        heights_m = select(heights_m, vec3(height_m), vec3(index) == vec3(0u, 1u, 2u));
    }
    lights.eye_depth_m = heights_m.x - view.eye_m.y;
    if COASTAL {
        lights.eye_depth_m += INLAND_LIFT_M * site_at(place_of(view.eye_m.xz)).inland;
    }
    lights.eye_slope = (heights_m.yz - heights_m.x) / EYE_SLOPE_STEP_M;
    daylight_out = lights;
}

// The exposure is metered on a typical sky. Foam and water are lit by the clouds that are there.
@compute @workgroup_size(1)
fn gather_cloud_light() {
    var sum = vec3(0.0);
    for (var index = 0.5; index < SKY_RAYS; index += 1.0) {
        sum += under_mist(panorama_toward(sky_ray(index), 0.15), sky_ray(index), daylight_out);
    }
    daylight_out.sky_irradiance = sum * PI / SKY_RAYS;
}
