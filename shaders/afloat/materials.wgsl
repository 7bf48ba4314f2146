// What bodies and flotsam are made of.

struct Coat {
    albedo: vec3<f32>,
    // How much of the sky it mirrors, and how much light comes through it.
    gloss: f32,
    sheer: f32,
}

// `blur` is how far one pixel goes on `place`, and `own_m` is the position in the model's axes.
fn coat_of(finish: u32, albedo: vec3<f32>, place: vec2<f32>, blur: vec2<f32>, own_m: vec3<f32>, blur_m: f32) -> Coat {
    if finish >= PICTURE {
        let mip = log2(max(max(blur.x, blur.y) * f32(textureDimensions(skins).x), 1.0));
        return Coat(albedo * textureSampleLevel(skins, repeating, place, finish - PICTURE, mip).rgb, 0.3, 0.0);
    }
    let texels = f32(PATTERN_TEXELS);
    let stains = textureSampleLevel(patterns, repeating, vec2(own_m.x + 0.8 * own_m.z, 0.3 * own_m.y) * 0.17, log2(max(blur_m * 0.17 * texels, 1.0)));
    let board = random3(vec3(i32(floor(place.y)), i32(floor(place.x / 3.7 + 0.37 * floor(place.y))), 11));
    let grain = textureSampleLevel(patterns, repeating, place * vec2(0.035, 0.13) + board.xy, log2(max(max(0.035 * blur.x, 0.13 * blur.y) * texels, 1.0)));
    // A seam keeps its share of the darkness as it gets thinner than a pixel.
    let seam_width = max(0.05, blur.y);
    let seam = ramp(seam_width, 0.3 * seam_width, min(fract(place.y), 1.0 - fract(place.y))) * 0.05 / seam_width;
    switch finish {
        case PLANKS: {
            let tone = exp(0.6 * (board.z - 0.5) * ramp(1.5, 0.5, blur.y) + 0.2 * grain.z + 0.14 * grain.y + 0.2 * stains.w + 0.1 * stains.z);
            let weathered = mix(albedo, vec3(luminance(albedo)), 0.3 * smoothstep(0.0, 2.0, stains.y));
            return Coat(weathered * tone * (1.0 - 0.8 * seam), 0.35, 0.0);
        }
        case CLOTH: {
            return Coat(albedo * exp(0.11 * stains.w + 0.06 * stains.z + 0.06 * grain.z) * (1.0 - 0.35 * seam), 0.0, 0.35);
        }
        case BARK, CORD: {
            return Coat(albedo * exp(0.3 * grain.z - 0.15 * grain.x + 0.15 * stains.z), 0.1, 0.0);
        }
        default: {
            let rust = smoothstep(0.4, 1.8, 0.8 * stains.z + 0.6 * stains.y);
            return Coat(mix(albedo * exp(0.08 * stains.w), vec3(0.06, 0.025, 0.011), 0.75 * rust), 0.7 - 0.6 * rust, 0.0);
        }
    }
}
