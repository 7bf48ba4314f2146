// Whitecaps, the lace that they leave, and the streaks of a gale.

import package::bindings::frame::view;
import package::bindings::lighting::land;
import package::bindings::sea::waves;
import package::bindings::sea_detail::{foam, water};
import package::features::{AFLOAT, COASTAL, FINE, FLOWING, FOAMY, STIRRED};
import package::generated::FOAM_LIFE_S;
import package::math::{exceeded_by, gaussian_tail, ramp, square};
import package::patterns::lookup::pattern_at;
import package::water::breakers::{churning, swash_rim, white_water_at};
import package::water::drift::drifting_pattern;
import package::water::gbuffer::{Facet, Froth};
import package::water::geometry::WaterPoint;
import package::water::surroundings::Surroundings;
import package::water::whitecaps::{breaking, freshness_at, whitecap_share};

// Keeps the highest `share` of a pattern, thinning toward its edges. What filtering took from the
// pattern becomes a softer edge, so the mean cover is about the same at any distance.
fn keep_share(pattern: f32, share: f32, blurred: f32, sharpness: f32) -> f32 {
    let crisp = square(smoothstep(-1.9, 1.3, (pattern - exceeded_by(share)) * sharpness));
    return mix(crisp, share * saturate(0.5 + 0.35 * pattern) * 2.0, blurred);
}

