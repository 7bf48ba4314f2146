// Shades the water's surface, from above and from below.

// A fold shows a few backs from above, so facing counts only where the lens may be in the water.
fn seen_from_below(front: bool) -> bool {
    return MAY_BE_WET && select(light.eye_depth_m > 0.0, !front, lens_near_surface());
}

fn topside(point: WaterPoint, footprint: Footprint, facet: Facet, froth: Froth, to_eye: vec3<f32>, sun: vec3<f32>) -> vec3<f32> {
    let height_m = point.relative_m.y + view.eye_m.y;
    let reflection = reflect_sky(facet, to_eye, 0.15 - 1.5 * height_m / (waves.significant_height_m + 0.3));
    let body = upwelling(normal_of(facet.slope), to_eye, height_m, facet.steepness, sun) + milk_radiance(sun) * froth.milk;
    let clear = reflection.radiance + body * (1.0 - reflection.share) + sun * sun_glitter(facet, point, footprint, to_eye);
    return mix(clear, froth_radiance(froth, facet, sun), froth.cover);
}

@fragment
fn draw_water(point: WaterPoint, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let distance_m = length(point.relative_m);
    let ray = point.relative_m / distance_m;
    let footprint = footprint_of(point);
    let facet = facet_at(point, footprint);
    let froth = froth_at(point, facet, footprint);
    let sun = light.sun * cloud_shadow(point.relative_m.xz);
    if seen_from_below(front) {
        let surface = mix(underside(facet, -ray, sun), 0.6 * froth_radiance(froth, facet, sun), froth.cover);
        return to_scene(through_water(surface, ray, distance_m, vec2<u32>(point.clip.xy)), point.clip.z, true);
    }
    return to_scene(through_air(topside(point, footprint, facet, froth, -ray, sun), ray, distance_m), point.clip.z, false);
}

// For the data passes: the shading's slope and unresolved slope variance, and the foam's cover.
@fragment
fn draw_water_data(point: WaterPoint) -> @location(0) vec4<f32> {
    let footprint = footprint_of(point);
    let facet = facet_at(point, footprint);
    return vec4(facet.slope, facet.variance, froth_at(point, facet, footprint).cover);
}
