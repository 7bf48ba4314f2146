// One leg of a wake. Its twin is src/sea/events/kelvin.rs, which says what the lanes are.

import package::events::wave::{eased, grid_share, sine_of_turns, total};
import package::generated::{FINEST_M, GRAVITY_MPS2, KELVIN, SPILL, STEEPEST, STERN_SHARE, SWEEPS};
import package::math::{TAU, square};
import package::records::Stroke;

struct Trains {
    amplitudes_m: vec4<f32>,
    turns: vec4<f32>,
    tangents: vec4<f32>,
    secants: vec4<f32>,
    ages_s: vec4<f32>,
}

fn touches(stroke: Stroke, own_m: vec2<f32>) -> bool {
    let astern_m = vec2(stroke.bow_m, -stroke.stern_m) - own_m.x - stroke.centre_m;
    let squares = astern_m * astern_m + square(own_m.y);
    let on_circles = (squares >= vec2(square(stroke.inner_m))) & (squares < vec2(square(stroke.outer_m)));
    return any(on_circles) & (abs(own_m.y) < KELVIN * (stroke.bow_m - own_m.x) + stroke.margin_m);
}

// The share of what left the hull this long ago that is this leg's.
fn during(stroke: Stroke, ages_s: vec4<f32>) -> vec4<f32> {
    let begun = eased((stroke.first_s - ages_s) * stroke.per_stride_s);
    return begun - eased((stroke.last_s - ages_s) * stroke.per_stride_s);
}

fn trains_of(stroke: Stroke, own_m: vec2<f32>, spacing_m: f32) -> Trains {
    let wavenumber = GRAVITY_MPS2 / square(stroke.speed_mps);
    let branches = vec4(1.0, -1.0, 1.0, -1.0);
    let past_m = vec4(stroke.bow_m, stroke.bow_m, -stroke.stern_m, -stroke.stern_m) - own_m.x;
    let astern_m = max(past_m, vec4(1e-3));
    let aside_m = abs(own_m.y);
    let ratios = clamp(aside_m / astern_m, vec4(1e-3), vec4(1.0));
    let airy = sqrt(astern_m * wavenumber + 2.0);
    let scales = 1.8 / (airy * sqrt(airy));
    let inside = 1.0 - 8.0 * ratios * ratios;
    let roots = sqrt(max(0.5 * (inside + sqrt(inside * inside + scales * scales)), vec4(0.0)));
    let ages_s = astern_m * (3.0 + branches * roots) * (0.5 / stroke.speed_mps);
    let left = eased(2.0 - ages_s * (2.0 / stroke.life_s)) * eased(past_m * (5.0 / stroke.length_m));
    let shares = during(stroke, ages_s) * eased(1.0 + inside / (SPILL * scales)) * left;
    let divergent = (1.0 + roots) / (4.0 * ratios);
    let tangents = select(divergent, 0.5 / divergent, branches > vec4(0.0));
    let squares = 1.0 + tangents * tangents;
    let secants = sqrt(squares);
    let wavenumbers = squares * wavenumber;
    let deep = wavenumbers * stroke.draft_m;
    let entrance = secants * (0.25 * wavenumber * stroke.length_m);
    let blunt = wavenumbers / stroke.cut_off;
    let spreading = astern_m * (roots + 0.25) * secants * (wavenumber / TAU) + 0.7;
    let below = sqrt((1.0 + deep + deep * deep) * (1.0 + entrance * entrance) * spreading) * (1.0 + blunt * blunt);
    let heights_m = stroke.source_m * deep / below;
    let steepness = heights_m * wavenumbers * (1.0 / STEEPEST);
    let shown = shares * eased(3.0 - 0.5 * blunt) * grid_share(wavenumbers, spacing_m);
    let signed_m = heights_m / sqrt(1.0 + steepness * steepness) * shown * vec4(1.0, 1.0, -STERN_SHARE, -STERN_SHARE);
    let turns = secants * (astern_m - tangents * aside_m) * (wavenumber / TAU) + branches * roots * 0.125;
    return Trains(signed_m, turns, tangents, secants, ages_s);
}

// The height of the mounds beside the hull, and its slope ahead and to starboard.
fn mounds_of(stroke: Stroke, own_m: vec2<f32>, spacing_m: f32) -> vec3<f32> {
    let rounded_m = 0.4 * stroke.half_beam_m;
    let out_m = length(vec2(own_m.y, rounded_m));
    let along = (own_m.x - stroke.mounds_ahead_m + SWEEPS * (out_m - rounded_m)) / stroke.mounds_long_m;
    let across = own_m.y / stroke.mounds_wide_m;
    let within = max(1.0 - along * along - across * across, vec4(0.0));
    let heights_m = stroke.mounds_m * within * within * grid_share(2.0 / stroke.mounds_long_m, spacing_m);
    let ahead = -6.0 * heights_m * along / stroke.mounds_long_m;
    let aside = ahead * SWEEPS * own_m.y / out_m - 6.0 * heights_m * across / stroke.mounds_wide_m;
    return vec3(total(heights_m * within), total(ahead), total(aside));
}

fn stroke_height_m(stroke: Stroke, own_m: vec2<f32>, spacing_m: f32) -> f32 {
    let finest_m = max(spacing_m, FINEST_M);
    let both = trains_of(stroke, own_m, finest_m);
    return total(both.amplitudes_m * sine_of_turns(both.turns + 0.25)) + mounds_of(stroke, own_m, finest_m).x;
}
