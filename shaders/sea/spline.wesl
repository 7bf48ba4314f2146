// Reads the cascades between their texels. Its twin is src/sea/spectral/spline.rs.
// Hardware filtering may have as few as four bits, so every texel is loaded.

import package::bindings::sea::{displacement, waves};
import package::generated::{TEXELS, TEXEL_BITS};
import package::math::{spline_slopes, spline_weights};
import package::sea::cascade::{Place, Weights, tile_position};
import package::sea::phase::complex_product;

// A field's value at a point, and its derivatives along x and z.
struct Local {
    value: vec3<f32>,
    along_x: vec3<f32>,
    along_z: vec3<f32>,
}

fn texel_at(index: u32, row: u32, column: u32) -> vec3<f32> {
    return textureLoad(displacement, vec2(column, row) % TEXELS, index, 0).xyz;
}

fn row_at(index: u32, row: u32, first: u32) -> mat4x3<f32> {
    return mat4x3(
        texel_at(index, row, first),
        texel_at(index, row, first + 1u),
        texel_at(index, row, first + 2u),
        texel_at(index, row, first + 3u),
    );
}

// Adds one cascade, times `weight`, to `sum`.
fn add_cascade(sum: Local, index: u32, place: Place, weight: f32) -> Local {
    let cascade = waves.cascades[index];
    let on_tile = tile_position(cascade, place.metres);
    let further = complex_product(place.offset_m, cascade.texels_per_metre * vec2(1.0, -1.0));
    let texels = vec2<f32>(on_tile & vec2((1u << TEXEL_BITS) - 1u)) / f32(1u << TEXEL_BITS) + further;
    let whole = floor(texels);
    let fraction = texels - whole;
    let first = (on_tile >> vec2(TEXEL_BITS)) + bitcast<vec2<u32>>(vec2<i32>(whole) - 1);

    let a = row_at(index, first.x, first.y);
    let b = row_at(index, first.x + 1u, first.y);
    let c = row_at(index, first.x + 2u, first.y);
    let d = row_at(index, first.x + 3u, first.y);
    let across_weights = spline_weights(fraction.y);
    let across_slopes = spline_slopes(fraction.y);
    let rows = mat4x3(a * across_weights, b * across_weights, c * across_weights, d * across_weights);
    let along_weights = spline_weights(fraction.x);
    let along = rows * spline_slopes(fraction.x);
    let across = mat4x3(a * across_slopes, b * across_slopes, c * across_slopes, d * across_slopes) * along_weights;
    let scale = cascade.texels_per_metre * weight;
    return Local(
        sum.value + rows * along_weights * weight,
        sum.along_x + along * scale.x - across * scale.y,
        sum.along_z + along * scale.y + across * scale.x,
    );
}

// The displacement of the water that rests at `place`, with these shares of the cascades.
fn local(place: Place, weights: Weights) -> Local {
    var sum = Local();
    let moving = waves.moving;
    for (var index = waves.first_moving; index < moving; index++) {
        if weights[index] > 0.0 {
            sum = add_cascade(sum, index, place, weights[index]);
        }
    }
    return sum;
}
