//! A person who walks, wades and swims.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use crate::preset::tables::{Swimming, WORLD_RADIUS_M};
use crate::sea::in_world;
use crate::sea::math::{mix, smoothstep};
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Result, Surface, saved};

/// How far above the rest level a swimmer's eye floats, in metres.
pub const FLOATING_EYE_M: f64 = 0.25;
/// A person in the water drifts at this share of the wind's speed.
const LEEWAY: f64 = 0.0096;
/// Of swimming speed.
const DRIFT_CAP: f64 = 0.35;
const BOB_M: f64 = 0.05;
/// The head bobs once in this many seconds at full pace, walking and swimming.
const BOB_PERIODS_S: [f64; 2] = [0.55, 1.3];
/// The bob grows and dies away over about this long.
const BOB_SETTLING_S: f64 = 0.2;
/// Ground that falls away more steeply than this is fallen off, not walked down.
const STEEPEST_DESCENT: f64 = 1.5;
/// Ground that rises more steeply than this is a wall. It is felt for in steps this long, and no more than so many.
const STEEPEST_ASCENT: f64 = 1.2;
const FEELING_M: f64 = 0.2;
const MOST_FEELS: f64 = 2000.0;

/// A person whose eye is at the higher of two heights: standing on the ground, or floating. So
/// wading turns into swimming with no jump, and there is no diving. The preset's `[swimmer]` table
/// gives their height and speeds. Afloat, they drift with the current and the wind.
///
/// ```
/// use waterline::afloat::Swimmer;
/// use waterline::glam::{DVec2, dvec3};
/// use waterline::{Preset, Sea, Time};
///
/// let still = Sea::new(&Preset::from_toml("")?)?.at(Time::ZERO);
/// let mut swimmer = Swimmer::new(dvec3(0.0, 80.0, 0.0));
/// swimmer.step(&still, DVec2::ZERO, 10.0);
/// assert!(swimmer.is_swimming() && swimmer.impact_mps() == 0.0);
/// assert_eq!(swimmer.eye().y, -0.05 + 0.25);
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Swimmer {
    /// The eye, without its bob.
    position: DVec3,
    /// Some while in the air.
    falling_mps: Option<f64>,
    impact_mps: f64,
    is_swimming: bool,
    /// How far the water has taken their weight, from 0 to 1.
    immersion: f64,
    bob_turns: f64,
    bob_strength: f64,
}

impl Swimmer {
    /// Someone let go with their eye here. The first step lifts them out of any ground or water.
    pub fn new(eye: DVec3) -> Self {
        Self {
            position: eye,
            falling_mps: Some(0.0),
            impact_mps: 0.0,
            is_swimming: false,
            immersion: 0.0,
            bob_turns: 0.0,
            bob_strength: 0.0,
        }
    }

