//! Reads a user's heights.

mod ascii;
mod geotiff;
mod png;
#[cfg(test)]
mod tests;

use std::io::BufReader;
use std::path::Path;

use glam::{DVec2, UVec2, dvec2};

use super::Heightmap;
use crate::preset::tables::Terrain;
use crate::{Error, Result, files};

/// On a sphere of the Earth's mean radius.
const METRES_PER_DEGREE: f64 = 111_195.08;
/// With no word on its unit, a cell finer than this is taken to be in degrees.
const FINEST_IN_METRES: f64 = 0.05;

/// A file's values as they are written, row by row from the north-west. No data is NaN.
struct Raster {
    size: UVec2,
    values: Vec<f32>,
    /// Along x and z, in the file's own unit.
    cell: Option<DVec2>,
    /// The middle's easting and northing, in the same unit.
    centre: DVec2,
    unit: Option<Unit>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Unit {
    /// This many metres on the ground.
    Length(f64),
    Degrees,
}

/// A line, where that means anything, and what is wrong there.
struct Fault(Option<u64>, String);

impl<T: std::fmt::Display> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self(None, cause.to_string())
    }
}

pub(super) fn read(path: &Path, table: &Terrain) -> Result<(Heightmap, Vec<String>)> {
    let (file, mut warnings) = (files::open(path)?, Vec::new());
    let raster = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => png::read(BufReader::new(file), &mut warnings),
        Some("tif" | "tiff") => geotiff::read(BufReader::new(file)),
        _ => ascii::read(BufReader::with_capacity(1 << 16, files::decoded(file))),
    };
    match raster.and_then(|raster| raster.in_metres(table, &mut warnings)) {
        Ok(heightmap) => {
            Ok((heightmap, warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect()))
        }
        Err(Fault(Some(line), cause)) => Err(Error::input(format!("{}:{line}", path.display()), cause)),
        Err(Fault(None, cause)) => Err(Error::input(path.display(), cause)),
    }
}

impl Raster {
    fn in_metres(mut self, table: &Terrain, warnings: &mut Vec<String>) -> std::result::Result<Heightmap, Fault> {
        let cell_m = self.cell_m(table, warnings)?;
        let scale = if table.positive == "down" { -table.scale } else { table.scale };
        self.values.iter_mut().for_each(|value| *value = (f64::from(*value) * scale + table.offset_m) as f32);
        let missing = self.values.iter().filter(|value| value.is_nan()).count();
        if missing > 0 {
            warnings.push(format!("cells with no data ({missing}) are filled in from those around them"));
        }
        Ok(Heightmap::checked(self.size, cell_m, self.values)?)
    }

    fn cell_m(&self, table: &Terrain, warnings: &mut Vec<String>) -> std::result::Result<DVec2, Fault> {
        if table.cell_m > 0.0 {
            return Ok(DVec2::splat(table.cell_m));
        }
        let cell = self
            .cell
            .ok_or("does not say how wide its cells are; set `terrain.cell_m`, and its heights with `terrain.scale`")?;
        let unit = match (table.cell_unit.as_str(), self.unit) {
            ("metres", _) => Unit::Length(1.0),
            ("degrees", _) => Unit::Degrees,
            (_, Some(unit)) => unit,
            _ => self.guess_unit(cell, warnings),
        };
        match unit {
            Unit::Length(metres) => Ok(cell * metres),
            Unit::Degrees if self.centre.y.abs() < 90.0 => {
                Ok(cell * METRES_PER_DEGREE * dvec2(libm::cos(self.centre.y.to_radians()), 1.0))
            }
            Unit::Degrees => {
                Err(format!("is not in degrees: its middle would be at latitude {}", self.centre.y).into())
            }
        }
    }

    fn guess_unit(&self, cell: DVec2, warnings: &mut Vec<String>) -> Unit {
        let span = cell * self.size.as_dvec2();
        let on_globe = (self.centre.abs() + span / 2.0 - cell).cmple(dvec2(360.0, 90.0)).all();
        if on_globe && cell.max_element() < FINEST_IN_METRES {
            return Unit::Degrees;
        }
        // A grid that starts at 0, 0 is almost always a local one.
        if on_globe && cell.max_element() <= 1.0 && (self.centre - span / 2.0).abs().cmpgt(cell).any() {
            warnings
                .push(format!("cells of {} are taken as metres; if they are degrees, set `terrain.cell_unit`", cell.x));
        }
        Unit::Length(1.0)
    }
}
