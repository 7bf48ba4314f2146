// Light inside the water: its colour from above, and the view from below.

// The sunlight's direction of travel, once refracted by a level surface.
fn sun_in_water() -> vec3<f32> {
    return refract(-normalize(vec3(sky.sun.x, max(sky.sun.y, 1e-3), sky.sun.z)), UP, 1.0 / WATER_INDEX);
}

fn sun_through_surface(sun: vec3<f32>) -> vec3<f32> {
    return sun * max(sky.sun.y, 0.0) * (1.0 - fresnel(sky.sun.y, WATER_INDEX));
}

// The radiance that wells up through a facet, before the surface takes its share.
fn upwelling(normal: vec3<f32>, to_eye: vec3<f32>, height_m: f32, steepness: f32, sun: vec3<f32>) -> vec3<f32> {
    let facing_sun = mix(1.0, saturate(dot(normal, sky.sun)) / max(sky.sun.y, 0.25), 0.45);
    let deep = water.reflectance * (sun_through_surface(sun) * facing_sun + 0.93 * light.sky_irradiance);

    // Light that enters the back of a crest needs to turn only a little to come out of its face.
    let crest = smoothstep(-0.25, 0.7, height_m / (waves.significant_height_m + 0.05) + 0.1 * steepness);
    let path_m = mix(9.0, 2.2, crest) * sqrt(0.3 + 0.3 * waves.significant_height_m);
    let turned = dot(-refract(-to_eye, normal, 1.0 / WATER_INDEX), -sky.sun);
    let face = saturate(dot(normal.xz, to_eye.xz) * 3.0 + 0.25) * square(1.0 - saturate(to_eye.y));
    let backlight = sun * henyey_greenstein(turned, 0.6) * 0.6 + light.sky_irradiance * 0.09;
    let scattered = 1.0 - exp(-(water.scattering + 0.05) * path_m);
    return deep + backlight * scattered * exp(-water.absorption * path_m) * square(crest) * face;
}

// True where the picture may be partly in the air and partly in the water.
fn lens_near_surface() -> bool {
    return MAY_BE_WET && abs(light.eye_depth_m) < view.lens_reach_m;
}

// Whether a ray starts in the water, at the near plane.
fn lens_is_wet(ray: vec3<f32>) -> bool {
    let start_m = ray * NEAR_M / dot(ray, view.forward);
    return MAY_BE_WET && start_m.y < light.eye_depth_m + dot(light.eye_slope, start_m.xz);
}

// How strongly the ripples overhead focus the sun on a point, counted from the camera. Its mean is 1.
fn focusing(relative_m: vec3<f32>, depth_m: f32, blur_m: f32) -> f32 {
    let beam = sun_in_water();
    let entry_m = view.eye_m.xz + relative_m.xz + beam.xz / beam.y * depth_m;
    var focus = 0.0;
    for (var index = MOVING_CASCADES - 1u; index <= MOVING_CASCADES; index++) {
        let cascade = waves.cascades[index];
        let mip = log2(max(blur_m * length(cascade.texels_per_metre), 1.0));
        focus += textureSampleLevel(slopes, repeating, project(cascade.onto, entry_m), index, mip).z * inverseSqrt(cascade.slope_variance + 1e-3) * select(0.55, 1.0, index == MOVING_CASCADES);
    }
    // Shafts take a little depth to form, and blur away further down.
    let contrast = 0.85 * saturate(depth_m * 0.7) * exp(-depth_m * 0.04);
    return exp(contrast * (focus - 0.6 * contrast));
}

// The radiance that the water itself adds along a ray from a point `depth_m` down. Each of the
// sun's and the sky's light fades with depth, so the integral has a closed form.
fn water_glow(ray: vec3<f32>, depth_m: f32, distance_m: f32, sun: vec3<f32>) -> vec3<f32> {
    let extinction = water.absorption + water.scattering;
    let rate = max(extinction - water.fading * ray.y, 0.2 * extinction);
    return glow_per_metre(ray, sun, 1.0) * exp(-water.fading * depth_m) * (1.0 - exp(-rate * distance_m)) / rate;
}

