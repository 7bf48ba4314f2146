// Trees and bushes: cards that face the camera, one to a cell of a fixed grid. They are scenery,
// and no query knows of them.

import package::bindings::frame::{clamped, patterns, view};
import package::bindings::lighting::{land, shade};
import package::bindings::sea::{coast, waves};
import package::camera::to_clip;
import package::generated::{CROWN_LAYER, PATTERN_TEXELS, PLOT_CELLS, STONE_LAYER, TREE_CELL_M};
import package::light::{KEY_LIGHT, ambient_light, key_light, light_at};
import package::math::{PI, UP, ramp, square};
import package::patterns::lookup::{layer_sample, pattern_at};
import package::random::random3;
import package::reflection::to_mirror;
import package::scene::{IN_AIR, to_scene};
import package::sea::cascade::place_of;
import package::sea::ground::ground_at;
import package::sea::site::{drawn_level, site_at};
import package::sky::air::{air_transmittance, through_air};
import package::terrain::maps::sample_map;

struct TreePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    // In the crown's radii, from its centre. The trunk runs down to `foot`.
    @location(1) corner: vec2<f32>,
    @location(2) @interpolate(flat) foot: f32,
    @location(3) @interpolate(flat) kind: vec2<f32>,
    @location(4) @interpolate(flat) albedo: vec3<f32>,
    @location(5) @interpolate(flat) key_lux: vec3<f32>,
    // How much the neighbours crowd it.
    @location(6) @interpolate(flat) crowded: f32,
    // The haze that lies before it, and what that lets through.
    @location(7) @interpolate(flat) haze: vec3<f32>,
    @location(8) @interpolate(flat) through: vec3<f32>,
}

fn card_axes(toward: vec3<f32>) -> mat3x3<f32> {
    let right = normalize(cross(toward, UP) + 0.01 * view.camera.right);
    return mat3x3(right, cross(right, toward), -toward);
}

// `plot` is in cells from the world's origin. A missing tree has no area.
fn tree_point(plot: vec2<i32>, index: u32, is_mirrored: bool) -> TreePoint {
    let tree = i32(index / 4u);
    let cell = plot + vec2(tree % PLOT_CELLS, tree / PLOT_CELLS);
    let random = random3(vec3(cell, 27));
    let position_m = vec2<f32>(cell * TREE_CELL_M - waves.anchor_m) + random.xy * f32(TREE_CELL_M);
    let cover = sample_map(shade, position_m, 0.0);
    let in_range = saturate(4.0 - 4.0 * distance(position_m, view.eye_m.xz) / land.tree_range_m);
    if random.z >= cover.z * 1.05 * in_range - 0.01 {
        return TreePoint();
    }
    let ground_m = ground_at(position_m) - coast.sea_m;
    if ground_m < drawn_level(site_at(place_of(position_m))) + 0.5 {
        return TreePoint();
    }
    let shape = random3(vec3(cell, 28));
    // The edge of a wood is bushes.
    let radius_m = mix(1.0, 3.2, smoothstep(0.2, 0.9, cover.z)) * mix(0.65, 1.5, square(shape.x));
    let height_m = radius_m * mix(0.3, mix(0.55, 1.4, square(shape.y)), square(cover.z));
    let centre_m = vec3(position_m.x, ground_m + height_m, position_m.y) - view.eye_m;
    let seen_m = select(centre_m, centre_m + UP * 2.0 * (view.eye_m.y - view.mirror_m), is_mirrored);
    let distance_m = length(seen_m);
    let axes = card_axes(seen_m / distance_m);
    let foot = -height_m * axes[1].y / radius_m - 0.3;
    let corner = vec2(f32(index & 1u) * 2.0 - 1.0, select(min(foot, -1.0), 1.0, (index & 2u) == 2u));
    let relative_m = centre_m + axes * vec3(corner * vec2(1.0, mix(0.9, 1.25, shape.y * axes[1].y)), 0.0) * radius_m;

    let tint = random3(vec3(cell, 29));
    let stand = pattern_at(land.patterns[0], position_m, 4.0).w;
    let yellowness = saturate(square(tint.x) * 0.5 + 0.2 * stand + 0.2);
    let albedo = mix(vec3(0.024, 0.048, 0.02), vec3(0.085, 0.11, 0.028), yellowness) * mix(0.85, 1.25, tint.y);
    let clip = select(to_clip(relative_m), to_mirror(relative_m), is_mirrored);
    let through = air_transmittance(view.eye_m.y, ground_m, distance_m);
    let haze = through_air(vec3(0.0), seen_m / distance_m, distance_m);
    let key_lux = light_at(KEY_LIGHT, centre_m).illuminance;
    let kind = floor(vec2(shape.z, tint.z) * 2.0);
    return TreePoint(clip, relative_m, corner, foot, kind, albedo, key_lux, cover.z, haze, through);
}

