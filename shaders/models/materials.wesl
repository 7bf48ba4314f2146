// What bodies and flotsam are made of.

import package::color::luminance;
import package::generated::{BARK, CLOTH, CORD, GLOSS_BIT, NOISE_LAYER, PLAIN, PLANKS};
import package::math::ramp;
import package::patterns::lookup::layer_sample;
import package::random::random3;

struct Coat {
    albedo: vec3<f32>,
    roughness: f32,
    metal: f32,
    // How much light comes through it.
    sheer: f32,
}

// `blur` is how far one pixel goes on `place`, and `own_m` is the position in the model's axes.
fn coat_of(finish: u32, albedo: vec3<f32>, place: vec2<f32>, blur: vec2<f32>, own_m: vec3<f32>, blur_m: f32) -> Coat {
    if finish >= PLAIN {
        return Coat(albedo, 1.0 - 0.85 * f32(finish >> GLOSS_BIT) / 255.0, 0.0, 0.0);
    }
    let stains = layer_sample(NOISE_LAYER, vec2(own_m.x + 0.8 * own_m.z, 0.3 * own_m.y) * 0.17, blur_m * 0.17);
    let board = random3(vec3(i32(floor(place.y)), i32(floor(place.x / 3.7 + 0.37 * floor(place.y))), 11));
    let grain = layer_sample(NOISE_LAYER, place * vec2(0.035, 0.13) + board.xy, max(0.035 * blur.x, 0.13 * blur.y));
    // A seam keeps its share of the darkness as it gets thinner than a pixel.
    let seam_width = max(0.05, blur.y);
    let seam = ramp(seam_width, 0.3 * seam_width, min(fract(place.y), 1.0 - fract(place.y))) * 0.05 / seam_width;
    switch finish {
        case PLANKS: {
            let of_board = 0.6 * (board.z - 0.5) * ramp(1.5, 0.5, blur.y);
            let tone = exp(of_board + 0.2 * grain.z + 0.14 * grain.y + 0.2 * stains.w + 0.1 * stains.z);
            let weathered = mix(albedo, vec3(luminance(albedo)), 0.3 * smoothstep(0.0, 2.0, stains.y));
            return Coat(weathered * tone * (1.0 - 0.8 * seam), 0.75, 0.0, 0.0);
        }
        case CLOTH: {
            let soiling = exp(dot(stains.yzw, vec3(0.12, 0.08, 0.16)) + 0.08 * grain.z + 0.25 * (board.z - 0.5));
            return Coat(albedo * soiling * (1.0 - 0.35 * seam), 1.0, 0.0, 0.35);
        }
        case BARK, CORD: {
            return Coat(albedo * exp(0.3 * grain.z - 0.15 * grain.x + 0.15 * stains.z), 0.95, 0.0, 0.0);
        }
        default: {
            let rust = smoothstep(0.0, 1.8, 0.7 * stains.z + 0.6 * stains.y + 0.3 * stains.x);
            let paint = mix(albedo, vec3(luminance(albedo)), 0.15) * exp(0.14 * stains.w + 0.06 * stains.z);
            return Coat(mix(paint, vec3(0.06, 0.025, 0.011), 0.8 * rust), 0.4 + 0.5 * rust, 0.0, 0.0);
        }
    }
}
