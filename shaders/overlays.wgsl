// What makes the contract visible: floats at positions that the CPU gives, the mesh's edges, and
// the water with something other than light on it.

struct MarkerPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) normal: vec3<f32>,
}

// A ball as bands of quads, two triangles each.
@vertex
fn marker_vertex(@builtin(vertex_index) index: u32, @location(0) centre_m: vec3<f32>, @location(1) radius_m: f32) -> MarkerPoint {
    let quad = index / 6u;
    let corner = vec2((0x32u >> (index % 6u)) & 1u, (0x2cu >> (index % 6u)) & 1u);
    let angles = vec2<f32>(vec2(quad % MARKER_SIDES, quad / MARKER_SIDES) + corner) * TAU / f32(MARKER_SIDES);
    let normal = vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    return MarkerPoint(to_clip(centre_m + normal * radius_m), normal);
}

// Orange above its centre and white below, so any white that shows is a gap in the contract.
@fragment
fn draw_marker(point: MarkerPoint) -> @location(0) vec4<f32> {
    let normal = normalize(point.normal);
    let albedo = select(vec3(0.8), vec3(0.8, 0.14, 0.02), normal.y > 0.0);
    let falling = light.sun * (1.0 - sky.shaded_share) * saturate(dot(normal, sky.sun)) + light.sky_irradiance * (0.65 + 0.35 * normal.y);
    return to_scene(albedo / PI * falling, point.clip.z, light.eye_depth_m > 0.0);
}

// Drawn a little nearer than the water, so that its own triangles do not hide it.
@vertex
fn wire_vertex(tile: Tile, @builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return water_point(tile, instance, index).clip * vec4(1.0, 1.0, 1.02, 1.0);
}

@fragment
fn draw_wire() -> @location(0) vec4<f32> {
    return vec4(vec3(1.0, 0.6, 0.1) * 0.5 * SCENE_SCALE, 0.5);
}

// The last of these colours the drawn height less the true one: red is a pixel or more too high, and blue too low.
@fragment
fn inspect_water(point: WaterPoint) -> @location(0) vec4<f32> {
    let setting = setting_of(point);
    let facet = facet_at(point, setting);
    var color: vec3<f32>;
    switch view.inspection {
        case 0u: {
            var level = 0u;
            while level < mesh.level_count && any(abs(point.source_m - mesh.levels[level].centre_m) > vec2(f32(mesh.half_cells) * mesh.levels[level].spacing_m)) {
                level++;
            }
            let hue = 0.5 + 0.45 * cos(2.4 * f32(level) + vec3(0.0, 2.1, 4.2));
            color = hue * hue * (0.55 - 0.3 * morph_at(min(level, mesh.level_count - 1u), point.source_m)) * (1.0 + facet.slope.x);
        }
        case 1u: {
            color = from_srgb(normal_of(facet.slope).xzy * 0.5 + 0.5);
        }
        case 2u: {
            color = vec3(froth_at(point, setting, facet, 1e4).cover + 0.01);
        }
        default: {
            let position_m = point.relative_m + view.eye_m;
            let gap_m = position_m.y - INLAND_LIFT_M * setting.inshore.site.inland - height_at(position_m.xz);
            let pixels = gap_m / (length(point.relative_m) * view.pixel_angle);
            color = mix(vec3(0.3), select(vec3(0.0, 0.08, 0.8), vec3(0.8, 0.02, 0.0), pixels > 0.0), saturate(abs(pixels)));
        }
    }
    return unless_hidden(setting, to_scene(color * SCENE_SCALE / light.exposure, point.clip.z, false));
}
