//! Everything that the viewer shows, as plain data with no window or GPU.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::Clock;
use super::baking::Baking;
use crate::afloat::Swimmer;
use crate::render::Frame;
use crate::sea::math::toward;
use crate::{Camera, Preset, Quality, Result, Sea};

/// Markers on each side of the middle one.
const MARKER_REACH: i32 = 4;

#[derive(Clone)]
pub(crate) struct State {
    /// The built-in or the file that the sea came from.
    pub name: String,
    /// The sea that is drawn.
    pub sea: Sea,
    /// What the panel shows and saves. The sea lags behind it while a coast bakes, or if it cannot be built.
    pub preset: Preset,
    pub(super) baking: Option<Baking>,
    /// The name of a preset that is being opened, and takes over the view once it is built.
    opening: Option<String>,
    /// Some while the camera is a person's eye.
    pub swimmer: Option<Swimmer>,
    pub camera: Camera,
    pub clock: Clock,
    pub quality: Quality,
    pub wireframe: bool,
    pub shows_markers: bool,
    pub shows_flow: bool,
    pub shows_panel: bool,
    pub fly_speed_mps: f64,
    /// What Save and Load act on.
    pub path: String,
    /// The outcome of the last action.
    pub notice: Option<Result<String>>,
    pub frame_ms: f64,
    pub wants_screenshot: bool,
    pub wants_to_quit: bool,
    /// Files that are known to be this preset's, so that Save may replace them without asking.
    own_files: BTreeSet<String>,
    /// Keeps clouds and gusts where they are as the wind is edited.
    wind_run_offset_m: DVec2,
}

impl State {
    pub fn new(name: &str, sea: Sea, camera: Camera, clock: Clock) -> Self {
        let mut state = Self {
            name: String::new(),
            preset: sea.preset().clone(),
            baking: None,
            opening: None,
            swimmer: None,
            sea,
            camera,
            clock,
            quality: Quality::default(),
            wireframe: false,
            shows_markers: false,
            shows_flow: false,
            shows_panel: true,
            fly_speed_mps: 5.0,
            path: String::new(),
            notice: None,
            frame_ms: 0.0,
            wants_screenshot: false,
            wants_to_quit: false,
            own_files: BTreeSet::new(),
            wind_run_offset_m: DVec2::ZERO,
        };
        state.rename(name);
        state
    }

    pub fn frame<'a>(&'a self, markers: &'a [DVec3]) -> Frame<'a> {
        Frame {
            quality: self.quality,
            wireframe: self.wireframe,
            markers,
            wind_run_offset_m: self.wind_run_offset_m,
            ..Frame::new(&self.sea, self.clock.time, self.camera)
        }
    }

    /// A grid that is fixed in the world, ahead of the camera, at the CPU's heights.
    pub fn markers(&self) -> Vec<DVec3> {
        if !self.shows_markers {
            return Vec::new();
        }
        let spacing_m =
            (self.camera.position.y - self.sea.rest_at(self.camera.position.xz())).abs().max(2.0).log2().floor().exp2();
        let ahead = toward(self.camera.heading_deg) * f64::from(MARKER_REACH + 2);
        let (centre, surface) = ((self.camera.position.xz() / spacing_m + ahead).round(), self.sea.at(self.clock.time));
        let steps = || (-MARKER_REACH..=MARKER_REACH).map(f64::from);
        let ride = |point: DVec2| dvec3(point.x, surface.height_at(point), point.y);
        steps().flat_map(|x| steps().map(move |z| (centre + dvec2(x, z)) * spacing_m)).map(ride).collect()
    }

    /// Opens a built-in or a file. If that fails, the sea stays as it was.
    pub fn open(&mut self, name: &str) {
        match Preset::find(name) {
            Ok(preset) => {
                (self.preset, self.opening, self.baking) = (preset, Some(name.to_owned()), None);
                self.build();
            }
            Err(error) => self.notice = Some(Err(error)),
        }
    }

