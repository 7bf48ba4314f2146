// The wake map: foam, the slope of ripples along x and z, and the height of whatever shades the key light.
// It changes shading only. Positions are counted from the camera.

import package::bindings::frame::{clamped, view};
import package::bindings::lighting::{afloat, sky, wake_map};
import package::features::AFLOAT;
import package::math::square;

// Heights in the map are raised by this, so that 0 is lower than any of them.
const SHADOW_FLOOR_M = 16.0;

fn to_wake_map(across_m: vec2<f32>) -> vec4<f32> {
    let from_apex_m = dot(across_m, afloat.ahead) + afloat.apex_m;
    let aside_m = across_m.y * afloat.ahead.x - across_m.x * afloat.ahead.y;
    return vec4(aside_m / afloat.spread, 2.0 * afloat.near_m - from_apex_m, 0.0, from_apex_m);
}

// From a place that runs from 0 to 1 across and down the map.
fn from_wake_map(place: vec2<f32>) -> vec2<f32> {
    let from_apex_m = afloat.near_m / (1.0 - place.y);
    let aside_m = (2.0 * place.x - 1.0) * afloat.spread * from_apex_m;
    return afloat.ahead * (from_apex_m - afloat.apex_m) + vec2(-afloat.ahead.y, afloat.ahead.x) * aside_m;
}

// Where a position lies on the map, and how far it is on it at all.
fn on_wake_map(across_m: vec2<f32>) -> vec3<f32> {
    let clip = to_wake_map(across_m);
    let place = clip.xy / max(clip.w, 1e-3);
    return vec3(vec2(0.5, -0.5) * place + 0.5, saturate(30.0 - 30.0 * max(abs(place.x), place.y)));
}

fn stirring_at(across_m: vec2<f32>) -> vec3<f32> {
    if !AFLOAT {
        return vec3(0.0);
    }
    let place = on_wake_map(across_m);
    return textureSampleLevel(wake_map, clamped, place.xy, 0.0).xyz * place.z;
}

// Follows the sunlight down to the mirror's level. The last number is the height to compare.
fn cast_down(relative_m: vec3<f32>) -> vec3<f32> {
    let height_m = relative_m.y + view.eye_m.y - view.mirror_m;
    return vec3(relative_m.xz - sky.key.xz / max(sky.key.y, 0.05) * height_m, height_m + SHADOW_FLOOR_M);
}

// The length of a texel there.
fn wake_texel_m(across_m: vec2<f32>) -> f32 {
    return square(to_wake_map(across_m).w) / (afloat.near_m * afloat.texels);
}

// The share of the sun that gets past the bodies.
fn body_shadow(relative_m: vec3<f32>) -> f32 {
    if !AFLOAT {
        return 1.0;
    }
    let fallen = cast_down(relative_m);
    let place = on_wake_map(fallen.xy);
    let lit = saturate(1.0 - 12.0 * (textureGather(3, wake_map, clamped, place.xy) - max(fallen.z, 0.0) - 0.03));
    let share = fract(place.xy * afloat.texels - 0.5);
    return mix(1.0, mix(mix(lit.w, lit.z, share.x), mix(lit.x, lit.y, share.x), share.y), place.z);
}
