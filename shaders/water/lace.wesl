// What foam looks like as it ages: a heap of froth, a sheet with round holes, curling filaments, and a film.

import package::bindings::frame::view;
import package::bindings::sea::waves;
import package::bindings::sea_detail::foam;
import package::features::FINE;
import package::math::{exceeded_by, gaussian_tail, ramp, square};
import package::patterns::lookup::{lace_kept, pattern_at};
import package::water::drift::{Drift, drifting_froth, drifting_pattern};
import package::water::gbuffer::Froth;
import package::water::geometry::WaterPoint;
import package::water::surroundings::{Surroundings, unrolled_m};

// How much foam a place has, and of what kind.
struct Foaming {
    // 1 where a crest is breaking now, falling to 0 as its foam goes.
    fresh: f32,
    // How far the wind's own waves reach here.
    exposed: f32,
    // The shares of it that the shore or a flow has made, and that hulls have.
    inshore: f32,
    from_hulls: f32,
    // 1 on the tumbling front of a breaker.
    roller: f32,
    // Bubbles in the water that have no foam over them.
    stirred: f32,
    // Of the waves there, in standard deviations.
    steepness: f32,
}

// How far into the highest `share` of a unit Gaussian pattern a value is, in widths of its edge. The variance that
// filtering has taken widens that edge, so the mean cover is the same at any distance.
fn depth_in_share(pattern: f32, share: f32, lost: f32, softness: f32) -> f32 {
    return (pattern - exceeded_by(share) * sqrt(1.0 + square(softness))) * inverseSqrt(lost + square(softness));
}

fn bands_at(position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    var bands = pattern_at(foam.bands[0], position_m, blur_m) * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        bands += pattern_at(foam.bands[1], position_m, blur_m) * foam.streak_weights.y;
    }
    return bands;
}

// The lace that a gale has drawn out along the wind, for each of the two winds about now.
fn streaks_at(position_m: vec2<f32>, blur_m: f32, drift: Drift) -> f32 {
    var streaks = drifting_pattern(foam.streaks[0], position_m, blur_m, drift).x * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        streaks += drifting_pattern(foam.streaks[1], position_m, blur_m, drift).x * foam.streak_weights.y;
    }
    return streaks;
}

