//! Entities that float.

use bevy::prelude::*;
use waterline::afloat::{Fittings, Hull, Motion, Wash};
use waterline::glam::{self, DMat3, DQuat, DVec3};

use crate::{Ocean, OceanSurface};

/// Makes an entity float, and leave a wake that rocks others. It moves the entity's `Transform`, so it belongs on one
/// with no parent. Set that `Transform` yourself to put it somewhere else. It collides with nothing.
#[derive(Component, Debug, Clone)]
#[require(Transform)]
pub struct Floating {
    /// An engine's force through the centre of mass, in newtons along the entity's own axes. Ahead is -z.
    pub thrust_n: Vec3,
    /// A rudder's or a thruster's, in newton metres about those axes.
    pub torque_nm: Vec3,
    /// False draws water inside the hull, as between a raft's logs.
    pub is_dry: bool,
    pub(crate) hull: Hull,
    mass: (f64, DMat3),
    wash: Wash,
    /// At this tick and at the next, and the transform that was last made from those.
    state: Option<([Motion; 2], Transform)>,
}

impl Floating {
    /// The hull is in metres, whatever the entity's scale. A boat stays upright only with a low
    /// [centre of mass](Hull::with_centre_of_mass).
    ///
    /// # Panics
    /// If the mass is not above zero.
    pub fn new(hull: Hull, mass_kg: f64) -> Self {
        assert!(mass_kg > 0.0 && mass_kg.is_finite(), "a floating entity's mass must be above 0, not {mass_kg} kg");
        let (mass, wash) = ((mass_kg, hull.inertia(mass_kg)), Wash::default());
        Self { thrust_n: Vec3::ZERO, torque_nm: Vec3::ZERO, is_dry: true, hull, mass, wash, state: None }
    }

    /// Where it is and how it moves at the next tick, once it has been stepped.
    pub fn motion(&self) -> Option<Motion> {
        self.state.map(|([_, next], _)| next)
    }
}

/// Bevy's glam may be another version than waterline's.
pub(crate) fn widened(vector: Vec3) -> DVec3 {
    glam::Vec3::from(vector.to_array()).as_dvec3()
}

pub(crate) fn pose_of(transform: &Transform) -> (DVec3, DQuat) {
    (widened(transform.translation), glam::Quat::from_array(transform.rotation.to_array()).as_dquat().normalize())
}

pub(crate) fn step(
    mut ocean: ResMut<Ocean>,
    surface: Res<OceanSurface>,
    clock: Res<Time<Fixed>>,
    mut all: Query<(&mut Floating, &Transform)>,
    mut makers: Local<u32>,
) -> Result {
    let (seconds, mut events) = (clock.timestep().as_secs_f64(), Vec::new());
    for (floating, transform) in &mut all {
        let floating = floating.into_inner();
        if floating.state.is_none() {
            // No hull feels the waves that bear its number.
            *makers = makers.wrapping_add(1).max(1);
            floating.hull = floating.hull.clone().with_maker(*makers);
        }
        let now = match floating.state {
            Some(([_, next], placed)) if pose_of(&placed) == pose_of(transform) => next,
            _ => {
                floating.wash = Wash::default();
                let (position, rotation) = pose_of(transform);
                Motion::at_rest(position, rotation)
            }
        };
        let (Floating { hull, mass: (mass_kg, inertia), .. }, turn) = (&*floating, |own| now.rotation * widened(own));
        let fittings = Fittings { foils: &[], force: turn(floating.thrust_n), torque: turn(floating.torque_nm) };
        let impulse = hull.fitted_impulse(&surface, &now, floating.mass, &fittings, seconds);
        let next = now.after(&impulse, *mass_kg, hull.centre_of_mass(), *inertia, seconds);
        events.extend(floating.wash.step(&surface, &floating.hull, &now, floating.mass.0, &impulse));
        floating.state = Some(([now, next], *transform));
    }
    if !events.is_empty() {
        ocean.sea = ocean.sea.without_events_before(surface.time()).with_events(events)?;
    }
    Ok(())
}

/// Between two ticks, at the instant for which the water is drawn.
pub(crate) fn place(clock: Res<Time<Fixed>>, mut all: Query<(&mut Floating, &mut Transform)>) {
    let share = clock.overstep_fraction_f64();
    for (mut floating, mut transform) in &mut all {
        let is_unmoved = |(_, placed): &&mut (_, Transform)| pose_of(placed) == pose_of(&transform);
        let Some(([now, next], placed)) = floating.state.as_mut().filter(is_unmoved) else { continue };
        transform.translation = now.position.lerp(next.position, share).as_vec3().to_array().into();
        transform.rotation = Quat::from_array(now.rotation.slerp(next.rotation, share).as_quat().to_array());
        *placed = *transform;
    }
}
