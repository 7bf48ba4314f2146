// Draws bodies and flotsam: as they are, upside down for the water to reflect, and as shadows.

import package::bindings::frame::view;
import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::camera::{lens_is_wet, to_clip};
import package::features::AFLOAT;
import package::generated::{CORD, WATER_INDEX};
import package::hulls::map::{cast_down, to_wake_map, wake_texel_m};
import package::hulls::mask::is_dry;
import package::light::{Light, ambient_light, dimmed, light_count, mean_direct_light, open_light_at, shadow_at};
import package::math::{PI, TAU, UP, ramp, rotate, square, upward};
import package::models::materials::coat_of;
import package::motion::MovingPoint;
import package::reflection::{mirrored_in, solid_to_mirror};
import package::scene::solid_to_scene;
import package::sky::air::sky_toward;
import package::water::body::through_surface;
import package::water::optics::fresnel;

struct ModelInstance {
    // From the camera, and the scale.
    @location(0) placing: vec4<f32>,
    @location(1) rotation: vec4<f32>,
    // The water about it: its slope, and its height above the origin. Then the body's number plus 1, or 0 for flotsam.
    @location(2) water: vec4<f32>,
    // The first two, at the time that motion is measured from.
    @location(3) previous_placing: vec4<f32>,
    @location(4) previous_rotation: vec4<f32>,
    // Its yard's turn, how full its sail is, the phase of the cloth's flapping, and how hard that is.
    @location(11) sail: vec4<f32>,
}

struct ModelVertex {
    @location(5) own_m: vec3<f32>,
    @location(6) normal: vec3<f32>,
    @location(7) albedo: vec3<f32>,
    @location(8) place: vec2<f32>,
    @location(9) finish: u32,
    // How far it swings with the yard, and how far the full sail bellies there.
    @location(10) rig: vec2<f32>,
}

struct ModelPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    @location(1) own_m: vec3<f32>,
    @location(2) normal: vec3<f32>,
    @location(3) albedo: vec3<f32>,
    @location(4) place: vec2<f32>,
    @location(5) @interpolate(flat) finish: u32,
    @location(6) above_water_m: f32,
    @location(7) @interpolate(flat) instance: f32,
}

// A vertex's position and normal, once its sail has filled or luffed and its yard has swung.
fn rigged(sail: vec4<f32>, vertex: ModelVertex) -> mat2x3<f32> {
    // Ripples run across slack cloth from its weather edge.
    let across = vertex.own_m.x * select(1.0, -1.0, sail.x > 0.0);
    let phases = TAU * sail.z * vec2(7.0, 11.0) - across * vec2(1.9, 3.7) + vertex.own_m.y * vec2(0.5, -1.1);
    let flapping = vertex.rig.y * sail.w * mix(0.3, 0.008, sail.y) * vec2(1.0, 0.4);
    let slack_m = vertex.own_m + vec3(0.0, 0.0, vertex.rig.y * (1.0 - sail.y) + dot(flapping, sin(phases)));
    let rippled = flapping * cos(phases);
    let slope = vec2(dot(rippled, vec2(1.9, 3.7)) * select(-1.0, 1.0, sail.x > 0.0), dot(rippled, vec2(0.5, -1.1)));
    let bellied = vertex.normal.xy * select(1.0, sail.y, vertex.rig.y > 0.0);
    let normal = vec3(bellied - slope * vertex.normal.z, vertex.normal.z);
    let swing = vec4(0.0, sin(0.5 * sail.x), 0.0, cos(0.5 * sail.x));
    let position_m = mix(slack_m, rotate(swing, slack_m), vertex.rig.x);
    return mat2x3(position_m, mix(normal, rotate(swing, normal), vertex.rig.x));
}

fn model_point(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var own = mat2x3(vertex.own_m, vertex.normal);
    if vertex.rig.x > 0.0 {
        own = rigged(instance.sail, vertex);
    }
    let arm_m = rotate(instance.rotation, own[0]) * instance.placing.w;
    let relative_m = instance.placing.xyz + arm_m;
    let above_water_m = arm_m.y - instance.water.z - dot(instance.water.xy, arm_m.xz);
    let normal = rotate(instance.rotation, own[1]);
    let clip = to_clip(relative_m);
    return ModelPoint(
        clip,
        relative_m,
        vertex.own_m,
        normal,
        vertex.albedo,
        vertex.place,
        vertex.finish,
        above_water_m,
        instance.water.w,
    );
}

// Rigging that is much thinner than a sample would show as a row of dots, so it is clipped away.
fn clip_unless_thin(instance: ModelInstance, vertex: ModelVertex, clip: vec4<f32>) -> vec4<f32> {
    let sample_m = length(instance.placing.xyz) * view.pixel_angle * square(view.sharpness);
    return select(clip, vec4(0.0, 0.0, -1.0, 1.0), vertex.finish == CORD && sample_m > 0.05 * instance.placing.w);
}

@vertex
fn model_motion_vertex(instance: ModelInstance, vertex: ModelVertex) -> MovingPoint {
    let point = model_point(instance, vertex);
    let arm_m = rotate(instance.previous_rotation, rigged(instance.sail, vertex)[0]) * instance.previous_placing.w;
    let clip = clip_unless_thin(instance, vertex, point.clip);
    return MovingPoint(clip, point.relative_m, instance.previous_placing.xyz + arm_m);
}

@vertex
fn model_vertex(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var point = model_point(instance, vertex);
    point.clip = clip_unless_thin(instance, vertex, point.clip);
    return point;
}

// Each is mirrored in the water that it floats in, so that its image starts at its waterline.
@vertex
fn mirrored_model_vertex(instance: ModelInstance, vertex: ModelVertex) -> ModelPoint {
    var point = model_point(instance, vertex);
    point.clip = mirrored_in(point.relative_m.y + view.eye_m.y - point.above_water_m, point.relative_m);
    return point;
}

