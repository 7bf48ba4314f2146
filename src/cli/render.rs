//! `waterline render`

use std::path::PathBuf;

use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use super::arguments::{Overrides, Shot, number_within, size};
use super::film;
use super::passes::{Pass, save_metadata};
use super::runner::Runner;
use super::scene::Scene;
use super::sequence::Sequence;
use super::side_files::SideFiles;
use crate::cli::picture_file;
use crate::files::{ending_of, output};
use crate::import::camera_path::CameraPath;
use crate::preset::tables::{Body, Typed, View};
use crate::render::context::Sampling;
use crate::render::offscreen::target;
use crate::render::{Frame, Gpu, Offscreen};
use crate::{Camera, Error, Preset, Result, Sea, Time};

/// Blur is made of samples, so it has this many unless it is told otherwise.
const BLURRING_SAMPLES: u32 = 32;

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
    /// Samples for each pixel of a colour picture [default: 1, or 32 with a shutter or an aperture]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    samples: Option<u32>,
    /// How long the shutter stays open after each frame's time, such as 1/60, for motion blur [default: the preset's]
    #[arg(long, value_name = "SECONDS", value_parser = shutter)]
    shutter: Option<f64>,
    /// The f-number, such as 2.8, for depth of field on a picture 24 mm high [default: the preset's]
    #[arg(long, value_name = "F", value_parser = |text: &str| number_within(text.trim_start_matches("f/"), 0.0, 64.0))]
    aperture: Option<f64>,
    /// The distance that is sharp [default: the preset's, or else that of the middle of the picture]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| number_within(text, 0.0, 1e5))]
    focus: Option<f64>,
    /// A fixed exposure value at ISO 100, such as 14 for sunshine; higher is darker [default: metered]
    #[arg(long, value_name = "EV", allow_hyphen_values = true, value_parser = |text: &str| number_within(text, -10.0, 30.0))]
    exposure: Option<f64>,
    /// What each pixel holds. Repeatable: then each pass but the colour goes beside FILE, as shot.depth.exr
    #[arg(long = "pass", value_enum, default_value = "color", ignore_case = true, value_delimiter = ',')]
    passes: Vec<Pass>,
    /// Writes a .json beside each picture, with the camera's intrinsics and pose, the time, the sea's fingerprint and the bodies
    #[arg(long)]
    metadata: bool,
    /// A table of t,x,y,z,heading,pitch, and perhaps roll and fov, that the camera moves smoothly through [default: the preset's camera keys]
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

fn shutter(text: &str) -> std::result::Result<f64, String> {
    let (time, parts) = text.split_once('/').unwrap_or((text, "1"));
    Ok(number_within(time, 0.0, 30.0)? / number_within(parts, 1.0, 1e6)?)
}

impl Arguments {
    /// The preset's camera table, with the options for its lens.
    fn view(&self, preset: &Preset) -> Result<View> {
        let view: View = preset.values.one();
        let (shutter_s, frame_s) = (self.shutter.unwrap_or(view.shutter_s), self.sequence.fps.1 / self.sequence.fps.0);
        if self.sequence.count() > 1 && shutter_s > frame_s * 1.000_001 {
            return Err(Error::input(
                "shutter",
                format!("{shutter_s} s is longer than a frame, which is {frame_s:.4} s"),
            ));
        }
        let (f_number, focus_m) = (self.aperture.unwrap_or(view.f_number), self.focus.unwrap_or(view.focus_m));
        Ok(View { shutter_s, f_number, focus_m, ..view })
    }

    fn dressed<'a>(&self, frame: Frame<'a>) -> Frame<'a> {
        Frame { quality: self.shot.quality.unwrap_or_default(), exposure_ev100: self.exposure, ..frame }
    }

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

/// What draws each frame of one command.
struct Shoot<'a> {
    arguments: &'a Arguments,
    runner: &'a dyn Runner,
    sea: &'a Sea,
    scene: Scene<'a>,
    camera_at: &'a dyn Fn(Time) -> Camera,
    view: View,
    samples: u32,
    offscreen: Offscreen,
    gpu: Gpu,
}

