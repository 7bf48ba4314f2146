// Throws each burst's puffs. They fly as projectiles with linear drag toward the wind, in closed form.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea_detail::{foam, water};
import package::bindings::spray::{bursts, puffs_out};
import package::events::sum::events_m;
import package::features::MISTY;
import package::generated::{BLOCK_PUFFS, BUBBLES, Burst, DROPS, GRAVITY_MPS2, MIST, Puff, RAINDROPS, SHEET};
import package::light::key_light;
import package::math::{TAU, ramp, square};
import package::particles::bubbles::{plume_puff, raindrop_puff};
import package::particles::light::{spray_light, spray_shade};
import package::random::random3;
import package::sea::cascade::place_of;
import package::sea::invert::water_over;
import package::sea::site::drawn_level;
import package::sea::surf::inshore_at;

// How long a sheet, a drop and mist take to give in to the air.
const YIELDING_S = vec3(3.0, 1.6, 0.3);

@compute @workgroup_size(BLOCK_PUFFS)
fn throw_puffs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let burst = bursts[group.x];
    var puff: Puff;
    if burst.kind == BUBBLES {
        puff = plume_puff(burst, i32(index));
    } else if MISTY && burst.kind == RAINDROPS {
        puff = raindrop_puff(burst, i32(index));
    } else {
        puff = thrown_puff(burst, i32(index));
    }
    puffs_out[burst.block * BLOCK_PUFFS + index] = puff;
}

fn thrown_puff(burst: Burst, index: i32) -> Puff {
    let seed = bitcast<i32>(burst.seed);
    let birth = random3(vec3(seed, index, 1));
    // Most of it leaves in a few jets.
    let jet = random3(vec3(seed, index % 5, 2)) + random3(vec3(seed, index % 5, 5));
    let jitter = jet + 0.6 * (random3(vec3(seed, index, 3)) - 0.5);
    let look = random3(vec3(seed, index, 4));
    let age_s = burst.age_s - birth.x * burst.span_s;
    let mixture = select(vec3(0.0), vec3(1.0), vec3(burst.kind) == vec3(SHEET, DROPS, MIST));
    let radial = vec2(cos(TAU * birth.y), sin(TAU * birth.y));
    // The slow ones fill a sheet down to its foot, and a rim tears into fingers.
    let fingers = 1.0 + 0.14 * sin(TAU * 9.0 * birth.y + burst.ring_m * 40.0) * sin(TAU * 4.0 * birth.y);
    let pace = mix(dot(mixture, vec3(0.15, 0.45, 0.3)), 1.0, sqrt(birth.z)) * fingers;
    let course = burst.travel_mps / max(length(burst.travel_mps), 1e-6);
    let carried_mps = course * dot(burst.launch_mps.xz, course);
    let level_mps = burst.launch_mps.xz - carried_mps + radial * burst.outward_mps;
    let thrown_mps = vec3(level_mps.x, burst.launch_mps.y, level_mps.y) * pace;
    let scattered_mps = (jitter - 1.0) * 2.0 * burst.scatter * (1.0 + 0.6 * mixture.y) * length(thrown_mps);
    let launch_mps = thrown_mps + scattered_mps + vec3(carried_mps.x, 0.0, carried_mps.y);

    let yielding_s = dot(mixture, YIELDING_S);
    let wind_mps = water.downwind * foam.spray_speed_mps;
    let final_mps = vec3(wind_mps.x, -GRAVITY_MPS2 * yielding_s * (1.0 - 0.9 * mixture.z), wind_mps.y);
    let given = 1.0 - exp(-max(age_s, 0.0) / yielding_s);
    let flown_m = final_mps * age_s + (launch_mps - final_mps) * yielding_s * given;
    let source_m = burst.from_m + burst.travel_mps * birth.x * burst.span_s;
    let start_m = source_m + burst.line_m * fract(7.0 * jet.x + 0.35 * look.z) + radial * burst.ring_m;
    // What leaves a crest falls to the trough before it.
    let fall_m = 1.8 * burst.rise_m;
    let up_mps = max(launch_mps.y, 0.5);
    let flight_s = (up_mps + sqrt(square(up_mps) + 2.0 * GRAVITY_MPS2 * fall_m)) / GRAVITY_MPS2;
    let progress = age_s / mix(flight_s, 1.5, mixture.z);
    let swelling = dot(mixture, vec3(0.6, 1.0, 1.6) + vec3(0.9, 1.2, 3.5) * saturate(progress));
    let radius_m = burst.size_m * swelling * mix(0.7, 1.3, look.x);
    if age_s <= 0.0 || progress > 1.3 || flown_m.y + fall_m < -radius_m || daylight.eye_depth_m > 0.0 {
        return Puff();
    }

    // It leaves from the water as that is now, less the cavity that threw it.
    let place = place_of(start_m);
    let site = inshore_at(place).site;
    let waves_m = water_over(start_m).y - site.above_base_m - min(events_m(place, site, 0.0), 0.0);
    let below_m = select(waves_m, burst.rise_m, burst.rise_m > 0.0) + drawn_level(site);
    let centre_m = vec3(start_m.x, below_m, start_m.y) + flown_m - view.eye_m;
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    // It is drawn out along its flight.
    let flying_mps = mix(launch_mps - vec3(carried_mps.x, 0.0, carried_mps.y), final_mps, given);
    let seen_mps = flying_mps - ray * dot(flying_mps, ray) + 1e-3 * view.camera.up;
    let up = normalize(seen_mps);
    let stretch = 1.0 + (1.0 - mixture.z) * min(0.35 * length(seen_mps), 1.3);
    // The slow ones are inside the plume, and those that scatter away from the light are behind it.
    let outermost = dot(jet - 1.0, key_light().toward) + 0.8 * (birth.z - 0.5) + 0.5 * (look.y - 0.5);
    let lit = smoothstep(-0.8, 0.4, outermost + 0.08 * min(flown_m.y / burst.size_m, 6.0) - 0.2);
    let in_light = spray_light(centre_m, mixture.x * (1.0 - 0.5 * saturate(progress)));
    let shaded = spray_shade(centre_m);
    let color = mix(in_light, shaded, 0.85 * mixture.x * (1.0 - lit));
    let foot = mix(color, shaded, 0.6 * mixture.x);
    let fading = mix(ramp(1.3, 0.85, progress), square(saturate(1.0 - progress)), mixture.z);
    let amount = burst.opacity * min(water.foam_amount, 1.0);
    let opacity = amount * dot(mixture, vec3(0.75, 1.0, 0.04)) * fading * smoothstep(0.6, 2.0, distance_m);
    let torn = 0.1 + 0.75 * saturate(progress) * pace;
    let across_m = cross(ray, up) * radius_m;
    let clearance = (flown_m.y + fall_m) / radius_m + 0.5;
    let up_m = up * radius_m * stretch;
    let reach = vec2(0.12);
    return Puff(centre_m, radius_m, across_m, clearance, up_m, torn, color, opacity, foot, mixture, look.xy, reach);
}
