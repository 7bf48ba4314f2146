//! Everything that the viewer shows, with no window.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::Clock;
use super::checks::Checks;
use super::document::Document;
use super::events::Tool;
use super::files::Files;
use super::helm::AtHelm;
use super::loading::Loading;
use super::rendering::Rendering;
use super::timeline::Timeline;
use crate::afloat::Swimmer;
use crate::bodies::Bodies;
use crate::render::{DebugView, Frame, Gpu};
use crate::sea::math::toward;
use crate::{Camera, Quality, Result, Sea};

/// Markers on each side of the middle one.
const MARKER_REACH: i32 = 4;

pub(crate) struct State {
    /// What the panel shows and saves.
    pub(super) document: Document,
    /// The sea that is drawn. It lags behind the document while a coast bakes, or if that cannot be built.
    pub(super) sea: Sea,
    /// Counts the seas that have been drawn.
    pub(super) revision: u64,
    pub(super) bodies: Bodies,
    pub(super) loading: Loading,
    pub(super) files: Files,
    pub(super) checks: Checks,
    pub(super) rendering: Rendering,
    pub(super) timeline: Timeline,
    pub(super) panel: Panel,
    pub(super) camera: Camera,
    /// Some while the camera is a person's eye.
    pub(super) swimmer: Option<Swimmer>,
    /// The body that is being steered, with the camera astern of it.
    pub(super) helm: Option<AtHelm>,
    /// The camera is the preset's, and follows its keys and any body that carries it, until the user moves it.
    pub(super) rides: bool,
    pub(super) clock: Clock,
    pub(super) quality: Quality,
    pub(super) shows: Shows,
    /// What a click on the water does.
    pub(super) tool: Tool,
    pub(super) fly_speed_mps: f64,
    /// The outcome of the last action.
    pub(super) notice: Option<Result<String>>,
    /// Keeps clouds and gusts where they are as the wind is edited.
    pub(super) wind_run_offset_m: DVec2,
    pub(super) wants_to_quit: bool,
    /// The rest are the window's to give.
    pub(super) context: egui::Context,
    pub(super) gpu: Option<Gpu>,
    pub(super) adapter_name: String,
    pub(super) viewport: Viewport,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Shows {
    pub wireframe: bool,
    pub markers: bool,
    pub flow: bool,
    pub debug_view: Option<DebugView>,
    pub picture_alone: bool,
    pub keys: bool,
}

/// What the panel is showing.
#[derive(Default)]
pub(super) struct Panel {
    pub tab: usize,
    pub search: String,
    pub is_picking: bool,
    /// On a narrow screen the settings are shown only when they are asked for.
    pub is_raised: bool,
}

/// Where the picture goes, and how it is getting on.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub rect: egui::Rect,
    pub texture: egui::TextureId,
    /// Its resolution, over the screen's.
    pub scale: f32,
    pub frame_ms: f64,
    /// How many a still picture has so far, and will have.
    pub samples: [u32; 2],
}

impl State {
    pub fn new(name: &str, sea: Sea, camera: Camera, clock: Clock) -> Result<Self> {
        let (document, mut files) = (Document::new(name, sea.preset().clone()), Files::default());
        files.path = document.usual_path().display().to_string();
        let mut state = Self {
            document,
            revision: 0,
            bodies: Bodies::new(&sea, clock.time)?,
            loading: Loading::after(sea.preset())?,
            files,
            checks: Checks::default(),
            rendering: Rendering::default(),
            timeline: Timeline::default(),
            panel: Panel::default(),
            sea,
            camera,
            swimmer: None,
            helm: None,
            rides: true,
            clock,
            quality: Quality::default(),
            shows: Shows::default(),
            tool: Tool::Stone,
            fly_speed_mps: 5.0,
            notice: None,
            wind_run_offset_m: DVec2::ZERO,
            wants_to_quit: false,
            context: egui::Context::default(),
            gpu: None,
            adapter_name: String::new(),
            viewport: Viewport {
                rect: egui::Rect::ZERO,
                texture: egui::TextureId::default(),
                scale: 1.0,
                frame_ms: 0.0,
                samples: [1; 2],
            },
        };
        state.fit_timeline();
        Ok(state)
    }

    pub(super) fn frame<'a>(&'a self, markers: &'a [DVec3]) -> Frame<'a> {
        Frame {
            quality: self.quality,
            bodies: Some(&self.bodies),
            wireframe: self.shows.wireframe,
            debug_view: self.shows.debug_view,
            markers,
            sky: self.loading.sky.as_ref().filter(|_| self.sea.preset().sky_file().is_some()),
            wind_run_offset_m: self.wind_run_offset_m,
            ..Frame::new(&self.sea, self.clock.time, self.camera)
        }
    }

    /// The probe, and a grid that is fixed in the world ahead of the camera, at the CPU's heights.
    pub(super) fn markers(&self) -> Vec<DVec3> {
        let spacing_m = (self.camera.position.y
            - self.sea.conditions_at(self.clock.time).rest_at(self.camera.position.xz()))
        .abs()
        .max(2.0)
        .log2()
        .floor()
        .exp2();
        let centre = (self.camera.position.xz() / spacing_m
            + toward(self.camera.heading_deg) * f64::from(MARKER_REACH + 2))
        .round();
        let steps = || (-MARKER_REACH..=MARKER_REACH).map(f64::from).filter(|_| self.shows.markers);
        let grid = steps().flat_map(|x| steps().map(move |z| (centre + dvec2(x, z)) * spacing_m));
        let surface = std::cell::LazyCell::new(|| self.bodies.sea().at(self.clock.time));
        let points = grid.chain(self.checks.probe.as_ref().map(|probe| probe.point));
        points.map(|point| dvec3(point.x, surface.height_at(point), point.y)).collect()
    }

    /// Goes between flying, and walking or swimming from where the camera is.
    pub(super) fn toggle_swimmer(&mut self) {
        if self.helm.is_some() {
            self.toggle_helm();
        }
        self.swimmer = self.swimmer.is_none().then(|| Swimmer::new(self.camera.position));
    }

    /// Takes the camera over another point, as high above the ground or the water as it was.
    pub(super) fn go_to(&mut self, point: DVec2) {
        let (surface, eye) = (self.sea.at(self.clock.time), self.camera.position);
        let floor_m = |point: DVec2| surface.ground_at(point).unwrap_or(f64::MIN).max(surface.sea.rest_at(point));
        self.camera.position = dvec3(point.x, eye.y + floor_m(point) - floor_m(eye.xz()), point.y);
        self.swimmer = self.swimmer.take().map(|_| Swimmer::new(self.camera.position));
    }
}
