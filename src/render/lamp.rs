//! Lamps: a host's, and a preset's.

use glam::{DQuat, DVec3, Vec3};

use super::look::{LUMINANCE, black_body, linear_color};
use crate::preset::tables;
use crate::{Camera, Time};

const FILAMENT_K: f32 = 3600.0;

/// A small source of light, in the air or in the water. It casts no shadow.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// In metres.
    pub position: DVec3,
    /// In the middle of its beam, in candelas of linear red, green and blue.
    pub intensity_cd: Vec3,
    /// The way that its beam points.
    pub direction: Vec3,
    /// The full width of its beam. At 360 it shines all round.
    pub beam_deg: f32,
    /// Of its glass, which is drawn.
    pub radius_m: f32,
}

impl Lamp {
    /// One that shines all round, with a radius of 0.1 m.
    pub fn new(position: DVec3, intensity_cd: Vec3) -> Self {
        Self { position, intensity_cd, direction: Vec3::NEG_Y, beam_deg: 360.0, radius_m: 0.1 }
    }

    /// A preset's, on a carrier with this origin and rotation.
    pub(super) fn of_table(table: &tables::Lamp, time: Time, (origin, rotation): (DVec3, DQuat)) -> Self {
        let swept_deg = if table.sweep_s > 0.0 { 360.0 * (time.as_secs() / table.sweep_s).fract() } else { 0.0 };
        let aim = -Camera::new(DVec3::ZERO, table.heading_deg + swept_deg, table.pitch_deg).orientation().z_axis;
        let color = linear_color(&table.color).unwrap_or_else(|| black_body(FILAMENT_K));
        Self {
            position: origin + rotation * DVec3::new(table.x_m, table.y_m, table.z_m),
            intensity_cd: color * (table.intensity_cd as f32 / color.dot(LUMINANCE).max(1e-4)),
            direction: (rotation * aim).as_vec3(),
            beam_deg: table.beam_deg as f32,
            radius_m: table.radius_m as f32,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.position.is_finite()
            && (self.intensity_cd.is_finite() && self.intensity_cd.min_element() >= 0.0)
            && self.direction.try_normalize().is_some()
            && (self.beam_deg > 0.0 && self.beam_deg <= 360.0)
            && (self.radius_m > 0.0 && self.radius_m.is_finite())
    }

    /// About what it adds to the mean luminance of a picture from `eye`. That does not depend on where it points, so a
    /// lighthouse does not make the exposure pulse.
    pub(super) fn metered_nits(&self, eye: DVec3) -> f64 {
        let lit_share = 0.5 - 0.5 * (0.5 * self.beam_deg).to_radians().cos();
        0.25 * f64::from(self.intensity_cd.dot(LUMINANCE) * lit_share) / (self.position.distance_squared(eye) + 100.0)
    }
}
