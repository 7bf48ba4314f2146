// The surface's slope at a pixel: what the pixel resolves, and the variance of what it does not.

import package::bindings::frame::{clamped, repeating, view};
import package::bindings::sea::waves;
import package::bindings::sea_detail::{foam, slopes, water};
import package::bindings::water::long_slopes;
import package::features::{COASTAL, FINE, FLOWING, MISTY, SLOPE_TAPS, STIRRED};
import package::generated::{
    AMPLITUDE_GAIN, CASCADES, LONG_CASCADES, LONG_TEXELS, LONG_TEXEL_M, MOVING_CASCADES, OCTAVES,
};
import package::math::{project, square};
import package::sampling::brief_blend;
import package::sea::cascade::place_of;
import package::sea::noise::{octave_share, octave_slope};
import package::sea::surf::Inshore;
import package::water::drift::{Drift, drifting_froth, drifting_pattern};
import package::water::gbuffer::Facet;
import package::water::geometry::{Footprint, WaterPoint};
import package::water::grain::{crowding, far_faces, gust_at, patches_at};
import package::water::rain::{RAIN_SLOPE_VARIANCE, rings_at};
import package::water::surroundings::{Surroundings, unrolled_m};

const RIPPLE_CHOPPINESS = 1.2;
const INLAND_RIPPLES = 0.05;
// The share of a cascade's slope variance that filtering between its texels takes.
const BILINEAR_LOSS = 0.07;

// Anisotropic filtering by hand, which looks and costs the same on every driver.
fn filter_cascade(index: u32, position_m: vec2<f32>, footprint: Footprint) -> vec4<f32> {
    let cascade = waves.cascades[index];
    let texels_per_metre = length(cascade.texels_per_metre);
    let long_m = length(footprint.along_m);
    let blur = log2(max(0.7 * footprint.width_m, long_m / (SLOPE_TAPS * 2.0)));
    let mip = brief_blend(max(blur + log2(texels_per_metre), 0.0));
    if mip > 5.0 || (!FINE && index == CASCADES - 1u) {
        return vec4(0.0, 0.0, 0.0, cascade.slope_variance);
    }
    let taps = clamp(ceil(min(long_m / footprint.width_m, long_m * texels_per_metre) - 0.3), 1.0, SLOPE_TAPS);
    let step = vec2(dot(cascade.onto.axes.xy, footprint.along_m), dot(cascade.onto.axes.zw, footprint.along_m)) / taps;
    let first = project(cascade.onto, position_m) - step * 0.5 * (taps - 1.0);
    var sum = textureSampleLevel(slopes, repeating, first, index, mip);
    if FINE && taps > 1.0 {
        for (var tap = 1.0; tap < taps; tap += 1.0) {
            sum += textureSampleLevel(slopes, repeating, first + step * tap, index, mip);
        }
        sum /= taps;
    }
    return sum;
}

// The share of the ripples' variance that land leaves to the water beside it.
fn ripple_share(inshore: Inshore) -> f32 {
    return mix(1.0, INLAND_RIPPLES, inshore.site.inland);
}

fn drifting_cascade(index: u32, position_m: vec2<f32>, footprint: Footprint, drift: Drift) -> vec4<f32> {
    if !FLOWING || index < waves.moving {
        return filter_cascade(index, position_m, footprint);
    }
    let first = filter_cascade(index, position_m - drift.first_m, footprint);
    let second = filter_cascade(index, position_m - drift.second_m, footprint);
    let blended = first.xyz * drift.weights.x + second.xyz * drift.weights.y;
    let unresolved = vec2(first.w - dot(first.xy, first.xy), second.w - dot(second.xy, second.xy));
    return vec4(blended, dot(unresolved, drift.weights * drift.weights) + dot(blended.xy, blended.xy));
}

// Where a pixel lies on the map of long slopes. It is off it wherever those are weighed, or need filtering.
fn on_long_slopes(around: Surroundings) -> vec2<f32> {
    let weights = around.inshore.weights;
    let apart = abs(vec4(weights[0], weights[1], weights[2], weights[3]) * around.inshore.gain - 1.0);
    let is_plain = (waves.moving > 0u) & all(apart < vec4(1e-3)) & (length(around.footprint.along_m) < 1.4);
    return select(vec2(-1.0), (around.tile_m - water.long_corner_m) / (LONG_TEXEL_M * f32(LONG_TEXELS)), is_plain);
}

