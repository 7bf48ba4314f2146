//! A kind of body at one scale: its hull, its mass, its outfit and its looks.

use glam::{DMat3, DQuat, DVec3, Vec3Swizzles, dvec3};

use super::engine::Shape;
use super::outfit::Outfit;
use super::plan::{Looks, Origin, Plan};
use crate::afloat::hull::cut::{Corner, cut};
use crate::afloat::{Drag, Hull};
use crate::preset::tables;
use crate::sea::sample::SEA_WATER_KGPM3;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Error, Result};

/// A file's model with no mass of its own floats with this share of its hull under water.
const USUAL_IMMERSION: f64 = 0.3;
/// The thrust, over its weight, of whatever has no engine of its own. It is enough for any speed that a hull can bear.
const USUAL_THRUST: f64 = 2.0;

pub(crate) struct Design {
    pub hull: Hull,
    pub mass_kg: f64,
    pub(super) inertia: DMat3,
    pub(super) shape: Shape,
    /// Where the still sea comes to, in its own axes.
    pub waterline_m: f64,
    /// How far its hull reaches from its origin.
    pub radius_m: f64,
    pub outfit: Outfit,
    /// False where its fins and rudder are only assumed.
    pub(super) has_own_outfit: bool,
    pub(super) thrust_n: f64,
    pub looks: Looks,
    /// From its file's coordinates to its own axes.
    pub(super) axes: DQuat,
    /// What was assumed or repaired to float it, a line each.
    pub(super) notes: Vec<String>,
}

impl Design {
    pub(super) fn new(
        name: &str,
        plan: &Plan,
        (hull, notes): (Hull, Vec<String>),
        table: &tables::Body,
    ) -> Result<Self> {
        let shape =
            Shape::around(&hull.mesh.vertices).ok_or_else(|| Error::input(name, "the hull is too thin to collide"))?;
        let (ballast, axes) = match &plan.origin {
            Origin::BuiltIn(ballast) => (Some(ballast.as_ref()), DQuat::IDENTITY),
            Origin::File { axes, .. } => (None, *axes),
        };
        let own_m3 = ballast.map_or(USUAL_IMMERSION * hull.volume_m3(), |_| displaced(&hull, 0.0).0);
        let mass_kg = if table.mass_kg > 0.0 { table.mass_kg } else { own_m3 * SEA_WATER_KGPM3 };
        let [mut low_m, mut high_m] = hull.mesh.bounds.map(|corner| corner.y);
        for _ in 0..30 {
            let middle_m = low_m.midpoint(high_m);
            *(if displaced(&hull, middle_m).0 * SEA_WATER_KGPM3 < mass_kg { &mut low_m } else { &mut high_m }) =
                middle_m;
        }
        // At the centre of buoyancy, a mass trims any hull level and keeps it upright.
        let (volume_m3, buoyant) = displaced(&hull, high_m);
        let stated = |list: &[f64]| <[f64; 3]>::try_from(list).ok().map(DVec3::from);
        let own_centre = ballast.map_or(buoyant, |ballast| buoyant.with_y(ballast.centre_of_mass_m * table.scale));
        let centre = stated(&table.centre_of_mass_m).map_or(own_centre, |centre| axes * centre);
        let gyration_m = stated(&table.gyration_m).or_else(|| Some(ballast?.gyration_m? * table.scale));
        let own_outfit = ballast.and_then(|ballast| ballast.outfit.as_ref());
        let assumed = || Outfit::for_any(volume_m3, buoyant, hull.mesh.size_m().z, USUAL_THRUST);
        let outfit = own_outfit.map_or_else(assumed, |outfit| outfit.scaled(table.scale));
        let drag = if table.coupling == "drag" {
            Drag::default()
        } else {
            Drag { heave: Drag::default().heave, ..Drag::NONE }
        };
        Ok(Self {
            // Pitch is about x, yaw about y and roll about z.
            inertia: gyration_m
                .map_or(hull.inertia(mass_kg), |radii_m| DMat3::from_diagonal((radii_m * radii_m).yzx() * mass_kg)),
            thrust_n: if table.thrust_n > 0.0 { table.thrust_n } else { outfit.thrust * mass_kg * GRAVITY_MPS2 },
            has_own_outfit: own_outfit.is_some(),
            outfit,
            radius_m: hull.mesh.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max),
            hull: hull.with_centre_of_mass(centre).with_drag(drag),
            mass_kg,
            shape,
            waterline_m: high_m,
            looks: plan.looks.clone(),
            axes,
            notes,
        })
    }

    pub fn length_m(&self) -> f64 {
        self.hull.mesh.size_m().z
    }
}

/// The volume of an upright hull that is below a level, and its centre.
fn displaced(hull: &Hull, level_m: f64) -> (f64, DVec3) {
    let (apex, mut volume_m3, mut moment) = (dvec3(0.0, level_m, 0.0), 0.0, DVec3::ZERO);
    for triangle in &hull.mesh.triangles {
        let arms = triangle.map(|index| hull.mesh.vertices[index as usize] - apex);
        cut(arms.map(|arm_m| Corner { arm_m, depth_m: -arm_m.y }), |part, is_wet| {
            let [a, b, c] = part.map(|corner| corner.arm_m);
            let part_m3 = f64::from(is_wet) * a.dot(b.cross(c)) / 6.0;
            (volume_m3, moment) = (volume_m3 + part_m3, moment + (a + b + c) * part_m3 / 4.0);
        });
    }
    (volume_m3, apex + moment / volume_m3.max(f64::MIN_POSITIVE))
}
