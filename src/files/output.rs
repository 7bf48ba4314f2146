//! Writes a file whole or not at all, and a stream in place.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{folder_of, ledger};
use crate::{Error, Result};

/// Linux follows no more than this.
const MAX_LINKS: usize = 40;

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// `path`, and each link's target in turn. The last need not exist.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// True for `-`, a pipe, a device, and a descriptor such as `/dev/stdout`, even one that leads to a file.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = folder_of(&link).canonicalize().unwrap_or_default();
        folder.ends_with("fd") && (folder.starts_with("/dev") || folder.starts_with("/proc"))
    };
    is_standard_output(path)
        || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
        || links_from(path).any(is_descriptor)
}

/// Refuses a path at which no file can be made, and a file that must stay.
pub(crate) fn check(path: &Path) -> Result<()> {
    let (folder, refusal) = (folder_of(path), |cause: String| Err(Error::input(path.display(), cause)));
    if is_standard_output(path) {
        Ok(())
    } else if !folder.is_dir() {
        refusal(format!("the folder {} does not exist", folder.display()))
    } else if path.is_dir() {
        refusal("is a folder".to_owned())
    } else if let Some(input) = ledger::input_at(path) {
        refusal(format!("would replace {}, which is an input of this command; write to another file", input.display()))
    } else if !is_stream(path) && path.metadata().is_ok_and(|about| about.permissions().readonly()) {
        refusal("is read-only, so it stays as it is".to_owned())
    } else {
        Ok(())
    }
}

/// Writes beside `path` and renames, so that a failure leaves any old file as it was.
pub(crate) fn write(path: &Path, write: impl FnOnce(&mut Writer<'_>) -> io::Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    let written = {
        let mut writer = draft.writer();
        write(&mut writer).and_then(|()| writer.flush())
    };
    written.map_err(|cause| Error::unwritten(path.display(), &cause))?;
    draft.commit()
}

pub(crate) type Writer<'a> = BufWriter<&'a mut File>;

/// A file that takes its place only once it is whole. A stream gets one too, since encoders seek.
pub(crate) struct Draft {
    pub file: NamedTempFile,
    path: PathBuf,
    /// What it is renamed to. A stream has none.
    target: Option<PathBuf>,
    _listed: Listed,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        check(path)?;
        // Renaming onto a link would replace the link instead of its file.
        let target = links_from(path).last().filter(|_| !is_stream(path));
        let folder = target.as_deref().map_or_else(std::env::temp_dir, |target| folder_of(target).to_owned());
        let (file, _listed) = Listed::draft_in(&folder).map_err(|cause| Error::unwritten(path.display(), &cause))?;
        Ok(Self { file, path: path.to_owned(), target, _listed })
    }

    /// It must be flushed.
    pub fn writer(&mut self) -> Writer<'_> {
        BufWriter::new(self.file.as_file_mut())
    }

    pub fn commit(self) -> Result<()> {
        // Filling it may have read more inputs.
        check(&self.path)?;
        match &self.target {
            Some(target) => rename(self.file, target),
            None => pour(&self.file, &self.path),
        }
        .map_err(|cause| Error::unwritten(self.path.display(), &cause))
    }
}

fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    let _held = ledger::drafts();
    draft.persist(target)?;
    Ok(())
}

fn pour(draft: &NamedTempFile, stream: &Path) -> io::Result<()> {
    let mut out: Box<dyn Write> = match is_standard_output(stream) {
        true => Box::new(io::stdout().lock()),
        false => Box::new(OpenOptions::new().append(true).open(stream)?),
    };
    io::copy(&mut draft.reopen()?, &mut out)?;
    out.flush()
}

/// A draft's place in the ledger.
struct Listed(PathBuf);

impl Listed {
    fn draft_in(folder: &Path) -> io::Result<(NamedTempFile, Self)> {
        let mut drafts = ledger::drafts();
        let draft = tempfile::Builder::new().prefix(".waterline").make_in(folder, |draft| File::create_new(draft))?;
        let listed = Self(draft.path().to_owned());
        drafts.push(listed.0.clone());
        Ok((draft, listed))
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        let mut drafts = ledger::drafts();
        // Already gone if it was renamed.
        let _ = std::fs::remove_file(&self.0);
        drafts.retain(|draft| *draft != self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sea.toml");
        std::fs::write(&path, "old").unwrap();
        let error = write(&path, |file| {
            file.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        })
        .unwrap_err();
        assert!(error.to_string().contains("sea.toml") && !error.is_bad_input());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_before_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("real", &link).unwrap();
        for text in ["first", "second"] {
            write(&link, |file| file.write_all(text.as_bytes())).unwrap();
            assert!(link.is_symlink() && std::fs::read_to_string(folder.path().join("real")).unwrap() == text);
        }
    }
}
