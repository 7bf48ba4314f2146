// Where the sea meets a host's scene and shaders.

// A host calls this as `waterline_height`.
fn height(from_camera_m: vec2<f32>) -> f32 {
    // The host's copy sets COASTAL here.
    return height_at(from_camera_m + asker.eye_m.xz) - asker.eye_m.y;
}

@compute @workgroup_size(1)
fn bind_height() {
    _ = height(vec2(0.0));
}

// The host lights its scene as if it were all in the air, so what lies under the waves is dimmed here.
@fragment
fn take_host(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let depth = textureLoad(host_depth, vec2<i32>(pixel.xy), 0);
    var radiance = textureLoad(host_color, vec2<i32>(pixel.xy), 0).rgb * SCENE_SCALE / light.exposure;
    if depth == 0.0 {
        return to_scene(radiance, 0.0, false);
    }
    let ray = ray_through(pixel.xy / view.size);
    let distance_m = NEAR_M / depth / dot(ray, view.forward);
    let position_m = view.eye_m + ray * distance_m;
    if !is_dry(ray * distance_m - ray * 0.05) {
        let level_m = drawn_level(inshore_at(place_of(position_m.xz)).site);
        radiance *= exp(-water.fading * max(level_m - position_m.y - 0.5 * waves.significant_height_m, 0.0));
    }
    if lens_is_wet(ray) {
        return to_scene(through_water(radiance, ray, distance_m, vec2<u32>(pixel.xy)), depth, true);
    }
    return to_scene(radiance, depth, false);
}
