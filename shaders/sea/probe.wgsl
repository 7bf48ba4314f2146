// The contract's compute signature: asks the vertex shader's own functions about given points.

struct Probe {
    // Given, from the anchor.
    position_m: vec2<f32>,
    // Of the surface where the water that rests there has gone.
    slope: vec2<f32>,
    // How far that water has gone.
    moved_m: vec3<f32>,
    // Of the water that is over the position now.
    height_m: f32,
}

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&probes) {
        let position_m = probes[id.x].position_m;
        let vertex = displace(position_m, all_cascades(), 1.0);
        let slope = vertex.slope + noise_slope(position_m + vertex.moved_m.xz);
        probes[id.x] = Probe(position_m, slope, vertex.moved_m, height_at(position_m));
    }
}
