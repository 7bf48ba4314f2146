//! Rows of x, y and z that lie on a regular grid, in any order and with any left out.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use glam::dvec2;

use super::super::heightmap::MAX_CELLS;
use super::declared::{Declared, unit_named};
use super::fault::{Fault, size_of_grid};
use super::horizontal::Horizontal;
use super::placing::Placing;
use super::raster::Raster;
use crate::files::cell::Title;
use crate::files::table::{Cells, Layout, Table, Text};
use crate::files::units::metres_in;

pub(super) const UNKNOWN_FORMAT: &str =
    "is not an ESRI ASCII grid or a table of x, y and z, and a PNG or a GeoTIFF must end in .png or .tif";
/// Sixty-four bytes for each cell of the largest grid.
const MAX_MB: u64 = 4096;
/// How far a coordinate may be from its line, as a share of a cell. Many lines with none missing are plainly a grid,
/// and may have been rounded harder.
const SLACK_CELLS: [f64; 2] = [0.02, 0.2];
const MANY_LINES: usize = 8;
/// With fewer of its cells given, a grid is only the rounding of scattered points.
const LEAST_SHARE: f64 = 0.02;
/// What marks a cell with no data, as in an ESRI grid.
const NO_DATA: f64 = -9999.0;
const NAMES: [&[&str]; 3] = [
    &["x", "easting", "east", "e", "lon", "long", "longitude"],
    &["y", "northing", "north", "n", "lat", "latitude"],
    &["z", "height", "elevation", "elev", "altitude", "level", "depth", "sounding"],
];

#[derive(Default)]
struct Columns {
    places: [usize; 3],
    declared: Declared,
    /// What its title calls depths.
    has_depths: bool,
    /// The message for a file that is something else.
    needs: String,
}

impl Layout for Columns {
    fn needs(&self) -> String {
        self.needs.clone()
    }

    fn under(&self, titles: &[&str]) -> Option<Result<Self, String>> {
        let titles = Vec::from_iter(titles.iter().map(|title| Title::of(title.trim_start_matches('/'))));
        let [x, y, z] = NAMES.map(|names| titles.iter().position(|title| names.contains(&title.name.as_str())));
        let places = [x?, y?, z?];
        let [x, _, z] = places.map(|place| &titles[place]);
        let horizontal = match metres_in(&x.unit) {
            Some(unit_m) => Some(Horizontal::Projected { unit_m, cylinder: None }),
            None => (x.name.starts_with("lon") || x.unit.starts_with(['d', '°'])).then_some(Horizontal::DEGREES),
        };
        let declared = Declared { horizontal, vertical_unit: unit_named(&z.unit), ..Declared::default() };
        Some(Ok(Self {
            places,
            declared,
            has_depths: ["depth", "sounding"].contains(&z.name.as_str()),
            needs: String::new(),
        }))
    }

    fn bare(&self, width: usize) -> Option<Self> {
        (width == 3).then(|| Self { places: [0, 1, 2], ..Self::default() })
    }

    fn numeric(&self) -> Vec<usize> {
        self.places.to_vec()
    }
}

/// The coordinates that occur along one axis, each with its number in order of appearance.
#[derive(Default)]
struct Axis(HashMap<u64, u16>);

/// Evenly spaced lines, and which of them each coordinate lies on.
struct Lines {
    first: f64,
    step: f64,
    count: u64,
    of_coordinate: Vec<usize>,
}

impl Axis {
    fn number_of(&mut self, coordinate: f64) -> Option<u16> {
        let next = self.0.len() as u16;
        Some(*self.0.entry((coordinate + 0.0).to_bits()).or_insert(next)).filter(|number| *number < u16::MAX)
    }

