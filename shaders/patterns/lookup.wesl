// Reads the repeating patterns. Positions are counted from the anchor.

import package::bindings::frame::{patterns, repeating};
import package::generated::{FROTH_LAYER, NOISE_LAYER, PATTERN_TEXELS, Projection};
import package::math::project;
import package::sampling::{brief_blend, mip_for};

fn layer_at(layer: u32, onto: Projection, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    let mip = brief_blend(mip_for(blur_m * length(onto.axes.zw) * f32(PATTERN_TEXELS)));
    return textureSampleLevel(patterns, repeating, project(onto, position_m), layer, mip);
}

// Each channel has a mean of about 0 and a deviation of about 1. x is lace, z is froth, and y and w are smooth.
fn pattern_at(onto: Projection, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    return layer_at(NOISE_LAYER, onto, position_m, blur_m);
}

// At a place that runs from 0 to 1 across a repeat, blurred over this share of one.
fn layer_sample(layer: u32, place: vec2<f32>, blur: f32) -> vec4<f32> {
    return textureSampleLevel(patterns, repeating, place, layer, mip_for(blur * f32(PATTERN_TEXELS)));
}

// x is the same lace, y is the height of a heap of froth, and z and w are that heap's slope along the world's axes.
fn froth_pattern_at(onto: Projection, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    let texel = layer_at(FROTH_LAYER, onto, position_m, blur_m);
    return vec4(texel.xy, (onto.axes.xy * texel.z + onto.axes.zw * texel.w) / length(onto.axes.zw));
}

// The share of the lace's variance that a blur leaves, as measured on its mips.
fn lace_kept(onto: Projection, blur_m: f32) -> f32 {
    let texels = blur_m * length(onto.axes.zw) * f32(PATTERN_TEXELS);
    return 1.0 / (1.0 + texels * (0.19 + 0.009 * texels));
}
