//! Reads a user's heights, as their file and those beside it declare them.

mod ascii;
mod crs;
mod declared;
mod fault;
mod gdal_xml;
mod geokeys;
mod geotiff;
mod horizontal;
mod placing;
mod png;
mod raster;
mod sidecars;
#[cfg(test)]
mod tests;
mod tiff_samples;
mod wkt;
mod xyz;

use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use super::Heightmap;
use crate::{Result, files};
pub(crate) use declared::Stated;
use fault::Fault;
use raster::Raster;
pub(super) use sidecars::paths_beside;

/// Past this, a value is some program's mark for no data, declared or not.
const LARGEST_VALUE: f32 = 1e30;
/// An ESRI grid's header lies within this much of its file.
const HEADER_BYTES: u64 = 1 << 16;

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
