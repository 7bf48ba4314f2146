// The tone curve.

fn range_of(color: vec3<f32>) -> vec2<f32> {
    return vec2(min(color.r, min(color.g, color.b)), max(color.r, max(color.g, color.b)));
}

// A soft shoulder and toe about middle grey. Colours are first mixed a little toward grey, so that
// the brightest go to white as they do on film.
fn tone(exposed: vec3<f32>) -> vec3<f32> {
    let mixed = mix(exposed, vec3(dot(exposed, vec3(1.0 / 3.0))), 0.1);
    let over_grey = max(mixed, vec3(0.0)) / 0.18;
    let contrasted = over_grey * sqrt(over_grey);
    let curved = contrasted * pow(contrasted * sqrt(contrasted) + 13.0, vec3(-2.0 / 3.0));
    // The curve alone would turn a bright orange to yellow, so half of the hue is put back.
    let span = range_of(mixed);
    let kept = mix(vec3(range_of(curved).x), vec3(range_of(curved).y), (mixed - span.x) / max(span.y - span.x, 1e-6));
    let toned = mix(curved, kept, 0.55);
    return saturate(mix(toned, vec3(dot(toned, vec3(1.0 / 3.0))), -0.04));
}
