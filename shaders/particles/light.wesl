// How spray takes light.

import package::bindings::lighting::daylight;
import package::light::{ambient_light, light_count, mean_direct_light, open_light_at};
import package::math::{PI, henyey_greenstein, upward};
import package::sky::air::{sky_toward, through_air};

// As it reaches the camera. Thin spray scatters mostly forward, and `density` makes it as white as foam from all sides.
fn spray_light(centre_m: vec3<f32>, density: f32) -> vec3<f32> {
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    // So it is never much darker than the sky behind it.
    let behind = 0.85 * sky_toward(upward(ray), 0.1) * smoothstep(-0.15, 0.0, ray.y);
    var radiance = max(ambient_light() * (0.95 + 0.3 * density) / PI, behind);
    for (var index = 0u; index < light_count(); index++) {
        let light = open_light_at(index, centre_m);
        let forward = 0.5 * henyey_greenstein(dot(ray, light.toward), 0.6);
        radiance += light.illuminance * (0.08 + 0.05 * density + forward * (1.0 - 0.5 * density));
    }
    return through_air(radiance, ray, distance_m) * daylight.exposure;
}

// The same, on the side of dense spray that no light reaches.
fn spray_shade(centre_m: vec3<f32>) -> vec3<f32> {
    let radiance = (0.62 * ambient_light() + 0.1 * mean_direct_light()) * 0.75 / PI;
    return through_air(radiance, normalize(centre_m), length(centre_m)) * daylight.exposure;
}
