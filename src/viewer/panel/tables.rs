//! A section for each table, and buttons that add and remove them.

use egui::{CollapsingHeader, DragValue, Ui};

use super::control::{grid, row, words_of};
use crate::Time;
use crate::preset::key::Kind;
use crate::preset::tables::{Body, Keyframe, Measured, Presence, River, TABLES, Table, Typed, View};
use crate::sea::math::toward;
use crate::viewer::State;

const KEYFRAME_GAP_S: f64 = 60.0;
/// More of one table than this share one section, with a number to pick from them.
const MOST_LISTED: usize = 8;

pub(super) fn show(ui: &mut Ui, state: &mut State, names: &[&str]) {
    let tables = || names.iter().filter_map(|name| TABLES.into_iter().find(|table| table.name == *name));
    for table in tables() {
        let count = state.document.preset.values.of(table).len();
        for index in 0..if count > MOST_LISTED { 1 } else { count } {
            let title = match table.path_of(index) {
                path if path.is_empty() => "General".to_owned(),
                _ if count > MOST_LISTED => words_of(table.name, ""),
                path => words_of(&path.replace('.', " "), ""),
            };
            let section = CollapsingHeader::new(title).show(ui, |ui| {
                let index = if count > MOST_LISTED { pick(ui, count) } else { index };
                controls(ui, state, table, index);
            });
            section.header_response.on_hover_text(table.help);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for table in tables() {
            let count = state.document.preset.values.of(table).len();
            if count == 0 || table.presence == Presence::Repeated {
                add_button(ui, state, table, count);
            }
        }
    });
}

fn pick(ui: &mut Ui, count: usize) -> usize {
    let mut index = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or(0).min(count - 1);
    ui.add(DragValue::new(&mut index).range(0..=count - 1).prefix("Number ").suffix(format!(" of {count}")));
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), index));
    index
}

fn add_button(ui: &mut Ui, state: &mut State, table: &Table, count: usize) {
    let (key, label) = (&table.keys[0], format!("Add {}", table.name));
    let (path, ahead) = (format!("{}.{}", table.path_of(count), key.name), state.point_ahead().round());
    if let Kind::Required(options) = key.kind {
        let list = |ui: &mut Ui| options.iter().find(|option| ui.button(**option).clicked());
        return ui.menu_button(label, list).inner.flatten().into_iter().for_each(|option| state.set(&path, option));
    }
    if !ui.button(label).on_hover_text(table.help).clicked() {
        return;
    }
    match table.name {
        name if name == Measured::TABLE.name => state.show_dialog(false),
        name if name == Body::TABLE.name => state.drop_body(ahead, |preset, _| preset.set(&path, key.default_value())),
        name if crate::viewer::events::TABLES.iter().any(|event| event.name == name) => state.place_event(table, ahead),
        name if name == River::TABLE.name => {
            let mouth = (ahead + toward(state.camera.heading_deg) * 200.0).round();
            let [x, z] = [0, 1].map(|axis| format!("[{}, {}]", ahead[axis], mouth[axis]));
            state.edit(&path, |preset| preset.set_all(&[(&path, &x), (&format!("{}.z_m", table.path_of(count)), &z)]));
        }
        name if name == Keyframe::TABLE.name => {
            // A new keyframe has the weather that was there already.
            let last_s = state
                .document
                .preset
                .values
                .all::<Keyframe>()
                .last()
                .map_or(f64::MIN, |last| last.time_s + KEYFRAME_GAP_S);
            let weather = state.sea.weather_at(Time::from_secs(state.clock.time.as_secs().round().max(last_s)));
            state.edit(&path, |preset| preset.append(&[weather.keyframe()]));
        }
        _ => state.set(&path, key.default_value()),
    }
}

fn controls(ui: &mut Ui, state: &mut State, table: &Table, index: usize) {
    let path = table.path_of(index);
    grid(ui, &path, |ui| {
        for (slot, key) in table.keys.iter().enumerate() {
            row(ui, state, (table, index), slot, &words_of(key.name, key.unit));
        }
    });
    if table.name == View::TABLE.name
        && ui.button("Keep this view").on_hover_text("Makes the present view the preset's own.").clicked()
    {
        state.keep_view();
    }
    if table.presence != Presence::Always && ui.button(format!("Remove {}", path.replace('.', " "))).clicked() {
        state.edit(&path, |preset| preset.remove(&path));
    }
}
