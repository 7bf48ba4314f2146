//! Bodies in the viewer: keeping them up with the clock, and dropping them.

use glam::{DVec2, Vec3Swizzles};
use web_time::Instant;

use super::State;
use crate::bodies::{Bodies, SETTLING};
use crate::preset::tables::{Body, Typed};
use crate::sea::math::toward;
use crate::{Preset, Result};

/// With no release time to replay from, a jump of the clock by more than this lets the bodies go again.
const JUMP_S: f64 = 10.0;
/// Steps may take this share of a frame, or this long.
const STEPPING_SHARE: f64 = 0.3;
const LEAST_STEPPING_S: f64 = 0.008;
const DROP_M: f64 = 1.5;

impl State {
    pub(super) fn keep_bodies_up(&mut self, elapsed_s: f64) {
        let (time, start) = (self.clock.time, Instant::now());
        let lag_s = (time - self.bodies.reached()).as_secs();
        let mut outcome = Ok(());
        if Bodies::release_in(&self.sea).is_none() && !self.bodies.all.is_empty() && !(-0.02..JUMP_S).contains(&lag_s) {
            // A paused picture shows them settled, as `render` does. In play there may be no time to catch up.
            outcome = self.bodies.release_at(if self.clock.paused { time - SETTLING } else { time });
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
}
