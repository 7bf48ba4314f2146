// Waves that feel the bottom. Its twin is src/sea/coast/surf.rs.

import package::bindings::sea::{coast, fronts};
import package::features::COASTAL;
import package::generated::{
    BREAKER_INDEX, GROUPS, GROUP_HEIGHTS, GROUP_SHIFTS, HANDED_DEPTH, KEPT_DEPTH, MOVING_CASCADES, SET_UP, SHARPEST,
    SILL_SLACK_M, STEPS_PER_METRE, SWASH_DEPTH, SurfTrain, TURN_BITS,
};
import package::math::{TAU, ease, square};
import package::sea::cascade::{Place, Weights, all_cascades};
import package::sea::lattice::{Spot, locate, node_slopes, node_weights, on_lattice};
import package::sea::phase::{complex_product, unit_circle};
import package::sea::site::{Site, site_at};

// The strongest train, for the foam to follow.
struct Breaker {
    // How far ahead of a crest this is.
    turns: f32,
    // Its height if it did not break, and that over the height at which it does.
    height_m: f32,
    overload: f32,
}

struct Inshore {
    site: Site,
    weights: Weights,
    noise_weight: f32,
    surf_m: f32,
    // The rest is for shading alone.
    slope: vec2<f32>,
    breaker: Breaker,
    // The trains' height before they shoal, and how far up the shore their swash is, from 0 to 1.
    deep_m: f32,
    uprush: f32,
    // How far the water has been washed to and fro.
    washed_m: vec2<f32>,
}

struct Passage {
    phase: u32,
    turns_per_metre: vec2<f32>,
    gain: f32,
    exposure: f32,
    sill_m: f32,
}

// A node's gain, exposure and sill, and its phase, each less the nearest node's.
fn node_apart(front: u32, node: vec2<i32>, nearest: vec4<u32>) -> vec4<f32> {
    let texel = textureLoad(fronts, on_lattice(coast.fronts, node), front, 0);
    let phase = f32(bitcast<i32>(texel.x - nearest.x));
    return vec4(bitcast<vec3<f32>>(texel.yzw) - bitcast<vec3<f32>>(nearest.yzw), phase);
}

fn nodes_apart(front: u32, node: vec2<i32>, nearest: vec4<u32>) -> mat3x4<f32> {
    return mat3x4(
        node_apart(front, node - vec2(1, 0), nearest),
        node_apart(front, node, nearest),
        node_apart(front, node + vec2(1, 0), nearest),
    );
}

fn passage_at(front: u32, spot: Spot) -> Passage {
    let nearest = textureLoad(fronts, on_lattice(coast.fronts, spot.node), front, 0);
    let north = nodes_apart(front, spot.node - vec2(0, 1), nearest);
    let middle = nodes_apart(front, spot.node, nearest);
    let south = nodes_apart(front, spot.node + vec2(0, 1), nearest);
    let across = node_weights(spot.offset.x);
    let across_slopes = node_slopes(spot.offset.x);
    let down = node_weights(spot.offset.y);
    let rows = mat3x4(north * across, middle * across, south * across);
    let apart = rows * down;
    let along_x = dot(vec3((north * across_slopes).w, (middle * across_slopes).w, (south * across_slopes).w), down);
    let per_cell = vec2(along_x, (rows * node_slopes(spot.offset.y)).w);
    let carried = bitcast<vec3<f32>>(nearest.yzw) + apart.xyz;
    let per_metre = per_cell * f32(STEPS_PER_METRE) / (f32(coast.fronts.steps) * f32(1u << TURN_BITS));
    return Passage(nearest.x + bitcast<u32>(i32(apart.w)), per_metre, carried.x, carried.y, carried.z);
}

struct Wave {
    phase: u32,
    group: f32,
}

fn wave_at(train: SurfTrain, baked: u32, place: Place) -> Wave {
    let phase = baked - train.clock;
    var group = GROUP_HEIGHTS.w;
    var shift = 0.0;
    for (var index = 0u; index < 3u; index++) {
        let along = vec2(train.along_crest_x[index], train.along_crest_z[index]);
        let further = bitcast<u32>(i32(dot(vec2<f32>(bitcast<vec2<i32>>(along)), place.offset_m) / 256.0));
        let turn = unit_circle(phase * GROUPS[index] + dot(along, bitcast<vec2<u32>>(place.metres)) + (further << 8u));
        group += GROUP_HEIGHTS[index] * turn.x;
        shift += GROUP_SHIFTS[index] * turn.y;
    }
    return Wave(phase * train.waves + bitcast<u32>(i32(shift * train.unevenness * 4294967296.0)), group);
}

fn at_least(depth_m: f32, floor_m: f32) -> f32 {
    return sqrt(length(vec2(max(depth_m, 0.0) * depth_m, square(floor_m))));
}

fn shoaling(depth: f32) -> f32 {
    let x = min(depth, 2.3);
    return sqrt(sqrt((1.0 + x * (1.0 + x * (0.5 + 0.2 * x))) / (4.0 * x)));
}

fn soft_limit(ratio: f32) -> f32 {
    return 1.0 / sqrt(sqrt(sqrt(1.0 + square(square(square(min(ratio, 1000.0)))))));
}

