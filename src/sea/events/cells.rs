//! Finds the splashes and wakes about a place, through a hash table of square cells. Its twin is
//! `shaders/events/cells.wesl`.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::kelvin::Stroke;
use super::record::record;
use super::ring::Ring;
use crate::sea::spectral::cascade::Place;

pub(crate) const CELL_SHIFT: u32 = 5;
pub(crate) const CELL_HASH: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0, 0];
const CELL_M: f64 = (1 << CELL_SHIFT) as f64;
/// Half a cell's diagonal, and room for a place that has swayed off its whole metres.
const SLACK_M: f32 = 0.71 * CELL_M as f32 + 0.5;
/// One that reaches further is tried everywhere instead.
const WIDEST_M: f32 = 700.0;

record! {
    /// A cell's run of the list: first its rings, and then its strokes. An empty slot ends at 0.
    Cell {
        key: IVec2,
        start: u32,
        middle: u32,
        end: u32,
    }
}

#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// A power of two of them, at most half full.
    pub slots: Vec<Cell>,
    pub list: Vec<u32>,
    pub everywhere: Cell,
    /// A bit for each cell of a square that repeats, set where any of its repeats holds something.
    taken: Vec<u64>,
}

#[inline(always)]
fn key_of(place: Place) -> IVec2 {
    // Without SSE4.1, `floor` is a call.
    let below = |axis: usize| {
        let (offset_m, whole_m) = (place.offset_m[axis], place.offset_m[axis] as i32);
        place.metres[axis] + whole_m - i32::from(offset_m < whole_m as f32)
    };
    ivec2(below(0), below(1)) >> CELL_SHIFT
}

/// Its word of `taken`, and its bit there.
#[inline(always)]
fn bit_of(key: IVec2) -> (usize, u64) {
    (4 * (key.y & 255) as usize + (key.x >> 6 & 3) as usize, 1 << (key.x & 63))
}

fn slot_of(slots: &[Cell], key: IVec2) -> usize {
    let mixed = (key.x as u32).wrapping_mul(CELL_HASH[0]).wrapping_add((key.y as u32).wrapping_mul(CELL_HASH[1]));
    let mut slot = (mixed >> 10) as usize & (slots.len() - 1);
    while slots[slot].end != 0 && slots[slot].key != key {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

/// The cells about a circle, each with the way from `origin` to its middle.
fn cells_about(origin: DVec2, centre_m: Vec2, radius_m: f32) -> impl Iterator<Item = (IVec2, Vec2)> {
    let [low, high] =
        [-1.0, 1.0].map(|way| ((origin + (centre_m + way * radius_m).as_dvec2()) / CELL_M).floor().as_ivec2());
    let keys = (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| ivec2(x, z)));
    keys.map(move |key| (key, ((key.as_dvec2() + 0.5) * CELL_M - origin).as_vec2()))
}

impl Cells {
    pub fn new(rings: &[Ring], strokes: &[Stroke]) -> Self {
        // Each entry is a cell, an index, and whether that is a stroke's.
        let (mut entries, mut list) = (Vec::new(), Vec::new());
        for (index, ring) in (0..).zip(rings) {
            let is_touched = |(_, from_m): &(IVec2, Vec2)| from_m.length() < ring.reach_m + SLACK_M;
            match ring.reach_m > WIDEST_M {
                true => list.push(index),
                false => entries.extend(
                    cells_about(ring.origin.point(), Vec2::ZERO, ring.reach_m)
                        .filter(is_touched)
                        .map(|(key, _)| (key, index, false)),
                ),
            }
        }
        let middle = list.len() as u32;
        for (index, stroke) in (0..).zip(strokes) {
            let cells = || {
                cells_about(
                    stroke.origin.point(),
                    stroke.ahead * -stroke.centre_m,
                    stroke.outer_m + 0.5 * stroke.length_m,
                )
            };
            match stroke.outer_m > WIDEST_M {
                true => list.push(index),
                false => entries.extend(
                    cells()
                        .filter(|(_, from_m)| stroke.touches(stroke.own(*from_m), SLACK_M))
                        .map(|(key, _)| (key, index, true)),
                ),
            }
        }
        let everywhere = Cell { key: IVec2::ZERO, start: 0, middle, end: list.len() as u32 };

        // A counting sort, which keeps each cell's events in their order.
        let (mut slots, mut used) = (vec![Cell::default(); 64], 0);
        for (key, _, is_stroke) in &entries {
            if 2 * used >= slots.len() {
                let larger = vec![Cell::default(); 4 * slots.len()];
                for cell in std::mem::replace(&mut slots, larger).into_iter().filter(|cell| cell.end != 0) {
                    let slot = slot_of(&slots, cell.key);
                    slots[slot] = cell;
                }
            }
            let slot = slot_of(&slots, *key);
            let Cell { middle, end, .. } = slots[slot];
            used += usize::from(end == 0);
            slots[slot] = Cell { key: *key, start: 0, middle: middle + u32::from(!is_stroke), end: end + 1 };
        }
        let mut filled = everywhere.end;
        for cell in slots.iter_mut().filter(|cell| cell.end != 0) {
            (cell.middle, filled) = (cell.middle + filled, filled + cell.end);
            (cell.start, cell.end) = (filled, filled);
        }
        list.resize(filled as usize, 0);
        for (key, index, _) in entries.into_iter().rev() {
            let slot = slot_of(&slots, key);
            slots[slot].start -= 1;
            list[slots[slot].start as usize] = index;
        }
        let mut taken = vec![if everywhere.end == 0 { 0 } else { u64::MAX }; 1024];
        for (word, bit) in slots.iter().filter(|cell| cell.end != 0).map(|cell| bit_of(cell.key)) {
            taken[word] |= bit;
        }
        Self { slots, list, everywhere, taken }
    }

    #[inline(always)]
    pub fn may_hold(&self, place: Place) -> bool {
        let (word, bit) = bit_of(key_of(place));
        self.taken[word] & bit != 0
    }

    /// A cell's rings, and its strokes.
    #[inline(always)]
    pub fn listed(&self, cell: &Cell) -> (&[u32], &[u32]) {
        self.list[cell.start as usize..cell.end as usize].split_at((cell.middle - cell.start) as usize)
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> &Cell {
        &self.slots[slot_of(&self.slots, key_of(place))]
    }
}
