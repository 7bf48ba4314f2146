// Finds places on the baked fields' grids. Its twin is src/sea/lattice.rs.

import package::bindings::sea::fields;
import package::generated::{Lattice, STEPS_PER_METRE};
import package::math::square;
import package::sea::cascade::Place;

// The node nearest to a place, and the way from it in cells.
struct Spot {
    node: vec2<i32>,
    offset: vec2<f32>,
}

fn locate(lattice: Lattice, place: Place) -> Spot {
    let fine = place.offset_m * f32(STEPS_PER_METRE);
    let whole = floor(fine);
    let steps = clamp(place.metres, -lattice.limit_m, lattice.limit_m) * STEPS_PER_METRE + vec2<i32>(whole);
    // Integer division is slow. A float's quotient is within one of it, and the remainder says which way.
    let shifted = steps + (lattice.steps >> 1u);
    let rough = vec2<i32>(floor(vec2<f32>(shifted) * (1.0 / f32(lattice.steps))));
    let remainder = shifted - rough * lattice.steps;
    let node = rough + vec2<i32>(remainder >= vec2(lattice.steps)) - vec2<i32>(remainder < vec2(0));
    return Spot(node + lattice.middle, (vec2<f32>(steps - node * lattice.steps) + (fine - whole)) / f32(lattice.steps));
}

fn node_weights(offset: f32) -> vec3<f32> {
    return vec3(0.5 * square(0.5 - offset), 0.75 - square(offset), 0.5 * square(0.5 + offset));
}

fn node_slopes(offset: f32) -> vec3<f32> {
    return vec3(offset - 0.5, -2.0 * offset, offset + 0.5);
}

fn on_lattice(lattice: Lattice, node: vec2<i32>) -> vec2<i32> {
    return clamp(node, vec2(0), 2 * lattice.middle);
}

// The bed, the surround and the rivers' flow lie one under another in one texture.
fn field_node(lattice: Lattice, node: vec2<i32>) -> vec4<f32> {
    return textureLoad(fields, on_lattice(lattice, node) + vec2(0, lattice.first_row), 0);
}

fn row_apart(lattice: Lattice, spot: Spot, row: i32, nearest: vec4<f32>) -> vec4<f32> {
    return mat3x4(
        field_node(lattice, spot.node + vec2(-1, row)) - nearest,
        field_node(lattice, spot.node + vec2(0, row)) - nearest,
        field_node(lattice, spot.node + vec2(1, row)) - nearest,
    ) * node_weights(spot.offset.x);
}

// The nearest node's value, and what the spline adds to it: exactly nothing on a level field.
fn read_apart(lattice: Lattice, place: Place) -> mat2x4<f32> {
    let spot = locate(lattice, place);
    let nearest = field_node(lattice, spot.node);
    let north = row_apart(lattice, spot, -1, nearest);
    let middle = row_apart(lattice, spot, 0, nearest);
    let south = row_apart(lattice, spot, 1, nearest);
    return mat2x4(nearest, mat3x4(north, middle, south) * node_weights(spot.offset.y));
}

fn read_grid(lattice: Lattice, place: Place) -> vec4<f32> {
    let parts = read_apart(lattice, place);
    return parts[0] + parts[1];
}
