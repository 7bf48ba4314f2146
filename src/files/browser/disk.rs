//! The files that a page has been given. A browser tells of no folders, so each is known by its name alone.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::ledger::locked;
use super::name_of;

pub(crate) type File = Cursor<Arc<[u8]>>;
/// A hash of a file's bytes.
pub(crate) type Stamp = u64;

type Files = BTreeMap<String, (Stamp, Arc<[u8]>)>;

static FILES: Mutex<Files> = Mutex::new(BTreeMap::new());

fn key_of(path: &Path) -> String {
    name_of(path).to_lowercase()
}

pub(crate) fn put(path: &Path, bytes: &[u8]) {
    locked(&FILES).insert(key_of(path), (xxhash_rust::xxh3::xxh3_64(bytes), bytes.into()));
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    let missing = || {
        io::Error::new(
            io::ErrorKind::NotFound,
            "has not been opened here; pick or drop it together with the file that names it",
        )
    };
    locked(&FILES).get(&key_of(path)).map(|(_, bytes)| Cursor::new(bytes.clone())).ok_or_else(missing)
}

pub(crate) fn is_file(path: &Path) -> bool {
    stamp_and_length(path).is_some()
}

pub(crate) fn stamp_and_length(path: &Path) -> Option<(Stamp, u64)> {
    locked(&FILES).get(&key_of(path)).map(|(stamp, bytes)| (*stamp, bytes.len() as u64))
}

pub(crate) fn identity(path: &Path) -> Option<PathBuf> {
    Some(key_of(path).into())
}

pub(crate) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    locked(&FILES).keys().map(|name| folder.join(name)).collect()
}
