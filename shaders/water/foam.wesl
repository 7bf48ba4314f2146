// Whitecaps, the lace that they leave, and the streaks of a gale.

import package::bindings::frame::view;
import package::bindings::lighting::land;
import package::bindings::sea::waves;
import package::bindings::sea_detail::{foam, water};
import package::features::{AFLOAT, COASTAL, FLOWING, FOAMY, STIRRED};
import package::generated::FOAM_LIFE_S;
import package::math::{gaussian_tail, ramp};
import package::patterns::lookup::{lace_kept, pattern_at};
import package::water::breakers::{churning, white_water_at};
import package::water::gbuffer::{Facet, Froth};
import package::water::geometry::WaterPoint;
import package::water::lace::{Foaming, bands_at, lace_at};
import package::water::surroundings::Surroundings;
import package::water::swash::swash_rim;
import package::water::whitecaps::{breaking, freshness_at, whitecap_share};

// Past the map, foam lies on the steepest share of the sea, as far as the pixel can tell where that is. This gives
// the cover of the crests that are breaking, and of the dimmer foam that lies more widely about them.
fn far_foam(source_m: vec2<f32>, blur_m: f32, facet: Facet) -> vec2<f32> {
    // Whitecaps stand up from the water, so they stay separate flecks at a grazing angle.
    let flecks = pattern_at(water.paws, source_m, 0.7 * blur_m);
    // Crests break in groups, and old foam lies in bands along the wind.
    let groups = pattern_at(water.slicks, source_m, blur_m);
    let bands = bands_at(source_m + 14.0 * groups.yw, blur_m);
    let steepness = 0.7 * facet.steepness + dot(groups, vec4(0.25, 0.2, 0.3, 0.0)) + 0.55 * flecks.z;
    let hidden = 0.49 * facet.hidden_steepness + 0.1 + 0.25 * (1.0 - lace_kept(water.paws, 0.7 * blur_m));
    let crests = gaussian_tail((foam.far_threshold + 1.15 - steepness) * inverseSqrt(hidden));
    let lasting = 0.7 * steepness + 0.55 * foam.drawing_out * (bands.x + 0.5 * bands.w);
    let trails = gaussian_tail((1.5 * foam.far_threshold - lasting) * inverseSqrt(hidden + 1.25));
    return vec2(crests, 0.9 * trails * (1.0 - crests));
}

fn froth_at(point: WaterPoint, around: Surroundings, facet: Facet, thickness_m: f32) -> Froth {
    if !FOAMY && !COASTAL && !FLOWING && !AFLOAT && !STIRRED {
        return Froth();
    }
    let footprint = around.footprint;
    let blur_m = footprint.width_m * pow(length(footprint.along_m) / footprint.width_m, 0.3) * 0.8;
    let exposed = whitecap_share(around.inshore);
    var fresh = 0.0;
    var far = vec2(0.0);
    if FOAMY && exposed > 0.0 {
        // The map lies on the tiles, which the stream carries.
        let flow_mps = select(vec2(0.0), around.drift.flow_mps - waves.stream_mps, FLOWING);
        var past = freshness_at(around.tile_m - flow_mps * 0.35 * FOAM_LIFE_S);
        if FLOWING {
            // Foam has drifted for as long as it has lasted.
            let age_s = (1.0 - past.x) * FOAM_LIFE_S * mix(0.6, 1.0, saturate(10.0 * past.x));
            past = freshness_at(around.tile_m - flow_mps * age_s);
        }
        fresh = max(past.x, breaking(vec4(facet.steepness)).x * past.y) * exposed;
        // Most of a whitecap's air is gone in its first two seconds.
        fresh *= mix(0.72, 1.0, smoothstep(0.6, 1.0, fresh));
        if past.y < 1.0 {
            far = far_foam(point.source_m, footprint.width_m, facet) * (1.0 - past.y) * exposed;
        }
    }
    let amount = sqrt(water.foam_amount);
    let far_cover = far.x + far.y;
    let far_albedo = dot(far, vec2(0.75, 0.2));
    let white = white_water_at(point.relative_m.xz + view.eye_m.xz, around.inshore, blur_m);
    let rim = swash_rim(point.relative_m.xz + view.eye_m.xz, around.inshore, thickness_m, blur_m);
    var inshore_share = 0.0;
    if COASTAL || FLOWING {
        let churned = max(churning(around, white, facet.steepness, thickness_m) * ramp(0.1, 0.0, rim.ahead), rim.fresh);
        inshore_share = smoothstep(0.0, 0.1, churned * amount - fresh);
        fresh = max(fresh, min(churned * amount, 1.3));
    }
    let stirred = around.stirring.x + max(around.disturbance.foam, 0.0) * (1.0 - saturate(around.stirring.x));
    let from_hulls = select(0.0, smoothstep(0.0, 0.1, stirred - fresh), AFLOAT || STIRRED);
    if AFLOAT || STIRRED {
        fresh = max(fresh, tanh(min(1.15 * stirred * amount, 4.0)));
    }
    // Not `&&`: Mesa 26's lavapipe runs so short a branch with no lane active, and then reads the uniform through null.
    if (fresh < 0.02) & (foam.streak_cover * exposed == 0.0) {
        return Froth(far_cover, far_albedo / max(far_cover, 1e-6), far.y, vec2(0.0), rim.ahead);
    }

    if COASTAL {
        let uneven = pattern_at(land.patterns[1], point.source_m - around.inshore.surf.washed_m, blur_m).w;
        fresh *= 1.0 + 0.2 * uneven * inshore_share * (1.0 - white.roller);
    }
    let aerated = max(white.stirred, saturate(2.2 * around.stirring.x));
    let foaming = Foaming(fresh, exposed, inshore_share, from_hulls, white.roller, aerated, facet.steepness);
    let near = lace_at(point, around, foaming, blur_m);
    let albedo = (near.albedo * (near.cover + 1e-6) + far_albedo) / (near.cover + far_cover + 1e-6);
    let milk = saturate(near.milk + far.y);
    return Froth(saturate(near.cover + far_cover), albedo, milk, near.slope + rim.slope, rim.ahead);
}
