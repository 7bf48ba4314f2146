//! One band or one line of the spectrum as an analytic wave. Its twin is `shaders/sea/train.wesl`.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, IVec3, Vec2, dvec3};

use super::approach::{Approach, OVERTONE, deep_and_shallow};
use super::envelope::{CELL_BITS, Coordinate, RADIANS_PER_CELL, envelope};
use super::front::Passage;
use crate::sea::conditions::Conditions;
use crate::sea::lanes::{below, rounded};
use crate::sea::math::{random_bits, toward};
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::components::{Component, Form};
use crate::sea::spectral::dispersion::{deep_wavenumber, wavenumber_of};
use crate::sea::spectral::phase::{RATE_PER_HZ, phase_after, unit_circle};

/// The envelope's cells in one wave. It gives a band a deviation of 6% in frequency, which fills the gap to the next.
const CELLS_PER_WAVE: f64 = 0.3;
const CELL: f32 = (1 << CELL_BITS) as f32;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Train {
    /// A band's mean square amplitude in each cascade, and a line's amplitude.
    pub squares_m2: [f32; MOVING_CASCADES],
    pub line_m: f32,
    /// How much of each of a front's phases is in its own phase, and in its envelope's two coordinates, in 2⁻¹⁶.
    pub phase: IVec3,
    pub group: IVec3,
    pub crest: IVec3,
    /// How far time has run: the phase in 2⁻³² turns, and the envelope.
    pub clock: u32,
    pub group_clock: u32,
    pub seed: u32,
    /// The same two rates, in turns and in cells a second.
    pub clock_hz: f32,
    pub group_hz: f32,
    /// A line's phase in open water: in 2⁻³² turns per metre, which wrap, and in turns per metre.
    pub plane: IVec2,
    pub turns_per_metre: Vec2,
    pub frequency_hz: f32,
    pub deep_wavenumber: f32,
    /// What undoes the shoaling that the open sea has already had.
    pub unshoaling: f32,
    /// The wavenumber that sharpens its crests in deep water, or 0 for a regular wave.
    pub stokes_wavenumber: f32,
    /// How much sooner than the sea's longer waves it dies in the surf.
    pub frailty: f32,
}

/// A complex height at one place, whose real part is the water's.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Wave {
    pub value: Vec2,
    /// Along x and z, and in time.
    pub changes: [Vec2; 3],
    pub turns_per_metre: Vec2,
}

/// From turns to 2⁻³² turns.
#[inline(always)]
fn phase_of(turns: f32) -> u32 {
    (rounded((turns - rounded(turns).0) * 8_388_608.0).1 as u32) << 9
}

#[inline(always)]
fn coordinate(shares: IVec3, passage: &Passage) -> Coordinate {
    let parts = shares.wrapping_mul(passage.whole);
    let fixed = parts.x.wrapping_add(parts.y).wrapping_add(parts.z) as u32;
    Coordinate { fixed, rest: shares.as_vec3().dot(passage.rest) * (1.0 / CELL) }
}

