// The vertex stage of every full-screen pass.

struct ScreenPoint {
    @builtin(position) clip: vec4<f32>,
    // From 0 to 1 across and down.
    @location(0) place: vec2<f32>,
}

// Of one triangle over the whole target, infinitely far away.
fn screen_corner(index: u32) -> vec4<f32> {
    return vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@vertex
fn full_screen(@builtin(vertex_index) index: u32) -> ScreenPoint {
    return ScreenPoint(screen_corner(index), vec2(0.5, -0.5) * screen_corner(index).xy + 0.5);
}
