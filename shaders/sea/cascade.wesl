// Positions on a cascade's tile. Its twin is src/sea/spectral/cascade.rs.

import package::bindings::sea::waves;
import package::generated::{Cascade, MOVING_CASCADES};
import package::sea::phase::complex_product;

// A world position as whole metres and the rest.
struct Place {
    metres: vec2<i32>,
    offset_m: vec2<f32>,
}

// From a position counted from the anchor.
fn place_of(position_m: vec2<f32>) -> Place {
    let whole = floor(position_m);
    return Place(waves.anchor_m + vec2<i32>(whole), position_m - whole);
}

fn tile_position(cascade: Cascade, metres: vec2<i32>) -> vec2<u32> {
    let point = bitcast<vec2<u32>>(metres);
    let along = cascade.axis.x * point.x + cascade.axis.y * point.y;
    return vec2(along, cascade.axis.x * point.y - cascade.axis.y * point.x);
}

// From the tile's axes to the world's, for a derivative per texel.
fn per_metre(cascade: Cascade, per_texel: vec2<f32>) -> vec2<f32> {
    return complex_product(per_texel, cascade.texels_per_metre);
}

alias Weights = array<f32, MOVING_CASCADES>;

fn all_cascades() -> Weights {
    var weights: Weights;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        weights[index] = 1.0;
    }
    return weights;
}
