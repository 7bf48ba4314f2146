//! Makes each plan, each design and each sea trial once.

use std::collections::HashMap;
use std::sync::Arc;

use super::design::Design;
use super::plan::{IN_SMALL_UNITS, Plan};
use super::trial::Running;
use super::{file, ship, small_craft, speedboat, trawler};
use crate::afloat::Hull;
use crate::preset::tables;
use crate::{Error, Result, Sea};

/// The ground under a larger body would take too long to lay.
const LARGEST_OVER_GROUND_M: f64 = 300.0;

#[derive(Clone, Default)]
pub(super) struct DesignCache {
    /// A host's own files, by the name that a preset gives them.
    models: Arc<HashMap<String, Vec<u8>>>,
    plans: HashMap<String, Arc<Plan>>,
    /// By plan and scale, with their notes.
    hulls: HashMap<(String, u64), (Hull, Vec<String>)>,
    designs: HashMap<String, Arc<Design>>,
    trials: Vec<(Arc<Design>, f64, Running)>,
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
        let variant = format!(
            "{:?}",
            (
                &source,
                table.scale,
                table.mass_kg,
                &table.coupling,
                table.thrust_n,
                &table.centre_of_mass_m,
                &table.gyration_m
            )
        );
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
                (_, "speedboat") => speedboat::plan(),
                (_, "trawler") => trawler::plan(),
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

    /// How a body runs at its table's speed, or else the most that it can do.
    pub fn running(&mut self, design: &Arc<Design>, table: &tables::Body) -> std::result::Result<Running, f64> {
        if table.speed_mps == 0.0 {
            return Ok(Running::at_rest(design));
        }
        let is_known = |(own, speed_mps, _): &&(Arc<Design>, f64, Running)| {
            Arc::ptr_eq(own, design) && *speed_mps == table.speed_mps
        };
        if let Some((.., running)) = self.trials.iter().find(is_known) {
            return Ok(*running);
        }
        let running = Running::at(design, &table.coupling, table.speed_mps)?;
        self.trials.push((design.clone(), table.speed_mps, running));
        Ok(running)
    }

    /// The same plans, with none of the designs that a drag of a slider leaves behind.
    pub fn cleared(&self) -> Self {
        Self { models: self.models.clone(), plans: self.plans.clone(), ..Self::default() }
    }
}
