//! A kind of body before it has a scale: its triangles and its looks.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use crate::afloat::model::Model;

#[derive(Clone)]
pub(crate) struct Looks {
    /// At rest, and under way.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderer looks"))]
    pub models: [Arc<Model>; 2],
    /// No water is drawn inside its hull.
    pub is_open: bool,
}

/// A body at a scale of 1, with its bow toward -z.
pub(super) struct Plan {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub origin: Origin,
    pub looks: Looks,
}

pub(super) enum Origin {
    /// It floats with its origin on the water.
    BuiltIn { centre_of_mass_m: f64 },
    File {
        /// Its triangles were made to float and not to be seen, so they are trusted if they are closed.
        is_stand_in: bool,
        axes: DQuat,
        notes: Vec<String>,
    },
}
