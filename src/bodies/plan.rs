//! A kind of body before it has a scale: its triangles and its looks.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::outfit::Outfit;
use crate::afloat::Hull;
use crate::afloat::hull::triangles::bounds_of;
use crate::afloat::model::Model;
use crate::{Error, Result};

/// Few boats are longer, and few that are modelled in centimetres have a smaller number.
const SUSPECT_SIZE_M: f64 = 120.0;
pub(super) const IN_SMALL_UNITS: &str = "if it is in centimetres set its `scale` to 0.01, or to 0.001 for millimetres";

#[derive(Clone)]
pub(crate) struct Looks {
    /// With its sail furled, and set.
    #[cfg_attr(not(any(feature = "render", test)), expect(dead_code, reason = "only the renderer looks"))]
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

/// How a built-in is weighted and fitted out.
#[derive(Default)]
pub(super) struct Ballast {
    /// Above its waterline.
    pub centre_of_mass_m: f64,
    /// In roll, pitch and yaw, if it is no uniform solid.
    pub gyration_m: Option<DVec3>,
    pub outfit: Option<Outfit>,
}

impl Ballast {
    pub fn at(centre_of_mass_m: f64) -> Self {
        Self { centre_of_mass_m, ..Self::default() }
    }
}

pub(super) enum Origin {
    /// It floats with its origin on the water.
    BuiltIn(Box<Ballast>),
    File {
        /// Its triangles were made to float and not to be seen, so they are trusted if they are closed.
        is_stand_in: bool,
        axes: DQuat,
        notes: Vec<String>,
    },
}

impl Plan {
    /// With its notes.
    pub fn hull_at(&self, name: &str, scale: f64) -> Result<(Hull, Vec<String>)> {
        let vertices: Vec<DVec3> = self.vertices.iter().map(|vertex| vertex * scale).collect();
        let [low, high] = bounds_of(vertices.iter().copied());
        let size_m = (high - low).max_element();
        let hint =
            (size_m > SUSPECT_SIZE_M && scale == 1.0).then(|| format!("is {size_m:.0} m across; {IN_SMALL_UNITS}"));
        let [closed, any] = [Hull::of_closed, Hull::of_any].map(|make| {
            let vertices = &vertices;
            move || make(vertices, &self.triangles)
        });
        let (made, notes) = match &self.origin {
            Origin::BuiltIn(_) => (closed(), &[][..]),
            Origin::File { is_stand_in: true, notes, .. } => (closed().or_else(|_| any()), &notes[..]),
            Origin::File { notes, .. } => (any(), &notes[..]),
        };
        let advice = hint.as_ref().map_or(String::new(), |hint| format!(". It {hint}"));
        let (hull, repair) = made.map_err(|cause| Error::input(name, format!("the hull {cause}{advice}")))?;
        Ok((hull, notes.iter().chain(&repair).chain(&hint).map(|note| format!("{name} {note}")).collect()))
    }

    /// A hull skinned over a row of rings, the first and last of which close to a point or a line.
    pub fn lofted([rings, sides]: [u32; 2], at: impl Fn(u32, u32) -> DVec3, ballast: Ballast, looks: Looks) -> Self {
        let quad = |index: u32| {
            let next = index - index % sides + (index + 1) % sides;
            [[index, next, index + sides], [next, next + sides, index + sides]]
        };
        Self {
            vertices: (0..rings * sides).map(|index| at(index / sides, index % sides)).collect(),
            triangles: (0..(rings - 1) * sides).flat_map(quad).collect(),
            origin: Origin::BuiltIn(Box::new(ballast)),
            looks,
        }
    }
}

impl Looks {
    pub(super) fn of(model: Model, is_open: bool) -> Self {
        let model = Arc::new(model);
        Self { models: [model.clone(), model], is_open }
    }
}
