// An inverse FFT of two complex rows at once, in workgroup memory. Its twin is src/sea/spectral/fft.rs.

import package::bindings::fft_columns::half_transformed;
import package::bindings::fft_rows::rows_out;
import package::generated::{MAX_WAVES, TEXELS, TEXEL_BITS};
import package::sea::phase::{complex_product, unit_circle};

// Each thread has a point in each quarter of a row.
const FFT_THREADS = TEXELS / 4u;

var<workgroup> fft_rows: array<vec4<f32>, TEXELS>;

fn twiddled(pair: vec4<f32>, twiddle: vec2<f32>) -> vec4<f32> {
    return vec4(complex_product(pair.xy, twiddle), complex_product(pair.zw, twiddle));
}

fn quarter_turned(pair: vec4<f32>) -> vec4<f32> {
    return pair.yxwz * vec4(-1.0, 1.0, -1.0, 1.0);
}

// Makes each four transforms of length 1 << `bits` into one.
fn join_fours(thread: u32, bits: u32) {
    workgroupBarrier();
    let span = 1u << bits;
    let step = thread & (span - 1u);
    let first = 4u * thread - 3u * step;
    let once = unit_circle(step << (30u - bits));
    let twice = complex_product(once, once);
    let a = fft_rows[first];
    let b = twiddled(fft_rows[first + span], twice);
    let c = twiddled(fft_rows[first + 2u * span], once);
    let d = twiddled(fft_rows[first + 3u * span], complex_product(once, twice));
    fft_rows[first] = (a + b) + (c + d);
    fft_rows[first + span] = (a - b) + quarter_turned(c - d);
    fft_rows[first + 2u * span] = (a + b) - (c + d);
    fft_rows[first + 3u * span] = (a - b) - quarter_turned(c - d);
}

// Takes the coefficients of bins `thread` and `thread + MAX_WAVES` across, and on thread 0 of the last bin. Gives a
// thread's texels, which lie FFT_THREADS apart.
fn inverse_fft(thread: u32, backward: vec4<f32>, forward: vec4<f32>, last: vec4<f32>) -> mat4x4<f32> {
    // Half of the coefficients are zero, which makes the first two stages one sum and one difference.
    let first = reverseBits(thread) >> TEXEL_BITS;
    fft_rows[first] = forward + (last + backward);
    fft_rows[first + 1u] = forward + quarter_turned(last - backward);
    fft_rows[first + 2u] = forward - (last + backward);
    fft_rows[first + 3u] = forward - quarter_turned(last - backward);
    join_fours(thread, 2u);
    join_fours(thread, 4u);
    workgroupBarrier();
    let twiddle = unit_circle(thread << TEXEL_BITS);
    let a = fft_rows[thread];
    let b = fft_rows[thread + FFT_THREADS];
    let c = twiddled(fft_rows[thread + 2u * FFT_THREADS], twiddle);
    let d = quarter_turned(twiddled(fft_rows[thread + 3u * FFT_THREADS], twiddle));
    return mat4x4(a + c, b + d, a - c, b - d);
}

// The second half of a two-dimensional transform, down one column of the first half's result.
fn transform_column(thread: u32, column: u32, layer: u32) -> mat4x4<f32> {
    var last = vec4(0.0);
    if thread == 0u {
        last = textureLoad(half_transformed, vec2(column, 2u * MAX_WAVES), layer, 0);
    }
    let backward = textureLoad(half_transformed, vec2(column, thread), layer, 0);
    let forward = textureLoad(half_transformed, vec2(column, thread + MAX_WAVES), layer, 0);
    return inverse_fft(thread, backward, forward, last);
}

fn store_row(thread: u32, row: u32, layer: u32, texels: mat4x4<f32>) {
    for (var quarter = 0u; quarter < 4u; quarter++) {
        textureStore(rows_out, vec2(thread + quarter * FFT_THREADS, row), layer, texels[quarter]);
    }
}
