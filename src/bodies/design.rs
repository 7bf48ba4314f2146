//! A kind of body at one scale: its hull, its mass and its looks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3, dvec3};

use super::engine::Shape;
use super::plan::{Looks, Origin, Plan};
use super::{file, ship, small_craft};
use crate::afloat::hull::triangles::bounds_of;
use crate::afloat::hull::wetting::{Corner, SEA_WATER_KGPM3, cut};
use crate::afloat::model::Model;
use crate::afloat::{Drag, Hull};
use crate::preset::tables;
use crate::{Error, Result, Sea};

/// A file's model with no mass of its own floats with this share of its hull under water.
const USUAL_IMMERSION: f64 = 0.3;

/// The ground under a larger body would take too long to lay.
const LARGEST_OVER_GROUND_M: f64 = 300.0;

/// Few boats are longer, and few that are modelled in centimetres have a smaller number.
const SUSPECT_SIZE_M: f64 = 120.0;
const IN_SMALL_UNITS: &str = "if it is in centimetres set its `scale` to 0.01, or to 0.001 for millimetres";

/// Makes each plan and each design once.
#[derive(Clone, Default)]
pub(super) struct DesignCache {
    /// A host's own files, by the name that a preset gives them.
    models: Arc<HashMap<String, Vec<u8>>>,
    plans: HashMap<String, Arc<Plan>>,
    /// By plan and scale, with their notes.
    hulls: HashMap<(String, u64), (Hull, Vec<String>)>,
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
    /// From its file's coordinates to its own axes.
    pub(super) axes: DQuat,
    /// What was assumed or repaired to float it, a line each.
    pub(super) notes: Vec<String>,
}

impl DesignCache {
    pub fn with_models<'a>(models: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let owned = models.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.to_vec()));
        Self { models: Arc::new(owned.collect()), ..Self::default() }
    }

    pub fn design_of(&mut self, table: &tables::Body, sea: &Sea) -> Result<Arc<Design>> {
        let path = sea.preset.file_named(&table.file);
        let name = path.as_ref().map_or(table.kind.clone(), |path| path.display().to_string());
        let source = format!("{:?}", (&name, &table.up, &table.bow));
        let variant = format!("{:?}", (&source, table.scale, table.mass_kg, &table.coupling));
        if !self.plans.contains_key(&source) {
            let plan = match (&path, table.kind.as_str()) {
                (Some(path), _) => match self.models.get(&table.file) {
                    Some(bytes) => file::parse(bytes, path, table)?,
                    None => file::read(path, table)?,
                },
                (_, "buoy") => small_craft::buoy(),
                (_, "raft") => small_craft::raft(),
                (_, "karve") => ship::KARVE.plan(),
                (_, "longship") => ship::LONGSHIP.plan(),
                _ => small_craft::crate_of_goods(),
            };
            self.plans.insert(source.clone(), Arc::new(plan));
        }
        if !self.designs.contains_key(&variant) {
            let (plan, sized) = (&self.plans[&source], (source.clone(), table.scale.to_bits()));
            if !self.hulls.contains_key(&sized) {
                self.hulls.insert(sized.clone(), plan.hull_at(&name, table.scale)?);
            }
            self.designs
                .insert(variant.clone(), Arc::new(Design::new(&name, plan, self.hulls[&sized].clone(), table)?));
        }
        let design = self.designs[&variant].clone();
        if sea.coast.is_some() && design.radius_m > LARGEST_OVER_GROUND_M {
            let cause = format!(
                "reaches {:.0} m from its origin, and over a terrain the limit is {LARGEST_OVER_GROUND_M} m; {IN_SMALL_UNITS}",
                design.radius_m
            );
            return Err(Error::input(name, cause));
        }
        Ok(design)
    }

    /// The same plans, with none of the designs that a drag of a slider leaves behind.
    pub fn cleared(&self) -> Self {
        Self { models: self.models.clone(), plans: self.plans.clone(), ..Self::default() }
    }
}

impl Design {
    fn new(name: &str, plan: &Plan, (hull, notes): (Hull, Vec<String>), table: &tables::Body) -> Result<Self> {
        let shape =
            Shape::around(&hull.mesh.vertices).ok_or_else(|| Error::input(name, "the hull is too thin to collide"))?;
        let (centre_of_mass_m, axes) = match plan.origin {
            Origin::BuiltIn { centre_of_mass_m } => (Some(centre_of_mass_m), DQuat::IDENTITY),
            Origin::File { axes, .. } => (None, axes),
        };
        let own_m3 = centre_of_mass_m.map_or(USUAL_IMMERSION * hull.volume_m3(), |_| displaced(&hull, 0.0).0);
        let mass_kg = if table.mass_kg > 0.0 { table.mass_kg } else { own_m3 * SEA_WATER_KGPM3 };
        let [mut low_m, mut high_m] = hull.mesh.bounds.map(|corner| corner.y);
        for _ in 0..30 {
            let middle_m = low_m.midpoint(high_m);
            *(if displaced(&hull, middle_m).0 * SEA_WATER_KGPM3 < mass_kg { &mut low_m } else { &mut high_m }) =
                middle_m;
        }
        // At the centre of buoyancy, a mass trims any hull level and keeps it upright.
        let buoyant = displaced(&hull, high_m).1;
        let centre = centre_of_mass_m.map_or(buoyant, |height_m| buoyant.with_y(height_m * table.scale));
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
            axes,
            notes,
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
    /// With its notes.
    fn hull_at(&self, name: &str, scale: f64) -> Result<(Hull, Vec<String>)> {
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
            Origin::BuiltIn { .. } => (closed(), &[][..]),
            Origin::File { is_stand_in: true, notes, .. } => (closed().or_else(|_| any()), &notes[..]),
            Origin::File { notes, .. } => (any(), &notes[..]),
        };
        let advice = hint.as_ref().map_or(String::new(), |hint| format!(". It {hint}"));
        let (hull, repair) = made.map_err(|cause| Error::input(name, format!("the hull {cause}{advice}")))?;
        Ok((hull, notes.iter().chain(&repair).chain(&hint).map(|note| format!("{name} {note}")).collect()))
    }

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
            origin: Origin::BuiltIn { centre_of_mass_m },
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
