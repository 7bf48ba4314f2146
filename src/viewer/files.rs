//! Opening, saving and watching files, and asking before work is lost.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::State;
use super::job::Job;
use super::loading::versions_in;
use crate::cli::picture_file;
use crate::files::{self, Version};
use crate::render::{Frame, Offscreen};
use crate::{Error, Preset, Result, import};

const WATCHING_EVERY: Duration = Duration::from_millis(200);
/// A dialog that ends sooner than this was never shown.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Files {
    /// For typing, where the desktop has no dialogs.
    pub path: String,
    /// A view that was offered to be kept, and refused.
    pub declined_view: Option<[f64; 7]>,
    pub question: Option<Question>,
    /// What follows a save that was asked for in answer to a question.
    after_saving: Option<Intent>,
    jobs: Vec<Option<Job<Done>>>,
    pub watcher: Option<Job<()>>,
}

/// What would lose unsaved changes.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Intent {
    Open(String),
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

enum Done {
    ChoseToOpen(PathBuf),
    ChoseToSave(PathBuf),
    /// A file, and the preset before and after it was added.
    Imported(PathBuf, Box<[Preset; 2]>),
    Told(String),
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

    pub(super) fn show_dialog(&mut self, saves: bool) {
        let path = std::path::absolute(self.document.usual_path()).unwrap_or_default();
        let (dialog, start) =
            (rfd::AsyncFileDialog::new().set_directory(files::folder_of(&path)), std::time::Instant::now());
        let ended = move |file: Option<rfd::FileHandle>, chose: fn(PathBuf) -> Done| match file {
            None if start.elapsed() < QUICKEST_ANSWER => {
                Err(Error::machine("this desktop has no file dialog; install zenity, or type a path in the File tab"))
            }
            _ => Ok(file.map_or(Done::Nothing, |file| chose(file.path().to_owned()))),
        };
        let job = if saves {
            let answer = dialog
                .add_filter("Preset", &["toml"])
                .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                .save_file();
            Job::start(&self.context, move |_| ended(pollster::block_on(answer), Done::ChoseToSave))
        } else {
            let answer =
                dialog.set_title("Open a preset, or add a buoy record, tide table, terrain, sky or model").pick_file();
            Job::start(&self.context, move |_| ended(pollster::block_on(answer), Done::ChoseToOpen))
        };
        self.files.jobs.push(Some(job));
    }

    /// Opens a preset. Any other file is added to the one that is open.
    pub(super) fn take_file(&mut self, path: &Path) {
        let (ending, path) = (path.extension().unwrap_or_default().to_string_lossy().to_lowercase(), path.to_owned());
        match ending.as_str() {
            "toml" | "" => self.intend(Intent::Open(path.display().to_string())),
            "hdr" | "exr" => self.edit("sky", |preset| preset.name_file("sky.file", &path)),
            "asc" | "tif" | "tiff" | "png" | "tt2" | "tt3" | "grd" | "xyz" => {
                self.edit("terrain", |preset| import::seabed(&path, Some(preset)).map(|new| *preset = new))
            }
            "glb" | "gltf" | "obj" | "stl" => {
                self.drop_body(self.point_ahead(), |preset, body| preset.name_file(&format!("{body}.file"), &path))
            }
            _ => {
                let preset = self.document.preset.clone();
                self.files.jobs.push(Some(Job::start(&self.context, move |_| {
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
        self.files.jobs.push(Some(Job::start(&self.context, move |_| {
            let frame = Frame {
                quality,
                wireframe,
                debug_view,
                wind_run_offset_m,
                markers: &markers,
                bodies: Some(&bodies),
                ..Frame::new(&sea, time, camera)
            };
            let pixels = Offscreen::new(&open_gpu()?, size)?.picture(&frame, 1)?;
            let path = (1..)
                .map(|number| PathBuf::from(format!("waterline-{number}.png")))
                .find(|path| !path.exists())
                .unwrap_or_default();
            picture_file::save(&picture_file::from_srgb(size, pixels), image::ImageFormat::Png, &path)?;
            Ok(Done::Told(format!("Saved {}", path.display())))
        })));
    }

    pub(super) fn tend_files(&mut self) {
        for file in self.context.input(|input| input.raw.dropped_files.clone()) {
            self.take_file(file.path());
        }
        let ended: Vec<_> = self.files.jobs.iter_mut().filter_map(Job::collect).collect();
        self.files.jobs.retain(Option::is_some);
        for outcome in ended {
            match outcome {
                Ok(Done::ChoseToOpen(path)) => self.take_file(&path),
                Ok(Done::ChoseToSave(path)) if path.extension().is_none() => {
                    self.save_asking(&path.with_extension("toml"))
                }
                Ok(Done::ChoseToSave(path)) => self.save_to(&path),
                // It would undo whatever was changed meanwhile.
                Ok(Done::Imported(path, presets)) if presets[0] != self.document.preset => self.take_file(&path),
                Ok(Done::Imported(_, presets)) => self.edit("import", |preset| -> Result<()> {
                    [_, *preset] = *presets;
                    Ok(())
                }),
                Ok(Done::Told(message)) => self.notice = Some(Ok(message)),
                Ok(Done::Nothing) => {}
                Err(error) => self.notice = Some(Err(error)),
            }
        }
        if Job::collect(&mut self.files.watcher).is_some() {
            match self.document.reload() {
                Ok(()) => self.build(),
                Err(error) => self.notice = Some(Err(error)),
            }
        }
        if self.files.watcher.is_none() {
            let watched: Vec<Version> =
                self.document.seen.iter().cloned().chain(versions_in(&self.document.preset)).collect();
            self.files.watcher = (!watched.is_empty()).then(|| {
                Job::start(&self.context, move |progress| {
                    while progress.is_wanted() && watched.iter().all(|file| *file == Version::of(file.path.clone())) {
                        std::thread::sleep(WATCHING_EVERY);
                    }
                    // An editor may not have finished writing.
                    std::thread::sleep(WATCHING_EVERY);
                    Ok(())
                })
            });
        }
    }
}
