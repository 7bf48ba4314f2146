// What events look like at a pixel, down to the shortest of their waves.

import package::events::cells::{cell_at, listed_ring, listed_stroke, ring_reaches, stroke_reaches};
import package::events::focus::focus_wave;
import package::events::horizon::unblocked;
import package::events::kelvin::{mounds_of, trains_of};
import package::events::ring::{ring_wave, ring_wavenumber};
import package::events::standing::swirl_share;
import package::events::sum::shoaled_share;
import package::events::wave::{along_and_across, contents, eased, grid_share, sine_of_turns, total, way_to};
import package::features::STIRRED;
import package::generated::{GRAVITY_MPS2, NOISE_LAYER};
import package::math::{TAU, ramp, square};
import package::patterns::lookup::layer_sample;
import package::records::{Focus, Ring, Stroke, Swirl, read_focus, read_swirl};
import package::sea::cascade::Place;
import package::sea::site::Site;
import package::water::geometry::Footprint;

struct Disturbance {
    slope: vec2<f32>,
    // Of the slopes that the pixel does not resolve.
    variance: f32,
    height_m: f32,
    // As if a crest had broken there.
    foam: f32,
    // Lace that is drawn out along a whirlpool's arms, and how much of the foam takes that shape.
    combed: vec2<f32>,
}

fn with_added(sum: Disturbance, more: Disturbance, share: f32) -> Disturbance {
    let slope = sum.slope + more.slope * share;
    let variance = sum.variance + more.variance * square(share);
    let height_m = sum.height_m + more.height_m * share;
    return Disturbance(slope, variance, height_m, sum.foam + more.foam * share, sum.combed + more.combed);
}

// A pixel is longer along the line of sight, so waves that run across that are resolved further off.
fn blur_along(way: vec2<f32>, footprint: Footprint) -> f32 {
    return 0.8 * max(abs(dot(way, footprint.along_m)), footprint.width_m);
}

fn ring_look(ring: Ring, from_m: vec2<f32>, footprint: Footprint) -> Disturbance {
    let outward = normalize(from_m + 1e-6);
    let radii = length(from_m) / ring.radius_m;
    let wave = ring_wave(ring, radii);
    let wavenumber = ring_wavenumber(ring, radii);
    let resolved = grid_share(vec4(wavenumber), blur_along(outward, footprint)).x;
    let variance = 0.5 * (square(wave.y) + square(wave.x * wavenumber)) * (1.0 - square(resolved));
    return Disturbance(outward * wave.y * resolved, variance, wave.x, 0.0, vec2(0.0));
}

fn stroke_look(stroke: Stroke, from_m: vec2<f32>, footprint: Footprint) -> Disturbance {
    let own_m = along_and_across(stroke.ahead, from_m);
    let starboard = vec2(-stroke.ahead.y, stroke.ahead.x);
    let outward = starboard * sign(own_m.y);
    let both = trains_of(stroke, own_m, 0.0);
    let ahead = both.secants * (GRAVITY_MPS2 / square(stroke.speed_mps));
    let wavenumbers = ahead * both.secants;
    let sighted = ahead * (dot(stroke.ahead, footprint.along_m) + both.tangents * dot(outward, footprint.along_m));
    let resolved = grid_share(max(abs(sighted), wavenumbers * footprint.width_m), 0.8);
    let sines_m = both.amplitudes_m * sine_of_turns(both.turns) * resolved * ahead;
    let heights_m = both.amplitudes_m * sine_of_turns(both.turns + 0.25);
    let steepness = both.amplitudes_m * wavenumbers;
    let mounds = mounds_of(stroke, own_m, footprint.width_m);
    let slope = stroke.ahead * (total(sines_m) + mounds.y) + outward * total(sines_m * both.tangents);
    let variance = 0.5 * total(steepness * steepness * (1.0 - resolved * resolved));
    // The young, steep crests spill.
    let young = eased(1.0 - both.ages_s * inverseSqrt(stroke.length_m) * 0.45) * saturate(abs(heights_m) * 12.0);
    let foam = 3.2 * total(heights_m * wavenumbers * young * resolved) * smoothstep(2.5, 6.0, stroke.speed_mps);
    return Disturbance(slope + starboard * mounds.z, variance, total(heights_m) + mounds.x, foam, vec2(0.0));
}

