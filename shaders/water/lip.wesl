// Lights a lip: a thick sheet of water, streaked with air, that mirrors the sky and lets green light through.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea_detail::{foam, water};
import package::generated::{LIP_LIFE, NOISE_LAYER, WATER_INDEX};
import package::light::{ambient_light, light_count, open_light_at};
import package::math::{PI, UP, ramp, square, upward};
import package::patterns::lookup::{layer_sample, pattern_at};
import package::scene::{IN_AIR, to_scene};
import package::sky::air::{sky_toward, through_air};
import package::water::body::{breaker_glow, through_breaker, through_surface};
import package::water::foam_light::light_on_foam;
import package::water::lip_shape::LipPoint;
import package::water::optics::fresnel;

@fragment
fn draw_lip(point: LipPoint) -> @location(0) vec4<f32> {
    let along = point.state.x;
    let progress = point.state.y;
    let distance_m = length(point.relative_m);
    let ray = point.relative_m / distance_m;
    let blur = length(fwidth(point.streaks)) * view.sharpness * 0.5;
    let ropes = layer_sample(NOISE_LAYER, 0.5 * point.streaks, 0.5 * blur);
    let threaded = 2.0 * point.streaks + vec2(0.2, -0.12) * along + 0.004 * ropes.y;
    let threads = layer_sample(NOISE_LAYER, threaded, 2.0 * blur);
    let wrinkled_m = point.relative_m.xz + view.eye_m.xz + (point.relative_m.y + view.eye_m.y) * vec2(0.7, -0.6);
    let wrinkles = pattern_at(foam.lace[1], wrinkled_m, distance_m * view.pixel_angle);
    let sideways = 0.1 * ropes.w + 0.1 * threads.y + 0.08 * threads.z + 0.08 * wrinkles.y + 0.04 * wrinkles.z;
    var normal = normalize(normalize(point.normal) + point.across * sideways + UP * 0.1 * wrinkles.w);
    normal = normalize(normal - ray * max(dot(normal, ray) + 0.05, 0.0));

    let uneven = exp(0.22 * ropes.y + 0.2 * threads.w + 0.14 * threads.x + 0.1 * threads.z + 0.12 * wrinkles.y);
    let path_m = (3.0 + 5.0 * point.state.z + 4.0 * ramp(0.6, -0.1, along)) * uneven;
    let through = through_breaker(path_m);
    let mirrored = reflect(ray, normal);
    let ambient = ambient_light();
    var glow = ambient * 0.35 / PI;
    var entering = 0.93 * ambient;
    var on_foam = ambient * (0.9 + 0.2 * normal.y);
    var glints = vec3(0.0);
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = open_light_at(index, point.relative_m);
        glow += breaker_glow(light, ray, normal);
        entering += through_surface(light);
        on_foam += light_on_foam(light, normal) + 0.2 * light.illuminance * saturate(-dot(normal, light.toward));
        glints += light.illuminance * 25.0 * pow(saturate(dot(mirrored, light.toward)), 300.0);
    }
    let body = water.reflectance * entering * (1.0 - through.g) + glow * through;
    // The underside, and whatever looks down, mirrors more water.
    let roofed = point.state.w * mix(0.6, 1.0, smoothstep(-0.5, 0.0, normal.y));
    let in_sky = (1.0 - roofed) * smoothstep(-0.15, 0.1, mirrored.y);
    let seen = mix(0.9 * body, sky_toward(upward(mirrored), 0.1) + glints * (1.0 - point.state.w), in_sky);
    let clear = mix(body, seen, fresnel(max(-dot(normal, ray), 0.12), WATER_INDEX));

    // Air gets in at the tip, and works its way up in streaks.
    let grain = dot(ropes.yx, vec2(0.35, 0.4)) + dot(threads.xz, vec2(0.5, 0.25)) + dot(wrinkles.xz, vec2(0.55, 0.2));
    let aerated = 4.2 * square(saturate(along)) - 2.0 + 2.6 * smoothstep(0.9, 2.0, progress) - 0.7 * point.state.w;
    let white = square(smoothstep(-2.6, 2.4, grain + aerated));
    let albedo = water.foam_color * (0.72 + 0.08 * wrinkles.z + 0.08 * threads.x + 0.07 * ropes.w);
    let radiance = mix(clear, on_foam * albedo / PI, white);
    let whole = smoothstep(-0.3, 0.4, min(6.0 * (0.86 - along), 4.0 * (LIP_LIFE - 0.5 - progress)) + grain);
    let opacity = whole * smoothstep(-0.25, 0.1, along) * smoothstep(0.0, 0.12, progress) * saturate(6.0 * point.share);
    let color = vec4(to_scene(through_air(radiance, ray, distance_m), IN_AIR).rgb, 1.0) * opacity;
    if (opacity < 0.1) | (daylight.eye_depth_m > 0.0) {
        discard;
    }
    return color;
}
