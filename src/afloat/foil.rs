//! Keels, rudders and sails.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use crate::sea::math::smoothstep;

/// The force coefficient of a stalled plate that meets the flow square on.
const PLATE: f64 = 1.17;
/// The greatest lift coefficient and the least drag coefficient: of a blade, and of a sail with its rigging.
const BLADE: [f64; 2] = [1.1, 0.009];
const SAIL: [f64; 2] = [1.45, 0.09];
/// A sail's camber is worth this many radians, once it has filled. It fills between these sines of its angle.
const CAMBER: f64 = 0.22;
const FILLING: [f64; 2] = [0.07, 0.26];
/// Oswald's factor.
const SPAN_EFFICIENCY: f64 = 0.9;

/// A blade or a sail that is fixed to a hull. It has lift, drag and stall in whatever water or wind is at its centre.
///
/// ```
/// use waterline::afloat::Foil;
/// use waterline::glam::dvec3;
///
/// let rudder = Foil::blade(dvec3(0.0, -0.6, 4.0), 0.5, 2.0).turned(10.0);
/// // Water that passes astern then pushes the stern to port.
/// assert!(rudder.force_in(dvec3(0.0, 0.0, 3.0), 1025.0).x < -900.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Foil {
    /// Its centre of effort, in the mesh's axes, in metres.
    pub centre: DVec3,
    /// The unit vector toward its leading edge. It works as well astern.
    pub chord: DVec3,
    /// The unit vector along its span, at a right angle to that.
    pub span: DVec3,
    /// In square metres.
    pub area_m2: f64,
    /// Its span over its chord. Double that where a hull covers one end.
    pub aspect: f64,
    /// Cloth bellies to either side, and luffs when it is edge on.
    pub is_sail: bool,
}

impl Foil {
    /// An upright keel or rudder whose leading edge points toward -z.
    pub fn blade(centre: DVec3, area_m2: f64, aspect: f64) -> Self {
        Self { centre, chord: DVec3::NEG_Z, span: DVec3::Y, area_m2, aspect, is_sail: false }
    }

    /// An upright sail whose luff points toward -z.
    pub fn sail(centre: DVec3, area_m2: f64, aspect: f64) -> Self {
        Self { is_sail: true, ..Self::blade(centre, area_m2, aspect) }
    }

    /// Turned anticlockwise about its span. For a rudder astern, that is helm to starboard.
    #[must_use]
    pub fn turned(self, angle_deg: f64) -> Self {
        let (sine, cosine) = libm::sincos(angle_deg.to_radians());
        Self { chord: self.chord * cosine + self.normal() * sine, ..self }
    }

    /// Its lift and drag in newtons, in a flow that passes it at this velocity, in its own hull's axes.
    pub fn force_in(&self, flow_mps: DVec3, density_kgpm3: f64) -> DVec3 {
        self.force_and_stiffness(flow_mps, density_kgpm3).0
    }

    /// How far a sail has filled in a wind, from 0 where it luffs to 1.
    pub fn filling_in(&self, flow_mps: DVec3) -> f64 {
        let sine = flow_mps.reject_from_normalized(self.span).normalize_or_zero().dot(self.normal());
        smoothstep(FILLING[0], FILLING[1], sine.abs())
    }

    pub(crate) fn normal(&self) -> DVec3 {
        self.span.cross(self.chord)
    }

    /// Counted from a point, and then turned.
    pub(crate) fn placed(&self, origin: DVec3, rotation: DQuat) -> Self {
        Self {
            centre: rotation * (self.centre - origin),
            chord: rotation * self.chord,
            span: rotation * self.span,
            ..*self
        }
    }

    /// With how fast, at most, that force grows with the flow through it.
    pub(crate) fn force_and_stiffness(&self, flow_mps: DVec3, density_kgpm3: f64) -> (DVec3, f64) {
        let (downstream, speed_mps) = flow_mps.reject_from_normalized(self.span).normalize_and_length();
        let (through, along, aspect) =
            (downstream.dot(self.normal()), downstream.dot(self.chord), self.aspect.max(0.01));
        let ([most_lift, least_drag], sine, cosine) =
            (if self.is_sail { SAIL } else { BLADE }, through.abs(), along.abs());
        let (filling, camber) = if self.is_sail { (self.filling_in(flow_mps), CAMBER) } else { (1.0, 0.0) };
        // Helmbold's slope holds for a long keel as for a tall wing.
        let slope = PI * aspect / (1.0 + (1.0 + 0.25 * aspect * aspect).sqrt());
        let stall = (most_lift / slope - camber).clamp(0.15, 0.6);
        let attached = 1.0 - smoothstep(stall, 1.5 * stall, sine);
        let (lift, plate) =
            (slope * (sine + camber) * cosine * filling, PLATE * sine / (0.35 + 0.65 * sine) * (1.0 - attached));
        let drag = least_drag + attached * lift * lift / (PI * aspect * SPAN_EFFICIENCY) + plate * sine;
        let across = self.normal() * (cosine * through.signum()) - self.chord * (sine * along.signum());
        let per_speed = 0.5 * density_kgpm3 * self.area_m2 * speed_mps;
        let force = (across * (attached * lift + plate * cosine) + downstream * drag) * (per_speed * speed_mps);
        (force, per_speed * (slope * attached + 2.0 * PLATE * (1.0 - attached)))
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::testing::assert_near;

    /// The coefficients of lift and drag.
    fn polar(foil: Foil, angle_deg: f64) -> [f64; 2] {
        let force = foil.turned(angle_deg).force_in(DVec3::Z, 2.0);
        [-force.x, force.z]
    }

    #[test]
    fn a_blade_lifts_as_wing_theory_says_until_it_stalls_and_a_sail_luffs() {
        let (wing, sail) = (Foil::blade(DVec3::ZERO, 1.0, 6.0), Foil::sail(DVec3::ZERO, 1.0, 1.5));
        // Prandtl's lifting line, and Jones's slender wing.
        assert_near(polar(wing, 4.0)[0] / 4_f64.to_radians(), 2.0 * PI * 6.0 / 8.0, 0.25);
        assert_near(polar(Foil { aspect: 0.2, ..wing }, 2.0)[0] / 2_f64.to_radians(), PI * 0.1, 0.005);
        assert!(polar(wing, 24.0)[0] < 0.8 * polar(wing, 14.0)[0] && polar(wing, 24.0)[1] > 3.0 * polar(wing, 14.0)[1]);
        assert_near(polar(wing, 90.0)[1], 1.17, 0.02);
        assert!(polar(sail, 3.0)[0].abs() < 1e-9 && polar(sail, 22.0)[0] > 1.0);
        let mut random = fastrand::Rng::with_seed(1);
        for foil in [wing, sail].into_iter().cycle().take(2000) {
            let flow = dvec3(random.f64(), random.f64(), random.f64()) - 0.5;
            assert!(foil.turned(360.0 * random.f64()).force_in(flow, 1.0).dot(flow) > 0.0, "it would drive itself");
        }
    }
}
