// The sky behind any clouds: a picture, or the atmosphere.

import package::bindings::frame::panoramic;
import package::bindings::lighting::{daylight, sky};
import package::bindings::sky::sunless_picture;
import package::sky::air::{air_radiance, air_transmittance, overcast, sky_place};

fn picture_place(ray: vec3<f32>) -> vec2<f32> {
    return sky_place(ray) - vec2(sky.picture_turns, 0.0);
}

fn clear_radiance(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    if sky.picture_nits > 0.0 {
        return textureSampleLevel(sunless_picture, panoramic, picture_place(ray), 0.0).rgb * sky.picture_nits;
    }
    return air_radiance(ray, seen_from);
}

// The sky behind any clouds. Near the horizon, that is the haze below them.
fn backdrop(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    let haze_seen = 1.0 - air_transmittance(0.0, sky.cloud_bottom_m, sky.cloud_bottom_m / max(ray.y, 1e-4)).g;
    let under_deck = overcast(seen_from) * max(haze_seen, 1.0 - smoothstep(0.0, 0.1, ray.y));
    return mix(clear_radiance(ray, seen_from), daylight.shaded_haze, under_deck);
}
