//! Writes all the frames of a sequence to one file: a GIF, or a film by way of ffmpeg.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use glam::UVec2;
use image::DynamicImage;
use image::codecs::gif::{GifEncoder, Repeat};

use super::sequence::Rate;
use crate::render::picture_file::to_io;
use crate::{Error, Result, files};

/// H.264 in BT.709, which every player shows.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -crf 16 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4";

pub(super) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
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
    let written = if has_ending(path, "mp4") {
        if size % 2 != UVec2::ZERO {
            return Err(Error::input(path.display(), "a film needs an even width and height"));
        }
        files::replace(path, |draft| pipe_to_ffmpeg(draft.path(), size, rate, frames))
    } else {
        files::write_atomically(path, |file| {
            let delay = image::Delay::from_saturating_duration(std::time::Duration::from_secs_f64(rate.1 / rate.0));
            let mut encoder = GifEncoder::new_with_speed(file, 5);
            encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
            frames.into_iter().try_for_each(|frame| {
                encoder.encode_frame(image::Frame::from_parts(frame?.into_rgba8(), 0, 0, delay)).map_err(to_io)
            })
        })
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
    let mut ffmpeg = ffmpeg.spawn().map_err(missing)?;
    let mut pipe = ffmpeg.stdin.take().expect("it was piped");
    let fed = frames.try_for_each(|frame| pipe.write_all(&frame?.into_rgb8()));
    drop(pipe);
    let (status, mut message) = (ffmpeg.wait()?, String::new());
    complaints.rewind()?;
    complaints.take(500).read_to_string(&mut message)?;
    // Some versions report a full disk and still end with success.
    if status.success() && message.is_empty() {
        fed
    } else {
        Err(io::Error::other(format!("ffmpeg failed: {}", message.trim())))
    }
}
