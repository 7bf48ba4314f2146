//! Opening, saving and watching files, and asking before work is lost.

use std::path::{Path, PathBuf};

use super::State;
use super::job::Job;
use crate::cli::picture_file;
use crate::files::{self, Version};
use crate::render::{Frame, Offscreen};
use crate::{Preset, Result, import};

const COMPANIONS: [&str; 12] = ["bin", "jpeg", "jpg", "msk", "mtl", "pgw", "pngw", "prj", "tfw", "tifw", "wld", "xml"];
const MODELS: [&str; 4] = ["glb", "gltf", "obj", "stl"];
const TERRAINS: [&str; 8] = ["asc", "tif", "tiff", "png", "tt2", "tt3", "grd", "xyz"];

#[derive(Default)]
pub(super) struct Files {
    /// For typing, where the desktop has no dialogs.
    pub path: String,
    /// A view that was offered to be kept, and refused.
    pub declined_view: Option<[f64; 7]>,
    pub question: Option<Question>,
    /// What follows a save that was asked for in answer to a question.
    after_saving: Option<Intent>,
    pub jobs: Vec<Option<Job<Done>>>,
    pub watcher: Option<Job<()>>,
}

/// What would lose unsaved changes.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Intent {
    Open(String),
    #[cfg(any(target_family = "wasm", test))]
    Follow(Box<super::visit::Visit>),
    Quit,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Question {
    Unsaved(Intent),
    Replace(PathBuf),
    /// By a render.
    Overwrite(Vec<PathBuf>),
    /// Before saving to this file.
    KeepView(PathBuf),
}

pub(super) enum Done {
    #[cfg(not(target_family = "wasm"))]
    ChoseToOpen(PathBuf),
    #[cfg(not(target_family = "wasm"))]
    ChoseToSave(PathBuf),
    /// A file, and the preset before and after it was added.
    Imported(PathBuf, Box<[Preset; 2]>),
    Told(String),
    #[cfg(not(target_family = "wasm"))]
    Nothing,
}

impl State {
    pub(super) fn intend(&mut self, intent: Intent) {
        if self.document.is_unsaved() {
            self.files.question = Some(Question::Unsaved(intent))
        } else {
            self.carry_out(intent)
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Open(name) => self.open(&name),
            #[cfg(any(target_family = "wasm", test))]
            Intent::Follow(visit) => self.resume(&visit),
            Intent::Quit => self.wants_to_quit = true,
        }
    }

    /// To its own file, or for a built-in to one of that name, which must not be lost unasked.
    pub(super) fn save(&mut self, then: Option<Intent>) {
        self.files.after_saving = then;
        self.save_asking(&self.document.usual_path());
    }

    pub(super) fn save_asking(&mut self, path: &Path) {
        let is_its_own = self.document.file == Some(Version::of(path.to_owned()));
        if path.exists() && !is_its_own {
            self.files.question = Some(Question::Replace(path.to_owned()))
        } else {
            self.save_to(path)
        }
    }

    pub(super) fn save_to(&mut self, path: &Path) {
        if self.has_unkept_view() {
            return self.files.question = Some(Question::KeepView(path.to_owned()));
        }
        let (saved, then) = (self.document.save(path), self.files.after_saving.take());
        (self.files.path, self.files.watcher) = (path.display().to_string(), None);
        self.notice = Some(saved.clone().map(|()| format!("Saved {}", path.display())));
        then.into_iter().filter(|_| saved.is_ok()).for_each(|intent| self.carry_out(intent));
    }

    pub(super) fn dismiss_question(&mut self) {
        (self.files.question, self.files.after_saving) = (None, None);
    }

    /// Files that only go with others are left for those to find.
    pub(super) fn take_files(&mut self, paths: &[PathBuf]) {
        let is_any = |endings: &[&str], path: &Path| endings.contains(&files::ending_of(path).as_str());
        let [has_preset, has_model] = [&["toml"][..], &MODELS].map(|kind| paths.iter().any(|path| is_any(kind, path)));
        for path in paths {
            let is_companion = is_any(&COMPANIONS, path) || (has_model && is_any(&["png"], path));
            if is_any(&["toml"], path) || !(has_preset || (is_companion && paths.len() > 1)) {
                self.take_file(path);
            }
        }
    }

