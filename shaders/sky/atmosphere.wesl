// The clear sky: molecules, haze and ozone around a round Earth. Lengths here are in kilometres.

import package::bindings::frame::clamped;
import package::bindings::lighting::transmittance;
import package::generated::SUN_RADIUS;

const EARTH_KM = 6360.0;
const ATMOSPHERE_KM = 100.0;
const MOLECULE_SCATTERING = vec3(6.0e-3, 13.0e-3, 28.5e-3);
const MOLECULE_HEIGHT_KM = 8.0;
const OZONE_ABSORPTION = vec3(2.0e-3, 1.85e-3, 0.08e-3);
const HAZE_TINT = vec3(0.85, 1.0, 1.2);
const HAZE_ALBEDO = 0.96;

// Tables spend their texels near the horizon and near the ground.
fn warp_rise(rise: f32) -> f32 {
    return 0.5 + 0.5 * sign(rise) * sqrt(abs(rise));
}

fn unwarp_rise(place: f32) -> f32 {
    return (2.0 * place - 1.0) * abs(2.0 * place - 1.0);
}

fn table_place(height_km: f32, sun_rise: f32) -> vec2<f32> {
    return vec2(warp_rise(sun_rise), sqrt(saturate(height_km / ATMOSPHERE_KM)));
}

// The share of sunlight that reaches a height. The Earth's edge cuts the sun's disc gradually.
fn sunlight_at(height_km: f32, sun_rise: f32) -> vec3<f32> {
    let horizon = -sqrt(2.0 * max(height_km, 0.0) / EARTH_KM);
    let risen = smoothstep(-SUN_RADIUS, SUN_RADIUS, sun_rise - horizon);
    return exp(-textureSampleLevel(transmittance, clamped, table_place(height_km, sun_rise), 0.0).rgb) * risen;
}
