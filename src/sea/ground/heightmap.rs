//! A grid of ground heights, and the surface through it. Its twin is `shaders/sea/ground.wesl`.

use std::sync::Arc;

use glam::{DVec2, IVec2, IVec4, UVec2, Vec4, Vec4Swizzles, ivec2, ivec4, vec4};
use rayon::prelude::*;

use crate::{Error, Result};

/// The most cells along a side.
pub(crate) const MAX_CELLS: u32 = 8192;
/// Higher and deeper than anywhere on Earth.
pub(super) const MAX_HEIGHT_M: f32 = 20_000.0;
const FINEST_CELL_M: f64 = 0.01;
/// Once round the Earth, and a little more.
const MAX_WIDTH_M: f64 = 45e6;

/// Heights of land and seabed on a regular grid, whose centre is the world's origin. It is cheap
/// to clone.
///
/// ```
/// use waterline::glam::{dvec2, uvec2};
/// use waterline::{Heightmap, Preset, Sea, Time};
///
/// // A beach that rises to the east at 1 in 30.
/// let heights_m = (0..64 * 64).map(|index| (index % 64) as f32 / 3.0 - 15.0).collect();
/// let beach = Heightmap::new(uvec2(64, 64), dvec2(10.0, 10.0), heights_m)?;
/// let sea = Sea::with_ground(&Preset::built_in("breeze")?, &beach)?;
/// assert_eq!(sea.at(Time::ZERO).sample_at(dvec2(-315.0, 0.0)).ground, Some(-15.0));
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Clone)]
pub struct Heightmap {
    pub(crate) size: IVec2,
    pub(crate) cell_m: DVec2,
    pub(crate) heights_m: Arc<Vec<f32>>,
}

/// How a bake holds one. A public `Deserialize` would let in heights that were never checked.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Heightmap")]
pub(super) struct Saved {
    size: IVec2,
    cell_m: DVec2,
    #[serde(serialize_with = "crate::saved::write_block", deserialize_with = "crate::saved::read_block::<f32, _, _>")]
    heights_m: Arc<Vec<f32>>,
}

impl Heightmap {
    /// `size` is columns and rows, and `cell_m` a cell's size along x and z. `heights_m` has the
    /// height at each cell's centre, row by row from the north-west. A NaN is a cell with no data,
    /// and is filled in from those around it.
    ///
    /// # Errors
    /// If a side has fewer than 2 or more than 8192 cells, the count of heights is wrong, a cell's
    /// size or a height is absurd, or no cell has data.
    pub fn new(size: UVec2, cell_m: DVec2, heights_m: Vec<f32>) -> Result<Self> {
        Self::checked(size, cell_m, heights_m).map_err(|cause| Error::input("heightmap", cause))
    }

    /// Of the heights and their cells.
    pub(crate) fn hash(&self) -> u64 {
        let shape = [self.size.x as u64, self.cell_m.x.to_bits(), self.cell_m.y.to_bits()];
        let heights = self.heights_m.iter().map(|height| (height + 0.0).to_bits().into());
        crate::sea::math::hash_of(shape.into_iter().chain(heights))
    }

    pub(super) fn checked(size: UVec2, cell_m: DVec2, mut heights_m: Vec<f32>) -> std::result::Result<Self, String> {
        check_size(size.x.into(), size.y.into())?;
        if heights_m.len() != size.element_product() as usize {
            return Err(format!("has {} heights, but {} × {} cells", heights_m.len(), size.x, size.y));
        }
        if !(cell_m.cmpge(DVec2::splat(FINEST_CELL_M)).all() && (cell_m * size.as_dvec2()).max_element() <= MAX_WIDTH_M)
        {
            return Err(format!(
                "has cells of {} × {} m; they must be at least {FINEST_CELL_M} m, and span at most {} km",
                cell_m.x,
                cell_m.y,
                MAX_WIDTH_M / 1000.0
            ));
        }
        if let Some(index) = heights_m.iter().position(|height| height.abs() > MAX_HEIGHT_M) {
            let (row, column) = (index / size.x as usize + 1, index % size.x as usize + 1);
            return Err(format!(
                "row {row}, column {column} has a height of {} m, past the limit of ±{MAX_HEIGHT_M} m; check its scale and its no-data value",
                heights_m[index]
            ));
        }
        if heights_m.iter().all(|height| height.is_nan()) {
            return Err("has no cell with data".to_owned());
        }
        fill_gaps(size.as_ivec2(), &mut heights_m);
        Ok(Self { size: size.as_ivec2(), cell_m, heights_m: Arc::new(heights_m) })
    }

    /// From the origin to the outermost cells' centres.
    pub(crate) fn reach_m(&self) -> DVec2 {
        (self.size - 1).as_dvec2() * self.cell_m / 2.0
    }

