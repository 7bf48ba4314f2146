// The scene texture: exposed radiance times SCENE_SCALE, so that an f16 holds the sun. Its alpha is
// the depth, scaled and kept from zero, and negative where the pixel looks through water.

const LARGEST_F16 = 65504.0;

fn to_scene(radiance: vec3<f32>, depth: f32, in_water: bool) -> vec4<f32> {
    let nearness = depth * 1000.0 + 0.002;
    return vec4(clamp(radiance * light.exposure, vec3(0.0), vec3(LARGEST_F16)), select(nearness, -nearness, in_water));
}

fn scene_at(pixel: vec2<i32>) -> vec4<f32> {
    return textureLoad(scene, clamp(pixel, vec2(0), vec2<i32>(view.size) - 1), 0);
}

// Folds the scene into a running mean, kept in f32.
@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(exact_result)) {
        let fresh = scene_at(vec2<i32>(id.xy));
        let mean = mix(textureLoad(source, id.xy, 0), fresh, 1.0 / f32(view.sample + 1u));
        textureStore(exact_result, id.xy, select(vec4(mean.rgb, fresh.a), fresh, view.sample == 0u));
    }
}

@compute @workgroup_size(8, 8)
fn keep_mean(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, textureLoad(source, id.xy, 0));
    }
}