fn lace_at(point: WaterPoint, around: Surroundings, foaming: Foaming, blur_m: f32) -> Froth {
    let source_m = point.source_m - around.inshore.surf.washed_m - unrolled_m(around.inshore);
    let bands = bands_at(source_m, blur_m);
    // The wider patterns push the finer ones about, so that none of them shows its tile.
    let coarse = drifting_pattern(foam.lace[0], source_m + 1.2 * bands.yw, blur_m, around.drift);
    let stirred_m = source_m + 0.1 * coarse.yw + 0.2 * bands.yw;
    let fine = drifting_froth(foam.lace[1], stirred_m, blur_m, around.drift);
    let streaks = streaks_at(stirred_m + 0.2 * coarse.wy + 2.0 * bands.wy, blur_m, around.drift);
    // Bubbles keep their size where a crest squeezes the water together, so they lie in the world.
    var bubbles = vec4(0.0);
    if FINE && blur_m < 0.06 {
        let in_world_m = point.relative_m.xz + view.eye_m.xz - around.inshore.surf.washed_m;
        bubbles = drifting_froth(foam.lace[2], in_world_m, blur_m, around.drift) * ramp(0.06, 0.03, blur_m);
    }
    var boils = vec4(0.0);
    var lumps = vec3(0.0);
    if FINE && foaming.fresh > 0.05 {
        let size = smoothstep(0.5, 5.0, waves.significant_height_m) * (1.0 - foaming.from_hulls);
        boils = drifting_froth(foam.boils, stirred_m, blur_m, around.drift) * mix(0.3, 1.0, size);
        boils *= smoothstep(0.05, 0.2, foaming.fresh);
        // Lumps stand up from the water, so the line of sight meets each before it gets there: parallax mapping.
        let back = -point.relative_m.xz / (abs(point.relative_m.y) + 0.15 * length(point.relative_m));
        lumps = drifting_froth(foam.lace[0], source_m + back * 0.15 * boils.y, blur_m, around.drift).yzw;
        lumps = (0.7 * lumps + 0.8 * boils.yzw) * smoothstep(0.3, 0.9, foaming.fresh);
    }

    let ragged = foaming.fresh * (1.0 + 0.09 * coarse.w + 0.05 * fine.y + 0.13 * boils.x + 0.07 * boils.y);
    let thick = smoothstep(0.8, 1.25, ragged);
    // Old foam gathers in bands along the wind, and on each crest as that passes.
    let gathering = exp(0.6 * bands.x + 0.45 * bands.w + 0.55 * foaming.steepness - 0.33);
    let in_streaks = foam.streak_cover * foaming.exposed * gathering;
    let share = saturate(0.68 * pow(saturate(ragged), 1.2) + 0.29 * thick + in_streaks * (1.0 - thick));
    // A gale draws old foam out along the wind, and a whirlpool along its arms.
    let drawn_out = foam.drawing_out * foaming.exposed * (1.0 - smoothstep(0.1, 0.7, ragged));
    let finer = max(foaming.from_hulls, 0.3 * foaming.inshore);
    let netted = mix(vec4(0.88, 0.38, 0.0, 0.22), vec4(0.55, 0.75, 0.0, 0.3), finer);
    let combed = around.disturbance.combed;
    let weights = normalize(netted + vec4(-0.2, 0.0, 0.75, 0.0) * drawn_out) * sqrt(1.0 - 0.55 * saturate(combed.y));
    let lace = dot(vec4(coarse.x, fine.x, streaks, bubbles.x), weights) + 0.74 * combed.x;
    let kept = vec4(
        lace_kept(foam.lace[0], blur_m),
        lace_kept(foam.lace[1], blur_m),
        lace_kept(foam.streaks[0], blur_m),
        lace_kept(foam.lace[2], blur_m),
    );
    let lost = dot(weights * weights, 1.0 - kept);
    let heap = 0.8 * lumps.x + 0.45 * fine.y + 0.3 * bubbles.y;
    let within = depth_in_share(lace + 0.5 * heap * thick + 0.15 * bubbles.y, share, 0.7 * lost, 0.45);
    let cover = gaussian_tail(-within);

    // Foam is whiter the thicker it is: in its knots, and where it is young.
    let knotted = exp(0.3 * clamp(within, -1.0, 4.0) + 0.25 * coarse.y + 0.2 * heap);
    let layers = (0.17 + 0.25 * foaming.inshore + 1.3 * square(ragged)) * knotted;
    // The hollows between lumps are in their shade.
    let hollow = ramp(1.0, -2.0, 0.7 * heap + 0.6 * lace) * (0.08 + 0.3 * thick + 0.12 * foaming.roller);
    let albedo = mix(layers / (layers + 1.0), 0.95, thick) * (1.0 - hollow);
    let slope = lumps.yz * (0.3 + 0.25 * foaming.roller) + (fine.zw + 0.7 * bubbles.zw) * mix(0.14, 0.3, thick);
    // Beneath it hangs a blurred layer of bubbles, in the shape that it had when it was younger.
    let beneath = gaussian_tail(-depth_in_share(0.7 * lace + 0.3 * coarse.y, share, 0.5, 0.5) - 0.8);
    let aerated = max(foaming.fresh * mix(0.5, 1.1, foaming.fresh), foaming.stirred);
    let milk = aerated * (0.75 + 0.2 * coarse.y + 0.1 * coarse.z + 0.2 * boils.y) + 0.35 * beneath + in_streaks;
    return Froth(cover, albedo, saturate(milk), slope, 0.0);
}
