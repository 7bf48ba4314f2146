//! Which frames a command makes, and what their files are called.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::arguments::{When, number_within};
use crate::files::output;
use crate::{Error, Preset, Result, Time};

const MAX_FRAMES: i64 = 10_000_000;
/// So many frames' files are checked before any is drawn. The rest are checked in their turn.
const CHECKED_AHEAD: usize = 100_000;

#[derive(clap::Args)]
pub(super) struct Sequence {
    /// Seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true)]
    time: When,
    /// Frames from A up to but not including B. Frame k is at T + k/fps, and #### in FILE becomes k
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = frames)]
    frames: Option<Range<i64>>,
    /// Frames a second, as a number or as a ratio such as 24000/1001
    #[arg(long, value_name = "N", default_value = "30", value_parser = rate)]
    pub fps: Rate,
}

/// So many frames in so many seconds.
#[derive(Clone, Copy)]
pub(super) struct Rate(pub f64, pub f64);

fn frames(text: &str) -> std::result::Result<Range<i64>, String> {
    let ends = text.split_once("..").and_then(|(first, end)| {
        Some(first.trim().parse::<i32>().ok()?.into()..end.trim().parse::<i32>().ok()?.into())
    });
    ends.filter(|ends: &Range<i64>| (1..=MAX_FRAMES).contains(&(ends.end - ends.start)))
        .ok_or_else(|| format!("must be two whole numbers such as 0..48, from 1 to {MAX_FRAMES} apart"))
}

fn rate(text: &str) -> std::result::Result<Rate, String> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    Ok(Rate(number_within(frames, 0.001, 1e6)?, number_within(seconds, 0.001, 1e6)?))
}

impl Sequence {
    pub fn numbers(&self) -> Range<i64> {
        self.frames.clone().unwrap_or(0..1)
    }

    /// Refuses at once a file that would be refused later.
    pub fn check_ahead(&self, check: impl FnMut(i64) -> Result<()>) -> Result<()> {
        self.numbers().take(CHECKED_AHEAD).try_for_each(check)
    }

    /// The same, with these frames unless it was given some.
    pub fn or_frames(&self, frames: Range<i64>) -> Self {
        Self { frames: self.frames.clone().or(Some(frames)), ..*self }
    }

    pub fn count(&self) -> u64 {
        (self.numbers().end - self.numbers().start) as u64
    }

    pub fn time_of(&self, number: i64, preset: &Preset) -> Time {
        self.time.on(preset) + Time::from_secs(number as f64 * self.fps.1 / self.fps.0)
    }

    /// `pattern` with the last run of # in its name as a number of at least that many digits.
    pub fn numbered(&self, pattern: &Path, number: i64) -> Option<PathBuf> {
        let (before, after) = pattern.file_name().filter(|_| self.frames.is_some())?.to_str()?.rsplit_once('#')?;
        let stem = before.trim_end_matches('#');
        Some(pattern.with_file_name(format!("{stem}{number:0digits$}{after}", digits = before.len() - stem.len() + 1)))
    }

    /// Where one frame goes. A stream takes them all, one after another.
    pub fn path_of(&self, pattern: &Path, number: i64) -> Result<PathBuf> {
        let only = (self.count() == 1 || output::is_stream(pattern)).then(|| pattern.to_owned());
        self.numbered(pattern, number).or(only).ok_or_else(|| {
            Error::input(pattern.display(), "needs #### in its name, or each frame would replace the last")
        })
    }
}
