// Between pixels and positions, which are counted from the camera. Depth is reversed, with no far plane.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::generated::Pinhole;

// The ray through a place in the picture, from 0 to 1 across and down. It advances by 1 along the view axis.
fn ray_in(camera: Pinhole, place: vec2<f32>) -> vec3<f32> {
    let across = (vec2(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y) - camera.shift) * camera.half_extent;
    return camera.right * across.x + camera.up * across.y + camera.forward;
}

fn ray_through(pixel: vec2<f32>) -> vec3<f32> {
    return normalize(ray_in(view.camera, pixel / view.size));
}

fn unproject(pixel: vec2<f32>, depth: f32) -> vec3<f32> {
    return ray_in(view.camera, pixel / view.size) * (view.near_m / depth);
}

fn clip_in(camera: Pinhole, shift: vec2<f32>, relative_m: vec3<f32>) -> vec4<f32> {
    let ahead_m = dot(relative_m, camera.forward);
    let across = vec2(dot(relative_m, camera.right), dot(relative_m, camera.up)) / camera.half_extent;
    return vec4(across + shift * ahead_m, view.near_m, ahead_m);
}

fn to_clip(relative_m: vec3<f32>) -> vec4<f32> {
    return clip_in(view.camera, view.camera.shift, relative_m);
}

// From 0 to 1 across and down the picture.
fn place_in_picture(clip: vec4<f32>) -> vec2<f32> {
    return vec2(0.5, -0.5) * clip.xy / clip.w + 0.5;
}

fn within_picture(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(view.size) - 1);
}

// Some rasterisers cover pixels from rounded vertices but interpolate from unrounded ones, which
// throws the depth of an edge-on triangle far past its corners. Rounding first makes the two agree.
fn on_subpixel_grid(clip: vec4<f32>) -> vec4<f32> {
    let steps = view.size * 128.0 / max(clip.w, view.near_m);
    return vec4(select(clip.xy, round(clip.xy * steps) / steps, clip.w > view.near_m), clip.zw);
}

// True where the picture may be partly in the air and partly in the water.
fn lens_near_surface() -> bool {
    return view.may_be_wet == 1u && abs(daylight.eye_depth_m) < view.lens_reach_m;
}

// Whether a ray starts in the water, at the near plane.
fn lens_is_wet(ray: vec3<f32>) -> bool {
    let start_m = ray * view.near_m / dot(ray, view.camera.forward);
    return view.may_be_wet == 1u && start_m.y < daylight.eye_depth_m + dot(daylight.eye_slope, start_m.xz);
}
