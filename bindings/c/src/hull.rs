//! Hulls, and what the water does to them.

use std::mem::MaybeUninit;

use model::afloat::{self, Fittings, Wash};
use model::glam::{DMat3, DVec3};

use crate::arguments::{give, given, items};
use crate::sea::Sea;
use crate::status::{Fault, Outcome, Status, guarded};
use crate::surface::Surface;
use crate::vectors::{Rotation, Vector, twins};

/// A closed mesh that floats.
pub struct Hull(afloat::Hull);

/// What a hull remembers between ticks, to make its wake and its splashes.
pub struct Trail(Wash);

/// Where a hull is, and how it moves, in the world's axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Motion {
    /// Of the mesh's origin.
    pub position: Vector,
    /// From the mesh's axes to the world's.
    pub rotation: Rotation,
    /// Of the centre of mass.
    pub velocity_mps: Vector,
    pub angular_velocity_radps: Vector,
}
twins! {
    Motion, afloat::Motion,
    position = position, rotation = rotation, velocity_mps = velocity, angular_velocity_radps = angular_velocity
}

/// How a body's mass lies, in the mesh's axes.
#[repr(C)]
pub struct Mass {
    pub mass_kg: f64,
    pub centre: Vector,
    /// About that centre.
    pub inertia_kgm2: [[f64; 3]; 3],
}

/// A force and its torque about the centre of mass, in the world's axes; or the impulse of each over a step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Push {
    pub linear: Vector,
    pub angular: Vector,
}

/// What the water and the wind do to a hull. Its weight is not included.
#[repr(C)]
pub struct Load {
    pub push: Push,
    /// The volume under water.
    pub submerged_m3: f64,
}

/// A hull from a mesh in metres, with y up, and three indices for each triangle. If `is_closed`, the mesh is the hull.
/// Otherwise it is any model of a boat: its holes are covered, and its masts are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_hull_new(
    vertices: *const Vector,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    is_closed: bool,
    hull: Option<&mut MaybeUninit<Box<Hull>>>,
) -> Status {
    guarded(|| {
        given!(hull);
        // Both are `repr(C)`, with three doubles.
        let vertices = unsafe { items("vertices", vertices.cast::<DVec3>(), vertex_count) }?;
        let (triangles, []) = unsafe { items("indices", indices, index_count) }?.as_chunks() else {
            return Err(Fault::argument("index_count", format!("must be a multiple of 3, not {index_count}")));
        };
        let make = if is_closed { afloat::Hull::new } else { afloat::Hull::enclosing };
        give(hull, Box::new(Hull(make(vertices, triangles)?)))
    })
}

/// A box of this size, about its origin.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_cuboid(size_m: Vector, hull: Option<&mut MaybeUninit<Box<Hull>>>) -> Status {
    guarded(|| {
        given!(hull);
        give(hull, Box::new(Hull(afloat::Hull::cuboid(size_m.into())?)))
    })
}

/// Gives a hull a number of its own, from 1, so that it does not feel the wake that it makes.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_set_number(hull: Option<&mut Hull>, number: u32) -> Status {
    guarded(|| {
        given!(hull);
        hull.0 = hull.0.clone().with_maker(number);
        Ok(())
    })
}

/// How `mass_kg` would lie if the hull were a uniform solid. Move its centre down for a boat with ballast.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_mass(
    hull: Option<&Hull>,
    mass_kg: f64,
    mass: Option<&mut MaybeUninit<Mass>>,
) -> Status {
    guarded(|| {
        given!(hull, mass);
        let inertia_kgm2 = hull.0.inertia(positive("mass_kg", mass_kg)?).to_cols_array_2d();
        give(mass, Mass { mass_kg, centre: hull.0.centre_of_mass().into(), inertia_kgm2 })
    })
}

/// The force of pressure, drag and wind at one instant, with no added mass. A light body that is stepped with this
/// overshoots; one that is stepped with `waterline_hull_impulse` does not.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_forces(
    hull: Option<&Hull>,
    surface: Option<&Surface>,
    motion: Option<&Motion>,
    mass: Option<&Mass>,
    load: Option<&mut MaybeUninit<Load>>,
) -> Status {
    guarded(|| {
        given!(hull, surface, motion, mass, load);
        let afloat::Load { force, torque, submerged_m3, .. } = mass.on(hull)?.forces(&surface.0, &motion.checked()?);
        give(load, Load { push: Push { linear: force.into(), angular: torque.into() }, submerged_m3 })
    })
}