impl Train {
    /// With no amplitudes yet. It follows a front that was baked for `approach`.
    pub fn new(waves: &Component, approach: Approach, sea: &Conditions) -> Self {
        let (modes, frequency_hz, travel) = (&sea.spectral.modes, waves.frequency_hz, -toward(waves.from_deg));
        let (wavenumber, ratio) = (wavenumber_of(1.0 / frequency_hz, modes.depth_m), frequency_hz * approach.period_s);
        let open = [1.0, OVERTONE].map(|ratio| approach.wavenumber(ratio, modes.depth_m));
        let [deep, shallow] = deep_and_shallow(open[0], open[1]);
        // In the open sea's own depth, the fit is made exact.
        let fit = wavenumber / ((deep * ratio + shallow) * ratio);
        let (spread, across) = (waves.spread_deg().to_radians(), wavenumber / open[0]);
        // Waves to either side of the mean bearing go forward less far.
        let DVec2 { x: ahead, y: aside } =
            DVec2::new(approach.travel().dot(travel), approach.travel().perp_dot(travel))
                * (1.0 - 0.5 * spread * spread);
        let phase = dvec3(fit * ratio * ratio * ahead, fit * ratio, across * aside);
        let fixed = |shares: glam::DVec3| (shares * f64::from(CELL)).round().as_ivec3();
        let turns_per_metre = travel * wavenumber / TAU;
        let doppler_hz = turns_per_metre.dot(sea.stream_mps());
        let (clock_hz, group_hz) = (frequency_hz + doppler_hz, CELLS_PER_WAVE * (frequency_hz + 2.0 * doppler_hz));
        let run = |rate_hz: f64| phase_after((rate_hz * RATE_PER_HZ) as i64 as u64, sea.time.as_micros());
        Self {
            phase: fixed(phase),
            // The group delay is the phase's derivative by frequency.
            group: fixed(phase * dvec3(2.0, 1.0, 2.0) * -CELLS_PER_WAVE),
            crest: fixed(glam::DVec3::Z * (across * TAU * spread / RADIANS_PER_CELL)),
            clock: run(clock_hz).wrapping_add(if let Form::Line(start) = waves.form { start } else { 0 }),
            group_clock: run(group_hz / f64::from(CELL)),
            seed: random_bits(modes.seed, waves.identity()) as u32,
            clock_hz: clock_hz as f32,
            group_hz: group_hz as f32,
            plane: (turns_per_metre * 4_294_967_296.0).round().as_i64vec2().as_ivec2(),
            turns_per_metre: turns_per_metre.as_vec2(),
            frequency_hz: frequency_hz as f32,
            deep_wavenumber: deep_wavenumber(frequency_hz) as f32,
            unshoaling: 1.0 / shoaling((deep_wavenumber(frequency_hz) * modes.depth_m) as f32),
            stokes_wavenumber: if waves.form == Form::Regular { 0.0 } else { deep_wavenumber(frequency_hz) as f32 },
            ..Self::default()
        }
    }

    #[inline(always)]
    fn carrier(&self, phase: u32, turns_per_metre: Vec2, amplitude_m: f32) -> Wave {
        let value = Vec2::from(unit_circle(phase.wrapping_sub(self.clock))) * amplitude_m;
        let per_turn = value.perp() * std::f32::consts::TAU;
        let changes = [per_turn * turns_per_metre.x, per_turn * turns_per_metre.y, per_turn * -self.clock_hz];
        Wave { value, changes, turns_per_metre }
    }

    /// A line, in open water.
    #[inline(always)]
    pub fn plane_wave(&self, place: Place, amplitude_m: f32) -> Wave {
        let parts = self.plane.wrapping_mul(place.metres.into());
        let further = phase_of(self.turns_per_metre.dot(place.offset_m.into()));
        self.carrier((parts.x.wrapping_add(parts.y) as u32).wrapping_add(further), self.turns_per_metre, amplitude_m)
    }

    /// One frequency, along its front.
    #[inline(always)]
    pub fn refracted_wave(&self, passage: &Passage, amplitude_m: f32) -> Wave {
        let Coordinate { fixed, rest } = coordinate(self.phase, passage);
        let phase = (fixed << (32 - CELL_BITS)).wrapping_add(phase_of(rest));
        self.carrier(phase, per_metre(self.phase, passage), amplitude_m)
    }

    /// That wave, widened into a band.
    #[inline(always)]
    pub fn enveloped(&self, passage: &Passage, carrier: Wave) -> Wave {
        let mut group = coordinate(self.group, passage);
        group.fixed = group.fixed.wrapping_add(self.group_clock);
        let [factor, per_group, per_crest] = envelope(self.seed, group, coordinate(self.crest, passage));
        let (group, crest) = (per_metre(self.group, passage), per_metre(self.crest, passage));
        let [per_group, per_crest] = [carrier.value.rotate(per_group), carrier.value.rotate(per_crest)];
        let changes = [
            carrier.changes[0].rotate(factor) + per_group * group.x + per_crest * crest.x,
            carrier.changes[1].rotate(factor) + per_group * group.y + per_crest * crest.y,
            carrier.changes[2].rotate(factor) + per_group * self.group_hz,
        ];
        Wave { value: carrier.value.rotate(factor), changes, ..carrier }
    }
}

#[inline(always)]
fn per_metre(shares: IVec3, passage: &Passage) -> Vec2 {
    passage.gradient(shares.as_vec3() * (1.0 / CELL))
}

/// Linear theory's gain in height, to 2.5%, from the depth times the deep-water wavenumber.
#[inline(always)]
pub(super) fn shoaling(depth: f32) -> f32 {
    let x = below(depth, 2.575);
    ((1.0 + x * (1.0 + x * (0.5 + 0.2 * x))) / (4.0 * x)).sqrt().sqrt()
}
