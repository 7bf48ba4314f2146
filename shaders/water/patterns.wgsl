// Bakes the repeating patterns that foam, spray and gusts are made from.

// How far outside the nearest bubble a point is, in cells. Bubbles differ in size.
fn outside_bubbles(place: vec2<f32>, cells: i32) -> f32 {
    let position = fract(place) * f32(cells);
    var crowding = 0.0;
    for (var index = 0; index < 25; index++) {
        let cell = vec2<i32>(position) + vec2(index % 5, index / 5) - 2;
        let bubble = wrapped_random(vec3(cell, 0), cells, 5);
        crowding += exp(-14.0 * (distance(position, vec2<f32>(cell) + bubble.xy) - 0.35 * bubble.z));
    }
    return -log(crowding) / 14.0;
}

// Each has a mean of about 0 and a deviation of about 1. x is lace, highest on the walls between
// holes; z is froth; y and w are smooth.
@compute @workgroup_size(8, 8)
fn bake_patterns(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(result));
    let stirred = place + 0.011 * vec2(tiling_fractal(place, 5, 4u, 0.5, 6), tiling_fractal(place, 5, 4u, 0.5, 7));
    let holes = vec3(outside_bubbles(stirred, 9), outside_bubbles(stirred, 23), outside_bubbles(stirred, 61));
    let froth = tiling_fractal(place, 12, 5u, 0.75, 8);
    let lace = dot((holes - 0.24) / 0.195, vec3(0.7, 0.54, 0.36)) + 0.3 * froth;
    textureStore(result, id.xy, vec4(lace, tiling_fractal(place, 4, 5u, 0.6, 9), froth, tiling_fractal(place, 6, 4u, 0.55, 10)));
}
