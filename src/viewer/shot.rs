//! The camera that the preset gives: its one view, or its path through camera keys.

use egui::{Painter, Shape, Stroke};
use glam::DVec3;

use super::State;
use super::theme::ACCENT;
use crate::bodies::Bodies;
use crate::import::camera_path::{CameraPath, numbers_of};
use crate::preset::tables::{CameraKey, Typed, View};
use crate::{Camera, Preset, Time};

/// A new key that is nearer in time than this to an old one takes its place.
const SAME_KEY_S: f64 = 0.05;
const PATH_POINTS: i32 = 300;

/// To the centimetre, and the hundredth of a degree.
pub(super) fn rounded(camera: Camera) -> [f64; 7] {
    numbers_of(camera).map(|number| (100.0 * number).round() / 100.0 + 0.0)
}

impl State {
    pub(super) fn camera_path(&self) -> Option<CameraPath> {
        CameraPath::of_preset(self.sea.preset())
    }

    /// The preset's camera now, in the world.
    pub(super) fn shot_camera(&self) -> Option<Camera> {
        let is_mounted = !self.sea.preset().values.one::<View>().body.is_empty();
        let own = self.camera_path().map(|path| path.at(self.clock.time));
        own.or(is_mounted.then(|| self.sea.preset().camera())).map(|own| self.bodies.mounted(own, Time::ZERO))
    }

    /// The present view as the preset counts it: from the body that carries the camera, if one does.
    pub(super) fn own_camera(&self) -> Camera {
        let mount = self.bodies.mounted(Camera::new(DVec3::ZERO, 0.0, 0.0), Time::ZERO);
        let back = mount.orientation().transpose();
        Camera { position: back * (self.camera.position - mount.position), ..self.camera }
            .turned_to(back * self.camera.orientation())
    }

    /// Whether saving would lose a view that was flown to.
    pub(super) fn has_unkept_view(&self) -> bool {
        let own = rounded(self.own_camera());
        !self.rides
            && self.camera_path().is_none()
            && own != rounded(self.document.preset.camera())
            && self.files.declined_view != Some(own)
    }

    /// Makes the present view the preset's own.
    pub(super) fn keep_view(&mut self) {
        let sets = View::TABLE.keys.iter().zip(rounded(self.own_camera()));
        self.edit("view", |preset| {
            sets.into_iter().try_for_each(|(key, value)| preset.set(&format!("camera.{}", key.name), value))
        });
        self.rides = self.helm.is_none() && self.swimmer.is_none();
    }

    pub(super) fn add_camera_key(&mut self) {
        let ([x_m, y_m, z_m, heading_deg, pitch_deg, roll_deg, fov_deg], time_s) =
            (rounded(self.own_camera()), (100.0 * self.clock.time.as_secs()).round() / 100.0);
        let key = CameraKey { time_s, x_m, y_m, z_m, heading_deg, pitch_deg, roll_deg, fov_deg };
        // Without a time of release, the boats would be somewhere else each time that the shot was played.
        let release =
            (!self.bodies.all.is_empty() && Bodies::release_in(&self.sea).is_none()).then(|| self.bodies.release());
        self.edit("camera key", |preset| {
            release.into_iter().try_for_each(|time| preset.set("release.time_s", time.as_secs()))?;
            put_in_order(preset, key, |key| key.time_s)
        });
    }

    /// A keyframe with the weather that is there already.
    pub(super) fn add_weather_key(&mut self) {
        let weather = self.sea.weather_at(Time::from_secs((10.0 * self.clock.time.as_secs()).round() / 10.0));
        let mut keyframe = weather.keyframe();
        if weather.visibility_km == self.sea.preset().values.one::<crate::preset::tables::Sky>().visibility_km {
            keyframe.visibility_km = 0.0;
        }
        self.edit("weather key", |preset| put_in_order(preset, keyframe, |keyframe| keyframe.time_s));
    }

    /// Moves the clock, and puts the camera back on its path.
    pub(super) fn scrub_to(&mut self, time: Time) {
        (self.clock.time, self.timeline.stops_at) = (time, None);
        self.rides |= self.camera_path().is_some() && self.helm.is_none() && self.swimmer.is_none();
    }

    /// From the first camera key to the last.
    pub(super) fn play_shot(&mut self) {
        if let Some([first, last]) = self.camera_path().and_then(|path| path.span()) {
            self.scrub_to(first);
            (self.clock.paused, self.clock.wall, self.timeline.stops_at) = (false, false, Some(last));
        }
    }

    pub(super) fn end_shot(&mut self) {
        if let Some(last) = self.timeline.stops_at.take_if(|last| self.clock.time >= *last) {
            (self.clock.time, self.clock.paused) = (last, true);
        }
    }

    /// The path, an arrow for each key's view, and a ring where the camera is on it now.
    pub(super) fn paint_path(&self, painter: &Painter) {
        let Some((path, [first, last])) = self.camera_path().and_then(|path| path.span().map(|span| (path, span)))
        else {
            return;
        };
        let at = |time: Time| self.bodies.mounted(path.at(time), Time::ZERO);
        let time_of =
            |step: i32| first + Time::from_secs((last - first).as_secs() * f64::from(step) / f64::from(PATH_POINTS));
        let points = Vec::from_iter((0..=PATH_POINTS).map(|step| self.on_screen(at(time_of(step)).position)));
        for run in points.split(Option::is_none) {
            painter.add(Shape::line(run.iter().flatten().copied().collect(), Stroke::new(2.0, ACCENT)));
        }
        for key in self.sea.preset().values.all::<CameraKey>() {
            let camera = at(Time::from_secs(key.time_s));
            let ahead =
                camera.position - camera.orientation().z_axis * 0.06 * camera.position.distance(self.camera.position);
            if let Some((from, to)) = self.on_screen(camera.position).zip(self.on_screen(ahead)) {
                painter.arrow(from, to - from, Stroke::new(1.5, egui::Color32::WHITE));
                painter.circle_filled(from, 4.5, ACCENT);
            }
        }
        if let Some(now) = self.on_screen(at(self.clock.time).position) {
            painter.circle_stroke(now, 8.0, Stroke::new(2.0, egui::Color32::WHITE));
        }
    }
}

/// Adds a timed table in its turn, in place of any that has its time.
fn put_in_order<T: Typed>(preset: &mut Preset, new: T, time_of: fn(&T) -> f64) -> crate::Result<()> {
    let times_s = Vec::from_iter(preset.values.all::<T>().map(|old| time_of(&old) - time_of(&new)));
    let [first, end] = [-SAME_KEY_S, SAME_KEY_S].map(|apart_s| times_s.partition_point(|time_s| *time_s < apart_s));
    preset.remove_all(&T::TABLE, first..end)?;
    preset.insert(first, &new)
}