// On the side that faces the eye. A model with no normals is shaded flat.
fn facing_normal(point: ModelPoint, to_eye: vec3<f32>) -> vec3<f32> {
    let plane = cross(dpdx(point.relative_m), dpdy(point.relative_m));
    let facing = select(-plane, plane, dot(plane, to_eye) > 0.0);
    let normal = select(facing, point.normal, dot(point.normal, point.normal) > 0.01);
    return select(-1.0, 1.0, dot(normal, facing) >= 0.0) * normal * inverseSqrt(max(dot(normal, normal), 1e-30));
}

// The shadow is looked up off the surface by a texel or so, or the surface would shade itself.
fn light_on_model(index: u32, relative_m: vec3<f32>, normal: vec3<f32>, is_sheer: bool) -> Light {
    let open = open_light_at(index, relative_m);
    let facing = dot(normal, open.toward);
    let clear_m = select(0.0, 0.04 + 1.3 * wake_texel_m(cast_down(relative_m).xy), AFLOAT);
    let shadow = shadow_at(index, relative_m + (normal * sign(facing) + open.toward) * clear_m);
    // Light that grazes cloth would draw the map's texels out into stripes.
    return dimmed(open, mix(shadow, 1.0, f32(is_sheer) * ramp(0.9, 0.4, abs(facing))));
}

fn model_radiance(point: ModelPoint, to_eye: vec3<f32>) -> vec3<f32> {
    let normal = facing_normal(point, to_eye);
    let blur_m = length(fwidth(point.own_m)) * 0.6 * view.sharpness;
    let blur = fwidth(point.place) * view.sharpness;
    let coat = coat_of(point.finish, point.albedo, point.place, blur, point.own_m, blur_m);
    let outside = select(1.0, 0.0, is_dry(point.relative_m + 0.04 * normal));
    let lapping_m = 0.03 * sin(5.0 * point.own_m.x + 3.0 * point.own_m.z);
    let wet = outside * ramp(0.16 + 0.1 * min(waves.significant_height_m, 2.0), 0.08, point.above_water_m + lapping_m);
    let depth_m = outside * max(-point.above_water_m, 0.0);
    let sunk = smoothstep(0.0, 0.05, depth_m);
    let gloss = max(coat.gloss, 0.9 * wet) * (1.0 - sunk);
    let mirrored = reflect(-to_eye, normal);
    let tightness = 8.0 + 90.0 * square(gloss);

    let from_sea = 0.05 * mean_direct_light() + 0.22 * ambient_light();
    var on_front = mix(from_sea, ambient_light(), 0.5 + 0.5 * normal.y);
    var on_back = on_front;
    var specular = sky_toward(upward(mirrored), 0.25) * mix(0.2, 1.0, smoothstep(-0.2, 0.2, mirrored.y));
    for (var index = 0u; index < light_count(); index++) {
        var light = light_on_model(index, point.relative_m, normal, coat.sheer > 0.0);
        // The surface bends it down, so that it only grazes a hull's side.
        let bent = -refract(-light.toward, UP, 1.0 / WATER_INDEX);
        light.illuminance = mix(light.illuminance, through_surface(light) / max(bent.y, 0.5), sunk);
        light.toward = mix(light.toward, bent, sunk);
        let facing = dot(normal, light.toward);
        let phong = pow(saturate(dot(mirrored, light.toward)), tightness) * (tightness + 1.0) / TAU;
        on_front += light.illuminance * saturate(facing) * (1.0 - 0.5 * coat.sheer);
        on_back += light.illuminance * saturate(-facing);
        specular += light.illuminance * phong * saturate(4.0 * facing);
    }
    let diffuse = coat.albedo * mix(1.0, 0.55, wet) / PI * (on_front + coat.sheer * on_back * (0.4 + coat.albedo));
    let reflectance = gloss * min(fresnel(dot(normal, to_eye), 1.5), 0.25);
    // Radiance falls by the square of the refractive index as it leaves the water.
    let leaving = mix(1.0, 1.0 / square(WATER_INDEX), sunk * f32(!lens_is_wet(-to_eye)));
    return diffuse * leaving * exp(-1.2 * water.fading * depth_m) + specular * reflectance;
}

@fragment
fn draw_model(point: ModelPoint) -> @location(0) vec4<f32> {
    return solid_to_scene(model_radiance(point, -normalize(point.relative_m)), point.relative_m);
}

@fragment
fn draw_mirrored_model(point: ModelPoint) -> @location(0) vec4<f32> {
    let image_m = point.relative_m - UP * 2.0 * point.above_water_m;
    let color = solid_to_mirror(model_radiance(point, -normalize(image_m) * vec3(1.0, -1.0, 1.0)), point.relative_m);
    if point.above_water_m < -0.05 {
        discard;
    }
    return color;
}

// For the data passes. A variance of -2 marks flotsam, and one of -3 less its number a body.
@fragment
fn draw_model_data(point: ModelPoint) -> @location(0) vec4<f32> {
    let normal = facing_normal(point, -point.relative_m);
    return vec4(normal.xz, -2.0 - point.instance, normal.y);
}

struct ShadowPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) height_m: f32,
}

@vertex
fn shadow_vertex(instance: ModelInstance, vertex: ModelVertex) -> ShadowPoint {
    let fallen = cast_down(model_point(instance, vertex).relative_m);
    return ShadowPoint(to_wake_map(fallen.xy), select(fallen.z, 0.0, vertex.finish == CORD));
}

@fragment
fn draw_shadow(point: ShadowPoint) -> @location(0) vec4<f32> {
    return vec4(0.0, 0.0, 0.0, point.height_m);
}
