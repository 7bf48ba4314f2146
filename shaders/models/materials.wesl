// What bodies and flotsam are made of.

import package::bindings::frame::repeating;
import package::bindings::models::skins;
import package::color::luminance;
import package::generated::{
    BARK, CLAMPED, CLOTH, CORD, GLOSS_BIT, KIND_MASK, MIRRORED, NOISE_LAYER, PICTURE, PLAIN, PLANKS, WRAP_ACROSS_BIT,
    WRAP_DOWN_BIT,
};
import package::math::ramp;
import package::patterns::lookup::layer_sample;
import package::random::random3;
import package::sampling::mip_for;

struct Coat {
    albedo: vec3<f32>,
    // How much of the sky it mirrors, and how much light comes through it.
    gloss: f32,
    sheer: f32,
}

// The sampler repeats, so glTF's other ways to wrap are done here. `edge` is half a texel.
fn wrapped(place: f32, mode: u32, edge: f32) -> f32 {
    let folded = select(place, 1.0 - abs(2.0 * fract(0.5 * place) - 1.0), (mode & MIRRORED) != 0u);
    return select(place, clamp(folded, edge, 1.0 - edge), (mode & (CLAMPED | MIRRORED)) != 0u);
}

// A user's material, with nothing added.
fn authored_coat(finish: u32, albedo: vec3<f32>, place: vec2<f32>, blur: vec2<f32>) -> Coat {
    let gloss = f32(finish >> GLOSS_BIT) / 255.0;
    if (finish & KIND_MASK) == PLAIN {
        return Coat(albedo, gloss, 0.0);
    }
    let texels = f32(textureDimensions(skins).x);
    let mip = mip_for(max(blur.x, blur.y) * texels);
    let edge = min(0.5 * exp2(ceil(mip)) / texels, 0.5);
    let across = wrapped(place.x, finish >> WRAP_ACROSS_BIT, edge);
    let within = vec2(across, wrapped(place.y, finish >> WRAP_DOWN_BIT, edge));
    let texel = textureSampleLevel(skins, repeating, within, (finish & KIND_MASK) - PICTURE, mip);
    return Coat(albedo * texel.rgb, gloss, 0.0);
}

// `blur` is how far one pixel goes on `place`, and `own_m` is the position in the model's axes.
fn coat_of(finish: u32, albedo: vec3<f32>, place: vec2<f32>, blur: vec2<f32>, own_m: vec3<f32>, blur_m: f32) -> Coat {
    if finish >= PLAIN {
        return authored_coat(finish, albedo, place, blur);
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
            return Coat(weathered * tone * (1.0 - 0.8 * seam), 0.35, 0.0);
        }
        case CLOTH: {
            let soiling = exp(dot(stains.yzw, vec3(0.12, 0.08, 0.16)) + 0.08 * grain.z + 0.25 * (board.z - 0.5));
            return Coat(albedo * soiling * (1.0 - 0.35 * seam), 0.0, 0.35);
        }
        case BARK, CORD: {
            return Coat(albedo * exp(0.3 * grain.z - 0.15 * grain.x + 0.15 * stains.z), 0.1, 0.0);
        }
        default: {
            let rust = smoothstep(0.4, 1.8, 0.8 * stains.z + 0.6 * stains.y);
            let paint = albedo * exp(0.08 * stains.w);
            return Coat(mix(paint, vec3(0.06, 0.025, 0.011), 0.75 * rust), 0.7 - 0.6 * rust, 0.0);
        }
    }
}
