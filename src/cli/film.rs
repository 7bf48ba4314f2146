//! Writes all the frames of a sequence to one file: a GIF, or a film by way of ffmpeg.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use glam::UVec2;
use image::DynamicImage;

use super::sequence::Rate;
use super::signals::HELPER;
use crate::cli::picture_file;
use crate::files::ledger::locked;
use crate::files::{ending_of, output};
use crate::{Error, Result};

/// H.264 in BT.709, which every player shows. Since version 7.1, ffmpeg takes the colour tags from the frames, which
/// `setparams` marks; older ones take them from the options.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p,setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 -c:v libx264 -crf 16 -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4";
/// A GIF shows each frame for a whole number of hundredths of a second. Players show a shorter one than 2 for 10.
const GIF_DELAYS_CS: std::ops::RangeInclusive<f64> = 2.0..=65_535.0;

/// Refuses a size or a rate that the format cannot hold.
pub(super) fn check(path: &Path, size: UVec2, rate: Rate) -> Result<()> {
    let cause = match ending_of(path).as_str() {
        "mp4" if size % 2 != UVec2::ZERO => "a film needs an even width and height",
        "gif" if !GIF_DELAYS_CS.contains(&hundredths_until(1, rate)) => {
            "a GIF holds from 0.0016 to 50 frames a second; change --fps, or write an .mp4"
        }
        _ => return Ok(()),
    };
    Err(Error::input(path.display(), cause))
}

fn hundredths_until(frame: u32, Rate(frames, seconds): Rate) -> f64 {
    100.0 * f64::from(frame) * seconds / frames
}

/// Holds one frame at a time.
pub(super) fn save(
    path: &Path,
    size: UVec2,
    rate: Rate,
    frames: impl Iterator<Item = Result<DynamicImage>>,
) -> Result<()> {
    let mut failure = None;
    let frames = frames.map(|frame| frame.map_err(|error| io::Error::other(failure.insert(error).clone())));
    let written = if ending_of(path) == "mp4" {
        output::fill(path, |draft| pipe_to_ffmpeg(draft.path(), size, rate, frames))
    } else {
        // Each frame starts at the hundredth nearest to its time, so rounding never adds up.
        let delay_cs =
            |frame| (hundredths_until(frame + 1, rate).round() - hundredths_until(frame, rate).round()) as u16;
        let frames = (0..).zip(frames).map(|(number, frame)| Ok((frame?, delay_cs(number))));
        output::write(path, |file| picture_file::write_gif(file, size, frames))
    };
    failure.map_or(written, Err)
}

fn pipe_to_ffmpeg(
    path: &Path,
    size: UVec2,
    rate: Rate,
    mut frames: impl Iterator<Item = io::Result<DynamicImage>>,
) -> io::Result<()> {
    let input = format!(
        "-y -v error -f rawvideo -pix_fmt rgb24 -s {}x{} -framerate {}/{} -i -",
        size.x, size.y, rate.0, rate.1
    );
    let mut complaints = tempfile::tempfile()?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(input.split(' '))
        .args(ENCODING.split(' '))
        .arg(std::path::absolute(path)?)
        .stdin(Stdio::piped())
        .stderr(complaints.try_clone()?);
    let missing = |cause| {
        io::Error::other(format!(
            "ffmpeg could not be run ({cause}). Install it, or write frames with -o frame-####.png"
        ))
    };
    let mut pipe = locked(&HELPER).insert(ffmpeg.spawn().map_err(missing)?).stdin.take().expect("it was piped");
    let fed = frames.try_for_each(|frame| pipe.write_all(&frame?.into_rgb8()));
    drop(pipe);
    let (status, mut message) = (wait_for_helper()?, String::new());
    complaints.rewind()?;
    complaints.take(500).read_to_string(&mut message)?;
    // Some versions report a full disk and still end with success.
    if status.success() && message.is_empty() {
        fed.map_err(io::Error::other)
    } else {
        Err(io::Error::other(format!("ffmpeg failed: {}", message.trim())))
    }
}

/// Without holding the lock, which a signal needs.
fn wait_for_helper() -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = locked(&HELPER).as_mut().expect("it was started").try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
