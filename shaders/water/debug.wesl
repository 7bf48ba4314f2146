// The water with something other than light on it.

import package::bindings::frame::view;
import package::bindings::sea_detail::mesh;
import package::color::from_srgb;
import package::generated::{INLAND_LIFT_M, SCENE_SCALE};
import package::math::normal_of;
import package::scene::IN_AIR;
import package::sea::cascade::place_of;
import package::sea::invert::height_at;
import package::sea::surf::inshore_at;
import package::sea::vertex::morph_at;
import package::water::gbuffer::surface_at;
import package::water::geometry::{geometry_at, has_water, unpack_geometry};

// `DebugView` in src/render/frame.rs has them in this order.
const LEVELS_VIEW = 0u;
const NORMALS_VIEW = 1u;
const FOAM_VIEW = 2u;

fn is_past_level(level: u32, source_m: vec2<f32>) -> bool {
    let reach_m = f32(mesh.half_cells) * mesh.levels[level].spacing_m;
    return any(abs(source_m - mesh.levels[level].centre_m) > vec2(reach_m));
}

fn level_color(source_m: vec2<f32>) -> vec3<f32> {
    var level = 0u;
    while level < mesh.level_count && is_past_level(level, source_m) {
        level++;
    }
    let hue = 0.5 + 0.45 * cos(2.4 * f32(level) + vec3(0.0, 2.1, 4.2));
    return hue * hue * (0.55 - 0.3 * morph_at(min(level, mesh.level_count - 1u), source_m));
}

// The drawn height less the true one: red is a pixel or more too high, and blue too low.
fn gap_color(relative_m: vec3<f32>) -> vec3<f32> {
    let position_m = relative_m + view.eye_m;
    let lift_m = INLAND_LIFT_M * inshore_at(place_of(position_m.xz)).site.inland;
    let pixels = (position_m.y - lift_m - height_at(position_m.xz)) / (length(relative_m) * view.pixel_angle);
    return mix(vec3(0.3), select(vec3(0.0, 0.08, 0.8), vec3(0.8, 0.02, 0.0), pixels > 0.0), saturate(abs(pixels)));
}

@fragment
fn draw_debug_view(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = geometry_at(pixel.xy);
    let point = unpack_geometry(pixel.xy, texel);
    let surface = surface_at(pixel.xy);
    var color = vec3(0.0);
    // FXC cannot compile `height_at` inside a `switch`.
    if view.debug_view == LEVELS_VIEW {
        color = level_color(point.source_m) * (1.0 + surface.facet.slope.x);
    } else if view.debug_view == NORMALS_VIEW {
        color = from_srgb(normal_of(surface.facet.slope).xzy * 0.5 + 0.5);
    } else if view.debug_view == FOAM_VIEW {
        color = vec3(surface.froth.cover + 0.01);
    } else if has_water(texel) {
        color = gap_color(point.relative_m);
    }
    if !has_water(texel) {
        discard;
    }
    return vec4(max(color, vec3(0.0)) * SCENE_SCALE, IN_AIR);
}

// For the data passes: the shading's slope and unresolved slope variance, and the foam's cover.
@fragment
fn draw_water_data(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let surface = surface_at(pixel.xy);
    if !has_water(geometry_at(pixel.xy)) {
        discard;
    }
    return vec4(surface.facet.slope, surface.facet.variance, surface.froth.cover);
}
