// The contract's compute signature: asks the vertex shader's own functions about given points.

import package::bindings::probe::probes;
import package::events::sum::events_m;
import package::features::{COASTAL, FLOWING, LINED, STIRRED};
import package::generated::{COAST_SLOPE_STEP_M, Probe};
import package::math::UP;
import package::sea::cascade::{Place, all_cascades, place_of};
import package::sea::current::{river_flow_at, sea_current_at};
import package::sea::displace::{Displaced, displace};
import package::sea::ground::ground_at;
import package::sea::invert::{slope_of, water_over};
import package::sea::noise::noise_slope;
import package::sea::second_order::with_second_order;
import package::sea::spline::local;
import package::sea::surf::inshore_at;
import package::sea::warp::stretch_at;

// The slope of the level and the trains, and of the cascades' weights. Its twin is in src/sea/sample.rs.
fn surf_slope(displaced: Displaced) -> vec2<f32> {
    let landed = displaced.landed;
    var rises = vec2(0.0);
    for (var index = 0u; index < 4u; index++) {
        let way = select(vec2(1.0, 0.0), vec2(0.0, 1.0), index > 1u) * (f32(index & 1u) * 2.0 - 1.0);
        let beside = Place(landed.metres, landed.offset_m + way * COAST_SLOPE_STEP_M);
        let inshore = inshore_at(beside);
        let added_m = inshore.surf.height_m + events_m(beside, inshore.site, 0.0);
        let moved_m = with_second_order(local(displaced.found.source, inshore.weights), inshore.gain).value;
        let level_m = (inshore.site.base_m - displaced.inshore.site.base_m) + inshore.site.above_base_m;
        rises += way * (level_m + added_m + moved_m.y - dot(displaced.found.slope, moved_m.xz));
    }
    return rises / (2.0 * COAST_SLOPE_STEP_M);
}

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&probes) {
        let position_m = probes[id.x].position_m;
        let displaced = displace(position_m, all_cascades(), 1.0, 1.0, 0.0);
        let site = displaced.inshore.site;
        let linear = local(displaced.found.source, displaced.inshore.weights);
        var slope = stretch_at(displaced.landed) * slope_of(with_second_order(linear, displaced.inshore.gain));
        slope += noise_slope(displaced.landed, displaced.inshore);
        if COASTAL || FLOWING || LINED || STIRRED {
            slope += surf_slope(displaced);
        }
        var ground_m = 0.0;
        if COASTAL {
            ground_m = ground_at(position_m);
        }
        let current_mps = sea_current_at(place_of(position_m)) + river_flow_at(place_of(position_m));
        let over = water_over(position_m);
        let moved_m = displaced.moved_m + UP * site.above_base_m;
        probes[id.x] =
            Probe(position_m, slope, moved_m, site.base_m, over.y, over.x, current_mps, ground_m, 0.0, vec2(0.0));
    }
}
