//! A splash at one instant. Its twin is `shaders/events/ring.wesl`.

use glam::{Vec2, Vec4};

use super::kinds::Splash;
use super::record::{Lanes, Origin, record};
use super::ring_table::{COLUMNS_PER_RADIUS, DISPERSED, RING_COLUMNS, RING_LIFE, ROWS_PER_TIME, front, time_unit_s};
use super::wave::{Ripple, carried, total};
use crate::Time;
use crate::sea::math::{ease, smoothstep};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// Rings that have spread lose this share of their height in each unit of their time.
const DECAY: f64 = 0.014;

record! {
    Ring {
        origin: Origin,
        reach_m: f32,
        maker: u32,
        radius_m: f32,
        depth_m: f32,
        /// In its own units, and what its fading has left of its depth.
        age: f32,
        size_m: f32,
        /// Where the table's four rows about now start, and their weights.
        row: u32,
        weights: Lanes,
        horizon: u32,
        /// The way to here from where its horizon was taken.
        drifted_m: Vec2,
        seed: u32,
    }
}

#[inline(always)]
fn spline_weights(t: f32) -> Vec4 {
    let [cubic, square, linear, constant] =
        [[-1.0, 3.0, -3.0, 1.0], [3.0, -6.0, 3.0, 0.0], [-3.0, 0.0, 3.0, 0.0], [1.0, 4.0, 1.0, 0.0]];
    let sixth = |terms: Lanes| Vec4::from(terms) * (1.0 / 6.0);
    (sixth(cubic) * t + sixth(square)) * (t * t) + (sixth(linear) * t + sixth(constant))
}

impl Ring {
    pub fn new(splash: &Splash, now: Time, current_mps: glam::DVec2) -> Self {
        let (age_s, life) = ((now - splash.time).as_secs(), f64::from(RING_LIFE));
        let age = (age_s / time_unit_s(splash.radius_m)).min(life);
        let row = age * f64::from(ROWS_PER_TIME);
        let left = smoothstep(life, 0.45 * life, age) / (1.0 + DECAY * (age - DISPERSED[0]).max(0.0));
        Self {
            origin: Origin::of(splash.at + current_mps * age_s),
            reach_m: ((front(age + 0.5) + 0.2) * splash.radius_m) as f32,
            maker: splash.maker,
            radius_m: splash.radius_m as f32,
            depth_m: splash.depth_m as f32,
            age: age as f32,
            size_m: (splash.depth_m * left) as f32,
            row: row as u32 * RING_COLUMNS as u32,
            weights: spline_weights(row.fract() as f32).into(),
            drifted_m: (current_mps * age_s).as_vec2(),
            ..Self::default()
        }
    }

    /// No height of it is greater.
    pub fn highest_m(&self) -> f32 {
        self.size_m * (3.0 / self.age).min(1.0)
    }

    /// About g t² / 4r².
    #[inline(always)]
    fn wavenumber(&self, radii: f32) -> f32 {
        let root = ((self.age + 1.5) / (2.0 * radii + 0.9)).clamp(1.0, 3.6);
        root * root / self.radius_m
    }

    #[inline(always)]
    fn read(&self, table: &[f32], radii: f32, weights: Lanes) -> f32 {
        let column = radii * COLUMNS_PER_RADIUS;
        let whole = column as u16;
        let rows = &table[self.row as usize + usize::from(whole)..][..3 * RING_COLUMNS + 4];
        let row = |row: usize| Vec4::from_slice(&rows[row * RING_COLUMNS..]) * weights[row];
        total(((row(0) + row(1)) + (row(2) + row(3))) * spline_weights(column - f32::from(whole))) * self.size_m
    }

    /// `from_m` is within its reach.
    #[inline(always)]
    pub fn height_m(&self, table: &[f32], from_m: Vec2, spacing_m: f32) -> f32 {
        let radii = from_m.length() / self.radius_m;
        let height_m = self.read(table, radii, self.weights);
        if spacing_m > 0.0 { height_m * carried(self.wavenumber(radii), spacing_m) } else { height_m }
    }

    pub fn ripple(&self, table: &[f32], from_m: Vec2, share: f32) -> Ripple {
        let (radii, t) =
            (from_m.length() / self.radius_m, (self.age * ROWS_PER_TIME - (self.row as usize / RING_COLUMNS) as f32));
        let (s, rows_per_s) = (1.0 - t, ROWS_PER_TIME / time_unit_s(self.radius_m.into()) as f32);
        let slopes = [-0.5 * s * s, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), 0.5 * t * t];
        let [height_m, change_m] = [self.weights, slopes].map(|weights| self.read(table, radii, weights) * share);
        // It starts as a standing wave, and only then runs outward.
        let (wavenumber, running) = (self.wavenumber(radii), ease(radii) * ease(0.5 * self.age));
        let outward_mps = height_m * (GRAVITY_MPS2 as f32 * wavenumber).sqrt() * running;
        Ripple {
            wavenumber,
            height_m,
            rise_mps: change_m * rows_per_s,
            flow_mps: from_m.normalize_or_zero() * outward_mps,
        }
    }
}
