// Draws the ground: as it is, and upside down for the water to reflect.

import package::bindings::frame::view;
import package::bindings::lighting::{land, shade};
import package::bindings::marked_terrain::marked_scene;
import package::bindings::sea::{coast, waves};
import package::bindings::sea_detail::water;
import package::bindings::terrain::relief;
import package::camera::{on_subpixel_grid, to_clip, unproject};
import package::generated::{GROUND_CELLS, WATER_INDEX};
import package::light::{
    KEY_LIGHT, ambient_light, dimmed, lamp_light, light_at, light_count, mean_direct_light, open_light_at,
};
import package::math::{PI, UP, ramp, upward};
import package::patterns::lookup::pattern_at;
import package::reflection::{solid_to_mirror, to_mirror, with_mirror};
import package::scene::solid_to_scene;
import package::sea::cascade::place_of;
import package::sea::ground::ground_at;
import package::sea::site::{Site, drawn_level, site_at};
import package::sea::surf::{Inshore, inshore_at};
import package::sky::air::sky_toward;
import package::terrain::maps::sample_map;
import package::terrain::materials::{Material, material_at};
import package::water::body::{key_beam, soft_shadow_under_water, through_surface};
import package::water::caustics::caustics_at;
import package::water::optics::fresnel;
import package::water::slopes::ripple_share;
import package::water::swash::rim_depth_m;

// In the scene's alpha.
const UNSHADED = 2.0;
const DEPTH_STEPS = 40.0;

struct GroundTile {
    // From the anchor.
    @location(0) corner_m: vec2<f32>,
    @location(1) spacing_m: f32,
}

struct GroundPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
}

// An odd vertex slides onto its even neighbour before the next level takes over.
fn ground_point(tile: GroundTile, index: u32, morph_cells: vec2<f32>) -> vec3<f32> {
    let cell = vec2(i32(index) % (GROUND_CELLS + 1), i32(index) / (GROUND_CELLS + 1));
    let range_m = length(vec3(tile.corner_m + vec2<f32>(cell) * tile.spacing_m - view.eye_m.xz, land.clearance_m));
    let morph = saturate((range_m / tile.spacing_m - morph_cells.x) / (morph_cells.y - morph_cells.x));
    let position_m = tile.corner_m + (vec2<f32>(cell) - vec2<f32>(cell & vec2(1)) * morph) * tile.spacing_m;
    return vec3(position_m.x, ground_at(position_m) - coast.sea_m, position_m.y) - view.eye_m;
}

@vertex
fn ground_vertex(tile: GroundTile, @builtin(vertex_index) index: u32) -> GroundPoint {
    let relative_m = ground_point(tile, index, land.morph_cells);
    return GroundPoint(on_subpixel_grid(to_clip(relative_m)), relative_m);
}

@vertex
fn mirrored_ground_vertex(tile: GroundTile, @builtin(vertex_index) index: u32) -> GroundPoint {
    let relative_m = ground_point(tile, index, land.mirror_morph_cells);
    return GroundPoint(to_mirror(relative_m), relative_m);
}

fn ground_blur_m(relative_m: vec3<f32>) -> f32 {
    let sides_m = vec2(length(dpdx(relative_m)), length(dpdy(relative_m))) * view.sharpness + 1e-6;
    return pow(min(sides_m.x, sides_m.y), 0.65) * pow(max(sides_m.x, sides_m.y), 0.35);
}

// Trees shade the ground under them, which from afar stands for the trees themselves.
fn light_on_ground(material: Material, cover: vec4<f32>, relative_m: vec3<f32>) -> vec3<f32> {
    let canopy = cover.z * mix(0.7, 0.25, smoothstep(0.7, 1.0, length(relative_m.xz) / land.tree_range_m));
    let bounced = 0.07 * (mean_direct_light() + ambient_light()) * (1.0 - material.normal.y);
    let occlusion = (1.0 - 0.6 * max(cover.w, 0.0)) * material.open * (1.0 - 0.6 * canopy);
    var falling = (ambient_light() * (0.5 + 0.5 * material.normal.y) + bounced) * occlusion;
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = light_at(index, relative_m);
        falling += light.illuminance * saturate(dot(material.normal, light.toward)) * (1.0 - canopy);
    }
    return falling;
}