fn facet_at(point: WaterPoint, around: Surroundings) -> Facet {
    let footprint = around.footprint;
    var weights = around.inshore.weights;
    let racing = smoothstep(mix(0.7, 0.2, around.inshore.site.inland), 2.2, around.drift.race_mps);
    var gust = 1.0;
    var patches = vec2(1.0);
    if FINE {
        gust = gust_at(point.source_m, footprint);
        patches = patches_at(point.source_m, footprint);
    }
    if COASTAL {
        // A lake is glassy between its cat's-paws, and the wind cannot ruffle a film on the sand.
        let depth_m = around.inshore.site.sea_depth_m + around.inshore.surf.height_m;
        let film = mix(smoothstep(-0.1, 0.35, depth_m), gust, around.inshore.site.inland);
        gust *= ripple_share(around.inshore) * mix(0.1, 1.0, film);
    }
    // A hull leaves a smooth path behind it.
    gust = gust * around.inshore.kept * around.inshore.kept * (1.0 - 0.7 * saturate(4.0 * around.stirring.x)) + racing;
    var facet = Facet();
    facet.rms_slope = square(water.rms_slope) * ripple_share(around.inshore);
    var squeeze = 0.0;
    var position_m = point.source_m - unrolled_m(around.inshore);
    let long_place = on_long_slopes(around);
    let is_summed = all(abs(long_place - 0.5) < vec2(0.498));
    if is_summed {
        let sum = textureSampleLevel(long_slopes, clamped, long_place, 0.0);
        facet.slope = sum.xy;
        facet.steepness = sum.z;
        squeeze = sum.w * waves.choppiness / around.inshore.gain;
    }
    for (var index = 0u; index < CASCADES; index++) {
        if is_summed && index < LONG_CASCADES {
            facet.variance += BILINEAR_LOSS * waves.cascades[index].slope_variance;
            continue;
        }
        let weight = weights[min(index, MOVING_CASCADES - 1u)] * around.inshore.gain;
        let left = select(1.0, weight, (COASTAL || FLOWING || STIRRED) && index < waves.moving);
        facet.rms_slope -= waves.cascades[index].slope_variance * (1.0 - square(left)) * ripple_share(around.inshore);
        if waves.cascades[index].slope_variance * square(left) > 1e-8 {
            let lookup_m = select(position_m, around.tile_m, index < waves.moving);
            let texel = drifting_cascade(index, lookup_m, footprint, around.drift) * vec4(vec3(left), square(left));
            let ruffled = gust * select(patches.x, patches.y, index == CASCADES - 1u);
            let energy = select(ruffled * crowding(facet.steepness), 1.0, index < waves.moving);
            let amplitude = sqrt(energy);
            facet.slope += texel.xy * amplitude;
            let filtered_away = max(texel.w - dot(texel.xy, texel.xy), 0.0);
            facet.variance += filtered_away * energy;
            facet.hidden_steepness += filtered_away * square(waves.cascades[index].breaking_weight);
            facet.steepness += texel.z * waves.cascades[index].breaking_weight;
            let choppiness = waves.choppiness / around.inshore.gain;
            squeeze += texel.z * select(RIPPLE_CHOPPINESS * amplitude, choppiness, index < waves.moving);
            // Ripples move no vertex, so the finer ones that they carry are looked up where they came from.
            if index >= waves.moving {
                position_m -= texel.xy * RIPPLE_CHOPPINESS * amplitude / (12.0 * waves.cascades[index].fundamental);
            }
        }
    }
    let away = normalize(point.relative_m.xz + 1e-6);
    if FINE {
        let face = far_faces(point.relative_m);
        facet.slope += away * face * sqrt(0.5 * facet.variance);
    }
    // Capillaries ride on the front of each small crest.
    let on_front = clamp(-dot(facet.slope, water.downwind) / water.rms_slope, -1.0, 1.0);
    facet.variance += water.finest_slope_variance * gust * patches.y * crowding(facet.steepness + on_front);
    // Crowding and squeezing make slopes more extreme than a Gaussian's, whether or not a pixel resolves them.
    facet.variance *= 1.0 + 0.06 * min(facet.hidden_steepness, 1.0);
    // Water gathers into a crest, which steepens its sides.
    facet.slope /= max(1.0 - squeeze + 0.5 * square(squeeze), 0.5);

    if COASTAL {
        // On a breaker's face the same tilt is a greater change of slope.
        let leaning = min(dot(around.inshore.surf.slope, around.inshore.surf.slope), 1.5);
        facet.slope *= 1.0 + leaning;
    }
    facet.slope += around.inshore.surf.slope + around.level_slope + around.stirring.yz + around.disturbance.slope;
    facet.variance += around.inshore.surf.hidden_variance + around.disturbance.variance;
    facet.rms_slope = sqrt(max(facet.rms_slope, 1e-8) + 0.01 * racing);

    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    if MISTY && water.rain > 0.0 {
        let rings = rings_at(point.source_m, blur_m);
        facet.slope += rings.xy;
        facet.variance += rings.z;
        facet.rms_slope = sqrt(square(facet.rms_slope) + RAIN_SLOPE_VARIANCE * water.rain);
    }
    if FLOWING && racing > 0.0 {
        // Fast water boils and wrinkles, wind or no wind.
        let boils = drifting_pattern(foam.lace[0], point.source_m, blur_m, around.drift);
        let wrinkles = drifting_pattern(foam.lace[1], point.source_m, blur_m, around.drift);
        let heaps = drifting_froth(foam.boils, point.source_m, blur_m, around.drift);
        let churned = sqrt(racing) * mix(0.35, 1.0, around.riffle);
        facet.slope += (0.06 * boils.yw + 0.07 * wrinkles.yw - 0.085 * heaps.zw) * churned;
        facet.steepness -= 0.9 * heaps.y * churned;
        facet.variance += 0.02 * racing * smoothstep(0.03, 1.5, blur_m);
    }
    let octaves = waves.noise_octaves;
    for (var index = 0u; index < octaves; index++) {
        let octave = waves.octaves[index];
        let cells_per_metre = length(octave.lattice.axes.xy);
        // Low quality and the faint inland waves keep the first octave of each layer.
        let is_drawn = (FINE && octave.inland == 0u) || index % OCTAVES == 0u || index % OCTAVES == 2u;
        let resolved = select(0.0, 1.0 - smoothstep(0.15, 0.5, blur_m * cells_per_metre), is_drawn);
        let share = octave_share(octave, around.inshore);
        // Gradient noise has a mean square slope of 0.4 per cell.
        let steepness = octave.weight * share * octave.amplitude_m * AMPLITUDE_GAIN * cells_per_metre;
        facet.variance += 0.4 * square(steepness) * (1.0 - square(resolved));
        if resolved * share > 0.0 {
            facet.slope += octave_slope(octave, place_of(point.relative_m.xz + view.eye_m.xz)) * resolved * share;
        }
    }
    return facet;
}
