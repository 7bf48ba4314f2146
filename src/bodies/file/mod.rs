//! Reads a body from a model's file: glTF, OBJ or STL.

mod axes;
mod gltf;
mod gltf_pose;
mod obj;
mod stl;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;

use glam::{DQuat, Vec3};

use super::design::{Looks, Origin, Plan};
use crate::afloat::hull::triangles::bounds_of;
use crate::afloat::model::{Model, Picture, finish};
use crate::preset::tables;
use crate::{Error, Result, files};
use axes::Convention;

const MAX_FILE_MB: u64 = 256;
const MAX_CORNERS: usize = 6_000_000;
/// Of a model whose file gives it no colour.
const UNPAINTED: Vec3 = Vec3::splat(0.55);

type Fault<T> = std::result::Result<T, String>;

/// A file's triangles, in its own coordinates.
#[derive(Default)]
struct Parts {
    /// Those named `hull`, which float in place of the whole.
    hull: Model,
    others: Model,
    /// Whether the hull has a material, and whether its name is in lower case as the manual has it.
    hull_is_painted: bool,
    hull_is_in_lower_case: bool,
    pictures: Vec<Picture>,
    /// Why any colours could not be read, where the format lets a model do without them.
    missed: Vec<String>,
}

impl Parts {
    /// Blender numbers names that repeat: `hull.001`.
    fn is_hull(&mut self, name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or_default();
        self.hull_is_in_lower_case |= stem == "hull";
        stem.eq_ignore_ascii_case("hull")
    }

    /// The model that a part joins, once it is known to have room.
    fn model_for(&mut self, is_hull: bool, is_painted: bool, corners: usize, vertices: usize) -> Fault<&mut Model> {
        if self.hull.indices.len() + self.others.indices.len() + corners > MAX_CORNERS
            || self.hull.vertices.len() + self.others.vertices.len() + vertices > MAX_CORNERS
        {
            return Err(format!("takes the model past the limit of {} triangles", MAX_CORNERS / 3));
        }
        self.hull_is_painted |= is_hull && is_painted;
        Ok(if is_hull { &mut self.hull } else { &mut self.others })
    }

    /// The finish of a picture, which `load` gives if it is new.
    fn finish_of(&mut self, name: String, is_blocky: bool, load: impl FnOnce() -> Fault<Vec<u8>>) -> Fault<u32> {
        let known = self.pictures.iter().position(|known| known.name == name && known.is_blocky == is_blocky);
        if known.is_none() {
            if self.pictures.len() == Picture::MOST {
                return Err(format!("takes the model past the limit of {} pictures", Picture::MOST));
            }
            self.pictures.push(Picture { name, bytes: load()?, is_blocky });
        }
        Ok(finish::PICTURE + known.unwrap_or(self.pictures.len() - 1) as u32)
    }

    /// A stand-in for the physics is not drawn. An artist's own part of that name is.
    fn hull_is_a_stand_in(&self) -> bool {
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

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let file = files::open(path)?;
    if file.metadata().is_ok_and(|about| about.len() > MAX_FILE_MB << 20) {
        return Err(Error::input(path.display(), files::too_large(MAX_FILE_MB)));
    }
    files::read_bytes(file, path, MAX_FILE_MB)
}

pub(super) fn read(path: &Path, table: &tables::Body) -> Result<Plan> {
    let bytes = bytes_of(path)?;
    let (mut parts, convention) = match files::ending_of(path).as_str() {
        "obj" => (obj::read(&bytes, path)?, Convention::UsuallyYUp),
        "stl" => (stl::read(&bytes, path)?, Convention::UsuallyZUp),
        _ => (gltf::read(&bytes, path)?, Convention::Gltf),
    };
    let has_hull = !parts.hull.indices.is_empty();
    let is_stand_in = has_hull && parts.hull_is_a_stand_in();
    if !has_hull && parts.others.indices.is_empty() {
        return Err(Error::input(path.display(), "has no triangles"));
    }
    if let Some(vertex) = parts.hull.vertices.iter().chain(&parts.others.vertices).find(|at| !at.position.is_finite()) {
        return Err(Error::input(path.display(), format!("has a vertex at {}", vertex.position)));
    }
    let floating = if has_hull { &parts.hull } else { &parts.others };
    let (axes, guess) = axes::of(floating, convention, table).map_err(|cause| Error::input(path.display(), cause))?;
    let vertices = floating.vertices.iter().map(|vertex| axes * vertex.position.as_dvec3()).collect();
    let triangles = floating.indices.as_chunks().0.to_vec();

    let mut model = Model { pictures: parts.pictures, ..parts.others };
    if !is_stand_in {
        let first = model.vertices.len() as u32;
        model.indices.extend(parts.hull.indices.iter().map(|index| first + index));
        model.vertices.append(&mut parts.hull.vertices);
    }
    for vertex in &mut model.vertices {
        (vertex.position, vertex.normal) = (axes.as_mat3() * vertex.position, axes.as_mat3() * vertex.normal);
    }
    let notes =
        guess.into_iter().chain(parts.missed.first().map(|cause| format!("is drawn without {cause}"))).collect();
    let origin = Origin::File { is_stand_in, axes: DQuat::from_mat3(&axes), notes };
    Ok(Plan { vertices, triangles, origin, looks: Looks::of(model, true) })
}