// Little of what the water scatters is lost, but it blurs the caustics.
fn light_on_bed(material: Material, relative_m: vec3<f32>, depth_m: f32, blur_m: f32, ruffled: f32) -> vec3<f32> {
    let beam = key_beam();
    let key = dimmed(open_light_at(KEY_LIGHT, relative_m), soft_shadow_under_water(relative_m, depth_m));
    let facing = saturate(dot(material.normal, -beam)) / -beam.y;
    let direct = through_surface(key) * facing * exp(water.fading * depth_m / beam.y);
    let focus = mix(1.0, caustics_at(relative_m, depth_m, blur_m, ruffled), exp(-1.5 * water.scattering.g * depth_m));
    let ambient = 0.93 * ambient_light() * (0.5 + 0.5 * material.normal.y) * material.open;
    var falling = direct * focus + ambient * exp(-1.2 * water.fading * depth_m);
    let lights = light_count();
    for (var index = 1u; index < lights; index++) {
        let lamp = lamp_light(index - 1u, relative_m, depth_m);
        falling += lamp.illuminance * saturate(dot(material.normal, lamp.toward));
    }
    return falling;
}

// What a film of water on the ground reflects.
fn film_reflection(relative_m: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let mirrored = reflect(normalize(relative_m), normal);
    let onward = upward(mirrored) + UP * 0.01;
    var seen = with_mirror(sky_toward(onward, 0.06), relative_m, onward, 60.0, 0.04);
    let lights = light_count();
    for (var index = 0u; index < lights; index++) {
        let light = light_at(index, relative_m);
        seen += light.illuminance * 6.0 * pow(saturate(dot(mirrored, light.toward)), 150.0);
    }
    return seen;
}

// The bubbles that earlier swashes left: along the lines where each one stopped, and scattered below those.
fn stranded_bubbles(position_m: vec2<f32>, reached: f32, blur_m: f32) -> f32 {
    let lobes = pattern_at(land.patterns[2], position_m, max(blur_m, 0.1));
    let bubbles = pattern_at(land.patterns[3], position_m + 0.02 * lobes.yw, blur_m);
    let line = fract(4.0 * reached + 0.16 * abs(lobes.y) + 0.07 * abs(lobes.w));
    let gathered = 2.2 * ramp(0.9, 1.0, line) + 0.35 * lobes.z - 0.5 * reached;
    return 0.55 * smoothstep(1.9, 3.0, 0.5 * bubbles.x + 0.8 * bubbles.z + gathered) * ramp(0.1, 0.04, blur_m);
}

