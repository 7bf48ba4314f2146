// Reads the repeating patterns. Positions are counted from the anchor.

import package::bindings::frame::{patterns, repeating};
import package::generated::{NOISE_LAYER, PATTERN_TEXELS, Projection};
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
