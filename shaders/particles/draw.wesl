// Draws each puff of spray as a billboard.

import package::bindings::frame::{patterns, repeating, view};
import package::bindings::spray::puffs;
import package::camera::to_clip;
import package::generated::{BLOCK_PUFFS, NOISE_LAYER, PATTERN_TEXELS};
import package::math::square;
import package::sampling::{brief_blend, mip_for};

struct PuffPoint {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the puff.
    @location(0) corner: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) clearance: f32,
    @location(4) @interpolate(flat) age: f32,
    @location(5) @interpolate(flat) mip: f32,
}

@vertex
fn puff_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) block: u32) -> PuffPoint {
    let slot = block * BLOCK_PUFFS + index / 4u;
    if puffs[slot].opacity <= 0.0 {
        return PuffPoint();
    }
    let puff = puffs[slot];
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let offset_m = puff.across_m * corner.x + view.camera.up * corner.y * puff.radius_m;
    let color = vec4(select(puff.foot, puff.top, corner.y > 0.0), puff.opacity);
    let clearance = puff.clearance + offset_m.y / puff.radius_m;
    let place = puff.place + corner * puff.reach;
    let radius_px = puff.radius_m / (length(puff.centre_m) * view.pixel_angle);
    let mip = brief_blend(mip_for(puff.reach.y * f32(PATTERN_TEXELS) / radius_px));
    return PuffPoint(to_clip(puff.centre_m + offset_m), corner, place, color, clearance, puff.age, mip);
}

@fragment
fn draw_spray(puff: PuffPoint) -> @location(0) vec4<f32> {
    let body = saturate(1.0 - dot(puff.corner, puff.corner));
    let strength = puff.color.a * smoothstep(0.0, 0.5, puff.clearance);
    // Spray is all overdraw, and most of it is too faint to need its pattern.
    var pattern = vec4(0.0);
    if strength * body > 0.02 {
        pattern = textureSampleLevel(patterns, repeating, puff.place, NOISE_LAYER, puff.mip);
    }
    let mist = square(body) * saturate(0.55 + 0.3 * pattern.y + 0.15 * pattern.z);
    let clumping = pattern.z + 0.4 * pattern.y;
    let drops = smoothstep(0.6, 1.8, clumping + 2.2 * body - 1.0 - 2.2 * puff.age) * saturate(4.0 * body);
    let opacity = saturate(strength * (0.75 * mist + 0.8 * drops));
    return vec4(puff.color.rgb * opacity, opacity);
}
