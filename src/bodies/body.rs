//! One body afloat.

use std::sync::Arc;

use glam::DVec2;

use super::design::Design;
use super::engine::Handle;
use crate::Time;
use crate::afloat::Motion;
use crate::preset::tables;

#[derive(Clone)]
pub(crate) struct Body {
    pub table: tables::Body,
    pub design: Arc<Design>,
    pub(super) handle: Handle,
    /// At the last two steps.
    pub motions: [Motion; 2],
    /// Oldest first.
    pub track: Vec<(Time, DVec2)>,
    /// While someone steers it.
    pub helm: Option<Helm>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Helm {
    /// Through the water.
    pub speed_mps: f64,
    /// From hard to port at -1 to hard to starboard at 1.
    pub rudder: f64,
}
