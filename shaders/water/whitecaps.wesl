// Where crests are breaking, and where they have broken lately.

import package::bindings::frame::clamped;
import package::bindings::sea_detail::{foam, foam_map};
import package::generated::{BREAKING_RAMP, FOAM_LEVELS, FOAM_TEXELS, MOVING_CASCADES};
import package::sea::surf::Inshore;

// From steepness in standard deviations.
fn breaking(steepness: vec4<f32>) -> vec4<f32> {
    return saturate((steepness - foam.threshold) / BREAKING_RAMP + 1.0);
}

// How lately the water that rests at `tile_m` on the tiles has broken, and how well the map knows.
fn freshness_at(tile_m: vec2<f32>) -> vec2<f32> {
    var found = vec2(0.0);
    for (var level = 0u; level < FOAM_LEVELS && found.y < 1.0; level++) {
        let window = foam.windows[level];
        let weight = (1.0 - found.y) * saturate(4.0 - 4.0 * length(tile_m) / window.reach_m);
        if weight > 0.0 {
            let place = (tile_m - window.corner_from_anchor_m) / (window.texel_m * f32(FOAM_TEXELS));
            let steps = textureSampleLevel(foam_map, clamped, place, level, 0.0);
            found += vec2(dot(steps, foam.step_weights), 1.0) * weight;
        }
    }
    return found;
}

// How far the waves that the wind would break are there to be broken.
fn whitecap_share(inshore: Inshore) -> f32 {
    return smoothstep(0.45, 0.95, inshore.weights[MOVING_CASCADES - 2u] * inshore.gain);
}
