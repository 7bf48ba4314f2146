// The bottom, seen through the surface.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::bindings::sea_detail::water;
import package::camera::{place_in_picture, to_clip, unproject};
import package::features::SOLID;
import package::generated::{BOTTOM_SEEN_M, WATER_INDEX};
import package::math::{UP, normal_of, ramp};
import package::sky::air::through_air;
import package::water::gbuffer::Facet;
import package::water::geometry::WaterPoint;
import package::water::solids::{FARTHEST_M, path_behind_m, solid_at, solid_distance_m, thickness_along};

struct Bottom {
    // What reaches the surface from it. This has already been dimmed by the air on the way to the eye.
    radiance: vec3<f32>,
    // The share of the deep water's own colour that is left above it.
    deep_share: vec3<f32>,
    // Of the water along the line of sight, measured upright.
    thickness_m: f32,
}

// How far below the surface at `point` the solid in a pixel lies. Anything in the air is at less than 0.
fn sunk_m(point: WaterPoint, pixel: vec2<f32>) -> f32 {
    let distance_m = solid_distance_m(pixel);
    let below_m = point.relative_m.y - unproject(pixel, view.near_m / distance_m).y;
    return select(-1.0, below_m, distance_m > dot(point.relative_m, view.camera.forward));
}

fn bottom_at(point: WaterPoint, facet: Facet, ray: vec3<f32>, distance_m: f32) -> Bottom {
    if !SOLID {
        return Bottom(vec3(0.0), vec3(1.0), 1e4);
    }
    let behind_m = path_behind_m(point, ray);
    let thickness_m = thickness_along(ray, behind_m);
    let level = refract(ray, UP, 1.0 / WATER_INDEX);
    let bent = refract(ray, normal_of(facet.slope), 1.0 / WATER_INDEX);
    // Only the waves' share of the bend is drawn, since the rest would look outside the picture.
    // Where nothing lies behind, it looks as far aside as it would for something a little way down.
    let is_open = solid_distance_m(point.pixel) == FARTHEST_M;
    let reach_m = select(vec2(thickness_m, min(behind_m, 100.0)), vec2(1.0, 2.0), is_open);
    let bend = bent.xz / max(-bent.y, 0.3) - level.xz / max(-level.y, 0.3);
    let nudge_m = bend * min(reach_m.x, 1.0 + 0.2 * reach_m.x) * 0.7;
    let looked_at_m = point.relative_m + ray * reach_m.y + vec3(nudge_m.x, 0.0, nudge_m.y);
    let aside = place_in_picture(to_clip(looked_at_m)) * view.size;
    let aside_m = sunk_m(point, aside);
    let is_sunk = aside_m > 0.25 * min(thickness_m, 1.0);
    if is_open && !is_sunk {
        return Bottom(vec3(0.0), vec3(1.0), thickness_m);
    }
    let is_other = abs(aside_m - thickness_m) > 0.5 * min(aside_m, thickness_m) + 0.3;
    let seen_m = select(thickness_m, aside_m, is_sunk && is_other);
    let in_sight = ramp(BOTTOM_SEEN_M, 0.7 * BOTTOM_SEEN_M, seen_m);
    let through = exp(-(water.fading + 0.22 * water.scattering) * seen_m / max(-bent.y, 0.5)) * in_sight;
    let radiance = solid_at(select(point.pixel, aside, is_sunk)).rgb / daylight.exposure;
    let unhazed = max(radiance - through_air(vec3(0.0), ray, distance_m), vec3(0.0));
    return Bottom(unhazed * through, 1.0 - through * exp(-water.fading * seen_m), thickness_m);
}
