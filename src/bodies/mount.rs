//! A camera on board.

use glam::{DMat3, DQuat, Vec3Swizzles, dvec3};

use super::fleet::Bodies;
use crate::preset::tables::View;
use crate::sea::math::{bearing_of, mix};
use crate::{Camera, Time};

/// How a camera rides with a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mount {
    /// It keeps its horizon level, and turns and rises with the body after a moment.
    Follow,
    /// It moves exactly as the body does.
    Bolted,
}

impl Bodies {
    /// A camera in the world, from one that is counted from a body: x to starboard, y up and z astern, with a heading
    /// of 0 along its bow. None if no body has that number.
    pub fn camera_on(&self, number: usize, mount: Mount, camera: Camera) -> Option<Camera> {
        self.camera_earlier(number, mount, camera, 0.0)
    }

    /// The preset's camera, on the body that it names, if any.
    pub fn camera(&self) -> Camera {
        self.mounted(self.sea.preset().camera(), Time::ZERO)
    }

    /// `camera` on the preset's mount, as it was a moment `ago`.
    pub(crate) fn mounted(&self, camera: Camera, ago: Time) -> Camera {
        let view: View = self.sea.preset.values.one();
        let mount = if view.mount == "bolted" { Mount::Bolted } else { Mount::Follow };
        self.named(&view.body)
            .and_then(|number| self.camera_earlier(number, mount, camera, ago.as_secs()))
            .unwrap_or(camera)
    }

    fn camera_earlier(&self, number: usize, mount: Mount, camera: Camera, ago_s: f64) -> Option<Camera> {
        let index = self.index_of(number).ok()?;
        let pose = self.poses().nth(index)?;
        let origin = pose.position - pose.velocity * ago_s;
        if mount == Mount::Bolted {
            let back = DQuat::from_vec4((pose.angular_velocity * (-0.5 * ago_s)).extend(1.0)).normalize();
            let turn = DMat3::from_quat(back * pose.rotation);
            return Some(
                Camera { position: origin + turn * camera.position, ..camera }.turned_to(turn * camera.orientation()),
            );
        }
        let ([old, new], share) =
            (self.all[index].state.followed, self.share_of_step() - ago_s / super::engine::STEP_S);
        let (ahead, height_m) = (old.0.lerp(new.0, share).normalize_or(old.0), mix(old.1, new.1, share));
        let across = origin.xz() + ahead.perp() * camera.position.x - ahead * camera.position.z;
        let heading_deg = (camera.heading_deg + bearing_of(ahead)).rem_euclid(360.0);
        Some(Camera { position: dvec3(across.x, height_m + camera.position.y, across.y), heading_deg, ..camera })
    }
}
