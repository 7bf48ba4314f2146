//! Where a grid's cells lie, and the same ground with rows that run east.

use glam::{DMat2, DVec2, IVec2, UVec2, dvec2, ivec2};
use rayon::prelude::*;

use super::super::heightmap::MAX_CELLS;
use super::fault::Fault;

/// A grid that is turned by less than this many cells over its width is not turned.
const NEGLIGIBLE_CELLS: f64 = 1e-3;

/// An affine map from columns and rows to eastings and northings, in the file's own unit.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placing {
    /// The outer corner of the first cell.
    pub corner: DVec2,
    /// From one column to the next, and from one row to the next.
    pub steps: DMat2,
}

impl Placing {
    /// Rows that run east, from north to south.
    pub fn upright(south_west: DVec2, cell: DVec2, size: UVec2) -> Self {
        let corner = south_west + dvec2(0.0, cell.y * f64::from(size.y));
        Self { corner, steps: DMat2::from_diagonal(dvec2(cell.x, -cell.y)) }
    }

    pub fn centre(&self, size: UVec2) -> DVec2 {
        self.corner + self.steps * size.as_dvec2() / 2.0
    }
}

/// The size, the cell and the heights of a grid whose first row is north and first column west.
pub(super) fn north_up(
    size: UVec2,
    steps_m: DMat2,
    mut heights_m: Vec<f32>,
) -> Result<(UVec2, DVec2, Vec<f32>), Fault> {
    let (along, across) = (dvec2(steps_m.x_axis.x, steps_m.y_axis.y), dvec2(steps_m.y_axis.x, steps_m.x_axis.y));
    if (across.abs() * f64::from(size.max_element())).cmpgt(along.abs() * NEGLIGIBLE_CELLS).any() {
        return resampled(size, steps_m, &heights_m);
    }
    // Reversing everything reverses each row as well.
    if along.y > 0.0 {
        heights_m.reverse();
    }
    if (along.y > 0.0) != (along.x < 0.0) {
        heights_m.chunks_mut(size.x as usize).for_each(<[f32]>::reverse);
    }
    Ok((size, along.abs(), heights_m))
}

/// Bilinear, over the box that holds the turned grid. The box's corners have no data.
fn resampled(size: UVec2, steps_m: DMat2, heights_m: &[f32]) -> Result<(UVec2, DVec2, Vec<f32>), Fault> {
    if !steps_m.determinant().is_normal() {
        return Err("has rows and columns that run the same way".into());
    }
    let lengths_m = dvec2(steps_m.x_axis.length(), steps_m.y_axis.length());
    let rows_run_east = steps_m.x_axis.x.abs() >= steps_m.x_axis.y.abs();
    let span_m = steps_m.abs() * size.as_dvec2();
    let cell_m = if rows_run_east { lengths_m } else { dvec2(lengths_m.y, lengths_m.x) };
    let cell_m = cell_m.max(span_m / f64::from(MAX_CELLS));
    let upright = (span_m / cell_m).round().as_uvec2().clamp(UVec2::splat(2), UVec2::splat(MAX_CELLS));
    let (to_cells, last) = (steps_m.inverse(), size.as_ivec2() - 1);
    let height_m = |index: u32| {
        let cell = dvec2((index % upright.x).into(), (index / upright.x).into());
        let from_centre_m = (cell - (upright - 1).as_dvec2() / 2.0) * cell_m * dvec2(1.0, -1.0);
        let cells = to_cells * from_centre_m;
        if cells.abs().cmpgt(size.as_dvec2() / 2.0).any() {
            return f32::NAN;
        }
        let cells = cells + last.as_dvec2() / 2.0;
        let (mut sum, mut weights) = (0.0, 0.0);
        for corner in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
            let near = cells.floor().as_ivec2().saturating_add(corner);
            let weight = (1.0 - (near.as_dvec2() - cells).abs()).element_product();
            let near = near.clamp(IVec2::ZERO, last);
            let known = heights_m[near.y as usize * size.x as usize + near.x as usize];
            if !known.is_nan() {
                (sum, weights) = (sum + weight * f64::from(known), weights + weight);
            }
        }
        (sum / weights) as f32
    };
    Ok((upright, cell_m, (0..upright.element_product()).into_par_iter().map(height_m).collect()))
}
