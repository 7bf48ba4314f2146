// Fills the G-buffer from the geometry buffer.

import package::bindings::frame::{clamped, view};
import package::bindings::water::passing;
import package::features::{FINE, STIRRED};
import package::math::ramp;
import package::sea::site::drawn_level;
import package::water::breakers::{face_share, roofed_share};
import package::water::foam::froth_at;
import package::water::gbuffer::{WaterSurface, pack_surface};
import package::water::geometry::{geometry_at, has_water, seen_from_below, unpack_geometry};
import package::water::slopes::facet_at;
import package::water::solids::{path_behind_m, thickness_along};
import package::water::surroundings::surroundings_of;

@fragment
fn write_gbuffer(@builtin(position) own: vec4<f32>) -> @location(0) vec4<u32> {
    var pixel = vec2(own.x + floor(own.x) * f32(view.pairs_pixels), own.y);
    var texel = geometry_at(pixel);
    if !FINE && view.pairs_pixels == 1u && !has_water(texel) {
        pixel.x = min(pixel.x + 1.0, view.size.x - 0.5);
        texel = geometry_at(pixel);
    }
    if !has_water(texel) {
        return vec4(0u);
    }
    let point = unpack_geometry(pixel, texel);
    let ray = normalize(point.relative_m);
    var passed = vec4(0.0);
    if STIRRED {
        passed = textureSampleLevel(passing, clamped, pixel / view.size, 0.0);
    }
    let around = surroundings_of(point, passed);
    let facet = facet_at(point, around);
    let thickness_m = select(thickness_along(ray, path_behind_m(point, ray)), 1.0, seen_from_below(point));
    // Far out the mesh is flat, and the rounding of its long triangles' depth would pass for waves.
    let trusted = ramp(20000.0, 6000.0, length(point.relative_m));
    let height_m = (point.relative_m.y + view.eye_m.y - drawn_level(around.inshore.site)) * trusted;
    let froth = froth_at(point, around, facet, thickness_m);
    let face = face_share(around.inshore, ray) + roofed_share(point.relative_m.xz + view.eye_m.xz, around.inshore);
    return pack_surface(WaterSurface(facet, froth, height_m, face));
}
