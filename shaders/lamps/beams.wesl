// The light that fog, rain and water scatter out of lamps' beams, by equiangular sampling (Kulla and Fajardo, 2012).

import package::bindings::beams::{beams, beams_depth, beams_out};
import package::bindings::frame::view;
import package::bindings::lighting::{daylight, lamps};
import package::bindings::sea_detail::water;
import package::camera::{lens_is_wet, ray_through, unproject, within_picture};
import package::color::luminance;
import package::features::MISTY;
import package::generated::{PlacedLamp, SCENE_SCALE};
import package::light::lamp_light;
import package::math::{PI, centre_of, henyey_greenstein, square, tap_of_four};
import package::scene::{IN_AIR, IN_WATER, to_scene};

const BEAM_STEPS = 4.0;
const LONGEST_BEAM_M = 5000.0;

// The stretch of a ray that is inside a lamp's beam. A beam of 180° or more may be met anywhere.
fn stretch_in_beam(lamp: PlacedLamp, ray: vec3<f32>, distance_m: f32) -> vec2<f32> {
    if lamp.edge <= 0.0 {
        return vec2(0.0, distance_m);
    }
    let along = dot(ray, lamp.aim);
    let ahead_m = -dot(lamp.position_m, lamp.aim);
    let a = square(along) - square(lamp.edge);
    let b = along * ahead_m + dot(ray, lamp.position_m) * square(lamp.edge);
    let c = square(ahead_m) - dot(lamp.position_m, lamp.position_m) * square(lamp.edge);
    let root = sqrt(max(b * b - a * c, 0.0));
    let ends_m = (vec2(root, -root) - b) / select(a, -1e-7, abs(a) < 1e-7);
    // A ray that runs nearly along the axis leaves the cone at one end only.
    let open_m = select(vec2(0.0, ends_m.y), vec2(ends_m.x, distance_m), along > 0.0);
    return clamp(select(ends_m, open_m, a > 1e-7), vec2(0.0), vec2(distance_m));
}

fn beam_along(index: u32, ray: vec3<f32>, distance_m: f32, is_wet: bool) -> vec3<f32> {
    let lamp = lamps[index];
    let stretch_m = stretch_in_beam(lamp, ray, distance_m);
    if stretch_m.y <= stretch_m.x {
        return vec3(0.0);
    }
    let nearest_m = dot(lamp.position_m, ray);
    let aside_m = length(vec4(lamp.position_m - ray * nearest_m, lamp.radius_m));
    let angles = atan((stretch_m - nearest_m) / aside_m);
    var sum = vec3(0.0);
    for (var step = 0.5; step < BEAM_STEPS; step += 1.0) {
        let tangent = tan(mix(angles.x, angles.y, step / BEAM_STEPS));
        let along_m = nearest_m + aside_m * tangent;
        let height_m = view.eye_rise_m + ray.y * along_m;
        let light = lamp_light(index, ray * along_m, select(0.0, max(-height_m, 1e-3), is_wet));
        let in_air = view.mist.fog_per_m * exp(-max(height_m, 0.0) / view.mist.fog_depth_m) + view.mist.rain_per_m;
        let scattering = select(vec3(in_air), 0.5 * water.scattering, is_wet);
        let left = exp(-(select(vec3(0.0), water.absorption, is_wet) + scattering) * along_m);
        let phase = 0.6 * henyey_greenstein(dot(ray, light.toward), 0.7) + 0.1 / PI;
        sum += light.illuminance * scattering * left * phase * (1.0 + square(tangent));
    }
    return sum * aside_m * (angles.y - angles.x) / BEAM_STEPS;
}

fn range_at(pixel: vec2<f32>) -> f32 {
    let depth = textureLoad(beams_depth, within_picture(vec2<i32>(pixel)), 0);
    return min(length(unproject(pixel, max(depth, 1e-6))), LONGEST_BEAM_M);
}

@compute @workgroup_size(8, 8)
fn march_beams(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(beams_out);
    if all(id.xy < size) {
        let pixel = centre_of(id.xy, size) * view.size;
        let ray = ray_through(pixel);
        let distance_m = range_at(pixel);
        var sum = vec3(0.0);
        if lens_is_wet(ray) || view.mist.fog_per_m + view.mist.rain_per_m > 0.0 {
            let lamp_count = view.lamp_count;
            for (var index = 0u; index < lamp_count; index++) {
                sum += beam_along(index, ray, distance_m, lens_is_wet(ray));
            }
        }
        textureStore(beams_out, id.xy, vec4(min(to_scene(sum, 0.0).rgb, vec3(2e4)), distance_m));
    }
}

// Joint bilateral upsampling: of the four texels about a pixel, those at its own distance count most.
@fragment
fn add_beams(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    if !MISTY && daylight.eye_depth_m < -view.lens_reach_m {
        discard;
    }
    let size = vec2<f32>(textureDimensions(beams));
    let position = pixel.xy / view.size * size - 0.5;
    let distance_m = range_at(pixel.xy);
    var sum = vec4(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let texel = floor(position) + 0.5 + 0.5 * tap_of_four(tap);
        let found = textureLoad(beams, vec2<i32>(clamp(texel, vec2(0.0), size - 1.0)), 0);
        let near = 1.001 - abs(texel - position);
        sum += vec4(found.rgb, 1.0) * near.x * near.y / (0.1 + abs(found.a - distance_m) / min(found.a, distance_m));
    }
    // A host's own pixel becomes ours only where a beam shows on it.
    let is_changed = luminance(sum.rgb) > 1e-3 * SCENE_SCALE * sum.a && !lens_is_wet(ray_through(pixel.xy));
    return vec4(sum.rgb / sum.a, select(IN_WATER, IN_AIR, is_changed));
}
