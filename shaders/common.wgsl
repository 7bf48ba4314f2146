// Small helpers.

const PI = 3.14159265;
const TAU = 6.28318531;
const UP = vec3(0.0, 1.0, 0.0);

// Fixed for each render pipeline, so that code which a frame cannot reach costs it nothing.
override FINE = true;
override SLOPE_TAPS = 4.0;
override REFLECTION_TAPS = 3.0;
override MAY_BE_WET = true;
override FOAMY = true;
override COASTAL = true;
override FLOWING = true;
override AFLOAT = true;
override SOLID = true;

fn square(x: f32) -> f32 {
    return x * x;
}

// A smooth step from 0 to 1.
fn ease(x: f32) -> f32 {
    let t = saturate(x);
    return t * t * (3.0 - 2.0 * t);
}

// WGSL's smoothstep is not defined for edges that fall.
fn ramp(from_edge: f32, to_edge: f32, x: f32) -> f32 {
    return ease((x - from_edge) / (to_edge - from_edge));
}

fn luminance(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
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

// The share of scattered light that goes one way, per steradian.
fn henyey_greenstein(cosine: f32, forwardness: f32) -> f32 {
    let distance_squared = 1.0 + forwardness * (forwardness - 2.0 * cosine);
    return (1.0 - square(forwardness)) / (4.0 * PI * distance_squared * sqrt(distance_squared));
}

// Where a position, counted from the anchor, lies on a repeating texture.
fn project(onto: Projection, position_m: vec2<f32>) -> vec2<f32> {
    return onto.origin + vec2(dot(onto.axes.xy, position_m), dot(onto.axes.zw, position_m));
}

// The direction through a place in the picture, which runs from 0 to 1 across and down.
fn ray_through(place: vec2<f32>) -> vec3<f32> {
    let across = (vec2(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y) - view.jitter) * view.half_extent;
    return normalize(view.right * across.x + view.up * across.y + view.forward);
}

// From a position relative to the camera. Depth is reversed, with no far plane.
fn to_clip(relative_m: vec3<f32>) -> vec4<f32> {
    let ahead_m = dot(relative_m, view.forward);
    let across = vec2(dot(relative_m, view.right), dot(relative_m, view.up)) / view.half_extent;
    return vec4(across + view.jitter * ahead_m, NEAR_M, ahead_m);
}

// One triangle over the whole picture, infinitely far away.
@vertex
fn whole_picture(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// The centre of a texel of a texture of this size, from 0 to 1.
fn centre_of(texel: vec2<u32>, size: vec2<u32>) -> vec2<f32> {
    return (vec2<f32>(texel) + 0.5) / vec2<f32>(size);
}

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
    let top = mix(textureSampleLevel(image, filtering, low, level), textureSampleLevel(image, filtering, vec2(high.x, low.y), level), second.x);
    let bottom = mix(textureSampleLevel(image, filtering, vec2(low.x, high.y), level), textureSampleLevel(image, filtering, high, level), second.x);
    return mix(top, bottom, second.y);
}

// Two mip levels are blended only about the middle of the way between them, and on low not at all.
// Elsewhere a sampler reads half as much.
fn brief_blend(mip: f32) -> f32 {
    return select(round(mip), floor(mip) + saturate(3.0 * fract(mip) - 1.0), FINE);
}