// Its ridges and foam lie along a logarithmic spiral, which turns.
fn swirl_look(swirl: Swirl, from_m: vec2<f32>, footprint: Footprint) -> Disturbance {
    let apart_m = length(from_m) + 1e-3;
    let outward = from_m / apart_m;
    let share = swirl_share(swirl, apart_m);
    let step_m = 0.02 * swirl.radius_m;
    let rise = swirl_share(swirl, apart_m - step_m) - swirl_share(swirl, apart_m + step_m);
    let turns = (atan2(from_m.y, from_m.x + 1e-9) / TAU - swirl.turns) * sign(swirl.speed_mps);
    let out = log(apart_m / swirl.radius_m + 0.12);
    let blur = blur_along(outward, footprint) / (apart_m + 0.12 * swirl.radius_m);
    let arms = layer_sample(NOISE_LAYER, vec2(turns - 0.1 * out, 0.5 * out + turns), 0.5 * blur);
    let wound = vec2(2.0 * turns - 0.2 * out, 1.5 * out + 3.0 * turns + 0.012 * arms.w);
    let threads = layer_sample(NOISE_LAYER, wound, 1.2 * blur);
    let racing = smoothstep(0.8, 4.5, abs(swirl.speed_mps) * 2.0 * share * (apart_m / swirl.radius_m + 0.3 * share));
    let ridges = (0.06 * arms.w + 0.05 * threads.y + 0.03 * threads.w) * sqrt(racing);
    let gathered = 0.25 * arms.y + 0.08 * arms.x + 0.06 * threads.w;
    let foam = racing * saturate(0.14 + 0.42 * share + 0.35 * smoothstep(0.75, 1.0, share) + gathered);
    let slope = outward * (swirl.depth_m * rise / (2.0 * step_m) + ridges);
    let combing = smoothstep(0.0, 0.1, racing);
    return Disturbance(slope, 0.002 * racing, -swirl.depth_m * share, foam, vec2(threads.x, 1.0) * combing);
}

fn focus_look(focus: Focus, from_m: vec2<f32>, footprint: Footprint) -> Disturbance {
    let wave = focus_wave(focus, from_m, blur_along(focus.ahead, footprint));
    let across = along_and_across(focus.ahead, from_m).y / focus.width_m;
    let aside = -6.0 * wave.x * across / (focus.width_m * max(1.0 - square(across), 0.01));
    let slope = focus.ahead * wave.y + vec2(-focus.ahead.y, focus.ahead.x) * aside;
    return Disturbance(slope, 0.0, wave.x, ramp(0.2, 0.5, wave.x * TAU / focus.wavelength_m), vec2(0.0));
}

// Of rings, wakes and rogues: the slope along x and z, the variance and the foam.
fn passing_at(place: Place, site: Site, footprint: Footprint) -> vec4<f32> {
    var sum = Disturbance();
    let focus_count = contents().focus_count;
    for (var own = 0u; own < 2u; own++) {
        let cell = cell_at(place, own == 1u);
        for (var entry = cell.start; entry < cell.middle; entry++) {
            if ring_reaches(entry, place) {
                let ring = listed_ring(entry);
                let from_m = way_to(ring.origin, place);
                let share = unblocked(ring.horizon, from_m + ring.drifted_m);
                sum = with_added(sum, ring_look(ring, from_m, footprint), share);
            }
        }
        for (var entry = cell.middle; entry < cell.end; entry++) {
            if stroke_reaches(entry, place) {
                let stroke = listed_stroke(entry);
                let from_m = way_to(stroke.origin, place);
                let share = unblocked(stroke.horizon, from_m + stroke.drifted_m);
                sum = with_added(sum, stroke_look(stroke, from_m, footprint), share);
            }
        }
    }
    for (var index = 0u; index < focus_count; index++) {
        let focus = read_focus(contents().foci, index);
        let from_m = way_to(focus.origin, place);
        sum = with_added(sum, focus_look(focus, from_m, footprint), unblocked(focus.horizon, from_m + focus.drifted_m));
    }
    sum = with_added(Disturbance(), sum, shoaled_share(sum.height_m, site));
    return vec4(sum.slope, sum.variance, sum.foam);
}

// Whirlpools, and what `passing_at` gave.
fn disturbance_at(place: Place, site: Site, footprint: Footprint, passed: vec4<f32>) -> Disturbance {
    var sum = Disturbance();
    if !STIRRED {
        return sum;
    }
    let swirl_count = contents().swirl_count;
    for (var index = 0u; index < swirl_count; index++) {
        let swirl = read_swirl(contents().swirls, index);
        let from_m = way_to(swirl.origin, place);
        if length(from_m) < swirl.reach_m {
            sum = with_added(sum, swirl_look(swirl, from_m, footprint), 1.0);
        }
    }
    let others = Disturbance(passed.xy, passed.z, 0.0, passed.w, vec2(0.0));
    return with_added(others, sum, shoaled_share(sum.height_m, site));
}