fn crest(phase: u32, sharpness: f32, lean: f32) -> vec2<f32> {
    let turn = unit_circle(phase);
    let below = vec2(1.0 - sharpness * turn.x, sharpness * turn.y);
    let over = below / dot(below, below);
    let wave = complex_product(complex_product(normalize(vec2(1.0 - 0.7 * lean, lean)), turn), over);
    return vec2(wave.x, -complex_product(wave, over).y) * (0.5 - 0.5 * square(sharpness));
}

fn inshore_at(place: Place) -> Inshore {
    var inshore = Inshore();
    inshore.weights = all_cascades();
    inshore.noise_weight = 1.0;
    inshore.site = Site(coast.sea_m, 0.0, 1e4, 0.0, 0.0);
    if !COASTAL {
        return inshore;
    }
    inshore.site = site_at(place);
    let depth_m = inshore.site.sea_depth_m;
    let at_sea = 1.0 - inshore.site.inland;
    inshore.noise_weight = at_sea * ease(depth_m / coast.noise_depth_m);
    // FXC unrolls a loop that writes to an array inside a struct, so these stand alone.
    var kept: Weights;
    var handed: Weights;
    var sheltered: Weights;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        let cascade = coast.cascades[index];
        let shallowness = ease((KEPT_DEPTH - depth_m / cascade.x) / (KEPT_DEPTH - HANDED_DEPTH));
        let deep = 1.0 - shallowness * inshore.site.mapped * coast.hands_over;
        handed[index] = (1.0 - square(deep)) / (1.0 + square(deep)) * at_sea;
        kept[index] = 2.0 * deep / (1.0 + square(deep)) * ease(depth_m / cascade.y) * at_sea;
    }
    inshore.weights = kept;
    if inshore.site.mapped == 0.0 || at_sea == 0.0 {
        return inshore;
    }

    let spot = locate(coast.fronts, place);
    var height_squares = 0.0;
    var deep_squares = 0.0;
    var strongest_m = 0.0;
    for (var count = 0u; count < coast.train_count; count++) {
        let train = coast.trains[count];
        let passage = passage_at(train.front, spot);
        var square_m2 = 0.0;
        for (var index = 0u; index < MOVING_CASCADES; index++) {
            sheltered[index] += train.cascades[index].y * (1.0 - passage.exposure);
            square_m2 += train.cascades[index].x * square(handed[index]);
        }
        let offered_m = sqrt(square_m2) * passage.gain;
        let crossed_m = min(depth_m, passage.sill_m + coast.tide_m + SILL_SLACK_M);
        let deep_m = offered_m * ease(2.0 + 2.0 * crossed_m / (offered_m + 0.01));
        if deep_m <= 0.0 {
            continue;
        }
        let wave = wave_at(train, passage.phase, place);
        let swash_m = SWASH_DEPTH * deep_m * wave.group + 0.01;
        let felt_m = at_least(depth_m, swash_m);
        let most_m = BREAKER_INDEX * at_least(crossed_m, swash_m);
        let unbroken_m = deep_m * wave.group * shoaling(train.deep_wavenumber * felt_m);
        let height_m = unbroken_m * soft_limit(unbroken_m / most_m);
        let ursell = 0.56 * height_m / (train.deep_wavenumber * square(felt_m));
        let lean = ease((height_m / (BREAKER_INDEX * felt_m) - 0.45) / 0.6);
        let shape = crest(wave.phase, SHARPEST * ursell / (SHARPEST + ursell), lean);

        inshore.surf_m += shape.x * height_m;
        let turns_per_metre = passage.turns_per_metre * f32(train.waves) / f32(1u << (32u - TURN_BITS));
        inshore.slope += turns_per_metre * (shape.y * height_m * TAU);
        height_squares += square(height_m);
        deep_squares += square(deep_m);
        // A breaker that has crossed a bar forms again in deeper water.
        let overload = unbroken_m / (BREAKER_INDEX * felt_m) * smoothstep(0.35, 0.6, most_m / (BREAKER_INDEX * felt_m));
        if deep_m > strongest_m {
            strongest_m = deep_m;
            inshore.breaker = Breaker(f32(wave.phase) / 4294967296.0, unbroken_m, overload);
        }
        inshore.uprush += (0.4 + shape.x) * square(deep_m);
        inshore.washed_m -= turns_per_metre * (unit_circle(wave.phase).y * height_m * 1.2 / train.deep_wavenumber);
    }
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        kept[index] *= max(1.0 - sheltered[index] * (1.0 - coast.cascades[index].z) * inshore.site.mapped, 0.0);
    }
    inshore.weights = kept;
    inshore.deep_m = sqrt(deep_squares);
    let room_m = BREAKER_INDEX * at_least(depth_m, 1.6 * SWASH_DEPTH * inshore.deep_m + 0.01);
    let fitted = room_m / max(room_m, sqrt(height_squares));
    let set_up_m = SET_UP * inshore.deep_m * ease(1.0 - depth_m / (2.0 * inshore.deep_m + 0.01));
    inshore.surf_m = inshore.surf_m * fitted + set_up_m;
    inshore.slope *= fitted;
    inshore.uprush /= deep_squares + 1e-9;
    return inshore;
}
