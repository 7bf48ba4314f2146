// The bottom, seen through the surface.

struct Bottom {
    // What reaches the surface from it. This has already been dimmed by the air on the way to the eye.
    radiance: vec3<f32>,
    // The share of the deep water's own colour that is left above it.
    deep_share: vec3<f32>,
    // Of the water along the line of sight, measured upright.
    thickness_m: f32,
}

// The distance along the view axis to whatever was drawn before the water.
fn solid_depth_m(nearness: f32) -> f32 {
    return NEAR_M * 1000.0 / max(abs(nearness) - 0.002, 1e-5);
}

fn solid_at(pixel: vec2<f32>) -> vec4<f32> {
    return textureLoad(solids, clamp(vec2<i32>(pixel), vec2(0), vec2<i32>(view.size) - 1), 0);
}

// How far below the surface at `point` the solid in a pixel lies. Anything in the air is at less than 0.
fn sunk_m(point: WaterPoint, pixel: vec2<f32>, solid: vec4<f32>) -> f32 {
    let ray = ray_through(pixel / view.size);
    let depth_m = solid_depth_m(solid.a);
    return select(-1.0, point.relative_m.y - ray.y * depth_m / dot(ray, view.forward), depth_m > dot(point.relative_m, view.forward));
}

fn bottom_at(point: WaterPoint, facet: Facet, ray: vec3<f32>, distance_m: f32) -> Bottom {
    if !SOLID {
        return Bottom(vec3(0.0), vec3(1.0), 1e4);
    }
    var solid = solid_at(point.clip.xy);
    let behind_m = max(solid_depth_m(solid.a) / dot(ray, view.forward) - distance_m, 0.0);
    // Refraction steepens the ray, so on a slope it meets the bottom long before the straight one does.
    let thickness_m = behind_m * max(-ray.y, 0.02);
    let level = refract(ray, UP, 1.0 / WATER_INDEX);
    let bent = refract(ray, normal_of(facet.slope), 1.0 / WATER_INDEX);
    // Only the waves' share of the bend is drawn, since the rest would look outside the picture.
    // Where nothing lies behind, it looks as far aside as it would for something a little way down.
    let reach_m = select(vec2(thickness_m, min(behind_m, 100.0)), vec2(1.0, 2.0), abs(solid.a) < 0.00201);
    let nudge_m = (bent.xz / max(-bent.y, 0.3) - level.xz / max(-level.y, 0.3)) * min(reach_m.x, 1.0 + 0.2 * reach_m.x) * 0.7;
    let clip = to_clip(point.relative_m + ray * reach_m.y + vec3(nudge_m.x, 0.0, nudge_m.y));
    let pixel = (vec2(0.5, -0.5) * clip.xy / clip.w + 0.5) * view.size;
    let aside = solid_at(pixel);
    let aside_m = sunk_m(point, pixel, aside);
    var seen_m = thickness_m;
    if aside_m > 0.25 * min(thickness_m, 1.0) {
        solid = aside;
        seen_m = select(thickness_m, aside_m, abs(aside_m - thickness_m) > 0.5 * min(aside_m, thickness_m) + 0.3);
    }
    let through = exp(-(water.fading + 0.22 * water.scattering) * seen_m / max(-bent.y, 0.5)) * ramp(BOTTOM_SEEN_M, 0.7 * BOTTOM_SEEN_M, seen_m);
    let unhazed = max(solid.rgb / light.exposure - through_air(vec3(0.0), ray, distance_m), vec3(0.0));
    return Bottom(unhazed * through, 1.0 - through * exp(-water.fading * seen_m), thickness_m);
}
