// Shades the water's surface, from above and from below.

// What a pixel knows of its water, before any light falls on it.
struct Setting {
    footprint: Footprint,
    inshore: Inshore,
    drift: Drift,
    // Above the rest level there.
    height_m: f32,
    // How a river falls.
    level_slope: vec2<f32>,
    // 1 where the bottom is steep enough to be rock.
    rocky: f32,
    // The foam that hulls leave, and the slope of their wakes.
    stirring: vec3<f32>,
    hull_m: f32,
    // Such a pixel is discarded last, since lavapipe crashes if it runs on with every lane discarded.
    is_hidden: bool,
}

// The sheet dives under the land between one water and the next, and a coarse mesh may cut that corner.
fn setting_of(point: WaterPoint) -> Setting {
    let position_m = point.relative_m + view.eye_m;
    let inshore = inshore_at(place_of(position_m.xz));
    let height_m = position_m.y - drawn_level(inshore.site);
    let hull_m = hull_distance_m(point.relative_m);
    let is_hidden = (AFLOAT && hull_m < 0.0) || (COASTAL && height_m > 2.5 * waves.significant_height_m + 1.0 + 0.002 * length(point.relative_m));
    let drift = drift_at(position_m.xz, point.current_mps);
    var level_slope = vec2(0.0);
    if FLOWING && inshore.site.inland > 0.0 && any(drift.flow_mps != vec2(0.0)) {
        let downstream = normalize(drift.flow_mps);
        level_slope = downstream * (drawn_level(site_at(place_of(position_m.xz + downstream))) - drawn_level(inshore.site));
    }
    var rocky = 0.0;
    if COASTAL && inshore.deep_m > 0.0 && inshore.site.sea_depth_m < 2.0 * inshore.deep_m + 2.0 {
        rocky = smoothstep(0.1, 0.22, sample_map(shade, position_m.xz, 0.0).y);
    }
    return Setting(footprint_of(point), inshore, drift, height_m, level_slope, rocky, stirring_at(point.relative_m.xz), hull_m, is_hidden);
}

fn unless_hidden(setting: Setting, color: vec4<f32>) -> vec4<f32> {
    if setting.is_hidden {
        discard;
    }
    return color;
}

// A fold shows a few backs from above, so facing counts only where the lens may be in the water.
fn seen_from_below(front: bool) -> bool {
    return MAY_BE_WET && select(light.eye_depth_m > 0.0, !front, lens_near_surface());
}

fn topside(point: WaterPoint, setting: Setting, facet: Facet, ray: vec3<f32>, distance_m: f32, open_sun: vec3<f32>) -> vec3<f32> {
    let shadow = body_shadow(point.relative_m);
    let sun = open_sun * shadow;
    let bottom = bottom_at(point, facet, ray, distance_m);
    let froth = froth_at(point, setting, facet, bottom.thickness_m);
    // Land is nearer where the water is shallower.
    let land_m = clamp(40.0 * bottom.thickness_m, 3.0, 500.0) + 0.15 * distance_m + 30.0 * ramp(50.0, 0.0, distance_m);
    let solid_m = min(select(0.15 * distance_m + 10.0, land_m, COASTAL), setting.hull_m + 1.0);
    let skyline = 0.15 - 1.5 * setting.height_m / (waves.significant_height_m + 0.3);
    let reflection = reflect_sky(facet, point.relative_m, skyline, solid_m);
    // Light spreads sideways in the water, and ripples bend the edge of a shadow in it.
    let below = body_shadow(point.relative_m + vec3(facet.slope.x, 0.0, facet.slope.y) * 1.5 + vec3(ray.x, 0.0, ray.z) * 0.5);
    let deep = upwelling(normal_of(facet.slope), -ray, setting.height_m, facet.steepness, open_sun * (0.4 + 0.3 * (shadow + below))) * bottom.deep_share;
    let body = deep + milk_radiance(sun, bottom.thickness_m) * froth.milk * smoothstep(0.0, 0.25, bottom.thickness_m);
    // The last centimetres thin out, so that the water has no hard edge.
    let wet = smoothstep(0.0, 0.025, bottom.thickness_m);
    let clear = reflection.radiance + body * (1.0 - reflection.share) + sun * sun_glitter(facet, point, setting.footprint, -ray);
    let cover = froth.cover * smoothstep(0.0, 0.004, bottom.thickness_m);
    let surface = through_air(mix(clear * wet, froth_radiance(froth, facet, sun), cover), ray, distance_m);
    return surface + bottom.radiance * (1.0 - reflection.share * wet) * (1.0 - cover) * (1.0 - 0.9 * froth.milk * smoothstep(0.0, 0.25, bottom.thickness_m));
}

@fragment
fn draw_water(point: WaterPoint, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let distance_m = length(point.relative_m);
    let ray = point.relative_m / distance_m;
    let setting = setting_of(point);
    let facet = facet_at(point, setting);
    let sun = open_sun_at(point.relative_m);
    let is_below = seen_from_below(front);
    var radiance: vec3<f32>;
    if is_below {
        let froth = froth_at(point, setting, facet, 1.0);
        let surface = mix(underside(facet, -ray, sun), 0.6 * froth_radiance(froth, facet, sun), froth.cover);
        radiance = through_water(surface, ray, distance_m, vec2<u32>(point.clip.xy));
    } else {
        radiance = topside(point, setting, facet, ray, distance_m, sun);
    }
    return unless_hidden(setting, to_scene(radiance, point.clip.z, is_below));
}

// For the data passes: the shading's slope and unresolved slope variance, and the foam's cover.
fn water_data(point: WaterPoint) -> vec4<f32> {
    let setting = setting_of(point);
    let facet = facet_at(point, setting);
    var thickness_m = 1e4;
    if COASTAL {
        thickness_m = point.relative_m.y + view.eye_m.y + coast.sea_m - ground_at(point.relative_m.xz + view.eye_m.xz);
    }
    return unless_hidden(setting, vec4(facet.slope, facet.variance, froth_at(point, setting, facet, thickness_m).cover));
}

@fragment
fn draw_water_data(point: WaterPoint) -> @location(0) vec4<f32> {
    return water_data(point);
}

// For export: the foam on the water that rests at each texel of a map under the camera.
@fragment
fn chart_foam(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let source_m = view.eye_m.xz + (pixel.xy - 0.5 * view.size) * chart_texel_m;
    let displaced = displace(source_m, all_cascades(), 1.0, 1.0);
    let position_m = vec3(source_m.x, drawn_level(displaced.inshore.site), source_m.y) + displaced.moved_m;
    let point = WaterPoint(pixel, position_m - view.eye_m, source_m, displaced.found.slope, sea_current_at(displaced.landed));
    return vec4(water_data(point).w);
}
