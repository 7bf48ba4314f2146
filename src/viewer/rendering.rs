//! The Render button's work. It builds a command, and runs that.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use glam::{UVec2, uvec2};

use super::State;
use super::files::Question;
use super::job::{Job, Progress};
use super::panel::labels::capitalised;
use super::shot::rounded;
use crate::bodies::Bodies;
use crate::cli::making::{self, Overrides, Pause, Runner};
use crate::render::Gpu;
use crate::{Error, Preset, Quality, Result, Sea};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Product {
    Still,
    Film,
    Maps,
}

pub(super) struct Rendering {
    pub is_open: bool,
    pub product: Product,
    /// For each product.
    pub files: [String; 3],
    pub size: UVec2,
    pub quality: Quality,
    pub samples: u32,
    pub fps: u32,
    /// Of a film that has no camera keys.
    pub length_s: f64,
    pub loop_s: u32,
    pub tile_m: f64,
    pub map_side: u32,
    pub is_atlas: bool,
    pub job: Option<Job<Vec<String>>>,
    /// What it has written, which it may replace without asking.
    written: Vec<PathBuf>,
}

impl Default for Rendering {
    fn default() -> Self {
        Self {
            is_open: false,
            product: Product::Still,
            files: ["still.png", "film.mp4", "maps.png"].map(str::to_owned),
            size: uvec2(1920, 1080),
            quality: Quality::High,
            samples: 16,
            fps: 30,
            length_s: 3.0,
            loop_s: 8,
            tile_m: 100.0,
            map_side: 256,
            is_atlas: true,
            job: None,
            written: Vec::new(),
        }
    }
}

impl Rendering {
    fn output(&self) -> &Path {
        Path::new(self.files[self.product as usize].trim())
    }

    /// The shape that the picture is shown in.
    pub fn frame_guide(&self) -> Option<f32> {
        (self.is_open && self.product != Product::Maps).then(|| self.size.x as f32 / self.size.y as f32)
    }
}

/// As a shell takes it.
pub(super) fn typed(words: &[String]) -> String {
    let is_plain = |word: &str| word.chars().all(|letter| letter.is_alphanumeric() || "-_.,=/:".contains(letter));
    let quoted = words
        .iter()
        .map(|word| if is_plain(word) { word.clone() } else { format!("'{}'", word.replace('\'', r"'\''")) });
    Vec::from_iter(["waterline".to_owned()].into_iter().chain(quoted)).join(" ")
}

impl State {
    /// The picture then shows what a command would draw: clouds with no offset, and bodies as a replay has them.
    pub(super) fn toggle_rendering(&mut self) {
        self.rendering.is_open ^= true;
        if self.rendering.is_open {
            (self.clock.paused, self.wind_run_offset_m, self.revision) = (true, glam::DVec2::ZERO, self.revision + 1);
            if self.document.can_step(true) || self.helm.is_some() {
                self.notice = self.bodies.release_at(self.bodies.release()).err().map(Err);
            }
        }
    }

    /// Where the preset is copied to for the command, unless a file or a built-in already is that preset.
    pub(super) fn preset_copy(&self) -> Option<PathBuf> {
        let stem = self.rendering.output().file_stem().unwrap_or_default().to_string_lossy().replace('#', "");
        let copy = self.rendering.output().with_file_name(format!("{}.preset.toml", stem.trim_end_matches('-')));
        (!self.document.is_as_named()).then_some(copy)
    }

