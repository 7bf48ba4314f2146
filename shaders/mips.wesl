// Makes a mip level from the one above it.

import package::bindings::filter2d::{result, source};
import package::bindings::filter_layers::{result_layers, source_layers};
import package::bindings::frame::clamped;
import package::math::centre_of;

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        textureStore(result, id.xy, textureSampleLevel(source, clamped, centre_of(id.xy, size), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn halve_layers(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result_layers);
    if all(id.xy < size) {
        let mean = textureSampleLevel(source_layers, clamped, centre_of(id.xy, size), id.z, 0.0);
        textureStore(result_layers, id.xy, id.z, mean);
    }
}
