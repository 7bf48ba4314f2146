// Where crests have broken lately. The last few seconds are replayed on a fixed clock, so the map
// depends on the time and not on which frames came before.
//
// The clock runs in intervals of three steps. A texel's four channels are the four instants that bound the steps
// of the present interval: 1 where a crest is breaking, falling to 0 over the foam's life.

import package::bindings::foam_bake::{foam_map_out, past_steepness, steepness_out};
import package::bindings::frame::repeating;
import package::bindings::sea::waves;
import package::bindings::sea_detail::foam;
import package::generated::{BREAKING_CASCADES, FIRST_BREAKING_CASCADE, FOAM_INTERVALS, MAX_WAVES, TEXELS};
import package::sea::cascade::tile_position;
import package::sea::fft::{FFT_THREADS, inverse_fft, store_row, transform_column};
import package::sea::field::{bin_at, bin_height, bin_wavenumber};
import package::sea::phase::complex_product;
import package::water::whitecaps::breaking;

fn past_coefficients(layer: u32, along: u32, across: u32) -> vec4<f32> {
    let cascade = FIRST_BREAKING_CASCADE + layer % BREAKING_CASCADES;
    let bin = bin_at(cascade, along, across);
    let times = foam.intervals[layer / BREAKING_CASCADES];
    let a = bin_height(bin, times.early.xy);
    let b = bin_height(bin, times.early.zw);
    let c = bin_height(bin, times.late.xy);
    let d = bin_height(bin, times.late.zw);
    // Two real fields ride in each complex transform.
    let weight = bin_wavenumber(cascade, along, across) * waves.cascades[cascade].breaking_weight;
    return vec4(a.x - b.y, a.y + b.x, c.x - d.y, c.y + d.x) * weight;
}

@compute @workgroup_size(FFT_THREADS)
fn transform_past_rows(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    var last = vec4(0.0);
    if thread == 0u {
        last = past_coefficients(group.y, group.x, 2u * MAX_WAVES);
    }
    let backward = past_coefficients(group.y, group.x, thread);
    let forward = past_coefficients(group.y, group.x, thread + MAX_WAVES);
    store_row(thread, group.x, group.y, inverse_fft(thread, backward, forward, last));
}

@compute @workgroup_size(FFT_THREADS)
fn transform_past_columns(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    let texels = transform_column(thread, group.x, group.y);
    for (var quarter = 0u; quarter < 4u; quarter++) {
        textureStore(steepness_out, vec2(group.x, thread + quarter * FFT_THREADS), group.y, texels[quarter]);
    }
}

@compute @workgroup_size(8, 8)
fn bake_foam_map(@builtin(global_invocation_id) id: vec3<u32>) {
    let window = foam.windows[id.z];
    let offset_m = (vec2<f32>(id.xy) + 0.5) * window.texel_m;
    var places: array<vec2<f32>, BREAKING_CASCADES>;
    for (var index = 0u; index < BREAKING_CASCADES; index++) {
        let cascade = waves.cascades[FIRST_BREAKING_CASCADE + index];
        let tiles = vec2<f32>(tile_position(cascade, window.corner_m + vec2<i32>(offset_m))) / 4294967296.0;
        let further = complex_product(fract(offset_m), cascade.texels_per_metre * vec2(1.0, -1.0));
        places[index] = (tiles + (further + 0.5) / f32(TEXELS)).yx;
    }
    let decay = 1.0 / f32(3u * (FOAM_INTERVALS - 1u));
    var left = vec4(0.0);
    for (var interval = 0u; interval < FOAM_INTERVALS; interval++) {
        var steepness = vec4(0.0);
        for (var index = 0u; index < BREAKING_CASCADES; index++) {
            let layer = interval * BREAKING_CASCADES + index;
            steepness += textureSampleLevel(past_steepness, repeating, places[index], layer, 0.0);
        }
        let fresh = breaking(steepness);
        left.x = max(left.w, fresh.x);
        left.y = max(left.x - decay, fresh.y);
        left.z = max(left.y - decay, fresh.z);
        left.w = max(left.z - decay, fresh.w);
    }
    textureStore(foam_map_out, id.xy, id.z, left);
}
