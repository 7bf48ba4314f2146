//! Reading users' files, and writing files whole or not at all.

pub(crate) mod cell;
#[cfg_attr(target_family = "wasm", path = "browser/disk.rs")]
pub(crate) mod disk;
pub(crate) mod ledger;
pub(crate) mod lines;
#[cfg_attr(target_family = "wasm", path = "browser/output.rs")]
pub(crate) mod output;
pub(crate) mod table;
pub(crate) mod units;

use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

/// Every input is opened here, so that no command can write over one.
pub(crate) fn open(path: &Path) -> Result<disk::File> {
    ledger::note_input(path);
    disk::open(path).map_err(|cause| Error::input(path.display(), cause))
}

/// Tells one state of a file from another, without reading it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Version {
    pub path: PathBuf,
    stamp_and_length: Option<(disk::Stamp, u64)>,
}

impl Version {
    pub fn of(path: PathBuf) -> Self {
        Self { stamp_and_length: disk::stamp_and_length(&path), path }
    }

    /// A hash of the file's bytes, which is the same for any copy of it.
    pub fn contents_hash(&self) -> Result<u64> {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        std::io::copy(&mut open(&self.path)?, &mut hasher).map_err(|cause| Error::input(self.path.display(), cause))?;
        if *self != Self::of(self.path.clone()) {
            return Err(Error::input(self.path.display(), "has changed since it was read"));
        }
        Ok(hasher.digest())
    }
}

/// Bytes as UTF-8 text, with a byte-order mark obeyed and removed.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

/// All of `bytes`, which came from `path`.
pub(crate) fn read_bytes(bytes: impl Read, path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let (limit, mut all) = (limit_mb << 20, Vec::new());
    bytes.take(limit + 1).read_to_end(&mut all).map_err(|cause| Error::input(path.display(), cause))?;
    if all.len() as u64 > limit {
        return Err(Error::input(path.display(), too_large(limit_mb)));
    }
    Ok(all)
}

/// All the text of `bytes`, which came from `path`.
pub(crate) fn read_text(bytes: impl Read, path: &Path, limit_mb: u64) -> Result<String> {
    String::from_utf8(read_bytes(decoded(bytes), path, limit_mb)?).map_err(|cause| Error::input(path.display(), cause))
}

pub(crate) fn too_large(limit_mb: u64) -> String {
    format!("is larger than the limit of {limit_mb} MB")
}

/// What follows the last point of a file's name, in lower case.
pub(crate) fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that another file names. A name that was written on Windows may have backslashes.
pub(crate) fn named_in(folder: &Path, name: &str) -> PathBuf {
    let literal = folder.join(name);
    if name.contains('\\') && !literal.exists() { folder.join(name.replace('\\', "/")) } else { literal }
}

/// A path to a file with forward slashes, relative unless the two have nothing in common but the root.
pub(crate) fn way_from(folder: &Path, file: &Path) -> String {
    let [folder, file] = [folder, file]
        .map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned()));
    let shared = folder.ancestors().filter(|above| above.parent().is_some());
    let way = shared
        .enumerate()
        .find_map(|(ups, above)| Some(PathBuf::from_iter([".."].repeat(ups)).join(file.strip_prefix(above).ok()?)));
    way.unwrap_or(file).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_refused_at_the_limit() {
        let error = read_text(std::io::repeat(b'a'), Path::new("big"), 1).unwrap_err();
        assert_eq!(error.to_string(), "big: is larger than the limit of 1 MB");
    }
}
