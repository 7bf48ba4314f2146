//! In a browser, a file that is written waits in memory to be offered as a download.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::ledger::locked;
use super::{disk, ending_of, name_of};
use crate::{Error, Result};

pub(crate) type Writer<'a> = &'a mut Cursor<Vec<u8>>;

/// Each one's name and bytes.
pub(crate) static WRITTEN: Mutex<Vec<(String, Vec<u8>)>> = Mutex::new(Vec::new());

pub(crate) fn is_stream(_: &Path) -> bool {
    false
}

pub(crate) fn check(path: &Path) -> Result<()> {
    path.file_name().map(drop).ok_or_else(|| Error::input(path.display(), "is not the name of a file"))
}

pub(crate) fn write(path: &Path, write: impl FnOnce(&mut Writer<'_>) -> io::Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    write(&mut draft.writer()).map_err(|cause| Error::unwritten(path.display(), &cause))?;
    draft.commit()
}

pub(crate) struct Draft(PathBuf, Cursor<Vec<u8>>);

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        check(path).map(|()| Self(path.to_owned(), Cursor::default()))
    }

    pub fn writer(&mut self) -> Writer<'_> {
        &mut self.1
    }

    pub fn commit(self) -> Result<()> {
        // A render reads the preset that was saved for it. Pictures would only fill the memory.
        if ending_of(&self.0) == "toml" {
            disk::put(&self.0, self.1.get_ref());
        }
        locked(&WRITTEN).push((name_of(&self.0), self.1.into_inner()));
        Ok(())
    }
}
