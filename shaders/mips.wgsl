// Makes a mip level from the one above it.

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
        textureStore(result_layers, id.xy, id.z, textureSampleLevel(source_layers, clamped, centre_of(id.xy, size), id.z, 0.0));
    }
}