/// The impulse to give a body before a step of `seconds`, in which your engine adds gravity of 9.81 m/s² and moves it.
/// It has added mass, and is stable for any mass and step. It includes `thrust`, the force of any engine or line.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_impulse(
    hull: Option<&Hull>,
    surface: Option<&Surface>,
    motion: Option<&Motion>,
    mass: Option<&Mass>,
    thrust: Push,
    seconds: f64,
    impulse: Option<&mut MaybeUninit<Load>>,
) -> Status {
    guarded(|| {
        given!(hull, surface, motion, mass, impulse);
        let fittings = Fittings { foils: &[], force: thrust.linear.into(), torque: thrust.angular.into() };
        let (motion, seconds) = (motion.checked()?, positive("seconds", seconds)?);
        let afloat::Impulse { linear, angular, submerged_m3, .. } =
            mass.on(hull)?.fitted_impulse(&surface.0, &motion, mass.checked()?, &fittings, seconds);
        give(impulse, Load { push: Push { linear: linear.into(), angular: angular.into() }, submerged_m3 })
    })
}

/// The simplest engine, for a body that meets nothing: it adds an impulse and gravity, and then moves for `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_motion_step(
    motion: Option<&mut Motion>,
    impulse: Option<&Load>,
    mass: Option<&Mass>,
    seconds: f64,
) -> Status {
    guarded(|| {
        given!(motion, impulse, mass);
        let ((mass_kg, inertia), seconds) = (mass.checked()?, positive("seconds", seconds)?);
        *motion = motion.checked()?.after(&impulse.into(), mass_kg, mass.centre.into(), inertia, seconds).into();
        Ok(())
    })
}

/// Frees a hull.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_hull_free(hull: Option<Box<Hull>>) {
    drop(hull);
}

/// A trail for one body.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_trail_new(trail: Option<&mut MaybeUninit<Box<Trail>>>) -> Status {
    guarded(|| {
        given!(trail);
        give(trail, Box::new(Trail(Wash::default())))
    })
}

/// Adds one tick of a body's wake and splashes to a sea. Give it what `waterline_hull_impulse` was given, and gave.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_trail_step(
    trail: Option<&mut Trail>,
    hull: Option<&Hull>,
    surface: Option<&Surface>,
    motion: Option<&Motion>,
    mass: Option<&Mass>,
    impulse: Option<&Load>,
    sea: Option<&mut Sea>,
) -> Status {
    guarded(|| {
        given!(trail, hull, surface, motion, mass, impulse, sea);
        let mut wash = trail.0;
        let events = wash.step(&surface.0, &mass.on(hull)?, &motion.checked()?, mass.mass_kg, &impulse.into());
        (sea.0, trail.0) = (sea.0.with_events(events)?, wash);
        Ok(())
    })
}

/// Frees a trail.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_trail_free(trail: Option<Box<Trail>>) {
    drop(trail);
}

fn positive(name: &str, value: f64) -> Outcome<f64> {
    let is_fit = value > 0.0 && value.is_finite();
    if is_fit { Ok(value) } else { Err(Fault::argument(name, format!("must be above 0, not {value}"))) }
}

impl Mass {
    fn checked(&self) -> Outcome<(f64, DMat3)> {
        let (mass_kg, inertia) = (positive("mass_kg", self.mass_kg)?, DMat3::from_cols_array_2d(&self.inertia_kgm2));
        if inertia.is_finite() && inertia.determinant() > 0.0 && DVec3::from(self.centre).is_finite() {
            return Ok((mass_kg, inertia));
        }
        Err(Fault::argument("mass", "needs a finite centre, and an inertia about every axis"))
    }

    fn on(&self, hull: &Hull) -> Outcome<afloat::Hull> {
        self.checked().map(|_| hull.0.clone().with_centre_of_mass(self.centre.into()))
    }
}

impl Motion {
    /// An engine's single-precision rotation is not quite of unit length. A zeroed one is no rotation at all.
    fn checked(&self) -> Outcome<afloat::Motion> {
        let motion = afloat::Motion::from(*self);
        let is_finite = [motion.position, motion.velocity, motion.angular_velocity].iter().all(|part| part.is_finite());
        if is_finite && (motion.rotation.length() - 1.0).abs() < 1e-3 {
            return Ok(motion);
        }
        Err(Fault::argument("motion", "must be finite, with a rotation of unit length"))
    }
}

impl From<&Load> for afloat::Impulse {
    fn from(Load { push, submerged_m3 }: &Load) -> Self {
        let mut impulse = Self::default();
        (impulse.linear, impulse.angular, impulse.submerged_m3) =
            (push.linear.into(), push.angular.into(), *submerged_m3);
        impulse
    }
}
