// Land and bodies as a level mirror shows them. The mirror lies on the water nearest to the camera, and
// its picture takes in more than the camera's, since ripples look to each side.

import package::bindings::frame::{clamped, view};
import package::bindings::lighting::{daylight, mirror};
import package::bindings::sea::waves;
import package::camera::to_clip;
import package::features::{AFLOAT, COASTAL};
import package::generated::{MIRROR_WIDENING, WATER_INDEX};
import package::math::{ramp, square};
import package::sampling::mip_for;
import package::scene::{IN_AIR, to_scene};
import package::sky::air::through_air;

// Then the picture is not a mirror's, but that of what is in the air as a level surface refracts it.
fn is_submerged() -> bool {
    return view.may_be_wet == 1u && daylight.eye_depth_m > view.lens_reach_m;
}

// Where a point in the air seems to be from under water. Newton's method solves Snell's law, by the tangent in the air.
fn refracted(relative_m: vec3<f32>) -> vec3<f32> {
    let depth_m = daylight.eye_depth_m;
    let height_m = max(relative_m.y - depth_m, 1e-3);
    let across_m = length(relative_m.xz) + 1e-6;
    var tangent = across_m / (height_m + depth_m / WATER_INDEX);
    var bent = 0.0;
    for (var step = 0u; step < 5u; step++) {
        bent = inverseSqrt(square(WATER_INDEX) + (square(WATER_INDEX) - 1.0) * square(tangent));
        let rate_m = height_m + depth_m * square(WATER_INDEX * bent) * bent;
        tangent += (across_m - tangent * (height_m + depth_m * bent)) / rate_m;
    }
    bent = inverseSqrt(square(WATER_INDEX) + (square(WATER_INDEX) - 1.0) * square(tangent));
    let level = relative_m.xz / across_m * tangent * bent;
    return normalize(vec3(level.x, 1.0, level.y)) * length(relative_m);
}

fn mirrored_in(level_m: f32, relative_m: vec3<f32>) -> vec4<f32> {
    var image_m = vec3(relative_m.x, 2.0 * (level_m - view.eye_m.y) - relative_m.y, relative_m.z);
    if is_submerged() {
        image_m = refracted(relative_m);
    }
    let clip = to_clip(image_m);
    return vec4(clip.xy / MIRROR_WIDENING, clip.zw);
}

fn to_mirror(relative_m: vec3<f32>) -> vec4<f32> {
    return mirrored_in(view.mirror_m, relative_m);
}

fn solid_to_mirror(radiance: vec3<f32>, relative_m: vec3<f32>) -> vec4<f32> {
    return to_scene(through_air(radiance, normalize(relative_m), length(relative_m)), IN_AIR);
}

// Puts the land before `sky_radiance`, for a ray that leaves the water and may meet land about `range_m` away.
fn with_mirror(sky_radiance: vec3<f32>, relative_m: vec3<f32>, ray: vec3<f32>, range_m: f32, blur: f32) -> vec3<f32> {
    if !COASTAL && !AFLOAT {
        return sky_radiance;
    }
    // What is near is a body, which was mirrored in the waves about it.
    let nearness = select(0.0, ramp(40.0, 15.0, range_m), AFLOAT);
    let clip = mirrored_in(mix(view.mirror_m, relative_m.y + view.eye_m.y, nearness), relative_m + ray * range_m);
    let across = clip.xy / max(clip.w, 1e-3);
    let texels_per_radian = f32(textureDimensions(mirror).y) / (2.0 * MIRROR_WIDENING * view.camera.half_extent.y);
    let texels = blur * range_m / max(clip.w, 1e-3) * texels_per_radian;
    let seen = textureSampleLevel(mirror, clamped, vec2(0.5, -0.5) * across + 0.5, mip_for(0.35 * texels));
    // Water at another level would show the wrong picture.
    let off_level = abs(relative_m.y + view.eye_m.y - view.mirror_m) - 2.0 * waves.significant_height_m;
    let trusted = ramp(1.25, 0.95, abs(across.y)) * ramp(0.12, 0.04, off_level * (1.0 - nearness) / (clip.w + 1.0));
    return sky_radiance * (1.0 - seen.a * trusted) + seen.rgb / daylight.exposure * trusted;
}
