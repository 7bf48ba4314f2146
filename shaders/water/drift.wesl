// Carries ripples and foam along with a flow. A pattern that followed it for ever would be sheared
// to threads, so two copies each follow it for a moment, and take turns.

import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::events::standing::swirls_at;
import package::features::FLOWING;
import package::generated::{DRIFT_TURN_S, Projection};
import package::math::PI;
import package::patterns::lookup::{froth_pattern_at, pattern_at};
import package::sea::cascade::place_of;
import package::sea::current::river_flow_at;

struct Drift {
    flow_mps: vec2<f32>,
    // The part of its speed that an even stream does not have.
    race_mps: f32,
    // How far each copy has been carried, and their weights, whose squares sum to 1.
    first_m: vec2<f32>,
    second_m: vec2<f32>,
    weights: vec2<f32>,
}

fn drift_at(position_m: vec2<f32>, current_mps: vec2<f32>) -> Drift {
    if !FLOWING {
        return Drift(vec2(0.0), 0.0, vec2(0.0), vec2(0.0), vec2(1.0, 0.0));
    }
    let flow_mps = current_mps + river_flow_at(place_of(position_m));
    // Neighbouring patches take their turns at different times, or the whole sea would pulse.
    let turn = fract(water.drift_turn + 0.3 * pattern_at(water.drift_patches, position_m, 25.0).y);
    let ages_s = (vec2(turn, fract(turn + 0.5)) - 0.5) * DRIFT_TURN_S;
    let weights = abs(vec2(sin(PI * turn), cos(PI * turn)));
    // A whirlpool has foam and ridges of its own.
    let own_mps = flow_mps - swirls_at(place_of(position_m)).yz;
    let race_mps = min(length(own_mps), distance(own_mps, waves.stream_mps));
    return Drift(flow_mps, race_mps, flow_mps * ages_s.x, flow_mps * ages_s.y + vec2(3.7, 1.9), weights);
}

fn drifting_pattern(onto: Projection, position_m: vec2<f32>, blur_m: f32, drift: Drift) -> vec4<f32> {
    let first = pattern_at(onto, position_m - drift.first_m, blur_m);
    if !FLOWING {
        return first;
    }
    return first * drift.weights.x + pattern_at(onto, position_m - drift.second_m, blur_m) * drift.weights.y;
}

fn drifting_froth(onto: Projection, position_m: vec2<f32>, blur_m: f32, drift: Drift) -> vec4<f32> {
    let first = froth_pattern_at(onto, position_m - drift.first_m, blur_m);
    if !FLOWING {
        return first;
    }
    return first * drift.weights.x + froth_pattern_at(onto, position_m - drift.second_m, blur_m) * drift.weights.y;
}
