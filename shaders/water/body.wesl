// Light inside the water.

import package::bindings::frame::{repeating, view};
import package::bindings::lighting::daylight;
import package::bindings::sea::waves;
import package::bindings::sea_detail::{slopes, water};
import package::features::AFLOAT;
import package::generated::{MOVING_CASCADES, WATER_INDEX};
import package::light::{KEY_LIGHT, Light, ambient_light, key_aloft, key_light, shadow_at};
import package::math::{PI, UP, henyey_greenstein, project, square};
import package::random::{random3, stagger};
import package::sampling::mip_for;
import package::sea::warp::near_tile_position_m;
import package::water::optics::fresnel;

// The key light's direction of travel, once refracted by a level surface.
fn key_beam() -> vec3<f32> {
    let toward = key_light().toward;
    return refract(-normalize(vec3(toward.x, max(toward.y, 1e-3), toward.z)), UP, 1.0 / WATER_INDEX);
}

// The irradiance just under a level surface.
fn through_surface(light: Light) -> vec3<f32> {
    return light.illuminance * max(light.toward.y, 0.0) * (1.0 - fresnel(light.toward.y, WATER_INDEX));
}

// Where the beam that reaches a point, counted from the camera, entered the water. That is counted from the anchor.
fn beam_entry_m(relative_m: vec3<f32>, depth_m: f32) -> vec2<f32> {
    let beam = key_beam();
    return view.eye_m.xz + relative_m.xz + beam.xz / beam.y * depth_m;
}

// The share of the key light that gets past the bodies over a point. `aside_m` moves the beam.
fn shadow_under_water(relative_m: vec3<f32>, depth_m: f32, aside_m: vec2<f32>) -> f32 {
    let entry_m = beam_entry_m(relative_m, depth_m) - view.eye_m.xz + aside_m;
    return shadow_at(KEY_LIGHT, vec3(entry_m.x, view.mirror_m - view.eye_m.y - min(depth_m, 1.0), entry_m.y));
}

// The same on the bed. Waves spread the beam, so its edge is softer the deeper it falls, and the water fills it in.
fn soft_shadow_under_water(relative_m: vec3<f32>, depth_m: f32) -> f32 {
    if !AFLOAT {
        return 1.0;
    }
    let spread_m = 0.05 + depth_m * (0.02 + 0.5 * water.rms_slope);
    var sum = 0.0;
    for (var tap = 0.5; tap < 8.0; tap += 1.0) {
        let aside = vec2(cos(2.39996 * tap), sin(2.39996 * tap)) * sqrt(tap / 8.0);
        sum += shadow_under_water(relative_m, depth_m, aside * spread_m);
    }
    return mix(1.0, sum / 8.0, exp(-0.5 * water.scattering.g * depth_m));
}

// How strongly the ripples overhead focus the key light on a point, counted from the camera. Its mean is 1.
fn focusing(relative_m: vec3<f32>, depth_m: f32, blur_m: f32) -> f32 {
    let entry_m = beam_entry_m(relative_m, depth_m);
    var focus = 0.0;
    for (var index = MOVING_CASCADES - 1u; index <= MOVING_CASCADES; index++) {
        let cascade = waves.cascades[index];
        let mip = mip_for(blur_m * length(cascade.texels_per_metre));
        let lookup_m = select(entry_m, near_tile_position_m(entry_m), index < MOVING_CASCADES);
        let steepness = textureSampleLevel(slopes, repeating, project(cascade.onto, lookup_m), index, mip).z;
        focus += steepness * inverseSqrt(cascade.slope_variance + 1e-3) * select(0.55, 1.0, index == MOVING_CASCADES);
    }
    // Shafts take a little depth to form, and blur away further down.
    let contrast = 0.85 * saturate(depth_m * 0.7) * exp(-depth_m * 0.04);
    return exp(contrast * (focus - 0.6 * contrast));
}

// In-scattering just below the surface. Looking straight down, this sums to the colour seen from above.
fn glow_per_metre(ray: vec3<f32>, key: Light, diffuse_share: f32) -> vec3<f32> {
    let direct = through_surface(key);
    let falling = (direct + 0.93 * ambient_light()) * diffuse_share;
    let round_trip = water.absorption + water.scattering + water.fading;
    let backward = water.reflectance * square(WATER_INDEX) * round_trip * (1.0 + 1.1 * square(min(1.0 + ray.y, 1.2)));
    let from_beam = direct * henyey_greenstein(dot(ray, -key_beam()), 0.8) * 0.5;
    let from_above = falling * square(saturate(0.4 + 0.6 * ray.y)) * 0.03;
    return falling * backward + (from_beam + from_above) * water.scattering * smoothstep(-0.6, 0.3, ray.y);
}

