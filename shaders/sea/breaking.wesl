// How high and what shape the trains' sum may be in the depth of the moment. Its twin is src/sea/coast/breaking.rs.

import package::generated::{
    BREAKER_INDEX, HIGHEST_SWASH, REARED_S, SET_UP, SHARPEST, SWASH_DEPTH, Train, WAVENUMBER_PER_HZ2,
};
import package::math::{TAU, ease, square};
import package::sea::phase::complex_product;
import package::sea::train::Wave;

// The trains over one place, before any has broken.
struct Unbroken {
    wave: Wave,
    // The mean square amplitude, before they shoal and after.
    deep_m2: f32,
    shoaled_m2: f32,
    // Each times the second of those: the frequency, Stokes's wavenumber, and the least depth crossed.
    means: vec3<f32>,
    // For shading: how far they have washed the water to and fro, and the slope variance that a pixel hides.
    washed_m: vec2<f32>,
    hidden_variance: f32,
}

// For the foam to follow.
struct Breaker {
    // A complex number whose angle is how far ahead of a crest this is.
    phasor: vec2<f32>,
    // The height if it did not break, and that over the height at which it does: of this wave, and of the RMS wave.
    height_m: f32,
    overload: f32,
    usual_overload: f32,
    // Along its way, in radians a metre.
    wavenumbers: vec2<f32>,
    frequency_hz: f32,
    // From trough to crest, as it is.
    whole_m: f32,
}

// What their sum has become.
struct Broken {
    height_m: f32,
    // The rest is for shading alone.
    slope: vec2<f32>,
    breaker: Breaker,
    // The trains' RMS height before they shoal, and how far up the shore their swash is, from 0 to 1.
    deep_m: f32,
    uprush: f32,
    washed_m: vec2<f32>,
    hidden_variance: f32,
}

// The share of a wave's slope that a pixel resolves, from its waves across the pixel.
fn resolved_share(turns: f32) -> f32 {
    return 1.0 - smoothstep(0.15, 0.5, turns);
}

fn add_train(sum: Unbroken, train: Train, wave: Wave, amplitudes_m: vec2<f32>, crossed_m: f32) -> Unbroken {
    let square_m2 = square(amplitudes_m.y);
    return Unbroken(
        sum.wave + wave,
        sum.deep_m2 + square(amplitudes_m.x),
        sum.shoaled_m2 + square_m2,
        sum.means + vec3(train.frequency_hz, train.stokes_wavenumber, crossed_m) * square_m2,
        sum.washed_m + vec2(wave[1].x, wave[2].x) / train.deep_wavenumber,
        sum.hidden_variance,
    );
}

fn at_least(depth_m: f32, floor_m: f32) -> f32 {
    return sqrt(length(vec2(max(depth_m, 0.0) * depth_m, square(floor_m))));
}

fn eighth_power(x: f32) -> f32 {
    return square(square(square(x)));
}

fn soft_limit(ratio: f32) -> f32 {
    return 1.0 / sqrt(sqrt(sqrt(1.0 + eighth_power(clamp(ratio, 0.01, 1000.0)))));
}

fn broken(sum: Unbroken, depth_m: f32, sharpening: vec2<f32>) -> Broken {
    if sum.shoaled_m2 < 1e-14 {
        return Broken();
    }
    let size_m = length(sum.wave[0]) + 1e-9;
    let way = sum.wave[0] / size_m;
    let means = sum.means / sum.shoaled_m2;
    let unbroken_m = 2.0 * size_m;
    let deep_m = 2.0 * sqrt(sum.deep_m2);
    let group = size_m / sqrt(sum.shoaled_m2);
    let swash_m = SWASH_DEPTH * deep_m * group * soft_limit(group / HIGHEST_SWASH) + 0.01;
    let felt_m = at_least(depth_m, swash_m);
    let most_m = BREAKER_INDEX * at_least(means.z, swash_m);
    let limited_m = unbroken_m * soft_limit(unbroken_m / most_m);
    let shallowness = 0.375 / (WAVENUMBER_PER_HZ2 * square(means.x * felt_m));
    let harmonic = limited_m * dot(sharpening, vec2(0.25 * means.y, shallowness));
    let usual = SHARPEST * harmonic / (SHARPEST + harmonic);
    let load = unbroken_m / (BREAKER_INDEX * felt_m);
    let steepness = deep_m * square(means.x) * (WAVENUMBER_PER_HZ2 / TAU);
    let rearing = ease((load - 0.45) / 0.35) * ease(2.2 - load) * ease((0.017 - steepness) / 0.01);
    let width = max(REARED_S * means.x, 0.06);
    let reared = max((1.0 - width) / (1.0 + width) - usual, 0.0);
    let sharpness = usual + reared * rearing * ease(limited_m - 0.2) * sharpening.y;
    let roundness = sqrt(1.0 - square(sharpness));
    let kept = soft_limit(unbroken_m / (roundness * most_m));
    let lean = max(ease((limited_m / (BREAKER_INDEX * felt_m) - 0.45) / 0.6), rearing * sharpening.y);
    let below = vec2(1.0, 0.0) - way * sharpness;
    let over = vec2(below.x, -below.y) / dot(below, below);
    let factor = complex_product(normalize(vec2(1.0 - 0.7 * lean, lean)), over) * (kept * roundness);
    let rise_m = complex_product(factor, sum.wave[0]).x;
    let set_up_m = SET_UP * deep_m * ease(1.0 - depth_m / (2.0 * deep_m + 0.01));

    let change_factor = complex_product(factor, over) * vec2(1.0, -1.0);
    let per_change = change_factor - way * (dot(way, change_factor) * (1.0 - eighth_power(kept)));
    // A breaker that has crossed a bar forms again in deeper water.
    let overload_per_m = smoothstep(0.35, 0.6, most_m / (BREAKER_INDEX * felt_m)) / (BREAKER_INDEX * felt_m);
    let usual_overload = 2.0 * sqrt(sum.shoaled_m2) / (BREAKER_INDEX * at_least(depth_m, SWASH_DEPTH * deep_m + 0.01));
    let usual_share = smoothstep(0.35, 0.6, most_m / (BREAKER_INDEX * felt_m));
    let wavenumbers = vec2(-way.y, way.x) * mat2x2(sum.wave[1], sum.wave[2]) / size_m;
    let overloads = vec2(unbroken_m * overload_per_m, usual_overload * usual_share);
    let whole_m = unbroken_m * kept / roundness;
    let breaker = Breaker(way, unbroken_m, overloads.x, overloads.y, wavenumbers, means.x, whole_m);
    let slope = per_change * mat2x2(sum.wave[1], sum.wave[2]);
    let uprush = 0.4 + rise_m / (limited_m + 0.1 * deep_m);
    let washed_m = sum.washed_m * (0.38 * soft_limit(usual_overload));
    return Broken(rise_m + set_up_m, slope, breaker, deep_m, uprush, washed_m, sum.hidden_variance * square(kept));
}
