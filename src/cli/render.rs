//! `waterline render`

use std::path::PathBuf;

use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use super::arguments::{Overrides, Shot, number_within, size};
use super::film;
use super::output::{Outcome, progress, tell};
use super::passes::{Pass, save_metadata};
use super::scene::Scene;
use super::sequence::Sequence;
use super::side_files::SideFiles;
use crate::cli::picture_file;
use crate::files::{ending_of, ledger, output};
use crate::import::camera_path::CameraPath;
use crate::preset::tables::{Body, Typed};
use crate::render::{Gpu, Offscreen};
use crate::{Error, Result};

/// Draws a still or a sequence to files. Needs no display
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// A .png, .jpg or linear .exr; or a .gif or .mp4 of all the frames. A pipe, a device or - with no ending gets PNG
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    #[command(flatten)]
    sequence: Sequence,
    /// Samples for each pixel of a colour picture
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    samples: u32,
    /// A fixed exposure value at ISO 100, such as 14 for sunshine; higher is darker [default: metered]
    #[arg(long, value_name = "EV", allow_hyphen_values = true, value_parser = |text: &str| number_within(text, -10.0, 30.0))]
    exposure: Option<f64>,
    /// What each pixel holds. Repeatable: then each pass but the colour goes beside FILE, as shot.depth.exr
    #[arg(long = "pass", value_enum, default_value = "color", ignore_case = true, value_delimiter = ',')]
    passes: Vec<Pass>,
    /// Writes a .json beside each picture, with the camera's intrinsics and pose, the time, the sea's fingerprint and the bodies
    #[arg(long)]
    metadata: bool,
    /// A table of t,x,y,z,heading,pitch, and perhaps roll and fov, that the camera moves smoothly through
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    camera_path: Option<PathBuf>,
    #[command(flatten)]
    side_files: SideFiles,
    #[command(flatten)]
    shot: Shot,
    #[command(flatten)]
    overrides: Overrides,
}

/// One picture of one frame.
struct Target {
    pass: Pass,
    format: ImageFormat,
    path: PathBuf,
}

impl Arguments {
    fn is_film(&self) -> bool {
        let ending = ending_of(&self.output);
        ending == "mp4" || (ending == "gif" && self.sequence.numbered(&self.output, 0).is_none())
    }

    /// Where each pass of one frame goes, if nothing is in the way.
    fn targets_of(&self, number: i64) -> Result<Vec<Target>> {
        let (path, is_alone) =
            (self.sequence.path_of(&self.output, number)?, self.passes.iter().all(|pass| *pass == self.passes[0]));
        let format = if path.extension().is_some() || !output::is_stream(&path) {
            picture_file::format_of(&path)?
        } else if is_alone && !self.metadata {
            self.passes[0].format_beside(ImageFormat::Png)
        } else {
            return Err(Error::input(path.display(), "is a stream, which holds one pass and no metadata"));
        };
        if self.metadata {
            self.side_files.check(&path.with_extension("json"))?;
        }
        let target_of = |&pass: &Pass| match (is_alone || pass == Pass::Color, pass.format_beside(format)) {
            (true, own) if own == format => output::check(&path).map(|()| Target { pass, format, path: path.clone() }),
            (true, own) => Err(Error::input(
                path.display(),
                format!("only an .{} file can hold this pass", own.extensions_str()[0]),
            )),
            (false, format) => {
                let path = path.with_extension(format!("{}.{}", pass.name(), format.extensions_str()[0]));
                self.side_files.check(&path).map(|()| Target { pass, format, path })
            }
        };
        self.passes.iter().map(target_of).collect()
    }

