// How spray takes light.

import package::bindings::lighting::daylight;
import package::bindings::sea_detail::water;
import package::light::{ambient_light, key_aloft, lamp_light, light_count, mean_direct_light, open_light_at};
import package::math::{PI, UP, henyey_greenstein, upward};
import package::sky::air::{sky_toward, through_air};
import package::water::body::{glow_on, key_beam, through_plain_water, through_surface};

// As it reaches the camera. Thin spray scatters mostly forward, and `density` makes it as white as foam from all sides.
fn spray_light(centre_m: vec3<f32>, density: f32) -> vec3<f32> {
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    // So it is never much darker than the sky behind it.
    let behind = 0.85 * sky_toward(upward(ray), 0.1) * smoothstep(-0.15, 0.0, ray.y);
    var radiance = max(ambient_light() * (0.95 + 0.3 * density) / PI, behind);
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = open_light_at(index, centre_m);
        let forward = 0.5 * henyey_greenstein(dot(ray, light.toward), 0.6);
        radiance += light.illuminance * (0.08 + 0.05 * density + forward * (1.0 - 0.5 * density));
    }
    return through_air(radiance * water.foam_color, ray, distance_m) * daylight.exposure;
}

// The same, on the side of dense spray that no light reaches.
fn spray_shade(centre_m: vec3<f32>) -> vec3<f32> {
    let radiance = (0.62 * ambient_light() + 0.1 * mean_direct_light()) * 0.75 / PI;
    return through_air(radiance, normalize(centre_m), length(centre_m)) * daylight.exposure;
}

// Of bubbles and specks, as it reaches a camera in the water. It is not yet exposed.
fn sunk_light(centre_m: vec3<f32>) -> vec3<f32> {
    let depth_m = max(daylight.eye_depth_m - centre_m.y, 0.0);
    let key = key_aloft(vec2(0.0));
    let forward = henyey_greenstein(dot(normalize(centre_m), -key_beam()), 0.5);
    var radiance = 0.6 / PI * glow_on(UP, depth_m);
    radiance += through_surface(key) * exp(-water.fading * depth_m) * (0.13 + 0.8 * forward);
    let lights = light_count();
    for (var index = 1u; index < lights; index++) {
        radiance += 0.2 * lamp_light(index - 1u, centre_m, depth_m + 1e-3).illuminance;
    }
    return through_plain_water(radiance, centre_m);
}
