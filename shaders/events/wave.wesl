// Four waves at once. Its twin is src/sea/events/wave.rs.

import package::generated::TURN_SERIES;
import package::math::TAU;
import package::records::{Contents, Origin, read_contents};
import package::sea::cascade::Place;

fn eased(x: vec4<f32>) -> vec4<f32> {
    let t = saturate(x);
    return t * t * (3.0 - 2.0 * t);
}

fn total(lanes: vec4<f32>) -> f32 {
    return (lanes.x + lanes.y) + (lanes.z + lanes.w);
}

fn sine_of_turns(turns: vec4<f32>) -> vec4<f32> {
    let x = turns - floor(turns + 0.5);
    let squared = x * x;
    let terms = TURN_SERIES;
    return x * (1.0 - 4.0 * squared) * (terms.x + squared * (terms.y + squared * (terms.z + squared * terms.w)));
}

// How much of each wave a grid of this spacing carries.
fn grid_share(wavenumbers: vec4<f32>, spacing_m: f32) -> vec4<f32> {
    return eased(2.0 - wavenumbers * (4.0 * spacing_m / TAU));
}

fn way_to(origin: Origin, place: Place) -> vec2<f32> {
    return vec2<f32>(place.metres - origin.metres) + (place.offset_m - origin.offset_m);
}

// Along a unit vector, and to its right.
fn along_and_across(ahead: vec2<f32>, way: vec2<f32>) -> vec2<f32> {
    return vec2(dot(way, ahead), ahead.x * way.y - ahead.y * way.x);
}

// Only the words that are used are read.
fn contents() -> Contents {
    return read_contents(0u, 0u);
}
