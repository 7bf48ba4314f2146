// The slow random factor that widens one frequency into a band. Its twin is src/sea/coast/envelope.rs.

import package::generated::{CELL_BITS, HASH};
import package::random::scramble;
import package::sea::lattice::{node_slopes, node_weights};

const CELL = f32(1u << CELL_BITS);
const WITHIN_CELL = (1u << CELL_BITS) - 1u;

// A coordinate in fixed point, and what is still to be added to it.
struct Coordinate {
    whole: u32,
    rest: f32,
}

// A uniform number times its own size is nearly Gaussian, with a variance of a fifth.
fn random_node(key: u32) -> vec2<f32> {
    let bits = scramble(key);
    let even = vec2<f32>(bitcast<vec2<i32>>(vec2(bits, bits << 16u))) / 2147483648.0;
    return even * abs(even);
}

fn random_row(keys: vec3<u32>) -> mat3x2<f32> {
    return mat3x2(random_node(keys.x), random_node(keys.y), random_node(keys.z));
}

// A complex number whose mean square is 1, and its change per cell along each coordinate.
fn envelope(seed: u32, group: Coordinate, crest: Coordinate) -> mat3x2<f32> {
    let whole = vec2(group.whole, crest.whole);
    let cells = vec2<f32>(whole & vec2(WITHIN_CELL)) / CELL + vec2(group.rest, crest.rest);
    let first = (whole >> vec2(CELL_BITS)) + bitcast<vec2<u32>>(vec2<i32>(round(cells)));
    let offset = cells - round(cells);
    let columns = (((first.x + vec3(0u, 1u, 2u)) & vec3(WITHIN_CELL)) * HASH.x) ^ vec3(seed);
    let rows = ((first.y + vec3(0u, 1u, 2u)) & vec3(WITHIN_CELL)) * HASH.y;
    let a = random_row(columns ^ rows.xxx);
    let b = random_row(columns ^ rows.yyy);
    let c = random_row(columns ^ rows.zzz);
    let across = node_weights(offset.x);
    let slopes = node_slopes(offset.x);
    let down = node_weights(offset.y);
    let values = mat3x2(a * across, b * across, c * across);
    let per_group = mat3x2(a * slopes, b * slopes, c * slopes) * down;
    let scale = sqrt(2.5 / (dot(across, across) * dot(down, down)));
    return mat3x2(values * down, per_group, values * node_slopes(offset.y)) * scale;
}
