// The height that all events add. Its twins are src/sea/events/passing.rs and src/sea/stirred.rs.

import package::bindings::sea::coast;
import package::events::cells::{cell_at, listed_ring, listed_stroke, ring_reaches, stroke_reaches};
import package::events::focus::focus_wave;
import package::events::horizon::unblocked;
import package::events::kelvin::stroke_height_m;
import package::events::ring::ring_height_m;
import package::events::standing::swirls_at;
import package::events::wave::{along_and_across, contents, way_to};
import package::features::{COASTAL, STIRRED};
import package::generated::{BREAKER_INDEX, PICTURED, SHALLOWEST_M};
import package::math::{ease, square};
import package::records::read_focus;
import package::sea::cascade::Place;
import package::sea::site::Site;

// What the shallows leave of events that would be this high.
fn shoaled_share(height_m: f32, site: Site) -> f32 {
    if !COASTAL {
        return 1.0;
    }
    let depth_m = max(site.sea_depth_m + ((site.base_m - coast.sea_m) + site.above_base_m), 1e-3);
    let load = square(height_m / (BREAKER_INDEX * depth_m));
    return ease(depth_m / SHALLOWEST_M - 0.01) / sqrt(sqrt(1.0 + load * load));
}

// As a grid of this spacing carries them.
fn events_m(place: Place, site: Site, spacing_m: f32) -> f32 {
    if !STIRRED {
        return 0.0;
    }
    var sum_m = swirls_at(place).x;
    for (var own = 0u; own < 2u; own++) {
        let cell = cell_at(place, own == 1u);
        for (var entry = cell.start; entry < cell.middle; entry++) {
            if ring_reaches(entry, place) {
                let ring = listed_ring(entry);
                let from_m = way_to(ring.origin, place);
                sum_m += ring_height_m(ring, from_m, spacing_m) * unblocked(ring.horizon, from_m + ring.drifted_m);
            }
        }
        for (var entry = cell.middle; entry < cell.end; entry++) {
            if stroke_reaches(entry, place) {
                let stroke = listed_stroke(entry);
                let from_m = way_to(stroke.origin, place);
                let share = unblocked(stroke.horizon, from_m + stroke.drifted_m) * f32(stroke.maker != PICTURED);
                sum_m += stroke_height_m(stroke, along_and_across(stroke.ahead, from_m), spacing_m) * share;
            }
        }
    }
    let focus_count = contents().focus_count;
    for (var index = 0u; index < focus_count; index++) {
        let focus = read_focus(contents().foci, index);
        let from_m = way_to(focus.origin, place);
        sum_m += focus_wave(focus, from_m, spacing_m).x * unblocked(focus.horizon, from_m + focus.drifted_m);
    }
    return sum_m * shoaled_share(sum_m, site);
}
