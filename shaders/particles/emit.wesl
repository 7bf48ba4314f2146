// Spray torn off breaking crests. Each cell of a fixed grid puffs on its own cycle, wherever the
// foam map says that the water there broke, so nothing is remembered between frames.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea::waves;
import package::bindings::sea_detail::{foam, water};
import package::bindings::spray::{puffs_out, spray_blocks};
import package::features::COASTAL;
import package::generated::{ANCHOR_STEP_M, BLOCK_PUFFS, BREAKER_INDEX, FOAM_LIFE_S, Puff, SPRAY_BLOCK, SPRAY_LIFE_S};
import package::light::{ambient_light, light_count, open_light_at};
import package::math::{PI, square};
import package::particles::bubbles::plunged_puff;
import package::particles::light::spray_light;
import package::patterns::lookup::pattern_at;
import package::random::random3;
import package::sea::cascade::{all_cascades, place_of};
import package::sea::displace::displace;
import package::sea::site::site_at;
import package::sea::surf::inshore_at;
import package::sea::warp::tile_position_m;
import package::sky::air::through_air;
import package::water::breakers::white_water_at;
import package::water::whitecaps::{freshness_at, whitecap_share};

// A puff is placed once here, instead of once for each corner. The rows of groups are spray, rollers and surf.
@compute @workgroup_size(SPRAY_BLOCK, SPRAY_BLOCK)
fn place_puffs(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_id) within: vec3<u32>,
    @builtin(local_invocation_index) index: u32,
) {
    let step = spray_blocks[group.x] + vec2<i32>(within.xy);
    var puff: Puff;
    if COASTAL && group.y == 2u {
        puff = surf_puff(step);
    } else if group.y == 1u {
        puff = roller_puff(step);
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
    let at_birth = freshness_at(tile_position_m(source_m)).x + age_s / FOAM_LIFE_S;
    let in_range = saturate(4.0 - 8.0 * distance(source_m, view.eye_m.xz) / f32(across * ANCHOR_STEP_M));
    let from_breaker = smoothstep(0.8, 0.95, at_birth) * (1.0 - smoothstep(1.08, 1.2, at_birth));
    // A storm also strips mist from any foam at all. A few thick wisps cost less than many thin ones.
    let is_wisp = f32(fract(61.0 * random.z) < 0.25);
    let stripped = smoothstep(9.0, 17.0, foam.spray_speed_mps) * smoothstep(0.25, 0.7, at_birth - age_s / FOAM_LIFE_S);
    let strength = max(from_breaker, 0.85 * is_wisp * stripped) * in_range * foam.spray;
    if strength <= 0.0 || daylight.eye_depth_m > 0.0 {
        return Puff();
    }

    let shape = random3(vec3(cell, 2));
    let blown_m = water.downwind * foam.spray_speed_mps * (0.5 + 0.7 * shape.x) * age_s * (0.4 + 0.6 * age);
    let below = displace(source_m + blown_m, all_cascades(), 1.0, 1.0, 0.0);
    let rise_m = foam.spray_speed_mps * (0.02 + 0.2 * square(square(shape.y))) * 3.0 * age * (1.0 - 0.6 * age);
    let centre_m = vec3(source_m.x + blown_m.x, rise_m, source_m.y + blown_m.y) + below.moved_m - view.eye_m;
    // What is torn from a crest leaves as a sheet, and ends as drops. The rest is mist.
    let is_torn = f32(shape.z < 0.7 * from_breaker);
    let radius_m = (0.5 + 1.1 * age) * (0.1 + 0.1 * foam.spray_speed_mps) * mix(1.7, 0.7, is_torn);
    let drag = dot(view.camera.right.xz, water.downwind);
    let across_m = (view.camera.right * (1.2 + 1.3 * abs(drag)) + view.camera.up * 0.25 * drag) * radius_m;

    let distance_m = length(centre_m);
    let swelling = smoothstep(0.0, 0.12, age) * (1.0 - age);
    // Mist that would fill much of the picture is only a costly veil.
    let far_enough = smoothstep(2.0, 6.0, distance_m / mix(max(1.4 * radius_m, 1.0), 1.0, is_torn));
    let opacity = strength * swelling * far_enough * whitecap_share(below.inshore);
    let color = spray_light(centre_m, is_torn * (1.0 - age));
    let torn = 0.55 + 1.0 * age;
    let up_m = view.camera.up * radius_m * mix(0.6, 1.0, is_torn);
    let mixture = mix(vec3(0.0, 0.0, 0.3), vec3(1.0, 0.9, 0.25), is_torn);
    let reach = mix(vec2(0.2, 0.14), vec2(0.4, 0.3), is_torn);
    let clearance = rise_m / radius_m;
    return Puff(centre_m, radius_m, across_m, clearance, up_m, torn, color, opacity, color, mixture, shape.xy, reach);
}

// A heap of white water. Its top is in the light, and its foot in its own shadow.
fn heap_puff(centre_m: vec3<f32>, radius_m: f32, strength: f32, place: vec2<f32>) -> Puff {
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    var lit = vec3(0.0);
    var shaded = vec3(0.0);
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = open_light_at(index, centre_m);
        lit += light.illuminance * max(light.toward.y, 0.3);
        shaded += light.illuminance * 0.22 * saturate(0.5 - 0.7 * dot(ray.xz, light.toward.xz));
    }
    let albedo = mix(0.72, 0.86, place.x) * water.foam_color;
    let top = through_air((lit + 1.16 * ambient_light()) * albedo / PI, ray, distance_m) * daylight.exposure;
    let foot = through_air((shaded + 0.45 * ambient_light()) * albedo / PI, ray, distance_m) * daylight.exposure;
    let opacity = smoothstep(0.0, 0.8, strength) * smoothstep(1.5, 4.0, distance_m);
    let across_m = view.camera.right * max(1.9 * radius_m, 1.3);
    // It leans with the wind.
    let lean = dot(view.camera.right.xz, water.downwind) * min(0.12 * foam.spray_speed_mps, 0.8);
    let up_m = (view.camera.up * 1.2 + view.camera.right * lean) * radius_m;
    let torn = -0.05 - 0.15 * strength;
    let mixture = vec3(0.85, 0.0, 0.5);
    let reach = vec2(length(across_m), 1.35 * radius_m) * 0.22 / (0.55 + 1.0 * radius_m);
    return Puff(centre_m, radius_m, across_m, 0.8, up_m, torn, top, opacity, foot, mixture, place, reach);
}

