// The contract's compute signature: asks the vertex shader's own functions about given points.

import package::bindings::probe::probes;
import package::features::COASTAL;
import package::generated::{COAST_SLOPE_STEP_M, Probe};
import package::math::UP;
import package::sea::cascade::{Place, all_cascades, place_of};
import package::sea::current::{river_flow_at, sea_current_at};
import package::sea::displace::displace;
import package::sea::ground::ground_at;
import package::sea::invert::{Found, slope_of, water_over};
import package::sea::noise::noise_slope;
import package::sea::site::site_at;
import package::sea::spline::local;
import package::sea::surf::inshore_at;

// The slope of the level and the surf, and of the cascades' weights. Its twin is in src/sea/sample.rs.
fn coast_slope(landed: Place, found: Found) -> vec2<f32> {
    let base_m = site_at(landed).base_m;
    var rises = vec2(0.0);
    for (var index = 0u; index < 4u; index++) {
        let way = select(vec2(1.0, 0.0), vec2(0.0, 1.0), index > 1u) * (f32(index & 1u) * 2.0 - 1.0);
        let inshore = inshore_at(Place(landed.metres, landed.offset_m + way * COAST_SLOPE_STEP_M));
        let moved_m = local(found.source, inshore.weights).value;
        let level_m = (inshore.site.base_m - base_m) + inshore.site.above_base_m;
        rises += way * (level_m + inshore.surf_m + moved_m.y - dot(found.slope, moved_m.xz));
    }
    return rises / (2.0 * COAST_SLOPE_STEP_M);
}

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&probes) {
        let position_m = probes[id.x].position_m;
        let displaced = displace(position_m, all_cascades(), 1.0, 1.0);
        let site = displaced.inshore.site;
        let cascades = local(displaced.found.source, displaced.inshore.weights);
        var slope = slope_of(cascades) + noise_slope(displaced.landed, displaced.inshore);
        var ground_m = 0.0;
        if COASTAL {
            slope += coast_slope(displaced.landed, displaced.found);
            ground_m = ground_at(position_m);
        }
        let current_mps = sea_current_at(place_of(position_m)) + river_flow_at(place_of(position_m));
        let over = water_over(position_m);
        let moved_m = displaced.moved_m + UP * site.above_base_m;
        probes[id.x] =
            Probe(position_m, slope, moved_m, site.base_m, over.y, over.x, current_mps, ground_m, 0.0, vec2(0.0));
    }
}
