// Bakes the repeating patterns that foam, spray and gusts are made from.

import package::bindings::patterns::patterns_out;
import package::generated::{NOISE_LAYER, PATTERN_TEXELS};
import package::math::centre_of;
import package::patterns::noise::{tiling_fractal, wrapped_random};

// 1 on the walls between holes, falling to 0 within about `width` cells. Holes differ in size.
fn walls(place: vec2<f32>, cells: i32, width: f32) -> f32 {
    let position = fract(place) * f32(cells);
    var nearest = 9.0;
    var crowding = 0.0;
    for (var index = 0; index < 25; index++) {
        let cell = vec2<i32>(position) + vec2(index % 5, index / 5) - 2;
        let hole = wrapped_random(vec3(cell, 0), cells, 5);
        let apart = distance(position, vec2<f32>(cell) + hole.xy) - 0.4 * hole.z;
        nearest = min(nearest, apart);
        crowding += exp(-apart / width);
    }
    // Other holes' claims against the nearest one's: 1 on a wall, and more where walls meet.
    return min(crowding * exp(nearest / width) - 1.0, 1.15);
}

// Each has a mean of about 0 and a deviation of about 1. x is lace, z is froth, and y and w are smooth.
@compute @workgroup_size(8, 8)
fn bake_patterns(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, vec2(PATTERN_TEXELS));
    let stirred = place + 0.016 * vec2(tiling_fractal(place, 4, 5u, 0.52, 6), tiling_fractal(place, 4, 5u, 0.52, 7));
    let froth = tiling_fractal(place, 12, 5u, 0.85, 8);
    let gaps = tiling_fractal(place, 7, 3u, 0.6, 11);
    let webs = vec3(walls(stirred, 8, 0.1 * exp(0.5 * gaps)), walls(stirred, 21, 0.15), walls(stirred, 53, 0.22));
    let lace = dot(webs - vec3(0.31, 0.42, 0.58), vec3(2.15, 1.5, 0.9)) + 0.25 * froth;
    let broad = tiling_fractal(place, 4, 5u, 0.6, 9);
    let narrow = tiling_fractal(place, 6, 4u, 0.55, 10);
    textureStore(patterns_out, id.xy, NOISE_LAYER, vec4(lace, broad, froth, narrow));
}
