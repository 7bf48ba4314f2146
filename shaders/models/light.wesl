// Lights a model's surface.

import package::bindings::frame::view;
import package::bindings::models::substance;
import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::camera::lens_is_wet;
import package::features::{AFLOAT, COASTAL, MISTY};
import package::generated::{KIND_MASK, MATERIAL, WATER_INDEX};
import package::hulls::map::{cast_down, wake_texel_m};
import package::hulls::mask::is_dry;
import package::light::{
    KEY_LIGHT, Light, ambient_light, dimmed, light_count, mean_direct_light, open_light_at, shadow_at,
};
import package::math::{PI, ramp, square, upward};
import package::models::maps::{emission_at, mapped_coat, mapped_normal, places_of};
import package::models::materials::coat_of;
import package::models::point::ModelPoint;
import package::sea::cascade::place_of;
import package::sea::site::site_at;
import package::sky::air::sky_toward;
import package::terrain::materials::SAND;
import package::water::body::{focusing, glow_on, key_beam, through_surface};
import package::water::optics::fresnel;

// On the side that faces the eye. A model with no normals is shaded flat.
fn facing_normal(point: ModelPoint, to_eye: vec3<f32>) -> vec3<f32> {
    let plane = cross(dpdx(point.relative_m), dpdy(point.relative_m));
    let facing = select(-plane, plane, dot(plane, to_eye) > 0.0);
    let normal = select(facing, point.normal, dot(point.normal, point.normal) > 0.01);
    return select(-1.0, 1.0, dot(normal, facing) >= 0.0) * normal * inverseSqrt(max(dot(normal, normal), 1e-30));
}

// The shadow is looked up off the surface by a texel or so, or the surface would shade itself.
fn light_on_model(index: u32, relative_m: vec3<f32>, normal: vec3<f32>, is_sheer: bool) -> Light {
    let open = open_light_at(index, relative_m);
    let facing = dot(normal, open.toward);
    let clear_m = select(0.0, 0.04 + 1.3 * wake_texel_m(cast_down(relative_m).xy), AFLOAT);
    let shadow = shadow_at(index, relative_m + (normal * sign(facing) + open.toward) * clear_m);
    // Light that grazes cloth would draw the map's texels out into stripes.
    return dimmed(open, mix(shadow, 1.0, f32(is_sheer) * ramp(0.9, 0.4, abs(facing))));
}

// Trowbridge and Reitz's distribution, times Hammon's fit of Smith's visibility, times the cosine.
fn highlight(normal: vec3<f32>, to_eye: vec3<f32>, light: Light, roughness: f32) -> f32 {
    let width = square(roughness) + light.radius + 0.01;
    let cosines = saturate(vec2(dot(normal, to_eye), dot(normal, light.toward)));
    let peak = square(dot(normal, normalize(to_eye + light.toward + 1e-6))) * (square(width) - 1.0) + 1.0;
    let visibility = 0.5 / (mix(2.0 * cosines.x * cosines.y, cosines.x + cosines.y, width) + 1e-4);
    return square(width / peak) / PI * visibility * cosines.y;
}

// The key light on a surface that is `sunk` from 0 to 1. It is bent down, so it only grazes a hull's side.
fn sunk_key_light(light: Light, relative_m: vec3<f32>, depth_m: f32, sunk: f32) -> Light {
    let bent = -key_beam();
    let below = through_surface(light) / max(bent.y, 0.5) * exp(-water.fading * depth_m / bent.y);
    let illuminance = mix(light.illuminance, below * focusing(relative_m, depth_m, 0.02), sunk);
    return Light(normalize(mix(light.toward, bent, sunk)), illuminance, light.radius);
}

// The daylight that a sandy bed throws back up.
fn from_bed(relative_m: vec3<f32>, normal: vec3<f32>, depth_m: f32) -> vec3<f32> {
    if !COASTAL {
        return vec3(0.0);
    }
    let path_m = max(2.0 * site_at(place_of(relative_m.xz + view.eye_m.xz)).sea_depth_m - depth_m, 0.0);
    return SAND * (mean_direct_light() + ambient_light()) * exp(-water.fading * path_m) * (0.5 - 0.5 * normal.y);
}

