//! Writes all the frames of a sequence to one file: a GIF, or a film by way of ffmpeg.

use std::path::Path;

use glam::UVec2;
use image::DynamicImage;

use super::picture_file::Gif;
use super::sequence::{Rate, Sequence};
use crate::files::ending_of;
use crate::files::output::Draft;
use crate::{Error, Result};

/// A GIF shows each frame for a whole number of hundredths of a second. Players show a shorter one than 2 for 10.
const GIF_DELAYS_CS: std::ops::RangeInclusive<f64> = 2.0..=65_535.0;

/// Refuses a size or a rate that the format cannot hold.
pub(super) fn check(path: &Path, size: UVec2, rate: Rate) -> Result<()> {
    let cause = match ending_of(path).as_str() {
        "mp4" if cfg!(target_family = "wasm") => "a browser has no ffmpeg; write a .gif, or frame-####.png",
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
pub(super) async fn save(
    path: &Path,
    size: UVec2,
    sequence: &Sequence,
    mut draw: impl AsyncFnMut(i64) -> Result<DynamicImage>,
) -> Result<()> {
    let (mut draft, rate, failed) = (Draft::new(path)?, sequence.fps, |cause| Error::unwritten(path.display(), &cause));
    #[cfg(not(target_family = "wasm"))]
    if ending_of(path) == "mp4" {
        let (mut ffmpeg, mut fed) =
            (super::ffmpeg::Ffmpeg::start(draft.file.path(), size, rate).map_err(failed)?, Ok(()));
        for number in sequence.numbers() {
            fed = ffmpeg.add(draw(number).await?);
            if fed.is_err() {
                break;
            }
        }
        // Its own complaint says more than a broken pipe does.
        ffmpeg.finish().and(fed).map_err(failed)?;
        return draft.commit();
    }
    let mut gif = Gif::new(draft.writer(), size).map_err(failed)?;
    for (frame, number) in (0..).zip(sequence.numbers()) {
        // Each frame starts at the hundredth nearest to its time, so rounding never adds up.
        let delay_cs = hundredths_until(frame + 1, rate).round() - hundredths_until(frame, rate).round();
        gif.add(&draw(number).await?, delay_cs as u16).map_err(failed)?;
    }
    gif.finish().map_err(failed)?;
    draft.commit()
}
