//! Where the sea is seen from, and how finely.

use glam::{DMat3, DVec3, dvec3};

use crate::Preset;
use crate::preset::tables::View;
use crate::sea::math::toward;

/// A pinhole camera. +x is east, +y up and +z south.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// In metres.
    pub position: DVec3,
    /// The bearing that it points toward, clockwise from north.
    pub heading_deg: f64,
    /// Up is positive.
    pub pitch_deg: f64,
    /// Clockwise, as seen from behind, is positive.
    pub roll_deg: f64,
    /// The vertical field of view.
    pub fov_deg: f64,
}

impl Camera {
    /// A camera with no roll and a 50° field of view.
    pub fn new(position: DVec3, heading_deg: f64, pitch_deg: f64) -> Self {
        Self { position, heading_deg, pitch_deg, roll_deg: 0.0, fov_deg: 50.0 }
    }

    /// From the camera's axes to the world's: its columns are right, up and backward.
    pub fn orientation(&self) -> DMat3 {
        let ahead = toward(self.heading_deg);
        let (pitch_sine, pitch_cosine) = libm::sincos(self.pitch_deg.to_radians());
        let (roll_sine, roll_cosine) = libm::sincos(self.roll_deg.to_radians());
        let forward = dvec3(ahead.x * pitch_cosine, pitch_sine, ahead.y * pitch_cosine);
        let right = dvec3(-ahead.y, 0.0, ahead.x);
        let up = right.cross(forward);
        DMat3::from_cols(right * roll_cosine - up * roll_sine, up * roll_cosine + right * roll_sine, -forward)
    }

    /// With the angles that give it this [`orientation`](Self::orientation).
    #[cfg(any(feature = "bodies", feature = "render"))]
    pub(crate) fn turned_to(self, orientation: DMat3) -> Self {
        let (forward, up) = (-orientation.z_axis, orientation.y_axis);
        let level = glam::dvec2(forward.x, forward.z);
        // Straight up or down, the top of the picture gives the heading.
        let ahead = if level.length() > 1e-9 { level } else { glam::dvec2(up.x, up.z) * -forward.y };
        let (heading_deg, pitch_deg) =
            (crate::sea::math::bearing_of(ahead), libm::atan2(forward.y, level.length()).to_degrees());
        let upright = Self { heading_deg, pitch_deg, roll_deg: 0.0, ..self };
        let axes = upright.orientation();
        Self { roll_deg: libm::atan2(up.dot(axes.x_axis), up.dot(axes.y_axis)).to_degrees(), ..upright }
    }

    /// Half the picture's width and height at a distance of 1.
    #[cfg(feature = "render")]
    pub(crate) fn half_extent(&self, size: glam::UVec2) -> glam::DVec2 {
        size.as_dvec2() / f64::from(size.y) * libm::tan(self.fov_deg.to_radians() / 2.0)
    }
}

impl Preset {
    /// The view in the preset's `[camera]` table.
    pub fn camera(&self) -> Camera {
        let View { x_m, y_m, z_m, heading_deg, pitch_deg, roll_deg, fov_deg, .. } = self.values.one();
        Camera { position: dvec3(x_m, y_m, z_m), heading_deg, pitch_deg, roll_deg, fov_deg }
    }
}

/// How fine the mesh and the shading are. It never changes the sea itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// For weak and software adapters.
    Low,
    /// For integrated GPUs.
    Medium,
    /// The default.
    #[default]
    High,
    /// For stills and films.
    Ultra,
}

impl Quality {
    /// From the coarsest to the finest.
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High, Self::Ultra];

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        self.pick(["low", "medium", "high", "ultra"])
    }

    /// This quality's entry in a list that runs from low to ultra.
    pub(crate) fn pick<T: Copy>(self, options: [T; 4]) -> T {
        options[self as usize]
    }
}
