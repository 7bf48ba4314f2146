// Small helpers.

import package::generated::Projection;

const PI = 3.14159265;
const TAU = 6.28318531;
const UP = vec3(0.0, 1.0, 0.0);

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

// The share of scattered light that goes one way, per steradian.
fn henyey_greenstein(cosine: f32, forwardness: f32) -> f32 {
    let distance_squared = 1.0 + forwardness * (forwardness - 2.0 * cosine);
    return (1.0 - square(forwardness)) / (4.0 * PI * distance_squared * sqrt(distance_squared));
}

// Where a position, counted from the anchor, lies on a repeating texture.
fn project(onto: Projection, position_m: vec2<f32>) -> vec2<f32> {
    return onto.origin + vec2(dot(onto.axes.xy, position_m), dot(onto.axes.zw, position_m));
}

// The centre of a texel of a texture of this size, from 0 to 1.
fn centre_of(texel: vec2<u32>, size: vec2<u32>) -> vec2<f32> {
    return (vec2<f32>(texel) + 0.5) / vec2<f32>(size);
}

fn fade(t: f32) -> f32 {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

fn spline_weights(t: f32) -> vec4<f32> {
    let s = 1.0 - t;
    let second = t * t * (0.5 * t - 1.0) + 2.0 / 3.0;
    let third = s * s * (0.5 * s - 1.0) + 2.0 / 3.0;
    return vec4(s * s * s / 6.0, second, third, t * t * t / 6.0);
}

fn spline_slopes(t: f32) -> vec4<f32> {
    let s = 1.0 - t;
    return vec4(s * s * -0.5, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), t * t * 0.5);
}

fn normal_of(slope: vec2<f32>) -> vec3<f32> {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

fn rotate(rotation: vec4<f32>, vector: vec3<f32>) -> vec3<f32> {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// The share of a unit Gaussian that lies above `x`.
fn gaussian_tail(x: f32) -> f32 {
    let within = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(within * (1.5976 + 0.0706 * square(within))));
}

// The value that a share of a unit Gaussian exceeds, by the logistic approximation.
fn exceeded_by(share: f32) -> f32 {
    let within = clamp(share, 1e-4, 1.0 - 1e-4);
    return log((1.0 - within) / within) / 1.7;
}

// The corners of a square from -1 to 1.
fn tap_of_four(tap: u32) -> vec2<f32> {
    return vec2(f32(tap & 1u), f32((tap >> 1u) & 1u)) * 2.0 - 1.0;
}

// Mirrored in the horizon, if it points below it.
fn upward(ray: vec3<f32>) -> vec3<f32> {
    return vec3(ray.x, abs(ray.y), ray.z);
}
