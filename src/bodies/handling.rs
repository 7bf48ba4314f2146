//! What acts on a body besides its hull's own forces: its crew, its mooring and entrainment.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::crew::{Crew, Helm};
use super::design::Design;
use crate::Surface;
use crate::afloat::{Fittings, Hull, Impulse, Motion, entrain};
use crate::preset::tables;
use crate::sea::math::toward;

/// For each metre that a mooring is stretched, and each m/s at which it stretches.
const MOORING_PULL_PER_S2: f64 = 1.5;
const MOORING_DAMPING_PER_S: f64 = 0.8;
/// Sand soon stops a stranded hull from rocking, and so does a buoy's chain.
const ROLLING_PER_S: f64 = 4.0;
const ENTRAINING_PER_S: f64 = 3.0;
const DAMPING_PER_S: f64 = 0.5;

pub(super) fn is_moored(table: &tables::Body) -> bool {
    table.mooring == "moored"
        || (table.mooring == "auto" && table.kind == "buoy" && table.file.is_empty() && !table.is_under_way())
}

fn level(vector: DVec2) -> DVec3 {
    dvec3(vector.x, 0.0, vector.y)
}

/// One step of one body.
pub(super) struct Handling<'a> {
    pub table: &'a tables::Body,
    pub design: &'a Design,
    /// The design's, with the body's own number.
    pub hull: &'a Hull,
    pub surface: &'a Surface,
    pub motion: &'a Motion,
    pub seconds: f64,
}

impl Handling<'_> {
    /// `pushed` is a linear and an angular impulse from outside.
    pub fn impulse(&self, crew: &mut Crew, pushed: [DVec3; 2]) -> Impulse {
        let Self { table, design, hull, surface, motion, seconds } = *self;
        let helm = crew.taken.or_else(|| {
            let [throttle, rudder] = crew.pilot.steer(table, design, surface, motion, seconds)?;
            // Rowers take the sail in before a head wind, and wait for a good slant to set it again.
            let against = surface.sea.wind_mps.try_normalize().map(|wind| level(wind).dot(motion.rotation * DVec3::Z));
            let is_fair = against.is_some_and(|against| against < if crew.set.sailing { 0.75 } else { 0.45 });
            Some(Helm { throttle, rudder, sailing: table.sailing || is_fair })
        });
        crew.work(helm.unwrap_or_default(), design, surface, motion, seconds);
        let (arm_m, pull) = if crew.taken.is_none() { self.mooring() } else { Default::default() };
        let [thrust, turning] =
            if helm.is_some() { crew.thrust(design, (surface, hull.maker), motion) } else { [DVec3::ZERO; 2] };
        // Fins that are only assumed must not change how a drifting model lies.
        let foils = if helm.is_some() || design.has_own_outfit { crew.foils(design, motion) } else { Vec::new() };
        let (force, torque) = (thrust + pull + pushed[0] / seconds, turning + arm_m.cross(pull) + pushed[1] / seconds);
        let fittings = Fittings { foils: &foils, force, torque };
        let mut impulse = hull.fitted_impulse(surface, motion, (design.mass_kg, design.inertia), &fittings, seconds);

        let mut calming_per_s = 0.0;
        if table.coupling == "entrainment" && impulse.submerged_m3 > 0.0 {
            let gained_mps = level(entrain(
                motion.velocity.xz(),
                surface.current_at(motion.position.xz()),
                ENTRAINING_PER_S,
                seconds,
            ));
            impulse.linear += (gained_mps - motion.velocity * DAMPING_PER_S * seconds) * design.mass_kg;
            calming_per_s += DAMPING_PER_S;
        }
        let keel_m = motion.position.y + design.hull.mesh.bounds[0].y;
        let is_aground = surface.ground_at(motion.position.xz()).is_some_and(|ground_m| ground_m > keel_m - 0.1);
        if is_aground || (is_moored(table) && !design.looks.is_open) {
            calming_per_s += ROLLING_PER_S;
        }
        let turn = DMat3::from_quat(motion.rotation);
        impulse.angular -=
            turn * design.inertia * turn.transpose() * motion.angular_velocity * (calming_per_s * seconds);
        impulse
    }

    /// Where the line is made fast, from the centre of mass, and its pull.
    fn mooring(&self) -> (DVec3, DVec3) {
        let Self { table, design, motion, .. } = *self;
        if !is_moored(table) {
            return Default::default();
        }
        // A boat lies to its bow.
        let bow_m = 0.4 * (design.hull.mesh.size_m().z - design.hull.mesh.size_m().x).max(0.0);
        let (arm_m, anchor) =
            (motion.rotation * DVec3::NEG_Z * bow_m, dvec2(table.x_m, table.z_m) + toward(table.heading_deg) * bow_m);
        let (outward, distance_m) = ((motion.position + arm_m).xz() - anchor).normalize_and_length();
        let stretching_mps = (motion.velocity + motion.angular_velocity.cross(arm_m)).xz().dot(outward);
        let pull = MOORING_PULL_PER_S2 * (distance_m - table.slack_m) + MOORING_DAMPING_PER_S * stretching_mps;
        (arm_m, level(-outward) * pull.max(0.0) * design.mass_kg * f64::from(distance_m > table.slack_m))
    }
}