fn model_radiance(point: ModelPoint, to_eye: vec3<f32>) -> vec3<f32> {
    let plain = facing_normal(point, to_eye);
    let steps_m = mat2x3(dpdx(point.relative_m), dpdy(point.relative_m));
    let blur_m = length(fwidth(point.own_m)) * 0.6 * view.sharpness;
    let places = places_of(point.places);
    let blur = abs(places[1].xy) + abs(places[2].xy);
    var coat = coat_of(point.finish, point.albedo, point.places.xy, blur, point.own_m, blur_m);
    var normal = plain;
    var emitted = vec3(0.0);
    if (point.finish & KIND_MASK) >= MATERIAL {
        coat = mapped_coat(point.albedo, places);
        emitted = emission_at(places);
        if substance.normal_scale != 0.0 {
            normal = mapped_normal(plain, steps_m, places);
        }
    }
    let outside = select(1.0, 0.0, is_dry(point.relative_m + 0.04 * plain));
    let lapping_m = 0.03 * sin(5.0 * point.own_m.x + 3.0 * point.own_m.z);
    let splashed = ramp(0.16 + 0.1 * min(waves.significant_height_m, 2.0), 0.08, point.above_water_m + lapping_m);
    let wet = max(outside * splashed, select(0.0, 0.8 * sqrt(water.rain), MISTY));
    let depth_m = outside * max(-point.above_water_m, 0.0);
    let sunk = smoothstep(0.0, 0.05, depth_m);
    let roughness = mix(coat.roughness, min(coat.roughness, 0.25), wet * (1.0 - coat.sheer));
    let mirrored = reflect(-to_eye, normal);

    let from_sea = 0.05 * mean_direct_light() + 0.22 * ambient_light();
    var on_front = mix(from_sea, ambient_light(), 0.5 + 0.5 * normal.y);
    // What looks down mirrors the sea, which itself mirrors the sky at a grazing angle.
    let in_sky = mix(0.06 + 0.5 * square(square(1.0 + min(mirrored.y, 0.0))), 1.0, smoothstep(-0.05, 0.05, mirrored.y));
    let around = sky_toward(upward(mirrored), 0.01 + square(roughness)) * in_sky;
    var specular = mix(around, on_front / PI, square(roughness));
    if sunk > 0.0 {
        on_front = mix(on_front, glow_on(normal, depth_m) + from_bed(point.relative_m, normal, depth_m), sunk);
        specular = mix(specular, glow_on(mirrored, depth_m) / PI, sunk);
    }
    var on_back = on_front;
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        var light = light_on_model(index, point.relative_m, plain, coat.sheer > 0.0);
        if sunk > 0.0 && index == KEY_LIGHT {
            light = sunk_key_light(light, point.relative_m, depth_m, sunk);
        }
        let facing = dot(normal, light.toward);
        on_front += light.illuminance * saturate(facing) * (1.0 - 0.5 * coat.sheer);
        on_back += light.illuminance * saturate(-facing);
        specular += light.illuminance * highlight(normal, to_eye, light, roughness);
    }
    let albedo = coat.albedo * mix(1.0, 0.55, wet * coat.roughness) * (1.0 - coat.metal);
    let diffuse = albedo / PI * (on_front + coat.sheer * on_back * (0.4 + coat.albedo));
    let glazing = min(fresnel(dot(normal, to_eye), 1.5), mix(0.5, 0.04, sqrt(roughness))) * (1.0 - 0.9 * sunk);
    let reflectance = mix(glazing * vec3(1.0 - 2.0 * coat.sheer), coat.albedo, coat.metal);
    // Radiance falls by the square of the refractive index as it leaves the water.
    let leaving = mix(1.0, 1.0 / square(WATER_INDEX), sunk * f32(!lens_is_wet(-to_eye)));
    return (diffuse + specular * reflectance + emitted) * leaving;
}