impl Shoot<'_> {
    async fn draw(&mut self, number: i64, targets: &[Target]) -> Result<Vec<DynamicImage>> {
        let Arguments { output, sequence, size, metadata, .. } = self.arguments;
        let times = [number, number - 1].map(|number| sequence.time_of(number, self.sea.preset()));
        let frame = self.arguments.dressed(self.scene.frame(times.map(|time| (time, (self.camera_at)(time))))?);
        let has_labels = *metadata && !self.sea.preset().values.of(&Body::TABLE).is_empty();
        let hits = if has_labels || targets.iter().any(|target| !matches!(target.pass, Pass::Color | Pass::Motion)) {
            self.offscreen.read_hits(&frame).await?
        } else {
            Vec::new()
        };
        let has_motion = targets.iter().any(|target| target.pass == Pass::Motion);
        let moved_px = if has_motion { self.offscreen.read_motion(&frame).await? } else { Vec::new() };
        let labels = metadata.then(|| Scene::labels(&frame, *size, &hits));
        // The colour comes last, since its shutter takes the bodies past the frame's time.
        let plain = Frame::new(self.sea, frame.time, frame.camera);
        let mut pictures = Vec::new();
        for target in targets {
            pictures.push(match (target.pass, target.format == ImageFormat::OpenExr) {
                (Pass::Color, is_linear) => self.expose(number, is_linear).await?,
                (Pass::Motion, _) => picture_file::from_linear(
                    *size,
                    moved_px.iter().map(|moved| [moved.x, moved.y, 0.0, 1.0]).collect(),
                ),
                (pass, is_exact) => pass.picture(*size, &hits, is_exact),
            });
        }
        if let Some(labels) = labels {
            save_metadata(&sequence.path_of(output, number)?.with_extension("json"), &plain, *size, number, labels)?;
        }
        self.report(number, 1.0).await?;
        Ok(pictures)
    }

    /// Each sample has its own instant, and its own part of the lens.
    async fn expose(&mut self, number: i64, is_linear: bool) -> Result<DynamicImage> {
        let (opening, count, size) =
            (self.arguments.sequence.time_of(number, self.sea.preset()), self.samples, self.arguments.size);
        let format = if is_linear { wgpu::TextureFormat::Rgba32Float } else { wgpu::TextureFormat::Rgba8Unorm };
        let color = &target(&self.gpu, size, format);
        for index in 0..count {
            let (share, sampling) = (f64::from(index) / f64::from(count), Sampling { index, count });
            self.report(number, share).await?;
            let time = opening + Time::from_secs(self.view.shutter_s * share);
            let frame = self.arguments.dressed(self.scene.frame([(time, (self.camera_at)(time)); 2])?);
            let frame = Frame { tone_maps: !is_linear, ..frame }.through_aperture(&self.view, size, sampling);
            self.offscreen.add_sample(&frame, sampling, color).await?;
        }
        Ok(match is_linear {
            true => picture_file::from_linear(size, self.offscreen.read(color).await?),
            false => picture_file::from_srgb(size, self.offscreen.read(color).await?),
        })
    }

    async fn report(&self, number: i64, share: f64) -> Result<()> {
        let sequence = &self.arguments.sequence;
        self.runner.advance(((number - sequence.numbers().start) as f64 + share) / sequence.count() as f64).await
    }
}

pub(super) async fn run(arguments: &Arguments, runner: &dyn Runner) -> Result<()> {
    let Arguments { output, sequence, size, .. } = arguments;
    arguments.check()?;
    let sea = runner.sea(&arguments.preset, &arguments.overrides)?;
    let (preset, view) = (sea.preset(), arguments.view(sea.preset())?);
    let (camera, time_of) = (arguments.shot.camera(preset)?, |number: i64| sequence.time_of(number, preset));
    let path = match &arguments.camera_path {
        Some(path) => Some(CameraPath::load(path, preset, camera)?),
        None => CameraPath::of_preset(preset).filter(|_| !arguments.shot.has_camera()),
    };
    let (first, last) = (time_of(sequence.numbers().start), time_of(sequence.numbers().end - 1));
    if let Some([from, to]) =
        path.as_ref().and_then(CameraPath::span).filter(|[from, to]| from < to && (last < *from || first > *to))
    {
        runner.tell(format!(
            "warning: the camera path runs from {} to {} s, so the camera does not move; see --time",
            from.as_secs(),
            to.as_secs()
        ));
    }
    if arguments.passes.contains(&Pass::Position) && camera.position.abs().max_element() > 1e4 {
        let warning = "this far from the origin, positions in an EXR are coarser than a millimetre";
        runner.tell(format!("warning: {warning}; `--pass depth` is exact"));
    }

    let scene = Scene::new(&sea, time_of(0), last)?;
    // Now that the inputs are known.
    arguments.check()?;
    let (gpu, is_blurred) = (runner.gpu()?, view.shutter_s > 0.0 || view.f_number > 0.0);
    let mut shoot = Shoot {
        arguments,
        runner,
        sea: &sea,
        scene,
        camera_at: &|time| path.as_ref().map_or(camera, |path| path.at(time)),
        view,
        samples: arguments.samples.unwrap_or(if is_blurred { BLURRING_SAMPLES } else { 1 }),
        offscreen: Offscreen::new(&gpu, *size)?,
        gpu,
    };
    let mut written = vec![output.clone()];
    if arguments.is_film() {
        let target = [Target { pass: arguments.passes[0], format: ImageFormat::Gif, path: output.clone() }];
        let draw = async |number| Ok(shoot.draw(number, &target).await?.remove(0));
        film::save(output, *size, sequence, draw).await?;
    } else {
        for number in sequence.numbers() {
            let targets = arguments.targets_of(number)?;
            for (picture, target) in shoot.draw(number, &targets).await?.iter().zip(&targets) {
                picture_file::save(picture, target.format, &target.path)?;
            }
            if sequence.count() == 1 {
                written = targets.into_iter().map(|target| target.path).collect();
            }
        }
    }
    written.iter().for_each(|path| runner.tell(format!("wrote {}", path.display())));
    Ok(())
}
