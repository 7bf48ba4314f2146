//! A rogue wave at one instant: a NewWave group, whose waves are all at their crests at its focus (Tromans and others,
//! 1991). Its twin is `shaders/events/focus.wesl`.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec4, vec4};

use super::kinds::Rogue;
use super::record::{Origin, record};
use super::wave::{Ripple, carried, sine_of_turns, total};
use crate::Time;
use crate::sea::math::{ease, smoothstep, toward};
use crate::sea::spectral::dispersion::wavenumber_of;

pub(super) const GATHERING_PERIODS: f64 = 10.0;
/// Its wavenumbers, over the peak's, rise from a half in steps of this. There are four in each of so many sets.
pub(crate) const FOCUS_STEP: f32 = 0.125;
pub(crate) const FOCUS_SETS: u32 = 5;
/// In wavelengths. Their sum would repeat twice as far out.
pub(crate) const GROUP_REACH: f32 = 3.8;

record! {
    Focus {
        origin: Origin,
        ahead: Vec2,
        /// How far its group has gone past the focus, and how far it reaches to each side.
        group_m: f32,
        width_m: f32,
        wavelength_m: f32,
        /// The water's depth times the peak's wavenumber.
        depth: f32,
        /// Since the focus, and the length of each.
        periods: f32,
        period_s: f32,
        /// Of each wave, over its weight.
        amplitude_m: f32,
        /// Stokes's second harmonic, over the square of the first.
        sharpening_per_m: f32,
        horizon: u32,
        /// The way to here from where its horizon was taken.
        drifted_m: Vec2,
    }
}

fn ratios_of(set: u32) -> Vec4 {
    0.5 + (vec4(0.0, 1.0, 2.0, 3.0) + (4 * set) as f32) * FOCUS_STEP
}

/// Close to JONSWAP's shape, by wavenumber.
fn weights_of(ratios: Vec4) -> Vec4 {
    let fourth = (ratios * ratios) * (ratios * ratios);
    fourth * ratios / (0.6 + fourth * fourth)
}

/// Within 3% of tanh.
fn shoaled(depths: Vec4) -> Vec4 {
    let squared = depths * depths;
    depths / (1.0 + squared * (1.2 + squared)).sqrt().sqrt()
}

impl Focus {
    pub fn new(rogue: &Rogue, now: Time, depth_m: f64, current_mps: DVec2) -> Self {
        let (age_s, wavenumber) = ((now - rogue.time).as_secs(), wavenumber_of(rogue.period_s, depth_m));
        let (periods, wavelength_m, depth) =
            (age_s / rogue.period_s, std::f64::consts::TAU / wavenumber, (wavenumber * depth_m).min(20.0));
        let (sharpening_per_m, widening) =
            ((0.5 * wavenumber).min(0.25 / rogue.crest_m), libm::hypot(1.0, periods / 5.0));
        let linear_m = 2.0 * rogue.crest_m / (1.0 + (1.0 + 4.0 * sharpening_per_m * rogue.crest_m).sqrt());
        let left = smoothstep(GATHERING_PERIODS, 0.4 * GATHERING_PERIODS, periods.abs()) / widening.sqrt();
        let weight: f32 = (0..FOCUS_SETS).map(|set| total(weights_of(ratios_of(set)))).sum();
        Self {
            origin: Origin::of(rogue.at + current_mps * age_s),
            ahead: -toward(rogue.from_deg).as_vec2(),
            group_m: (periods * wavelength_m * (0.47 + depth / libm::sinh(2.0 * depth))) as f32,
            width_m: (1.6 * wavelength_m * widening) as f32,
            wavelength_m: wavelength_m as f32,
            depth: depth as f32,
            periods: periods as f32,
            period_s: rogue.period_s as f32,
            amplitude_m: (linear_m * left) as f32 / weight,
            sharpening_per_m: sharpening_per_m as f32,
            drifted_m: (current_mps * age_s).as_vec2(),
            horizon: 0,
        }
    }

    pub fn highest_m(&self) -> f32 {
        1.3 * self.amplitude_m * (0..FOCUS_SETS).map(|set| total(weights_of(ratios_of(set)))).sum::<f32>()
    }

    #[inline(always)]
    pub fn reaches(&self, from_m: Vec2) -> bool {
        (self.ahead.perp_dot(from_m).abs() < self.width_m)
            & ((from_m.dot(self.ahead) - self.group_m).abs() < GROUP_REACH * self.wavelength_m)
    }

    /// Hands on each set's heights, quadratures, wavenumbers and frequencies, as ratios. Gives the sum of the first two.
    #[inline(always)]
    fn each_set(&self, from_m: Vec2, spacing_m: f32, mut visit: impl FnMut([Vec4; 4])) -> Vec2 {
        let (along_m, across) = (from_m.dot(self.ahead), self.ahead.perp_dot(from_m) / self.width_m);
        let crest = (1.0 - across * across).max(0.0);
        let left =
            crest * crest * crest * ease((GROUP_REACH - (along_m - self.group_m).abs() / self.wavelength_m) / 1.5);
        let mut sum = Vec2::ZERO;
        for ratios in (0..FOCUS_SETS).filter(|_| left > 0.0).map(ratios_of) {
            let rates = (ratios * shoaled(ratios * self.depth) / shoaled(Vec4::splat(self.depth))).sqrt();
            let turns = ratios * (along_m / self.wavelength_m) - rates * self.periods;
            let shown = ratios.map(|ratio| carried(ratio * (TAU / self.wavelength_m), spacing_m));
            let amplitudes_m = weights_of(ratios) * shown * (self.amplitude_m * left);
            let [heights_m, sines_m] = [turns + 0.25, turns].map(|turns| amplitudes_m * turns.map(sine_of_turns));
            visit([heights_m, sines_m, ratios, rates]);
            sum += Vec2::new(total(heights_m), total(sines_m));
        }
        sum
    }

    pub fn height_m(&self, from_m: Vec2, spacing_m: f32) -> f32 {
        let sum = self.each_set(from_m, spacing_m, |_| ());
        sum.x + self.sharpening_per_m * (sum.x * sum.x - sum.y * sum.y)
    }

    pub fn each_ripple(&self, from_m: Vec2, share: f32, visit: &mut impl FnMut(Ripple)) {
        let (wavenumber, frequency, mut change) = (TAU / self.wavelength_m, TAU / self.period_s, Vec2::ZERO);
        let sum = self.each_set(from_m, 0.0, |[heights_m, sines_m, ratios, rates]| {
            let (rises_mps, flows_mps) = (sines_m * rates * frequency, heights_m * rates * frequency);
            change += Vec2::new(total(rises_mps), -total(flows_mps));
            for lane in 0..4 {
                let flow_mps = self.ahead * (flows_mps[lane] * share / shoaled(ratios * self.depth)[lane]);
                let (height_m, rise_mps) = (heights_m[lane] * share, rises_mps[lane] * share);
                visit(Ripple { wavenumber: wavenumber * ratios[lane], height_m, rise_mps, flow_mps });
            }
        });
        let [height_m, half_rise_mps] = [sum, change].map(|other| sum.rotate(other).x * self.sharpening_per_m * share);
        visit(Ripple { wavenumber: 2.0 * wavenumber, height_m, rise_mps: 2.0 * half_rise_mps, flow_mps: Vec2::ZERO });
    }
}
