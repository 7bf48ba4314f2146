//! The whole load on a hull, and the implicit step that it allows.

use glam::{DMat3, DVec3, dvec3};

use super::mesh::outer;
use super::motion::{Drag, Fittings, Impulse, Motion};
use super::radiation::Radiation;
use super::resistance::Resistance;
use super::response::{Response, Twist, sum};
use super::wetting::Wetting;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// A step that changes a facet's speed by more than this is solved again, with the drag of its end.
const SUDDEN_MPS: f64 = 0.3;

/// A hull at one instant.
pub(super) struct Afloat<'a> {
    pub wetting: Wetting<'a>,
    pub radiation: Option<Radiation>,
    pub drag: &'a Drag,
    pub centre_of_mass: DVec3,
    pub motion: &'a Motion,
    pub fittings: &'a Fittings<'a>,
}

impl Wetting<'_> {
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

impl Afloat<'_> {
    fn twist(&self) -> Twist {
        [self.motion.velocity, self.motion.angular_velocity]
    }

    /// All but the added mass.
    pub fn resistance(&self, later: Option<Twist>) -> Resistance {
        let (wetting, twist) = (&self.wetting, self.twist());
        let mut all = Resistance::new(wetting, self.drag, twist, later);
        for foil in self.fittings.foils {
            all.add_foil(wetting, &foil.placed(self.centre_of_mass, self.motion.rotation), twist);
        }
        if let Some(radiation) = &self.radiation {
            let share = self.drag.heave / Drag::default().heave * radiation.lightened(self.drag.added_mass);
            all.load = sum(all.load, radiation.damping.times(sum(twist, radiation.water, -1.0)), -share);
            all.response = all.response.plus(radiation.damping, share);
        }
        all.load = sum(sum(all.load, wetting.buoyancy, 1.0), [self.fittings.force, self.fittings.torque], 1.0);
        all
    }

    pub fn impulse(&self, mass_kg: f64, inertia: DMat3, seconds: f64) -> Impulse {
        let (turn, twist, stiffness) = (DMat3::from_quat(self.motion.rotation), self.twist(), self.wetting.stiffness());
        let own = Response {
            linear: DMat3::IDENTITY * mass_kg,
            coupling: DMat3::ZERO,
            angular: turn * inertia * turn.transpose(),
        };
        let weight = dvec3(0.0, -mass_kg * GRAVITY_MPS2, 0.0);
        let (mut inert, mut pushed) = (own, [weight * seconds, DVec3::ZERO]);
        if let Some(radiation) = &self.radiation {
            let (share, relative) = (self.drag.added_mass, sum(twist, radiation.water, -1.0));
            inert = inert.plus(radiation.added_mass, share);
            pushed = sum(pushed, radiation.added_mass.times(radiation.acceleration), share * seconds);
            let sinking_mps = -(relative[0] + relative[1].cross(radiation.middle_m)).y.min(0.0);
            let slam =
                DVec3::Y * (share * radiation.gained_kg(sinking_mps * seconds / self.wetting.draft_m) * sinking_mps);
            pushed = sum(pushed, [slam, radiation.middle_m.cross(slam)], 1.0);
            // A step that resolves the bobbing takes no energy from it. One that cannot is backward Euler, which calms it.
            let squared_turn = seconds * seconds * stiffness.linear.y_axis.y.max(0.0) / inert.linear.y_axis.y;
            let backward = squared_turn / (1.0 + squared_turn);
            inert = inert.plus(stiffness, (0.25 + 0.75 * backward) * seconds * seconds);
            pushed = sum(pushed, stiffness.times(relative), -backward * seconds * seconds);
        }
        let change_with = |later: Option<Twist>| {
            let Resistance { load, response } = self.resistance(later);
            inert.plus(response, seconds).solve(sum(pushed, load, seconds))
        };
        let mut change = change_with(None);
        if change[0].length() + change[1].length() * self.wetting.radius_m > SUDDEN_MPS {
            change = change_with(Some(sum(twist, change, 1.0)));
        }
        let (linear, angular) = (change[0] * mass_kg - weight * seconds, own.angular * change[1]);
        Impulse { linear, angular, submerged_m3: self.wetting.submerged_m3 }
    }
}
