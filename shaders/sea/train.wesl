// One band or one line of the spectrum as an analytic wave. Its twin is src/sea/coast/train.rs.

import package::generated::{CELL_BITS, Train};
import package::math::TAU;
import package::sea::cascade::Place;
import package::sea::envelope::{CELL, Coordinate, envelope};
import package::sea::front::Passage;
import package::sea::phase::{complex_product, unit_circle};

// A complex height, whose real part is the water's, and its changes along x and z.
alias Wave = mat3x2<f32>;

// From turns, of any size, to 2^-32 turns.
fn phase_of(turns: f32) -> u32 {
    return bitcast<u32>(i32((turns - trunc(turns)) * 16777216.0)) << 8u;
}

fn coordinate(shares: vec3<i32>, passage: Passage) -> Coordinate {
    return Coordinate(bitcast<u32>(dot(shares, passage.whole)), dot(vec3<f32>(shares), passage.rest) / CELL);
}

fn gradient_of(shares: vec3<i32>, passage: Passage) -> vec2<f32> {
    return vec3<f32>(shares) * passage.slopes / CELL;
}

fn carrier(phase: u32, turns_per_metre: vec2<f32>, amplitude_m: f32) -> Wave {
    let value = unit_circle(phase) * amplitude_m;
    let per_turn = vec2(-value.y, value.x) * TAU;
    return Wave(value, per_turn * turns_per_metre.x, per_turn * turns_per_metre.y);
}

// A line, in open water.
fn plane_wave(train: Train, place: Place, amplitude_m: f32) -> Wave {
    let phase = bitcast<u32>(dot(train.plane, place.metres)) + phase_of(dot(train.turns_per_metre, place.offset_m));
    return carrier(phase - train.clock, train.turns_per_metre, amplitude_m);
}

fn refracted_wave(train: Train, passage: Passage, amplitude_m: f32) -> Wave {
    let turns = coordinate(train.phase, passage);
    let phase = (turns.whole << (32u - CELL_BITS)) + phase_of(turns.rest) - train.clock;
    let plain = carrier(phase, gradient_of(train.phase, passage), amplitude_m);
    if train.line_m > 0.0 {
        return plain;
    }
    var group = coordinate(train.group, passage);
    group.whole += train.group_clock;
    let factor = envelope(train.seed, group, coordinate(train.crest, passage));
    let gradients = transpose(mat2x2(gradient_of(train.group, passage), gradient_of(train.crest, passage)));
    let changes = mat2x2(factor[1], factor[2]) * gradients;
    return Wave(
        complex_product(plain[0], factor[0]),
        complex_product(plain[1], factor[0]) + complex_product(plain[0], changes[0]),
        complex_product(plain[2], factor[0]) + complex_product(plain[0], changes[1]),
    );
}

fn shoaling(depth: f32) -> f32 {
    let x = min(depth, 2.575);
    return sqrt(sqrt((1.0 + x * (1.0 + x * (0.5 + 0.2 * x))) / (4.0 * x)));
}
