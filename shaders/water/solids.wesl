// The scene as it was before the water was drawn.

import package::bindings::frame::view;
import package::bindings::water::{solid_depth, solids};
import package::camera::within_picture;
import package::features::SOLID;
import package::water::geometry::WaterPoint;

// What stands for the sky's distance.
const FARTHEST_M = 5e6;

fn solid_at(pixel: vec2<f32>) -> vec4<f32> {
    return select(vec4(0.0), textureLoad(solids, within_picture(vec2<i32>(pixel)), 0), SOLID);
}

// Along the view axis.
fn solid_distance_m(pixel: vec2<f32>) -> f32 {
    let depth = textureLoad(solid_depth, within_picture(vec2<i32>(pixel)), 0);
    return select(FARTHEST_M, view.near_m / depth, SOLID && depth > view.near_m / FARTHEST_M);
}

// How far the line of sight goes on through the water.
fn path_behind_m(point: WaterPoint, ray: vec3<f32>) -> f32 {
    return max(solid_distance_m(point.pixel) / dot(ray, view.camera.forward) - length(point.relative_m), 0.0);
}

// Measured upright. Refraction steepens the ray, so on a slope it meets the bottom long before the straight one does.
fn thickness_along(ray: vec3<f32>, behind_m: f32) -> f32 {
    return select(1e4, behind_m * max(-ray.y, 0.02), SOLID);
}
