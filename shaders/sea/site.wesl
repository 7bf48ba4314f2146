// The still water over one place. Its twin is src/sea/coast/site.rs.

import package::bindings::sea::coast;
import package::generated::{INLAND_LEVEL_DROP, INLAND_LIFT_M};
import package::math::ease;
import package::sea::cascade::Place;
import package::sea::lattice::{read_apart, read_grid};

struct Site {
    // The rest level is their sum. The first is a level as it was stored, so that no high lake is rounded.
    base_m: f32,
    above_base_m: f32,
    sea_depth_m: f32,
    inland: f32,
    mapped: f32,
}

fn site_at(place: Place) -> Site {
    let world_m = vec2<f32>(place.metres) + place.offset_m;
    let left = (coast.none_m - abs(world_m)) / max(coast.none_m - coast.full_m, vec2(1.0));
    var site = Site(coast.sea_m, 0.0, 0.0, 0.0, ease(left.x) * ease(left.y));
    var bed_m = 0.0;
    if site.mapped > 0.0 {
        let parts = read_apart(coast.bed, place);
        bed_m = parts[0].x + parts[1].x;
        site.inland = saturate(parts[0].z + parts[1].z);
        site.base_m = select(coast.sea_m, parts[0].y, site.inland == 1.0);
        // Selected, not subtracted: Metal's fast math would add the small terms to a high lake's level first.
        let stored_m = select(parts[0].y - coast.sea_m, 0.0, site.inland == 1.0);
        site.above_base_m = site.inland * (stored_m + parts[1].y - INLAND_LEVEL_DROP);
    }
    if site.mapped < 1.0 {
        bed_m = bed_m * site.mapped + (read_grid(coast.surround, place).x - coast.mean_rest_m) * (1.0 - site.mapped);
    }
    site.sea_depth_m = coast.tide_m - bed_m;
    return site;
}

// Where still water is drawn, above the sea's rest level.
fn drawn_level(site: Site) -> f32 {
    return (site.base_m - coast.sea_m) + site.above_base_m + INLAND_LIFT_M * site.inland;
}
