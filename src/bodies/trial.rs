//! A sea trial in still water, which finds whether a hull can keep a speed, and how it then runs.

use std::sync::LazyLock;

use glam::{DQuat, DVec3};

use super::crew::Crew;
use super::design::Design;
use super::handling::Handling;
use super::pilot::Pilot;
use crate::afloat::Motion;
use crate::preset::tables::{self, Typed};
use crate::{Preset, Sea, Surface, Time};

const STEP_S: f64 = 1.0 / 40.0;
/// It gathers way for so many steps, and then runs for as many.
const STEPS: u32 = 400;
const TOLERANCE: f64 = 0.02;

static STILL: LazyLock<Surface> = LazyLock::new(|| {
    let preset = Preset::from_toml("[water]\nsea_drop_m = 0").expect("it is valid");
    Sea::new(&preset).expect("it needs no file").at(Time::ZERO)
});

/// How a hull runs at a steady speed, toward -z.
#[derive(Debug, Clone, Copy)]
pub(super) struct Running {
    pub throttle: f64,
    /// Of its origin, above the water.
    pub height_m: f64,
    pub trim: DQuat,
}

impl Running {
    pub fn at_rest(design: &Design) -> Self {
        Self { throttle: 0.0, height_m: -design.waterline_m, trim: DQuat::IDENTITY }
    }

    /// Or else the most that it can do.
    pub fn at(design: &Design, coupling: &str, speed_mps: f64) -> Result<Self, f64> {
        Self::tried(design, coupling, speed_mps).ok_or_else(|| {
            let halve = |[low, high]: [f64; 2], _| match Self::tried(design, coupling, low.midpoint(high)) {
                Some(_) => [low.midpoint(high), high],
                None => [low, low.midpoint(high)],
            };
            (0..9).fold([0.0, speed_mps], halve)[0]
        })
    }

    fn tried(design: &Design, coupling: &str, speed_mps: f64) -> Option<Self> {
        let mut table = tables::Body { coupling: coupling.to_owned(), ..Typed::defaults() };
        let mut motion = Motion::at_rest(DVec3::Y * -design.waterline_m, DQuat::IDENTITY);
        let (mut crew, mut gone_m) = (Crew::default(), 0.0);
        crew.pilot = Pilot::new(&table, 0.0);
        for step in 0..2 * STEPS {
            table.speed_mps = speed_mps * (f64::from(step + 1) / (0.7 * f64::from(STEPS))).min(1.0);
            // It is towed up to speed, so that a heavy ship takes no longer than a light boat.
            if step < STEPS {
                motion.velocity.z = -table.speed_mps;
            }
            let impulse = Handling {
                table: &table,
                design,
                hull: &design.hull,
                surface: &STILL,
                motion: &motion,
                seconds: STEP_S,
            }
            .impulse(&mut crew, [DVec3::ZERO; 2]);
            if step < STEPS {
                crew.pilot.steady_throttle += 0.05 * impulse.linear.z / (STEP_S * design.thrust_n);
            }
            motion = motion.after(&impulse, design.mass_kg, design.hull.centre_of_mass(), design.inertia, STEP_S);
            gone_m -= motion.velocity.z * STEP_S * f64::from(step >= 3 * STEPS / 2);
        }
        let (kept, throttle) = (gone_m / (speed_mps * STEP_S * f64::from(STEPS / 2)), crew.pilot.steady_throttle);
        // A hull that sinks or lies over at rest is not refused for that.
        let is_upright = (motion.rotation * DVec3::Y).y > 0.7 || speed_mps * speed_mps < 0.1 * 9.81 * design.length_m();
        let pitch = DQuat::from_xyzw(motion.rotation.x, 0.0, 0.0, motion.rotation.w).normalize();
        let running = Self { throttle, height_m: motion.position.y.max(-design.hull.mesh.bounds[1].y), trim: pitch };
        ((kept - 1.0).abs() < TOLERANCE && throttle < 0.98 && is_upright).then_some(running)
    }
}