    fn check(&self) -> Result<()> {
        if !self.is_film() {
            return self.sequence.check_ahead(|number| self.targets_of(number).map(drop));
        }
        if self.metadata || !matches!(self.passes[..], [Pass::Color | Pass::Normal | Pass::Foam]) {
            return Err(Error::input(
                self.output.display(),
                "a film holds one pass, of colour, normal or foam, and no metadata; write frames with -o frame-####.png",
            ));
        }
        film::check(&self.output, self.size, self.sequence.fps)?;
        output::check(&self.output)
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { output, sequence, size, .. } = arguments;
    ledger::protect_inputs();
    arguments.check()?;
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let (camera, time_of) =
        (arguments.shot.camera(sea.preset())?, |number: i64| sequence.time_of(number, sea.preset()));
    let path = arguments.camera_path.as_deref().map(|path| CameraPath::load(path, sea.preset(), camera)).transpose()?;
    let (first, last) = (time_of(sequence.numbers().start), time_of(sequence.numbers().end - 1));
    if let Some([from, to]) =
        path.as_ref().and_then(CameraPath::span).filter(|[from, to]| from < to && (last < *from || first > *to))
    {
        tell(format_args!(
            "warning: the camera path runs from {} to {} s, so the camera does not move; see --time",
            from.as_secs(),
            to.as_secs()
        ));
    }
    if arguments.passes.contains(&Pass::Position) && camera.position.abs().max_element() > 1e4 {
        tell(
            "warning: this far from the origin, positions in an EXR are coarser than a millimetre; `--pass depth` is exact",
        );
    }

    let mut scene = Scene::new(&sea, time_of(0), last)?;
    // Now that the inputs are known.
    arguments.check()?;
    let mut offscreen = Offscreen::new(&Gpu::headless()?, *size)?;
    let bar = progress("rendering", sequence.count());
    let mut draw = |number: i64, targets: &[Target]| -> Result<Vec<DynamicImage>> {
        let camera_at = |time| path.as_ref().map_or(camera, |path| path.at(time));
        let mut frame = scene.frame([number, number - 1].map(time_of).map(|time| (time, camera_at(time))))?;
        (frame.quality, frame.exposure_ev100) = (arguments.shot.quality.unwrap_or_default(), arguments.exposure);
        let has_labels = arguments.metadata && !sea.preset().values.of(&Body::TABLE).is_empty();
        let hits = if has_labels || targets.iter().any(|target| !matches!(target.pass, Pass::Color | Pass::Motion)) {
            offscreen.hits(&frame)?
        } else {
            Vec::new()
        };
        let pictures = targets.iter().map(|target| match (target.pass, target.format == ImageFormat::OpenExr) {
            (Pass::Color, true) => Ok(picture_file::from_linear(*size, offscreen.linear(&frame, arguments.samples)?)),
            (Pass::Color, false) => Ok(picture_file::from_srgb(*size, offscreen.picture(&frame, arguments.samples)?)),
            (Pass::Motion, _) => {
                let moved_px = offscreen.motion(&frame)?.into_iter().map(|moved| [moved.x, moved.y, 0.0, 1.0]);
                Ok(picture_file::from_linear(*size, moved_px.collect()))
            }
            (pass, is_exact) => Ok(pass.picture(*size, &hits, is_exact)),
        });
        let pictures = pictures.collect::<Result<_>>()?;
        if arguments.metadata {
            let path = sequence.path_of(output, number)?.with_extension("json");
            save_metadata(&path, &frame, *size, number, Scene::labels(&frame, *size, &hits))?;
        }
        bar.inc(1);
        Ok(pictures)
    };
    let mut written = vec![output.clone()];
    if arguments.is_film() {
        let target = [Target { pass: arguments.passes[0], format: ImageFormat::Gif, path: output.clone() }];
        film::save(output, *size, sequence.fps, sequence.numbers().map(|number| Ok(draw(number, &target)?.remove(0))))?;
    } else {
        for number in sequence.numbers() {
            let targets = arguments.targets_of(number)?;
            for (picture, target) in draw(number, &targets)?.iter().zip(&targets) {
                picture_file::save(picture, target.format, &target.path)?;
            }
            if sequence.count() == 1 {
                written = targets.into_iter().map(|target| target.path).collect();
            }
        }
    }
    drop(bar);
    written.iter().for_each(|path| tell(format_args!("wrote {}", path.display())));
    Ok(())
}
