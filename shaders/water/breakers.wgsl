// White water at the shore: the front of each breaker, what it leaves behind, and its spray.

struct Wake {
    // As if crests had broken there: 1 on the front.
    fresh: f32,
    // The tumbling front itself.
    roller: f32,
    // Bubbles and sand in the water.
    stirred: f32,
}

// `lobes` is two smooth noises: one about as wide as a roller's lobes, and one much wider.
fn breaker_wake(breaker: Breaker, lobes: vec2<f32>) -> Wake {
    let overload = breaker.overload * (1.0 + 0.09 * lobes.y + 0.03 * lobes.x);
    let breaking = smoothstep(0.68, 1.0, overload);
    // The foam starts at the crest, and tumbles further down the front as the wave breaks.
    let age = fract(breaking * (0.05 + 0.011 * lobes.x + 0.008 * lobes.y) - 0.005 - breaker.turns);
    let trail = smoothstep(0.0, 0.012, age) * (1.0 - age) / (1.0 + 40.0 * square(age) / (0.12 + square(breaking)));
    let size = smoothstep(0.02, 0.6, breaker.height_m);
    let saturated = smoothstep(0.75, 1.5, overload);
    let roller = breaking * size * smoothstep(0.0, 0.012, age) * ramp(0.11, 0.04, age);
    return Wake((0.9 * trail * breaking + 0.36 * saturated * (1.0 + 0.2 * lobes.y)) * size, roller, size * max(saturated * (0.7 + 0.2 * lobes.y), trail * breaking));
}

fn wake_at(position_m: vec2<f32>, inshore: Inshore, blur_m: f32) -> Wake {
    if !COASTAL || inshore.breaker.overload < 0.5 {
        return Wake();
    }
    let lobes = vec2(pattern_at(foam.lace[0], position_m, max(blur_m, 0.12)).y, pattern_at(land.patterns[1], position_m, max(blur_m, 1.5)).y);
    return breaker_wake(inshore.breaker, lobes);
}

// What the shore and the flow add to the foam, as if crests had broken there.
fn churning(setting: Setting, wake: Wake, thickness_m: f32) -> f32 {
    let inshore = setting.inshore;
    let lively = smoothstep(0.01, 0.4, inshore.deep_m);
    // The swash pushes a thin rim ahead of it, and waves that end on rock are broken by it.
    let rim = lively * mix(0.45, 1.0, smoothstep(0.1, 0.6, inshore.uprush)) * ramp(0.03 * lively + 0.004, 0.005, thickness_m);
    let on_rock = setting.rocky * mix(0.55, 0.95, inshore.uprush) * smoothstep(0.0, 0.25, inshore.deep_m) * ramp(1.3 * inshore.deep_m + 0.3, 0.0, thickness_m);
    let speed_mps = length(setting.drift.flow_mps);
    let race = mix(0.3 * max(speed_mps - 1.1, 0.0), speed_mps * (0.08 + 0.5 * smoothstep(0.05, 0.25, length(setting.level_slope))), inshore.site.inland);
    return max(max(wake.fresh * mix(0.6, 1.0, smoothstep(0.03, 0.3, thickness_m)), min(race, 0.7)), max(rim, on_rock));
}

// A puff for each cell of the spray's grid that a breaker's front is crossing. They give it height.
fn surf_puff(step: vec2<i32>) -> Puff {
    let across = i32(foam.spray_cells);
    let random = random3(vec3(waves.anchor_m / ANCHOR_STEP_M + step, 5));
    let position_m = (vec2<f32>(step) + random.xy) * f32(ANCHOR_STEP_M);
    let place = place_of(position_m);
    if abs(site_at(place).sea_depth_m - waves.significant_height_m) > waves.significant_height_m || light.eye_depth_m > 0.0 {
        return Puff();
    }
    let inshore = inshore_at(place);
    let height_m = min(inshore.breaker.height_m, BREAKER_INDEX * inshore.site.sea_depth_m);
    let in_range = saturate(4.0 - 8.0 * distance(position_m, view.eye_m.xz) / f32(across * ANCHOR_STEP_M));
    let strength = wake_at(position_m, inshore, 0.0).roller * smoothstep(0.25, 0.7, height_m) * in_range;
    if strength <= 0.0 {
        return Puff();
    }
    let radius_m = height_m * mix(0.3, 0.75, square(random.z)) * mix(0.6, 1.0, strength);
    let centre_m = vec3(position_m.x, inshore.surf_m + 0.25 * radius_m, position_m.y) - view.eye_m;
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    // Its top is in the light, and its foot in its own shadow.
    let sun = open_sun_at(centre_m) * max(sky.sun.y, 0.25);
    let top = through_air((1.4 * sun + light.sky_irradiance) * 0.85 / PI, ray, distance_m) * light.exposure;
    let foot = through_air((0.3 * sun + light.sky_irradiance) * 0.85 / PI, ray, distance_m) * light.exposure;
    let opacity = 1.3 * strength * smoothstep(1.5, 4.0, distance_m);
    return Puff(centre_m, radius_m, view.right * 1.7 * radius_m, 0.45, top, opacity, foot, 0.1, random.yx, vec2(0.2, 0.13));
}
