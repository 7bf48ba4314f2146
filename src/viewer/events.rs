//! What a click on the water does, and the handles that events are dragged by.

use egui::{Color32, Rect, Sense, Ui};
use glam::{DVec2, dvec2, dvec3};

use super::State;
use crate::events::Splash;
use crate::preset::key::{Kind, Value};
use crate::preset::tables::{self, Body, Table, Typed};
use crate::sea::math::toward;

pub(super) const TABLES: [&Table; 5] = [
    &tables::Splash::TABLE,
    &tables::Wake::TABLE,
    &tables::Calm::TABLE,
    &tables::Whirlpool::TABLE,
    &tables::Rogue::TABLE,
];
/// All that a click can place, and a drag can move.
const PLACED: [&Table; 6] = [TABLES[0], TABLES[1], TABLES[2], TABLES[3], TABLES[4], &tables::Lamp::TABLE];
/// A stone's cavity has this angle for its radius, so that it shows at any range.
const STONE_RAD: f64 = 0.022;
/// A new wake has run for the first time, and runs for the second, at this speed.
const WAKE_S: [f64; 2] = [12.0, 48.0];
const WAKE_MPS: f64 = 5.0;
const ROGUE_WARNING_S: f64 = 12.0;
const LAMP_M: f64 = 3.0;
const HANDLE_PX: f32 = 7.0;
const MOST_HANDLES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Stone,
    Probe,
    /// By its table's name.
    Event(&'static str),
    Body(&'static str),
}

impl Tool {
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = if let Kind::Choice(kinds) = Body::TABLE.keys[0].kind { kinds } else { &[] };
        [Self::Stone, Self::Probe]
            .into_iter()
            .chain(PLACED.map(|table| Self::Event(table.name)))
            .chain(kinds.iter().copied().map(Self::Body))
    }

    pub fn name(self) -> String {
        match self {
            Self::Stone => "Throw a stone".to_owned(),
            Self::Probe => "Plant the probe".to_owned(),
            Self::Event("rogue") => "Place a rogue wave".to_owned(),
            Self::Event(name) => format!("Place a {name}"),
            Self::Body(kind) => format!("Drop a {kind}"),
        }
    }
}

