// Clouds of bubbles in the water, and the splashes of raindrops on it.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea_detail::{foam, water};
import package::generated::{ANCHOR_STEP_M, Burst, PLUME_LIFE_S, Puff};
import package::math::{TAU, UP, square};
import package::particles::light::{spray_light, sunk_light};
import package::random::random3;
import package::sea::cascade::{all_cascades, place_of};
import package::sea::displace::displace;
import package::sea::invert::water_over;
import package::sea::site::drawn_level;
import package::sea::surf::inshore_at;
import package::water::body::through_plain_water;

// `depth` runs from 0 at the top of its cloud to 1 at the bottom, which the rest shades.
fn cloud_puff(centre_m: vec3<f32>, radius_m: f32, strength: f32, depth: f32, place: vec2<f32>) -> Puff {
    let distance_m = length(centre_m);
    let lit = sunk_light(centre_m) * daylight.exposure;
    let shaded = mix(lit, through_plain_water(vec3(0.0), centre_m) * daylight.exposure, 0.7);
    let top = mix(lit, shaded, 0.7 * depth);
    let opacity = strength * smoothstep(0.5, 1.5, distance_m / radius_m);
    let across_m = view.camera.right * radius_m;
    let up_m = view.camera.up * radius_m;
    let mixture = vec3(0.22, 0.8, 1.3);
    let torn = 0.3 + 0.4 * depth;
    let patch_size = vec2(0.15 + 0.2 * radius_m);
    return Puff(centre_m, radius_m, across_m, 9.0, up_m, torn, top, opacity, shaded, mixture, place, patch_size);
}

// Under a crest that has broken, as deep as the crest was high.
fn plunged_puff(source_m: vec2<f32>, fresh: f32, reach_m: f32, random: vec3<f32>) -> Puff {
    let depth = random.z * smoothstep(0.2, 0.7, fresh);
    let radius_m = (0.7 + 0.35 * reach_m) * mix(0.8, 1.3, random.x);
    let moved_m = displace(source_m, all_cascades(), 1.0, 1.0, 0.0).moved_m;
    let centre_m = vec3(source_m.x, -0.2 * radius_m - reach_m * depth, source_m.y) + moved_m - view.eye_m;
    let place = random.yx - vec2(0.0, 0.5 * foam.spray_phase);
    return cloud_puff(centre_m, radius_m, smoothstep(0.15, 0.8, fresh), depth, place);
}

// Astern of a propeller, where it spreads and then rises.
fn plume_puff(burst: Burst, index: i32) -> Puff {
    let birth = random3(vec3(bitcast<i32>(burst.seed), index, 1));
    let look = random3(vec3(bitcast<i32>(burst.seed), index, 4));
    let age_s = burst.age_s - birth.x * burst.span_s;
    if age_s <= 0.0 || daylight.eye_depth_m <= 0.0 || index % 2 == 1 {
        return Puff();
    }
    let width_m = burst.size_m * (0.7 + 2.0 * sqrt(age_s));
    let course = normalize(burst.travel_mps);
    let out = vec2(cos(TAU * birth.y), sin(TAU * birth.y)) * sqrt(birth.z);
    let aside_m = vec2(-course.y, course.x) * out.x * width_m;
    let across_m = burst.from_m + burst.travel_mps * birth.x * burst.span_s + aside_m;
    let below_m = min(burst.rise_m + 0.7 * out.y * width_m + 0.1 * age_s, -0.1);
    let place = place_of(across_m);
    let centre_m = vec3(across_m.x, below_m + drawn_level(inshore_at(place).site), across_m.y) - view.eye_m;
    let strength = 1.0 * burst.opacity * square(saturate(1.0 - age_s / PLUME_LIFE_S));
    return cloud_puff(centre_m, 0.6 * width_m, strength, 0.5 - 0.5 * out.y, look.xy);
}

// The crown and the stalk that one drop raises. The burst covers one cell of the spray's grid.
fn raindrop_puff(burst: Burst, index: i32) -> Puff {
    let birth = random3(vec3(bitcast<i32>(burst.seed), index, 1));
    let look = random3(vec3(bitcast<i32>(burst.seed), index, 4));
    let age = (burst.age_s - birth.x * burst.span_s) / 0.16;
    if age <= 0.0 || age >= 1.0 || look.z > water.rain || daylight.eye_depth_m > 0.0 {
        return Puff();
    }
    let across_m = burst.from_m + birth.yz * f32(ANCHOR_STEP_M);
    let radius_m = mix(0.008, 0.024, square(look.x)) * (0.6 + 0.8 * age);
    let site = inshore_at(place_of(across_m)).site;
    let height_m = water_over(across_m).y - site.above_base_m + drawn_level(site);
    let centre_m = vec3(across_m.x, height_m + 0.5 * radius_m, across_m.y) - view.eye_m;
    let color = spray_light(centre_m, 0.5);
    let right_m = view.camera.right * radius_m * (1.1 - 0.9 * age);
    let opacity = 0.45 * burst.opacity * (1.0 - square(age));
    let mixture = vec3(0.9, 0.0, 0.5);
    let up_m = UP * radius_m * 1.5;
    return Puff(centre_m, radius_m, right_m, 1.0, up_m, 0.0, color, opacity, color, mixture, look.xy, vec2(0.04));
}
