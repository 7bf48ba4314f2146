//! Reading users' text files, and writing files whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::input(path.display(), cause))
}

/// Tells one state of a file from another, without reading it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Version {
    pub path: PathBuf,
    changed_and_length: Option<(SystemTime, u64)>,
}

impl Version {
    pub fn of(path: PathBuf) -> Self {
        Self { changed_and_length: path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok(), path }
    }
}

/// Bytes as UTF-8 text, with a byte-order mark obeyed and removed.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

/// All the text of `bytes`, which came from `path`.
pub(crate) fn read_text(bytes: impl Read, path: &Path, limit_mb: u64) -> Result<String> {
    let limit = limit_mb << 20;
    let mut text = Vec::new();
    decoded(bytes).take(limit + 1).read_to_end(&mut text).map_err(|cause| Error::input(path.display(), cause))?;
    if text.len() as u64 > limit {
        return Err(Error::input(path.display(), format!("is larger than the limit of {limit_mb} MB")));
    }
    String::from_utf8(text).map_err(|cause| Error::input(path.display(), cause))
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A relative path to a file, unless the two have nothing in common but the root.
pub(crate) fn way_from(folder: &Path, file: &Path) -> PathBuf {
    let [folder, file] = [folder, file]
        .map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned()));
    let shared = folder.ancestors().filter(|above| above.parent().is_some());
    let way = shared
        .enumerate()
        .find_map(|(ups, above)| Some(PathBuf::from_iter([".."].repeat(ups)).join(file.strip_prefix(above).ok()?)));
    way.unwrap_or(file)
}

/// Refuses a path at which no file can be made.
pub(crate) fn check_output(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(Error::input(path.display(), format!("the folder {} does not exist", folder.display())));
    }
    if path.is_dir() {
        return Err(Error::input(path.display(), "is a folder"));
    }
    Ok(())
}

/// Writes beside `path` and renames, so that a failure leaves any old file as it was.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    replace(path, |draft| {
        let mut writer = BufWriter::new(draft.as_file());
        write(&mut writer)?;
        writer.flush()
    })
}

/// The same, for a writer that needs the draft's own path.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&tempfile::NamedTempFile) -> io::Result<()>) -> Result<()> {
    check_output(path)?;
    // Renaming onto a link would replace the link instead of its file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let attempt = || -> io::Result<()> {
        let draft = tempfile::Builder::new()
            .prefix(".waterline")
            .make_in(folder_of(&target), |draft| File::create_new(draft))?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(&draft)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    attempt().map_err(|cause| Error::machine(format!("cannot write {}: {cause}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sea.toml");
        std::fs::write(&path, "old").unwrap();
        let error = write_atomically(&path, |file| {
            file.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        })
        .unwrap_err();
        assert!(error.to_string().contains("sea.toml") && !error.is_bad_input());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn endless_input_is_refused_at_the_limit() {
        let error = read_text(io::repeat(b'a'), Path::new("big"), 1).unwrap_err();
        assert_eq!(error.to_string(), "big: is larger than the limit of 1 MB");
    }
}
