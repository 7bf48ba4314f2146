// Looks up the caustics that the ripples cast.

import package::bindings::frame::repeating;
import package::bindings::lighting::caustics;
import package::bindings::sea::waves;
import package::features::FINE;
import package::generated::{CAUSTIC_TEXELS, MOVING_CASCADES, WATER_INDEX};
import package::math::{project, square};
import package::sampling::mip_for;
import package::sea::warp::near_tile_position_m;
import package::water::body::beam_entry_m;

// The nets of light, and the slopes of the waves that sweep them about.
const NET_LAYER = 0u;
const TILT_LAYER = 1u;

// A ray is turned by a quarter of the slope that it enters.
const BENDING = 1.0 - 1.0 / WATER_INDEX;

// Where the cascade's ripples, which are about 12 to a tile, start to bring light to a focus and have passed it.
fn focal_depths_m(index: u32) -> vec2<f32> {
    let cascade = waves.cascades[index];
    return vec2(0.4, 0.95) / (BENDING * sqrt(cascade.slope_variance + 1e-6) * 14.0 * cascade.fundamental);
}

// What the ripples overhead multiply the sunlight by, at a point counted from the camera. Its mean is 1.
fn caustics_at(relative_m: vec3<f32>, depth_m: f32, blur_m: f32, ruffled: f32) -> f32 {
    if !FINE {
        return 1.0;
    }
    var entry_m = beam_entry_m(relative_m, depth_m);
    // Longer waves sweep the whole net to and fro.
    let swell = waves.cascades[MOVING_CASCADES - 1u];
    let on_tile = project(swell.onto, near_tile_position_m(entry_m));
    let tilt = textureSampleLevel(caustics, repeating, on_tile, TILT_LAYER, 0.0).xy;
    entry_m -= tilt * (0.6 + BENDING * depth_m);
    var focus = 1.0;
    for (var count = 0u; count < 2u; count++) {
        let cascade = waves.cascades[MOVING_CASCADES + count];
        let reached = depth_m * sqrt(ruffled) / focal_depths_m(MOVING_CASCADES + count);
        // Past the focus the net tangles and fades, and the sun's own width blurs it.
        let spread_m = max(1.6 * blur_m, 0.012 * depth_m) * max(reached.y, 1.0);
        let mip = mip_for(spread_m * f32(CAUSTIC_TEXELS) * length(cascade.onto.axes.xy));
        let texel = textureSampleLevel(caustics, repeating, project(cascade.onto, entry_m), NET_LAYER, mip);
        let pair = select(texel.xy, texel.zw, count == 1u);
        let contrast = min(1.2 * reached.x, 0.7) / max(square(reached.y) * 0.7, 1.0);
        focus *= mix(1.0, mix(pair.x, pair.y, smoothstep(0.45, 1.0, reached.y)), contrast);
    }
    return focus;
}