    /// Moves on by `seconds`, to the instant of `surface`. `effort` is the way that they try to go,
    /// along x and z: a length of 1 is their ordinary pace. A step that is negative or not finite
    /// does nothing.
    pub fn step(&mut self, surface: &Surface, effort: DVec2, seconds: f64) {
        if !(seconds >= 0.0 && (effort * seconds).is_finite() && in_world(self.position.xz())) {
            return;
        }
        let table: Swimming = surface.sea.preset.values.one();
        let here = self.position.xz();
        let drift_mps = surface.current_at(here) + surface.shore_push_at(here) + surface.wind_at(here) * LEEWAY;
        let drift_mps = drift_mps.clamp_length_max(if table.cap_drift { DRIFT_CAP * table.swim_mps } else { f64::MAX });
        let bore_mps = surface.rolling_mps(here, &surface.inshore(Place::of(here)), 0.0).xz().as_dvec2();
        // Feet keep their hold until the water is deep.
        let carried = if self.falling_mps.is_some() { 0.0 } else { smoothstep(0.6, 1.0, self.immersion) };
        let stride_m =
            (effort * mix(table.walk_mps, table.swim_mps, self.immersion) + (drift_mps + bore_mps) * carried) * seconds;
        let stride_m = self.stride_up_to_walls(surface, stride_m, table.standing_m);
        let point = (here + stride_m).clamp(DVec2::splat(-WORLD_RADIUS_M), DVec2::splat(WORLD_RADIUS_M));
        let water_m = if table.ride_swell { surface.height_at(point) } else { surface.sea.rest_at(point) };
        let ground_m = surface.ground_at(point).unwrap_or(f64::NEG_INFINITY);
        let (floating_m, standing_m) = (water_m + FLOATING_EYE_M, ground_m + table.standing_m);
        let (support_m, floats) = (floating_m.max(standing_m), floating_m > standing_m);

        // A swimmer stays on a wave that drops away, and a walker on a slope.
        let keeps_footing =
            self.is_swimming || self.position.y - support_m <= STEEPEST_DESCENT * stride_m.length() + 0.01;
        let (mut height_m, mut falling_mps) = (support_m, self.falling_mps.or((!keeps_footing).then_some(0.0)));
        self.impact_mps = 0.0;
        if let Some(speed_mps) = falling_mps {
            // The fall is solved exactly and then stopped, so no step is long enough to pass through.
            let fallen_m = self.position.y - (speed_mps + 0.5 * GRAVITY_MPS2 * seconds) * seconds;
            if fallen_m > support_m {
                (height_m, falling_mps) = (fallen_m, Some(speed_mps + GRAVITY_MPS2 * seconds));
            } else {
                let drop_m = (self.position.y - support_m).max(0.0);
                self.impact_mps =
                    if floats { 0.0 } else { (speed_mps * speed_mps + 2.0 * GRAVITY_MPS2 * drop_m).sqrt() };
                falling_mps = None;
            }
        }
        (self.position, self.falling_mps) = (dvec3(point.x, height_m, point.y), falling_mps);
        self.is_swimming = floats && falling_mps.is_none();
        self.immersion = ((water_m - ground_m) / (table.standing_m - FLOATING_EYE_M)).clamp(0.0, 1.0);

        let pace = if falling_mps.is_some() { 0.0 } else { effort.length() };
        let period_s = mix(BOB_PERIODS_S[0], BOB_PERIODS_S[1], self.immersion);
        self.bob_turns = (self.bob_turns + pace.sqrt() * seconds / period_s).fract();
        let settling = seconds / BOB_SETTLING_S;
        self.bob_strength += (pace.min(1.0) - self.bob_strength).clamp(-settling, settling);
    }

    /// As much of a stride as meets no wall. They slide along one that they meet at a slant.
    fn stride_up_to_walls(&self, surface: &Surface, stride_m: DVec2, standing_m: f64) -> DVec2 {
        let standing_at = |gone_m: DVec2| Some(surface.ground_at(self.position.xz() + gone_m)? + standing_m);
        let Some(mut eye_m) = standing_at(DVec2::ZERO).map(|own_m| own_m.max(self.position.y)) else { return stride_m };
        let feels = (stride_m.length() / FEELING_M).ceil().min(MOST_FEELS);
        let (step_m, mut gone_m, mut is_stopped) = (stride_m / feels, DVec2::ZERO, false);
        for _ in 0..feels as u32 {
            let rise_m = |by_m: DVec2| standing_at(gone_m + by_m).map_or(0.0, |there_m| there_m - eye_m);
            let is_open = |by_m: &DVec2| rise_m(*by_m) <= STEEPEST_ASCENT * by_m.length();
            let slid = || {
                let across = |axis: DVec2| rise_m(step_m + axis * 0.01) - rise_m(step_m - axis * 0.01);
                let uphill = DVec2::new(across(DVec2::X), across(DVec2::Y)).normalize_or_zero();
                // Only along the wall's foot, or they would zigzag up it.
                Some(step_m.reject_from_normalized(uphill)).filter(|by_m| rise_m(*by_m) <= 0.1 * by_m.length())
            };
            is_stopped |= !is_open(&step_m);
            let by_m = Some(step_m).filter(is_open).or_else(slid).unwrap_or_default();
            (eye_m, gone_m) = (eye_m + rise_m(by_m).max(0.0), gone_m + by_m);
        }
        if is_stopped { gone_m } else { stride_m }
    }

    /// Their whole state, which [`restore`](Self::restore) gives back to the bit. Within one process, `clone` is quicker.
    pub fn save(&self) -> Vec<u8> {
        saved::bytes_of("swimmer", self)
    }

    /// # Errors
    /// If the bytes are damaged, or from another release.
    pub fn restore(bytes: &[u8]) -> Result<Self> {
        saved::state_in("swimmer", bytes)
    }

    /// Where the eye is. It bobs 5 cm up and down as they go, and is still when they are.
    pub fn eye(&self) -> DVec3 {
        self.position + DVec3::Y * (BOB_M * self.bob_strength * libm::sin(TAU * self.bob_turns))
    }

    /// True when the water holds them up.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// The speed at which they hit the ground in the last step, or 0. Water that is deep enough to
    /// swim in breaks any fall.
    pub fn impact_mps(&self) -> f64 {
        self.impact_mps
    }
}

#[cfg(test)]
mod tests;
