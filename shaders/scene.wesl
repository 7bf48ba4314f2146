// The scene texture: exposed radiance times SCENE_SCALE, so that an f16 holds the sun. Its alpha says what a pixel is.

import package::bindings::lighting::daylight;
import package::camera::lens_is_wet;
import package::sky::air::through_air;

const LARGEST_F16 = 65504.0;
// A pixel looks through water, is still as a host drew it, or neither.
const IN_WATER = -1.0;
const UNTOUCHED = 0.0;
const IN_AIR = 1.0;

fn to_scene(radiance: vec3<f32>, medium: f32) -> vec4<f32> {
    return vec4(clamp(radiance * daylight.exposure, vec3(0.0), vec3(LARGEST_F16)), medium);
}

// Something solid as the camera sees it. The water before it is added later, for all things at once.
fn solid_to_scene(radiance: vec3<f32>, relative_m: vec3<f32>) -> vec4<f32> {
    let distance_m = length(relative_m);
    let ray = relative_m / distance_m;
    if lens_is_wet(ray) {
        return to_scene(radiance, IN_WATER);
    }
    return to_scene(through_air(radiance, ray, distance_m), IN_AIR);
}
