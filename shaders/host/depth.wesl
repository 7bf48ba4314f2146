// Between the renderer's depth and a host's, which is the first of `to_host` times ours, plus the second.

fn host_far_depth(to_host: vec2<f32>) -> f32 {
    return f32(to_host.x < 0.0);
}

fn depth_from_host(depth: f32, to_host: vec2<f32>) -> f32 {
    return select(saturate((depth - to_host.y) / to_host.x), 0.0, depth == host_far_depth(to_host));
}

fn depth_to_host(depth: f32, to_host: vec2<f32>) -> f32 {
    return select(saturate(depth * to_host.x + to_host.y), host_far_depth(to_host), depth == 0.0);
}
