// Colour spaces.

fn luminance(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

fn to_srgb(linear: vec3<f32>) -> vec3<f32> {
    let curved = 1.055 * pow(max(linear, vec3(1e-8)), vec3(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * linear, linear < vec3(0.0031308));
}

fn from_srgb(coded: vec3<f32>) -> vec3<f32> {
    return select(pow(max(coded + 0.055, vec3(1e-8)) / 1.055, vec3(2.4)), coded / 12.92, coded < vec3(0.04045));
}

// About how far a linear value moves for each unit of its code.
fn srgb_step(linear: vec3<f32>) -> vec3<f32> {
    return max(sqrt(linear) * (1.5 + 0.8 * sqrt(sqrt(linear))), vec3(1.0 / 12.92));
}
