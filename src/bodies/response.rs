//! A body's response amplitude operators, measured in regular waves as a model basin would.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, dvec3};

use super::design::Design;
use super::engine::STEP_S;
use crate::afloat::{Fittings, Motion};
use crate::{Preset, Result, Sea, Surface, Time};

/// The waves are this small a share of the draft, so that the response is linear.
const AMPLITUDE: f64 = 0.02;
/// It settles for so many periods or seconds, whichever is longer, and is then measured for as long.
const SETTLING: [f64; 2] = [8.0, 70.0];

impl Design {
    /// Its surge, sway and heave at the centre of mass, and its roll, pitch and yaw in degrees, step by step.
    fn follow(&self, start: Motion, steps: u32, surface_at: impl Fn(u32) -> Surface) -> Vec<[f64; 6]> {
        let (centre, mut motion) = (self.hull.centre_of_mass(), start);
        let foils = if self.has_own_outfit {
            [&self.outfit.fins[..], self.outfit.rudder.as_slice()].concat()
        } else {
            Vec::new()
        };
        let step = |step: u32| {
            let moved = motion.position + motion.rotation * centre - centre + DVec3::Y * self.waterline_m;
            let turned = dvec3(-motion.rotation.z, motion.rotation.x, -motion.rotation.y) * (720.0 / TAU);
            // Soft lines keep it on its heading.
            let torque =
                DVec3::Y * (turned.z.to_radians() * 0.003 - motion.angular_velocity.y * 0.05) * self.inertia.y_axis.y;
            let fittings = Fittings { foils: &foils, force: DVec3::ZERO, torque };
            let impulse =
                self.hull.fitted_impulse(&surface_at(step), &motion, (self.mass_kg, self.inertia), &fittings, STEP_S);
            motion = motion.after(&impulse, self.mass_kg, centre, self.inertia, STEP_S);
            [-moved.z, moved.x, moved.y, turned.x, turned.y, turned.z]
        };
        (0..steps).map(step).collect()
    }

    fn at_rest(&self) -> Motion {
        Motion::at_rest(DVec3::Y * -self.waterline_m, DQuat::IDENTITY)
    }

    fn draft_m(&self) -> f64 {
        self.waterline_m - self.hull.mesh.bounds[0].y
    }

    /// The amplitudes of those six for each metre of wave amplitude, in water `depth_m` deep. The waves come from
    /// `from_deg` clockwise off its bow.
    pub(crate) fn response(&self, period_s: f64, from_deg: f64, depth_m: f64) -> Result<[f64; 6]> {
        let amplitude_m = (AMPLITUDE * self.draft_m()).min(0.003 * period_s * period_s);
        let waves = format!(
            "[[regular]]\nheight_m = {:?}\nperiod_s = {period_s:?}\nfrom_deg = {from_deg:?}",
            2.0 * amplitude_m
        );
        let sea = Sea::new(&Preset::from_toml(&format!("[water]\nsea_drop_m = 0\ndepth_m = {depth_m:?}\n{waves}"))?)?;
        let periods = SETTLING[0].max(SETTLING[1] / period_s).ceil();
        let steps = (periods * period_s / STEP_S).round() as u32;
        let record = self.follow(self.at_rest(), 2 * steps, |step| sea.at(Time::from_secs(f64::from(step) * STEP_S)));
        let mut sums = [DVec2::ZERO; 6];
        for (step, motions) in (0..steps).zip(&record[steps as usize..]) {
            let share = f64::from(step) / f64::from(steps);
            // Hann's window, twice over, shuts out drift and whatever still rings.
            let window = (1.0 - libm::cos(TAU * share)) * (1.0 - libm::cos(TAU * share)) / 1.5;
            let kernel = DVec2::from(libm::sincos(TAU * f64::from(step) * STEP_S / period_s)) * window;
            sums.iter_mut().zip(motions).for_each(|(sum, motion)| *sum += kernel * motion);
        }
        Ok(sums.map(|sum| 2.0 * sum.length() / (f64::from(steps) * amplitude_m)))
    }

    /// Of heave, roll and pitch, as it swings freely after a small push. None for one that does not swing.
    pub(crate) fn natural_periods_s(&self) -> Result<[Option<f64>; 3]> {
        let (still, speed_mps) =
            (Sea::new(&Preset::from_toml("[water]\nsea_drop_m = 0")?)?, 0.03 * self.draft_m().sqrt());
        let (rest, turning) = (self.at_rest(), speed_mps / self.radius_m);
        let pushes = [
            (2, Motion { velocity: DVec3::Y * speed_mps, ..rest }),
            (3, Motion { angular_velocity: DVec3::Z * turning, ..rest }),
            (4, Motion { angular_velocity: DVec3::X * turning, ..rest }),
        ];
        Ok(pushes.map(|(freedom, start)| {
            let record = self.follow(start, (SETTLING[1] / STEP_S) as u32, |_| still.at(Time::ZERO));
            let turns = |(_, three): &(usize, &[[f64; 6]])| {
                (three[1][freedom] - three[0][freedom]) * (three[2][freedom] - three[1][freedom]) < 0.0
            };
            let mut extremes = record.windows(3).enumerate().filter(turns).map(|(step, _)| step);
            let first = extremes.next()?;
            Some((extremes.nth(1)? - first) as f64 * STEP_S)
        }))
    }
}
