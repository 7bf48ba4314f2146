// Bakes the crowns of trees.

import package::bindings::patterns::patterns_out;
import package::generated::{CROWN_LAYER, PATTERN_TEXELS};
import package::math::{TAU, UP, centre_of, square};
import package::patterns::noise::tiling_fractal;
import package::random::random3;

const CROWN_CLUMPS = 90;

// Four crowns: the normal across and up, the share of light that gets in, and cover.
@compute @workgroup_size(8, 8)
fn bake_crowns(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, vec2(PATTERN_TEXELS));
    let kind = i32(place.x * 2.0) + 2 * i32(place.y * 2.0);
    let clustering = tiling_fractal(place, 24, 4u, 0.9, 24);
    let leaves = vec3(tiling_fractal(place, 48, 3u, 0.9, 22), tiling_fractal(place, 48, 3u, 0.9, 23), clustering);
    let point = fract(place * 2.0) * 2.0 - 1.0 + 0.018 * leaves.xy;
    var front = -9.0;
    var found = vec4(0.0);
    for (var clump = 0; clump < CROWN_CLUMPS; clump++) {
        let random = random3(vec3(clump, kind, 25));
        let more = random3(vec3(clump, kind, 26));
        let rise = random.x * 1.6 - 0.6;
        let outward = vec3(cos(TAU * random.y), 0.0, sin(TAU * random.y)) * sqrt(1.0 - square(rise)) + UP * rise;
        let centre = outward * mix(0.3, 0.82, random.z) * (0.87 + 0.13 * sin(TAU * 3.0 * random.y + f32(kind)));
        let radius = mix(0.07, 0.2, more.x);
        let across = (point - centre.xy) / (radius * vec2(1.0, 0.78));
        let inside = 1.0 - dot(across, across);
        // Gaps between the leaves are commonest at a clump's edge.
        if inside > max(0.0, 0.3 + 0.33 * dot(leaves, more - 0.3) * 1.6) && centre.z + radius * sqrt(inside) > front {
            front = centre.z + radius * sqrt(inside);
            let normal = normalize(vec3(across, sqrt(inside)) * 0.7 + outward * 0.45 + 0.4 * leaves);
            let depth = length(vec3(point, front));
            let lit = saturate(0.62 + 0.3 * across.y + 0.1 * leaves.z);
            let outer = smoothstep(0.3, 0.9, depth + 0.25 * point.y);
            found = vec4(normal.xy, lit * outer * mix(0.75, 1.0, more.y) + 0.12, 1.0);
        }
    }
    textureStore(patterns_out, id.xy, CROWN_LAYER, found);
}
