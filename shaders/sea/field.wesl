// The cascades at one instant, as grids of spline coefficients: x, y, z and steepness.
// Its twin is src/sea/spectral/field.rs. A texture's x is the tile's second axis, its y the first.

import package::bindings::fft_columns::displacement_out;
import package::bindings::fft_rows::bins;
import package::bindings::sea::waves;
import package::generated::{BINS_ACROSS, Bin, MAX_WAVES};
import package::sea::fft::{FFT_THREADS, inverse_fft, store_row, transform_column};
import package::sea::phase::{complex_product, phase_after, unit_circle};

fn bin_at(cascade: u32, along: u32, across: u32) -> Bin {
    return bins[(cascade * BINS_ACROSS + along) * BINS_ACROSS + across];
}

fn bin_wavenumber(cascade: u32, along: u32, across: u32) -> f32 {
    return waves.cascades[cascade].fundamental * length(vec2(f32(along), f32(across)) - f32(MAX_WAVES));
}

fn bin_height(bin: Bin, microseconds: vec2<u32>) -> vec2<f32> {
    let turn = unit_circle(phase_after(bin.rate, microseconds));
    return complex_product(bin.forward, vec2(turn.x, -turn.y)) + complex_product(bin.backward, turn);
}

fn field_coefficients(cascade: u32, along: u32, across: u32) -> vec4<f32> {
    let bin = bin_at(cascade, along, across);
    let height = bin_height(bin, waves.microseconds);
    let turned = vec2(-height.y, height.x);
    let sway = bin.sway * waves.choppiness;
    return vec4(turned * (sway.x + 1.0), turned * (sway.y + bin_wavenumber(cascade, along, across)));
}

@compute @workgroup_size(FFT_THREADS)
fn transform_rows(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    var last = vec4(0.0);
    if thread == 0u {
        last = field_coefficients(group.y, group.x, 2u * MAX_WAVES);
    }
    let backward = field_coefficients(group.y, group.x, thread);
    let forward = field_coefficients(group.y, group.x, thread + MAX_WAVES);
    store_row(thread, group.x, group.y, inverse_fft(thread, backward, forward, last));
}

@compute @workgroup_size(FFT_THREADS)
fn transform_columns(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    let texels = transform_column(thread, group.x, group.y);
    for (var quarter = 0u; quarter < 4u; quarter++) {
        textureStore(displacement_out, vec2(group.x, thread + quarter * FFT_THREADS), group.y, texels[quarter]);
    }
}
