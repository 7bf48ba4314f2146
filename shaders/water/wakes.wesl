// Draws what wakes do to the water at each pixel, or at each of fewer. A pixel may lie in a dozen legs of one.

import package::bindings::frame::view;
import package::events::shading::wakes_at;
import package::features::COASTAL;
import package::full_screen::ScreenPoint;
import package::sea::cascade::place_of;
import package::sea::site::{Site, site_at};
import package::water::geometry::{Footprint, footprint_of, geometry_at, has_water, unpack_geometry};

@fragment
fn draw_wakes(screen: ScreenPoint) -> @location(0) vec4<f32> {
    let pixel = floor(screen.place * view.size - 0.01) + 0.5;
    let texel = geometry_at(pixel);
    if !has_water(texel) {
        return vec4(0.0);
    }
    let point = unpack_geometry(pixel, texel);
    let place = place_of(point.relative_m.xz + view.eye_m.xz);
    var site = Site();
    if COASTAL {
        site = site_at(place);
    }
    let own = footprint_of(point);
    let widening = sqrt(pixel.y / screen.clip.y);
    return wakes_at(place, site, Footprint(own.along_m * widening, own.width_m * widening));
}