/// The keys that say where an event is, with their values.
fn places_in(table: &Table, values: &[Value]) -> [(&'static str, Vec<f64>); 2] {
    ["x_m", "z_m"].map(|axis| {
        let placed = table.keys.iter().zip(values).filter(|(key, _)| key.name.ends_with(axis));
        let mut lists = placed.map(|(key, value)| {
            (key.name, if let Value::Number(number) = value { vec![*number] } else { value.clone().into() })
        });
        // A polygon takes the place of its circle.
        lists.rfind(|(_, list)| !list.is_empty()).expect("every event has a place")
    })
}

impl State {
    pub(super) fn click(&mut self, point: DVec2) {
        match self.tool {
            Tool::Stone => self.throw_stone(point),
            Tool::Probe => self.plant_probe(point),
            Tool::Event(name) => {
                PLACED.into_iter().filter(|table| table.name == name).for_each(|table| self.place_event(table, point))
            }
            Tool::Body(kind) => self.drop_body(point, |preset, body| preset.set(&format!("{body}.kind"), kind)),
        }
    }

    /// A splash that the preset does not keep.
    fn throw_stone(&mut self, at: DVec2) {
        let (time, range_m) = (
            self.clock.time,
            self.camera.position.distance(dvec3(at.x, self.sea.rest_level_at(self.clock.time), at.y)),
        );
        let radius_m = (STONE_RAD * range_m).clamp(0.15, 5.0);
        let stirred = self.sea.with_event(Splash { time, at, radius_m, depth_m: 0.6 * radius_m, maker: 0 });
        match stirred.and_then(|sea| self.bodies.follow(&sea, time).map(|()| sea)) {
            Ok(sea) => (self.sea, self.revision) = (sea, self.revision + 1),
            Err(error) => self.notice = Some(Err(error)),
        }
    }

    /// Adds a table, timed to be seen at once.
    pub(super) fn place_event(&mut self, table: &Table, point: DVec2) {
        let (path, now_s) = (table.path_of(self.document.preset.values.of(table).len()), self.clock.time.as_secs());
        let mut keys = vec![("x_m", format!("{:.1}", point.x)), ("z_m", format!("{:.1}", point.y))];
        match table.name {
            "splash" => keys.push(("time_s", format!("{now_s:.2}"))),
            "rogue" => keys.extend([
                ("time_s", format!("{:.1}", now_s + ROGUE_WARNING_S)),
                ("from_deg", format!("{:.0}", self.camera.heading_deg)),
            ]),
            "wake" => {
                let [from, to] = [-WAKE_S[0], WAKE_S[1]].map(|later_s| {
                    (point + toward(self.camera.heading_deg + 70.0) * WAKE_MPS * later_s).extend(now_s + later_s)
                });
                keys = (0..3)
                    .map(|axis| (["x_m", "z_m", "time_s"][axis], format!("[{:.1}, {:.1}]", from[axis], to[axis])))
                    .collect();
            }
            "lamp" => {
                keys.push(("y_m", format!("{:.1}", self.sea.conditions_at(self.clock.time).rest_at(point) + LAMP_M)))
            }
            _ => {}
        }
        self.set_keys(&path, &keys);
    }

    pub(super) fn set_keys(&mut self, path: &str, keys: &[(&str, String)]) {
        let paths = Vec::from_iter(keys.iter().map(|(key, _)| format!("{path}.{key}")));
        let sets = Vec::from_iter(paths.iter().zip(keys).map(|(path, (_, value))| (path.as_str(), value.as_str())));
        self.edit(path, |preset| preset.set_all(&sets));
    }

    /// A dot on each of the preset's events. Dragging one moves it whole.
    pub(super) fn show_handles(&mut self, ui: &mut Ui) {
        let values = &self.document.preset.values;
        let placed = PLACED.into_iter().flat_map(|table| {
            let is_carried =
                |values: &[Value]| table.name == "lamp" && !tables::Lamp::from_values(values).body.is_empty();
            (0..)
                .zip(values.of(table))
                .filter(move |(_, values)| !is_carried(values))
                .map(move |(index, values)| (table, index, places_in(table, values)))
        });
        let (sea, window) = (self.sea.conditions_at(self.clock.time), self.viewport.rect);
        for (table, index, places) in Vec::from_iter(placed.take(MOST_HANDLES)) {
            let middle = DVec2::from(places.each_ref().map(|(_, list)| list.iter().sum::<f64>() / list.len() as f64));
            let (path, level_m) = (table.path_of(index), sea.rest_at(middle));
            let Some(dot) = self.on_screen(dvec3(middle.x, level_m, middle.y)).filter(|dot| window.contains(*dot))
            else {
                continue;
            };
            let area = Rect::from_center_size(dot, egui::Vec2::splat(3.0 * HANDLE_PX));
            let handle = ui
                .interact(area, egui::Id::unique(&path), Sense::DRAG)
                .on_hover_text(format!("Drag to move this {}", table.name));
            let ink = Color32::WHITE.gamma_multiply(if handle.hovered() || handle.dragged() { 1.0 } else { 0.55 });
            ui.painter_at(window).circle(dot, HANDLE_PX, Color32::from_black_alpha(90), (1.5, ink));
            let Some(ray) =
                handle.interact_pointer_pos().filter(|_| handle.dragged()).map(|pointer| self.ray_through(pointer))
            else {
                continue;
            };
            let reach = (level_m - self.camera.position.y) / ray.y;
            let to = self.camera.position + ray * reach;
            if (0.0..1e4).contains(&reach) && handle.drag_delta() != egui::Vec2::ZERO {
                let shift = dvec2(to.x, to.z) - middle;
                let moved = |axis: usize| {
                    let (key, list) = &places[axis];
                    let numbers =
                        Vec::from_iter(list.iter().map(|number| format!("{:.2}", number + shift[axis]))).join(", ");
                    (*key, if list.len() > 1 { format!("[{numbers}]") } else { numbers })
                };
                self.set_keys(&path, &[moved(0), moved(1)]);
            }
        }
    }
}
