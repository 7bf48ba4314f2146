// The vertex stage of every full-screen pass.

struct ScreenPoint {
    @builtin(position) clip: vec4<f32>,
    // From 0 to 1 across and down.
    @location(0) place: vec2<f32>,
}

// One triangle over the whole target, infinitely far away.
@vertex
fn full_screen(@builtin(vertex_index) index: u32) -> ScreenPoint {
    let across = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return ScreenPoint(vec4(across, 0.0, 1.0), vec2(0.5, -0.5) * across + 0.5);
}
