// Draws the ground: as it is, and upside down for the water to reflect.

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
fn ground_point(tile: GroundTile, index: u32) -> vec3<f32> {
    let cell = vec2(i32(index) % (GROUND_CELLS + 1), i32(index) / (GROUND_CELLS + 1));
    let range_m = length(vec3(tile.corner_m + vec2<f32>(cell) * tile.spacing_m - view.eye_m.xz, land.clearance_m));
    let morph = saturate((range_m / tile.spacing_m - land.morph_cells.x) / (land.morph_cells.y - land.morph_cells.x));
    let position_m = tile.corner_m + (vec2<f32>(cell) - vec2<f32>(cell & vec2(1)) * morph) * tile.spacing_m;
    return vec3(position_m.x, ground_at(position_m) - coast.sea_m, position_m.y) - view.eye_m;
}

@vertex
fn ground_vertex(tile: GroundTile, @builtin(vertex_index) index: u32) -> GroundPoint {
    let relative_m = ground_point(tile, index);
    return GroundPoint(on_subpixel_grid(to_clip(relative_m)), relative_m);
}

@vertex
fn mirrored_ground_vertex(tile: GroundTile, @builtin(vertex_index) index: u32) -> GroundPoint {
    let relative_m = ground_point(tile, index);
    return GroundPoint(to_mirror(relative_m), relative_m);
}

fn ground_blur_m(relative_m: vec3<f32>) -> f32 {
    let sides_m = vec2(length(dpdx(relative_m)), length(dpdy(relative_m))) * view.sharpness + 1e-6;
    return pow(min(sides_m.x, sides_m.y), 0.65) * pow(max(sides_m.x, sides_m.y), 0.35);
}

// Trees shade the ground under them, which from afar stands for the trees themselves.
fn daylight(material: Material, cover: vec4<f32>, sun: vec3<f32>, relative_m: vec3<f32>) -> vec3<f32> {
    let canopy = cover.z * mix(0.7, 0.25, smoothstep(0.7, 1.0, length(relative_m.xz) / land.tree_range_m));
    let bounced = 0.07 * (light.sun * max(sky.sun.y, 0.0) * (1.0 - sky.shaded_share) + light.sky_irradiance) * (1.0 - material.normal.y);
    let from_sky = (light.sky_irradiance * (0.5 + 0.5 * material.normal.y) + bounced) * (1.0 - 0.6 * max(cover.w, 0.0)) * material.open;
    return sun * saturate(dot(material.normal, sky.sun)) * (1.0 - canopy) + from_sky * (1.0 - 0.6 * canopy);
}

// Light that falls on the bottom. Little of what the water scatters is lost, but it blurs the caustics.
fn light_at_depth(material: Material, sun: vec3<f32>, relative_m: vec3<f32>, depth_m: f32, blur_m: f32, ruffled: f32) -> vec3<f32> {
    let beam = sun_in_water();
    let direct = sun_through_surface(sun) * saturate(dot(material.normal, -beam)) / -beam.y * exp(water.fading * depth_m / beam.y);
    let focus = mix(1.0, caustics_at(relative_m, depth_m, blur_m, ruffled), exp(-1.5 * water.scattering.g * depth_m));
    return direct * focus + 0.93 * light.sky_irradiance * (0.5 + 0.5 * material.normal.y) * material.open * exp(-1.2 * water.fading * depth_m);
}

fn ground_radiance(relative_m: vec3<f32>, blur_m: f32) -> vec3<f32> {
    let position_m = relative_m + view.eye_m;
    var inshore = Inshore();
    if abs(position_m.y) < 1.5 * waves.significant_height_m + 1.0 {
        inshore = inshore_at(place_of(position_m.xz));
    } else if land.has_inland_water == 1u {
        inshore.site = site_at(place_of(position_m.xz));
    } else {
        inshore.site.base_m = coast.sea_m;
    }
    let cover = sample_map(shade, position_m.xz, 0.0);
    let material = material_at(position_m, inshore.site, cover, blur_m);
    let sun = sun_at(relative_m);
    let above_rest_m = position_m.y - drawn_level(inshore.site);
    let depth_m = inshore.surf_m - above_rest_m;

    // The swash and the last tide leave the shore dark, and spray wets rock higher still.
    let wander = pattern_at(land.patterns[1], position_m.xz, blur_m);
    let at_sea = 1.0 - inshore.site.inland;
    let reach_m = 0.05 + inshore.deep_m * 0.52 + at_sea * (coast.wetted_m + material.rock * (0.25 + 0.3 * waves.significant_height_m));
    let wet = 1.0 - smoothstep(0.82, 1.12, (above_rest_m - 0.03) / reach_m + (0.07 * wander.y + 0.03 * wander.z) * (1.0 + 0.15 / reach_m));
    let albedo = material.albedo * mix(vec3(1.0), 0.42 + 0.25 * material.albedo, wet * mix(mix(0.55, 1.0, smoothstep(0.05, 0.5, reach_m)), 0.3, smoothstep(0.0, 0.5, depth_m)));
    var falling = daylight(material, cover, sun, relative_m);
    if depth_m > 0.0 {
        falling = mix(falling, light_at_depth(material, sun, relative_m, depth_m, blur_m, ripple_share(inshore)), saturate(depth_m * 10.0));
    }
    var radiance = albedo / PI * falling;

    // Sand that the swash has just left still holds a film of water.
    let film = wet * mix(1.0 - smoothstep(0.45, 1.0, above_rest_m / reach_m + 0.1 * wander.w), 0.12, material.rock) * ramp(0.03, 0.0, depth_m) * at_sea;
    if film > 0.0 {
        let ray = normalize(relative_m);
        let mirrored = reflect(ray, material.normal);
        let onward = vec3(mirrored.x, abs(mirrored.y) + 0.01, mirrored.z);
        let seen = with_land(sky_toward(onward, 0.06), relative_m, onward, 60.0, 0.04) + sun * 6.0 * pow(saturate(dot(mirrored, sky.sun)), 150.0);
        radiance = mix(radiance, seen, 0.85 * film * fresnel(dot(-ray, material.normal) + 0.03, WATER_INDEX));
    }
    return radiance;
}

// Something solid as the camera sees it, through air or water.
fn solid_to_scene(radiance: vec3<f32>, relative_m: vec3<f32>, clip: vec4<f32>) -> vec4<f32> {
    let distance_m = length(relative_m);
    let ray = relative_m / distance_m;
    if lens_is_wet(ray) {
        return to_scene(through_water(radiance, ray, distance_m, vec2<u32>(clip.xy)), clip.z, true);
    }
    return to_scene(through_air(radiance, ray, distance_m), clip.z, false);
}

@fragment
fn draw_ground(point: GroundPoint) -> @location(0) vec4<f32> {
    return solid_to_scene(ground_radiance(point.relative_m, ground_blur_m(point.relative_m)), point.relative_m, point.clip);
}

@fragment
fn draw_mirrored_ground(point: GroundPoint) -> @location(0) vec4<f32> {
    let blur_m = max(ground_blur_m(point.relative_m), 0.8);
    let position_m = point.relative_m + view.eye_m;
    let cover = sample_map(shade, position_m.xz, 0.0);
    let material = material_at(position_m, Site(coast.sea_m, 0.0, 0.0, 0.0, 0.0), cover, blur_m);
    let color = solid_to_mirror(material.albedo / PI * daylight(material, cover, sun_at(point.relative_m), point.relative_m), point.relative_m);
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
