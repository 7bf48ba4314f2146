//! One leg of a wake at one instant. Its twin is `shaders/events/kelvin.wesl`.
//!
//! It is Kelvin's pattern for a hull that never turns, by stationary phase, from a source at the bow and a sink at the
//! stern. Two trains from each reach a place, and each counts only if it left the hull during this leg. The four trains
//! are the bow's transverse and divergent waves, and then the stern's.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec4, dvec2, vec2};

use super::kinds::HullSize;
use super::record::{Lanes, Origin, record};
use super::track::Leg;
use super::wave::{FINEST_M, Ripple, carried, sine_of_turns, total};
use crate::Time;
use crate::sea::lanes::{above, below};
use crate::sea::math::{ease, mix, smoothstep};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// The tangent of Kelvin's angle, 19.47°.
pub(crate) const KELVIN: f32 = 0.353_553_4;
/// The eddies astern take this much from the stern's waves.
pub(crate) const STERN_SHARE: f32 = 0.55;
/// No wave's amplitude times its wavenumber is more.
pub(crate) const STEEPEST: f32 = 0.3;
/// How far waves spill over the wedge's edge, in Airy's scale.
pub(crate) const SPILL: f32 = 2.2;
/// How far aft each mound beside the hull sweeps, for each metre out.
pub(crate) const SWEEPS: [f32; 4] = [1.5, 0.0, 0.9, 0.0];
/// A bow wave's height over the square of the hull's length is no more, so that the mesh can follow a small hull's.
const SHARPEST_PER_M: f64 = 0.008;
/// A hull starts to make waves between these speeds.
const LEAST_SPEEDS_MPS: [f64; 2] = [0.5, 1.1];

record! {
    Stroke {
        /// Where the hull's middle would be by now, and its way through the water.
        origin: Origin,
        ahead: Vec2,
        /// Its waves lie between these distances from a point this far astern, or this far outside the wedge.
        inner_m: f32,
        outer_m: f32,
        centre_m: f32,
        margin_m: f32,
        maker: u32,
        /// How far the source is ahead of the middle, and the sink astern.
        bow_m: f32,
        stern_m: f32,
        speed_mps: f32,
        /// The ages of its first and its last waves, once each has faded in; and how fast they do.
        first_s: f32,
        last_s: f32,
        per_stride_s: f32,
        life_s: f32,
        length_m: f32,
        half_beam_m: f32,
        draft_m: f32,
        /// The source's strength, and the wavenumber past which the hull is too blunt to make waves.
        source_m: f32,
        cut_off: f32,
        /// The bow wave, the trough and the stern wave: their heights, how far ahead they are, and their half-sizes.
        mounds_m: Lanes,
        mounds_ahead_m: Lanes,
        mounds_long_m: Lanes,
        mounds_wide_m: Lanes,
        horizon: u32,
        /// The way to its origin from where its horizon was taken.
        drifted_m: Vec2,
        seed: u32,
    }
}

pub(super) const TRAINS: usize = 4;

/// How one train gets to a place.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Arrival {
    /// How much of it left the hull during this leg. It is often none.
    pub share: f32,
    astern_m: f32,
    ratio: f32,
    root: f32,
}

/// One train's wave over a place.
struct Train {
    amplitude_m: f32,
    turns: f32,
    /// Of the angle between its way and the hull's.
    tangent: f32,
    secant: f32,
}

/// 1 for a transverse train, and -1 for a divergent one.
#[inline(always)]
fn branch_of(train: usize) -> f32 {
    if train & 1 == 0 { 1.0 } else { -1.0 }
}

#[inline(always)]
fn airy_scale(phase: f32) -> f32 {
    let root = (phase + 2.0).sqrt();
    1.8 / (root * root.sqrt())
}

