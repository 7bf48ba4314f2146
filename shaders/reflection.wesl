// Land and bodies as a level mirror shows them. The mirror lies on the water nearest to the camera, and
// its picture takes in more than the camera's, since ripples look to each side.

import package::bindings::frame::{clamped, view};
import package::bindings::lighting::{daylight, mirror};
import package::bindings::sea::waves;
import package::camera::to_clip;
import package::features::{AFLOAT, COASTAL};
import package::generated::MIRROR_WIDENING;
import package::math::ramp;
import package::sampling::mip_for;
import package::scene::{IN_AIR, to_scene};
import package::sky::air::through_air;

fn mirrored_in(level_m: f32, relative_m: vec3<f32>) -> vec4<f32> {
    let clip = to_clip(vec3(relative_m.x, 2.0 * (level_m - view.eye_m.y) - relative_m.y, relative_m.z));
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