// The radiance that the water itself adds along a ray from a point `depth_m` down. Light fades exponentially with
// depth, so the integral has a closed form.
fn water_glow(ray: vec3<f32>, depth_m: f32, distance_m: f32, key: Light) -> vec3<f32> {
    let extinction = water.absorption + water.scattering;
    let rate = max(extinction - water.fading * ray.y, 0.2 * extinction);
    return glow_per_metre(ray, key, 1.0) * exp(-water.fading * depth_m) * (1.0 - exp(-rate * distance_m)) / rate;
}

// `radiance` as it reaches a camera in the water, from `distance_m` away. Shafts are ray marched.
fn through_water(radiance: vec3<f32>, ray: vec3<f32>, distance_m: f32, pixel: vec2<u32>) -> vec3<f32> {
    let depth_m = max(daylight.eye_depth_m, 0.0);
    let extinction = water.absorption + water.scattering;
    let key = key_aloft(vec2(0.0));
    var shafts = vec3(0.0);
    var shaded = vec3(0.0);
    let length_m = min(distance_m, select(14.0, 24.0, AFLOAT));
    let offset = fract(stagger(pixel) + 0.3 * random3(vec3(vec2<i32>(pixel), 4)).x);
    // Low has no shafts, but the sun must not glow through a hull.
    let steps = max(view.shaft_steps, select(0.0, 6.0, AFLOAT));
    for (var step = 0.0; step < steps; step += 1.0) {
        let share = (step + offset) / steps;
        let along_m = length_m * share * (0.4 + 0.6 * share);
        let step_m = length_m * (0.4 + 1.2 * share) / steps;
        let here_m = max(depth_m - ray.y * along_m, 0.0);
        let left = exp(-extinction * along_m - water.fading * here_m);
        let lit = shadow_under_water(ray * along_m, here_m, vec2(0.0));
        if view.shaft_steps > 0.0 {
            shafts += (focusing(ray * along_m, here_m, 0.08 * step_m) - 1.0) * lit * left * step_m;
        }
        shaded += (1.0 - lit) * left * step_m;
    }
    let from_beam = glow_per_metre(ray, key, 0.0);
    let in_shafts = from_beam + through_surface(key) * water.scattering * 0.02;
    // A shadow takes all of the beam, and a part of the diffuse light.
    let in_shadows = mix(from_beam, glow_per_metre(ray, key, 1.0), 0.35);
    let added = water_glow(ray, depth_m, distance_m, key) + shafts * in_shafts - shaded * in_shadows;
    return radiance * exp(-extinction * distance_m) + max(added, vec3(0.0));
}

// What is left of light that has crossed a breaker. Surf holds sand and plankton, which take more of the blue.
fn through_breaker(path_m: f32) -> vec3<f32> {
    let chosen = -log(water.crest.rgb / (max(water.crest.r, max(water.crest.g, water.crest.b)) + 1e-6) + 1e-3) / 8.0;
    return exp(-mix(water.absorption * 1.5 + vec3(0.1, 0.02, 0.075), chosen + 0.1, water.crest.a) * path_m);
}

// The radiance that a light sends toward the eye from within a breaker, before that loss.
fn breaker_glow(light: Light, ray: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let on_far_side = saturate(0.45 - 0.55 * dot(normal, light.toward));
    return light.illuminance * (0.035 * on_far_side + 0.1 * henyey_greenstein(dot(ray, light.toward), 0.5));
}

// The irradiance that the water all round gives to a surface at a depth, without the key light's own beam.
fn glow_on(normal: vec3<f32>, depth_m: f32) -> vec3<f32> {
    let key = key_aloft(vec2(0.0));
    let from_sky = 0.93 * ambient_light() * exp(-1.2 * water.fading * depth_m) * square(0.5 + 0.5 * normal.y);
    return from_sky + PI * water_glow(normalize(normal + 0.3 * UP), depth_m, 1e4, key);
}

// A small thing's `radiance` as it reaches a camera in the water, with no shafts.
fn through_plain_water(radiance: vec3<f32>, relative_m: vec3<f32>) -> vec3<f32> {
    let distance_m = length(relative_m);
    let glow = water_glow(relative_m / distance_m, max(daylight.eye_depth_m, 0.0), distance_m, key_aloft(vec2(0.0)));
    return radiance * exp(-(water.absorption + water.scattering) * distance_m) + glow;
}