// White water leaps here, and slumps a few metres along. Its mean is about 1.
fn surging_at(position_m: vec2<f32>) -> f32 {
    return clamp(exp(0.75 * pattern_at(foam.boils, position_m, 0.7).w - 0.2), 0.2, 2.0);
}

// One for each cell whose crest is spilling now. They give a whitecap height, and a ragged outline.
fn roller_puff(step: vec2<i32>) -> Puff {
    let random = random3(vec3(waves.anchor_m / ANCHOR_STEP_M + step, 3));
    let source_m = (vec2<f32>(step) + random.xy) * f32(ANCHOR_STEP_M);
    let range = distance(source_m, view.eye_m.xz) / f32(i32(foam.spray_cells) * ANCHOR_STEP_M);
    let fresh = freshness_at(tile_position_m(source_m)).x;
    if daylight.eye_depth_m > 0.0 && fresh > 0.15 {
        return plunged_puff(source_m, fresh, 0.45 * waves.significant_height_m, random);
    }
    let spilling = smoothstep(0.68, 0.98, fresh) * saturate(4.0 - 8.0 * range);
    if spilling <= 0.0 || daylight.eye_depth_m > 0.0 {
        return Puff();
    }
    let below = displace(source_m, all_cascades(), 1.0, 1.0, 0.0);
    let strength = spilling * whitecap_share(below.inshore);
    let size_m = min(0.1 + 0.2 * sqrt(waves.significant_height_m), 0.8);
    let radius_m = size_m * mix(0.5, 1.4, square(random.z)) * mix(0.15, 1.0, strength) * surging_at(source_m);
    let centre_m = vec3(source_m.x, -0.1 * radius_m, source_m.y) + below.moved_m - view.eye_m;
    // Its pattern rolls over it, by one whole repeat in each cycle of the spray.
    return heap_puff(centre_m, radius_m, strength, random.yx + vec2(0.0, 0.5 * foam.spray_phase));
}

// A puff for each cell of the spray's grid that a breaker's front is crossing. They give it height.
fn surf_puff(step: vec2<i32>) -> Puff {
    let across = i32(foam.spray_cells);
    let random = random3(vec3(waves.anchor_m / ANCHOR_STEP_M + step, 5));
    let position_m = (vec2<f32>(step) + random.xy) * f32(ANCHOR_STEP_M);
    let place = place_of(position_m);
    let is_past_surf = abs(site_at(place).sea_depth_m - waves.significant_height_m) > waves.significant_height_m;
    if is_past_surf {
        return Puff();
    }
    let inshore = inshore_at(place);
    let height_m = min(inshore.surf.breaker.height_m, BREAKER_INDEX * inshore.site.sea_depth_m);
    let in_range = saturate(4.0 - 8.0 * distance(position_m, view.eye_m.xz) / f32(across * ANCHOR_STEP_M));
    let white = white_water_at(position_m, inshore, 0.0);
    if daylight.eye_depth_m > 0.0 && white.fresh > 0.55 {
        return plunged_puff(position_m, 2.0 * white.fresh - 1.0, height_m, random);
    }
    let strength = white.roller * smoothstep(0.1, 0.4, height_m) * in_range * min(water.foam_amount, 1.0);
    if strength <= 0.0 || daylight.eye_depth_m > 0.0 {
        return Puff();
    }
    let radius_m = height_m * mix(0.3, 0.75, square(random.z)) * mix(0.6, 1.0, strength) * surging_at(position_m);
    let centre_m = vec3(position_m.x, inshore.surf.height_m + 0.25 * radius_m, position_m.y) - view.eye_m;
    return heap_puff(centre_m, radius_m, strength, random.yx + vec2(0.0, 0.5 * foam.spray_phase));
}
