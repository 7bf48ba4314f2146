//! A perspective projection, whether it comes from a field of view or from a host's matrices.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Mat4, UVec2, Vec4Swizzles, dvec2, dvec3};

use crate::{Camera, Error, Result};

/// The distance to the near plane, in metres, unless a host's projection has another.
pub const NEAR_M: f64 = 0.05;
/// How far a host's matrices may be from their ideal form, through rounding.
const TOLERANCE: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    /// Half the picture's width and height at a distance of 1.
    pub half_extent: DVec2,
    /// Where the view axis meets the picture, in clip space.
    pub shift: DVec2,
    pub near_m: f64,
    /// Inside the renderer, depth is `near_m` over the distance. The host's is the first times that, plus the second.
    pub to_host_depth: DVec2,
}

impl Lens {
    pub fn of_camera(camera: &Camera, size: UVec2) -> Self {
        Self { half_extent: camera.half_extent(size), shift: DVec2::ZERO, near_m: NEAR_M, to_host_depth: DVec2::X }
    }

    pub fn of_matrix(projection: DMat4) -> Result<Self> {
        let DMat4 { x_axis, y_axis, z_axis, w_axis } = projection;
        let ideal =
            DMat4::from_cols(DVec4::X * x_axis.x, DVec4::Y * y_axis.y, z_axis.with_w(-1.0), DVec4::Z * w_axis.z);
        // Depth is w_axis.z over the distance, less z_axis.z. At the near plane it is 1 if it is reversed, or else 0.
        let near_m = w_axis.z / (z_axis.z + f64::from(w_axis.z > 0.0));
        if !(projection.abs_diff_eq(ideal, TOLERANCE)
            && x_axis.x > 0.0
            && y_axis.y > 0.0
            && near_m > 0.0
            && near_m.is_finite())
        {
            let cause = "must be a right-handed perspective with y up and depth from 0 to 1, reversed or not";
            return Err(Error::input("projection", cause));
        }
        let to_host_depth = dvec2(w_axis.z / near_m, -z_axis.z);
        Ok(Self { half_extent: dvec2(x_axis.x, y_axis.y).recip(), shift: -z_axis.xy(), near_m, to_host_depth })
    }

    /// From a position less the camera's own to the host's clip space.
    pub fn view_projection(&self, camera: &Camera) -> DMat4 {
        let (scale, [slope, offset]) = (self.half_extent.recip(), self.to_host_depth.to_array());
        let along = -self.shift.extend(offset).extend(1.0);
        let projection =
            DMat4::from_cols(DVec4::X * scale.x, DVec4::Y * scale.y, along, DVec4::Z * slope * self.near_m);
        projection * DMat4::from_mat3(camera.orientation().transpose())
    }

    /// The furthest that the picture reaches from the view axis, each way, at a distance of 1.
    pub fn reach(&self) -> DVec2 {
        self.half_extent * (1.0 + self.shift.abs())
    }

    /// Tells whether a box, given its centre and its reach from there, may be in a picture that is `widening` times as
    /// wide as this.
    pub fn sees(&self, camera: &Camera, widening: DVec2) -> impl Fn(DVec3, DVec3) -> bool + use<> {
        let [before, after] = [self.shift, -self.shift].map(|shift| self.half_extent * (widening + shift));
        let inward = [
            dvec3(1.0, 0.0, -before.x),
            dvec3(-1.0, 0.0, -after.x),
            dvec3(0.0, 1.0, -before.y),
            dvec3(0.0, -1.0, -after.y),
        ];
        let (inward, eye) = (inward.map(|normal| camera.orientation() * normal), camera.position);
        move |centre, reach| inward.iter().all(|normal| normal.dot(centre - eye) + normal.abs().dot(reach) >= 0.0)
    }

    /// The ray through a place in a picture, counted in pixels from its top left corner. It advances by 1 along the
    /// view axis.
    pub fn rays(self, camera: &Camera, size: UVec2) -> impl Fn(DVec2) -> DVec3 + use<> {
        let orientation = camera.orientation();
        move |pixel| {
            let clip = (pixel / size.as_dvec2() * 2.0 - 1.0) * dvec2(1.0, -1.0);
            orientation * ((clip - self.shift) * self.half_extent).extend(-1.0)
        }
    }
}

/// The camera of a matrix that takes the world to view space, which looks along -z.
pub(super) fn camera_of(view: DMat4, lens: &Lens) -> Result<Camera> {
    let axes = DMat3::from_mat4(view).transpose();
    if !((axes * axes.transpose()).abs_diff_eq(DMat3::IDENTITY, TOLERANCE) && axes.determinant() > 0.0) {
        return Err(Error::input("view", "must be a right-handed rotation and translation, with no scale"));
    }
    let fov_deg = 2.0 * libm::atan(lens.half_extent.y).to_degrees();
    Ok(Camera { fov_deg, ..Camera::new(view.inverse().w_axis.xyz(), 0.0, 0.0) }.turned_to(axes))
}

impl Camera {
    /// From a position less the camera's own to wgpu's clip space, for a picture of this size. A
    /// host that draws with it has the renderer's depths.
    pub fn view_projection(&self, size: UVec2) -> Mat4 {
        Lens::of_camera(self, size).view_projection(self).as_mat4()
    }
}
