// Draws each lamp itself. However small it is, it gives the picture all the light that it sends to the eye.

import package::bindings::frame::view;
import package::bindings::lighting::lamps;
import package::bindings::sea_detail::water;
import package::camera::{lens_is_wet, to_clip};
import package::light::in_beam;
import package::math::{PI, square, tap_of_four};
import package::scene::{IN_AIR, IN_WATER, to_scene};
import package::sky::air::air_lets_through;

struct GlassPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

@vertex
fn glass_vertex(@builtin(instance_index) index: u32, @builtin(vertex_index) corner: u32) -> GlassPoint {
    let lamp = lamps[index];
    let distance_m = length(lamp.position_m) + 1e-3;
    let ray = lamp.position_m / distance_m;
    let radius_m = max(1.5 * lamp.radius_m, 1.6 * distance_m * view.pixel_angle);
    // From outside its beam, its glass still glows.
    let share = max(in_beam(lamp, ray), 0.02 * (1.0 - max(lamp.edge, 0.0)));
    let is_wet = lens_is_wet(ray);
    let sunk_m = select(min(lamp.depth_m / max(-ray.y, 0.66), distance_m), distance_m, is_wet);
    let through = air_lets_through(ray, distance_m - sunk_m) * exp(-(water.absorption + water.scattering) * sunk_m);
    let radiance = lamp.intensity_cd * share * through * 3.0 / (PI * square(radius_m));
    // It is drawn a little nearer, so that whatever it is fixed to does not hide it.
    let nearer = max(1.0 - (0.3 + 2.0 * lamp.radius_m) / distance_m, 0.5);
    let across_m = (view.camera.right * tap_of_four(corner).x + view.camera.up * tap_of_four(corner).y) * radius_m;
    let color = to_scene(radiance, select(IN_AIR, IN_WATER, is_wet));
    return GlassPoint(to_clip((lamp.position_m + across_m) * nearer), tap_of_four(corner), min(color, vec4(2e4)));
}

@fragment
fn draw_glass(point: GlassPoint) -> @location(0) vec4<f32> {
    return vec4(point.color.rgb * square(saturate(1.0 - dot(point.corner, point.corner))), point.color.a);
}
