// Maps of the land for shading. Layer 0 covers the heightmap, and layer 1 the surround.

import package::bindings::frame::clamped;
import package::bindings::lighting::land;
import package::bindings::sea::waves;

// Where on its layer a position lies that is counted from the anchor.
fn map_place(layer: u32, position_m: vec2<f32>) -> vec2<f32> {
    return (vec2<f32>(waves.anchor_m) + position_m) / (2.0 * land.map_reach_m[layer]) + 0.5;
}

fn map_position(layer: u32, place: vec2<f32>) -> vec2<f32> {
    return (place - 0.5) * 2.0 * land.map_reach_m[layer] - vec2<f32>(waves.anchor_m);
}

fn sample_map(map: texture_2d_array<f32>, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    let place = map_place(0u, position_m);
    let outer = smoothstep(0.44, 0.49, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    let mips = log2(max(blur_m * f32(textureDimensions(map).x) / (2.0 * land.map_reach_m), vec2(1.0)));
    var found = vec4(0.0);
    if outer < 1.0 {
        found = textureSampleLevel(map, clamped, place, 0u, mips.x) * (1.0 - outer);
    }
    if outer > 0.0 {
        found += textureSampleLevel(map, clamped, map_place(1u, position_m), 1u, mips.y) * outer;
    }
    return found;
}
