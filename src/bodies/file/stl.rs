//! STL, binary or text: loose triangles with no colour.

use std::io::{BufRead, BufReader};
use std::path::Path;

use glam::{Vec2, Vec3};

use super::parts::{MAX_FILE_MB, Parts, UNPAINTED};
use crate::afloat::model::{Vertex, finish};
use crate::files::cell::number_in;
use crate::files::lines::lines_of;
use crate::{Error, Result};

/// A title and a count, and then for each triangle a normal, three corners and two spare bytes.
const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Parts> {
    let count = bytes.first_chunk::<HEADER_BYTES>().map(|&[.., a, b, c, d]| u32::from_le_bytes([a, b, c, d]) as usize);
    // A binary file's title may start with `solid` too. Text, read as a count, is far too many.
    let corners = match count.and_then(|count| bytes[HEADER_BYTES..].as_chunks::<TRIANGLE_BYTES>().0.get(..count)) {
        Some(triangles) if !triangles.is_empty() => triangles.iter().flat_map(corners_in).collect(),
        _ => corners_in_text(bytes, path)?,
    };
    let mut parts = Parts::default();
    let model = parts
        .model_for(false, false, corners.len(), corners.len())
        .map_err(|cause| Error::input(path.display(), cause))?;
    model.indices = (0..corners.len() as u32).collect();
    let vertex = |position| Vertex {
        position,
        normal: Vec3::ZERO,
        albedo: UNPAINTED,
        place: Vec2::ZERO,
        finish: finish::plain(0.4),
        ..Vertex::default()
    };
    model.vertices = corners.into_iter().map(vertex).collect();
    Ok(parts)
}

fn corners_in(triangle: &[u8; TRIANGLE_BYTES]) -> [Vec3; 3] {
    let number = |index: usize| f32::from_le_bytes(triangle.as_chunks().0[index]);
    [3, 6, 9].map(|first| Vec3::new(number(first), number(first + 1), number(first + 2)))
}

fn corners_in_text(bytes: &[u8], path: &Path) -> Result<Vec<Vec3>> {
    let (mut corners, mut in_facet, mut has_ended) = (Vec::new(), 0, false);
    for (number, line) in (1..).zip(BufReader::new(lines_of(bytes, MAX_FILE_MB)).lines()) {
        let line = line.map_err(|cause| Error::input(path.display(), cause))?.to_lowercase();
        let fault = |cause: &str| Err(Error::input(format!("{}:{number}", path.display()), cause));
        let mut words = line.split_whitespace();
        match words.next() {
            Some("vertex") => match words.map(number_in).collect::<Option<Vec<f64>>>().as_deref() {
                Some(&[x, y, z]) => {
                    corners.push(Vec3::new(x as f32, y as f32, z as f32));
                    (in_facet, has_ended) = (in_facet + 1, false);
                }
                _ => return fault("a vertex needs three numbers"),
            },
            Some("endloop") if std::mem::take(&mut in_facet) != 3 => return fault("a facet needs three vertices"),
            Some("endsolid" | "end") => has_ended = true,
            _ => {}
        }
    }
    if !has_ended || in_facet > 0 {
        return Err(Error::input(
            path.display(),
            "is cut short, or is not STL: it has neither the triangles that a binary header would count, nor an `endsolid`",
        ));
    }
    Ok(corners)
}
