//! The splashes, wakes and rogues that are alive at one instant, and their sum. Its twin is `shaders/events/sum.wesl`.

use glam::{DVec2, Vec2};

use super::cells::{Cell, Cells};
use super::event::PICTURED;
use super::focus::{Focus, GATHERING_PERIODS, GROUP_REACH};
use super::horizon::{Horizon, unblocked};
use super::kelvin::{Stroke, TRAINS};
use super::kinds::{Event, Wake};
use super::log::Log;
use super::ring::Ring;
use super::ring_table::{RING_REACH, RING_TABLE};
use super::track::Leg;
use super::wave::{Felt, Ripple};
use crate::Time;
use crate::sea::math::random_bits;
use crate::sea::spares::{Borrowed, Spares};
use crate::sea::spectral::cascade::Place;

/// What events need to know of the sea that they are in.
pub(crate) struct Setting<'a> {
    pub now: Time,
    pub depth_m: f64,
    /// Neither land nor current differs from place to place.
    pub is_even: bool,
    pub current_at: &'a dyn Fn(DVec2) -> DVec2,
    /// About a point, within a reach.
    pub horizon_of: &'a dyn Fn(DVec2, f64) -> Option<Horizon>,
}

#[derive(Debug, Default)]
pub(crate) struct Passing {
    pub rings: Vec<Ring>,
    pub strokes: Borrowed<Stroke>,
    pub foci: Vec<Focus>,
    pub horizons: Vec<Horizon>,
    pub cells: Cells,
    /// No crest or trough of theirs goes further from the sea's own surface.
    pub reach_m: f64,
    /// Empty until there is a splash, since it takes a few milliseconds to bake.
    table: &'static [f32],
}