    pub fn save(&mut self) {
        if std::path::Path::new(&self.path).exists() && self.own_files.insert(self.path.clone()) {
            self.notice = Some(Err(crate::Error::input(&self.path, "already exists; save again to replace it")));
            return;
        }
        self.notice = Some(self.preset.save(&self.path).map(|()| {
            self.own_files.insert(self.path.clone());
            format!("Saved {}", self.path)
        }));
    }

    /// Changes the preset. If that fails, the sea stays as it was.
    pub fn edit(&mut self, change: impl FnOnce(&mut Preset) -> Result<()>) {
        match change(&mut self.preset) {
            // An edit during a bake waits for it, so that a drag shows each bake that it can.
            Ok(()) if self.baking.is_none() => self.build(),
            Ok(()) => {}
            Err(error) => self.notice = Some(Err(error)),
        }
    }

    /// Takes the sea from a bake that has ended, and starts on any edits made since.
    pub fn collect_bake(&mut self) {
        if let Some(outcome) = self.baking.as_ref().and_then(Baking::outcome) {
            let is_latest = self.baking.take().is_some_and(|baking| baking.preset == self.preset);
            self.adopt(outcome);
            if !is_latest {
                self.build();
            }
        }
    }

    /// Goes between flying, and walking or swimming from where the camera is.
    pub fn toggle_swimmer(&mut self) {
        self.swimmer = self.swimmer.is_none().then(|| Swimmer::new(self.camera.position));
    }

    /// Takes the camera over another point, as high above the ground or the water as it was.
    pub fn go_to(&mut self, point: DVec2) {
        let (surface, eye) = (self.sea.at(self.clock.time), self.camera.position);
        let floor_m = |point: DVec2| surface.ground_at(point).unwrap_or(f64::MIN).max(surface.sea.rest_at(point));
        self.camera.position = dvec3(point.x, eye.y + floor_m(point) - floor_m(eye.xz()), point.y);
        self.swimmer = self.swimmer.take().map(|_| Swimmer::new(self.camera.position));
    }

    fn build(&mut self) {
        match self.sea.retuned_at_once(&self.preset) {
            Some(outcome) => self.adopt(outcome),
            None => self.baking = Some(Baking::start(&self.preset, &self.sea)),
        }
    }

    fn adopt(&mut self, outcome: Result<Sea>) {
        match (outcome, self.opening.take()) {
            (Ok(sea), Some(name)) => {
                (self.camera, self.sea, self.wind_run_offset_m) = (sea.preset().camera(), sea, DVec2::ZERO);
                (self.swimmer, self.notice) = (None, Some(Ok(format!("Opened {name}"))));
                self.rename(&name);
            }
            (Ok(sea), None) => {
                if sea.preset().camera() != self.sea.preset().camera() {
                    self.camera = sea.preset().camera();
                }
                let run_m = self.frame(&[]).wind_run_m();
                (self.sea, self.notice) = (sea, None);
                self.wind_run_offset_m += run_m - self.frame(&[]).wind_run_m();
            }
            (Err(error), opening) => {
                if opening.is_some() {
                    self.preset = self.sea.preset().clone();
                }
                self.notice = Some(Err(error));
            }
        }
    }

    /// Makes the present view the preset's own.
    pub fn keep_view(&mut self) {
        let Camera { position, heading_deg, pitch_deg, .. } = self.camera;
        let keys = [
            ("x_m", position.x),
            ("y_m", position.y),
            ("z_m", position.z),
            ("heading_deg", heading_deg),
            ("pitch_deg", pitch_deg),
        ];
        self.edit(|preset| {
            keys.iter().try_for_each(|(key, value)| preset.set(&format!("camera.{key}"), format!("{value:.2}")))
        });
    }

    fn rename(&mut self, name: &str) {
        let is_file = std::path::Path::new(name).is_file();
        self.name = name.to_owned();
        self.path = if is_file { name.to_owned() } else { format!("{name}.toml") };
        self.own_files = is_file.then(|| name.to_owned()).into_iter().collect();
    }
}
