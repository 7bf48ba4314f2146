// Trees and bushes: cards that face the camera, one to a cell of a fixed grid. They are scenery,
// and no query knows of them.

import package::bindings::frame::{clamped, patterns, view};
import package::bindings::lighting::{land, shade};
import package::bindings::sea::{coast, waves};
import package::camera::to_clip;
import package::generated::{CROWN_LAYER, PATTERN_TEXELS, PLOT_CELLS, STONE_LAYER, TREE_CELL_M};
import package::light::{KEY_LIGHT, ambient_light, key_light, lamplight_at, light_at, mean_direct_light};
import package::math::{PI, UP, ramp, square};
import package::patterns::lookup::{layer_sample, pattern_at};
import package::random::random3;
import package::reflection::to_mirror;
import package::scene::{IN_AIR, to_scene};
import package::sea::cascade::place_of;
import package::sea::ground::ground_at;
import package::sea::site::{drawn_level, site_at};
import package::sky::air::{air_lets_through, through_air};
import package::terrain::boulders::{BOULDER_RANGE_M, boulder_at, boulder_radius_m};
import package::terrain::maps::sample_map;
import package::terrain::materials::{DARK_ROCK, PALE_ROCK};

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
    // The haze that lies before it, with what lamps add; and what that lets through.
    @location(7) @interpolate(flat) haze: vec3<f32>,
    @location(8) @interpolate(flat) through: vec3<f32>,
}

fn card_axes(toward: vec3<f32>) -> mat3x3<f32> {
    let right = normalize(cross(toward, UP) + 0.01 * view.camera.right);
    return mat3x3(right, cross(right, toward), -toward);
}

// Its `kind` is -1 and its seed, and its `foot` is where the wet part ends.
fn boulder_point(centre_m: vec3<f32>, radius_m: f32, index: u32, above_water_m: f32, shape: vec3<f32>) -> TreePoint {
    let distance_m = length(centre_m);
    let ray = centre_m / distance_m;
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let relative_m = centre_m + card_axes(ray) * vec3(corner * vec2(1.3, 0.85), 0.5) * radius_m;
    let wet_to = (0.25 + 0.3 * waves.significant_height_m - above_water_m) / radius_m;
    let albedo = mix(DARK_ROCK, PALE_ROCK, 0.25 + 0.6 * fract(31.0 * shape.z));
    let kind = vec2(-1.0, floor(4096.0 * shape.x));
    let key_lux = light_at(KEY_LIGHT, centre_m).illuminance;
    let through = air_lets_through(ray, distance_m);
    let haze = through_air(albedo / PI * lamplight_at(centre_m), ray, distance_m);
    return TreePoint(to_clip(relative_m), relative_m, corner, wet_to, kind, albedo, key_lux, 0.0, haze, through);
}

