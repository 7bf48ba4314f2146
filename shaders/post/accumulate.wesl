// Supersampling: folds each sample of the scene into a running mean, which is kept in f32.

import package::bindings::accumulate::{fresh_sample, new_mean, old_mean, scene_out};
import package::bindings::frame::view;

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(new_mean)) {
        let fresh = textureLoad(fresh_sample, id.xy, 0);
        let mean = mix(textureLoad(old_mean, id.xy, 0), fresh, 1.0 / f32(view.sample + 1u));
        textureStore(new_mean, id.xy, select(vec4(mean.rgb, fresh.a), fresh, view.sample == 0u));
    }
}

@compute @workgroup_size(8, 8)
fn keep_mean(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(scene_out)) {
        textureStore(scene_out, id.xy, textureLoad(old_mean, id.xy, 0));
    }
}
