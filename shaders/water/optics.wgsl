// How a rough water surface reflects and transmits light.

// Fresnel's equations for unpolarised light. `ratio` is the far side's refractive index over the near side's.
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
    return SeenSlopes(facet.slope + away * deviation * shift * 0.85, away * deviation * inverseSqrt(1.0 + 0.85 * square(shift)));
}

struct Reflection {
    radiance: vec3<f32>,
    // The share of light that the surface reflects.
    share: f32,
}

// The `index`th of `count` equally likely values of a unit Gaussian.
fn gaussian_node(index: f32, count: f32) -> f32 {
    return (index - 0.5 * (count - 1.0)) * sqrt(12.0 / max(square(count) - 1.0, 1.0));
}

// `skyline` is how high the waves around stand, in RMS slopes, and `land_m` how far off any land is.
fn reflect_sky(facet: Facet, relative_m: vec3<f32>, skyline: f32, land_m: f32) -> Reflection {
    let to_eye = -normalize(relative_m);
    let seen = seen_slopes(facet, to_eye);
    let blur = 4.0 * length(seen.spread) / REFLECTION_TAPS;
    // On a coast the mirror holds the land as well.
    let mirror_share = select(hulls_ahead(relative_m), 1.0, COASTAL);
    var sum = Reflection();
    for (var tap = 0.0; tap < REFLECTION_TAPS; tap += 1.0) {
        let normal = normal_of(seen.mean + seen.spread * gaussian_node(tap, REFLECTION_TAPS));
        let share = fresnel(dot(normal, to_eye), WATER_INDEX);
        let ray = reflect(-to_eye, normal);
        // A ray that leaves low, or downward, meets the next wave's face and is mirrored up again.
        let blocked = 1.0 - smoothstep(-0.6, 0.7, ray.y / facet.rms_slope - skyline);
        let onward = normalize(vec3(ray.x, mix(abs(ray.y), abs(ray.y) + 1.5 * facet.rms_slope, blocked), ray.z));
        let kept = share * mix(1.0, mix(1.0, 0.3, saturate(facet.rms_slope * 5.0)), blocked);
        let open = sky_toward(onward, blur);
        sum.radiance += mix(open, with_land(open, relative_m, onward, land_m, blur), mirror_share) * kept;
        sum.share += kept;
    }
    return Reflection(sum.radiance / REFLECTION_TAPS, sum.share / REFLECTION_TAPS);
}
