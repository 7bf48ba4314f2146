//! What the water and the wind do to a closed mesh.

#[cfg(any(feature = "bodies", feature = "render"))]
pub(crate) mod cut;
mod drag;
mod enclosure;
mod facets;
mod impulse;
pub(crate) mod mesh;
mod motion;
mod radiation;
mod resistance;
mod response;
mod stations;
#[cfg(test)]
mod tests;
pub(crate) mod triangles;
mod wetting;

use std::sync::Arc;

use glam::{DMat3, DVec3};

use crate::{Error, Result, Surface};
use enclosure::Repair;
use impulse::Afloat;
use mesh::Mesh;
pub use motion::{Drag, Fittings, Impulse, Load, Motion};
use radiation::Radiation;
use triangles::Triangles;
use wetting::Wetting;

/// Of a mesh that floats as it is.
const MAX_TRIANGLES: usize = 100_000;

/// A closed mesh that floats. It is cheap to clone, and holds no state of its own.
///
/// ```
/// use waterline::afloat::{Hull, Motion};
/// use waterline::glam::{DQuat, dvec3};
/// use waterline::{Preset, Sea, Time};
///
/// let still = Sea::new(&Preset::from_toml("[water]\nsea_drop_m = 0")?)?.at(Time::ZERO);
/// let hull = Hull::cuboid(dvec3(2.0, 0.5, 1.0))?;
/// let load = hull.forces(&still, &Motion::at_rest(dvec3(0.0, 0.0, 0.0), DQuat::IDENTITY));
/// assert!((load.force.y - 512.5 * 9.81).abs() < 1e-6);
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Hull {
    pub(crate) mesh: Arc<Mesh>,
    centre_of_mass: DVec3,
    drag: Drag,
    pub(crate) maker: u32,
}

impl Hull {
    /// A hull from a closed mesh in metres. Vertices that coincide are joined, the triangles may face
    /// either way, and parts that overlap count once. Its centre of mass is that of a solid, until it is given another.
    ///
    /// # Errors
    /// If the mesh is not closed, holds no volume, or has more than 100,000 triangles.
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self> {
        Ok(Self::of_closed(vertices, triangles).map_err(|cause| Error::input("hull", cause))?.0)
    }

    /// A closed hull for any model of a boat, in metres and with y up. Holes are covered, whatever has a floor and
    /// walls is dry, and masts and sails are left out.
    ///
    /// # Errors
    /// If the model encloses nothing.
    pub fn enclosing(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self> {
        Ok(Self::of_any(vertices, triangles).map_err(|cause| Error::input("hull", cause))?.0)
    }

    /// A box of this size along x, y and z, about its origin.
    pub fn cuboid(size_m: DVec3) -> Result<Self> {
        let corner = |bits: u32| (DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit != 0))) - 0.5) * size_m;
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let mut vertices: Vec<DVec3> = (0..8).map(corner).collect();
        // Each face fans out from its middle, so that the box has no bias to one side.
        vertices.extend(faces.map(|face| face.map(corner).iter().sum::<DVec3>() / 4.0));
        let fan = |(middle, face): (u32, [u32; 4])| [0, 1, 2, 3].map(|side| [middle, face[side], face[(side + 1) % 4]]);
        Self::new(&vertices, &(8..).zip(faces).flat_map(fan).collect::<Vec<_>>())
    }

    /// The same hull with its centre of mass here, in the mesh's axes.
    pub fn with_centre_of_mass(self, centre_of_mass: DVec3) -> Self {
        Self { centre_of_mass, ..self }
    }

    /// The same hull with other coefficients.
    pub fn with_drag(self, drag: Drag) -> Self {
        Self { drag, ..self }
    }

    /// The same hull with a number of its own, from 1. A [`Wash`](super::Wash) marks its events with that, and it does
    /// not feel them. `Bodies` number theirs from 2³¹.
    pub fn with_maker(self, maker: u32) -> Self {
        Self { maker, ..self }
    }

    /// In the mesh's axes, in metres.
    pub fn centre_of_mass(&self) -> DVec3 {
        self.centre_of_mass
    }

    /// All that the mesh holds, in cubic metres.
    pub fn volume_m3(&self) -> f64 {
        self.mesh.volume_m3
    }

    /// The inertia of a uniform solid of this shape and mass, in the mesh's axes, in kg m².
    pub fn inertia(&self, mass_kg: f64) -> DMat3 {
        self.mesh.gyration_m2 * mass_kg
    }

    /// Pressure, drag, lift and windage, with no added mass. A light body that is stepped with these overshoots, and may
    /// explode: [`impulse`](Self::impulse) does not.
    pub fn forces(&self, surface: &Surface, motion: &Motion) -> Load {
        let none = Fittings::default();
        let afloat = self.afloat(surface, motion, &none);
        let [force, torque] = afloat.resistance(None).load;
        Load { force, torque, submerged_m3: afloat.wetting.submerged_m3 }
    }

    /// The impulse to give a body before a step of `seconds`, in which the engine adds gravity of
    /// 9.81 m/s² and then moves it. It is solved implicitly, with added mass, and is stable for any
    /// mass and step. `inertia` is about the centre of mass, in the mesh's axes.
    pub fn impulse(&self, surface: &Surface, motion: &Motion, mass_kg: f64, inertia: DMat3, seconds: f64) -> Impulse {
        self.fitted_impulse(surface, motion, (mass_kg, inertia), &Fittings::default(), seconds)
    }

    /// As [`impulse`](Self::impulse), with keels, rudders, sails and thrust in the same solve.
    pub fn fitted_impulse(
        &self,
        surface: &Surface,
        motion: &Motion,
        (mass_kg, inertia): (f64, DMat3),
        fittings: &Fittings<'_>,
        seconds: f64,
    ) -> Impulse {
        self.afloat(surface, motion, fittings).impulse(mass_kg, inertia, seconds)
    }

    fn afloat<'a>(&'a self, surface: &'a Surface, motion: &'a Motion, fittings: &'a Fittings<'a>) -> Afloat<'a> {
        let wetting = Wetting::new(&self.mesh, self.centre_of_mass, (surface, self.maker), motion);
        Afloat {
            radiation: Radiation::new(&wetting),
            wetting,
            drag: &self.drag,
            centre_of_mass: self.centre_of_mass,
            motion,
            fittings,
        }
    }

    /// With a line on any repair.
    pub(crate) fn of_closed(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Made {
        if !(4..=MAX_TRIANGLES).contains(&triangles.len()) {
            return Err(format!("has {} triangles; a hull needs from 4 to {MAX_TRIANGLES}", triangles.len()));
        }
        enclosure::of_closed(Triangles::joined(vertices, triangles)?).map(Self::of_mesh)
    }

    /// With a line on any repair.
    pub(crate) fn of_any(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Made {
        enclosure::of_any(Triangles::joined(vertices, triangles)?).map(Self::of_mesh)
    }

    fn of_mesh((mesh, repair): (Mesh, Repair)) -> (Self, Option<String>) {
        let told = repair.told(&mesh);
        (Self { centre_of_mass: mesh.centroid, mesh: Arc::new(mesh), drag: Drag::default(), maker: 0 }, told)
    }
}

type Made = std::result::Result<(Hull, Option<String>), String>;
