// Noises that repeat once from 0 to 1, for baking into textures.

import package::math::{fade, square};
import package::random::random3;

fn wrapped_random(cell: vec3<i32>, cells: i32, seed: i32) -> vec3<f32> {
    return random3((cell + cells) % cells + vec3(0, 0, 1024 * seed + cells));
}

// Gradient noise with a standard deviation of about 1.
fn tiling_gradient_noise(place: vec3<f32>, cells: i32, seed: i32) -> f32 {
    let position = fract(place) * f32(cells);
    let within = fract(position);
    let blend = vec3(fade(within.x), fade(within.y), fade(within.z));
    var sum = 0.0;
    for (var index = 0; index < 8; index++) {
        let step = vec3(index & 1, (index >> 1u) & 1, index >> 2u);
        let gradient = wrapped_random(vec3<i32>(position) + step, cells, seed) - 0.5;
        let weight = mix(1.0 - blend, blend, vec3<f32>(step));
        sum += dot(gradient, within - vec3<f32>(step)) * weight.x * weight.y * weight.z;
    }
    return 10.5 * sum;
}

// Octaves of it over a plane, each `falloff` times as strong as the last. Its deviation is about 1.
fn tiling_fractal(place: vec2<f32>, cells: i32, octaves: u32, falloff: f32, seed: i32) -> f32 {
    var sum = 0.0;
    var variance = 0.0;
    var weight = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        let shift = random3(vec3(i32(octave), seed, 0));
        sum += weight * tiling_gradient_noise(vec3(place, 0.0) + shift, cells << octave, seed);
        variance += square(weight);
        weight *= falloff;
    }
    return sum / sqrt(variance);
}

// The distance, in cells, to the nearest of points scattered one to a cell.
fn tiling_cell_noise(place: vec3<f32>, cells: i32) -> f32 {
    let position = place * f32(cells);
    var nearest = 1.0;
    for (var index = 0; index < 27; index++) {
        let cell = vec3<i32>(position) + vec3(index % 3, index / 3 % 3, index / 9) - 1;
        nearest = min(nearest, distance(position, vec3<f32>(cell) + wrapped_random(cell, cells, 0)));
    }
    return nearest;
}
