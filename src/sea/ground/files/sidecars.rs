//! The files that GIS programs put beside a grid: `.aux.xml`, `.prj`, a world file and `.msk`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use glam::{DMat2, dvec2};

use super::crs;
use super::declared::Declared;
use super::fault::Fault;
use super::gdal_xml;
use super::geotiff;
use super::placing::Placing;
use super::raster::Raster;
use crate::files;

const MAX_TEXT_MB: u64 = 16;

struct Sidecars {
    auxiliary: Option<PathBuf>,
    system: Option<PathBuf>,
    world: Option<PathBuf>,
    mask: Option<PathBuf>,
}

impl Sidecars {
    fn of(path: &Path) -> Self {
        let found = |endings: &[&str], with: fn(&Path, String) -> PathBuf| {
            let spellings = endings.iter().flat_map(|ending| [(*ending).to_owned(), ending.to_uppercase()]);
            spellings.map(|ending| with(path, ending)).find(|beside| files::disk::is_file(beside) && beside != path)
        };
        let world: &[&str] = match files::ending_of(path).as_str() {
            "png" => &["pgw", "pngw", "wld"],
            "tif" | "tiff" => &["tfw", "tifw", "tiffw", "wld"],
            _ => &[],
        };
        Self {
            auxiliary: found(&["aux.xml"], Path::with_added_extension),
            system: found(&["prj"], Path::with_extension),
            world: found(world, Path::with_extension),
            mask: found(&["msk"], Path::with_added_extension),
        }
    }
}

/// Those that are there. A change to any changes the ground.
pub(crate) fn paths_beside(path: &Path) -> impl Iterator<Item = PathBuf> {
    let Sidecars { auxiliary, system, world, mask } = Sidecars::of(path);
    [auxiliary, system, world, mask].into_iter().flatten()
}

/// In GDAL's order: the `.aux.xml` corrects the file, and the others fill in what it lacks.
pub(super) fn apply(path: &Path, mut raster: Raster) -> Result<Raster, Fault> {
    let beside = Sidecars::of(path);
    let declared_in = |path: Option<PathBuf>, parse: fn(&str) -> Result<Declared, Fault>| {
        let Some(path) = path else { return Ok(Declared::default()) };
        let text = files::open(&path).and_then(|file| files::read_text(file, &path, MAX_TEXT_MB));
        text.and_then(|text| parse(&text).map_err(|fault| fault.in_file(&path))).map_err(Fault::Placed)
    };
    raster.declared = declared_in(beside.auxiliary, gdal_xml::of_sidecar)?
        .or(raster.declared)
        .or(declared_in(beside.system, |text| Ok(crs::of_text(text)))?)
        .or(declared_in(beside.world, of_world_file)?);
    if let Some(path) = beside.mask {
        let file = BufReader::new(files::open(&path).map_err(Fault::Placed)?);
        geotiff::apply_mask_file(file, &mut raster).map_err(|fault| Fault::Placed(fault.in_file(&path)))?;
    }
    Ok(raster)
}

/// The two steps, and then the first cell's centre.
fn of_world_file(text: &str) -> Result<Declared, Fault> {
    let numbers: Option<Vec<f64>> = text.split_whitespace().map(files::cell::number_in).collect();
    let Some(&[a, d, b, e, east, north]) = numbers.as_deref() else {
        return Err("is not a world file, which has six numbers".into());
    };
    let steps = DMat2::from_cols_array(&[a, d, b, e]);
    let placing = Placing { corner: dvec2(east, north) - steps * dvec2(0.5, 0.5), steps };
    Ok(Declared { placing: Some(placing), ..Declared::default() })
}
