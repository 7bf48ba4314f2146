// Draws what rings, wakes and rogues do to the water, at fewer pixels than the picture has. One may lie in a dozen legs
// of a wake.

import package::bindings::frame::view;
import package::events::shading::passing_at;
import package::features::{COASTAL, STIRRED};
import package::full_screen::ScreenPoint;
import package::sea::cascade::place_of;
import package::sea::site::{Site, site_at};
import package::water::geometry::{Footprint, WaterPoint, footprint_of, geometry_at, has_water, unpack_geometry};

fn passing_over(point: WaterPoint, footprint: Footprint) -> vec4<f32> {
    if !STIRRED {
        return vec4(0.0);
    }
    let place = place_of(point.relative_m.xz + view.eye_m.xz);
    var site = Site();
    if COASTAL {
        site = site_at(place);
    }
    return passing_at(place, site, footprint);
}

@fragment
fn draw_passing(screen: ScreenPoint) -> @location(0) vec4<f32> {
    let pixel = floor(screen.place * view.size - 0.01) + 0.5;
    let texel = geometry_at(pixel);
    if !has_water(texel) {
        return vec4(0.0);
    }
    let point = unpack_geometry(pixel, texel);
    let own = footprint_of(point);
    let widening = sqrt(screen.place.y * view.size.y / screen.clip.y);
    return passing_over(point, Footprint(own.along_m * widening, own.width_m * widening));
}
