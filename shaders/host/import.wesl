// Takes in a host's scene, its mirror picture and its shadow map.

import package::bindings::frame::view;
import package::bindings::host::{guest, host_color, host_depth};
import package::bindings::lighting::daylight;
import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::camera::{lens_is_wet, place_in_picture, ray_through, unproject};
import package::features::COASTAL;
import package::full_screen::ScreenPoint;
import package::generated::SCENE_SCALE;
import package::host::depth::depth_from_host;
import package::hulls::map::{SHADOW_FLOOR_M, from_wake_map};
import package::hulls::mask::is_dry;
import package::light::key_light;
import package::math::tap_of_four;
import package::scene::{IN_WATER, UNTOUCHED, to_scene};
import package::sea::cascade::place_of;
import package::sea::site::{drawn_level, site_at};

struct Imported {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// The host lights its scene as if it were all in the air, so what lies under the waves is dimmed here.
@fragment
fn import_scene(@builtin(position) pixel: vec4<f32>) -> Imported {
    let texel = vec2<i32>(pixel.xy + guest.corner);
    let depth = depth_from_host(textureLoad(host_depth, texel, 0), guest.to_host_depth);
    var radiance = textureLoad(host_color, texel, 0).rgb * SCENE_SCALE / daylight.exposure;
    if depth == 0.0 {
        return Imported(to_scene(radiance, UNTOUCHED), depth);
    }
    let ray = ray_through(pixel.xy);
    let relative_m = unproject(pixel.xy, depth);
    let position_m = view.eye_m + relative_m;
    if !is_dry(relative_m - ray * 0.05) {
        var level_m = 0.0;
        if COASTAL {
            level_m = drawn_level(site_at(place_of(position_m.xz)));
        }
        radiance *= exp(-water.fading * max(level_m - position_m.y - 0.5 * waves.significant_height_m, 0.0));
    }
    return Imported(to_scene(radiance, select(UNTOUCHED, IN_WATER, lens_is_wet(ray))), depth);
}

// A box filter, since the host's picture may be the larger.
@fragment
fn import_mirror(point: ScreenPoint) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(host_color));
    let quarter = 0.25 * fwidth(point.place);
    var sum = vec4(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        sum += textureLoad(host_color, vec2<i32>((point.place + tap_of_four(tap) * quarter) * size), 0);
    }
    return 0.25 * sum * vec4(vec3(SCENE_SCALE), 1.0);
}

// Reprojects the shadow map into the wake map, as the height of whatever shades each place on the water.
@fragment
fn import_shadows(point: ScreenPoint) -> @location(0) vec4<f32> {
    let across_m = from_wake_map(point.place);
    let columns = guest.to_shadow_map;
    let to_map = mat4x4(columns[0], columns[1], columns[2], columns[3]);
    let clip = to_map * vec4(across_m.x, view.mirror_m - view.eye_m.y, across_m.y, 1.0);
    let toward = key_light().toward;
    let depth_per_metre = (to_map * vec4(toward, 0.0)).z;
    let texel = vec2<i32>(place_in_picture(clip) * vec2<f32>(textureDimensions(host_depth)));
    if any(abs(clip.xy) >= vec2(1.0)) || depth_per_metre == 0.0 {
        return vec4(0.0);
    }
    let depth = textureLoad(host_depth, texel, 0);
    let height_m = (depth - clip.z) / depth_per_metre * toward.y;
    let is_empty = depth == f32(depth_per_metre < 0.0);
    return vec4(0.0, 0.0, 0.0, select(height_m + SHADOW_FLOOR_M, 0.0, is_empty));
}
