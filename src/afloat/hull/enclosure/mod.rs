//! A closed hull for any model. The model's own faces are kept where they make one; otherwise it is skinned.

mod decimation;
mod surface_net;
#[cfg(test)]
mod tests;
mod voxels;

use glam::DVec3;

use super::mesh::{FLAT, Mesh};
use super::triangles::Triangles;
use voxels::{Grid, Solid};

/// A skinned hull has this many triangles, and a model's own are kept up to the second.
const SKIN_FACES: usize = 400;
const MOST_OWN_FACES: usize = 4000;
/// A hull ends at the level where its section falls below this share of the largest under it.
const LEAST_SECTION: f64 = 0.15;
/// On a closed mesh, what stands above that is a rig if it is this many times as tall as it is thick.
const RIG_SLENDERNESS: f64 = 3.0;
/// The model's own faces serve if they miss or double less than this share of the hull.
const TOLERANCE: f64 = 0.005;

/// What was done to make a hull of a model.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Repair {
    pub open_edges: usize,
    pub left_out_rig: bool,
    pub left_out_parts: bool,
    pub is_skinned: bool,
}

impl Repair {
    /// One line, or None if the model floats as it is.
    pub fn told(self, hull: &Mesh) -> Option<String> {
        let state = if self.open_edges > 0 {
            format!("is not closed ({} open edges), so it ", self.open_edges)
        } else {
            String::new()
        };
        let how = match self {
            Self { is_skinned: true, .. } => "a hull wrapped round what it encloses",
            Self { open_edges: 1.., .. } => "its own faces with the holes covered",
            _ => "its own faces",
        };
        let without = match self {
            Self { left_out_rig: true, .. } => ", without its masts and sails",
            Self { left_out_parts: true, .. } => ", without the parts that add nothing to them",
            _ => "",
        };
        let DVec3 { x, y, z } = hull.size_m();
        let size = format!("{z:.2} m long, {x:.2} m wide and {y:.2} m deep, holding {:.3} m³", hull.volume_m3);
        (self != Self::default()).then(|| format!("{state}floats on {how}{without}: {size}"))
    }
}

/// For a mesh that is closed, and is meant to float as it is. Only shells that overlap are merged.
pub(super) fn of_closed(mut model: Triangles) -> Result<(Mesh, Repair), String> {
    let open_edges = model.open_edges();
    if let Some(edge) = open_edges.first() {
        let ([from, to], count) = (edge.map(|end| model.vertices[end as usize]), open_edges.len());
        return Err(format!(
            "is not closed: {count} edges have a triangle on one side only, such as the one from {from:.3} to {to:.3}"
        ));
    }
    let (grid, shells) = (grid_over(&model)?, model.shells());
    if shells.as_ref().is_some_and(|shells| shells.len() == 1) {
        return Ok((Mesh::new(model)?, Repair::default()));
    }
    let mut solid = Solid::held_by(grid, &corners_of(&model, &model.faces), &[])?;
    if let Some(shells) = shells {
        solid.is_inside.fill(false);
        let inside = Vec::from_iter(shells.iter().flat_map(|shell| inside_of(&grid, &model, shell)));
        inside.iter().for_each(|node| solid.is_inside[*node] = true);
        if inside.len() == solid.count() {
            return Ok((Mesh::new(model)?, Repair::default()));
        }
        if let Some(own) = own_faces(&model, &shells, &solid) {
            return Ok((Mesh::new(own)?, Repair { left_out_parts: true, ..Repair::default() }));
        }
    }
    Ok((skinned(&solid)?, Repair { is_skinned: true, ..Repair::default() }))
}

