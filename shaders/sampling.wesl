// Filters beyond what a sampler gives.

import package::features::FINE;
import package::math::spline_weights;

// A cubic B-spline through a texture, from four bilinear taps.
fn smooth_sample(image: texture_2d<f32>, filtering: sampler, place: vec2<f32>, mip: u32) -> vec4<f32> {
    let size = vec2<f32>(max(textureDimensions(image) >> vec2(mip), vec2(1u)));
    let texel = place * size - 0.5;
    let across = spline_weights(fract(texel.x));
    let down = spline_weights(fract(texel.y));
    let second = vec2(across.z + across.w, down.z + down.w);
    let low = (floor(texel) - 0.5 + vec2(across.y, down.y) / (1.0 - second)) / size;
    let high = (floor(texel) + 1.5 + vec2(across.w, down.w) / second) / size;
    let level = f32(mip);
    let top_right = textureSampleLevel(image, filtering, vec2(high.x, low.y), level);
    let top = mix(textureSampleLevel(image, filtering, low, level), top_right, second.x);
    let bottom_left = textureSampleLevel(image, filtering, vec2(low.x, high.y), level);
    let bottom = mix(bottom_left, textureSampleLevel(image, filtering, high, level), second.x);
    return mix(top, bottom, second.y);
}

// Two mip levels are blended only about the middle of the way between them, and on low not at all.
// Elsewhere a sampler reads half as much.
fn brief_blend(mip: f32) -> f32 {
    return select(round(mip), floor(mip) + saturate(3.0 * fract(mip) - 1.0), FINE);
}

// The mip level for a footprint that is so many texels wide.
fn mip_for(texels: f32) -> f32 {
    return log2(max(texels, 1.0));
}
