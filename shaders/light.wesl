// All the light that falls on anything. Shading sums over `light_count()` lights and adds the ambient light, and
// never asks what each of them is. Positions are counted from the camera.

import package::bindings::frame::view;
import package::bindings::lighting::{daylight, shade, sky};
import package::features::COASTAL;
import package::generated::SUN_RADIUS;
import package::hulls::map::body_shadow;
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

// The strongest. It alone has shadow maps, caustics and shafts.
const KEY_LIGHT = 0u;

fn light_count() -> u32 {
    return 1u;
}

// With nothing in its way.
fn key_light() -> Light {
    return Light(sky.sun, daylight.sun, SUN_RADIUS);
}

fn dimmed(light: Light, share: f32) -> Light {
    return Light(light.toward, light.illuminance * share, light.radius);
}

// What gets past the clouds, for things that are above the land and the bodies.
fn light_aloft(index: u32, across_m: vec2<f32>) -> Light {
    return dimmed(key_light(), cloud_shadow(across_m));
}

// What gets past the land as well.
fn open_light_at(index: u32, relative_m: vec3<f32>) -> Light {
    if !COASTAL {
        return light_aloft(index, relative_m.xz);
    }
    let down_beam_m = sky.sun.xz * (relative_m.y + view.eye_m.y) / max(sky.sun.y, 0.05);
    let past_land = sample_map(shade, relative_m.xz + view.eye_m.xz, 0.0).x;
    return dimmed(light_aloft(index, relative_m.xz - down_beam_m), past_land);
}

// The share of that which gets past bodies.
fn shadow_at(index: u32, relative_m: vec3<f32>) -> f32 {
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
    return daylight.sun * max(sky.sun.y, 0.0) * (1.0 - sky.shaded_share);
}