impl Stroke {
    /// None if it is too slow, or its waves are all gone.
    pub(super) fn new(leg: &Leg, now: Time, current_mps: DVec2) -> Option<Self> {
        let (ahead, speed_mps) = (leg.velocity_mps - current_mps).normalize_and_length();
        let (HullSize { length_m, beam_m, draft_m }, stride_s, life_s) =
            (leg.size, leg.size.stride().as_secs(), leg.size.life().as_secs());
        let [first_s, last_s] = [leg.start, leg.end].map(|time| (now - time).as_secs() + 0.5 * stride_s);
        let (first_s, last_s) = (first_s.min(life_s + stride_s), last_s.max(-stride_s));
        let (oldest_s, youngest_s) = (first_s.min(life_s), (last_s - stride_s).max(0.0));
        let strength = smoothstep(LEAST_SPEEDS_MPS[0], LEAST_SPEEDS_MPS[1], speed_mps);
        (strength > 0.0 && youngest_s < oldest_s).then_some(())?;

        let wavenumber = GRAVITY_MPS2 / (speed_mps * speed_mps);
        let froude = speed_mps / (GRAVITY_MPS2 * length_m).sqrt();
        let planing = smoothstep(0.5, 1.2, froude);
        // A thin ship has no lift. A long, fast hull has, and its waves are as high as Maynord (2005) measured.
        let pressing = 1.0 + 1.2 * smoothstep(0.62, 1.25, froude) * smoothstep(1.5, 2.5, length_m / beam_m);
        let (bow_m, stern_m) = (mix(0.46, 0.15, planing) * length_m, mix(0.42, 0.5, planing) * length_m);
        // A bow wave's height after Noblesse and others (2008), held to what the hull's depth allows.
        let head_m =
            1.3 * (beam_m / length_m).min(0.5) / (wavenumber * (1.0 + speed_mps / (GRAVITY_MPS2 * draft_m).sqrt()));
        let most_m = (0.6 * draft_m + 0.05 * beam_m).min(SHARPEST_PER_M * length_m * length_m);
        let head_m = head_m / dvec2(1.0, head_m / most_m).length();
        let present = smoothstep(0.0, stride_s, first_s) - smoothstep(0.0, stride_s, last_s);
        let lanes = |values: [f64; 3], unit: f64| {
            [values[0], values[1], values[2], values[2]].map(|value| (value * unit) as f32)
        };
        let wide = 0.5 * beam_m / length_m;

        // The waves of one age lie on a circle, a quarter as wide each way as the hull has gone since.
        let (middle_m, spread_m) =
            (speed_mps * youngest_s.midpoint(oldest_s), 0.5 * speed_mps * (oldest_s - youngest_s));
        let scale = f64::from(airy_scale((wavenumber * speed_mps * oldest_s) as f32));
        let beside_m = if present > 0.0 { 2.2 * length_m + beam_m } else { 0.0 };
        let spill_m = 0.5 * scale * speed_mps * oldest_s;
        let margin_m = if present > 0.0 { spill_m.max(0.5 * beam_m + 0.3 * length_m) } else { spill_m };
        Some(Self {
            origin: Origin::of(leg.point_at(now)),
            ahead: ahead.as_vec2(),
            inner_m: (0.25 * middle_m - spread_m - spill_m - beside_m).max(0.0) as f32,
            outer_m: (0.25 * middle_m + spread_m + spill_m + beside_m) as f32,
            centre_m: (0.75 * middle_m) as f32,
            margin_m: margin_m as f32,
            maker: leg.maker,
            bow_m: bow_m as f32,
            stern_m: stern_m as f32,
            speed_mps: speed_mps as f32,
            first_s: first_s as f32,
            last_s: last_s as f32,
            per_stride_s: stride_s.recip() as f32,
            life_s: life_s as f32,
            length_m: length_m as f32,
            half_beam_m: (0.5 * beam_m) as f32,
            draft_m: draft_m as f32,
            source_m: (strength * pressing * beam_m.min(0.4 * length_m) / std::f64::consts::PI) as f32,
            cut_off: dvec2(10.0 / length_m, 3.0 * wavenumber).length() as f32,
            mounds_m: [1.0, -0.5, 0.6, 0.0].map(|share| (share * head_m * present * strength) as f32),
            mounds_ahead_m: lanes([bow_m / length_m + 0.03, -0.55 * planing, -0.5 - 0.9 * planing], length_m),
            mounds_long_m: lanes([0.2, 0.42, 0.25 + 0.25 * planing], length_m),
            mounds_wide_m: lanes([wide + 0.2, wide + mix(0.3, 0.06, planing), wide + 0.15], length_m),
            drifted_m: (leg.point_at(now) - leg.middle()).as_vec2(),
            ..Self::default()
        })
    }

