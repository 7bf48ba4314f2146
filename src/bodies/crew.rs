//! What those on board do: they work the helm, the throttle and the sail, for a player or for the pilot.

use glam::{DVec3, Vec3Swizzles, dvec3};
use serde::{Deserialize, Serialize};

use super::design::Design;
use super::pilot::Pilot;
use crate::Surface;
use crate::afloat::{Foil, Motion};
use crate::sea::math::smoothstep;

const FULL_RUDDER_DEG: f64 = 30.0;
/// How much of its travel each can go in a second.
const RUDDER_PER_S: f64 = 2.0;
const THROTTLE_PER_S: f64 = 1.5;
const SHEETS_PER_S: f64 = 1.2;
const BRACING_DEG_PER_S: f64 = 45.0;
/// A yard swings this far from square, and is trimmed to this angle of attack.
const MOST_BRACE_DEG: f64 = 62.0;
const ATTACK_DEG: f64 = 24.0;
/// The share of its area that a sail still shows when it is let fly.
const FLOGGING: f64 = 0.12;
/// With no way on, an oar or a burst of thrust still pushes the stern aside by this share of the boat's weight.
const SCULLING: f64 = 0.005;
/// Past this Froude number the helm goes over less far, or the boat would trip.
const FULL_HELM_FROUDE: f64 = 1.6;

/// How a body is being driven.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Helm {
    /// The share of its thrust, from full astern at -1 to full ahead at 1.
    pub throttle: f64,
    /// From hard to port at -1 to hard to starboard at 1.
    pub rudder: f64,
    /// Whether its sail is set, if it has one. The crew trims it.
    pub sailing: bool,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Crew {
    /// While someone has taken it from the pilot.
    pub taken: Option<Helm>,
    pub(super) pilot: Pilot,
    /// What the helm has got to.
    pub set: Helm,
    /// How far the yard is turned from square, anticlockwise.
    pub brace_deg: f64,
    /// How far the sheets are hauled in, and how full the sail then is: each from 0 to 1.
    sheeted: f64,
    pub filling: f64,
}

fn nearer(value: f64, wanted: f64, most: f64) -> f64 {
    value + (wanted - value).clamp(-most, most)
}

impl Crew {
    /// Moves everything toward `wanted`, as far as it can go in this time.
    pub(super) fn work(&mut self, wanted: Helm, design: &Design, surface: &Surface, motion: &Motion, seconds: f64) {
        let rudder = nearer(self.set.rudder, wanted.rudder.clamp(-1.0, 1.0), RUDDER_PER_S * seconds);
        let throttle = nearer(self.set.throttle, wanted.throttle.clamp(-1.0, 1.0), THROTTLE_PER_S * seconds);
        self.set = Helm { rudder, throttle, sailing: wanted.sailing && design.outfit.sail.is_some() };
        let Some(sail) = design.outfit.sail.filter(|_| wanted.sailing) else {
            (self.brace_deg, self.sheeted, self.filling) =
                (nearer(self.brace_deg, 0.0, BRACING_DEG_PER_S * seconds), 0.0, 0.0);
            return;
        };
        let wind = surface.wind_at(motion.position.xz()) * (sail.centre.y / 10.0).sqrt().sqrt().sqrt();
        let passing = (motion.rotation.conjugate() * (dvec3(wind.x, 0.0, wind.y) - motion.velocity)).with_y(0.0);
        let off_bow_deg = libm::atan2(passing.x.abs(), passing.z).to_degrees();
        let brace_deg = (90.0 + ATTACK_DEG - off_bow_deg).clamp(0.0, MOST_BRACE_DEG) * -passing.x.signum();
        self.brace_deg = nearer(self.brace_deg, brace_deg, BRACING_DEG_PER_S * seconds);
        // A sail that would be taken aback is let fly. So is one that drives a boat faster than its oars mean to go.
        let sail = sail.turned(self.brace_deg);
        let draws = f64::from(passing.dot(sail.normal()) > 0.0) * smoothstep(-0.3, 0.0, self.set.throttle);
        self.sheeted = nearer(self.sheeted, draws, SHEETS_PER_S * seconds);
        self.filling = self.sheeted * sail.filling_in(passing) * smoothstep(0.3, 2.5, passing.length());
    }

    fn rudder_deg(&self, design: &Design, motion: &Motion) -> f64 {
        let easing = FULL_HELM_FROUDE * (9.81 * design.length_m()).sqrt() / motion.velocity.length();
        // It is also eased while a fast boat leans into its turn, or leaps.
        let leaning = (motion.rotation * DVec3::NEG_X).y * self.set.rudder.signum();
        let heeded = 1.0 - smoothstep(0.15, 0.4, leaning) * smoothstep(3.0, 1.8, easing);
        FULL_RUDDER_DEG * self.set.rudder * (easing * easing).min(1.0) * heeded
    }

    pub(super) fn foils(&self, design: &Design, motion: &Motion) -> Vec<Foil> {
        let (outfit, shown) = (&design.outfit, FLOGGING + (1.0 - FLOGGING) * self.sheeted);
        let sail = outfit
            .sail
            .filter(|_| self.set.sailing)
            .map(|sail| Foil { area_m2: sail.area_m2 * shown, ..sail }.turned(self.brace_deg));
        let rudder = outfit.rudder.map(|rudder| rudder.turned(self.rudder_deg(design, motion)));
        outfit.fins.iter().copied().chain(rudder).chain(sail).collect()
    }

    /// The force and the torque of the engine or the oars.
    pub(super) fn thrust(&self, design: &Design, (surface, maker): (&Surface, u32), motion: &Motion) -> [DVec3; 2] {
        let (centre, outfit) = (design.hull.centre_of_mass(), &design.outfit);
        let (at, reach_m) =
            outfit.propeller.map_or((centre.with_y(design.hull.mesh.bounds[0].y), 0.1 * design.length_m()), |at| {
                (at, 0.04 * design.length_m())
            });
        let powered = outfit.full_thrust_mps.map_or(1.0, |full_mps| (full_mps / motion.velocity.length()).min(1.0));
        let deepest = motion.position + motion.rotation * at;
        let wet = smoothstep(-reach_m, 0.0, surface.height_for(deepest.xz(), maker) - deepest.y);
        let (thrust_n, (sine, cosine)) = (
            design.thrust_n * self.set.throttle * powered,
            libm::sincos((outfit.vectoring * self.rudder_deg(design, motion)).to_radians()),
        );
        let aside_n = thrust_n * sine + SCULLING * 9.81 * design.mass_kg * self.set.rudder;
        let [ahead, aside] =
            [DVec3::NEG_Z * thrust_n * cosine, DVec3::NEG_X * aside_n].map(|force| motion.rotation * force * wet);
        let arms = outfit.propeller.map_or([DVec3::ZERO, DVec3::Z * 0.45 * design.length_m()], |at| [at - centre; 2]);
        [ahead + aside, (motion.rotation * arms[0]).cross(ahead) + (motion.rotation * arms[1]).cross(aside)]
    }
}
