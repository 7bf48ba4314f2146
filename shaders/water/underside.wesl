// Lights every pixel whose ray starts in the water: the surface from below, solid things, and the open deep.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea_detail::water;
import package::camera::{lens_near_surface, ray_through};
import package::features::{COASTAL, REFLECTION_TAPS};
import package::full_screen::screen_corner;
import package::generated::WATER_INDEX;
import package::hulls::mask::hull_distance_m;
import package::light::{KEY_LIGHT, Light, light_count, open_light_at};
import package::math::{PI, normal_of, square, upward};
import package::reflection::{is_submerged, with_mirror};
import package::scene::{IN_WATER, to_scene};
import package::sky::air::sky_toward;
import package::water::body::{through_water, water_glow};
import package::water::foam_light::{ambient_on_foam, foam_normal, light_on_foam};
import package::water::gbuffer::{Facet, WaterSurface, surface_at};
import package::water::geometry::{WaterPoint, geometry_at, has_water, seen_from_below, unpack_geometry};
import package::water::glitter::slope_density;
import package::water::optics::{fresnel, gaussian_node, seen_slopes};
import package::water::reflections::reflection_taps;
import package::water::solids::{FARTHEST_M, solid_at, solid_distance_m};

// Radiance per unit of a light's illuminance, for refraction through Gaussian slopes.
fn through_facets(light: Light, facet: Facet, to_eye: vec3<f32>) -> f32 {
    let bend = -WATER_INDEX * to_eye - light.toward;
    let normal = normalize(bend);
    let incident = dot(normal, light.toward);
    if normal.y < 0.1 || incident <= 0.0 {
        return 0.0;
    }
    let offset = -normal.xz / normal.y - facet.slope;
    let density = slope_density(offset, facet.variance, 2.0 * square(light.radius)) / square(square(normal.y));
    let jacobian = square(WATER_INDEX) * abs(dot(normal, to_eye)) / dot(bend, bend);
    return (1.0 - fresnel(incident, WATER_INDEX)) * density * jacobian * incident / max(-to_eye.y, 0.1);
}

// The sky, the land and the bodies through Snell's window, and the depths mirrored around it.
fn snells_window(facet: Facet, relative_m: vec3<f32>, key: Light) -> vec3<f32> {
    let to_eye = -normalize(relative_m);
    let range_m = min(select(30.0, 300.0, COASTAL), hull_distance_m(relative_m) + 1.5);
    // Turned over, this is the view from above with the indices swapped.
    let over = vec3(1.0, -1.0, 1.0);
    let seen = seen_slopes(Facet(-facet.slope, facet.variance, 0.0, 0.0, 0.0), to_eye * over);
    var radiance = vec3(0.0);
    var mirrored = 0.0;
    let taps = reflection_taps();
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let normal = normal_of(seen.mean + seen.spread * gaussian_node(tap, REFLECTION_TAPS)) * over;
        let share = fresnel(dot(normal, to_eye), 1.0 / WATER_INDEX);
        mirrored += share;
        if share < 1.0 {
            let ray = upward(refract(-to_eye, normal, WATER_INDEX));
            // The sky's light is squeezed into a narrower cone, which brightens it by n².
            let open = sky_toward(ray, length(seen.spread));
            let above = with_mirror(open, relative_m, ray, range_m, length(seen.spread));
            radiance += select(open, above, is_submerged()) * (1.0 - share) * square(WATER_INDEX);
        }
    }
    let downward = reflect(-to_eye, normal_of(seen.mean) * over);
    return (radiance + water_glow(downward, 0.0, 1e4, key) * mirrored) / REFLECTION_TAPS;
}

fn underside(point: WaterPoint, surface: WaterSurface, to_eye: vec3<f32>) -> vec3<f32> {
    let lumpy = foam_normal(surface);
    var clear = snells_window(surface.facet, point.relative_m, open_light_at(KEY_LIGHT, point.relative_m));
    var on_foam = ambient_on_foam(lumpy);
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = open_light_at(index, point.relative_m);
        clear += light.illuminance * through_facets(light, surface.facet, to_eye);
        on_foam += light_on_foam(light, lumpy);
    }
    return mix(clear, 0.6 * surface.froth.albedo * water.foam_color / PI * on_foam, surface.froth.cover);
}

// Only the GPU knows whether a wave has reached the camera.
@vertex
fn full_screen_if_wet(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return screen_corner(select(0u, index, daylight.eye_depth_m > -view.lens_reach_m));
}

@fragment
fn light_underwater(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let ray = ray_through(pixel.xy);
    let texel = geometry_at(pixel.xy);
    var radiance = vec3(0.0);
    var distance_m = 1e4;
    // The water has no edge, so a ray that misses it and goes down must have started below it.
    var is_wet = select(daylight.eye_depth_m > 0.0, ray.y < 0.0, lens_near_surface());
    if has_water(texel) {
        let point = unpack_geometry(pixel.xy, texel);
        is_wet = seen_from_below(point);
        distance_m = length(point.relative_m);
        if is_wet {
            radiance = underside(point, surface_at(pixel.xy), -ray);
        }
    } else if solid_distance_m(pixel.xy) < FARTHEST_M {
        is_wet = solid_at(pixel.xy).a == IN_WATER;
        distance_m = solid_distance_m(pixel.xy) / dot(ray, view.camera.forward);
        radiance = solid_at(pixel.xy).rgb / daylight.exposure;
    }
    if is_wet {
        radiance = through_water(radiance, ray, distance_m, vec2<u32>(pixel.xy));
    }
    if !is_wet {
        discard;
    }
    return to_scene(radiance, IN_WATER);
}