    /// Ahead of its origin, and to starboard.
    #[inline(always)]
    pub fn own(&self, from_m: Vec2) -> Vec2 {
        vec2(from_m.dot(self.ahead), self.ahead.perp_dot(from_m))
    }

    /// False if it has no waves within `slack_m` of a point.
    #[inline(always)]
    pub fn touches(&self, own_m: Vec2, slack_m: f32) -> bool {
        let (inner_m, outer_m) = (above(self.inner_m - slack_m, 0.0), self.outer_m + slack_m);
        let on_circles = |source_m: f32| {
            let squared = vec2(source_m - own_m.x - self.centre_m, own_m.y).length_squared();
            (squared >= inner_m * inner_m) & (squared < outer_m * outer_m)
        };
        (on_circles(self.bow_m) | on_circles(-self.stern_m))
            & (own_m.y.abs() < KELVIN * (self.bow_m - own_m.x) + self.margin_m + 1.1 * slack_m)
    }

    /// About the most that its height is.
    pub fn highest_m(&self) -> f32 {
        self.mounds_m[0] + (1.5 * self.source_m).min(2.0 * STEEPEST / self.wavenumber())
    }

    #[inline(always)]
    pub fn wavenumber(&self) -> f32 {
        GRAVITY_MPS2 as f32 / (self.speed_mps * self.speed_mps)
    }

    #[inline(always)]
    pub(super) fn arrival(&self, train: usize, own_m: Vec2) -> Arrival {
        let past_m = if train < 2 { self.bow_m } else { -self.stern_m } - own_m.x;
        let astern_m = above(past_m, 1e-3);
        let (ratio, scale) =
            (below(above(own_m.y.abs() / astern_m, 1e-3), 1.0), airy_scale(astern_m * self.wavenumber()));
        // The two trains meet where this root vanishes. It is rounded there, as Airy's function would have it.
        let inside = 1.0 - 8.0 * ratio * ratio;
        let root = (0.5 * (inside + (inside * inside + scale * scale).sqrt())).sqrt();
        let age_s = astern_m * (3.0 + branch_of(train) * root) * (0.5 / self.speed_mps);
        let during = ease((self.first_s - age_s) * self.per_stride_s) - ease((self.last_s - age_s) * self.per_stride_s);
        let share = during
            * ease(1.0 + inside / (SPILL * scale))
            * ease(2.0 - age_s * (2.0 / self.life_s))
            * ease(past_m * (5.0 / self.length_m));
        Arrival { share, astern_m, ratio, root }
    }

