//! The waves of events over a batch of places that lie close together, as a hull's do.

use fearless_simd::Level;
use glam::Vec2;

use super::horizon::unblocked;
use super::kelvin::{Arrival, Stroke, TRAINS};
use super::passing::{Passing, unfelt_by};
use super::wave::Ripple;
use crate::sea::lanes::{BATCH, Columns, any_positive, widely};
use crate::sea::spectral::spline::Places;

impl Passing {
    /// Every wave over the first `count` places, but for those that `hull` has made.
    pub fn ripples(&self, level: Level, (places, count): (&Places<BATCH>, usize), hull: u32) -> Vec<Columns<Ripple>> {
        let (mut ripples, mut cells) = (Vec::<Columns<Ripple>>::new(), vec![&self.cells.everywhere]);
        for lane in (0..count).filter(|lane| self.may_reach(places.get(*lane))) {
            let (cell, mut found) = (self.cells.at(places.get(lane)), 0);
            cells.extend(Some(cell).filter(|cell| cells.iter().all(|known| !std::ptr::eq(*known, *cell))));
            if !(self.rings.is_empty() && self.foci.is_empty()) {
                self.each_ripple(places.get(lane), (hull, false), |ripple| {
                    found += 1;
                    ripples.resize(found.max(ripples.len()), Columns::zeroed());
                    ripples[found - 1].set(lane, ripple);
                });
            }
        }
        let listed = cells.into_iter().flat_map(|cell| self.cells.listed(cell).1);
        let mut strokes =
            Vec::from_iter(listed.filter(|index| self.strokes[**index as usize].maker != unfelt_by(hull)));
        strokes.sort_unstable();
        strokes.dedup();
        ripples.reserve(strokes.len());
        widely(
            level,
            #[inline(always)]
            || {
                for index in strokes {
                    self.add_stroke(&self.strokes[*index as usize], (places, count), &mut ripples);
                }
            },
        );
        ripples
    }

    #[inline(always)]
    fn add_stroke(
        &self,
        stroke: &Stroke,
        (places, count): (&Places<BATCH>, usize),
        ripples: &mut Vec<Columns<Ripple>>,
    ) {
        let (mut own_m, mut shares) = (Columns::<Vec2>::zeroed(), [0.0; BATCH]);
        for (lane, share) in shares.iter_mut().enumerate() {
            own_m.set(lane, stroke.own(stroke.origin.way_to(places.get(lane))));
            *share = f32::from(stroke.touches(own_m.get(lane), 0.0));
        }
        if !any_positive(&shares) {
            return;
        }
        for (lane, share) in shares.iter_mut().enumerate().take(if stroke.horizon == 0 { 0 } else { count }) {
            *share *=
                unblocked(&self.horizons, stroke.horizon, stroke.origin.way_to(places.get(lane)) + stroke.drifted_m);
        }
        let (mut waves, mut arrivals) = (Columns::zeroed(), Columns::<Arrival>::zeroed());
        if stroke.mounds_m[0] > 0.0 {
            (0..count).for_each(|lane| waves.set(lane, stroke.mound_ripple(own_m.get(lane), shares[lane])));
            ripples.push(waves);
        }
        for train in 0..TRAINS {
            let mut arrives = false;
            for lane in 0..BATCH {
                arrivals.set(lane, stroke.arrival(train, own_m.get(lane)));
                arrives |= arrivals.get(lane).share != 0.0;
            }
            if arrives {
                for (lane, share) in shares.into_iter().enumerate() {
                    waves.set(lane, stroke.ripple(train, arrivals.get(lane), own_m.get(lane), share));
                }
                ripples.push(waves);
            }
        }
    }
}
