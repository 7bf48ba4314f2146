// The glow that a lens spreads around bright things.

import package::bindings::filter2d::{result, source};
import package::bindings::frame::clamped;
import package::generated::SCENE_SCALE;
import package::math::centre_of;
import package::sampling::smooth_sample;

// Exposed values above this add no more glow, or the sun would veil the picture.
const BLOOM_LIMIT = 1200.0;

fn four_taps(id: vec2<u32>, reach: f32) -> vec3<f32> {
    let size = textureDimensions(result);
    var sum = vec3(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = (vec2(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0) * reach / vec2<f32>(size);
        let color = textureSampleLevel(source, clamped, centre_of(id, size) + offset, 0.0).rgb;
        sum += color / max(1.0, max(color.r, max(color.g, color.b)) / (BLOOM_LIMIT * SCENE_SCALE));
    }
    return sum / 4.0;
}

// From the scene to a quarter of its size.
@compute @workgroup_size(8, 8)
fn start_bloom(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, vec4(four_taps(id.xy, 0.25), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn widen_bloom(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, vec4(four_taps(id.xy, 0.5), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn sum_bloom(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        var sum = vec4(0.0);
        var weight = 1.0;
        for (var mip = 0u; mip < textureNumLevels(source); mip++) {
            sum += vec4(smooth_sample(source, clamped, centre_of(id.xy, size), mip).rgb, 1.0) * weight;
            weight *= 0.75;
        }
        textureStore(result, id.xy, sum / sum.a);
    }
}