@vertex
fn tree_vertex(@location(0) plot: vec2<i32>, @builtin(vertex_index) index: u32) -> TreePoint {
    return tree_point(plot, index, false);
}

@vertex
fn mirrored_tree_vertex(@location(0) plot: vec2<i32>, @builtin(vertex_index) index: u32) -> TreePoint {
    return tree_point(plot, index, true);
}

// Discards the gaps. The result has passed through the air.
fn tree_radiance(point: TreePoint) -> vec3<f32> {
    let texels = length(dpdx(point.corner)) * view.sharpness * f32(PATTERN_TEXELS) * 0.25;
    let mip = log2(max(texels, 1.0));
    // From close by, single leaves break up the baked crown's texels.
    var leaves = vec4(0.0);
    if mip == 0.0 {
        leaves = layer_sample(STONE_LAYER, point.corner * 1.7 + point.kind * 0.3, 0.0) * ramp(1.0, 0.4, texels);
    }
    let place = (point.kind + saturate((point.corner + 0.03 * leaves.xy) * 0.5 + 0.5)) * 0.5;
    let crown = textureSampleLevel(patterns, clamped, place, CROWN_LAYER, min(mip, 6.0));
    var radiance = vec3(0.05, 0.04, 0.03) / PI * (0.5 * ambient_light() + 0.1 * point.key_lux);
    let is_beside_trunk = abs(point.corner.x - 0.04 * sin(3.0 * point.corner.y)) > 0.045;
    if crown.a > 0.42 && point.corner.y > -1.0 {
        let leaf = crown.xyz / crown.a * vec3(1.0, 1.0, exp(0.7 * leaves.z - leaves.w)) + vec3(0.3 * leaves.yx, 0.0);
        let ray = normalize(point.relative_m);
        let normal = card_axes(ray) * vec3(leaf.xy, sqrt(saturate(1.0 - dot(leaf.xy, leaf.xy))));
        let open = leaf.z * mix(1.0, smoothstep(-1.3, 0.5, normal.y + 0.6 * point.corner.y), 0.7 * point.crowded);
        // Leaves let some light through, and it comes out yellower.
        let backlit = vec3(0.3, 0.32, 0.1) * square(saturate(dot(ray, key_light().toward)));
        let lit = saturate(dot(normal, key_light().toward) * 1.1 + 0.12) + backlit;
        radiance = point.albedo / PI * open * (1.5 * point.key_lux * lit + ambient_light() * (1.0 + 0.5 * normal.y));
    } else if is_beside_trunk || point.corner.y > 0.0 || point.corner.y < point.foot {
        discard;
    }
    return radiance * point.through + point.haze;
}

@fragment
fn draw_tree(point: TreePoint) -> @location(0) vec4<f32> {
    return to_scene(tree_radiance(point), IN_AIR);
}

@fragment
fn draw_mirrored_tree(point: TreePoint) -> @location(0) vec4<f32> {
    let radiance = tree_radiance(point);
    if point.relative_m.y + view.eye_m.y < view.mirror_m {
        discard;
    }
    return to_scene(radiance, IN_AIR);
}

@fragment
fn draw_tree_data(point: TreePoint) -> @location(0) vec4<f32> {
    _ = tree_radiance(point);
    return vec4(0.0, 0.0, -1.0, 0.0);
}
