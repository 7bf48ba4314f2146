// Spray torn off breaking crests. Each cell of a fixed grid puffs on its own cycle, wherever the
// foam map says that the water there broke, so nothing is remembered between frames.

struct Puff {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the puff, and where that is in the patterns.
    @location(0) corner: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) color: vec4<f32>,
    // Above the water, in the puff's radii.
    @location(3) clearance: f32,
    // From drops at 0 to mist at 1.
    @location(4) age: f32,
}

// Counted from the anchor's. Each has four vertices.
fn spray_cell(block: vec2<i32>, index: u32) -> vec2<i32> {
    return block + vec2(i32(index / 4u) % SPRAY_BLOCK, i32(index / 4u) / SPRAY_BLOCK);
}

@vertex
fn spray_vertex(@builtin(vertex_index) index: u32, @location(0) block: vec2<i32>) -> Puff {
    let across = i32(foam.spray_cells);
    let step = spray_cell(block, index);
    let cell = waves.anchor_m / ANCHOR_STEP_M + step;
    let random = random3(vec3(cell, 1));
    let source_m = (vec2<f32>(step) + random.xy) * f32(ANCHOR_STEP_M);
    let age = fract(foam.spray_phase + random.z);
    let age_s = age * SPRAY_LIFE_S;
    // The map has decayed since the puff left, by a known amount.
    let at_birth = freshness_at(source_m).x + age_s / FOAM_LIFE_S;
    let in_range = saturate(4.0 - 8.0 * distance(source_m, view.eye_m.xz) / f32(across * ANCHOR_STEP_M));
    let from_breaker = smoothstep(0.8, 0.95, at_birth) * (1.0 - smoothstep(1.08, 1.2, at_birth));
    // A storm also strips mist from any foam at all.
    let stripped = smoothstep(9.0, 17.0, foam.spray_speed_mps) * smoothstep(0.25, 0.7, at_birth - age_s / FOAM_LIFE_S);
    let strength = max(from_breaker, 0.3 * stripped) * in_range * foam.spray;
    if strength <= 0.0 || light.eye_depth_m > 0.0 {
        return Puff();
    }

    let shape = random3(vec3(cell, 2));
    let blown_m = water.downwind * foam.spray_speed_mps * (0.5 + 0.7 * shape.x) * age_s * (0.4 + 0.6 * age);
    let below = displace(source_m + blown_m, all_cascades(), 1.0, 1.0);
    let rise_m = foam.spray_speed_mps * (0.02 + 0.2 * square(square(shape.y))) * 3.0 * age * (1.0 - 0.6 * age);
    let centre_m = vec3(source_m.x + blown_m.x, rise_m, source_m.y + blown_m.y) + below.moved_m - view.eye_m;
    let radius_m = (0.5 + 1.1 * age) * (0.1 + 0.1 * foam.spray_speed_mps) * mix(1.7, 1.0, from_breaker);
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let drag = dot(view.right.xz, water.downwind);
    let offset_m = (view.right * corner.x * (1.0 + abs(drag)) + view.up * (corner.y + 0.25 * drag * corner.x)) * radius_m;

    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    let sun = light.sun * cloud_shadow(centre_m.xz);
    // Drops scatter mostly forward, so spray is never much darker than the sky behind it.
    let from_sky = max(light.sky_irradiance * 0.95 / PI, 0.85 * sky_toward(vec3(ray.x, abs(ray.y), ray.z), 0.1) * smoothstep(-0.15, 0.0, ray.y));
    let radiance = sun * (0.1 + 0.5 * henyey_greenstein(dot(ray, sky.sun), 0.6)) + from_sky;
    let opacity = strength * smoothstep(0.0, 0.12, age) * (1.0 - age) * smoothstep(2.0, 6.0, distance_m) * whitecap_share(below.inshore);
    let color = vec4(through_air(radiance, ray, distance_m) * light.exposure, opacity);
    return Puff(to_clip(centre_m + offset_m), corner, shape.xz + corner * vec2(0.13, 0.17), color, (rise_m + offset_m.y) / radius_m, mix(1.0, age, from_breaker));
}

@fragment
fn draw_spray(puff: Puff) -> @location(0) vec4<f32> {
    let pattern = textureSample(patterns, repeating, puff.place);
    let body = saturate(1.0 - dot(puff.corner, puff.corner));
    let mist = square(body) * saturate(0.55 + 0.3 * pattern.y + 0.15 * pattern.z);
    let drops = smoothstep(0.6, 1.8, pattern.z + 0.4 * pattern.y + 2.2 * body - 1.0 - 2.2 * puff.age) * saturate(4.0 * body);
    let opacity = saturate(puff.color.a * (0.75 * mist + 0.8 * drops) * smoothstep(0.0, 0.5, puff.clearance));
    return vec4(puff.color.rgb * opacity, opacity);
}
