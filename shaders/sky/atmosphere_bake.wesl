// Bakes the clear sky into three tables, after Hillaire. Lengths here are in kilometres.

import package::bindings::frame::clamped;
import package::bindings::lighting::sky;
import package::bindings::sky::{clear_sky_out, multiple_scattering, sky_out};
import package::generated::{SUN_COLOR, SUN_LUX};
import package::math::{PI, UP, centre_of, henyey_greenstein, ramp, square};
import package::sea::phase::complex_product;
import package::sky::atmosphere::{
    ATMOSPHERE_KM, EARTH_KM, HAZE_ALBEDO, HAZE_TINT, MOLECULE_HEIGHT_KM, MOLECULE_SCATTERING, OZONE_ABSORPTION,
    sunlight_at, table_place, unwarp_rise,
};

const SEA_ALBEDO = 0.07;
// Airglow and the stars that are too faint to draw. In all they give 0.002 lux.
const NIGHT_SKY_NITS = vec3(3.9e-4, 4.7e-4, 5.6e-4);

struct Air {
    molecules: vec3<f32>,
    haze: vec3<f32>,
    extinction: vec3<f32>,
}

fn air_at(height_km: f32) -> Air {
    let molecules = MOLECULE_SCATTERING * exp(-max(height_km, 0.0) / MOLECULE_HEIGHT_KM);
    let haze = HAZE_TINT * sky.haze_per_km * exp(-max(height_km, 0.0) / sky.haze_height_km);
    let ozone = OZONE_ABSORPTION * max(1.0 - abs(height_km - 25.0) / 15.0, 0.0);
    return Air(molecules, haze * HAZE_ALBEDO, molecules + haze + ozone);
}

// How far a ray goes before it meets the sea or leaves the air; negative for the sea.
fn path_km(height_km: f32, rise: f32) -> f32 {
    let toward_centre = -(EARTH_KM + height_km) * rise;
    let to_sea = square(toward_centre) - height_km * (2.0 * EARTH_KM + height_km);
    if rise < 0.0 && to_sea > 0.0 {
        return sqrt(to_sea) - toward_centre - 1e-6;
    }
    let shell = max(ATMOSPHERE_KM - height_km, 0.0) * (2.0 * EARTH_KM + ATMOSPHERE_KM + height_km);
    return toward_centre + sqrt(square(toward_centre) + shell);
}

// Written without the Earth's radius squared, which would swamp an f32.
fn height_along(height_km: f32, rise: f32, distance_km: f32) -> f32 {
    let radius = EARTH_KM + height_km;
    let gain = distance_km * (distance_km + 2.0 * radius * rise);
    return height_km + gain / (sqrt(square(radius) + gain) + radius);
}

// Holds optical depths, which filter better than their exponentials.
@compute @workgroup_size(8, 8)
fn bake_transmittance(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(sky_out));
    let height_km = square(place.y) * ATMOSPHERE_KM;
    let rise = max(unwarp_rise(place.x), -0.99 * sqrt(2.0 * height_km / (EARTH_KM + 2.0 * height_km)));
    let length_km = abs(path_km(height_km, rise));
    var depth = vec3(0.0);
    for (var step = 0.5; step < 48.0; step += 1.0) {
        let here_km = height_along(height_km, rise, length_km * square(step / 48.0));
        depth += air_at(here_km).extinction * length_km * 2.0 * step / square(48.0);
    }
    textureStore(sky_out, id.xy, vec4(depth, 0.0));
}

struct Scattered {
    // Per unit of sunlight above the air.
    radiance: vec3<f32>,
    // The share of an even glow that the path would scatter toward the eye.
    returned: vec3<f32>,
    transmittance: vec3<f32>,
}

// Light scattered once along a ray, with the phase functions of molecules and haze given.
fn scatter_along(height_km: f32, ray: vec3<f32>, sun: vec3<f32>, phases: vec2<f32>, steps: f32) -> Scattered {
    let length_km = path_km(height_km, ray.y);
    var sum = Scattered(vec3(0.0), vec3(0.0), vec3(1.0));
    for (var step = 0.5; step < steps; step += 1.0) {
        let here = scattering_step(height_km, ray, sun, length_km, step, steps, sum.transmittance);
        sum.transmittance = here.transmittance;
        sum.radiance += (here.molecules * phases.x + here.haze * phases.y) * sunlight_at(here.height_km, here.sun_rise);
        sum.returned += here.molecules + here.haze;
    }
    if length_km < 0.0 {
        sum.radiance += sum.transmittance * sunlight_at(0.0, sun.y) * max(sun.y, 0.0) * SEA_ALBEDO / PI;
    }
    return sum;
}

struct ScatteringStep {
    height_km: f32,
    sun_rise: f32,
    // The share of the light here that each kind scatters and that reaches the eye.
    molecules: vec3<f32>,
    haze: vec3<f32>,
    // From the eye to the step's far end.
    transmittance: vec3<f32>,
}

