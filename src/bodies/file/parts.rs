//! What every model format's reader gathers, and the limits that they share.

use std::path::Path;

use glam::Vec3;

use crate::afloat::hull::triangles::bounds_of;
use crate::afloat::material::{Image, Material};
use crate::afloat::model::{Model, finish};
use crate::{Error, Result, files};

pub(super) const MAX_FILE_MB: u64 = 256;

pub(super) const MAX_CORNERS: usize = 6_000_000;
const MOST_PICTURES: usize = 1024;
const MOST_MATERIALS: usize = 4096;

/// Of a model whose file gives it no colour.
pub(super) const UNPAINTED: Vec3 = Vec3::splat(0.55);

pub(super) type Fault<T> = std::result::Result<T, String>;

/// A file's triangles, in its own coordinates.
#[derive(Default)]
pub(super) struct Parts {
    /// Those named `hull`, which float in place of the whole.
    pub hull: Model,
    pub others: Model,
    /// Whether the hull has a material, and whether its name is in lower case as the manual has it.
    pub hull_is_painted: bool,
    pub hull_is_in_lower_case: bool,
    pub pictures: Vec<Image>,
    pub materials: Vec<Material>,
    /// Why any colours could not be read, where the format lets a model do without them.
    pub missed: Vec<String>,
}

impl Parts {
    /// Blender numbers names that repeat: `hull.001`.
    pub fn is_hull(&mut self, name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or_default();
        self.hull_is_in_lower_case |= stem == "hull";
        stem.eq_ignore_ascii_case("hull")
    }

    /// The model that a part joins, once it is known to have room.
    pub fn model_for(&mut self, is_hull: bool, is_painted: bool, corners: usize, vertices: usize) -> Fault<&mut Model> {
        if self.hull.indices.len() + self.others.indices.len() + corners > MAX_CORNERS
            || self.hull.vertices.len() + self.others.vertices.len() + vertices > MAX_CORNERS
        {
            return Err(format!("takes the model past the limit of {} triangles", MAX_CORNERS / 3));
        }
        self.hull_is_painted |= is_hull && is_painted;
        Ok(if is_hull { &mut self.hull } else { &mut self.others })
    }

    /// The number of a picture, which `load` gives if it is new.
    pub fn image_of(&mut self, name: String, load: impl FnOnce() -> Fault<Vec<u8>>) -> Fault<usize> {
        if let Some(known) = self.pictures.iter().position(|known| known.name == name) {
            return Ok(known);
        }
        if self.pictures.len() == MOST_PICTURES {
            return Err(format!("takes the model past the limit of {MOST_PICTURES} pictures"));
        }
        self.pictures.push(Image { name, bytes: load()? });
        Ok(self.pictures.len() - 1)
    }

    pub fn finish_of(&mut self, material: Material) -> Fault<u32> {
        let known = self.materials.iter().position(|known| *known == material);
        if known.is_none() {
            if self.materials.len() == MOST_MATERIALS {
                return Err(format!("takes the model past the limit of {MOST_MATERIALS} materials"));
            }
            self.materials.push(material);
        }
        Ok(finish::MATERIAL + known.unwrap_or(self.materials.len() - 1) as u32)
    }

    /// A stand-in for the physics is not drawn. An artist's own part of that name is.
    pub fn hull_is_a_stand_in(&self) -> bool {
        let [[low, high], [others_low, others_high]] =
            [&self.hull, &self.others].map(|model| bounds_of(model.vertices.iter().map(|at| at.position.as_dvec3())));
        let shared = (high.min(others_high) - low.max(others_low)) / (high - low);
        match (self.hull_is_in_lower_case, self.hull_is_painted) {
            _ if self.others.indices.is_empty() => false,
            (true, false) => true,
            (false, true) => false,
            // The rest of the model shows a hull of its own if it reaches all round this one.
            _ => shared.min_element() > 0.7,
        }
    }
}

pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let file = files::open(path)?;
    if files::disk::stamp_and_length(path).is_some_and(|(_, length)| length > MAX_FILE_MB << 20) {
        return Err(Error::input(path.display(), files::too_large(MAX_FILE_MB)));
    }
    files::read_bytes(file, path, MAX_FILE_MB)
}