// Just below the surface. Looking straight down, this sums to the colour seen from above.
fn glow_per_metre(ray: vec3<f32>, sun: vec3<f32>, diffuse_share: f32) -> vec3<f32> {
    let direct = sun_through_surface(sun);
    let falling = (direct + 0.93 * light.sky_irradiance) * diffuse_share;
    let backward = water.reflectance * square(WATER_INDEX) * (water.absorption + water.scattering + water.fading) * (1.0 + 1.1 * square(min(1.0 + ray.y, 1.2)));
    let forward = direct * henyey_greenstein(dot(ray, -sun_in_water()), 0.8) * 0.5 + falling * square(saturate(0.4 + 0.6 * ray.y)) * 0.03;
    return falling * backward + forward * water.scattering * smoothstep(-0.6, 0.3, ray.y);
}

// `radiance` as it reaches a camera in the water, from `distance_m` away.
fn through_water(radiance: vec3<f32>, ray: vec3<f32>, distance_m: f32, pixel: vec2<u32>) -> vec3<f32> {
    let depth_m = max(light.eye_depth_m, 0.0);
    let extinction = water.absorption + water.scattering;
    let sun = light.sun * cloud_shadow(vec2(0.0));
    var shafts = vec3(0.0);
    let length_m = min(distance_m, 14.0);
    let offset = fract(stagger(pixel) + 0.3 * random3(vec3(vec2<i32>(pixel), 4)).x);
    for (var step = 0.0; step < view.shaft_steps; step += 1.0) {
        let share = (step + offset) / view.shaft_steps;
        let along_m = length_m * share * (0.4 + 0.6 * share);
        let step_m = length_m * (0.4 + 1.2 * share) / view.shaft_steps;
        let here_m = max(depth_m - ray.y * along_m, 0.0);
        shafts += (focusing(ray * along_m, here_m, 0.08 * step_m) - 1.0) * exp(-extinction * along_m - water.fading * here_m) * step_m;
    }
    let in_shafts = glow_per_metre(ray, sun, 0.0) + sun_through_surface(sun) * water.scattering * 0.02;
    return radiance * exp(-extinction * distance_m) + max(water_glow(ray, depth_m, distance_m, sun) + shafts * in_shafts, vec3(0.0));
}

// The underside of the surface: the sky through Snell's window, and the depths mirrored around it.
fn underside(facet: Facet, to_eye: vec3<f32>, sun: vec3<f32>) -> vec3<f32> {
    // Turned over, this is the view from above with the indices swapped.
    let over = vec3(1.0, -1.0, 1.0);
    let seen = seen_slopes(Facet(-facet.slope, facet.variance, 0.0, 0.0, 0.0), to_eye * over);
    var radiance = vec3(0.0);
    var mirrored = 0.0;
    for (var tap = 0.0; tap < REFLECTION_TAPS; tap += 1.0) {
        let normal = normal_of(seen.mean + seen.spread * gaussian_node(tap, REFLECTION_TAPS)) * over;
        let share = fresnel(dot(normal, to_eye), 1.0 / WATER_INDEX);
        mirrored += share / REFLECTION_TAPS;
        if share < 1.0 {
            let ray = refract(-to_eye, normal, WATER_INDEX);
            // The sky's light is squeezed into a narrower cone, which brightens it by n².
            radiance += sky_toward(vec3(ray.x, abs(ray.y), ray.z), length(seen.spread)) * (1.0 - share) * square(WATER_INDEX) / REFLECTION_TAPS;
        }
    }
    let downward = reflect(-to_eye, normal_of(seen.mean) * over);
    return radiance + water_glow(downward, 0.0, 1e4, sun) * mirrored + sun * sun_through_facets(facet, to_eye);
}

// Radiance per unit of the sun's illuminance, for refraction through Gaussian slopes.
fn sun_through_facets(facet: Facet, to_eye: vec3<f32>) -> f32 {
    let bend = -WATER_INDEX * to_eye - sky.sun;
    let normal = normalize(bend);
    let incident = dot(normal, sky.sun);
    if normal.y < 0.1 || incident <= 0.0 {
        return 0.0;
    }
    let density = slope_density(-normal.xz / normal.y - facet.slope, facet.variance, 2.0 * square(SUN_RADIUS)) / square(square(normal.y));
    let spread = square(WATER_INDEX) * incident * abs(dot(normal, to_eye)) / (dot(bend, bend) * max(-to_eye.y, 0.1));
    return (1.0 - fresnel(incident, WATER_INDEX)) * density * spread;
}
