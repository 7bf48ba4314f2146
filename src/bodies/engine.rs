//! All that touches rapier, whose vectors are another version of glam's.

use std::collections::BTreeSet;

use glam::{DMat3, DQuat, DVec3, Vec3Swizzles, dvec2, i64vec2};
use rapier3d_f64::math::{Matrix, Pose, Rotation, Vector};
use rapier3d_f64::prelude::{ColliderBuilder, MassProperties, PhysicsWorld, RigidBodyBuilder, SharedShape};

use crate::Surface;
use crate::afloat::{Hull, Motion};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

pub(super) type Handle = rapier3d_f64::prelude::RigidBodyHandle;

pub(super) const RATE_HZ: i64 = 60;

pub(super) const STEP_S: f64 = 1.0 / RATE_HZ as f64;
/// The ground is laid in tiles of this many cells a metre wide, where a body comes near it.
const TILE_CELLS: u32 = 16;
const FRICTION: f64 = 0.6;

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Engine {
    world: PhysicsWorld,
    tiles: BTreeSet<[i64; 2]>,
}

/// The convex shape that a body collides with.
#[derive(Clone)]
pub(super) struct Shape(SharedShape);

fn theirs(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn ours(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}

impl Shape {
    pub fn around(points: &[DVec3]) -> Option<Self> {
        SharedShape::convex_hull(&points.iter().copied().map(theirs).collect::<Vec<_>>()).map(Self)
    }
}

/// The pipelines are only scratch space.
impl Clone for Engine {
    fn clone(&self) -> Self {
        let old = &self.world;
        let world = PhysicsWorld {
            islands: old.islands.clone(),
            broad_phase: old.broad_phase.clone(),
            narrow_phase: old.narrow_phase.clone(),
            bodies: old.bodies.clone(),
            colliders: old.colliders.clone(),
            ..Self::new().world
        };
        Self { world, tiles: self.tiles.clone() }
    }
}

impl Engine {
    pub fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = theirs(DVec3::NEG_Y * GRAVITY_MPS2);
        // The hulls' impulses are solved for one whole step, so it is not cut into smaller ones.
        let solver = &mut world.integration_parameters;
        (solver.dt, solver.num_solver_iterations, solver.num_internal_pgs_iterations) = (STEP_S, 1, 6);
        Self { world, tiles: BTreeSet::new() }
    }

    pub fn insert(
        &mut self,
        (hull, shape): (&Hull, &Shape),
        (mass_kg, inertia): (f64, DMat3),
        motion: &Motion,
    ) -> Handle {
        let pose = Pose::from_parts(theirs(motion.position), Rotation::from_array(motion.rotation.to_array()));
        let body = RigidBodyBuilder::dynamic().pose(pose).linvel(theirs(motion.velocity)).can_sleep(false);
        let (centre, inertia) = (theirs(hull.centre_of_mass()), Matrix::from_cols_array(&inertia.to_cols_array()));
        let mass = MassProperties::with_inertia_matrix(centre, mass_kg, inertia);
        let (handle, _) =
            self.world.insert(body, ColliderBuilder::new(shape.0.clone()).mass_properties(mass).friction(FRICTION));
        self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        handle
    }

    pub fn remove(&mut self, handle: Handle) {
        self.world.remove_body(handle);
    }

    /// A linear and an angular impulse.
    pub fn push(&mut self, handle: Handle, [linear, angular]: [DVec3; 2]) {
        let body = &mut self.world.bodies[handle];
        body.apply_impulse(theirs(linear), true);
        body.apply_torque_impulse(theirs(angular), true);
    }

    pub fn step(&mut self) {
        self.world.step();
    }

    pub fn motion(&self, handle: Handle) -> Motion {
        let body = &self.world.bodies[handle];
        Motion {
            position: ours(body.position().translation),
            rotation: DQuat::from_array(body.position().rotation.to_array()),
            velocity: ours(body.linvel()),
            angular_velocity: ours(body.angvel()),
        }
    }

    /// Makes sure of the ground that a body could touch in its next step.
    pub fn lay_ground(&mut self, surface: &Surface, centre: DVec3, radius_m: f64) {
        let (reach_m, width_m) = (radius_m + 2.0, f64::from(TILE_CELLS));
        let around = [dvec2(0.0, 0.0), dvec2(1.0, 0.0), dvec2(-1.0, 0.0), dvec2(0.0, 1.0), dvec2(0.0, -1.0)];
        if !around
            .iter()
            .filter_map(|way| surface.ground_at(centre.xz() + way * reach_m))
            .any(|ground_m| ground_m > centre.y - reach_m)
        {
            return;
        }
        let [low, high] = [-reach_m, reach_m].map(|reach_m| ((centre.xz() + reach_m) / width_m).floor().as_i64vec2());
        for tile in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| i64vec2(x, z))) {
            if !self.tiles.insert(tile.to_array()) {
                continue;
            }
            let side = TILE_CELLS + 1;
            let vertex = |index: u32| {
                let point = tile.as_dvec2() * width_m + dvec2((index % side).into(), (index / side).into());
                Vector::new(point.x, surface.ground_at(point).unwrap_or(-1e4), point.y)
            };
            let corners = (0..TILE_CELLS * side).filter(|index| index % side < TILE_CELLS);
            let triangles = corners.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
            let vertices = (0..side * side).map(vertex).collect();
            // With rapier's fix for internal edges, a stranded hull would never stop hopping.
            let ground = ColliderBuilder::trimesh(vertices, triangles.collect());
            self.world.insert_collider(ground.expect("a grid is a valid mesh").friction(FRICTION), None);
        }
    }
}
