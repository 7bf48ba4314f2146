// Motion vectors: where a pixel is, less where it was, from 0 to 1 across and down. They leave out the jitter.

import package::bindings::frame::view;
import package::bindings::motion::still_depth;
import package::camera::{clip_in, place_in_picture, ray_in};

struct MovingPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    // Where it is and where it was, both counted from the present camera.
    @location(0) relative_m: vec3<f32>,
    @location(1) previous_m: vec3<f32>,
}

// Each is counted from its own frame's camera.
fn motion_between(relative_m: vec3<f32>, previous_m: vec3<f32>) -> vec2<f32> {
    let now = clip_in(view.camera, view.camera.shift - view.jitter, relative_m);
    let then = clip_in(view.previous, view.previous.shift, previous_m);
    // What was behind the camera is sent off the picture.
    let was = select(vec2(-2.0), place_in_picture(then), then.w > 0.0);
    return clamp(place_in_picture(now) - was, vec2(-4.0), vec2(4.0));
}

@fragment
fn draw_still_motion(@builtin(position) pixel: vec4<f32>) -> @location(0) vec2<f32> {
    let ray = ray_in(view.camera, pixel.xy / view.size);
    // Scaled by depth, so that the sky is no special case.
    let nearness = textureLoad(still_depth, vec2<i32>(pixel.xy), 0) / view.near_m;
    return motion_between(ray, ray + view.travel_m * nearness);
}

@fragment
fn draw_motion(point: MovingPoint) -> @location(0) vec2<f32> {
    return motion_between(point.relative_m, point.previous_m + view.travel_m);
}
