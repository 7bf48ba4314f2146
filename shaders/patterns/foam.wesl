// Bakes the repeating patterns that foam, spray and gusts are made from.

import package::bindings::patterns::patterns_out;
import package::generated::{FROTH_LAYER, NOISE_LAYER, PATTERN_TEXELS};
import package::math::{TAU, centre_of, square};
import package::patterns::noise::{tiling_fractal, wrapped_random};
import package::random::random3;
import package::sea::phase::complex_product;

const BOIL_LAYERS = 56;

// Foam is what is left between boils, each of which spreads and twists all that came before it. Undoing them from the
// last to the first, as in mathematical marbling, gives how much foam they have gathered on a place.
fn gathered_on(place: vec2<f32>) -> f32 {
    var at = place;
    var gathered = 1.0;
    for (var layer = 0; layer < BOIL_LAYERS; layer++) {
        // Each layer is a lattice of boils, turned by whole cells so that it still repeats.
        let lay = random3(vec3(layer, 0, 5));
        let cells = 4.0 * pow(17.0, fract(0.9 + 0.618034 * f32(layer)));
        let turn = round(cells * vec2(cos(TAU * lay.z), sin(TAU * lay.z)));
        let back = turn * vec2(1.0, -1.0);
        let repeat = dot(turn, turn);
        let position = complex_product(at + lay.xy, turn);
        let home = vec2<i32>(complex_product(floor(position), back)) + 4 * i32(repeat);
        let boil = random3(vec3(home % i32(repeat), layer));
        let radius = 0.22 + 0.28 * boil.z;
        let out = fract(position) - mix(vec2(radius), vec2(1.0 - radius), boil.xy);
        let inside = saturate(1.0 - dot(out, out) / square(radius));
        let vigour = 0.7 * sqrt(fract(37.0 * boil.x));
        let shrink = 1.0 - vigour * square(inside);
        gathered *= shrink * (shrink + 4.0 * vigour * inside * (1.0 - inside));
        // A rotation by Cayley's formula.
        let twist = 1.1 * (fract(53.0 * boil.y) - 0.5) * square(inside);
        let undone = complex_product(out, vec2(1.0 - square(twist), 2.0 * twist)) * shrink / (1.0 + square(twist));
        at += complex_product(undone - out, back) / repeat;
    }
    return gathered;
}

// A field of domes that meet in creases: its height and its slope, in cells.
fn domes_at(place: vec2<f32>, cells: i32) -> vec3<f32> {
    let position = fract(place) * f32(cells);
    var highest = vec3(-9.0);
    for (var index = 0; index < 9; index++) {
        let cell = vec2<i32>(position) + vec2(index % 3, index / 3) - 1;
        let dome = wrapped_random(vec3(cell, 0), cells, 4);
        let out = position - vec2<f32>(cell) - dome.xy;
        let height = 0.35 * dome.z - dot(out, out);
        highest = select(highest, vec3(height, -2.0 * out), height > highest.x);
    }
    return highest;
}

// Each channel has a mean of about 0 and a deviation of about 1.
@compute @workgroup_size(8, 8)
fn bake_patterns(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, vec2(PATTERN_TEXELS));
    // The finest filaments are thinner than a texel.
    let aside = vec2(0.25 / f32(PATTERN_TEXELS));
    let lace = (pow(0.5 * (sqrt(gathered_on(place - aside)) + sqrt(gathered_on(place + aside))), 0.4) - 0.779) / 0.305;
    let froth = tiling_fractal(place, 12, 5u, 0.85, 8);
    let broad = tiling_fractal(place, 4, 5u, 0.6, 9);
    let narrow = tiling_fractal(place, 6, 4u, 0.55, 10);
    textureStore(patterns_out, id.xy, NOISE_LAYER, vec4(lace, broad, froth, narrow));

    var heap = vec3(0.28, 0.0, 0.0);
    for (var octave = 0u; octave < 4u; octave++) {
        let domes = domes_at(place + 0.008 * vec2(broad, narrow) + 0.0015 * froth, (11 << octave) + i32(octave));
        heap += domes * vec3(3.4 * pow(0.68, f32(octave)), 0.75, 0.75);
    }
    textureStore(patterns_out, id.xy, FROTH_LAYER, vec4(lace, heap));
}