    pub(crate) fn point_of(&self, cell: IVec2) -> DVec2 {
        cell.as_dvec2() * self.cell_m - self.reach_m()
    }

    /// In cells from the north-west one's centre, and no further out than the last.
    pub(crate) fn cells_to(&self, point: DVec2) -> DVec2 {
        (point / self.cell_m + (self.size - 1).as_dvec2() / 2.0).clamp(DVec2::ZERO, (self.size - 1).as_dvec2())
    }

    pub(crate) fn cell(&self, cell: IVec2) -> f32 {
        cell_of(self.size, &self.heights_m, cell)
    }

    /// Passes through every cell's height, and never overshoots them.
    pub(crate) fn heightmap_height(&self, point: DVec2) -> f32 {
        let cells = self.cells_to(point);
        let (own, last) = (cells.as_ivec2(), self.size - 1);
        let about = |at: i32, last: i32| (at + ivec4(-1, 0, 1, 2)).clamp(IVec4::ZERO, IVec4::splat(last));
        let (columns, rows) = (about(own.x, last.x), about(own.y, last.y) * self.size.x);
        let column = |x: i32| {
            let (at, all) = ((rows + x).as_usizevec4(), &self.heights_m);
            vec4(all[at.x], all[at.y], all[at.z], all[at.w])
        };
        let fraction = (cells - own.as_dvec2()).as_vec2();
        let rows =
            monotone_cubic([column(columns.x), column(columns.y), column(columns.z), column(columns.w)], fraction.x);
        monotone_cubic([rows.xxxx(), rows.yyyy(), rows.zzzz(), rows.wwww()], fraction.y).x
    }

    /// The same surface with `parts` cells for each one.
    pub(crate) fn refined(&self, parts: i32) -> Self {
        let mut fine =
            Self { size: (self.size - 1) * parts + 1, cell_m: self.cell_m / f64::from(parts), ..self.clone() };
        let cell = |index: i32| self.heightmap_height(fine.point_of(ivec2(index % fine.size.x, index / fine.size.x)));
        fine.heights_m = Arc::new((0..fine.size.element_product()).into_par_iter().map(cell).collect());
        fine
    }
}

/// Equal only to its own clones, which is quick to tell.
impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.heights_m, &other.heights_m)
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Heightmap").field("size", &self.size).field("cell_m", &self.cell_m).finish_non_exhaustive()
    }
}

/// For a reader to call before it sets memory aside.
pub(super) fn check_size(columns: u64, rows: u64) -> std::result::Result<(), String> {
    if columns.min(rows) < 2 || columns.max(rows) > MAX_CELLS.into() {
        return Err(format!("is {columns} × {rows} cells; each side must have from 2 to {MAX_CELLS}"));
    }
    Ok(())
}

fn cell_of(size: IVec2, heights_m: &[f32], cell: IVec2) -> f32 {
    let cell = cell.clamp(IVec2::ZERO, size - 1);
    heights_m[(cell.y * size.x + cell.x) as usize]
}

/// Between the middle two of four values, with Fritsch and Butland's slopes.
#[inline(always)]
fn monotone_cubic([a, b, c, d]: [Vec4; 4], t: f32) -> Vec4 {
    let slope = |before: Vec4, after: Vec4| {
        Vec4::select((before * after).cmpgt(Vec4::ZERO), 2.0 * before * after / (before + after), Vec4::ZERO)
    };
    let (rise, first, second) = (c - b, slope(b - a, c - b), slope(c - b, d - c));
    b + t * (first + t * (3.0 * rise - 2.0 * first - second + t * (first + second - 2.0 * rise)))
}

/// Fills each NaN from a grid of half the size, itself filled the same way, so the time is linear.
fn fill_gaps(size: IVec2, heights_m: &mut [f32]) {
    if !heights_m.iter().any(|height| height.is_nan()) {
        return;
    }
    let (half, corners) = ((size + 1) / 2, [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]);
    let mean = |index: i32| {
        let known = corners.map(|corner| cell_of(size, heights_m, 2 * ivec2(index % half.x, index / half.x) + corner));
        let known = known.iter().filter(|height| !height.is_nan());
        known.clone().sum::<f32>() / known.count() as f32
    };
    let mut coarse: Vec<f32> = (0..half.element_product()).map(mean).collect();
    fill_gaps(half, &mut coarse);
    for (index, height) in (0..).zip(heights_m).filter(|(_, height)| height.is_nan()) {
        let cell = ivec2(index % size.x, index / size.x);
        let [own, beside, below, across] =
            corners.map(|corner| cell_of(half, &coarse, cell / 2 + corner * (2 * (cell & 1) - 1)));
        *height = (9.0 * own + 3.0 * (beside + below) + across) / 16.0;
    }
}
