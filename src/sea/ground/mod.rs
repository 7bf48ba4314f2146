//! Land and seabed, everywhere. Its twin is `shaders/sea/ground.wesl`.

mod archipelago;
mod files;
mod heightmap;
pub(super) mod relief;
mod surround;
#[cfg(test)]
mod tests;

use glam::{DVec2, Vec2};

use super::lattice::Grid;
use super::math::hash_of_shown;
use super::spectral::cascade::Place;
use crate::files::Version;
use crate::preset::tables::{Root, Terrain};
use crate::{Preset, Result};
pub use heightmap::Heightmap;

/// Past the heightmap's edge, the surround takes over across this many of its own cells.
const SEAM_CELLS: f64 = 3.0;

/// Everything that decides the heights, before rivers carve them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Source {
    Archipelago {
        seed: u64,
        size_m: f64,
        hills_m: f64,
    },
    /// The file, those beside it, and the keys that say how to read it.
    File(Version, Vec<Version>, files::Stated),
    Memory(Heightmap),
}

impl Source {
    /// Heights from a program take the place of the preset's.
    pub fn of(preset: &Preset, given: Option<&Heightmap>) -> Option<Self> {
        if let Some(heights) = given {
            return Some(Self::Memory(heights.clone()));
        }
        let table = preset.values.all::<Terrain>().next()?;
        Some(match preset.terrain_file() {
            Some(path) => {
                let beside = files::paths_beside(&path).map(Version::of).collect();
                Self::File(Version::of(path), beside, files::Stated::in_preset(preset))
            }
            None => {
                let seed = preset.values.one::<Root>().seed as u64;
                Self::Archipelago { seed, size_m: 1000.0 * table.size_km, hills_m: table.hills_m }
            }
        })
    }

    /// The same for the same heights on any machine.
    pub fn key(&self) -> Result<u64> {
        Ok(match self {
            Self::Archipelago { .. } => hash_of_shown(self),
            Self::File(file, beside, stated) => {
                let contents: Result<Vec<_>> = [file].into_iter().chain(beside).map(Version::contents_hash).collect();
                hash_of_shown(&(contents?, crate::files::name_of(&file.path), stated))
            }
            Self::Memory(heights) => heights.hash(),
        })
    }

    /// The heights, and any warnings about them.
    pub fn load(&self) -> Result<(Heightmap, Vec<String>)> {
        match self {
            Self::Archipelago { seed, size_m, hills_m } => {
                Ok((archipelago::raise(*seed, *size_m, *hills_m), Vec::new()))
            }
            // The readers would double the size of a module that has no files.
            Self::File(version, ..) if cfg!(all(target_family = "wasm", not(feature = "app"))) => Err(
                crate::Error::input(version.path.display(), "cannot be read here; give the sea its ground from memory"),
            ),
            Self::File(version, _, stated) => files::read(&version.path, stated),
            Self::Memory(heights) => Ok((heights.clone(), Vec::new())),
        }
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ground {
    #[serde(with = "heightmap::Saved")]
    pub heightmap: Heightmap,
    /// Coarse heights that carry the heightmap's edge on, far past it.
    pub surround: Grid<f32>,
    /// No slope is steeper.
    pub steepest_slope: f64,
}

impl Ground {
    /// The sea stands at `level_m`, and is `open_depth_m` deep far from land.
    pub fn new(heightmap: Heightmap, level_m: f64, open_depth_m: f64) -> Self {
        let rise_m = |apart: usize| {
            let pairs = heightmap.heights_m.iter().zip(&heightmap.heights_m[apart..]).enumerate();
            let beside = pairs.filter(|(index, _)| apart > 1 || (index + 1) % heightmap.size.x as usize != 0);
            f64::from(beside.map(|(_, (a, b))| (a - b).abs()).fold(0.0, f32::max))
        };
        // A monotone cubic is at most twice as steep as its chord. The surround and a river's banks have slopes too.
        let steepest_slope =
            2.0 * (DVec2::new(rise_m(1), rise_m(heightmap.size.x as usize)) / heightmap.cell_m).length() + 1.0;
        Self { surround: surround::extend(&heightmap, level_m, open_depth_m), steepest_slope, heightmap }
    }

    pub fn seam_m(&self) -> f64 {
        SEAM_CELLS * self.surround.lattice.spacing_m()
    }

    pub fn ground_at(&self, point: DVec2) -> f32 {
        let past_m = (point.abs() - self.heightmap.reach_m()).max(DVec2::ZERO).as_vec2();
        if past_m == Vec2::ZERO {
            return self.heightmap.heightmap_height(point);
        }
        let (beyond, t) = (self.surround.read(Place::of(point)), (past_m.length() / self.seam_m() as f32).min(1.0));
        let kept = 1.0 - t * t * (3.0 - 2.0 * t);
        if kept > 0.0 { beyond + (self.heightmap.heightmap_height(point) - beyond) * kept } else { beyond }
    }
}
