// An open punt of five boards, a row of piles, and a row of floats.

struct Scene {
    view_projection: mat4x4<f32>,
    eye: vec3<f32>,
    punt: vec3<f32>,
    punt_size: vec3<f32>,
    toward_sun: vec3<f32>,
    sun: vec3<f32>,
    sky: vec3<f32>,
    is_mirror: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) light: vec3<f32>,
    @location(1) height_m: f32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    var middle = vec3(-4.0, -2.0, 12.0 - 2.0 * f32(instance));
    var size = vec3(0.5, 7.0, 0.5);
    var color = vec3(0.6, 0.55, 0.45);
    if instance < 5u {
        let side = array(vec3f(1, 0, 0), vec3f(-1, 0, 0), vec3f(0, 0, 1), vec3f(0, 0, -1), vec3f(0, -1, 0))[instance];
        middle = scene.punt + side * (scene.punt_size - 0.1) / 2.0;
        size = mix(scene.punt_size, vec3(0.1), abs(side));
        color = vec3(0.55, 0.3, 0.12);
    } else if instance >= 10u {
        middle = vec3(3.5, 0.0, 19.0 - 1.5 * f32(instance));
        middle.y = scene.eye.y + waterline_height(middle.xz - scene.eye.xz);
        size = vec3(0.35);
        color = vec3(0.9, 0.15, 0.03);
    }
    let axis = index / 12u;
    var on_cube: vec3<f32>;
    on_cube[axis] = f32(index / 6u % 2u) - 0.5;
    on_cube[(axis + 1u) % 3u] = f32((0x32u >> (index % 6u)) & 1u) - 0.5;
    on_cube[(axis + 2u) % 3u] = f32((0x2cu >> (index % 6u)) & 1u) - 0.5;
    var normal: vec3<f32>;
    normal[axis] = 2.0 * on_cube[axis];
    let falling = scene.sun * saturate(dot(normal, scene.toward_sun)) + scene.sky * (0.7 + 0.3 * normal.y);
    let position = middle + on_cube * size;
    return Corner(scene.view_projection * vec4(position - scene.eye, 1.0), color * falling / 3.14159, position.y);
}

@fragment
fn lit(corner: Corner) -> @location(0) vec4<f32> {
    if scene.is_mirror == 1.0 && corner.height_m < 0.0 {
        discard;
    }
    return vec4(corner.light, 1.0);
}
