//! Depth of field: each sample of a picture looks through another part of the lens.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::context::Sampling;
use super::frame::Frame;
use super::lens::Lens;
use crate::Camera;
use crate::preset::tables::View;

/// Half the height of the film.
const HALF_FILM_M: f64 = 0.012;
const FARTHEST_FOCUS_M: f64 = 5000.0;

impl Frame<'_> {
    /// One sample of this frame, through the aperture of a `[camera]` table.
    pub(crate) fn through_aperture(self, view: &View, size: UVec2, Sampling { index, count }: Sampling) -> Self {
        if view.f_number == 0.0 || count == 1 {
            return self;
        }
        let (lens, axes) = (self.lens_for(size), self.camera.orientation());
        let focus_m = if view.focus_m > 0.0 { view.focus_m } else { self.subject_m() };
        // Vogel's spiral, from the middle outward.
        let radius_m = 0.5 * HALF_FILM_M / (lens.half_extent.y * view.f_number.max(0.5));
        let share = ((f64::from(index) + 0.5) / f64::from(count)).sqrt();
        let aside_m = DVec2::from_angle(2.399_963 * f64::from(index)) * radius_m * share;
        Self {
            camera: Camera { position: self.camera.position + axes * aside_m.extend(0.0), ..self.camera },
            lens: Some(Lens { shift: lens.shift + aside_m / (focus_m * lens.half_extent), ..lens }),
            ..self
        }
    }

    /// How far off the body, the ground or the still water in the middle of the picture is. Waves would make it hunt.
    fn subject_m(&self) -> f64 {
        let (eye, ahead, sea) =
            (self.camera.position, -self.camera.orientation().z_axis, self.conditions_at(self.time));
        let is_under = |point: DVec3| point.y < sea.rest_at(point.xz());
        let is_met = |point: DVec3| {
            let is_buried = |coast: &crate::sea::coast::Coast| point.y < coast.land.ground.ground_at(point.xz()).into();
            is_under(point) != is_under(eye) || sea.coast.as_deref().is_some_and(is_buried)
        };
        let mut ranges_m = std::iter::successors(Some(0.3), |range_m| Some(1.01 * range_m));
        let met_m = ranges_m.find(|range_m| *range_m > FARTHEST_FOCUS_M || is_met(eye + ahead * *range_m));
        #[cfg(feature = "bodies")]
        let met_m = (self.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())))
            .filter(|(body, pose)| (pose.position - eye).cross(ahead).length() < body.design.radius_m)
            .map(|(_, pose)| (pose.position - eye).dot(ahead))
            .filter(|range_m| *range_m > 0.3)
            .chain(met_m)
            .reduce(f64::min);
        met_m.unwrap_or(FARTHEST_FOCUS_M)
    }
}
