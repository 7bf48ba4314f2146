//! Why a terrain's file is refused, and the command that would convert it.

use std::path::Path;

use glam::UVec2;

use super::super::heightmap::{MAX_CELLS, check_size};
use crate::Error;

/// What is wrong with a file.
pub(super) enum Fault {
    /// A line, where that means anything, and what is wrong there.
    Wrong(Option<u64>, String),
    /// It is valid but not read here, and `gdal_translate` converts it with these options.
    Foreign(String, String),
    /// It already names its place.
    Placed(Error),
}

impl Fault {
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::Wrong(Some(line), cause.into())
    }

    pub fn foreign(cause: impl Into<String>) -> Self {
        Self::Foreign(cause.into(), "-b 1 -ot Float32".to_owned())
    }

    pub fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Wrong(Some(line), cause) => Error::input(format!("{}:{line}", path.display()), cause),
            Self::Wrong(None, cause) => Error::input(path.display(), cause),
            Self::Foreign(cause, options) => {
                Error::input(path.display(), format!("{cause}. {}", conversion("gdal_translate", &options, path)))
            }
            Self::Placed(error) => error,
        }
    }
}

impl<T: std::fmt::Display> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self::Wrong(None, cause.to_string())
    }
}

/// The line that makes a readable GeoTIFF of `path`.
pub(super) fn conversion(program: &str, options: &str, path: &Path) -> String {
    let converted = path.with_extension("converted.tif");
    format!("Convert it with: {program} {options} \"{}\" \"{}\"", path.display(), converted.display())
}

/// For a reader to call before it sets memory aside.
pub(super) fn size_of_grid(columns: u64, rows: u64) -> std::result::Result<UVec2, Fault> {
    match check_size(columns, rows) {
        Ok(()) => Ok(UVec2::new(columns as u32, rows as u32)),
        Err(cause) if columns.min(rows) < 2 => Err(cause.into()),
        Err(cause) if columns > rows => Err(Fault::Foreign(cause, format!("-r average -outsize {MAX_CELLS} 0"))),
        Err(cause) => Err(Fault::Foreign(cause, format!("-r average -outsize 0 {MAX_CELLS}"))),
    }
}
