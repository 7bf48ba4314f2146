// Hashed and low-discrepancy numbers.

import package::bindings::frame::view;
import package::generated::HASH;

fn scramble(key: u32) -> u32 {
    let bits = (key ^ (key >> 16u)) * HASH.z;
    return (bits ^ (bits >> 15u)) * HASH.w;
}

// Three random numbers from 0 to 1 for a lattice point.
fn random3(point: vec3<i32>) -> vec3<f32> {
    let key = bitcast<vec3<u32>>(point);
    let bits = scramble((key.x * HASH.x) ^ (key.y * HASH.y) ^ (key.z * HASH.z));
    return vec3<f32>(vec3(bits, bits << 10u, bits << 20u) >> vec3(22u)) / 1024.0;
}

// A threshold from 0 to 1 that differs most between neighbouring pixels (the R2 sequence).
fn stagger(pixel: vec2<u32>) -> f32 {
    return f32((pixel.x * 3242174889u + pixel.y * 2447445414u + view.sample * 2654435769u) >> 8u) / 16777216.0;
}
