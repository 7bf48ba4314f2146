// How foam takes light.

import package::bindings::sea_detail::water;
import package::features::SOLID;
import package::light::{Light, ambient_light, key_light};
import package::math::{normal_of, ramp};
import package::water::gbuffer::WaterSurface;

fn foam_normal(surface: WaterSurface) -> vec3<f32> {
    return normal_of(surface.facet.slope * 0.7 + surface.froth.slope);
}

// Wrap lighting: light goes around foam, and shines through its edges.
fn light_on_foam(light: Light, normal: vec3<f32>) -> vec3<f32> {
    return light.illuminance * max(saturate((dot(normal, light.toward) + 0.2) / 1.2), 0.4 * light.toward.y);
}

// The sky is brighter on the key light's side.
fn ambient_on_foam(normal: vec3<f32>) -> vec3<f32> {
    return ambient_light() * (0.5 + 0.5 * normal.y + 0.25 * dot(normal.xz, key_light().toward.xz));
}

// A cloud of bubbles, seen through a little water. In the shallows it holds sand too.
fn milk_albedo(thickness_m: f32) -> vec3<f32> {
    let bubbles = 0.13 * exp(-(water.absorption + 0.03) * 3.0);
    if !SOLID {
        return bubbles;
    }
    let sand = vec3(0.27, 0.25, 0.19) * exp(-water.absorption * 1.5 * thickness_m);
    return mix(bubbles, sand, ramp(4.0, 0.5, thickness_m));
}
