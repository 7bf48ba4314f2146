//! Bodies in the viewer: keeping them up with the clock, dropping them, and taking the helm.

use std::time::Instant;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::State;
use crate::bodies::Bodies;
use crate::bodies::body::Helm;
use crate::preset::tables::{Body, Typed};
use crate::sea::math::{bearing_of, toward};
use crate::{Preset, Result};

/// With no release time to replay from, a jump of the clock by more than this lets the bodies go again.
const JUMP_S: f64 = 10.0;
/// Steps may take this share of a frame, or this long.
const STEPPING_SHARE: f64 = 0.3;
const LEAST_STEPPING_S: f64 = 0.008;
const DROP_M: f64 = 1.5;
const THROTTLE_MPS2: f64 = 3.0;
const SPEEDS_MPS: [f64; 2] = [-1.5, 9.0];
/// The chase camera comes round astern at this rate.
const FOLLOWING_PER_S: f64 = 1.2;

impl State {
    pub(super) fn keep_bodies_up(&mut self, elapsed_s: f64) {
        let (time, start) = (self.clock.time, Instant::now());
        let lag_s = (time - self.bodies.reached()).as_secs();
        let mut outcome = Ok(());
        if Bodies::release_in(&self.sea).is_none() && !self.bodies.all.is_empty() && !(-0.02..JUMP_S).contains(&lag_s) {
            outcome = self.bodies.release_at(time);
        }
        let allowed_s = (STEPPING_SHARE * elapsed_s.min(1.0)).max(LEAST_STEPPING_S);
        match outcome.and_then(|()| self.bodies.advance_while(time, || start.elapsed().as_secs_f64() < allowed_s)) {
            Err(error) => self.notice = Some(Err(error)),
            Ok(()) if self.bodies.reached() < time && !self.bodies.all.is_empty() => {
                // Where bodies are too many to keep pace, the sea slows down with them.
                if (-0.02..1.0).contains(&lag_s) && !self.clock.wall && !self.clock.paused {
                    self.clock.time = self.bodies.reached();
                }
                self.context.request_repaint();
            }
            Ok(()) => {}
        }
    }

    pub(super) fn point_ahead(&self) -> DVec2 {
        let height_m =
            (self.camera.position.y - self.sea.conditions_at(self.clock.time).rest_at(self.camera.position.xz())).abs();
        self.camera.position.xz() + toward(self.camera.heading_deg) * (15.0 + 3.0 * height_m)
    }

    /// Adds a `[[body]]` table, which `describe` is given the path of.
    pub(super) fn drop_body(&mut self, point: DVec2, describe: impl FnOnce(&mut Preset, &str) -> Result<()>) {
        let (body, heading_deg) = (
            Body::TABLE.path_of(self.document.preset.values.of(&Body::TABLE).len()),
            (self.camera.heading_deg + 60.0) % 360.0,
        );
        self.edit(&body.clone(), |preset| {
            describe(preset, &body)?;
            let numbers = [("x_m", point.x), ("z_m", point.y), ("drop_m", DROP_M), ("heading_deg", heading_deg)];
            numbers.iter().try_for_each(|(key, number)| preset.set(&format!("{body}.{key}"), format!("{number:.1}")))
        });
    }

    /// Takes the helm of the nearest boat, after dropping one if there is none; or lets it go.
    pub(super) fn toggle_helm(&mut self) {
        if let Some(index) = self.helm.take() {
            return self.bodies.all.iter_mut().skip(index).take(1).for_each(|body| body.helm = None);
        }
        if !self.bodies.all.iter().any(|body| body.design.looks.is_open) {
            self.drop_body(self.point_ahead(), |preset, body| preset.set(&format!("{body}.kind"), "karve"));
        }
        let boats = self.bodies.poses().enumerate().filter(|(index, _)| self.bodies.all[*index].design.looks.is_open);
        let distances = boats.map(|(index, motion)| (index, motion.position.distance(self.camera.position)));
        (self.helm, self.swimmer) = (distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index), None);
        self.camera.pitch_deg = -14.0;
    }

    /// `wish` is to starboard, up and astern. False if no boat is being steered.
    pub(super) fn steer_boat(&mut self, wish: DVec3, is_looking: bool, elapsed_s: f64) -> bool {
        let Some((index, motion)) = self.helm.and_then(|index| self.bodies.poses().enumerate().nth(index)) else {
            self.helm = None;
            return false;
        };
        let (body, camera) = (&mut self.bodies.all[index], &mut self.camera);
        let helm = body.helm.get_or_insert(Helm { speed_mps: body.table.speed_mps, rudder: 0.0 });
        *helm = Helm {
            speed_mps: (helm.speed_mps - wish.z * THROTTLE_MPS2 * elapsed_s).clamp(SPEEDS_MPS[0], SPEEDS_MPS[1]),
            rudder: wish.x,
        };
        if !is_looking && !self.clock.paused {
            let off_deg =
                (bearing_of((motion.rotation * DVec3::NEG_Z).xz()) - camera.heading_deg + 540.0) % 360.0 - 180.0;
            camera.heading_deg =
                (camera.heading_deg + off_deg * (FOLLOWING_PER_S * elapsed_s).min(1.0)).rem_euclid(360.0);
        }
        let radius_m = body.design.radius_m;
        let eye = motion.position + DVec3::Y * 0.55 * radius_m + camera.orientation().z_axis * (2.6 * radius_m + 5.0);
        let surface = self.sea.at(self.clock.time);
        camera.position = eye
            .with_y(eye.y.max(surface.height_at(eye.xz()).max(surface.ground_at(eye.xz()).unwrap_or(f64::MIN)) + 0.7));
        true
    }
}
