// A repeating texture of broken stone: its slope, its tone, and how deep in a crack it is.

import package::bindings::patterns::patterns_out;
import package::generated::{PATTERN_TEXELS, STONE_LAYER};
import package::math::centre_of;
import package::patterns::noise::{tiling_fractal, wrapped_random};

// One size of block. Each has a flat face with a tilt and a tone of its own, and a rounded edge.
fn blocks(place: vec2<f32>, cells: i32) -> vec4<f32> {
    let position = fract(place) * f32(cells);
    var nearest = vec3(0.0, 0.0, 9.0);
    var second = nearest;
    var face = vec3(0.0);
    for (var index = 0; index < 9; index++) {
        let cell = vec2<i32>(position) + vec2(index % 3, index / 3) - 1;
        let toward = vec2<f32>(cell) + wrapped_random(vec3(cell, 0), cells, 12).xy - position;
        let candidate = vec3(toward, length(toward));
        if candidate.z < nearest.z {
            second = nearest;
            nearest = candidate;
            face = wrapped_random(vec3(cell, 0), cells, 13) * 2.0 - 1.0;
        } else if candidate.z < second.z {
            second = candidate;
        }
    }
    let outward = normalize(second.xy - nearest.xy);
    let from_edge = dot(0.5 * (nearest.xy + second.xy), outward);
    return vec4(face.xy - outward * 1.2 * exp(-from_edge * 14.0), face.z, exp(-from_edge * 28.0));
}

@compute @workgroup_size(8, 8)
fn bake_stone(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, vec2(PATTERN_TEXELS));
    let bent = place + 0.011 * vec2(tiling_fractal(place, 5, 5u, 0.5, 14), tiling_fractal(place, 5, 5u, 0.5, 15));
    let wide_cracks = tiling_fractal(place, 6, 2u, 0.5, 16);
    let fine_cracks = tiling_fractal(place, 14, 2u, 0.5, 18);
    let open = saturate(0.5 + 0.5 * vec3(wide_cracks, tiling_fractal(place, 9, 2u, 0.5, 17), fine_cracks));
    let large = blocks(bent, 5) * vec4(0.55, 0.55, 0.5, open.x);
    let middling = blocks(bent, 13) * vec4(0.4, 0.4, 0.4, 0.7) * open.y * 1.4;
    let small = blocks(bent, 37) * vec4(0.3, 0.3, 0.3, 0.4) * open.z * 1.4;
    let mottling = tiling_fractal(place, 8, 5u, 0.75, 21);
    let grain = vec4(tiling_fractal(place, 32, 3u, 0.8, 19), tiling_fractal(place, 32, 3u, 0.8, 20), mottling, 0.0);
    textureStore(patterns_out, id.xy, STONE_LAYER, large + middling + small + grain * vec4(0.14, 0.14, 0.3, 0.0));
}