// Steps are shortest where the air is densest: at the start going up, and at the end going down.
fn scattering_step(
    height_km: f32,
    ray: vec3<f32>,
    sun: vec3<f32>,
    length_km: f32,
    step: f32,
    steps: f32,
    through: vec3<f32>,
) -> ScatteringStep {
    let from_dense = select(step, steps - step, length_km < 0.0) / steps;
    let distance_km = abs(length_km) * select(square(from_dense), 1.0 - square(from_dense), length_km < 0.0);
    let here_km = height_along(height_km, ray.y, distance_km);
    let air = air_at(here_km);
    let passed = exp(-air.extinction * abs(length_km) * 2.0 * from_dense / steps);
    let weight = through * (1.0 - passed) / max(air.extinction, vec3(1e-9));
    let sun_rise = ((EARTH_KM + height_km) * sun.y + distance_km * dot(ray, sun)) / (EARTH_KM + here_km);
    return ScatteringStep(here_km, sun_rise, air.molecules * weight, air.haze * weight, through * passed);
}

// Hillaire's estimate: light scattered twice is taken as even, and later orders as a geometric series.
// The table holds logarithms, since dusk is far darker than an f16 goes.
@compute @workgroup_size(8, 8)
fn bake_multiple_scattering(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(sky_out));
    let sun_rise = unwarp_rise(place.x);
    let sun = vec3(sqrt(1.0 - square(sun_rise)), sun_rise, 0.0);
    var radiance = vec3(0.0);
    var returned = vec3(0.0);
    for (var index = 0.5; index < 48.0; index += 1.0) {
        let rise = 1.0 - index / 24.0;
        let ray = vec3(cos(2.39996 * index), 0.0, sin(2.39996 * index)) * sqrt(1.0 - square(rise)) + UP * rise;
        let scattered = scatter_along(square(place.y) * ATMOSPHERE_KM, ray, sun, vec2(0.25 / PI), 16.0);
        radiance += scattered.radiance / 48.0;
        returned += scattered.returned / 48.0;
    }
    textureStore(sky_out, id.xy, vec4(log(radiance / (1.0 - returned) + 1e-12), 0.0));
}

// Per unit of the light that comes from `sun`.
fn scattered_from(sun: vec3<f32>, height_km: f32, ray: vec3<f32>) -> Scattered {
    let cosine = dot(ray, sun);
    let molecule_phase = 3.0 / (16.0 * PI) * (1.0 + square(cosine));
    let haze_phase = 0.93 * henyey_greenstein(cosine, 0.62) + 0.07 * henyey_greenstein(cosine, 0.9);
    let length_km = path_km(height_km, ray.y);
    var sum = Scattered(vec3(0.0), vec3(0.0), vec3(1.0));
    for (var step = 0.5; step < 40.0; step += 1.0) {
        let here = scattering_step(height_km, ray, sun, length_km, step, 40.0, sum.transmittance);
        sum.transmittance = here.transmittance;
        let in_table = table_place(here.height_km, here.sun_rise);
        let glow = exp(textureSampleLevel(multiple_scattering, clamped, in_table, 0.0).rgb);
        let toward_eye = here.molecules * molecule_phase + here.haze * haze_phase;
        sum.radiance += toward_eye * sunlight_at(here.height_km, here.sun_rise);
        sum.radiance += (here.molecules + here.haze) * glow;
    }
    return sum;
}

// In cd/m². While the moon is the key light, the sun may still give twilight.
fn sky_radiance(height_km: f32, ray: vec3<f32>) -> Scattered {
    var sum = scattered_from(sky.key, height_km, ray);
    sum.radiance *= sky.key_lux;
    if any(sky.key != sky.sun) {
        sum.radiance += scattered_from(sky.sun, height_km, ray).radiance * SUN_LUX * SUN_COLOR;
    }
    // Airglow comes from a thin shell, so it is brighter toward the horizon (van Rhijn).
    let glow = NIGHT_SKY_NITS * inverseSqrt(1.0 - 0.8 * (1.0 - square(ray.y)));
    sum.radiance += glow * mix(1.0 - sum.transmittance, vec3(1.0), f32(ray.y >= 0.0));
    return sum;
}

// Layer 0 is seen from the sea and layer 1 from the camera. Below the horizon, it holds the colour
// that the air adds in front of the water. The world is flat, so that meets the sky at the horizon.
@compute @workgroup_size(8, 8)
fn bake_clear_sky(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(clear_sky_out));
    let height_km = select(0.005, max(sky.altitude_km, 0.005), id.z == 1u);
    let rise = unwarp_rise(place.y);
    let turn = PI * unwarp_rise(place.x);
    let level = complex_product(normalize(sky.key.xz), vec2(cos(turn), sin(turn)));
    let outward = vec3(level.x, 0.0, level.y);
    // By day, the haze that lies on the sea hides the long, yellowed paths of the lowest few degrees.
    let lifted = length(vec2(max(rise, 0.0), 0.055 * smoothstep(0.05, 0.3, sky.key.y) * ramp(0.5, 0.0, rise)));
    let ray = outward * sqrt(1.0 - square(lifted)) + UP * lifted;
    var radiance = sky_radiance(height_km, ray).radiance;
    if rise < 0.0 {
        let down = sky_radiance(max(height_km, 0.05), outward * sqrt(1.0 - square(rise)) + UP * rise);
        let airlight = down.radiance / max(1.0 - down.transmittance, vec3(1e-5));
        radiance = mix(radiance, airlight, smoothstep(0.0, 0.3, -rise));
    }
    textureStore(clear_sky_out, id.xy, id.z, vec4(radiance / sky.unit_nits, 0.0));
}
