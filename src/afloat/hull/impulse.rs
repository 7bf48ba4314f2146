//! Drag on each facet, and the implicit step that it allows.

use glam::{DMat3, DVec3, dvec3};

use super::mesh::outer;
use super::wetting::{Facet, Wetting};
use super::{Drag, Impulse, Motion};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

const AIR_KGPM3: f64 = 1.225;
/// The share of a plate's drag that is pressure on its front. The rest is suction on its back.
const FRONT_SHARE: f64 = 0.7;
/// Below about this speed drag is linear, so that things come to rest.
const CREEP_MPS: f64 = 0.03;
/// A step that changes a facet's speed by more than this is solved again, with the drag of its end.
const SUDDEN_MPS: f64 = 0.3;

/// A velocity and an angular velocity, or a force and a torque.
pub(super) type Twist = [DVec3; 2];

pub(super) fn twist_of(motion: &Motion) -> Twist {
    [motion.velocity, motion.angular_velocity]
}

/// A symmetric map from one [`Twist`] to another, by blocks.
#[derive(Clone, Copy)]
pub(super) struct Response {
    linear: DMat3,
    /// From the angular part to the linear one.
    coupling: DMat3,
    angular: DMat3,
}

impl Response {
    const ZERO: Self = Self { linear: DMat3::ZERO, coupling: DMat3::ZERO, angular: DMat3::ZERO };

    /// Resists, by `weight`, the motion along `direction` of the point at `arm_m`.
    fn resist(&mut self, arm_m: DVec3, direction: DVec3, weight: f64) {
        let (lever, weighted) = (arm_m.cross(direction), direction * weight);
        self.linear += outer(weighted, direction);
        self.coupling += outer(weighted, lever);
        self.angular += outer(lever * weight, lever);
    }

    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            linear: self.linear + other.linear * times,
            coupling: self.coupling + other.coupling * times,
            angular: self.angular + other.angular * times,
        }
    }

    fn solve(&self, [force, torque]: Twist) -> Twist {
        let inverse = self.linear.inverse();
        let passed = self.coupling.transpose() * inverse;
        let turn = (self.angular - passed * self.coupling).inverse() * (torque - passed * force);
        [inverse * (force - self.coupling * turn), turn]
    }
}

impl Facet {
    fn slip_mps(&self, [velocity, spin]: Twist) -> DVec3 {
        velocity + spin.cross(self.arm_m) - self.flow_mps
    }
}

impl Wetting {
    fn waterplane_m2(&self) -> f64 {
        self.waterplane.y_axis.y.max(0.0)
    }

    /// The whole load at `twist`, and how fast its drag grows with it. Drag that goes as the square
    /// of speed takes the greater of that speed and the one `later`.
    pub(super) fn resisted(&self, drag: &Drag, twist: Twist, later: Option<Twist>) -> (Twist, Response) {
        let (mut load, mut response) = (self.buoyancy, Response::ZERO);
        let underside_m2: f64 = self.wet.iter().map(|facet| facet.area_m2 * (-facet.normal.y).max(0.0)).sum();
        let critical =
            2.0 * self.density_kgpm3 * (GRAVITY_MPS2 * self.waterplane_m2() * self.submerged_m3.max(0.0)).sqrt();
        let heave = drag.heave * critical / underside_m2.max(1e-12);
        let water = (self.density_kgpm3, drag.pressure, drag.skin, heave);
        for (facets, (density, pressure, skin, heave)) in
            [(&self.wet, water), (&self.dry, (AIR_KGPM3, drag.windage, 0.0, 0.0))]
        {
            for facet in facets {
                let (slip, half_m) = (facet.slip_mps(twist), 0.5 * density * facet.area_m2);
                let mut resist = |direction: DVec3, weight: f64| {
                    if weight > 0.0 {
                        let force = direction * (-weight * slip.dot(direction));
                        load = [load[0] + force, load[1] + facet.arm_m.cross(force)];
                        response.resist(facet.arm_m, direction, weight);
                    }
                };
                let pressing = |slip: DVec3| {
                    let inward = slip.dot(facet.normal);
                    (inward * FRONT_SHARE).max(inward * (FRONT_SHARE - 1.0)) + 0.5 * CREEP_MPS
                };
                let square_on = later.map_or(0.0, |later| pressing(facet.slip_mps(later))).max(pressing(slip));
                resist(facet.normal, half_m * pressure * square_on);
                resist(DVec3::Y, heave * facet.area_m2 * -facet.normal.y.min(0.0));
                let sliding = slip.reject_from_normalized(facet.normal);
                if skin > 0.0 && sliding.length() > 1e-9 {
                    resist(sliding.normalize(), half_m * skin * (sliding.length() + CREEP_MPS));
                }
            }
        }
        (load, response)
    }

