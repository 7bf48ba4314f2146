// The edge of the swash: a raised rim of foam, in lobes, with a mere film on the sand ahead of it.

import package::bindings::lighting::land;
import package::features::COASTAL;
import package::math::ramp;
import package::patterns::lookup::pattern_at;
import package::sea::surf::Inshore;

struct Rim {
    fresh: f32,
    slope: vec2<f32>,
    // How far ahead of it a place is, from 0 to 1.
    ahead: f32,
}

// How far waves run up this shore at all.
fn liveliness(inshore: Inshore) -> f32 {
    return smoothstep(0.01, 0.6, inshore.surf.deep_m);
}

// Water that is thinner than this is drawn as that film. Lobes are round ahead, and meet in cusps.
fn rim_depth_m(position_m: vec2<f32>, inshore: Inshore, blur_m: f32) -> f32 {
    let broad = pattern_at(land.patterns[1], position_m, max(blur_m, 1.0)).w;
    let narrow = pattern_at(land.patterns[2], position_m, max(blur_m, 0.1)).y;
    return (0.004 + 0.1 * exp(-abs(broad)) + 0.03 * exp(-abs(narrow))) * liveliness(inshore);
}

fn swash_rim(position_m: vec2<f32>, inshore: Inshore, thickness_m: f32, blur_m: f32) -> Rim {
    let lively = liveliness(inshore);
    if !COASTAL || thickness_m >= 0.3 * lively {
        return Rim();
    }
    let within = (thickness_m - rim_depth_m(position_m, inshore, blur_m)) / ((0.012 + 0.03 * blur_m) * lively);
    let pushing = mix(0.6, 1.0, smoothstep(0.0, 0.45, inshore.surf.uprush));
    let fresh = smoothstep(-0.1, 0.1, within) * (0.6 * ramp(1.8, 0.8, within) + 0.65 * ramp(8.0, 0.5, within));
    let tilt = 1.6 * (saturate(within) - 0.6) * ramp(1.6, 1.0, within) * pushing;
    let slope = normalize(inshore.surf.breaker.wavenumbers + 1e-9) * tilt * fresh;
    return Rim(fresh * pushing * lively, slope, saturate(-within));
}
