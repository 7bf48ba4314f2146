// The height function that a host's own shaders get.

import package::bindings::host_camera::host_camera;
import package::features::COASTAL;
import package::sea::invert::height_at;

// A host calls this as `waterline_height`.
fn height(from_camera_m: vec2<f32>) -> f32 {
    COASTAL = host_camera.coastal == 1u;
    return height_at(from_camera_m + host_camera.eye_m.xz) - host_camera.eye_m.y;
}