    /// Each facet pushes a layer of water ahead of it.
    fn added_mass(&self, drag: &Drag) -> Response {
        let wet_m2: f64 = self.wet.iter().map(|facet| facet.area_m2).sum();
        let layer_kgpm2 = 1.5 * drag.added_mass * self.density_kgpm3 * self.submerged_m3.max(0.0) / wet_m2;
        let mut mass = Response::ZERO;
        self.wet.iter().for_each(|facet| mass.resist(facet.arm_m, facet.normal, layer_kgpm2 * facet.area_m2));
        mass
    }

    /// How the buoyancy changes as the hull rises and tilts.
    fn stiffness(&self) -> Response {
        let plane = self.waterplane * (self.density_kgpm3 * GRAVITY_MPS2);
        // A turn about x lowers what lies toward z, and one about z lifts what lies toward x.
        let lever = DMat3::from_cols(DVec3::Z, DVec3::ZERO, DVec3::NEG_X);
        Response {
            linear: outer(DVec3::Y, DVec3::Y) * plane.y_axis.y,
            coupling: outer(DVec3::Y, lever * plane.y_axis),
            angular: lever * plane * lever.transpose(),
        }
    }
}

pub(super) fn solve(wetting: &Wetting, drag: &Drag, motion: &Motion, body: (f64, DMat3), seconds: f64) -> Impulse {
    let ((mass_kg, inertia), turn, twist) = (body, DMat3::from_quat(motion.rotation), twist_of(motion));
    let own = Response {
        linear: DMat3::IDENTITY * mass_kg,
        coupling: DMat3::ZERO,
        angular: turn * inertia * turn.transpose(),
    };
    let (added, stiffness) = (wetting.added_mass(drag), wetting.stiffness());
    // A step that resolves the bobbing takes no energy from it. One that cannot is backward Euler, which calms it.
    let squared_turn = seconds * seconds * stiffness.linear.y_axis.y.max(0.0) / mass_kg;
    let backward = squared_turn / (1.0 + squared_turn);
    let inert = own.plus(added, 1.0).plus(stiffness, (0.25 + 0.75 * backward) * seconds * seconds);

    let rise_mps = wetting.wet.iter().map(|facet| facet.flow_mps.y).sum::<f64>() / wetting.wet.len().max(1) as f64;
    let (rising, carried) = (twist[0] - DVec3::Y * rise_mps, wetting.acceleration_mps2);
    let weight = dvec3(0.0, -mass_kg * GRAVITY_MPS2, 0.0);
    let other_load = [
        weight + added.linear * carried
            - (stiffness.linear * rising + stiffness.coupling * twist[1]) * (backward * seconds),
        added.coupling.transpose() * carried
            - (stiffness.coupling.transpose() * rising + stiffness.angular * twist[1]) * (backward * seconds),
    ];
    let change_with = |later: Option<Twist>| {
        let (load, damping) = wetting.resisted(drag, twist, later);
        inert.plus(damping, seconds).solve([0, 1].map(|part| (load[part] + other_load[part]) * seconds))
    };
    let mut change = change_with(None);
    if change[0].length() + change[1].length() * wetting.radius_m > SUDDEN_MPS {
        change = change_with(Some([twist[0] + change[0], twist[1] + change[1]]));
    }
    Impulse {
        linear: change[0] * mass_kg - weight * seconds,
        angular: own.angular * change[1],
        submerged_m3: wetting.submerged_m3,
    }
}
