//! The GPU's copy of the wave trains, and of the routes that they take.

use glam::{IVec2, IVec3, Vec2, Vec4};

use crate::render::gpu::prelude::*;
use crate::sea::coast::breaking::{
    BREAKER_INDEX, HIGHEST_SWASH, REARED_S, SET_UP, SHARPEST, SWASH_DEPTH, WAVENUMBER_PER_HZ2,
};
use crate::sea::coast::envelope::CELL_BITS;
use crate::sea::coast::{surf, train};

wgsl_struct! {
    /// The twin of the model's own.
    Train {
        squares_m2: Vec4,
        phase: IVec3,
        last_square_m2: f32,
        group: IVec3,
        line_m: f32,
        crest: IVec3,
        seed: u32,
        plane: IVec2,
        turns_per_metre: Vec2,
        clock: u32,
        group_clock: u32,
        frequency_hz: f32,
        deep_wavenumber: f32,
        unshoaling: f32,
        stokes_wavenumber: f32,
        frailty: f32,
    }
}

wgsl_struct! {
    Route {
        shares: [Vec4; 2],
        /// Of the texture of fronts.
        layer: u32,
        start: u32,
        end: u32,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![BREAKER_INDEX, HIGHEST_SWASH, SET_UP, REARED_S, SHARPEST, SWASH_DEPTH]);
    library.add_constants(wgsl_constants![WAVENUMBER_PER_HZ2, CELL_BITS]);
    library.add_struct::<Train>();
    library.add_struct::<Route>();
}

impl From<&train::Train> for Train {
    fn from(train: &train::Train) -> Self {
        let [a, b, c, d, last_square_m2] = train.squares_m2;
        Self {
            squares_m2: Vec4::new(a, b, c, d),
            phase: train.phase,
            last_square_m2,
            group: train.group,
            line_m: train.line_m,
            crest: train.crest,
            seed: train.seed,
            plane: train.plane,
            turns_per_metre: train.turns_per_metre,
            clock: train.clock,
            group_clock: train.group_clock,
            frequency_hz: train.frequency_hz,
            deep_wavenumber: train.deep_wavenumber,
            unshoaling: train.unshoaling,
            stokes_wavenumber: train.stokes_wavenumber,
            frailty: train.frailty,
        }
    }
}

impl Route {
    pub fn new(route: &surf::Route, layer: usize) -> Self {
        let [a, b, c, d, last] = route.shares;
        let [layer, start, end] = [layer, route.trains.start, route.trains.end].map(|index| index as u32);
        Self { shares: [Vec4::new(a, b, c, d), Vec4::X * last], layer, start, end }
    }
}
