// How much of an event's waves gets past the land. Its twin is src/sea/events/horizon.rs.

import package::bindings::sea::event_words;
import package::events::wave::contents;
import package::features::COASTAL;
import package::generated::{LANDFALL, RAYS};
import package::math::ease;

fn unblocked(number: u32, from_m: vec2<f32>) -> f32 {
    if !COASTAL {
        return 1.0;
    }
    let apart_m = max(max(abs(from_m.x), abs(from_m.y)), 1e-6);
    let way = from_m * (2.0 / apart_m);
    let east_or_west = select(10.0 - way.y, 2.0 + way.y, way.x > 0.0);
    let turn = select(select(14.0 + way.x, 6.0 - way.x, way.y > 0.0), east_or_west, abs(from_m.x) >= abs(from_m.y));
    let start = contents().horizons + (max(number, 1u) - 1u) * RAYS;
    let before = bitcast<f32>(event_words[start + u32(max(turn, 0.0)) % RAYS]);
    let after = bitcast<f32>(event_words[start + (u32(max(turn, 0.0)) + 1u) % RAYS]);
    let nearness = before + (after - before) * fract(max(turn, 0.0));
    return select(ease((1.0 - apart_m * nearness) / LANDFALL), 1.0, number == 0u);
}
