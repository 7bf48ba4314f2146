// How a rough water surface reflects and transmits daylight.

import package::math::square;
import package::water::gbuffer::Facet;

// Fresnel's equations for unpolarised daylight. `ratio` is the far side's refractive index over the near side's.
fn fresnel(cosine: f32, ratio: f32) -> f32 {
    let incident = saturate(cosine);
    let beyond_squared = square(ratio) - 1.0 + square(incident);
    if beyond_squared <= 0.0 {
        return 1.0;
    }
    let beyond = sqrt(beyond_squared);
    let across = (incident - beyond) / (incident + beyond);
    let within = (square(ratio) * incident - beyond) / (square(ratio) * incident + beyond);
    return 0.5 * (square(across) + square(within));
}

// For Gaussian slopes: the mean of max(0, facing + deviation × x), the area that facets show to
// a direction. Smith's masking is `facing` over this.
fn shown_area(facing: f32, deviation: f32) -> f32 {
    let a = abs(facing) / deviation;
    return max(facing, 0.0) + deviation * exp(-0.5 * square(a)) / (2.5066 + a * (3.1 + 2.2 * a));
}

// The slopes that an eye sees, measured along its line of sight. At a grazing angle those that
// face it hide the rest, which is why a rough sea is darker than the sky at its horizon.
struct SeenSlopes {
    mean: vec2<f32>,
    // One standard deviation, away from the eye.
    spread: vec2<f32>,
}

fn seen_slopes(facet: Facet, to_eye: vec3<f32>) -> SeenSlopes {
    let level = max(length(to_eye.xz), 1e-4);
    let away = -to_eye.xz / level;
    let deviation = sqrt(0.5 * facet.variance + 1e-7);
    let a = clamp((to_eye.y / level + dot(facet.slope, away)) / deviation, -1e3, 1e3);
    // Fits to the mean and deviation of a Gaussian that is weighted by shown area.
    let shift = 0.5 * (sqrt(square(a) + 4.0 + 2.3 / (1.0 + square(a))) - a);
    // Ripples that a pixel resolves hide nothing, so the shift is eased, or distance would darken the sea.
    let spread = away * deviation * inverseSqrt(1.0 + 0.85 * square(shift));
    return SeenSlopes(facet.slope + away * deviation * shift * 0.85, spread);
}

// The `index`th of `count` equally likely values of a unit Gaussian.
fn gaussian_node(index: f32, count: f32) -> f32 {
    return (index - 0.5 * (count - 1.0)) * sqrt(12.0 / max(square(count) - 1.0, 1.0));
}
