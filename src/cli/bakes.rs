//! Keeps coasts' bakes on the disk, for the commands and the viewer. Nothing fails for want of them.

use std::cmp::Reverse;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::files::{Version, output};
use crate::sea::coast::Progress;
use crate::{Preset, Result, Sea};

const MOST_BYTES: u64 = 1_000_000_000;
const ENDING: &str = "waterline-bake";

/// A folder of bakes, which holds no more than so many bytes of them.
pub(crate) struct Bakes(Option<PathBuf>, u64);

impl Bakes {
    /// In `WATERLINE_CACHE`, or else in the user's cache. If that variable is empty, none are kept.
    pub fn of_user() -> Self {
        let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("waterline"));
        let folder = std::env::var_os("WATERLINE_CACHE").map(PathBuf::from).or_else(usual);
        Self(folder.filter(|folder| !folder.as_os_str().is_empty() && !cfg!(test)), MOST_BYTES)
    }

    /// As `Sea::build`. An edit to the waves over `old`'s own land is not worth keeping.
    pub fn sea(&self, preset: &Preset, old: Option<&Sea>, progress: Progress<'_>) -> Result<Sea> {
        let (open, key) = Sea::before_baking(preset, old);
        let (old, path) = (old.unwrap_or(&open), key.and_then(|key| self.path_of(key)));
        if let Some(sea) = path.as_ref().and_then(|path| read(path, preset, old)) {
            return sea;
        }
        let sea = Sea::build(preset, None, Some(old), progress)?;
        let land_of = |sea: &Sea| sea.coast.as_ref().map(|coast| std::sync::Arc::as_ptr(&coast.land));
        if let Some(path) = path.filter(|_| land_of(&sea) != land_of(old)) {
            self.keep(&sea, &path);
        }
        Ok(sea)
    }

    /// Another build of the program may bake otherwise, so it has other names.
    fn path_of(&self, key: u64) -> Option<PathBuf> {
        let program = format!("{:?}", Version::of(std::env::current_exe().ok()?));
        let name = xxhash_rust::xxh3::xxh3_64_with_seed(program.as_bytes(), key);
        Some(self.0.as_ref()?.join(format!("{name:016x}.{ENDING}")))
    }

    /// Those that were least lately used make room.
    fn keep(&self, sea: &Sea, path: &Path) -> Option<()> {
        let (bake, folder) = (sea.bake().ok()?, path.parent()?);
        let mut room = self.1.checked_sub(bake.len() as u64)?;
        std::fs::create_dir_all(folder).ok()?;
        let ours = folder.read_dir().ok()?.flatten().filter(|file| file.path().extension() == Some(ENDING.as_ref()));
        let mut kept = Vec::from_iter(ours.filter_map(|file| Some((file.metadata().ok()?, file.path()))));
        kept.sort_by_key(|(about, _)| Reverse(about.modified().ok()));
        for (about, file) in kept {
            match room.checked_sub(about.len()) {
                Some(left) => room = left,
                None => drop(std::fs::remove_file(file)),
            }
        }
        output::write(path, |file| file.write_all(&bake)).ok()
    }
}

/// None if the file is missing, stale or damaged.
fn read(path: &Path, preset: &Preset, old: &Sea) -> Option<Result<Sea>> {
    let sea = Sea::unbaked(preset, Some(old), &std::fs::read(path).ok()?).ok()?.retuned_at_once(preset)?;
    let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    Some(sea)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::Time;
    use crate::testing::preset;

    #[test]
    fn a_coast_is_baked_once_unless_its_bake_is_damaged_and_the_oldest_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let (ground, cache) = (folder.path().join("slope.asc"), folder.path().join("cache"));
        let heights = String::from_iter((0..400).map(|cell| format!("{} ", cell % 20 - 15)));
        std::fs::write(&ground, "ncols 20\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 20\n".to_owned() + &heights)
            .unwrap();
        // Whether it was baked, and its water.
        let open = |most_bytes: u64, level_m: i32| {
            let (mut coast, is_baked) =
                (preset("breeze", &[&format!("water.level_m={level_m}")]), AtomicBool::new(false));
            coast.name_file("terrain.file", &ground).unwrap();
            let sea = Bakes(Some(cache.clone()), most_bytes).sea(&coast, None, &|done| {
                is_baked.fetch_or(done < 0.5, Relaxed);
            });
            (is_baked.into_inner(), sea.unwrap().at(Time::ZERO).sample_at(glam::DVec2::X * 70.0))
        };
        let files = || Vec::from_iter(cache.read_dir().unwrap().map(|file| file.unwrap().path()));
        let (first, bake) = (open(MOST_BYTES, 0), files().remove(0));
        assert_eq!([true, false], [first.0, open(MOST_BYTES, 0).0]);
        assert_eq!(open(MOST_BYTES, 0).1, first.1);

        let room_for_two = bake.metadata().unwrap().len() * 5 / 2;
        std::fs::write(&bake, "damaged").unwrap();
        assert_eq!(open(MOST_BYTES, 0), first);

        std::fs::write(cache.join("notes.txt"), vec![0; room_for_two as usize]).unwrap();
        let baked = [1, 0, 2, 0, 1].map(|level_m| open(room_for_two, level_m).0);
        assert_eq!((baked, files().len()), ([true, false, true, false, true], 3));
        assert!(cache.join("notes.txt").exists());
    }
}
