// Finds the splashes and wakes about a place. Its twin is src/sea/events/cells.rs.

import package::bindings::sea::event_words;
import package::events::kelvin::touches;
import package::events::wave::{along_and_across, contents, way_to};
import package::generated::{CELL_HASH, CELL_SHIFT};
import package::records::{Cell, Ring, Stroke, read_cell, read_ring, read_stroke};
import package::sea::cascade::Place;

// Its own cell, or else the one for what reaches everywhere.
fn cell_at(place: Place, is_own: bool) -> Cell {
    let count = contents().slot_count;
    var cell = contents().everywhere;
    let key = (place.metres + vec2<i32>(floor(place.offset_m))) >> vec2(CELL_SHIFT);
    let first = dot(bitcast<vec2<u32>>(key), CELL_HASH.xy) >> 10u;
    for (var tried = 0u; tried < select(0u, count, is_own); tried++) {
        cell = read_cell(contents().slots, (first + tried) & (count - 1u));
        if (cell.end == 0u) | all(cell.key == key) {
            break;
        }
    }
    return cell;
}

fn listed_ring(entry: u32) -> Ring {
    return read_ring(contents().rings, event_words[contents().list + entry]);
}

fn listed_stroke(entry: u32) -> Stroke {
    return read_stroke(contents().strokes, event_words[contents().list + entry]);
}

// Each of these reads only the few words that it needs, so the rest are read for those that pass.
fn ring_reaches(entry: u32, place: Place) -> bool {
    let ring = listed_ring(entry);
    return length(way_to(ring.origin, place)) < ring.reach_m;
}

fn stroke_reaches(entry: u32, place: Place) -> bool {
    let stroke = listed_stroke(entry);
    return touches(stroke, along_and_across(stroke.ahead, way_to(stroke.origin, place)));
}