/// For a whole model, with y up: open or closed, in parts or not, and with whatever stands on it.
pub(super) fn of_any(mut model: Triangles) -> Result<(Mesh, Repair), String> {
    let (grid, given) = (grid_over(&model)?, model.faces.clone());
    // Boxes that touch share faces too, and are closed only with both.
    let is_closed = model.open_edges().is_empty();
    model.drop_twins();
    let open_edges = model.open_edges();
    let lids = model.lids_for(&open_edges);
    let (face_corners, lid_corners) = (corners_of(&model, &model.faces), corners_of(&model, &lids));
    let mut solid = Solid::held_by(grid, &face_corners, &lid_corners)?;
    let deck = deck_of(&solid, is_closed).ok_or(FLAT)?;
    let whole = solid.count();
    solid.clear_above(deck);
    let deck_m = grid.point_m(DVec3::splat(deck as f64 + 1.0)).y;
    let mut repair = Repair {
        open_edges: if is_closed { 0 } else { open_edges.len() },
        left_out_rig: model.bounds()[1].y > deck_m + 2.0 * grid.cell_m.y || solid.count() < whole,
        ..Repair::default()
    };

    let covered = [&model.faces[..], &lids].concat();
    for faces in is_closed.then_some(given).into_iter().chain([covered]) {
        model.faces = faces;
        let own = model.shells().and_then(|shells| own_faces(&model, &shells, &solid));
        let is_hull = |own: &Triangles| !repair.left_out_rig || own.bounds()[1].y <= deck_m + grid.cell_m.y;
        if let Some(own) = own.filter(|own| own.faces.len() <= MOST_OWN_FACES && is_hull(own)) {
            repair.left_out_parts = own.faces.len() < model.faces.len();
            return Ok((Mesh::new(own)?, repair));
        }
    }

    // Again, with the whole grid spent on the hull.
    tidy(&mut solid);
    let mut solid = Solid::held_by(Grid::over(solid.bounds_m()), &face_corners, &lid_corners)?;
    if let Some(deck) = deck_of(&solid, false).filter(|_| repair.left_out_rig) {
        solid.clear_above(deck);
    }
    tidy(&mut solid);
    Ok((skinned(&solid)?, Repair { is_skinned: true, ..repair }))
}

fn tidy(solid: &mut Solid) {
    let before = solid.is_inside.clone();
    solid.drop_fittings();
    // A raft under a tall mast may be one node thick.
    if 2 * solid.count() < before.iter().filter(|is_inside| **is_inside).count() {
        solid.is_inside = before;
    }
}

fn grid_over(model: &Triangles) -> Result<Grid, String> {
    let [low, high] = model.bounds();
    if model.faces.is_empty() || (high - low).min_element() <= 1e-6 * low.distance(high) {
        return Err(FLAT.to_owned());
    }
    Ok(Grid::over([low, high]))
}

fn corners_of(model: &Triangles, faces: &[[u32; 3]]) -> Vec<[DVec3; 3]> {
    faces.iter().map(|face| model.corners(*face)).collect()
}

fn inside_of(grid: &Grid, model: &Triangles, shell: &[[u32; 3]]) -> Vec<usize> {
    grid.inside(shell.iter().map(|face| model.corners(*face)))
}

/// The hull's top layer. None if nothing is inside.
fn deck_of(solid: &Solid, is_closed: bool) -> Option<usize> {
    let sections = solid.sections();
    let mut widest = *sections.iter().max().filter(|widest| **widest > 0)?;
    let mut deck = sections.iter().position(|section| 2 * section >= widest)?;
    widest = sections[deck];
    while sections[deck + 1] as f64 >= LEAST_SECTION * widest as f64 {
        deck += 1;
        widest = widest.max(sections[deck]);
    }
    let (above, cell_m) = (&sections[deck + 1..sections.len() - 1], solid.grid.cell_m);
    let mean_m2 = above.iter().sum::<usize>() as f64 / above.len().max(1) as f64 * cell_m.x * cell_m.z;
    let is_rig = !is_closed || above.len() as f64 * cell_m.y > RIG_SLENDERNESS * mean_m2.sqrt();
    Some(if is_rig && above.len() > 2 { deck } else { sections.len() - 2 })
}

/// The shells that fill the solid once, if there are such.
fn own_faces(model: &Triangles, shells: &[Vec<[u32; 3]>], solid: &Solid) -> Option<Triangles> {
    let (mut is_left, mut wrong, mut kept) = (solid.is_inside.clone(), 0, Vec::new());
    for shell in shells {
        let inside = inside_of(&solid.grid, model, shell);
        if 2 * inside.iter().filter(|node| is_left[**node]).count() > inside.len() {
            wrong += inside.iter().filter(|node| !std::mem::take(&mut is_left[**node])).count();
            kept.extend(shell);
        }
    }
    wrong += is_left.iter().filter(|is_left| **is_left).count();
    (wrong as f64 <= TOLERANCE * solid.count() as f64).then(|| model.only(kept))
}

fn skinned(solid: &Solid) -> Result<Mesh, String> {
    let mut skin = surface_net::skin_of(solid);
    let mut hull = decimation::decimated(&skin, SKIN_FACES);
    skin.vertices.iter_mut().chain(&mut hull.vertices).for_each(|vertex| *vertex = solid.grid.point_m(*vertex));
    Ok(Mesh { skin: Some(skin), ..Mesh::new(hull)? })
}
