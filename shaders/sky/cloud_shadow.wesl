// Where the slab of cloud lies, and the shadow that it casts.

import package::bindings::frame::repeating;
import package::bindings::lighting::{cloud_volume, sky};
import package::generated::{CLOUD_THICKNESS_M, CLOUD_TILE_M};

// Clouds fade into the haze between these distances.
const CLOUD_RANGE_M = vec2(45000.0, 80000.0);

// The wind is stronger aloft, so a cloud leans by this much for each metre up.
const CLOUD_SHEAR = vec2(0.42, -0.2);

// A way through the sky as a way through the slab, whose z is height.
fn through_slab(way_m: vec3<f32>) -> vec3<f32> {
    return vec3((way_m.xz - CLOUD_SHEAR * way_m.y) / CLOUD_TILE_M, way_m.y / CLOUD_THICKNESS_M);
}

// `position_m` is across from the camera, and up from the slab's bottom.
fn cloud_place(origin: vec2<f32>, position_m: vec3<f32>) -> vec3<f32> {
    let way = through_slab(position_m);
    return vec3(origin + way.xy, clamp(way.z, 0.016, 0.984));
}

// The share of sunlight that the clouds let through to a point on the sea, counted from the camera.
fn cloud_shadow(across_m: vec2<f32>) -> f32 {
    if sky.cloud_cover == 0.0 {
        return 1.0;
    }
    let distance_m = sky.cloud_bottom_m / max(sky.key.y, 0.01);
    let at_clouds_m = across_m + sky.key.xz * distance_m;
    let place = cloud_place(sky.cloud_origin, vec3(at_clouds_m.x, 0.0, at_clouds_m.y));
    let through = exp(-0.7 * textureSampleLevel(cloud_volume, repeating, place, 0.0).y);
    // Far shadows are smaller than a pixel, and far clouds are not drawn.
    let far = smoothstep(15000.0, CLOUD_RANGE_M.x, length(at_clouds_m));
    return mix(through, 1.0 - sky.shaded_share, far);
}
