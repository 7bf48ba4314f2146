//! Wavefront OBJ, with the colours and pictures of its MTL files.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::Path;

use glam::{Vec2, Vec3, vec2};

use super::parts::{Fault, MAX_FILE_MB, Parts, UNPAINTED, bytes_of};
use crate::afloat::material::{Map, Material};
use crate::afloat::model::{Vertex, finish};
use crate::files::lines::lines_of;
use crate::{Error, Result, files};

/// A face with more corners is cut as a fan, whatever its shape.
const MOST_EARS: usize = 256;

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Parts> {
    let (folder, missed) = (files::folder_of(path), RefCell::new(Vec::new()));
    // Models are often passed on without their materials, and every other program then opens them unpainted.
    let materials = |name: &Path| {
        let beside = files::named_in(folder, &name.to_string_lossy());
        let bytes = bytes_of(&beside).map_err(|error| error.to_string());
        let read = bytes.and_then(|bytes| {
            let mut text = BufReader::new(lines_of(bytes.as_slice(), MAX_FILE_MB));
            tobj::load_mtl_buf(&mut text).map_err(|cause| format!("{}: {cause}", beside.display()))
        });
        Ok(read.map_err(|cause| missed.borrow_mut().push(cause)).unwrap_or_default())
    };
    let options = tobj::LoadOptions { triangulate: false, ..tobj::GPU_LOAD_OPTIONS };
    let mut text = Counted { text: BufReader::new(lines_of(bytes, MAX_FILE_MB)), lines: 0 };
    let (objects, materials) = tobj::load_obj_buf(&mut text, &options, materials).map_err(|cause| match cause {
        tobj::LoadError::FaceVertexOutOfBounds
        | tobj::LoadError::FaceNormalOutOfBounds
        | tobj::LoadError::FaceTexCoordOutOfBounds => {
            Error::input(path.display(), format!("is not valid OBJ: {cause}"))
        }
        _ => Error::input(format!("{}:{}", path.display(), text.lines), format!("is not valid OBJ: {cause}")),
    })?;
    let (materials, mut parts) = (materials.unwrap_or_default(), Parts::default());
    parts.missed = missed.into_inner();
    for tobj::Model { mesh, name } in &objects {
        let material = mesh.material_id.and_then(|index| materials.get(index));
        add(&mut parts, name, mesh, material, folder)
            .map_err(|cause| Error::input(path.display(), format!("object `{name}` {cause}")))?;
    }
    Ok(parts)
}

fn add(
    parts: &mut Parts,
    name: &str,
    mesh: &tobj::Mesh,
    material: Option<&tobj::Material>,
    folder: &Path,
) -> Fault<()> {
    let triples = |numbers: &[f32]| Vec::from_iter(numbers.as_chunks().0.iter().map(|triple| Vec3::from(*triple)));
    let (positions, normals, colors) = (triples(&mesh.positions), triples(&mesh.normals), triples(&mesh.vertex_color));
    let places = mesh.texcoords.as_chunks().0;
    // Blender writes a roughness r as an exponent of 1000 (1 - r)².
    let gloss = material.and_then(|material| material.shininess).map_or(0.4, |exponent| (exponent / 1000.0).sqrt());
    let mut albedo = material.and_then(|material| material.diffuse).map_or(UNPAINTED, Vec3::from);
    let mut finish = finish::plain(gloss);
    if let Some(named) = material.and_then(|material| material.diffuse_texture.as_deref()) {
        // Options such as `-s 1 1 1` come before the name.
        let named = if named.starts_with('-') { named.rsplit(' ').next().unwrap_or(named) } else { named };
        let picture = files::named_in(folder, named);
        let load = || bytes_of(&picture).map_err(|error| error.to_string());
        match parts.image_of(picture.display().to_string(), load) {
            Ok(image) => {
                let maps = [Some(Map { image, ..Map::default() }), None, None, None];
                let material = Material { maps, roughness: 1.0 - gloss.min(1.0), ..Material::default() };
                (albedo, finish) = (Vec3::ONE, parts.finish_of(material)?);
            }
            Err(cause) => parts.missed.push(cause),
        }
    }
    let mut corners = mesh.indices.as_slice();
    let mut indices = if mesh.face_arities.is_empty() { corners.to_vec() } else { Vec::new() };
    for count in &mesh.face_arities {
        indices.extend(triangulated(corners.split_off(..*count as usize).unwrap_or_default(), &positions));
    }
    let is_hull = parts.is_hull(name);
    let model = parts.model_for(is_hull, material.is_some(), indices.len(), positions.len())?;
    let first = model.vertices.len() as u32;
    model.indices.extend(indices.iter().map(|index| first + index));
    // Where only some corners have a thing, there is no telling whose each is.
    let is_whole = |count: usize| count == positions.len();
    model.vertices.extend(positions.iter().enumerate().map(|(index, position)| Vertex {
        position: *position,
        normal: if is_whole(normals.len()) { normals[index].normalize_or_zero() } else { Vec3::ZERO },
        albedo: if is_whole(colors.len()) { colors[index].map(crate::afloat::model::linear_of) } else { albedo },
        place: if is_whole(places.len()) { Vec2::from(places[index]) * vec2(1.0, -1.0) + Vec2::Y } else { Vec2::ZERO },
        finish,
        ..Vertex::default()
    }));
    Ok(())
}

/// By clipping ears, since a fan would cover the hollow of a face that is not convex.
fn triangulated(face: &[u32], positions: &[Vec3]) -> Vec<u32> {
    let (mut left, mut indices) = (face.to_vec(), Vec::new());
    let at = |index: u32| positions[index as usize];
    let normal: Vec3 = face.windows(2).map(|pair| (at(pair[0]) - at(face[0])).cross(at(pair[1]) - at(face[0]))).sum();
    let turn = |a: u32, b: u32, c: u32| (at(b) - at(a)).cross(at(c) - at(a)).dot(normal);
    while (4..=MOST_EARS).contains(&left.len()) {
        let corner = |index: usize| [index, index + 1, index + 2].map(|index| left[index % left.len()]);
        let is_ear = |[a, b, c]: [u32; 3]| {
            let is_within = |other: &u32| turn(a, b, *other).min(turn(b, c, *other)).min(turn(c, a, *other)) >= 0.0;
            turn(a, b, c) > 0.0 && !left.iter().filter(|other| ![a, b, c].contains(other)).any(is_within)
        };
        let Some(ear) = (0..left.len()).find(|index| is_ear(corner(*index))) else { break };
        indices.extend(corner(ear));
        left.remove((ear + 1) % left.len());
    }
    indices.extend(left.windows(2).skip(1).flat_map(|pair| [left[0], pair[0], pair[1]]));
    indices
}

/// Counts the lines that have been taken, since tobj's errors name none.
struct Counted<R> {
    text: BufReader<R>,
    lines: usize,
}

impl<R: std::io::Read> std::io::Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.text.read(buffer)
    }
}

impl<R: std::io::Read> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> std::io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.lines += usize::from(self.text.buffer()[..count].ends_with(b"\n"));
        self.text.consume(count);
    }
}
