//! Reads a user's heights, as their file and those beside it declare them.

mod ascii;
mod crs;
mod declared;
mod gdal_xml;
mod geokeys;
mod geotiff;
mod placing;
mod png;
mod sidecars;
#[cfg(test)]
mod tests;
mod tiff_samples;
mod wkt;
mod xyz;

use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use glam::UVec2;

use super::Heightmap;
use super::heightmap::{MAX_CELLS, check_size};
use crate::{Error, Result, files};
use declared::Declared;
pub(crate) use declared::Stated;
pub(super) use sidecars::paths_beside;

/// Past this, a value is some program's mark for no data, declared or not.
const LARGEST_VALUE: f32 = 1e30;
/// An ESRI grid's header lies within this much of its file.
const HEADER_BYTES: u64 = 1 << 16;

/// A file's values as they are written, row by row. No data is NaN.
struct Raster {
    size: UVec2,
    values: Vec<f32>,
    declared: Declared,
}

/// What is wrong with a file.
enum Fault {
    /// A line, where that means anything, and what is wrong there.
    Wrong(Option<u64>, String),
    /// It is valid but not read here, and `gdal_translate` converts it with these options.
    Foreign(String, String),
    /// It already names its place.
    Placed(Error),
}

impl Fault {
    fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::Wrong(Some(line), cause.into())
    }

    fn foreign(cause: impl Into<String>) -> Self {
        Self::Foreign(cause.into(), "-b 1 -ot Float32".to_owned())
    }

    fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Wrong(Some(line), cause) => Error::input(format!("{}:{line}", path.display()), cause),
            Self::Wrong(None, cause) => Error::input(path.display(), cause),
            Self::Foreign(cause, options) => {
                Error::input(path.display(), format!("{cause}. {}", conversion("gdal_translate", &options, path)))
            }
            Self::Placed(error) => error,
        }
    }
}

impl<T: std::fmt::Display> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self::Wrong(None, cause.to_string())
    }
}

/// The line that makes a readable GeoTIFF of `path`.
fn conversion(program: &str, options: &str, path: &Path) -> String {
    let converted = path.with_extension("converted.tif");
    format!("Convert it with: {program} {options} \"{}\" \"{}\"", path.display(), converted.display())
}

/// For a reader to call before it sets memory aside.
fn size_of_grid(columns: u64, rows: u64) -> std::result::Result<UVec2, Fault> {
    match check_size(columns, rows) {
        Ok(()) => Ok(UVec2::new(columns as u32, rows as u32)),
        Err(cause) if columns.min(rows) < 2 => Err(cause.into()),
        Err(cause) if columns > rows => Err(Fault::Foreign(cause, format!("-r average -outsize {MAX_CELLS} 0"))),
        Err(cause) => Err(Fault::Foreign(cause, format!("-r average -outsize 0 {MAX_CELLS}"))),
    }
}

pub(super) fn read(path: &Path, stated: &Stated) -> Result<(Heightmap, Vec<String>)> {
    let mut warnings = Vec::new();
    let heightmap = read_raster(path, &mut warnings)
        .and_then(|raster| sidecars::apply(path, raster))
        .and_then(|raster| raster.in_metres(stated, &mut warnings))
        .map_err(|fault| fault.in_file(path))?;
    Ok((heightmap, warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect()))
}

fn read_raster(path: &Path, warnings: &mut Vec<String>) -> std::result::Result<Raster, Fault> {
    let file = files::open(path).map_err(Fault::Placed)?;
    match files::ending_of(path).as_str() {
        "png" => png::read(BufReader::new(file), warnings),
        "tif" | "tiff" | "gtiff" | "geotiff" => geotiff::read(BufReader::new(file)),
        _ => {
            let (mut text, mut start) = (files::decoded(file), Vec::new());
            text.by_ref().take(HEADER_BYTES).read_to_end(&mut start)?;
            if start.contains(&0) {
                return Err(Fault::foreign(xyz::UNKNOWN_FORMAT));
            }
            let is_esri = start.windows(5).any(|word| word.eq_ignore_ascii_case(b"ncols"));
            let text = BufReader::with_capacity(1 << 16, Cursor::new(start).chain(text));
            if is_esri { ascii::read(text) } else { xyz::read(text, path) }
        }
    }
}

impl Raster {
    fn in_metres(mut self, stated: &Stated, warnings: &mut Vec<String>) -> std::result::Result<Heightmap, Fault> {
        let steps_m = self.declared.steps_m(self.size, stated)?;
        let (scale, offset_m) = self.declared.scale_and_offset_m(stated, warnings)?;
        let no_data = self.declared.no_data.map_or(f32::NAN, |value| value as f32);
        for value in &mut self.values {
            let is_missing = *value == no_data || value.abs() > LARGEST_VALUE;
            *value = if is_missing { f32::NAN } else { (f64::from(*value) * scale + offset_m) as f32 };
        }
        let missing = self.values.iter().filter(|value| value.is_nan()).count();
        if missing > 0 {
            warnings.push(format!("cells with no data ({missing}) are filled in from those around them"));
        }
        let (size, cell_m, heights_m) = placing::north_up(self.size, steps_m, self.values)?;
        Ok(Heightmap::checked(size, cell_m, heights_m)?)
    }
}
