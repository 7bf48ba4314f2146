//! What acts on a body besides its hull's own forces: helm, keel, mooring and entrainment.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::body::{Body, Helm};
use super::engine::STEP_S;
use crate::Surface;
use crate::afloat::entrain;
use crate::preset::tables;
use crate::sea::math::toward;

/// A boat makes up a shortfall of speed at this rate, but never faster than its oars could.
const URGENCY_PER_S: f64 = 6.0;
const MOST_THRUST_MPS2: f64 = 1.5;
/// A keel stops a sideways slide at this rate, for each m/s ahead.
const KEEL_PER_M: f64 = 0.3;
/// At full helm a boat turns on a radius of this many lengths.
const TURNING_LENGTHS: f64 = 1.2;
const ANSWERING_PER_S: f64 = 4.0;
/// For each metre that a mooring is stretched, and each m/s at which it stretches.
const MOORING_PULL_PER_S2: f64 = 1.5;
const MOORING_DAMPING_PER_S: f64 = 0.8;
/// Sand soon stops a stranded hull from rocking, and so does a buoy's chain.
const ROLLING_PER_S: f64 = 4.0;
const ENTRAINING_PER_S: f64 = 3.0;
const DAMPING_PER_S: f64 = 0.5;

pub(super) fn is_moored(table: &tables::Body) -> bool {
    table.mooring == "moored" || (table.mooring == "auto" && table.kind == "buoy" && table.file.is_empty())
}

fn level(vector: DVec2) -> DVec3 {
    dvec3(vector.x, 0.0, vector.y)
}

impl Body {
    /// The linear and the angular impulse for the next step.
    pub(super) fn push(&self, surface: &Surface) -> [DVec3; 2] {
        let (design, motion) = (&self.design, &self.motions[1]);
        let hull = design.hull.impulse(surface, motion, design.mass_kg, design.inertia, STEP_S);
        let (mut gained_mps, mut spin) = (DVec3::ZERO, DVec3::ZERO);
        let ahead = (motion.rotation * DVec3::NEG_Z).xz().normalize_or_zero();
        let helm = self.helm.or_else(|| {
            let wanted = toward(self.table.heading_deg);
            let rudder =
                if ahead.dot(wanted) > 0.0 { 6.0 * ahead.perp_dot(wanted) } else { ahead.perp_dot(wanted).signum() };
            (self.table.speed_mps > 0.0)
                .then(|| Helm { speed_mps: self.table.speed_mps, rudder: rudder.clamp(-1.0, 1.0) })
        });
        if let Some(helm) = helm.filter(|_| hull.submerged_m3 > 0.0) {
            let through_mps = motion.velocity.xz() - surface.current_at(motion.position.xz());
            let way_mps = through_mps.dot(ahead);
            let thrust = (URGENCY_PER_S * (helm.speed_mps - way_mps)).clamp(-MOST_THRUST_MPS2, MOST_THRUST_MPS2);
            gained_mps += level(ahead * thrust - (through_mps - ahead * way_mps) * KEEL_PER_M * way_mps.abs()) * STEP_S;
            let turning = -helm.rudder * (way_mps.abs() + 1.0) / (TURNING_LENGTHS * design.hull.mesh.size_m().z + 2.0);
            spin.y += (turning - motion.angular_velocity.y) * ANSWERING_PER_S * STEP_S;
        }
        if self.table.coupling == "entrainment" && hull.submerged_m3 > 0.0 {
            let current = surface.current_at(motion.position.xz());
            gained_mps += level(entrain(motion.velocity.xz(), current, ENTRAINING_PER_S, STEP_S))
                - motion.velocity * DAMPING_PER_S * STEP_S;
            spin -= motion.angular_velocity * DAMPING_PER_S * STEP_S;
        }
        let keel_m = motion.position.y + design.hull.mesh.bounds[0].y;
        let is_aground = surface.ground_at(motion.position.xz()).is_some_and(|ground_m| ground_m > keel_m - 0.1);
        if is_aground || (is_moored(&self.table) && !design.looks.is_open) {
            spin -= motion.angular_velocity * ROLLING_PER_S * STEP_S;
        }
        let turn = DMat3::from_quat(motion.rotation);
        let (arm_m, pull) = self.mooring();
        [
            hull.linear + gained_mps * design.mass_kg + pull,
            hull.angular + turn * design.inertia * turn.transpose() * spin + arm_m.cross(pull),
        ]
    }

    /// Where the line is made fast, from the centre of mass, and its impulse. Taking the helm casts off.
    fn mooring(&self) -> (DVec3, DVec3) {
        let (mesh, motion) = (&self.design.hull.mesh, &self.motions[1]);
        // A boat lies to its bow.
        let bow_m = 0.4 * (mesh.size_m().z - mesh.size_m().x).max(0.0);
        let (arm_m, anchor) = (
            motion.rotation * DVec3::NEG_Z * bow_m,
            dvec2(self.table.x_m, self.table.z_m) + toward(self.table.heading_deg) * bow_m,
        );
        let (outward, distance_m) = ((motion.position + arm_m).xz() - anchor).normalize_and_length();
        if !is_moored(&self.table) || self.helm.is_some() || distance_m <= self.table.slack_m {
            return (DVec3::ZERO, DVec3::ZERO);
        }
        let stretching_mps = (motion.velocity + motion.angular_velocity.cross(arm_m)).xz().dot(outward);
        let pull = MOORING_PULL_PER_S2 * (distance_m - self.table.slack_m) + MOORING_DAMPING_PER_S * stretching_mps;
        (arm_m, level(-outward) * pull.max(0.0) * self.design.mass_kg * STEP_S)
    }
}
