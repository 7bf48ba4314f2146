// Calms and whirlpools. Its twin is src/sea/events/standing.rs.

import package::bindings::sea::event_words;
import package::events::wave::{contents, way_to};
import package::features::STIRRED;
import package::generated::SWIRL_FADE;
import package::math::{ease, square};
import package::records::{Lee, Swirl, read_lee, read_swirl};
import package::sea::cascade::Place;

fn corner_at(index: u32) -> vec2<f32> {
    let at = contents().corners + 2u * index;
    return bitcast<vec2<f32>>(vec2(event_words[at], event_words[at + 1u]));
}

// How far a point is from a polygon, or 0 inside it.
fn outside_of(lee: Lee, point_m: vec2<f32>) -> f32 {
    var before = corner_at(lee.end - 1u);
    var least_m = 1e30;
    var is_inside = false;
    for (var index = lee.start; index < lee.end; index++) {
        let corner = corner_at(index);
        let side = corner - before;
        let way = point_m - before;
        least_m = min(least_m, length(way - side * saturate(dot(way, side) / max(dot(side, side), 1e-12))));
        let is_passed = (side.x * way.y - side.y * way.x > 0.0) == (side.y > 0.0);
        is_inside = is_inside != (((corner.y > point_m.y) != (before.y > point_m.y)) & is_passed);
        before = corner;
    }
    return select(least_m, 0.0, is_inside);
}

// The share of the waves and the wind that the calms leave.
fn kept_at(place: Place) -> f32 {
    var kept = 1.0;
    let lee_count = contents().lee_count;
    for (var index = 0u; STIRRED && index < lee_count; index++) {
        var lee = read_lee(contents().lees, index);
        let from_m = way_to(lee.origin, place);
        // Out of its reach it has no corners. An `if` here crashes Mesa 22's lavapipe in a host's shader.
        lee.start = select(lee.end, lee.start, length(from_m) < lee.reach_m);
        kept *= 1.0 - lee.loss * ease(1.0 - (outside_of(lee, from_m) - lee.radius_m) / lee.edge_m);
    }
    return kept;
}

fn swirl_share(swirl: Swirl, apart_m: f32) -> f32 {
    return ease((1.0 - apart_m / swirl.reach_m) / SWIRL_FADE) / (1.0 + square(apart_m / swirl.radius_m));
}

// The height of the funnels, and then their current.
fn swirls_at(place: Place) -> vec3<f32> {
    var sum = vec3(0.0);
    let swirl_count = contents().swirl_count;
    for (var index = 0u; STIRRED && index < swirl_count; index++) {
        let swirl = read_swirl(contents().swirls, index);
        let from_m = way_to(swirl.origin, place);
        let flow_mps = vec2(-from_m.y, from_m.x) * (2.0 * swirl.speed_mps / swirl.radius_m);
        sum += vec3(-swirl.depth_m, flow_mps) * swirl_share(swirl, length(from_m));
    }
    return sum;
}
