// Draws rain's streaks, and the specks and bubbles in the water. Each mote is one triangle round an ellipse.

import package::bindings::frame::view;
import package::bindings::lighting::{daylight, sky};
import package::bindings::motes::motes;
import package::camera::to_clip;
import package::generated::{RAIN, RISING};
import package::light::{Light, ambient_light, dimmed, key_light, lamp_light, light_count};
import package::math::{PI, TAU, henyey_greenstein, ramp, square};
import package::particles::light::sunk_light;
import package::random::random3;

struct MotePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    // 1 for a bubble that is large enough to show its rim.
    @location(2) @interpolate(flat) hollow: f32,
}

// A drop shows the whole sky, and glints toward any light. It is too near for the air to matter.
fn drop_radiance(relative_m: vec3<f32>) -> vec3<f32> {
    let ray = normalize(relative_m);
    var radiance = 1.5 * ambient_light() / PI + glint_of(dimmed(key_light(), 1.0 - sky.shaded_share), ray);
    let lights = light_count();
    for (var index = 1u; index < lights; index++) {
        radiance += glint_of(lamp_light(index - 1u, relative_m, 0.0), ray);
    }
    return radiance;
}

fn glint_of(light: Light, ray: vec3<f32>) -> vec3<f32> {
    return light.illuminance * (0.1 + 1.5 * henyey_greenstein(dot(ray, light.toward), 0.6));
}

@vertex
fn mote_vertex(@builtin(instance_index) layer: u32, @builtin(vertex_index) index: u32) -> MotePoint {
    let own = motes[layer];
    let is_rain = own.kind == RAIN;
    if is_rain == (daylight.eye_depth_m > 0.0) {
        return MotePoint();
    }
    let seed = vec2(i32(index / 3u), i32(round(own.side_m)));
    let look = random3(vec3(seed, 31));
    let within = fract(random3(vec3(seed, 30)) + own.shift) - 0.5;
    let turns = own.wandering * select(1.0, 9.0, own.kind == RISING) + look;
    let centre_m = own.middle_m + within * own.side_m + sin(TAU * turns) * select(0.025, 0.0, is_rain);
    let distance_m = length(centre_m) + 1e-3;
    // One that is smaller than a pixel, or too near to be in focus, spreads its light.
    let radius_m = own.radius_m * (0.35 + 1.3 * square(square(look.x)) + 0.4 * look.y);
    let blur_m = length(vec2(0.8 * distance_m * view.pixel_angle, 0.004 * saturate(1.0 - distance_m / 1.5)));
    let drawn_m = length(vec2(radius_m, blur_m));
    let streak_m = own.streak_m - centre_m * dot(own.streak_m, centre_m) / square(distance_m);
    let up = normalize(streak_m + 1e-4 * view.camera.up);
    let spread = select(square(radius_m / drawn_m), radius_m / drawn_m, is_rain);
    let inside = ramp(0.5, 0.4, max(abs(within.x), max(abs(within.y), abs(within.z))));
    let clear = smoothstep(0.02, 0.08, distance_m / own.side_m);
    let opacity = own.opacity * spread * mix(0.4, 1.6, look.z) * inside * clear;
    var radiance: vec3<f32>;
    if is_rain {
        radiance = drop_radiance(centre_m);
    } else {
        radiance = sunk_light(centre_m);
    }
    let corner = select(vec2(select(-1.733, 1.733, index % 3u == 1u), -1.0), vec2(0.0, 2.0), index % 3u == 2u);
    let offset_m = cross(centre_m / distance_m, up) * drawn_m * corner.x + (up * drawn_m + 0.5 * streak_m) * corner.y;
    let color = vec4(radiance * daylight.exposure, saturate(opacity));
    let hollow = f32(own.kind == RISING) * smoothstep(0.7, 0.95, spread);
    return MotePoint(to_clip(centre_m + offset_m), corner, color, hollow);
}

@fragment
fn draw_mote(point: MotePoint) -> @location(0) vec4<f32> {
    let out = dot(point.corner, point.corner);
    let rim = saturate(5.0 - 5.0 * out) * (0.12 + out * (0.7 + 0.3 * point.corner.y));
    return vec4(point.color.rgb, 1.0) * point.color.a * mix(saturate(1.0 - out), rim, point.hollow);
}