    fn lines(&self) -> Option<Lines> {
        let mut sorted =
            Vec::from_iter(self.0.iter().map(|(bits, number)| (f64::from_bits(*bits), usize::from(*number))));
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (first, span) = (sorted.first()?.0, sorted.last()?.0 - sorted.first()?.0);
        // Coordinates that differ only in their last digits are on one line.
        let gaps = sorted.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|gap| *gap > 1e-6 * span);
        let least = gaps.clone().reduce(f64::min)?;
        let single = Vec::from_iter(gaps.clone().filter(|gap| *gap < 1.5 * least));
        let usual = single.iter().sum::<f64>() / single.len() as f64;
        let steps: f64 = gaps.map(|gap| (gap / usual).round()).sum();
        let (step, mut of_coordinate) = (span / steps, vec![0; sorted.len()]);
        let slack_cells = SLACK_CELLS[usize::from(single.len() >= MANY_LINES && single.len() as f64 == steps)];
        for (coordinate, number) in sorted {
            let cells = (coordinate - first) / step;
            of_coordinate[number] = ((cells - cells.round()).abs() <= slack_cells).then_some(cells.round() as usize)?;
        }
        Some(Lines { first, step, count: steps as u64 + 1, of_coordinate })
    }
}

pub(super) fn read(text: impl Read, path: &Path) -> Result<Raster, Fault> {
    let needs = format!("{UNKNOWN_FORMAT}. {}", super::fault::conversion("gdal_translate", "-b 1", path));
    let text = Text::new(text, path.display().to_string(), MAX_MB).map_err(Fault::Placed)?;
    let mut table = Table::new(text, &Columns { needs, ..Columns::default() }).map_err(Fault::Placed)?;
    let scattered = || "has points that do not lie on a regular grid; interpolate them onto one, as gdal_grid does";
    let (mut axes, mut points) = (<[Axis; 2]>::default(), Vec::new());
    while let Some([x, y, z]) = table.next(point_in).map_err(Fault::Placed)? {
        let numbers = axes[0].number_of(x).zip(axes[1].number_of(y)).ok_or_else(scattered)?;
        if points.len() as u64 == u64::from(MAX_CELLS).pow(2) {
            return Err(format!("has more than the limit of {MAX_CELLS} × {MAX_CELLS} points").into());
        }
        points.push((numbers, if z == NO_DATA { f32::NAN } else { z as f32 }));
    }
    if axes.iter().any(|axis| axis.0.len() < 2) {
        return Err("needs points on at least two rows and two columns".into());
    }
    let (east, north) = axes[0].lines().zip(axes[1].lines()).ok_or_else(scattered)?;
    if (points.len() as f64) < LEAST_SHARE * east.count as f64 * north.count as f64 {
        return Err(scattered().into());
    }
    let size = size_of_grid(east.count, north.count)?;
    let mut values = vec![f32::NAN; size.element_product() as usize];
    for ((x, y), z) in points.into_iter().filter(|(_, z)| !z.is_nan()) {
        let (column, row) = (east.of_coordinate[usize::from(x)], north.of_coordinate[usize::from(y)]);
        let other = std::mem::replace(&mut values[(size.y as usize - 1 - row) * size.x as usize + column], z);
        if !other.is_nan() && other != z {
            let (x, y) = (east.first + column as f64 * east.step, north.first + row as f64 * north.step);
            return Err(format!("gives the point {x}, {y} two heights: {other} and {z}").into());
        }
    }
    let (cell, Columns { declared, has_depths, .. }) = (dvec2(east.step, north.step), table.layout);
    // A survey of depths is mostly under water, whichever sign it gives them.
    let count = |is_counted: fn(&&f32) -> bool| values.iter().filter(is_counted).count();
    let is_down = has_depths.then(|| count(|value| **value > 0.0) > count(|value| **value < 0.0));
    let placing = Some(Placing::upright(dvec2(east.first, north.first) - cell / 2.0, cell, size));
    Ok(Raster { size, values, declared: Declared { placing, is_down, ..declared } })
}

fn point_in(columns: &Columns, cells: &Cells<'_>) -> Result<[f64; 3], String> {
    cells.check_width()?;
    let [x, y, z] = columns.places;
    let (x, y) = (cells.number(x, "x")?, cells.number(y, "y")?);
    if !(x.is_finite() && y.is_finite()) {
        return Err(format!("the point {x}, {y} is nowhere"));
    }
    Ok([x, y, if cells.text(z, "z").is_ok() { cells.number(z, "z")? } else { f64::NAN }])
}
