//! `waterline render`

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use super::arguments::{Overrides, Viewpoint, When, number_within, size};
use super::output::{Outcome, progress, tell};
use crate::render::picture_file::{self, Animation};
use crate::render::{Frame, Gpu, Hit, Offscreen};
use crate::{Error, Result, Time, files};

const MAX_FRAMES: i64 = 10_000_000;

/// Draws a still or a sequence to files. Needs no display
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// A .png, .jpg or linear .exr. For --frames, #### in it becomes the frame's number; a .gif takes them all
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// Seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true)]
    time: When,
    /// Frames from A up to but not including B. Frame k is at T + k/fps
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = frames)]
    frames: Option<(i64, i64)>,
    /// Frames a second, as a number or as a ratio such as 24000/1001
    #[arg(long, value_name = "N", default_value = "30", value_parser = fps)]
    fps: f64,
    /// Samples for each pixel of a colour picture
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    samples: u32,
    /// A fixed exposure value at ISO 100, such as 14 for sunshine; higher is darker [default: metered]
    #[arg(long, value_name = "EV", allow_hyphen_values = true, value_parser = |text: &str| number_within(text, -10.0, 30.0))]
    exposure: Option<f64>,
    /// What each pixel holds
    #[arg(long, value_enum, default_value_t = Pass::Color, ignore_case = true)]
    pass: Pass,
    #[command(flatten)]
    viewpoint: Viewpoint,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Pass {
    /// The picture
    Color,
    /// Metres along the view axis, and infinity for the sky. EXR only
    Depth,
    /// World x, y and z in metres. EXR only
    Position,
    /// The shading's unit normal. Outside EXR, -1 to 1 is stored as 0 to 1
    Normal,
    /// The share of the pixel that is foam
    Foam,
}

fn frames(text: &str) -> std::result::Result<(i64, i64), String> {
    let ends = text.split_once("..").and_then(|(first, end)| {
        Some((first.trim().parse::<i32>().ok()?.into(), end.trim().parse::<i32>().ok()?.into()))
    });
    ends.filter(|(first, end)| (1..=MAX_FRAMES).contains(&(end - first)))
        .ok_or_else(|| format!("must be two whole numbers such as 0..48, from 1 to {MAX_FRAMES} apart"))
}

fn fps(text: &str) -> std::result::Result<f64, String> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    Ok(number_within(frames, 0.001, 1e6)? / number_within(seconds, 0.001, 1e6)?)
}

/// `pattern` with the last run of # in its name as a number of at least that many digits.
fn numbered(pattern: &Path, number: i64) -> Option<PathBuf> {
    let (before, after) = pattern.file_name()?.to_str()?.rsplit_once('#')?;
    let stem = before.trim_end_matches('#');
    Some(pattern.with_file_name(format!("{stem}{number:0digits$}{after}", digits = before.len() - stem.len() + 1)))
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { output, pass, .. } = arguments;
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let (camera, start) = (arguments.viewpoint.camera(sea.preset())?, arguments.time.on(sea.preset()));
    let format = picture_file::format_of(output)?;
    let (first, end) = arguments.frames.unwrap_or((0, 1));
    let is_numbered = arguments.frames.is_some() && numbered(output, 0).is_some();
    if matches!(pass, Pass::Depth | Pass::Position) && format != ImageFormat::OpenExr {
        return Err(Error::input(output.display(), "this pass is in metres, which only an .exr file can hold").into());
    }
    if end - first > 1 && !is_numbered && format != ImageFormat::Gif {
        return Err(
            Error::input(output.display(), "needs #### in its name, or each frame would replace the last").into()
        );
    }
    files::check_output(output)?;
    if *pass == Pass::Position && camera.position.abs().max_element() > 1e4 {
        tell(
            "warning: this far from the origin, positions in an EXR are coarser than a millimetre; `--pass depth` is exact",
        );
    }

    let mut offscreen = Offscreen::new(&Gpu::headless()?, arguments.size)?;
    let bar = progress("rendering", (end - first) as u64);
    let mut draw = |number: i64| {
        let mut frame = Frame::new(&sea, start + Time::from_secs(number as f64 / arguments.fps), camera);
        (frame.quality, frame.exposure_ev100) = (arguments.viewpoint.quality.unwrap_or_default(), arguments.exposure);
        bar.set_position((number - first) as u64);
        picture_of(&mut offscreen, &frame, arguments, format)
    };
    if format == ImageFormat::Gif && !is_numbered {
        Animation { path: output, fps: arguments.fps }.save((first..end).map(draw))?;
    } else {
        for number in first..end {
            picture_file::save(
                &draw(number)?,
                numbered(output, number).filter(|_| is_numbered).as_ref().unwrap_or(output),
            )?;
        }
    }
    drop(bar);
    tell(format_args!("wrote {}", output.display()));
    Ok(())
}

fn picture_of(
    offscreen: &mut Offscreen,
    frame: &Frame<'_>,
    arguments: &Arguments,
    format: ImageFormat,
) -> Result<DynamicImage> {
    let is_exact = format == ImageFormat::OpenExr;
    // Alpha is 1 on water and 0 on sky.
    let data = |hit: Option<Hit>| match (arguments.pass, hit) {
        (Pass::Depth, None) => [f32::INFINITY, f32::INFINITY, f32::INFINITY, 0.0],
        (Pass::Color, _) | (_, None) => [0.0; 4],
        (Pass::Depth, Some(hit)) => glam::Vec3::splat(hit.depth_m as f32).extend(1.0).into(),
        (Pass::Position, Some(hit)) => hit.position.as_vec3().extend(1.0).into(),
        (Pass::Normal, Some(hit)) => (if is_exact { hit.normal } else { hit.normal * 0.5 + 0.5 }).extend(1.0).into(),
        (Pass::Foam, Some(hit)) => [hit.foam, hit.foam, hit.foam, 1.0],
    };
    Ok(match arguments.pass {
        Pass::Color if is_exact => {
            picture_file::from_linear(arguments.size, offscreen.linear(frame, arguments.samples)?)
        }
        Pass::Color => picture_file::from_srgb(arguments.size, offscreen.picture(frame, arguments.samples)?),
        _ => picture_file::from_linear(arguments.size, offscreen.hits(frame)?.into_iter().map(data).collect()),
    })
}
