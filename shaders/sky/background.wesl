// Draws whatever the water does not cover.

import package::bindings::frame::{clamped, panoramic, view};
import package::bindings::lighting::{daylight, sky};
import package::bindings::sky::{clouds_in_view, picture};
import package::camera::{clip_in, place_in_picture, ray_through};
import package::generated::{SUN_COLOR, SUN_LUX, SUN_RADIUS};
import package::math::{PI, square};
import package::sampling::smooth_sample;
import package::scene::{IN_AIR, to_scene};
import package::sky::air::FROM_CAMERA;
import package::sky::atmosphere::sunlight_at;
import package::sky::backdrop::{backdrop, picture_place};
import package::sky::mist::{FARTHEST_MIST_M, mist_depths, through_mist};
import package::sky::night::night_sky_along;

fn sun_disc(ray: vec3<f32>) -> vec3<f32> {
    let apart = distance(ray, sky.sun);
    if apart > SUN_RADIUS + view.pixel_angle {
        return vec3(0.0);
    }
    let covered = saturate((SUN_RADIUS - apart) / view.pixel_angle + 0.5);
    // The limb is darker. The weights keep the disc's mean at 1.
    let limb = 0.5 + 0.75 * sqrt(saturate(1.0 - square(apart / SUN_RADIUS)));
    return SUN_LUX * SUN_COLOR / (PI * square(SUN_RADIUS)) * limb * covered;
}

fn clouds_at(ray: vec3<f32>) -> vec4<f32> {
    if sky.cloud_cover == 0.0 {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    // They were marched from a few metres away. Taken as a sheet, they shift by this much.
    let parallax = sky.past_march_m * max(ray.y, 0.0) / max(sky.cloud_bottom_m + 300.0 - view.eye_m.y, 300.0);
    let place = place_in_picture(clip_in(sky.march_lens, sky.march_lens.shift, ray + parallax));
    var clouds: vec4<f32>;
    // The spline also smooths away the march's stagger. Many samples do that without the blur.
    if view.few_samples == 1u {
        clouds = smooth_sample(clouds_in_view, clamped, place, 0u);
    } else {
        clouds = textureSampleLevel(clouds_in_view, clamped, place, 0.0);
    }
    return vec4(clouds.rgb * sky.unit_nits, clouds.a);
}

fn sky_along(ray: vec3<f32>) -> vec3<f32> {
    if sky.picture_nits > 0.0 {
        return smooth_sample(picture, panoramic, picture_place(ray), 0u).rgb * sky.picture_nits;
    }
    let clouds = clouds_at(ray);
    // Cloud that dims the sky a little still hides the sun's disc, by scattering it.
    let disc_seen = square(clouds.a * square(clouds.a)) * (1.0 - square(sky.shaded_share) * sky.under_clouds);
    var behind = backdrop(ray, FROM_CAMERA);
    let beyond = sun_disc(ray) + night_sky_along(ray);
    if beyond.r > 0.0 {
        // Fog scatters a disc's light a little aside, so it hides that sooner than it does the sky.
        let sharp = exp(-0.5 * mist_depths(ray, FARTHEST_MIST_M).x);
        behind += beyond * sunlight_at(sky.altitude_km, max(ray.y, SUN_RADIUS)) * disc_seen * sharp;
    }
    return clouds.rgb + behind * clouds.a;
}

@fragment
fn draw_background(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let ray = ray_through(pixel.xy);
    return to_scene(through_mist(sky_along(ray), ray, FARTHEST_MIST_M), IN_AIR);
}

// Blended over the water, where the camera is above the clouds' base.
@fragment
fn draw_clouds_below(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let clouds = clouds_at(ray_through(pixel.xy));
    return vec4(clouds.rgb * daylight.exposure, 1.0 - clouds.a);
}
