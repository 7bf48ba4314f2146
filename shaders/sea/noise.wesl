// The noise sea. Its twin is src/sea/noise.rs.

import package::bindings::sea::waves;
import package::generated::{AMPLITUDE_GAIN, COARSE_BITS, HASH, Octave, SLOPE_STEP_M};
import package::math::{fade, project};
import package::random::scramble;
import package::sea::cascade::Place;
import package::sea::surf::Inshore;

fn corner(key: u32, offset: vec3<f32>) -> f32 {
    let bits = scramble(key);
    return dot(vec3<f32>(bitcast<vec3<i32>>(vec3(bits, bits << 10u, bits << 20u))), offset);
}

fn plane_noise(seed: u32, cell: vec2<u32>, offset: vec3<f32>) -> f32 {
    let low = cell * HASH.xy;
    let high = low + HASH.xy;
    let north_west = corner(low.x ^ low.y ^ seed, offset);
    let north_east = corner(high.x ^ low.y ^ seed, offset - vec3(1.0, 0.0, 0.0));
    let south_west = corner(low.x ^ high.y ^ seed, offset - vec3(0.0, 1.0, 0.0));
    let south_east = corner(high.x ^ high.y ^ seed, offset - vec3(1.0, 1.0, 0.0));
    let near = mix(north_west, north_east, fade(offset.x));
    let far = mix(south_west, south_east, fade(offset.x));
    return mix(near, far, fade(offset.y));
}

fn gradient_noise(octave: Octave, cell: vec2<u32>, fraction: vec2<f32>) -> f32 {
    let before = plane_noise(octave.planes.x, cell, vec3(fraction, octave.between_planes));
    let after = plane_noise(octave.planes.y, cell, vec3(fraction, octave.between_planes - 1.0));
    return mix(before, after, fade(octave.between_planes)) / 2147483648.0;
}

// Whole metres are taken along the coarse part of the axis in integers, so that no distance costs precision.
fn octave_height(octave: Octave, place: Place) -> f32 {
    let metres = place.metres - waves.anchor_m;
    let coarse = octave.coarse_axis * metres.x + vec2(-octave.coarse_axis.y, octave.coarse_axis.x) * metres.y;
    let along = octave.fine_axis * f32(metres.x) + vec2(-octave.fine_axis.y, octave.fine_axis.x) * f32(metres.y);
    let within = vec2<f32>(coarse & vec2((1 << COARSE_BITS) - 1)) / f32(1 << COARSE_BITS);
    let on_lattice = project(octave.lattice, place.offset_m) + within + along;
    let whole = floor(on_lattice);
    let cells = vec2<i32>(whole) + (coarse >> vec2(COARSE_BITS));
    let noise = gradient_noise(octave, octave.cell + bitcast<vec2<u32>>(cells), on_lattice - whole);
    return noise * octave.weight * octave.amplitude_m * AMPLITUDE_GAIN;
}

fn octave_slope(octave: Octave, place: Place) -> vec2<f32> {
    let east = octave_height(octave, Place(place.metres, place.offset_m + vec2(SLOPE_STEP_M, 0.0)));
    let south = octave_height(octave, Place(place.metres, place.offset_m + vec2(0.0, SLOPE_STEP_M)));
    return (vec2(east, south) - octave_height(octave, place)) / SLOPE_STEP_M;
}

// How much of an octave there is: the sea's own noise and the inland waves each keep to their water.
fn octave_share(octave: Octave, inshore: Inshore) -> f32 {
    return select(inshore.noise_weight, inshore.site.inland, octave.inland == 1u);
}

fn noise_height(place: Place, inshore: Inshore) -> f32 {
    var height_m = 0.0;
    let octaves = waves.noise_octaves;
    for (var index = 0u; index < octaves; index++) {
        let share = octave_share(waves.octaves[index], inshore);
        if share > 0.0 {
            height_m += octave_height(waves.octaves[index], place) * share;
        }
    }
    return height_m;
}

fn noise_slope(place: Place, inshore: Inshore) -> vec2<f32> {
    var slope = vec2(0.0);
    let octaves = waves.noise_octaves;
    for (var index = 0u; index < octaves; index++) {
        slope += octave_slope(waves.octaves[index], place) * octave_share(waves.octaves[index], inshore);
    }
    return slope;
}
