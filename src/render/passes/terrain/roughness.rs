//! How fine a mesh a terrain needs, measured on the terrain itself.

use glam::{DVec2, dvec2, dvec3};

use crate::Quality;
use crate::sea::coast::Land;
use crate::sea::math::scattered;

/// Nearer than this a gap counts as if it were this far away, and past the second it does not count.
pub(crate) const NEAR_M: f64 = 16.0;
pub(crate) const FAR_M: f64 = 4000.0;
/// Spacings are the powers of two from a sixteenth of a metre.
const FINEST_M: f64 = 0.0625;
const SPACINGS: usize = 12;
const POINTS: u64 = 3000;
/// Steep ground fills more of a picture than of a map, so the map's percentile is a higher one.
const PERCENTILE: f64 = 0.998;
/// A picture spans many spacings, and not only the worst. Over seeded archipelagos this share of its range served.
const RANGE_SHARE: f64 = 0.7;
const SLOPE_STEP_M: f64 = 0.05;

/// The drawn ground is within this angle of the true one, at the 99th percentile. On high it is a pixel and a half of a
/// 720-line picture.
pub(crate) fn bound_rad(quality: Quality) -> f64 {
    0.002 * quality.pick([4.0, 2.0, 1.0, 1.0])
}

/// For each spacing, how far triangles of that size lie from the ground, at right angles to it.
pub(super) struct Roughness([f64; SPACINGS]);

fn spacing_m(index: usize) -> f64 {
    FINEST_M * f64::from(1 << index)
}

impl Roughness {
    pub fn of(land: &Land) -> Self {
        let height_m = |point: DVec2| f64::from(land.ground.ground_at(point));
        let miss_m = |point: DVec2, spacing_m: f64| {
            let (corner, within) = ((point / spacing_m).floor(), (point / spacing_m).fract_gl());
            let side = if within.x > within.y { DVec2::X } else { DVec2::Y };
            let [a, b, c] = [DVec2::ZERO, side, DVec2::ONE].map(|step| height_m((corner + step) * spacing_m));
            let drawn_m = a + (b - a) * within.max_element() + (c - b) * within.min_element();
            let [here, east, south] =
                [DVec2::ZERO, dvec2(1.0, 0.0), dvec2(0.0, 1.0)].map(|axis| height_m(point + axis * SLOPE_STEP_M));
            (drawn_m - here).abs() * dvec3(east - here, SLOPE_STEP_M, south - here).normalize().y
        };
        Self(std::array::from_fn(|index| {
            let points = (0..POINTS).map(|number| scattered(3, number) * land.ground.heightmap.reach_m());
            let mut misses_m = Vec::from_iter(points.map(|point| miss_m(point, spacing_m(index))));
            *misses_m.select_nth_unstable_by((POINTS as f64 * PERCENTILE) as usize, f64::total_cmp).1
        }))
    }

    /// How many of its own cells away a mesh must be, to lie within this angle at every range.
    pub fn range_cells(&self, angle_rad: f64) -> f64 {
        let needed = |(index, miss_m): (usize, &f64)| RANGE_SHARE * (miss_m / angle_rad).min(FAR_M) / spacing_m(index);
        self.0.iter().enumerate().filter(|(_, miss_m)| **miss_m > angle_rad * NEAR_M).map(needed).fold(0.0, f64::max)
    }

    /// The coarsest spacing that lies within this angle from close by.
    pub fn finest_m(&self, angle_rad: f64) -> f64 {
        spacing_m(self.0.iter().position(|miss_m| *miss_m > angle_rad * NEAR_M).unwrap_or(SPACINGS).saturating_sub(1))
    }
}
