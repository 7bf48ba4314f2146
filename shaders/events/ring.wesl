// A splash. Its twin is src/sea/events/ring.rs.

import package::bindings::sea::ring_table;
import package::events::wave::{grid_share, total};
import package::generated::{COLUMNS_PER_RADIUS, RING_COLUMNS};
import package::math::{spline_slopes, spline_weights, square};
import package::records::Ring;

fn ring_wavenumber(ring: Ring, radii: f32) -> f32 {
    return square(clamp((ring.age + 1.5) / (2.0 * radii + 0.9), 1.0, 3.6)) / ring.radius_m;
}

fn ring_row(at: u32) -> vec4<f32> {
    return vec4(ring_table[at], ring_table[at + 1u], ring_table[at + 2u], ring_table[at + 3u]);
}

// Its height, and its slope outward.
fn ring_wave(ring: Ring, radii: f32) -> vec2<f32> {
    let column = radii * COLUMNS_PER_RADIUS;
    let at = ring.row + u32(column);
    let early = ring_row(at) * ring.weights.x + ring_row(at + RING_COLUMNS) * ring.weights.y;
    let late = ring_row(at + 2u * RING_COLUMNS) * ring.weights.z + ring_row(at + 3u * RING_COLUMNS) * ring.weights.w;
    let slope = total((early + late) * spline_slopes(fract(column))) * COLUMNS_PER_RADIUS / ring.radius_m;
    return vec2(total((early + late) * spline_weights(fract(column))), slope) * ring.size_m;
}

fn ring_height_m(ring: Ring, from_m: vec2<f32>, spacing_m: f32) -> f32 {
    let radii = length(from_m) / ring.radius_m;
    return ring_wave(ring, radii).x * grid_share(vec4(ring_wavenumber(ring, radii)), spacing_m).x;
}
