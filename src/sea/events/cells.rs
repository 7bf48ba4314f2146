//! Finds the splashes and wakes about a place, through a hash table of square cells. Its twin is
//! `shaders/events/cells.wesl`.

use glam::{IVec2, Vec2, ivec2};

use super::kelvin::Stroke;
use super::record::{Origin, record};
use super::ring::Ring;
use crate::sea::lanes::{BATCH, lanes_in, widely};
use crate::sea::spares::{Borrowed, Spares};
use crate::sea::spectral::cascade::Place;

pub(crate) const CELL_SHIFT: u32 = 5;
pub(crate) const CELL_HASH: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0, 0];
const CELL_M: f32 = (1 << CELL_SHIFT) as f32;
/// Half a cell's diagonal, and room for a place that has swayed off its whole metres.
const SLACK_M: f32 = 0.71 * CELL_M + 0.5;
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

/// Where a key is in a table of so many slots, or else the empty slot that it would take.
#[inline(always)]
fn slot_of(count: usize, key: IVec2, key_in: impl Fn(usize) -> Option<IVec2>) -> usize {
    let mixed = (key.x as u32).wrapping_mul(CELL_HASH[0]).wrapping_add((key.y as u32).wrapping_mul(CELL_HASH[1]));
    let mut slot = (mixed >> 10) as usize & (count - 1);
    while key_in(slot).is_some_and(|own| own != key) {
        slot = (slot + 1) & (count - 1);
    }
    slot
}

/// A counting sort of events by cell, which keeps each cell's in their order.
struct Sorting {
    /// Each counts its rings in `middle`, and all that it holds in `end`.
    cells: Vec<Cell>,
    /// Numbers of cells, or `u32::MAX`.
    slots: Vec<u32>,
    /// A cell's number, and an event's.
    entries: Borrowed<[u32; 2]>,
}

impl Sorting {
    #[inline(always)]
    fn slot_of(&self, key: IVec2) -> usize {
        slot_of(self.slots.len(), key, |slot| Some(self.cells.get(self.slots[slot] as usize)?.key))
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![u32::MAX; 4 * self.slots.len()];
        for number in 0..self.cells.len() {
            let slot = self.slot_of(self.cells[number].key);
            self.slots[slot] = number as u32;
        }
    }

    #[inline(always)]
    fn add(&mut self, key: IVec2, event: u32, is_ring: bool) {
        if 2 * self.cells.len() >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_of(key);
        if self.slots[slot] == u32::MAX {
            self.slots[slot] = self.cells.len() as u32;
            self.cells.push(Cell { key, ..Cell::default() });
        }
        let cell = &mut self.cells[self.slots[slot] as usize];
        (cell.middle, cell.end) = (cell.middle + u32::from(is_ring), cell.end + 1);
        self.entries.push([self.slots[slot], event]);
    }

    /// To the cells about a circle whose middles are touched. Both are counted from `origin`.
    #[inline(always)]
    fn add_about(
        &mut self,
        (origin, centre_m, radius_m): (Origin, Vec2, f32),
        (event, is_ring): (u32, bool),
        is_touched: impl Fn(Vec2) -> bool,
    ) {
        let place = Place { metres: origin.metres.into(), offset_m: origin.offset_m.into() };
        let (low, high) = (key_of(place.moved(centre_m - radius_m)), key_of(place.moved(centre_m + radius_m)));
        for (top, left) in (low.y..=high.y).step_by(2).flat_map(|z| (low.x..=high.x).step_by(8).map(move |x| (z, x))) {
            let (corner, mut touched) = (ivec2(left, top), 0);
            let first_m = origin.way_to(Place { metres: (corner << CELL_SHIFT).into(), offset_m: [0.5 * CELL_M; 2] });
            for lane in 0..BATCH {
                let step = ivec2(lane as i32 % 8, lane as i32 / 8);
                let is_within = (left + step.x <= high.x) & (top + step.y <= high.y);
                touched |= u32::from(is_within & is_touched(first_m + step.as_vec2() * CELL_M)) << lane;
            }
            for lane in lanes_in(touched) {
                self.add(corner + ivec2(lane as i32 % 8, lane as i32 / 8), event, is_ring);
            }
        }
    }
}

impl Cells {
    pub fn new(rings: &[Ring], strokes: &[Stroke]) -> Self {
        let mut list = Vec::from_iter((0..).zip(rings).filter(|(_, it)| it.reach_m > WIDEST_M).map(|(index, _)| index));
        let middle = list.len() as u32;
        list.extend((0..).zip(strokes).filter(|(_, it)| it.outer_m > WIDEST_M).map(|(index, _)| index));
        let everywhere = Cell { key: IVec2::ZERO, start: 0, middle, end: list.len() as u32 };
        static SPARES: Spares<[u32; 2]> = Spares::new();
        let mut sorting = Sorting { cells: Vec::new(), slots: vec![u32::MAX; 64], entries: SPARES.take_empty() };
        widely(
            fearless_simd::Level::new(),
            #[inline(always)]
            || {
                for (index, ring) in (0..).zip(rings).filter(|(_, ring)| ring.reach_m <= WIDEST_M) {
                    let is_touched = |from_m: Vec2| from_m.length() < ring.reach_m + SLACK_M;
                    sorting.add_about((ring.origin, Vec2::ZERO, ring.reach_m), (index, true), is_touched);
                }
                for (index, stroke) in (0..).zip(strokes).filter(|(_, stroke)| stroke.outer_m <= WIDEST_M) {
                    let circle =
                        (stroke.origin, stroke.ahead * -stroke.centre_m, stroke.outer_m + 0.5 * stroke.length_m);
                    sorting.add_about(circle, (index, false), |from_m| stroke.touches(stroke.own(from_m), SLACK_M));
                }
            },
        );
        let (Sorting { mut cells, slots, entries }, mut filled) = (sorting, everywhere.end);
        for cell in &mut cells {
            (cell.middle, filled) = (cell.middle + filled, filled + cell.end);
            (cell.start, cell.end) = (filled, filled);
        }
        list.resize(filled as usize, 0);
        for [number, event] in entries.iter().copied().rev() {
            let cell = &mut cells[number as usize];
            cell.start -= 1;
            list[cell.start as usize] = event;
        }
        let mut taken = vec![if everywhere.end == 0 { 0 } else { u64::MAX }; 1024];
        for (word, bit) in cells.iter().map(|cell| bit_of(cell.key)) {
            taken[word] |= bit;
        }
        let slots = slots.into_iter().map(|number| cells.get(number as usize).copied().unwrap_or_default()).collect();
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
        let key_in = |slot: usize| Some(&self.slots[slot]).filter(|cell| cell.end != 0).map(|cell| cell.key);
        &self.slots[slot_of(self.slots.len(), key_of(place), key_in)]
    }
}
