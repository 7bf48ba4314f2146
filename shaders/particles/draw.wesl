// Draws each puff of spray as a billboard.

import package::bindings::frame::{patterns, repeating, view};
import package::bindings::spray::puffs;
import package::camera::to_clip;
import package::generated::{FROTH_LAYER, PATTERN_TEXELS};
import package::math::{gaussian_tail, ramp, square};
import package::random::random3;
import package::sampling::{brief_blend, mip_for};

struct PuffPoint {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the puff.
    @location(0) corner: vec2<f32>,
    @location(1) place: vec2<f32>,
    // In the light, with its opacity, and in its own shade.
    @location(2) @interpolate(flat) color: vec4<f32>,
    @location(6) @interpolate(flat) shaded: vec3<f32>,
    @location(3) clearance: f32,
    // How much of it is a sheet, drops and mist, and how torn the sheet is.
    @location(4) @interpolate(flat) mixture: vec4<f32>,
    // The pattern's mip, and a pixel as a share of its repeat.
    @location(5) @interpolate(flat) blur: vec2<f32>,
}

@vertex
fn puff_vertex(@builtin(vertex_index) index: u32) -> PuffPoint {
    let puff = puffs[index / 4u];
    // Mist's rim is too faint to see, so its square is trimmed.
    let faint_body = sqrt(0.003 / max(puff.opacity * puff.mixture.z, 0.003)) * f32(all(puff.mixture.xy == vec2(0.0)));
    let corner = (vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0) * sqrt(saturate(1.0 - faint_body));
    let offset_m = puff.across_m * corner.x + puff.up_m * corner.y;
    let color = vec4(puff.top, puff.opacity);
    let clearance = puff.clearance + offset_m.y / puff.radius_m;
    let place = puff.place + corner * puff.reach;
    let radius_px = puff.radius_m / (length(puff.centre_m) * view.pixel_angle);
    let mip = brief_blend(mip_for(puff.reach.y * f32(PATTERN_TEXELS) / radius_px));
    let blur = vec2(mip, puff.reach.y * view.sharpness / radius_px);
    let mixture = vec4(puff.mixture, puff.torn);
    return PuffPoint(to_clip(puff.centre_m + offset_m), corner, place, color, puff.foot, clearance, mixture, blur);
}

// Cells for drops across one repeat of the pattern.
const DROPS_ACROSS = 41.0;

// One drop in some of a grid's cells. Those under a pixel keep their light, and spread it.
fn drops_at(puff: PuffPoint, body: f32) -> f32 {
    let position = puff.place * DROPS_ACROSS;
    let random = random3(vec3(vec2<i32>(floor(position)), 7));
    let radius = (0.03 + 0.11 * square(square(square(random.z)))) * f32(fract(37.0 * random.x) < body);
    let pixel = puff.blur.y * DROPS_ACROSS;
    let drawn = max(radius, 0.7 * pixel);
    let drop = ramp(1.0, 0.4, distance(fract(position), 0.25 + 0.5 * random.xy) / drawn) * square(radius / drawn);
    return 1.5 * mix(drop, 0.016 * body, smoothstep(0.3, 0.7, pixel));
}

@fragment
fn draw_spray(puff: PuffPoint) -> @location(0) vec4<f32> {
    let body = saturate(1.0 - dot(puff.corner, puff.corner));
    let strength = puff.color.a * smoothstep(0.0, 0.5, puff.clearance);
    // Spray is all overdraw, and most of it is too faint to need its pattern.
    var pattern = vec4(0.0);
    let finer = 1.0 + puff.mixture.x;
    if (strength * body > 0.02) & (puff.mixture.y < 1.0) {
        let mip = puff.blur.x + finer - 1.0;
        pattern = textureSampleLevel(patterns, repeating, puff.place * finer, FROTH_LAYER, mip);
    }
    let mist = square(body) * saturate(0.5 + 0.22 * pattern.y + 0.2 * pattern.x);
    // A sheet opens into holes, and those into ligaments and clots. A heap keeps its lumps.
    let torn = puff.mixture.w;
    let clumping = dot(pattern.xy, mix(vec2(0.8, 0.45), vec2(0.9, 0.4), smoothstep(-0.2, 0.3, torn)));
    // What a pixel cannot resolve of that is a veil.
    let softness = 0.45 + 0.17 * puff.blur.x;
    let depth = clumping + (2.6 - 9.0 * min(torn, 0.0)) * body - 2.3 * (1.0 + max(torn, 0.0));
    let sheet = gaussian_tail(-depth / softness) * saturate(3.0 * body);
    var opacity = sheet * puff.mixture.x + mist * puff.mixture.z;
    if puff.mixture.y > 0.0 {
        opacity += drops_at(puff, body) * puff.mixture.y;
    }
    opacity = saturate(strength * opacity);
    // The top of each lump is in the light, and so are thin edges.
    let lit = saturate(0.72 + 0.5 * puff.corner.y + dot(pattern.xyw, vec3(0.12, 0.17, -0.17)) - 0.25 * body);
    return vec4(mix(puff.shaded, puff.color.rgb, lit) * opacity, opacity);
}