fn ground_radiance(relative_m: vec3<f32>, blur_m: f32) -> vec3<f32> {
    let position_m = relative_m + view.eye_m;
    var inshore = Inshore();
    // Deeper down, the surf hardly changes the light.
    let sunken = -position_m.y / (0.9 * waves.significant_height_m + 0.3);
    if sunken < 1.0 && position_m.y < 1.2 * waves.significant_height_m + 0.5 + coast.wetted_m {
        inshore = inshore_at(place_of(position_m.xz));
        inshore.surf.height_m *= ramp(1.0, 0.6, sunken);
    } else if land.has_inland_water == 1u {
        inshore.site = site_at(place_of(position_m.xz));
    } else {
        inshore.site.base_m = coast.sea_m;
    }
    let cover = sample_map(shade, position_m.xz, 0.0);
    let material = material_at(position_m, inshore.site, cover, blur_m);
    let above_rest_m = position_m.y - drawn_level(inshore.site);
    var depth_m = inshore.surf.height_m - above_rest_m;
    if (depth_m > 0.0) & (depth_m < 0.4) {
        depth_m -= rim_depth_m(position_m.xz, inshore, blur_m) * ramp(0.4, 0.15, depth_m);
    }

    // The swash and the last tide leave the shore dark, and spray wets rock higher still.
    var wander = vec4(0.0);
    if sunken < 1.0 {
        wander = pattern_at(land.patterns[1], position_m.xz, blur_m);
    }
    let at_sea = 1.0 - inshore.site.inland;
    let splashed_m = material.rock * (0.25 + 0.3 * waves.significant_height_m);
    let reach_m = 0.05 + inshore.surf.deep_m * 0.52 + at_sea * (coast.wetted_m + splashed_m);
    let ragged = (0.07 * wander.y + 0.03 * wander.z) * (1.0 + 0.15 / reach_m);
    let wet = 1.0 - smoothstep(0.82, 1.12, (above_rest_m - 0.03) / reach_m + ragged);
    let soaking = mix(mix(0.55, 1.0, smoothstep(0.05, 0.5, reach_m)), 0.3, smoothstep(0.0, 0.5, depth_m));
    let albedo = material.albedo * mix(vec3(1.0), 0.42 + 0.25 * material.albedo, wet * soaking);
    let sunk = saturate(depth_m * 10.0);
    var falling = vec3(0.0);
    if sunk < 1.0 {
        falling = light_on_ground(material, cover, relative_m) * (1.0 - sunk);
    }
    if sunk > 0.0 {
        falling += light_on_bed(material, relative_m, depth_m, blur_m, ripple_share(inshore)) * sunk;
    }
    var left = 0.0;
    if (blur_m < 0.1) & (wet * at_sea * (1.0 - material.rock) * (1.0 - sunk) > 0.0) {
        left = stranded_bubbles(position_m.xz, above_rest_m / reach_m, blur_m) * wet * at_sea * (1.0 - material.rock);
    }
    let foamed = left * (1.0 - sunk) * smoothstep(0.03, 0.3, inshore.surf.deep_m);
    let radiance = mix(albedo, vec3(0.6), foamed) / PI * falling;

    // Sand that the swash has just left still holds a film of water.
    let undrained = 1.0 - smoothstep(0.45, 1.0, above_rest_m / reach_m + 0.1 * wander.w);
    let film = wet * mix(undrained, 0.12, material.rock) * ramp(0.03, 0.0, depth_m) * at_sea;
    if film <= 0.0 {
        return radiance;
    }
    let reflectance = fresnel(dot(-normalize(relative_m), material.normal) + 0.03, WATER_INDEX);
    return mix(radiance, film_reflection(relative_m, material.normal), 0.85 * film * reflectance);
}

// The ground's triangles are small, so it is shaded afterwards, once for each pixel. This leaves what that needs.
@fragment
fn mark_ground(point: GroundPoint) -> @location(0) vec4<f32> {
    // Two halves hold the depth's logarithm to 22 bits.
    let steps = DEPTH_STEPS * log2(max(point.clip.z, 1e-15));
    return vec4(min(ground_blur_m(point.relative_m), 1e4), round(steps), steps - round(steps), UNSHADED);
}

// Every other pixel is passed on as it is.
@fragment
fn shade_ground(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let marked = textureLoad(marked_scene, vec2<i32>(pixel.xy), 0);
    if marked.a != UNSHADED {
        return marked;
    }
    let relative_m = unproject(pixel.xy, exp2((marked.y + marked.z) / DEPTH_STEPS));
    return solid_to_scene(ground_radiance(relative_m, marked.x), relative_m);
}

@fragment
fn draw_mirrored_ground(point: GroundPoint) -> @location(0) vec4<f32> {
    let blur_m = max(ground_blur_m(point.relative_m), 0.8);
    let position_m = point.relative_m + view.eye_m;
    let cover = sample_map(shade, position_m.xz, 0.0);
    let material = material_at(position_m, Site(coast.sea_m, 0.0, 0.0, 0.0, 0.0), cover, blur_m);
    let radiance = material.albedo / PI * light_on_ground(material, cover, point.relative_m);
    let color = solid_to_mirror(radiance, point.relative_m);
    if position_m.y < view.mirror_m {
        discard;
    }
    return color;
}

// For the data passes. A negative variance marks land.
@fragment
fn draw_ground_data(point: GroundPoint) -> @location(0) vec4<f32> {
    return vec4(sample_map(relief, point.relative_m.xz + view.eye_m.xz, 0.0).xy, -1.0, 0.0);
}
