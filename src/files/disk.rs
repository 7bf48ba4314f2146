//! Where users' files are. A browser has `browser/disk.rs` in its place.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) type File = std::fs::File;
/// When a file was last changed.
pub(crate) type Stamp = SystemTime;

pub(super) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn stamp_and_length(path: &Path) -> Option<(Stamp, u64)> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// The same for every way to one file.
pub(crate) fn identity(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

pub(crate) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
