//! Builds a camera path's file, one view at a time.

use std::path::Path;

use crate::import::camera_path::{CameraPath, NUMBERS, numbers_of};
use crate::{Camera, Error, Preset, Result, Time, files};

/// Adds a view to a file, which is made if it is absent. A time that is not after the file's last
/// is put 2 s after that. Gives the time that was written.
pub(super) fn append(path: &Path, preset: &Preset, time: Time, camera: Camera) -> Result<Time> {
    let header = format!("t,{}", NUMBERS.join(","));
    let (mut text, mut time) = (header.clone(), time);
    if path.exists() {
        text = files::read_text(files::open(path)?, path, 64)?;
        if !text.lines().any(|line| line == header) {
            return Err(Error::input(path.display(), format!("can be added to only if its header is {header}")));
        }
        let [_, last] = CameraPath::load(path, preset, camera)?.span().unwrap_or_default();
        time = if time > last { time } else { last + Time::from_secs(2) };
    }
    let row = numbers_of(camera).map(|number| format!("{number:.3}")).join(",");
    files::output::write(path, |file| {
        std::io::Write::write_all(file, format!("{}\n{},{row}\n", text.trim_end(), time.as_secs()).as_bytes())
    })?;
    Ok(time)
}
