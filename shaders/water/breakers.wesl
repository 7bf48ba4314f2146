// White water at the shore: the front of each breaker, what it leaves behind, and its spray.

import package::bindings::lighting::land;
import package::bindings::sea_detail::foam;
import package::features::COASTAL;
import package::generated::{FLIGHT, LEAST_PLUNGING, MOST_PLUNGING, ONSET, WAVENUMBER_PER_HZ2};
import package::math::{TAU, ease, ramp, square};
import package::patterns::lookup::pattern_at;
import package::sea::breaking::Breaker;
import package::sea::cascade::place_of;
import package::sea::site::site_at;
import package::sea::surf::Inshore;
import package::water::surroundings::Surroundings;

struct WhiteWater {
    // As if crests had broken there: 1 on the front.
    fresh: f32,
    // The tumbling front itself.
    roller: f32,
    // Bubbles and sand in the water.
    stirred: f32,
}

// How far a wave plunges, and its lip's progress. Its twin is in src/sea/coast/breaker.rs.
fn plunge_of(position_m: vec2<f32>, inshore: Inshore) -> vec2<f32> {
    let breaker = inshore.surf.breaker;
    let depth_m = max(inshore.site.sea_depth_m, 0.0);
    let base_m = 3.0 * depth_m + 2.0;
    let seaward = place_of(position_m - normalize(breaker.wavenumbers + 1e-9) * base_m);
    let slope = max((site_at(seaward).sea_depth_m - depth_m) / base_m, 0.01);
    let height_m = breaker.whole_m + 0.01;
    let iribarren = slope * inverseSqrt(height_m * square(breaker.frequency_hz) * (WAVENUMBER_PER_HZ2 / TAU) + 1e-9);
    let run_m = depth_m * (1.0 - ONSET / max(breaker.overload, 0.1)) / (1.25 * slope);
    let progress = run_m / (FLIGHT * sqrt(2.0 * height_m * (depth_m + 0.5 * height_m)));
    return vec2(ease(2.0 * iribarren / LEAST_PLUNGING - 1.5) * ease(3.5 - 3.0 * iribarren / MOST_PLUNGING), progress);
}

// `lobes` is two smooth noises: one about as wide as a roller's lobes, and one much wider.
fn white_water_of(breaker: Breaker, deep_m: f32, lobes: vec2<f32>, plunge: vec2<f32>) -> WhiteWater {
    let overload = breaker.overload * (1.0 + 0.09 * lobes.y + 0.03 * lobes.x);
    // A plunging wave's face is clean until its lip has landed.
    let landed = smoothstep(1.2, 2.2, plunge.y + 0.08 * lobes.x);
    let breaking = mix(smoothstep(0.68, 1.0, overload), landed, plunge.x * smoothstep(0.35, 0.7, breaker.whole_m));
    // The foam starts at the crest, and tumbles further down the front as the wave breaks.
    let turns = atan2(breaker.phasor.y, breaker.phasor.x + 1e-9) / TAU;
    let age = fract(breaking * (0.05 + 0.011 * lobes.x + 0.008 * lobes.y) - 0.005 - turns);
    // A great wave's foam is thick, and lasts until the next.
    let heavy = smoothstep(0.6, 2.5, max(breaker.height_m, 0.6 * deep_m));
    let decay = mix(30.0, 9.0, heavy) / (0.12 + square(breaking));
    let trail = smoothstep(0.0, 0.012, age) * (1.0 - age) / (1.0 + decay * square(age));
    let size = smoothstep(0.02, 0.6, max(breaker.height_m, deep_m));
    let saturated = smoothstep(0.75, 1.5, breaker.usual_overload * (1.0 + 0.09 * lobes.y + 0.03 * lobes.x));
    let roller = breaking * size * smoothstep(0.0, 0.012, age) * ramp(0.11, 0.04, age);
    let left = mix(0.4, 0.56, heavy) * saturated * (1.0 + 0.25 * lobes.y);
    let fresh = (left + (1.15 - left) * trail * breaking) * size;
    return WhiteWater(fresh, roller, size * max(saturated * (0.7 + 0.2 * lobes.y), trail * breaking));
}

fn white_water_at(position_m: vec2<f32>, inshore: Inshore, blur_m: f32) -> WhiteWater {
    if !COASTAL || max(inshore.surf.breaker.overload, inshore.surf.breaker.usual_overload) < 0.5 {
        return WhiteWater();
    }
    let broad = pattern_at(land.patterns[1], position_m, max(blur_m, 1.5)).y;
    let lobes = vec2(pattern_at(foam.lace[0], position_m, max(blur_m, 0.12)).y, broad);
    return white_water_of(inshore.surf.breaker, inshore.surf.deep_m, lobes, plunge_of(position_m, inshore));
}

// What the shore and the flow add to the foam, as if crests had broken there.
fn churning(around: Surroundings, white: WhiteWater, steepness: f32, thickness_m: f32) -> f32 {
    let inshore = around.inshore;
    // Waves that end on rock are broken by it.
    let against_rock = ramp(1.3 * inshore.surf.deep_m + 0.3, 0.0, thickness_m);
    let surging = mix(0.55, 0.95, inshore.surf.uprush) * smoothstep(0.0, 0.25, inshore.surf.deep_m);
    let on_rock = around.rocky * surging * against_rock;
    let speed_mps = length(around.drift.flow_mps);
    let rapids = speed_mps * (0.05 + 0.85 * around.riffle * smoothstep(-0.03, 0.09, length(around.level_slope)));
    // In a race it is the crests that spill.
    let overfalls = 0.3 * max(around.drift.race_mps - 1.1, 0.0) * exp(0.45 * steepness - 0.3);
    let race = mix(overfalls, rapids * exp(0.15 * steepness), inshore.site.inland);
    return max(max(white.fresh * mix(0.6, 1.0, smoothstep(0.03, 0.3, thickness_m)), min(race, 1.05)), on_rock);
}

// How far a line of sight meets a breaker's face, or passes through its hump, and so never gets to the bed.
fn face_share(inshore: Inshore, ray: vec3<f32>) -> f32 {
    let breaker = inshore.surf.breaker;
    let raised = smoothstep(-0.1, 0.25, inshore.surf.height_m / (breaker.whole_m + 0.01)) * ramp(0.45, 0.12, -ray.y);
    let standing = smoothstep(0.15, 0.5, breaker.whole_m) * smoothstep(0.2, 0.55, breaker.overload);
    return select(0.0, max(smoothstep(0.1, 0.6, length(inshore.surf.slope)), raised) * standing, COASTAL);
}

// How far the top of a face is under its wave's lip.
fn roofed_share(position_m: vec2<f32>, inshore: Inshore) -> f32 {
    let breaker = inshore.surf.breaker;
    let on_front = -dot(inshore.surf.slope, normalize(breaker.wavenumbers + 1e-9));
    if !COASTAL || breaker.overload < ONSET || on_front < -0.15 {
        return 0.0;
    }
    let plunge = plunge_of(position_m, inshore);
    let high = smoothstep(-0.15, 0.25, inshore.surf.height_m / (breaker.whole_m + 0.01));
    return 0.9 * plunge.x * smoothstep(0.0, 0.3, plunge.y) * high * smoothstep(-0.15, 0.1, on_front);
}
