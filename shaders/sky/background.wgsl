// Draws whatever the water does not cover.

fn sun_disc(ray: vec3<f32>) -> vec3<f32> {
    let apart = distance(ray, sky.sun);
    if apart > SUN_RADIUS + view.pixel_angle {
        return vec3(0.0);
    }
    let covered = saturate((SUN_RADIUS - apart) / view.pixel_angle + 0.5);
    // The limb is darker. The weights keep the disc's mean at 1.
    let limb = 0.5 + 0.75 * sqrt(saturate(1.0 - square(apart / SUN_RADIUS)));
    return sunlight_at(sky.altitude_km, max(ray.y, SUN_RADIUS)) * SUNLIGHT / (PI * square(SUN_RADIUS)) * limb * covered;
}

fn clouds_at(ray: vec3<f32>) -> vec4<f32> {
    if sky.cloud_cover == 0.0 {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    // They were marched from a few metres away. Taken as a sheet, they shift by this much.
    let clip = to_clip(ray + sky.past_march_m * max(ray.y, 0.0) / max(sky.cloud_bottom_m + 300.0 - view.eye_m.y, 300.0));
    let place = vec2(0.5, -0.5) * clip.xy / clip.w + 0.5;
    var clouds: vec4<f32>;
    // The spline also smooths away the march's stagger. Many samples do that without the blur.
    if FINE && view.few_samples == 1u {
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
    let behind = backdrop(ray, FROM_CAMERA) + sun_disc(ray) * pow(max(clouds.a, 1e-6), 6.0) * (1.0 - square(sky.shaded_share) * sky.under_clouds);
    return clouds.rgb + behind * clouds.a;
}

@fragment
fn draw_background(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let ray = ray_through(pixel.xy / view.size);
    // The water has no edge, so a ray that misses it and goes down must have started below it.
    if MAY_BE_WET && select(light.eye_depth_m > 0.0, ray.y < 0.0, lens_near_surface()) {
        return to_scene(through_water(vec3(0.0), ray, 1e4, vec2<u32>(pixel.xy)), 0.0, true);
    }
    let color = to_scene(sky_along(ray), 0.0, false);
    if SOLID && view.draws_sky == 0u {
        discard;
    }
    return color;
}

// Blended over the water, where the camera is above the clouds' base.
@fragment
fn draw_clouds_below(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let clouds = clouds_at(ray_through(pixel.xy / view.size));
    return vec4(clouds.rgb * light.exposure, 1.0 - clouds.a);
}
