//! What a host gives a hull, and what it gets back.

use glam::{DMat3, DQuat, DVec3};

use crate::afloat::Foil;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// Where a hull is, and how it moves, in the world's axes.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Motion {
    /// Of the mesh's origin, in metres.
    pub position: DVec3,
    /// From the mesh's axes to the world's.
    pub rotation: DQuat,
    /// Of the centre of mass, in m/s.
    pub velocity: DVec3,
    /// In radians a second.
    pub angular_velocity: DVec3,
}

/// How a hull resists moving through water and air. Each is a plain number, and 0 turns it off.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// The drag coefficient of a plate that meets the water square on.
    pub pressure: f64,
    /// The friction coefficient of the wetted skin.
    pub skin: f64,
    /// Damping by the waves that it sends out as it bobs. At 0.12, the share of critical damping of a typical hull, it
    /// follows from the hull's own shape.
    pub heave: f64,
    /// The drag coefficient of what stands in the wind.
    pub windage: f64,
    /// Water that moves with the hull. At 1 it follows from the hull's shape, and a sphere takes half its volume along.
    pub added_mass: f64,
    /// Resistance by the waves that it makes under way. At 1 it follows from its Froude number and its slenderness.
    pub wave_making: f64,
}

/// What else acts on a hull during one step. A force that is given here moves the hull's added mass too, so it balances
/// the drag as it should.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fittings<'a> {
    /// Keels, rudders and sails, as they are set now.
    pub foils: &'a [Foil],
    /// From engines, oars and lines: in newtons, in the world's axes.
    pub force: DVec3,
    /// The same, about the centre of mass, in newton metres.
    pub torque: DVec3,
}

/// What the water and the wind do to a hull at one instant. Its weight is not included.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// In newtons.
    pub force: DVec3,
    /// About the centre of mass, in newton metres.
    pub torque: DVec3,
    /// The volume under water, in cubic metres.
    pub submerged_m3: f64,
}

/// What the water and the wind do to a hull over one step. Its weight is not included.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// In newton seconds.
    pub linear: DVec3,
    /// About the centre of mass, in newton metre seconds.
    pub angular: DVec3,
    /// The volume under water, in cubic metres.
    pub submerged_m3: f64,
}

impl Motion {
    /// A pose with no velocity.
    pub fn at_rest(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation, velocity: DVec3::ZERO, angular_velocity: DVec3::ZERO }
    }

    /// The simplest engine, for a body that meets nothing: it adds an impulse and gravity, and then moves for `seconds`.
    /// `centre_of_mass` and `inertia` are in the mesh's axes.
    #[must_use]
    pub fn after(&self, impulse: &Impulse, mass_kg: f64, centre_of_mass: DVec3, inertia: DMat3, seconds: f64) -> Self {
        let velocity = self.velocity + impulse.linear / mass_kg - DVec3::Y * (GRAVITY_MPS2 * seconds);
        let angular_velocity =
            self.angular_velocity + self.rotation * (inertia.inverse() * (self.rotation.conjugate() * impulse.angular));
        let (axis, rate) = angular_velocity.normalize_and_length();
        let (sine, cosine) = libm::sincos(0.5 * rate * seconds);
        let rotation = (DQuat::from_vec4((axis * sine).extend(cosine)) * self.rotation).normalize();
        // It turns about its centre of mass, which carries the mesh's origin round.
        let centre = self.position + self.rotation * centre_of_mass + velocity * seconds;
        Self { position: centre - rotation * centre_of_mass, rotation, velocity, angular_velocity }
    }
}

impl Drag {
    /// Buoyancy alone, for an engine that damps its bodies itself and uses [`entrain`](crate::afloat::entrain).
    pub const NONE: Self =
        Self { pressure: 0.0, skin: 0.0, heave: 0.0, windage: 0.0, added_mass: 0.0, wave_making: 0.0 };
}

impl Default for Drag {
    fn default() -> Self {
        Self { pressure: 1.1, skin: 0.0032, heave: 0.12, windage: 1.0, added_mass: 1.0, wave_making: 1.0 }
    }
}