    pub(super) fn command(&self) -> Vec<String> {
        let Rendering { product, size, quality, samples, fps, loop_s, tile_m, map_side, .. } = self.rendering;
        let span = self.camera_path().and_then(|path| path.span()).filter(|[first, last]| first < last);
        let span = span.filter(|_| product == Product::Film);
        let time_s = span.map_or(self.clock.time, |[first, _]| first).as_secs();
        let mut options = format!("--time={time_s}");
        if product == Product::Maps {
            options += &format!(" --loop {loop_s} --tile {tile_m} --size {map_side}x{map_side} --fps {fps}");
            options += if self.rendering.is_atlas { " --atlas" } else { "" };
        } else {
            options += &format!(" --size {}x{} --quality {} --samples {samples}", size.x, size.y, quality.name());
            if product == Product::Film {
                let length_s = span.map_or(self.rendering.length_s, |[first, last]| (last - first).as_secs());
                options += &format!(" --frames 0..{} --fps {fps}", (length_s * f64::from(fps)).round().max(1.0));
            }
            let [x, y, z, heading, pitch, roll, fov] = rounded(self.own_camera());
            let is_presets = self.rides && (self.shot_camera().is_some() || self.camera == self.sea.preset().camera());
            if span.is_none() && !is_presets {
                options += &format!(" --camera={x},{y},{z},{heading},{pitch} --roll={roll} --fov {fov}");
            }
            if !self.bodies.all.is_empty() && Bodies::release_in(&self.sea).is_none() {
                options += &format!(" --set release.time_s={}", self.bodies.release().as_secs());
            }
        }
        let preset = self.preset_copy().map_or(self.document.name.clone(), |copy| copy.display().to_string());
        let first = [if product == Product::Maps { "export" } else { "render" }.to_owned(), preset];
        let last = ["-o".to_owned(), self.rendering.output().display().to_string()];
        first.into_iter().chain(options.split(' ').map(str::to_owned)).chain(last).collect()
    }

    fn files_to_write(&self) -> Vec<PathBuf> {
        let (output, name) = (self.rendering.output(), self.rendering.output().to_string_lossy());
        let first_frame = (self.rendering.product == Product::Film).then(|| name.replace('#', "0").into());
        // Maps are named after the output, and the command itself keeps other people's files of those names.
        let own = (self.rendering.product != Product::Maps).then(|| first_frame.unwrap_or_else(|| output.to_owned()));
        own.into_iter().chain(self.preset_copy()).collect()
    }

    pub(super) fn render_asking(&mut self) {
        let is_anothers = |path: &PathBuf| path.exists() && !self.rendering.written.contains(path);
        match Vec::from_iter(self.files_to_write().into_iter().filter(is_anothers)) {
            taken if taken.is_empty() => self.start_rendering(),
            taken => self.files.question = Some(Question::Overwrite(taken)),
        }
    }

    pub(super) fn start_rendering(&mut self) {
        if let Some(Err(error)) = self.preset_copy().map(|copy| self.document.preset.save(copy)) {
            return self.notice = Some(Err(error));
        }
        self.rendering.written.extend(self.files_to_write());
        let (words, sea, open_gpu) = (self.command(), self.sea.clone(), self.gpu_for_job());
        self.notice = None;
        self.rendering.job = Some(Job::start(&self.context, move |progress| async move {
            let runner = InViewer {
                sea,
                open_gpu: Cell::new(Some(Box::new(open_gpu))),
                progress: &progress,
                told: RefCell::default(),
            };
            making::make(&words, &runner).await.map(|()| runner.told.take())
        }));
    }

    pub(super) fn cancel_rendering(&mut self) {
        (self.rendering.job, self.notice) = (None, Some(Ok("The render was cancelled".to_owned())));
    }

    pub(super) fn tend_rendering(&mut self) {
        if let Some(outcome) = Job::collect(&mut self.rendering.job) {
            self.notice =
                Some(outcome.map(|lines| Vec::from_iter(lines.iter().map(|line| capitalised(line))).join("\n")));
        }
    }
}

type OpenGpu = Box<dyn FnOnce() -> Result<Gpu>>;

struct InViewer<'a> {
    /// It has the coast already baked.
    sea: Sea,
    open_gpu: Cell<Option<OpenGpu>>,
    progress: &'a Progress,
    told: RefCell<Vec<String>>,
}

impl Runner for InViewer<'_> {
    fn sea(&self, name: &str, overrides: &Overrides) -> Result<Sea> {
        let preset: Preset = overrides.preset(name)?;
        // Stones that were thrown are no part of the preset.
        let mut old = self.sea.clone();
        old.events = Default::default();
        Sea::build(&preset, None, Some(&old), &|_| ())
    }

    fn gpu(&self) -> Result<Gpu> {
        self.open_gpu.take().map_or_else(Gpu::headless, |open| open())
    }

    fn advance(&self, done: f64) -> Pause<'_> {
        self.progress.set(done as f32);
        Box::pin(async {
            super::host::make_way().await;
            if self.progress.is_wanted() { Ok(()) } else { Err(Error::machine("the render was cancelled")) }
        })
    }

    fn tell(&self, message: String) {
        self.told.borrow_mut().push(message);
    }
}
