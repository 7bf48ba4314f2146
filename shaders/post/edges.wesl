// Smooths silhouettes, and blurs the waterline where it crosses the lens.

import package::bindings::frame::view;
import package::bindings::output::{scene, scene_depth};
import package::camera::within_picture;
import package::generated::SCENE_SCALE;
import package::math::square;

const EDGE_SEARCH = 12;
// Neighbours whose distances differ by more than this share lie across a silhouette.
const SILHOUETTE_STEP = 0.2;

fn scene_at(pixel: vec2<i32>) -> vec4<f32> {
    return textureLoad(scene, within_picture(pixel), 0);
}

// The reciprocal of the distance, in which everything past 25 km is alike.
fn nearness_at(pixel: vec2<i32>) -> f32 {
    return textureLoad(scene_depth, within_picture(pixel), 0) / view.near_m + 4e-5;
}

fn is_silhouette(a: f32, b: f32) -> bool {
    return abs(a - b) > SILHOUETTE_STEP * max(a, b);
}

// Follows a silhouette to its next stair. Gives the distance, and 1 if the stair is on this pixel's side.
fn find_stair(pixel: vec2<i32>, outward: vec2<i32>, along: vec2<i32>, own: f32, other: f32) -> vec2<f32> {
    for (var step = 1; step <= EDGE_SEARCH; step++) {
        let here = nearness_at(pixel + along * step);
        if !is_silhouette(here, nearness_at(pixel + along * step + outward)) {
            return vec2(f32(step) - 0.5, f32(abs(here - other) < abs(here - own)));
        }
    }
    return vec2(f32(EDGE_SEARCH), 0.0);
}

fn is_plain(pixel: vec2<i32>, own: f32) -> bool {
    let north_south = vec2(nearness_at(pixel - vec2(0, 1)), nearness_at(pixel + vec2(0, 1)));
    let others = vec4(north_south, nearness_at(pixel - vec2(1, 0)), nearness_at(pixel + vec2(1, 0)));
    return all(abs(others - own) <= SILHOUETTE_STEP * max(others, vec4(own)));
}

// Morphological anti-aliasing on depth alone, so that glitter and ripples stay sharp.
fn smoothed(pixel: vec2<i32>, color: vec3<f32>) -> vec3<f32> {
    let own = nearness_at(pixel);
    if is_plain(pixel, own) {
        return color;
    }
    for (var side = 0; side < 4; side++) {
        let outward = select(vec2(0, 1), vec2(1, 0), side > 1) * (1 - 2 * (side & 1));
        let other = nearness_at(pixel + outward);
        if is_silhouette(own, other) {
            let one_way = find_stair(pixel, outward, outward.yx, own, other);
            let other_way = find_stair(pixel, outward, -outward.yx, own, other);
            let nearer = select(one_way, other_way, other_way.x < one_way.x);
            let share = nearer.y * (0.5 - nearer.x / (one_way.x + other_way.x));
            if share > 0.0 {
                return mix(color, scene_at(pixel + outward).rgb, share);
            }
        }
    }
    return color;
}

// Where the waterline crosses the lens it is out of focus, and the water climbs the glass in a thin
// lens of its own: dark where it bends light away, with a bright rim below.
fn meniscus(pixel: vec2<i32>, color: vec3<f32>) -> vec3<f32> {
    let radius = max(view.size.y * 0.011, 2.0);
    let reach = i32(radius + 1.0);
    let diagonal = vec2(scene_at(pixel + vec2(reach, -reach)).a, scene_at(pixel + vec2(-reach, reach)).a);
    let corners = vec4(scene_at(pixel + reach).a, scene_at(pixel - reach).a, diagonal);
    if all(corners < vec4(0.0)) || all(corners > vec4(0.0)) {
        return color;
    }
    var blurred = vec4(0.0);
    var wet = 0.0;
    for (var y = -8.0; y <= 8.0; y += 1.0) {
        for (var x = -8.0; x <= 8.0; x += 1.0) {
            let texel = scene_at(pixel + vec2<i32>(round(vec2(x, y) * radius / 8.0)));
            let weight = square(max(1.0 - (x * x + y * y) / 72.0, 0.0));
            blurred += vec4(min(texel.rgb, vec3(2.0 * SCENE_SCALE)), 1.0) * weight;
            wet += f32(texel.a < 0.0) * weight;
        }
    }
    wet /= blurred.a;
    let profile = 1.0 - 0.8 * exp(-square((wet - 0.3) / 0.22)) + 0.9 * exp(-square((wet - 0.8) / 0.13));
    return mix(color, blurred.rgb / blurred.a * profile, smoothstep(0.0, 0.3, 4.0 * wet * (1.0 - wet)));
}
