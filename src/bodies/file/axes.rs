//! Which way is up in a model's file, and which way its bow points.

use glam::{DMat3, DVec3};

use super::parts::Fault;
use crate::afloat::hull::triangles::bounds_of;
use crate::afloat::model::Model;
use crate::preset::tables;

/// A shape is alike on two sides if its surface's centre is within this share of its middle.
const SYMMETRY: f64 = 0.01;

/// What a format says. Only glTF has a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Convention {
    Gltf,
    UsuallyYUp,
    UsuallyZUp,
}

fn axis_named(name: &str) -> Option<DVec3> {
    let axis = DVec3::AXES["xyz".find(name.trim_start_matches('-'))?];
    Some(if name.starts_with('-') { 0.0 - axis } else { axis })
}

fn name_of(axis: DVec3) -> String {
    format!("{}{}", if axis.element_sum() < 0.0 { "-" } else { "" }, ["x", "y", "z"][axis.abs().max_position()])
}

/// The turn from the file's coordinates to a body's, with y up and the bow toward -z, and a line on any guess.
pub(super) fn of(model: &Model, convention: Convention, table: &tables::Body) -> Fault<(DMat3, Option<String>)> {
    let [low, high] = bounds_of(model.vertices.iter().map(|vertex| vertex.position.as_dvec3()));
    let (stated_up, stated_bow, size) = (axis_named(&table.up), axis_named(&table.bow), high - low);
    let up = stated_up.unwrap_or_else(|| match stated_bow.map(DVec3::abs) {
        Some(DVec3::Y) => DVec3::Z,
        Some(DVec3::Z) => DVec3::Y,
        _ => guess_up(model, convention, [low, high]),
    });
    let bow = stated_bow.unwrap_or_else(|| {
        let usual = if up.z == 0.0 { DVec3::Z } else { DVec3::X };
        let other = up.cross(usual).abs();
        if convention != Convention::Gltf && size.dot(other) > size.dot(usual) { other } else { usual }
    });
    if up.dot(bow) != 0.0 {
        return Err(format!("cannot have both `up` and `bow` along {}", name_of(up.abs())));
    }
    let guess = (convention != Convention::Gltf && (stated_up.is_none() || stated_bow.is_none())).then(|| {
        format!("is taken to have {} up and its bow toward {}; `up` and `bow` change that", name_of(up), name_of(bow))
    });
    Ok((DMat3::from_cols(bow.cross(up), up, -bow).transpose(), guess))
}

/// The format's usual axis, unless the shape speaks against it.
fn guess_up(model: &Model, convention: Convention, [low, high]: [DVec3; 2]) -> DVec3 {
    let (usual, other) = match convention {
        Convention::Gltf => return DVec3::Y,
        Convention::UsuallyYUp => (1, 2),
        Convention::UsuallyZUp => (2, 1),
    };
    let (size, mut moment, mut area) = (high - low, DVec3::ZERO, 0.0);
    for face in model.indices.as_chunks::<3>().0 {
        let [a, b, c] = face.map(|index| model.vertices[index as usize].position.as_dvec3());
        let own = (b - a).cross(c - a).length();
        (moment, area) = (moment + (a + b + c) * (own / 3.0), area + own);
    }
    let is_symmetric = (moment / area - low.midpoint(high)).abs().cmple(size * SYMMETRY);
    // A boat is alike to port and starboard, but not above and below.
    let lies_on_its_side = is_symmetric.test(usual) && !is_symmetric.test(other) && size.max_position() != other;
    // A spar buoy stands on end too, but is round.
    let is_round = (size.x / size[other] - 1.0).abs() < 0.05;
    let stands_on_end = size.max_position() == usual && size[other] < 0.6 * size[usual] && is_symmetric.x && !is_round;
    DVec3::AXES[if lies_on_its_side || stands_on_end { other } else { usual }]
}
