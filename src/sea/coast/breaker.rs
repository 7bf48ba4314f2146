//! The wave that is breaking over a place: which kind it is, and how far it has got. None of this moves the surface.
//! The twin of its plunge is in `shaders/water/breakers.wesl`.

use std::f32::consts::TAU;

use glam::Vec2;

use super::breaking::{Broken, WAVENUMBER_PER_HZ2};
use super::surf::Surf;
use super::train::Wave;
use crate::sea::math::ease;
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// A crest lets go at this overload.
pub(crate) const ONSET: f32 = 0.8;
/// A wave spills below the first of these Iribarren numbers, and surges above the second (Battjes).
pub(crate) const LEAST_PLUNGING: f32 = 0.5;
pub(crate) const MOST_PLUNGING: f32 = 3.3;
/// A lip takes this many times a free fall from the crest to land, since it is thrown upward.
pub(crate) const FLIGHT: f32 = 1.4;
/// A roller's water goes this share of the wave's speed faster than the wave alone would take it.
const ROLLING: f32 = 0.6;

#[derive(Debug, Clone, Copy, Default)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "most of it is for lips and spray"))]
pub(crate) struct Breaker {
    /// How far ahead of the middle of its face the place is, from -0.5 to 0.5 of a wave.
    pub turns: f32,
    pub travel: Vec2,
    pub speed_mps: f32,
    pub period_s: f32,
    /// From trough to crest; and as it would be in deep water.
    pub height_m: f32,
    pub offered_m: f32,
    /// How far the crest is behind the middle of the face.
    pub lag_m: f32,
    pub overload: f32,
    /// Of the bed that it has just crossed, and the depth here.
    pub slope: f32,
    pub depth_m: f32,
    /// 1 if it plunges, and 0 if it spills or surges.
    pub plunging: f32,
    /// How far a crest here has come since it let go; and that over how far it comes while its lip is in the air.
    pub run_m: f32,
    pub progress: f32,
}

impl Breaker {
    /// From 0 to 1: how hard the water here is breaking. It is greatest on the face, and dies away behind the crest.
    pub fn hardness(&self) -> f32 {
        let on_face = ease((0.08 - self.turns) / 0.06) * ease(1.0 + (self.turns + 0.04) / 0.2);
        ease((self.overload - ONSET) / 0.25) * ease(self.height_m / 0.3) * on_face
    }

    /// What the roller adds to the water's velocity, `below_m` under the surface.
    pub fn rolling_mps(&self, below_m: f32) -> Vec2 {
        self.travel * (ROLLING * self.speed_mps * self.hardness() * ease(1.0 - below_m / (self.height_m + 0.5)))
    }
}

impl Surf {
    /// None where the water is too deep for any wave to break.
    pub fn breaker_at(&self, place: Place, kept: f32, depth_m: f32) -> Option<Breaker> {
        self.may_break_in(depth_m).then_some(())?;
        self.breaker_of(place, self.broken_at(place, kept), depth_m)
    }

