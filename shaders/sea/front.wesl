// A front between its nodes. Its twin is src/sea/coast/front.rs.

import package::bindings::sea::{coast, fronts};
import package::generated::{CARRIED_STEPS, STEPS_PER_METRE, TURN_BITS};
import package::sea::lattice::{Spot, node_slopes, node_weights, on_lattice};

struct Passage {
    // The three phases, as whole turns and the rest.
    whole: vec3<i32>,
    rest: vec3<f32>,
    // Their turns per metre along x and z.
    slopes: mat2x3<f32>,
    gain: f32,
    exposure: f32,
    sill_m: f32,
}

fn front_node(layer: u32, node: vec2<i32>) -> vec4<u32> {
    return textureLoad(fronts, on_lattice(coast.fronts, node), layer, 0);
}

fn carried_by(node: vec4<u32>) -> vec3<f32> {
    return vec3<f32>(vec3(node.w & 1023u, (node.w >> 10u) & 1023u, node.w >> 20u));
}

fn turns_apart(node: vec4<u32>, nearest: vec4<u32>) -> vec3<f32> {
    return vec3<f32>(bitcast<vec3<i32>>(node.xyz - nearest.xyz));
}

// Along one row, each less the nearest node's: the phases, their slopes, and what is carried.
fn front_row(layer: u32, spot: Spot, row: i32, nearest: vec4<u32>) -> mat3x3<f32> {
    let west = front_node(layer, spot.node + vec2(-1, row));
    let middle = front_node(layer, spot.node + vec2(0, row));
    let east = front_node(layer, spot.node + vec2(1, row));
    let turns = mat3x3(turns_apart(west, nearest), turns_apart(middle, nearest), turns_apart(east, nearest));
    let own = carried_by(nearest);
    let carried = mat3x3(carried_by(west) - own, carried_by(middle) - own, carried_by(east) - own);
    let weights = node_weights(spot.offset.x);
    return mat3x3(turns * weights, turns * node_slopes(spot.offset.x), carried * weights);
}

fn passage_at(layer: u32, spot: Spot) -> Passage {
    let nearest = front_node(layer, spot.node);
    let north = front_row(layer, spot, -1, nearest);
    let middle = front_row(layer, spot, 0, nearest);
    let south = front_row(layer, spot, 1, nearest);
    let down = node_weights(spot.offset.y);
    let apart = north * down.x + middle * down.y + south * down.z;
    let along_z = mat3x3(north[0], middle[0], south[0]) * node_slopes(spot.offset.y);
    let turn = f32(1u << TURN_BITS);
    let rest = (vec3<f32>(nearest.xyz & vec3((1u << TURN_BITS) - 1u)) + apart[0]) / turn;
    let slopes = mat2x3(apart[1], along_z) * (f32(STEPS_PER_METRE) / (f32(coast.fronts.steps) * turn));
    let carried = (carried_by(nearest) + apart[2]) * CARRIED_STEPS.xyz;
    let whole = bitcast<vec3<i32>>(nearest.xyz) >> vec3(TURN_BITS);
    return Passage(whole, rest, slopes, carried.x, carried.y, carried.z + CARRIED_STEPS.w);
}
