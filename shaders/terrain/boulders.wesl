// Boulders, where a rocky shore or a river's bank meets the water. They are cards like the trees, and as much scenery.

import package::generated::STONE_LAYER;
import package::math::{ramp, square};
import package::patterns::lookup::layer_sample;
import package::random::random3;

const BOULDER_RANGE_M = 300.0;

// The radius of the one in a cell, or 0. Most are small.
fn boulder_radius_m(above_water_m: f32, slope: f32, inland: f32, random: vec3<f32>) -> f32 {
    let rocky = max(smoothstep(0.15, 0.35, slope), 0.8 * inland);
    let likely = rocky * ramp(mix(3.5, 1.0, inland), 0.5, abs(above_water_m - mix(0.3, -0.45, inland)));
    return select(0.0, 0.4 + mix(1.5, 0.8, inland) * square(square(random.x)) + 0.3 * random.z, random.y < likely);
}

// The normal in the card's axes and a tone, or no normal outside it. It is a ball with flat faces cut from it.
fn boulder_at(corner: vec2<f32>, seed: i32, blur: f32) -> vec4<f32> {
    var front = sqrt(max(1.0 - dot(corner, corner), 0.0));
    var back = -front;
    var normal = vec3(corner, front);
    for (var face = 0; face < 12; face++) {
        let random = random3(vec3(seed, face, 30));
        let turn = 2.39996 * f32(face) + random.x;
        let depth = 0.95 - 0.11 * f32(face);
        let facing = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - square(depth)), depth);
        let cut = (0.6 + 0.22 * random.y - dot(facing.xy, corner)) / depth;
        normal = select(normal, facing, (depth > 0.0) & (cut < front));
        front = select(front, min(front, cut), depth > 0.0);
        back = select(max(back, cut), back, depth > 0.0);
    }
    let stone = layer_sample(STONE_LAYER, 0.17 * corner + 0.013 * f32(seed & 255), 0.17 * blur);
    let rounded = normalize(normal + 0.45 * vec3(corner, 0.0) + 0.4 * vec3(stone.xy, 0.0));
    return vec4(rounded * f32(front > back), exp(0.25 * stone.z - 0.5 * stone.w));
}