// `plot` is in cells from the world's origin. A missing tree has no area.
fn tree_point(plot: vec2<i32>, index: u32, is_mirrored: bool) -> TreePoint {
    let tree = i32(index / 4u);
    let cell = plot + vec2(tree % PLOT_CELLS, tree / PLOT_CELLS);
    let random = random3(vec3(cell, 27));
    let position_m = vec2<f32>(cell * TREE_CELL_M - waves.anchor_m) + random.xy * f32(TREE_CELL_M);
    let cover = sample_map(shade, position_m, 0.0);
    let in_range = saturate(4.0 - 4.0 * distance(position_m, view.eye_m.xz) / land.tree_range_m);
    let is_wooded = random.z < cover.z * 1.05 * in_range - 0.01;
    let nearness = saturate(4.0 - 4.0 * distance(position_m, view.eye_m.xz) / BOULDER_RANGE_M);
    if !is_wooded & (is_mirrored | (nearness == 0.0)) {
        return TreePoint();
    }
    let ground_m = ground_at(position_m) - coast.sea_m;
    let site = site_at(place_of(position_m));
    let above_water_m = ground_m - drawn_level(site);
    let shape = random3(vec3(cell, 28));
    let boulder_m = boulder_radius_m(above_water_m, cover.y, site.inland, shape) * nearness * f32(!is_mirrored);
    if boulder_m > 0.0 {
        let centre_m = vec3(position_m.x, ground_m + 0.25 * boulder_m, position_m.y) - view.eye_m;
        return boulder_point(centre_m, boulder_m, index, above_water_m + 0.25 * boulder_m, shape);
    }
    if !is_wooded | (above_water_m < 0.5) {
        return TreePoint();
    }
    // The edge of a wood is bushes.
    let stands = pattern_at(land.patterns[1], position_m, 3.0);
    let grown = exp(0.22 * stands.y) * mix(0.6, 1.6, square(shape.x));
    let radius_m = mix(1.0, 3.3, smoothstep(0.2, 0.9, cover.z)) * grown;
    let height_m = radius_m * mix(0.1, mix(0.45, 1.3, square(square(shape.y))), square(cover.z));
    let centre_m = vec3(position_m.x, ground_m + height_m, position_m.y) - view.eye_m;
    let seen_m = select(centre_m, centre_m + UP * 2.0 * (view.eye_m.y - view.mirror_m), is_mirrored);
    let distance_m = length(seen_m);
    let axes = card_axes(seen_m / distance_m);
    let foot = -height_m * axes[1].y / radius_m - 0.3;
    let corner = vec2(f32(index & 1u) * 2.0 - 1.0, select(min(foot, -1.0), 1.0, (index & 2u) == 2u));
    // Crowns are wide and run into each other, but for a few that stand above the rest.
    let spread = mix(vec2(1.45, 1.0), vec2(0.9, 1.4), square(square(shape.y))) + vec2(0.0, 0.6 * (1.0 - axes[1].y));
    let relative_m = centre_m + axes * vec3(corner * spread, 0.0) * radius_m;

    let tint = random3(vec3(cell, 29));
    let stand = pattern_at(land.patterns[0], position_m, 4.0).w;
    let yellowness = saturate(square(square(tint.x)) * 0.45 + 0.17 * stand + 0.1 * stands.w + 0.2);
    let albedo = mix(vec3(0.032, 0.05, 0.028), vec3(0.088, 0.1, 0.04), yellowness) * mix(0.85, 1.25, tint.y);
    let clip = select(to_clip(relative_m), to_mirror(relative_m), is_mirrored);
    let through = air_lets_through(centre_m / length(centre_m), distance_m);
    let haze = through_air(0.5 * albedo / PI * lamplight_at(centre_m), seen_m / distance_m, distance_m);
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
    if point.kind.x < 0.0 {
        let boulder = boulder_at(point.corner, i32(point.kind.y), texels * 4.0 / f32(PATTERN_TEXELS));
        let normal = card_axes(normalize(point.relative_m)) * boulder.xyz;
        let wet = mix(0.4, 1.0, smoothstep(-0.2, 0.2, point.corner.y - point.foot));
        let direct = point.key_lux * saturate(dot(normal, key_light().toward));
        let falling = direct + ambient_light() * (0.55 + 0.45 * normal.y);
        radiance = point.albedo / PI * boulder.w * wet * falling * smoothstep(-1.1, 0.0, point.corner.y);
        if all(boulder.xyz == vec3(0.0)) {
            discard;
        }
    } else if crown.a > 0.42 && point.corner.y > -1.0 {
        let leaf = crown.xyz / crown.a * vec3(1.0, 1.0, exp(0.7 * leaves.z - leaves.w)) + vec3(0.3 * leaves.yx, 0.0);
        let ray = normalize(point.relative_m);
        let own = card_axes(ray) * vec3(leaf.xy, sqrt(saturate(1.0 - dot(leaf.xy, leaf.xy))));
        // In a closed canopy only the top of each crown shows.
        let normal = normalize(own + UP * 0.55 * point.crowded);
        let open = leaf.z * mix(1.0, smoothstep(-1.3, 0.5, normal.y + 0.6 * point.corner.y), 0.7 * point.crowded);
        // Leaves let some light through, and it comes out yellower.
        let backlit = vec3(0.3, 0.32, 0.1) * square(saturate(dot(ray, key_light().toward)));
        let lit = saturate(dot(normal, key_light().toward) * 1.1 + 0.12) + backlit;
        radiance = point.albedo / PI * open * (1.5 * point.key_lux * lit + ambient_light() * (1.0 + 0.5 * normal.y));
        // Light that has bounced among the leaves keeps the shade from being black.
        radiance += point.albedo / PI * sqrt(leaf.z) * (0.07 * mean_direct_light() + 0.2 * ambient_light());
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
