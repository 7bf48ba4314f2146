// Fixed-point phases, exact at any time. Its twin is src/sea/spectral/phase.rs.

import package::generated::{COSINE_SERIES, SINE_SERIES};
import package::math::TAU;

// The high word of a 64-bit wrapping product. Each number is its low word, then its high word.
fn phase_after(rate: vec2<u32>, microseconds: vec2<u32>) -> u32 {
    let a = vec2(rate.x & 0xffffu, rate.x >> 16u);
    let b = vec2(microseconds.x & 0xffffu, microseconds.x >> 16u);
    let middle = a.y * b.x + ((a.x * b.x) >> 16u);
    let carry = a.y * b.y + (middle >> 16u) + ((a.x * b.y + (middle & 0xffffu)) >> 16u);
    return carry + rate.x * microseconds.y + rate.y * microseconds.x;
}

fn series(terms: vec4<f32>, x_squared: f32) -> f32 {
    return (((terms.x * x_squared + terms.y) * x_squared + terms.z) * x_squared + terms.w) * x_squared + 1.0;
}

// WGSL promises its own sine only to 2^-11.
fn unit_circle(phase: u32) -> vec2<f32> {
    let quadrant = (phase + (1u << 29u)) >> 30u;
    let x = f32(bitcast<i32>(phase - (quadrant << 30u))) * (TAU / 4294967296.0);
    let near = vec2(series(COSINE_SERIES, x * x), series(SINE_SERIES, x * x) * x);
    let turned = select(near, vec2(-near.y, near.x), (quadrant & 1u) == 1u);
    return select(turned, -turned, (quadrant & 2u) == 2u);
}

fn complex_product(a: vec2<f32>, b: vec2<f32>) -> vec2<f32> {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
