// For export: the foam on the water that rests at each texel of a map under the camera. The geometry buffer holds a
// height in place of its depth.

import package::bindings::frame::view;
import package::bindings::sea::coast;
import package::bindings::water::chart;
import package::features::COASTAL;
import package::sea::cascade::all_cascades;
import package::sea::current::sea_current_at;
import package::sea::displace::displace;
import package::sea::ground::ground_at;
import package::sea::site::drawn_level;
import package::water::foam::froth_at;
import package::water::geometry::{footprint_of, geometry_at, pack_geometry, sway_in, unpack_geometry};
import package::water::passing::passing_over;
import package::water::slopes::facet_at;
import package::water::surroundings::surroundings_of;

fn chart_source_m(pixel: vec2<f32>) -> vec2<f32> {
    return view.eye_m.xz + (pixel - 0.5 * view.size) * chart.texel_m;
}

@fragment
fn chart_geometry(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<u32> {
    let displaced = displace(chart_source_m(pixel.xy), all_cascades(), 1.0, 1.0, 0.0);
    let height_m = drawn_level(displaced.inshore.site) + displaced.moved_m.y;
    return pack_geometry(height_m, displaced.moved_m.xz, displaced.found.slope, sea_current_at(displaced.landed));
}

@fragment
fn chart_foam(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = geometry_at(pixel.xy);
    var point = unpack_geometry(pixel.xy, texel);
    point.source_m = chart_source_m(pixel.xy);
    let across_m = point.source_m + sway_in(texel);
    let height_m = bitcast<f32>(texel.x);
    point.relative_m = vec3(across_m.x, height_m, across_m.y) - view.eye_m;
    var thickness_m = 1e4;
    if COASTAL {
        thickness_m = height_m + coast.sea_m - ground_at(across_m);
    }
    let around = surroundings_of(point, passing_over(point, footprint_of(point)));
    return vec4(froth_at(point, around, facet_at(point, around), thickness_m).cover);
}