    /// Opens a preset. Any other file is added to the one that is open.
    pub(super) fn take_file(&mut self, path: &Path) {
        let (ending, path) = (path.extension().unwrap_or_default().to_string_lossy().to_lowercase(), path.to_owned());
        let is_named = |(_, file, _): &(_, PathBuf, _)| files::disk::identity(file) == files::disk::identity(&path);
        let is_awaited =
            self.sea.preset() != &self.document.preset && self.document.preset.files().iter().any(is_named);
        match ending.as_str() {
            _ if is_awaited => self.build(),
            "toml" | "" => self.intend(Intent::Open(path.display().to_string())),
            "hdr" | "exr" => self.edit("sky", |preset| preset.name_file("sky.file", &path)),
            ending if TERRAINS.contains(&ending) => {
                self.edit("terrain", |preset| import::seabed(&path, Some(preset)).map(|new| *preset = new))
            }
            ending if MODELS.contains(&ending) => {
                self.drop_body(self.point_ahead(), |preset, body| preset.name_file(&format!("{body}.file"), &path))
            }
            _ => {
                let preset = self.document.preset.clone();
                self.files.jobs.push(Some(Job::start(&self.context, move |_| async move {
                    let start =
                        files::table::Text::new(files::open(&path)?, path.display().to_string(), u64::MAX)?.preamble;
                    let imported = match start.to_lowercase().contains("phase") {
                        true => import::tide(&path, None, Some(&preset)),
                        false => import::buoy(&path, None, Some(&preset)),
                    };
                    Ok(Done::Imported(path, Box::new([preset, imported?])))
                })));
            }
        }
    }

    /// The picture alone, at the window's size, in the first free `waterline-N.png` of the working folder.
    pub(super) fn take_screenshot(&mut self) {
        let size = self.context.viewport_rect().size() * self.context.pixels_per_point();
        let (size, open_gpu) = (glam::vec2(size.x, size.y).round().as_uvec2(), self.gpu_for_job());
        let (sea, bodies, markers) = (self.sea.clone(), self.bodies.clone(), self.markers());
        let Frame { time, camera, quality, wireframe, debug_view, wind_run_offset_m, .. } = self.frame(&[]);
        self.notice = Some(Ok("Taking a screenshot".to_owned()));
        self.files.jobs.push(Some(Job::start(&self.context, move |_| async move {
            let frame = Frame {
                quality,
                wireframe,
                debug_view,
                wind_run_offset_m,
                markers: &markers,
                bodies: Some(&bodies),
                ..Frame::new(&sea, time, camera)
            };
            let pixels = Offscreen::new(&open_gpu()?, size)?.read_picture(&frame, 1).await?;
            let path = (1..)
                .map(|number| PathBuf::from(format!("waterline-{number}.png")))
                .find(|path| !path.exists())
                .unwrap_or_default();
            picture_file::save(&picture_file::from_srgb(size, pixels), image::ImageFormat::Png, &path)?;
            Ok(Done::Told(format!("Saved {}", path.display())))
        })));
    }

    pub(super) fn tend_files(&mut self) {
        let dropped = self.context.input(|input| input.raw.dropped_files.clone());
        self.take_files(&Vec::from_iter(dropped.iter().map(|file| file.path().to_owned())));
        let ended: Vec<_> = self.files.jobs.iter_mut().filter_map(Job::collect).collect();
        self.files.jobs.retain(Option::is_some);
        for outcome in ended {
            match outcome {
                #[cfg(not(target_family = "wasm"))]
                Ok(Done::ChoseToOpen(path)) => self.take_file(&path),
                #[cfg(not(target_family = "wasm"))]
                Ok(Done::ChoseToSave(path)) if path.extension().is_none() => {
                    self.save_asking(&path.with_extension("toml"))
                }
                #[cfg(not(target_family = "wasm"))]
                Ok(Done::ChoseToSave(path)) => self.save_to(&path),
                // It would undo whatever was changed meanwhile.
                Ok(Done::Imported(path, presets)) if presets[0] != self.document.preset => self.take_file(&path),
                Ok(Done::Imported(_, presets)) => self.edit("import", |preset| -> Result<()> {
                    [_, *preset] = *presets;
                    Ok(())
                }),
                Ok(Done::Told(message)) => self.notice = Some(Ok(message)),
                #[cfg(not(target_family = "wasm"))]
                Ok(Done::Nothing) => {}
                Err(error) => self.notice = Some(Err(error)),
            }
        }
        self.watch_files();
    }
}
