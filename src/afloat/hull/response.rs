//! Six velocities at once, and the symmetric matrices that act on them.

use glam::{DMat3, DVec3};

use super::mesh::outer;

/// A velocity and an angular velocity, or a force and a torque.
pub(super) type Twist = [DVec3; 2];

pub(super) fn sum(a: Twist, b: Twist, times: f64) -> Twist {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

/// A symmetric map from one [`Twist`] to another, by blocks.
#[derive(Clone, Copy)]
pub(super) struct Response {
    pub linear: DMat3,
    /// From the angular part to the linear one.
    pub coupling: DMat3,
    pub angular: DMat3,
}

impl Response {
    pub const ZERO: Self = Self { linear: DMat3::ZERO, coupling: DMat3::ZERO, angular: DMat3::ZERO };

    /// Resists, by `weight`, the motion along `direction` of the point at `arm_m`.
    pub fn resist(&mut self, arm_m: DVec3, direction: DVec3, weight: f64) {
        let (lever, weighted) = (arm_m.cross(direction), direction * weight);
        self.linear += outer(weighted, direction);
        self.coupling += outer(weighted, lever);
        self.angular += outer(lever * weight, lever);
    }

    pub fn resist_turning(&mut self, axis: DVec3, weight: f64) {
        self.angular += outer(axis * weight, axis);
    }

    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            linear: self.linear + other.linear * times,
            coupling: self.coupling + other.coupling * times,
            angular: self.angular + other.angular * times,
        }
    }

    pub fn times(&self, [velocity, spin]: Twist) -> Twist {
        [self.linear * velocity + self.coupling * spin, self.coupling.transpose() * velocity + self.angular * spin]
    }

    pub fn solve(&self, [force, torque]: Twist) -> Twist {
        let inverse = self.linear.inverse();
        let passed = self.coupling.transpose() * inverse;
        let turn = (self.angular - passed * self.coupling).inverse() * (torque - passed * force);
        [inverse * (force - self.coupling * turn), turn]
    }
}