// Past the map, foam lies on the steepest share of the sea, as far as the pixel can tell where that is. This gives
// the cover of the crests that are breaking, and of the dimmer foam that lies more widely about them.
fn far_foam(source_m: vec2<f32>, blur_m: f32, facet: Facet) -> vec2<f32> {
    // Whitecaps stand up from the water, so they stay separate flecks at a grazing angle.
    let flecks = pattern_at(water.flecks, source_m, blur_m);
    // Crests break in groups.
    let groups = pattern_at(water.slicks, source_m, blur_m);
    let steepness = 0.8 * facet.steepness + dot(groups, vec4(0.3, 0.25, 0.4, 0.0)) + 0.15 * flecks.x;
    let hidden = 0.64 * facet.hidden_steepness + 0.05;
    let breaks = gaussian_tail((foam.far_threshold + 0.95 - steepness) * inverseSqrt(hidden));
    let trails = gaussian_tail((1.5 * foam.far_threshold - steepness) * inverseSqrt(hidden + 1.25));
    let crests = keep_share(flecks.z, breaks, smoothstep(1.0, 9.0, blur_m), 0.7);
    return vec2(crests, 0.8 * trails * (1.0 - crests));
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
        if past.y < 1.0 {
            far = far_foam(point.source_m, footprint.width_m, facet) * (1.0 - past.y) * exposed;
        }
    }
    let far_cover = far.x + far.y;
    let far_albedo = dot(far, vec2(0.85, 0.26));
    let white = white_water_at(point.relative_m.xz + view.eye_m.xz, around.inshore, blur_m);
    let rim = swash_rim(point.relative_m.xz + view.eye_m.xz, around.inshore, thickness_m, blur_m);
    var inshore_share = 0.0;
    if COASTAL || FLOWING {
        let churned = max(churning(around, white, thickness_m), rim.x);
        inshore_share = smoothstep(0.0, 0.1, churned - fresh);
        fresh = max(fresh, churned);
    }
    let stirred = around.stirring.x + max(around.disturbance.foam, 0.0) * (1.0 - saturate(around.stirring.x));
    let from_hulls = select(0.0, smoothstep(0.0, 0.1, stirred - fresh), AFLOAT || STIRRED);
    if AFLOAT || STIRRED {
        fresh = max(fresh, tanh(min(1.15 * stirred, 4.0)));
    }
    // Not `&&`: Mesa 26's lavapipe runs so short a branch with no lane active, and then reads the uniform through null.
    if (fresh < 0.02) & (foam.streak_cover * exposed == 0.0) {
        return Froth(far_cover, far_albedo / max(far_cover, 1e-6), far.y, vec2(0.0));
    }

    let source_m = point.source_m - around.inshore.surf.washed_m;
    let coarse = drifting_pattern(foam.lace[0], source_m, blur_m, around.drift);
    var bands = pattern_at(foam.bands[0], source_m, blur_m) * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        bands += pattern_at(foam.bands[1], source_m, blur_m) * foam.streak_weights.y;
    }
    // The wider patterns push the finer ones about, so that none of them shows its tile.
    let stirred_m = source_m + 0.12 * coarse.yw + 0.2 * bands.yw;
    let fine = drifting_pattern(foam.lace[1], stirred_m, blur_m, around.drift);
    let drawn_m = stirred_m + 0.25 * coarse.wy;
    var streaks = drifting_pattern(foam.streaks[0], drawn_m, blur_m, around.drift).x * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        streaks += drifting_pattern(foam.streaks[1], drawn_m, blur_m, around.drift).x * foam.streak_weights.y;
    }
    // Bubbles keep their size where a crest squeezes the water together, so they lie in the world.
    var bubbles = vec4(0.0);
    if FINE && blur_m < 0.15 {
        let in_world_m = point.relative_m.xz + view.eye_m.xz - around.inshore.surf.washed_m;
        bubbles = drifting_pattern(foam.lace[2], in_world_m, blur_m, around.drift) * ramp(0.15, 0.08, blur_m);
    }
    if COASTAL {
        fresh *= 1.0 + 0.2 * pattern_at(land.patterns[1], source_m, blur_m).w * inshore_share * (1.0 - white.roller);
    }

    let ragged = fresh * (1.0 + 0.12 * coarse.w + 0.1 * coarse.z + 0.05 * fine.z);
    let thick = smoothstep(0.7, 1.15, ragged);
    let in_streaks = foam.streak_cover * exposed * exp(0.7 * bands.x + 0.5 * bands.w - 0.4);
    let share = saturate(0.5 * pow(saturate(ragged), 1.7) + 0.5 * thick + in_streaks * (1.0 - thick));
    // A gale draws old foam out along the wind.
    let drawn_out = foam.drawing_out * exposed * (1.0 - smoothstep(0.2, 0.9, ragged));
    let netted = mix(vec3(0.75, 0.6, 0.0), vec3(0.35, 0.9, 0.0), from_hulls);
    let weights = normalize(netted + vec3(-0.35, 0.0, 0.9) * drawn_out);
    let grain = mix(0.3, 0.12, inshore_share) * fine.z + mix(0.3, 0.42, inshore_share) * bubbles.x;
    let combed = around.disturbance.combed;
    let netting = dot(vec3(coarse.x, fine.x, streaks), weights) * (1.0 - 0.5 * saturate(combed.y));
    let lace = 0.92 * netting + 0.8 * combed.x + grain;
    let pattern = mix(lace, 0.6 * coarse.z + 0.8 * fine.z, 0.55 * thick);
    let sharpness = 1.0 + 1.3 * inshore_share - 0.3 * from_hulls;
    let cover = keep_share(pattern, share, smoothstep(-3.0, 1.0, log2(blur_m)), sharpness);
    // Thick foam is a heap of lumps, which shade the hollows between them.
    let heap = 0.55 * coarse.z + 0.6 * fine.z + 0.35 * fine.x + 0.45 * bubbles.z;
    // Old foam is one layer of bubbles, thicker along its ribs and wherever the flow has gathered it.
    let gathered = exp(0.22 * lace + 0.25 * coarse.y + 0.2 * bands.y - 0.25);
    let film = min(0.12 * gathered, 0.5) + 0.16 * inshore_share + 0.44 * square(saturate(ragged * 1.2));
    let thickness = mix(min(film, 0.9), 0.97, thick);
    let hollows = 0.2 * min(heap, 0.0) / (1.0 - 0.3 * min(heap, 0.0));
    let albedo = thickness * (0.88 + 0.12 * heap * inverseSqrt(1.0 + square(heap)) + hollows);
    let lumpiness = mix(0.08, 0.4, thick) + 0.2 * white.roller;
    let lumps = vec2(fine.y + coarse.z + bubbles.z, fine.w + coarse.x + bubbles.y) * lumpiness + rim.yz;
    let aerated = max(fresh * mix(0.35, 1.0, fresh), max(white.stirred, saturate(2.2 * around.stirring.x)));
    let milk = saturate(aerated * (1.0 + 0.3 * coarse.y) + in_streaks);
    let self_shadow = 1.0 - 0.3 * white.roller * saturate(0.4 - 0.6 * heap);
    let mean_albedo = (albedo * self_shadow * (cover + 1e-6) + far_albedo) / (cover + far_cover + 1e-6);
    return Froth(saturate(cover + far_cover), mean_albedo, saturate(milk + far.y), lumps);
}
