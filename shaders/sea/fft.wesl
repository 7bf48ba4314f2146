// An inverse FFT of two complex rows at once, in workgroup memory. Its twin is src/sea/spectral/fft.rs.

import package::bindings::fft_columns::half_transformed;
import package::bindings::fft_rows::rows_out;
import package::generated::{MAX_WAVES, TEXELS, TEXEL_BITS};
import package::sea::phase::{complex_product, unit_circle};

const FFT_THREADS = TEXELS / 2u;

var<workgroup> fft_rows: array<vec4<f32>, TEXELS>;

fn slot_of(wave: u32) -> u32 {
    return reverseBits(wave) >> TEXEL_BITS;
}

// Which of the spectrum's bins across a thread loads. Thread MAX_WAVES also has the first bin.
fn bin_of_thread(thread: u32) -> u32 {
    return select(thread - MAX_WAVES, thread + MAX_WAVES, thread <= MAX_WAVES);
}

// Takes the coefficients of `bin_of_thread` and of the first bin. Thread t then owns texels t and
// t + FFT_THREADS of `fft_rows`.
fn inverse_fft(thread: u32, own: vec4<f32>, first: vec4<f32>) {
    fft_rows[slot_of(thread)] = select(vec4(0.0), own, thread <= MAX_WAVES);
    fft_rows[slot_of(thread + FFT_THREADS)] = select(first, own, thread > MAX_WAVES);
    for (var stage = 0u; (1u << stage) < TEXELS; stage++) {
        workgroupBarrier();
        let step = thread & ((1u << stage) - 1u);
        let even = 2u * thread - step;
        let odd = even + (1u << stage);
        let twiddle = unit_circle(step << (31u - stage));
        let kept = fft_rows[even];
        let turned = vec4(complex_product(fft_rows[odd].xy, twiddle), complex_product(fft_rows[odd].zw, twiddle));
        fft_rows[even] = kept + turned;
        fft_rows[odd] = kept - turned;
    }
}

// The second half of a two-dimensional transform, down one column of the first half's result.
fn transform_column(thread: u32, column: u32, layer: u32) {
    var first = vec4(0.0);
    if thread == MAX_WAVES {
        first = textureLoad(half_transformed, vec2(column, 0u), layer, 0);
    }
    inverse_fft(thread, textureLoad(half_transformed, vec2(column, bin_of_thread(thread)), layer, 0), first);
}

fn store_row(thread: u32, row: u32, layer: u32) {
    textureStore(rows_out, vec2(thread, row), layer, fft_rows[thread]);
    textureStore(rows_out, vec2(thread + FFT_THREADS, row), layer, fft_rows[thread + FFT_THREADS]);
}
