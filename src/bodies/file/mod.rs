//! Reads a body from a model's file: glTF, OBJ or STL.

mod axes;
mod gltf;
mod gltf_material;
mod gltf_pose;
mod obj;
mod parts;
mod stl;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;

use glam::DQuat;

use super::plan::{Looks, Origin, Plan};
use crate::afloat::model::Model;
use crate::preset::tables;
use crate::{Error, Result, files};
use axes::Convention;
use parts::bytes_of;

pub(super) fn read(path: &Path, table: &tables::Body) -> Result<Plan> {
    parse(&bytes_of(path)?, path, table)
}

pub(super) fn parse(bytes: &[u8], path: &Path, table: &tables::Body) -> Result<Plan> {
    let (mut parts, convention) = match files::ending_of(path).as_str() {
        "obj" => (obj::read(bytes, path)?, Convention::UsuallyYUp),
        "stl" => (stl::read(bytes, path)?, Convention::UsuallyZUp),
        _ => (gltf::read(bytes, path)?, Convention::Gltf),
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

    let mut model = Model { pictures: parts.pictures, materials: parts.materials, ..parts.others };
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
