// The nearest hulls, as the water sees them. Positions are counted from the camera.

import package::bindings::lighting::{afloat, offsets};
import package::features::AFLOAT;
import package::generated::{INSET_M, Mask, STATIONS, WATERLINES};
import package::math::{ramp, rotate};

fn is_within(mask: Mask, own_m: vec3<f32>) -> bool {
    if mask.table < 0 || any(abs(own_m) > mask.half_size_m - vec3(0.0, 0.0, INSET_M)) {
        return false;
    }
    let last = vec2<f32>(vec2(STATIONS, WATERLINES) - 1u);
    let cell = min((0.5 + 0.5 * own_m.zy / mask.half_size_m.zy) * last, last - 1e-3);
    let first = (u32(mask.table) * STATIONS + u32(cell.x)) * WATERLINES + u32(cell.y);
    let fore = mix(offsets[first], offsets[first + 1u], fract(cell.y));
    let aft = mix(offsets[first + WATERLINES], offsets[first + WATERLINES + 1u], fract(cell.y));
    let span_m = mix(fore, aft, fract(cell.x)) - mask.middle_x_m;
    return own_m.x > span_m.x && own_m.x < span_m.y && !(own_m.x > span_m.z && own_m.x < span_m.w);
}

// How far the nearest hull's bounds are.
fn hull_distance_m(relative_m: vec3<f32>) -> f32 {
    var nearest_m = 1e4;
    let hulls = afloat.count;
    for (var index = 0u; AFLOAT && index < hulls; index++) {
        let mask = afloat.masks[index];
        let own_m = rotate(mask.rotation, relative_m - mask.middle_m);
        nearest_m = min(nearest_m, length(max(abs(own_m) - mask.half_size_m, vec3(0.0))));
    }
    return nearest_m;
}

// The mirror's picture has no depth. This is 0 where all the hulls in line with the water are on the eye's side of it.
fn hulls_ahead(relative_m: vec3<f32>) -> f32 {
    let onward = normalize(vec3(relative_m.x, 0.0, relative_m.z) + 1e-6);
    var in_line = 0.0;
    var ahead = 0.0;
    let hulls = afloat.count;
    for (var index = 0u; AFLOAT && index < hulls; index++) {
        let mask = afloat.masks[index];
        let aside_m = length(mask.middle_m.xz - onward.xz * max(dot(mask.middle_m, onward), 0.0));
        let lined_up = ramp(2.0, 1.3, aside_m / length(mask.half_size_m));
        let own_m = rotate(mask.rotation, relative_m - mask.middle_m);
        let past_m = dot(own_m - clamp(own_m, -mask.half_size_m, mask.half_size_m), rotate(mask.rotation, onward));
        in_line = max(in_line, lined_up);
        ahead = max(ahead, lined_up * ramp(2.0, 0.0, past_m));
    }
    return 1.0 - in_line + ahead;
}

// Inside a hull that is dry.
fn is_dry(relative_m: vec3<f32>) -> bool {
    var is_inside = false;
    let hulls = afloat.count;
    for (var index = 0u; AFLOAT && index < hulls; index++) {
        let from_m = relative_m - afloat.masks[index].middle_m;
        if dot(from_m, from_m) < dot(afloat.masks[index].half_size_m, afloat.masks[index].half_size_m) {
            is_inside |= is_within(afloat.masks[index], rotate(afloat.masks[index].rotation, from_m));
        }
    }
    return is_inside;
}
