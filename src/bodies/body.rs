//! One body afloat.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::crew::Crew;
use super::design::Design;
use super::engine::{Handle, STEP_S};
use crate::afloat::{Motion, Wash};
use crate::preset::tables;

/// A camera that follows a body takes about this long to come round, and to rise with it.
const FOLLOWING_S: f64 = 0.9;

#[derive(Clone)]
pub(crate) struct Body {
    pub design: Arc<Design>,
    pub state: BodyState,
}

/// All of a body that is saved.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BodyState {
    pub number: usize,
    pub table: tables::Body,
    pub(super) handle: Handle,
    /// At the last two steps.
    pub motions: [Motion; 2],
    /// Its heading and its height, smoothed, at the same steps.
    pub(super) followed: [(DVec2, f64); 2],
    pub(super) wash: Wash,
    pub crew: Crew,
    /// The linear and the angular impulse that wait for the next step.
    pub(super) pushed: [DVec3; 2],
}

#[cfg(feature = "render")]
impl Body {
    pub fn looks(&self) -> (&Arc<crate::afloat::model::Model>, crate::afloat::model::SailTrim) {
        let crew = &self.state.crew;
        let trim =
            crate::afloat::model::SailTrim { brace: crew.brace_deg.to_radians() as f32, filling: crew.filling as f32 };
        (&self.design.looks.models[usize::from(crew.set.sailing)], trim)
    }
}

impl BodyState {
    pub(super) fn move_to(&mut self, motion: Motion) {
        let ((ahead, height_m), share) = (self.followed[1], STEP_S / FOLLOWING_S);
        let ahead = ahead.lerp((motion.rotation * DVec3::NEG_Z).xz(), share);
        self.followed = [self.followed[1], (ahead, height_m + (motion.position.y - height_m) * share)];
        self.motions = [self.motions[1], motion];
    }

    /// What marks the events that it makes.
    pub fn maker(&self) -> u32 {
        1 << 31 | (self.number % (1 << 30)) as u32
    }

    /// Its `name`, or else what it is.
    #[cfg(feature = "cli")]
    pub fn name(&self) -> &str {
        [&self.table.name, &self.table.file].into_iter().find(|name| !name.is_empty()).unwrap_or(&self.table.kind)
    }
}
