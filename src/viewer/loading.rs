//! Turns the document into the sea that is drawn: at once where that is quick, and otherwise on
//! another thread, while the old sea stays up.

use glam::DVec2;

use super::State;
use super::document::Document;
use super::job::Job;
use crate::bodies::Bodies;
use crate::files::Version;
use crate::render::SkyPicture;
use crate::{Camera, Preset, Result, Sea, Time};

pub(super) struct Loading {
    pub job: Option<Job<Loaded>>,
    /// What the job is building.
    preset: Option<Preset>,
    /// A document that takes over the view once its sea is built.
    opening: Option<Document>,
    /// Where and when the document is to be seen, once its sea is built.
    pub arrival: Option<Arrival>,
    /// The files that the drawn sea was made from.
    files: Vec<Version>,
    /// The last sky file's picture, which is read off the window's thread.
    pub sky: Option<SkyPicture>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
pub(super) struct Arrival {
    pub camera: Option<Camera>,
    pub time: Time,
    pub is_paused: bool,
}

pub(super) struct Loaded {
    sea: Sea,
    files: Vec<Version>,
    /// Each is there if its files were read again.
    sky: Option<SkyPicture>,
    bodies: Option<Bodies>,
}

pub(super) fn versions_in(preset: &Preset) -> Vec<Version> {
    let mut paths: Vec<_> = preset.files().into_iter().map(|(_, path, _)| path).collect();
    paths.sort();
    paths.dedup();
    paths.into_iter().map(Version::of).collect()
}

fn sky_of(preset: &Preset) -> Result<Option<SkyPicture>> {
    preset.sky_file().map(SkyPicture::load).transpose()
}

impl Loading {
    pub fn after(preset: &Preset) -> Result<Self> {
        Ok(Self {
            job: None,
            preset: None,
            opening: None,
            arrival: None,
            files: versions_in(preset),
            sky: sky_of(preset)?,
        })
    }
}

impl State {
    /// Opens a built-in or a file. If that fails, everything stays as it was.
    pub(super) fn open(&mut self, name: &str) {
        match Preset::find(name) {
            Ok(preset) => {
                // A built-in is composed for its first moment.
                if !self.clock.wall {
                    self.clock.time = Time::ZERO;
                }
                (self.loading.opening, self.loading.job) = (Some(Document::new(name, preset)), None);
                self.build();
            }
            Err(error) => self.notice = Some(Err(error)),
        }
    }

    /// What comes with an arrival is in no file, so it is the document at once, whether or not its sea can be built.
    #[cfg(any(target_family = "wasm", test))]
    pub(super) fn arrive(&mut self, document: Document, arrival: Arrival) {
        (self.clock.time, self.clock.paused, self.clock.wall) = (arrival.time, arrival.is_paused, false);
        (self.document, self.loading.opening, self.loading.job) = (document, None, None);
        self.loading.arrival = Some(arrival);
        self.build();
    }

    /// Changes the preset. `what` names the change, so that a drag is one step to undo.
    pub(super) fn edit(&mut self, what: &str, change: impl FnOnce(&mut Preset) -> Result<()>) {
        if self.loading.opening.is_some() {
            return self.notice = Some(Ok("Nothing can be changed until the preset has opened".to_owned()));
        }
        match self.document.edit(what, change) {
            Ok(()) => self.build(),
            Err(error) => self.notice = Some(Err(error)),
        }
    }

    pub(super) fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.edit(key, |preset| preset.set(key, value));
    }

    /// Undoes or redoes.
    pub(super) fn step(&mut self, back: bool) {
        self.timeline.selected = None;
        self.document.step(back);
        self.build();
    }

    /// An edit during a bake waits for it, so that a drag shows each bake that it can.
    pub(super) fn build(&mut self) {
        if self.loading.job.is_some() {
            return;
        }
        let preset = self.loading.opening.as_ref().unwrap_or(&self.document).preset.clone();
        let files = versions_in(&preset);
        let has_new_files = files.iter().any(|file| !self.loading.files.contains(file));
        let (mut old, time) = (self.sea.clone(), self.clock.time);
        // Stones that were thrown stay behind.
        if self.loading.opening.is_some() || self.loading.arrival.is_some() {
            old.events = Default::default();
        }
        if let Some(outcome) = old.retuned_at_once(&preset).filter(|_| !has_new_files) {
            return self.adopt(outcome.map(|sea| Loaded { sea, files, sky: None, bodies: None }));
        }
        self.loading.preset = Some(preset.clone());
        self.loading.job = Some(Job::start(&self.context, move |progress| async move {
            let sea = super::host::built(&preset, &old, &progress).await?;
            let sky = if has_new_files { sky_of(&preset)? } else { None };
            Ok(Loaded { bodies: has_new_files.then(|| Bodies::new(&sea, time)).transpose()?, sea, files, sky })
        }));
    }

    /// Takes the sea from a job that has ended, and starts on any edits made since.
    pub(super) fn collect_load(&mut self) {
        if let Some(outcome) = Job::collect(&mut self.loading.job) {
            let is_stale =
                self.loading.opening.is_none() && self.loading.preset.take().as_ref() != Some(&self.document.preset);
            self.adopt(outcome);
            if is_stale {
                self.build();
            }
        }
    }

    fn adopt(&mut self, outcome: Result<Loaded>) {
        let (opening, time) = (self.loading.opening.take(), self.clock.time);
        let is_new = opening.is_some() || self.loading.arrival.is_some();
        let outcome = outcome.and_then(|loaded| {
            match loaded.bodies {
                Some(bodies) => self.bodies = bodies,
                None if is_new => self.bodies = Bodies::new(&loaded.sea, time)?,
                None => self.bodies.follow(&loaded.sea, time)?,
            }
            (self.loading.files, self.loading.sky) = (loaded.files, loaded.sky.or(self.loading.sky.take()));
            Ok(loaded.sea)
        });
        let sea = match outcome {
            Ok(sea) => sea,
            Err(error) => return self.notice = Some(Err(error)),
        };
        // A change of lens leaves the camera where it was flown to.
        let (old, new) = (self.sea.preset().camera(), sea.preset().camera());
        if is_new || (Camera { fov_deg: new.fov_deg, roll_deg: new.roll_deg, ..old }) != new {
            (self.camera, self.rides) = (new, self.helm.is_none() && self.swimmer.is_none());
        } else if old != new {
            (self.camera.fov_deg, self.camera.roll_deg) = (new.fov_deg, new.roll_deg);
        }
        let run_m = self.frame(&[]).wind_run_m();
        (self.sea, self.revision, self.files.watcher) = (sea, self.revision + 1, None);
        if !self.rendering.is_open {
            self.wind_run_offset_m += run_m - self.frame(&[]).wind_run_m();
        }
        (self.notice, self.checks.parity, self.checks.report) = (None, None, None);
        if is_new {
            let arrival = self.loading.arrival.take().filter(|_| opening.is_none());
            opening.into_iter().for_each(|document| self.document = document);
            (self.files.path, self.wind_run_offset_m) = (self.document.usual_path().display().to_string(), DVec2::ZERO);
            self.notice = Some(Ok(format!("Opened {}", self.document.name)));
            (self.swimmer, self.helm, self.checks.probe, self.rides) = (None, None, None, true);
            if let Some(camera) = arrival.and_then(|arrival| arrival.camera) {
                (self.camera, self.rides) = (camera, false);
            }
            self.timeline = Default::default();
            self.fit_timeline();
        }
    }
}