    /// From the trains' sum there, and what breaking has made of it.
    pub fn breaker_of(&self, place: Place, (wave, broken): (Wave, Broken), depth_m: f32) -> Option<Breaker> {
        let wavenumbers = Vec2::new(wave.value.perp_dot(wave.changes[0]), wave.value.perp_dot(wave.changes[1]))
            / wave.value.length_squared();
        let (travel, depth_m) = (wavenumbers.try_normalize()?, depth_m.max(0.0));
        let (base_m, gravity) = (3.0 * depth_m + 2.0, GRAVITY_MPS2 as f32);
        let slope = ((self.site_at(place.moved(travel * -base_m)).sea_depth_m - depth_m) / base_m).max(0.01);
        let (height_m, frequency_hz) = (broken.whole_m, broken.frequency_hz);
        let iribarren = slope / ((height_m + 0.01) * frequency_hz * frequency_hz * (WAVENUMBER_PER_HZ2 / TAU)).sqrt();
        // By Green's law, the overload goes as the depth to the power of -5/4.
        let run_m = depth_m * (1.0 - ONSET / broken.overload.max(0.1)) / (1.25 * slope);
        let speed_mps = (gravity * (depth_m + 0.5 * height_m + 0.01)).sqrt();
        Some(Breaker {
            turns: libm::atan2f(wave.value.y, wave.value.x) / TAU,
            travel,
            speed_mps,
            period_s: frequency_hz.recip(),
            height_m,
            offered_m: broken.offered_m,
            lag_m: (2.0 * broken.crest_lag / wavenumbers.length()).min(2.0 * height_m),
            overload: broken.overload,
            slope,
            depth_m,
            plunging: ease(2.0 * iribarren / LEAST_PLUNGING - 1.5) * ease(3.5 - 3.0 * iribarren / MOST_PLUNGING),
            run_m,
            progress: run_m / (speed_mps * FLIGHT * (2.0 * (height_m + 0.01) / gravity).sqrt()),
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use glam::{DVec2, dvec2, dvec3};

    use crate::afloat::{Hull, Motion, Swimmer};
    use crate::testing::over;
    use crate::{Sample, Sea, Time};

    /// Even swell of 2 m and 13 s, on a plane beach whose shore is x = 0.
    pub(crate) fn on_slope(slope: f64) -> Sea {
        let sets = ["regular.0.height_m=2", "regular.0.period_s=13", "regular.0.from_deg=270", "water.sea_drop_m=0"];
        over(&sets, dvec2(20.0 / slope + 100.0, 300.0), 2.0, |point| (point.x * slope).max(-20.0))
    }

    /// Across the surf, at 26 instants of one period.
    fn transects(sea: &Sea, slope: f64) -> impl Iterator<Item = Vec<Sample>> {
        (0..26).map(move |half| {
            let surface = sea.at(Time::from_secs(f64::from(half) / 2.0));
            Vec::from_iter(
                (0..(40.0 / slope) as u32)
                    .map(|step| surface.sample_at(DVec2::X * (0.2 * f64::from(step) - 8.0 / slope))),
            )
        })
    }

    #[test]
    fn a_wave_spills_plunges_or_surges_by_battjes_rule() {
        // The Iribarren numbers, by the deep-water height, are 0.14, 1.1 and 9.
        for (slope, plunges) in [(0.012, false), (0.1, true), (0.8, false)] {
            let (surface, point) = (on_slope(slope).at(Time::ZERO), DVec2::X * -3.5 / slope);
            let breaker = surface.breaker_at(point, &surface.over(point).inshore).unwrap();
            assert_eq!(breaker.plunging > 0.5, plunges, "{breaker:?}");
        }
    }

    #[test]
    fn long_swell_rears_into_a_steep_concave_face_and_breaks_only_in_the_shallows() {
        let all = Vec::from_iter(transects(&on_slope(0.1), 0.1));
        let fall = |sample: &Sample| sample.normal.x / sample.normal.y;
        let faces = all.iter().flat_map(|line| line.windows(21));
        let steepest = faces.max_by(|a, b| fall(&a[10]).total_cmp(&fall(&b[10]))).unwrap();
        assert!(fall(&steepest[10]) > 1.0, "{}", fall(&steepest[10]));
        assert!(steepest[11..].windows(2).all(|pair| fall(&pair[1]) < fall(&pair[0])));
        assert!(all.iter().flatten().all(|sample| -fall(sample) < 0.6));
        let hardest = |depths_m: std::ops::Range<f64>| {
            let there = all.iter().flatten().filter(|sample| depths_m.contains(&-sample.ground.unwrap()));
            there.map(|sample| sample.breaking).fold(0.0, f64::max)
        };
        // McCowan's 0.78 puts the break of a wave that has shoaled to 2.9 m in 3.7 m.
        assert_eq!([hardest(5.5..8.0), hardest(1.0..3.0)], [0.0, 1.0]);
    }

    #[test]
    fn a_bore_carries_a_swimmer_and_a_crate_toward_the_shore() {
        let (sea, hull) = (on_slope(0.02), Hull::cuboid(dvec3(0.8, 0.5, 0.8)).unwrap());
        let gone_m = |start_m: f64| {
            let (mut swimmer, inertia) = (Swimmer::new(dvec3(start_m, 0.25, 0.0)), hull.inertia(120.0));
            let mut motion = Motion::at_rest(dvec3(start_m, 0.0, 0.0), glam::DQuat::IDENTITY);
            for tick in 0..26 * 30 {
                let surface = sea.at(Time::from_secs(f64::from(tick) / 30.0));
                swimmer.step(&surface, DVec2::ZERO, 1.0 / 30.0);
                let impulse = hull.impulse(&surface, &motion, 120.0, inertia, 1.0 / 30.0);
                motion = motion.after(&impulse, 120.0, hull.centre_of_mass(), inertia, 1.0 / 30.0);
            }
            dvec2(swimmer.eye().x, motion.position.x) - start_m
        };
        let [in_surf_m, outside_m] = [-125.0, -600.0].map(gone_m);
        assert!(in_surf_m.cmpgt(10.0 + 5.0 * outside_m.abs()).all(), "{in_surf_m} {outside_m}");
    }
}
