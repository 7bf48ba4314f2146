// What is done to the exposed picture before the tone curve: the look's grade, and the eye's own change by night.

import package::bindings::frame::view;
import package::bindings::lighting::daylight;
import package::color::luminance;
import package::generated::SCENE_SCALE;

// What rods make of any colour.
const NIGHT_TINT = vec3(0.72, 1.0, 1.5);

fn graded(exposed: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let grade = view.grade;
    var color = max(exposed, vec3(0.0)) * grade.gains;
    if grade.vignette_stops != 0.0 {
        let out = (2.0 * pixel - view.size) / length(view.size);
        color *= exp2(-grade.vignette_stops * dot(out, out));
    }
    // Purkinje's shift: under about 1 cd/m², colours fade toward a cool grey.
    let nits = luminance(exposed) * SCENE_SCALE / daylight.exposure;
    color = mix(color, luminance(color) * NIGHT_TINT, 0.45 / (1.0 + 6.0 * nits));
    if grade.contrast != 1.0 || grade.saturation != 1.0 {
        let grey = luminance(color) + 1e-6;
        let shifted = pow(color / grey + 1e-6, vec3(grade.saturation));
        color = shifted / luminance(shifted) * 0.18 * pow(grey / 0.18, grade.contrast);
    }
    return color;
}
