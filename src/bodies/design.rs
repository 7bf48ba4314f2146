//! A kind of body at one scale: its hull, its mass and its looks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DMat3, DVec3, dvec3};

use super::engine::Shape;
use super::{file, ship, small_craft};
use crate::afloat::hull::wetting::{Corner, SEA_WATER_KGPM3, cut};
use crate::afloat::model::Model;
use crate::afloat::{Drag, Hull};
use crate::preset::tables;
use crate::{Error, Result, Sea};

/// A file's model with no mass of its own floats with this share of its hull under water.
const USUAL_IMMERSION: f64 = 0.3;

/// The ground under a larger body would take too long to lay.
const LARGEST_OVER_GROUND_M: f64 = 300.0;

/// Makes each plan and each design once.
#[derive(Clone, Default)]
pub(super) struct Yard {
    plans: HashMap<String, Arc<Plan>>,
    designs: HashMap<String, Arc<Design>>,
}

pub(crate) struct Design {
    pub hull: Hull,
    pub mass_kg: f64,
    pub(super) inertia: DMat3,
    pub(super) shape: Shape,
    /// Where the still sea comes to, in its own axes.
    pub(super) waterline_m: f64,
    /// How far its hull reaches from its origin.
    pub radius_m: f64,
    pub looks: Looks,
}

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
    /// For a built-in, which floats with its origin on the water.
    pub centre_of_mass_m: Option<f64>,
    pub looks: Looks,
}

impl Yard {
    pub fn design_of(&mut self, table: &tables::Body, sea: &Sea) -> Result<Arc<Design>> {
        let path = sea.preset.file_named(&table.file);
        let name = path.as_ref().map_or(table.kind.clone(), |path| path.display().to_string());
        let variant = format!("{:?}", (&name, table.scale, table.mass_kg, &table.coupling));
        if !self.plans.contains_key(&name) {
            let plan = match (&path, table.kind.as_str()) {
                (Some(path), _) => file::read(path)?,
                (_, "buoy") => small_craft::buoy(),
                (_, "raft") => small_craft::raft(),
                (_, "karve") => ship::KARVE.plan(),
                (_, "longship") => ship::LONGSHIP.plan(),
                _ => small_craft::crate_of_goods(),
            };
            self.plans.insert(name.clone(), Arc::new(plan));
        }
        if !self.designs.contains_key(&variant) {
            self.designs.insert(variant.clone(), Arc::new(Design::new(&name, &self.plans[&name], table)?));
        }
        let design = self.designs[&variant].clone();
        if sea.coast.is_some() && design.radius_m > LARGEST_OVER_GROUND_M {
            let cause = format!(
                "reaches {:.0} m from its origin, and over a terrain the limit is {LARGEST_OVER_GROUND_M} m; see its `scale`",
                design.radius_m
            );
            return Err(Error::input(name, cause));
        }
        Ok(design)
    }

    /// The same plans, with none of the designs that a drag of a slider leaves behind.
    pub fn cleared(&self) -> Self {
        Self { plans: self.plans.clone(), designs: HashMap::new() }
    }
}

impl Design {
    fn new(name: &str, plan: &Plan, table: &tables::Body) -> Result<Self> {
        let scale = table.scale;
        let fault = |cause: String| {
            Error::input(
                name,
                format!("the hull {cause}. Its node named `hull`, or else the whole model, must be a closed mesh"),
            )
        };
        let vertices: Vec<DVec3> = plan.vertices.iter().map(|vertex| vertex * scale).collect();
        let hull = Hull::checked(&vertices, &plan.triangles).map_err(fault)?;
        let shape = Shape::around(&hull.mesh.vertices).ok_or_else(|| fault("is too thin to collide".to_owned()))?;

        let own_m3 = plan.centre_of_mass_m.map_or(USUAL_IMMERSION * hull.volume_m3(), |_| displaced(&hull, 0.0).0);
        let mass_kg = if table.mass_kg > 0.0 { table.mass_kg } else { own_m3 * SEA_WATER_KGPM3 };
        let [mut low_m, mut high_m] = hull.mesh.bounds.map(|corner| corner.y);
        for _ in 0..30 {
            let middle_m = low_m.midpoint(high_m);
            *(if displaced(&hull, middle_m).0 * SEA_WATER_KGPM3 < mass_kg { &mut low_m } else { &mut high_m }) =
                middle_m;
        }
        // At the centre of buoyancy, a mass trims any hull level and keeps it upright.
        let buoyant = displaced(&hull, high_m).1;
        let centre = plan.centre_of_mass_m.map_or(buoyant, |height_m| buoyant.with_y(height_m * scale));
        let drag = if table.coupling == "drag" {
            Drag::default()
        } else {
            Drag { heave: Drag::default().heave, ..Drag::NONE }
        };
        Ok(Self {
            inertia: hull.inertia(mass_kg),
            radius_m: hull.mesh.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max),
            hull: hull.with_centre_of_mass(centre).with_drag(drag),
            mass_kg,
            shape,
            waterline_m: high_m,
            looks: plan.looks.clone(),
        })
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

impl Plan {
    /// A hull skinned over a row of rings, the first and last of which close to a point or a line.
    pub fn lofted(
        [rings, sides]: [u32; 2],
        at: impl Fn(u32, u32) -> DVec3,
        centre_of_mass_m: f64,
        looks: Looks,
    ) -> Self {
        let quad = |index: u32| {
            let next = index - index % sides + (index + 1) % sides;
            [[index, next, index + sides], [next, next + sides, index + sides]]
        };
        Self {
            vertices: (0..rings * sides).map(|index| at(index / sides, index % sides)).collect(),
            triangles: (0..(rings - 1) * sides).flat_map(quad).collect(),
            centre_of_mass_m: Some(centre_of_mass_m),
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
