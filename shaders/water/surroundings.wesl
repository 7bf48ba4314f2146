// What the shore, the flow and hulls do to the water at a pixel.

import package::bindings::frame::view;
import package::bindings::lighting::{land, shade};
import package::events::shading::{Disturbance, disturbance_at};
import package::features::{COASTAL, FLOWING};
import package::hulls::map::stirring_at;
import package::patterns::lookup::pattern_at;
import package::sea::cascade::place_of;
import package::sea::site::{drawn_level, site_at};
import package::sea::surf::{Inshore, blurred_inshore_at};
import package::sea::warp::tile_position_m;
import package::terrain::maps::sample_map;
import package::water::drift::{Drift, drift_at};
import package::water::geometry::{Footprint, WaterPoint, footprint_of};

struct Surroundings {
    footprint: Footprint,
    inshore: Inshore,
    // Where its water rests on the tiles, from the anchor's place there.
    tile_m: vec2<f32>,
    drift: Drift,
    // How a river falls.
    level_slope: vec2<f32>,
    // A river runs in pools and riffles: 0 in the one, and 1 in the other.
    riffle: f32,
    // 1 where the bottom is steep enough to be rock.
    rocky: f32,
    // The foam that hulls and splashes leave, and the slope of their ripples.
    stirring: vec3<f32>,
    disturbance: Disturbance,
}

// `passed` is as `passing_at` gives it.
fn surroundings_of(point: WaterPoint, passed: vec4<f32>) -> Surroundings {
    let position_m = point.relative_m.xz + view.eye_m.xz;
    let footprint = footprint_of(point);
    let inshore = blurred_inshore_at(place_of(position_m), sqrt(footprint.width_m * length(footprint.along_m)));
    let drift = drift_at(position_m, point.current_mps);
    var level_slope = vec2(0.0);
    var riffle = 1.0;
    if FLOWING && inshore.site.inland > 0.0 && any(drift.flow_mps != vec2(0.0)) {
        let downstream = normalize(drift.flow_mps);
        let below_m = drawn_level(site_at(place_of(position_m + downstream)));
        level_slope = downstream * (below_m - drawn_level(inshore.site));
        let steps = pattern_at(land.patterns[1], position_m, 1.0);
        riffle = smoothstep(-0.6, 1.4, 0.8 * steps.y + 0.6 * steps.w + 10.0 * length(level_slope));
    }
    var rocky = 0.0;
    if COASTAL && inshore.surf.deep_m > 0.0 && inshore.site.sea_depth_m < 2.0 * inshore.surf.deep_m + 2.0 {
        rocky = smoothstep(0.1, 0.22, sample_map(shade, position_m, 0.0).y);
    }
    let tile_m = tile_position_m(point.source_m);
    let disturbance = disturbance_at(place_of(position_m), inshore.site, footprint, passed);
    let stirring = stirring_at(point.relative_m.xz);
    return Surroundings(footprint, inshore, tile_m, drift, level_slope, riffle, rocky, stirring, disturbance);
}

// A breaker's face is far longer than the water under it is wide. This shift keeps patterns from stretching.
fn unrolled_m(inshore: Inshore) -> vec2<f32> {
    let breaker = inshore.surf.breaker;
    let standing = smoothstep(0.3, 0.7, breaker.overload) * select(0.0, 0.6, COASTAL);
    return normalize(breaker.wavenumbers + 1e-9) * inshore.surf.height_m * standing;
}