/// One of them, about a place.
enum Near<'a> {
    Ring(&'a Ring, Vec2),
    Stroke(&'a Stroke, Vec2),
    Focus(&'a Focus, Vec2),
}

/// Visits in order those that pass a test. All are tested first with no branch, since which ones pass cannot be guessed.
#[inline(always)]
fn sifted(indices: &[u32], test: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) {
    for some in indices.chunks(64) {
        let mut passed = some.iter().rev().fold(0, |bits: u64, index| bits << 1 | u64::from(test(*index as usize)));
        while passed != 0 {
            visit(some[passed.trailing_zeros() as usize] as usize);
            passed &= passed - 1;
        }
    }
}

/// The maker whose events a hull does not feel. 0 stands for no hull.
pub(super) fn unfelt_by(hull: u32) -> u32 {
    if hull == 0 { PICTURED } else { hull }
}

impl Passing {
    /// `pictured` are wakes that are only shaded.
    pub fn new(logs: [&Log; 2], pictured: &[Wake], setting: &Setting<'_>) -> Self {
        static SPARES: Spares<Stroke> = Spares::new();
        let (mut all, now) = (Self { strokes: SPARES.take_empty(), ..Self::default() }, setting.now);
        let mut alive = Vec::from_iter(logs.into_iter().flat_map(|log| log.passing_at(now)));
        alive.sort_by_key(|(rank, _)| *rank);
        alive.dedup_by_key(|(rank, _)| *rank);
        for ((_, hash), event) in alive {
            match event {
                Event::Splash(splash) => {
                    let horizon = all.horizon(setting, splash.at, f64::from(RING_REACH) * splash.radius_m);
                    all.rings.push(Ring {
                        horizon,
                        seed: *hash as u32,
                        ..Ring::new(splash, now, (setting.current_at)(splash.at))
                    });
                }
                Event::Wake(wake) => all.add_wake(setting, wake, *hash as u64),
                Event::Stride(stride) => all.add_leg(setting, &Leg::of(stride), stride.current_mps, *hash as u64),
                Event::Rogue(rogue) => {
                    let focus = Focus::new(rogue, now, setting.depth_m, (setting.current_at)(rogue.at));
                    let reach_m = f64::from(focus.wavelength_m) * (GATHERING_PERIODS + f64::from(GROUP_REACH));
                    let horizon = all.horizon(setting, rogue.at, reach_m);
                    all.foci.push(Focus { horizon, ..focus });
                }
                Event::Calm(_) | Event::Whirlpool(_) => {}
            }
        }
        pictured.iter().for_each(|wake| all.add_wake(setting, wake, 0));
        all.cells = Cells::new(&all.rings, &all.strokes);
        all.table = if all.rings.is_empty() { &[] } else { &RING_TABLE };
        let piled_m = |cell: &Cell| {
            all.cells.listed(cell).0.iter().map(|index| all.rings[*index as usize].highest_m()).sum::<f32>()
        };
        let rings_m = all.cells.slots.iter().filter(|_| !all.rings.is_empty()).map(piled_m).fold(0.0, f32::max)
            + piled_m(&all.cells.everywhere);
        // A wake's legs share its height between them, so this allows for three wakes that cross.
        let strokes_m = 3.0 * all.strokes.iter().map(Stroke::highest_m).fold(0.0, f32::max);
        all.reach_m = f64::from(rings_m + strokes_m + all.foci.iter().map(Focus::highest_m).sum::<f32>());
        all
    }

    fn add_wake(&mut self, setting: &Setting<'_>, wake: &Wake, seed: u64) {
        for leg in Leg::all_of(wake, setting.now, !setting.is_even) {
            self.add_leg(setting, &leg, (setting.current_at)(leg.middle()), seed);
        }
    }

    fn add_leg(&mut self, setting: &Setting<'_>, leg: &Leg, current_mps: DVec2, seed: u64) {
        if let Some(stroke) = Stroke::new(leg, setting.now, current_mps) {
            let reach_m =
                0.6 * leg.velocity_mps.length().max(2.0) * leg.size.life().as_secs() + 2.0 * leg.size.length_m;
            let horizon = self.horizon(setting, leg.middle(), reach_m);
            self.strokes.push(Stroke {
                horizon,
                seed: random_bits(seed, leg.start.as_micros() as u64) as u32,
                ..stroke
            });
        }
    }

    fn horizon(&mut self, setting: &Setting<'_>, from: DVec2, reach_m: f64) -> u32 {
        (setting.horizon_of)(from, reach_m).map_or(0, |horizon| {
            self.horizons.push(horizon);
            self.horizons.len() as u32
        })
    }

    pub fn is_empty(&self) -> bool {
        self.rings.is_empty() && self.strokes.is_empty() && self.foci.is_empty()
    }

    /// Hands on each that reaches a place and that `hull` did not make, with the share of it that gets past the land.
    #[inline(always)]
    fn each_near(&self, place: Place, (hull, has_wakes): (u32, bool), mut visit: impl FnMut(Near<'_>, f32)) {
        let own = unfelt_by(hull);
        for cell in [&self.cells.everywhere, self.cells.at(place)].into_iter().filter(|cell| cell.end != 0) {
            let (rings, strokes) = self.cells.listed(cell);
            sifted(
                rings,
                #[inline(always)]
                |index| {
                    let (ring, from_m) = (&self.rings[index], self.rings[index].origin.way_to(place));
                    (from_m.length_squared() < ring.reach_m * ring.reach_m) & (ring.maker != own)
                },
                #[inline(always)]
                |index| {
                    let (ring, from_m) = (&self.rings[index], self.rings[index].origin.way_to(place));
                    visit(Near::Ring(ring, from_m), unblocked(&self.horizons, ring.horizon, from_m + ring.drifted_m));
                },
            );
            sifted(
                if has_wakes { strokes } else { &[] },
                #[inline(always)]
                |index| {
                    let (stroke, from_m) = (&self.strokes[index], self.strokes[index].origin.way_to(place));
                    stroke.touches(stroke.own(from_m), 0.0) & (stroke.maker != own)
                },
                #[inline(always)]
                |index| {
                    let (stroke, from_m) = (&self.strokes[index], self.strokes[index].origin.way_to(place));
                    let share = unblocked(&self.horizons, stroke.horizon, from_m + stroke.drifted_m);
                    visit(Near::Stroke(stroke, stroke.own(from_m)), share);
                },
            );
        }
        for focus in &self.foci {
            let from_m = focus.origin.way_to(place);
            visit(Near::Focus(focus, from_m), unblocked(&self.horizons, focus.horizon, from_m + focus.drifted_m));
        }
    }

    /// False for most places that none of them reaches.
    #[inline(always)]
    pub fn may_reach(&self, place: Place) -> bool {
        self.cells.may_hold(place) || self.foci.iter().any(|focus| focus.reaches(focus.origin.way_to(place)))
    }

    /// As a grid of this spacing carries them.
    #[inline]
    pub fn height_m(&self, place: Place, spacing_m: f32, hull: u32) -> f32 {
        let mut sum_m = 0.0;
        self.each_near(
            place,
            (hull, true),
            #[inline(always)]
            |near, share| {
                sum_m += share
                    * match near {
                        Near::Ring(ring, from_m) => ring.height_m(self.table, from_m, spacing_m),
                        Near::Stroke(stroke, own_m) => stroke.height_m(own_m, spacing_m),
                        Near::Focus(focus, from_m) => focus.height_m(from_m, spacing_m),
                    };
            },
        );
        sum_m
    }

    /// Hands on each wave over a place, but for those that `hull` has made. Wakes may be left out.
    pub(super) fn each_ripple(&self, place: Place, whose: (u32, bool), mut visit: impl FnMut(Ripple)) {
        self.each_near(place, whose, |near, share| match near {
            Near::Ring(ring, from_m) => visit(ring.ripple(self.table, from_m, share)),
            Near::Stroke(stroke, own_m) => {
                visit(stroke.mound_ripple(own_m, share));
                let arrivals = (0..TRAINS).map(|train| (train, stroke.arrival(train, own_m)));
                for (train, arrival) in arrivals.filter(|(_, arrival)| arrival.share != 0.0) {
                    visit(stroke.ripple(train, arrival, own_m, share));
                }
            }
            Near::Focus(focus, from_m) if focus.reaches(from_m) => focus.each_ripple(from_m, share, &mut visit),
            Near::Focus(..) => {}
        });
    }

    pub fn felt(&self, place: Place, below_m: f32, hull: u32) -> Felt {
        let mut felt = Felt::default();
        self.each_ripple(place, (hull, true), |ripple| felt = felt.plus(ripple.felt(below_m)));
        felt
    }
}