    #[inline(always)]
    fn train(
        &self,
        train: usize,
        Arrival { share, astern_m, ratio, root }: Arrival,
        aside_m: f32,
        spacing_m: f32,
    ) -> Train {
        let (longest, branch, divergent) = (self.wavenumber(), branch_of(train), (1.0 + root) / (4.0 * ratio));
        let tangent = if branch > 0.0 { 0.5 / divergent } else { divergent };
        let square = 1.0 + tangent * tangent;
        let (secant, wavenumber) = (square.sqrt(), square * longest);
        // Michell's thin ship: long waves pass under the hull, and its bow's entrance smooths the short ones.
        let (deep, long, blunt) =
            (wavenumber * self.draft_m, secant * (0.25 * longest * self.length_m), wavenumber / self.cut_off);
        let spreading = astern_m * (root + 0.25) * secant * (longest / TAU) + 0.7;
        let below = ((1.0 + deep + deep * deep) * (1.0 + long * long) * spreading).sqrt() * (1.0 + blunt * blunt);
        let height_m = self.source_m * deep / below;
        let steepness = height_m * wavenumber * (1.0 / STEEPEST);
        let shown = share * ease(3.0 - 0.5 * blunt) * carried(wavenumber, spacing_m);
        Train {
            amplitude_m: height_m / (1.0 + steepness * steepness).sqrt()
                * shown
                * if train < 2 { 1.0 } else { -STERN_SHARE },
            turns: secant * (astern_m - tangent * aside_m) * (longest / TAU) + branch * root * 0.125,
            tangent,
            secant,
        }
    }

    /// The height of the mounds beside the hull, and its slope ahead.
    #[inline(always)]
    fn mounds(&self, own_m: Vec2, spacing_m: f32) -> [f32; 2] {
        if (self.mounds_m[0] <= 0.0) | (own_m.x < -2.3 * self.length_m) {
            return [0.0; 2];
        }
        let (long_m, rounded_m) = (Vec4::from(self.mounds_long_m), 0.4 * self.half_beam_m);
        let swept_m = Vec4::from(SWEEPS) * (vec2(own_m.y, rounded_m).length() - rounded_m);
        let (along, across) =
            ((own_m.x - Vec4::from(self.mounds_ahead_m) + swept_m) / long_m, own_m.y / Vec4::from(self.mounds_wide_m));
        let within = (1.0 - along * along - across * across).max(Vec4::ZERO);
        let heights_m = Vec4::from(self.mounds_m) * within * within * (2.0 / long_m).map(|it| carried(it, spacing_m));
        [total(heights_m * within), total(-6.0 * heights_m * along / long_m)]
    }

    #[inline(always)]
    pub fn height_m(&self, own_m: Vec2, spacing_m: f32) -> f32 {
        let (spacing_m, mut heights_m) = (spacing_m.max(FINEST_M), [0.0; TRAINS]);
        for (index, height_m) in heights_m.iter_mut().enumerate() {
            let Train { amplitude_m, turns, .. } =
                self.train(index, self.arrival(index, own_m), own_m.y.abs(), spacing_m);
            *height_m = amplitude_m * sine_of_turns(turns + 0.25);
        }
        total(heights_m.into()) + self.mounds(own_m, spacing_m)[0]
    }

    /// The pressure in a mound is less where its water passes faster (Bernoulli).
    pub(super) fn mound_ripple(&self, own_m: Vec2, share: f32) -> Ripple {
        let [height_m, slope] = self.mounds(own_m, FINEST_M).map(|value| value * share);
        let flow_mps = self.ahead * (height_m * self.wavenumber() * self.speed_mps);
        Ripple { wavenumber: 3.0 / self.length_m, height_m, rise_mps: -slope * self.speed_mps, flow_mps }
    }

    #[inline(always)]
    pub(super) fn ripple(&self, train: usize, arrival: Arrival, own_m: Vec2, share: f32) -> Ripple {
        let Train { amplitude_m, turns, tangent, secant } = self.train(train, arrival, own_m.y.abs(), FINEST_M);
        let (amplitude_m, frequency) = (amplitude_m * share, self.wavenumber() * self.speed_mps);
        let height_m = amplitude_m * sine_of_turns(turns + 0.25);
        Ripple {
            wavenumber: self.wavenumber() * secant * secant,
            height_m,
            rise_mps: -amplitude_m * sine_of_turns(turns) * frequency * secant,
            flow_mps: (self.ahead + self.ahead.perp() * tangent.copysign(own_m.y)) * (height_m * frequency),
        }
    }
}
