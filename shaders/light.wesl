// All the light that falls on anything. Shading sums over `light_count()` lights and adds the ambient light, and
// never asks what each of them is. Positions are counted from the camera.

import package::bindings::frame::view;
import package::bindings::lighting::{daylight, lamps, shade, sky};
import package::bindings::sea_detail::water;
import package::features::{COASTAL, LAMPLIT, MISTY};
import package::generated::{PlacedLamp, SUN_RADIUS};
import package::hulls::map::body_shadow;
import package::math::{ease, square};
import package::sky::cloud_shadow::cloud_shadow;
import package::terrain::maps::sample_map;

struct Light {
    // The unit vector toward it.
    toward: vec3<f32>,
    // Across its beam, in lux.
    illuminance: vec3<f32>,
    // Of its disc, in radians.
    radius: f32,
}

// The sun, or at night the moon. It alone has shadow maps, caustics and shafts. The rest are lamps.
const KEY_LIGHT = 0u;

fn light_count() -> u32 {
    return 1u + select(0u, view.lamp_count, LAMPLIT);
}

// With nothing in its way.
fn key_light() -> Light {
    return Light(sky.key, daylight.key, SUN_RADIUS);
}

fn dimmed(light: Light, share: f32) -> Light {
    return Light(light.toward, light.illuminance * share, light.radius);
}

// The share of a lamp's intensity that goes against `toward`.
fn in_beam(lamp: PlacedLamp, toward: vec3<f32>) -> f32 {
    return ease(1.6 * (-dot(toward, lamp.aim) - lamp.edge) / (1.0 - lamp.edge));
}

// Of one lamp, at a point that is `depth_m` under water.
fn lamp_light(lamp_index: u32, relative_m: vec3<f32>, depth_m: f32) -> Light {
    let lamp = lamps[lamp_index];
    let way_m = lamp.position_m - relative_m;
    let per_metre = inverseSqrt(dot(way_m, way_m) + 1e-8);
    // Within its glass it gets no brighter.
    let radius = min(lamp.radius_m * per_metre, 1.0);
    let within = square(saturate(2.0 - lamp.radius_m * per_metre));
    var share = vec3(square(per_metre) * within * in_beam(lamp, way_m * per_metre));
    if MISTY {
        // Half of what droplets scatter goes on nearly as it was.
        share *= exp(-0.5 * (view.mist.fog_per_m + view.mist.rain_per_m) / per_metre);
    }
    if lamp.depth_m + depth_m > 0.0 {
        let sunk = saturate((lamp.depth_m + depth_m) / (abs(way_m.y) + 1e-3));
        share *= exp(-(water.absorption + 0.5 * water.scattering) * sunk / per_metre);
    }
    return Light(way_m * per_metre, lamp.intensity_cd * share, radius);
}

// All lamps' illuminance together, for things too small to have sides.
fn lamplight_at(relative_m: vec3<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    let lights = light_count();
    for (var index = 1u; index < lights; index++) {
        sum += lamp_light(index - 1u, relative_m, 0.0).illuminance;
    }
    return sum;
}

// What gets past the clouds, for things that are above the land and the bodies.
fn key_aloft(across_m: vec2<f32>) -> Light {
    return dimmed(key_light(), cloud_shadow(across_m));
}

// What gets past the land as well.
fn open_light_at(index: u32, relative_m: vec3<f32>) -> Light {
    if LAMPLIT && index != KEY_LIGHT {
        return lamp_light(index - 1u, relative_m, 0.0);
    }
    if !COASTAL {
        return key_aloft(relative_m.xz);
    }
    let down_beam_m = sky.key.xz * (relative_m.y + view.eye_m.y) / max(sky.key.y, 0.05);
    let past_land = sample_map(shade, relative_m.xz + view.eye_m.xz, 0.0).x;
    return dimmed(key_aloft(relative_m.xz - down_beam_m), past_land);
}

// The share of that which gets past bodies.
fn shadow_at(index: u32, relative_m: vec3<f32>) -> f32 {
    if LAMPLIT && index != KEY_LIGHT {
        return 1.0;
    }
    return body_shadow(relative_m);
}

fn light_at(index: u32, relative_m: vec3<f32>) -> Light {
    return dimmed(open_light_at(index, relative_m), shadow_at(index, relative_m));
}

// The irradiance on level ground from the whole sky, without the lights.
fn ambient_light() -> vec3<f32> {
    return daylight.sky_irradiance;
}

// The lights' irradiance on level ground, averaged over the clouds' shadows. Bounced light comes from this.
fn mean_direct_light() -> vec3<f32> {
    return daylight.key * max(sky.key.y, 0.0) * (1.0 - sky.shaded_share);
}
