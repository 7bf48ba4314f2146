// Spray torn off breaking crests. Each cell of a fixed grid puffs on its own cycle, wherever the
// foam map says that the water there broke, so nothing is remembered between frames.

// A billboard. One with no opacity is not drawn.
struct Puff {
    // From the camera.
    centre_m: vec3<f32>,
    radius_m: f32,
    // From its centre to its right edge.
    across_m: vec3<f32>,
    // Of its centre above the water, in radii.
    clearance: f32,
    top: vec3<f32>,
    opacity: f32,
    foot: vec3<f32>,
    // From drops at 0 to mist at 1.
    age: f32,
    // Its middle in the patterns, and how far it reaches from there.
    place: vec2<f32>,
    reach: vec2<f32>,
}

struct PuffPoint {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the puff.
    @location(0) corner: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) clearance: f32,
    @location(4) age: f32,
}

const BLOCK_PUFFS = u32(SPRAY_BLOCK * SPRAY_BLOCK);

// A puff is placed once here, instead of once for each corner. The second row of groups is the surf's.
@compute @workgroup_size(SPRAY_BLOCK, SPRAY_BLOCK)
fn place_puffs(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_id) within: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let step = spray_blocks[group.x] + vec2<i32>(within.xy);
    var puff: Puff;
    if COASTAL && group.y == 1u {
        puff = surf_puff(step);
    } else {
        puff = whitecap_puff(step);
    }
    puffs_out[(group.y * groups.x + group.x) * BLOCK_PUFFS + index] = puff;
}

// `step` is the cell, counted from the anchor's.
fn whitecap_puff(step: vec2<i32>) -> Puff {
    let across = i32(foam.spray_cells);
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
    let drag = dot(view.right.xz, water.downwind);
    let across_m = (view.right * (1.0 + abs(drag)) + view.up * 0.25 * drag) * radius_m;

    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    let sun = light.sun * cloud_shadow(centre_m.xz);
    // Drops scatter mostly forward, so spray is never much darker than the sky behind it.
    let from_sky = max(light.sky_irradiance * 0.95 / PI, 0.85 * sky_toward(vec3(ray.x, abs(ray.y), ray.z), 0.1) * smoothstep(-0.15, 0.0, ray.y));
    let radiance = sun * (0.1 + 0.5 * henyey_greenstein(dot(ray, sky.sun), 0.6)) + from_sky;
    let opacity = strength * smoothstep(0.0, 0.12, age) * (1.0 - age) * smoothstep(2.0, 6.0, distance_m) * whitecap_share(below.inshore);
    let color = through_air(radiance, ray, distance_m) * light.exposure;
    return Puff(centre_m, radius_m, across_m, rise_m / radius_m, color, opacity, color, mix(1.0, age, from_breaker), shape.xz, vec2(0.13, 0.17));
}

@vertex
fn puff_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) block: u32) -> PuffPoint {
    let slot = block * BLOCK_PUFFS + index / 4u;
    if puffs[slot].opacity <= 0.0 {
        return PuffPoint();
    }
    let puff = puffs[slot];
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let offset_m = puff.across_m * corner.x + view.up * corner.y * puff.radius_m;
    let color = vec4(select(puff.foot, puff.top, corner.y > 0.0), puff.opacity);
    return PuffPoint(to_clip(puff.centre_m + offset_m), corner, puff.place + corner * puff.reach, color, puff.clearance + offset_m.y / puff.radius_m, puff.age);
}

@fragment
fn draw_spray(puff: PuffPoint) -> @location(0) vec4<f32> {
    let pattern = textureSample(patterns, repeating, puff.place);
    let body = saturate(1.0 - dot(puff.corner, puff.corner));
    let mist = square(body) * saturate(0.55 + 0.3 * pattern.y + 0.15 * pattern.z);
    let drops = smoothstep(0.6, 1.8, pattern.z + 0.4 * pattern.y + 2.2 * body - 1.0 - 2.2 * puff.age) * saturate(4.0 * body);
    let opacity = saturate(puff.color.a * (0.75 * mist + 0.8 * drops) * smoothstep(0.0, 0.5, puff.clearance));
    return vec4(puff.color.rgb * opacity, opacity);
}
