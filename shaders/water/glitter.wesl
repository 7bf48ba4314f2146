// The sun on the water: a path from the slopes' statistics, which breaks into sparks at its edges.

import package::bindings::frame::view;
import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::features::FINE;
import package::generated::{GLINT_LIVES, WATER_INDEX};
import package::light::Light;
import package::math::{PI, TAU, UP, square};
import package::random::random3;
import package::water::gbuffer::Facet;
import package::water::geometry::{Footprint, WaterPoint, footprint_of};
import package::water::optics::{fresnel, shown_area};

// Glints on a square metre where the slopes that the sun needs are the commonest ones.
const GLINTS_PER_M2 = 14.0;

// A unit Gaussian, nearly, for each cell of the world and each tick of the twinkle.
fn spark_noise(source_m: vec2<f32>, octave: f32) -> f32 {
    let cell = vec2<i32>(floor((vec2<f32>(waves.anchor_m & vec2(4095)) + source_m) * exp2(-octave)));
    let phase = random3(vec3(cell, i32(octave))).x + water.twinkle;
    let last = random3(vec3(cell, 64 + i32(phase) % GLINT_LIVES));
    let next = random3(vec3(cell, 64 + i32(phase + 1.0) % GLINT_LIVES));
    let draws = vec2(dot(last, vec3(2.0)), dot(next, vec3(2.0)));
    return dot(draws - 3.0, sqrt(vec2(1.0 - fract(phase), fract(phase))));
}

// What the glitter is multiplied by, given how common the needed slope is from 0 to 1. Its mean is
// about 1, and it tends to 1 where a pixel holds many glints, so the distance stays smooth.
fn sparkle(source_m: vec2<f32>, footprint: Footprint, commonness: f32) -> f32 {
    let long_m = length(footprint.along_m);
    let glints = GLINTS_PER_M2 * footprint.width_m * long_m * commonness / square(view.sharpness);
    // Close by, the ripples that make each glint are drawn themselves.
    let spread = min(sqrt(log(1.0 + 1.0 / max(glints, 1e-3))), 1.9) * smoothstep(0.002, 0.02, long_m / view.sharpness);
    if !FINE || commonness < 1e-4 || spread < 0.05 {
        return 1.0;
    }
    let octave = log2(1.1 * footprint.width_m * pow(long_m / footprint.width_m, 0.35) / view.sharpness);
    let weights = sqrt(vec2(1.0 - fract(octave), fract(octave)));
    let noise = dot(vec2(spark_noise(source_m, floor(octave)), spark_noise(source_m, floor(octave) + 1.0)), weights);
    // The last term allows for the noise's tails, which are shorter than a Gaussian's.
    return exp(spread * noise - 0.5 * square(spread) + 0.006 * square(square(spread)));
}

// The density of unresolved slopes at `offset` from their mean. They are steeper along the wind.
fn slope_density(offset: vec2<f32>, variance: f32, least_variance: f32) -> f32 {
    let variances = variance * vec2(0.57, 0.43) + least_variance;
    let by_wind = vec2(dot(offset, water.downwind), offset.y * water.downwind.x - offset.x * water.downwind.y);
    return exp(-0.5 * dot(by_wind, by_wind / variances)) / (TAU * sqrt(variances.x * variances.y));
}

// Radiance per unit of a light's illuminance. Masking is that of the whole sea over the mesh's own
// slope, so the mean glitter does not depend on how much of the sea a pixel resolves.
fn glitter_of(light: Light, facet: Facet, point: WaterPoint, to_eye: vec3<f32>) -> f32 {
    let half_way = normalize(to_eye + light.toward + UP * 1e-6);
    if half_way.y < 1e-2 {
        return 0.0;
    }
    let needed = -half_way.xz / half_way.y;
    let cosine = dot(half_way, to_eye);
    // Even a mirror's glint is as wide as the sun, or as a pixel.
    let least_variance = (square(light.radius) + square(view.pixel_angle)) / (16.0 * max(cosine, 0.05));
    // Most of a picture is far from the sun's path.
    let missing = needed - facet.slope;
    if dot(missing, missing) > 30.0 * (0.65 * facet.variance + least_variance) {
        return 0.0;
    }
    let deviation = 0.6 * facet.rms_slope + sqrt(least_variance);
    let tilt = vec3(-point.mesh_slope.x, 1.0, -point.mesh_slope.y);
    let shown = shown_area(dot(tilt, to_eye), deviation * length(to_eye.xz) + 1e-4);
    // The floor stands for lesser crests, which catch the sun even on a slope that is turned from it.
    let facing = max(dot(tilt, light.toward), 0.3 * max(light.toward.y, 0.0));
    let lit = facing / max(shown_area(facing, deviation * length(light.toward.xz) + 1e-4), 1e-6);
    // The floor stops a facet that is nearly turned away from gathering unbounded daylight.
    let gathered = 4.0 * square(square(half_way.y)) * max(shown, 0.4 * deviation);
    // A long footprint averages away more of the slopes along it than of those across it.
    let footprint = footprint_of(point);
    let along = normalize(footprint.along_m);
    let stretch = 1.0 + 0.05 * saturate(1.0 - footprint.width_m / length(footprint.along_m));
    let offset = missing * stretch + along * dot(missing, along) * (1.0 / stretch - stretch);
    let density = slope_density(offset, facet.variance, least_variance);
    let sparks = sparkle(point.source_m, footprint, density * PI * facet.variance);
    return fresnel(cosine, WATER_INDEX) * density * sparks * lit / gathered;
}

// The same for a lamp, in few steps since there may be many, and without the terms that all lamps share. The second
// value is how common the needed slope is.
fn lamp_glitter(lamp: Light, facet: Facet, to_eye: vec3<f32>) -> vec2<f32> {
    let half_way = to_eye + lamp.toward;
    let variance = facet.variance + 0.3 * (square(lamp.radius) + square(view.pixel_angle));
    let spread = variance * square(max(half_way.y, 1e-2));
    let missing = half_way.xz + facet.slope * half_way.y;
    if dot(missing, missing) > 8.0 * spread {
        return vec2(0.0);
    }
    let per_spread = 1.0 / spread;
    let span = dot(half_way, half_way);
    // A power stands for the Gaussian.
    let commonness = square(square(square(square(1.0 - dot(missing, missing) * per_spread / 16.0))));
    // Schlick's reflectance, and a low lamp's masking.
    let grazing = 1.0 - 0.5 * sqrt(span);
    let reflected = 0.021 + 0.979 * square(square(grazing)) * grazing;
    let lit = 1.0 - square(saturate(1.0 - lamp.toward.y * (1.5 / (facet.rms_slope + 1e-3))));
    return vec2(reflected * lit * commonness * square(span * per_spread) * variance, commonness);
}

// What the sum of `lamp_glitter` is multiplied by.
fn lamps_glitter_share(commonness: f32, facet: Facet, point: WaterPoint, to_eye: vec3<f32>) -> f32 {
    let deviation = 0.6 * facet.rms_slope + view.pixel_angle;
    let tilt = vec3(-point.mesh_slope.x, 1.0, -point.mesh_slope.y);
    let shown = shown_area(dot(tilt, to_eye), deviation * length(to_eye.xz) + 1e-4);
    return sparkle(point.source_m, footprint_of(point), commonness) / (4.0 * PI * max(shown, 0.4 * deviation));
}
