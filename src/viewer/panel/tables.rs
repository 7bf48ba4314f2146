//! A section for each table, and buttons that add and remove them.

use egui::{CollapsingHeader, DragValue, RichText, Ui};

use super::control::{grid, row};
use super::labels::{capitalised, noun_of, title_of};
use crate::preset::key::Kind;
use crate::preset::tables::{Body, CameraKey, Keyframe, Lamp, Measured, Presence, River, TABLES, Table, Typed, View};
use crate::sea::math::toward;
use crate::viewer::State;

/// More of one table than this share one section, with a number to pick from them.
const MOST_LISTED: usize = 8;

pub(super) fn show(ui: &mut Ui, state: &mut State, names: &[&str]) {
    let tables = || names.iter().filter_map(|name| TABLES.into_iter().find(|table| table.name == *name));
    for table in tables() {
        let count = state.document.preset.values.of(table).len();
        for index in 0..if count > MOST_LISTED { 1 } else { count } {
            let preset = &state.document.preset;
            let title = if count > MOST_LISTED { capitalised(noun_of(table)) } else { title_of(preset, table, index) };
            let selected = state.timeline.selected.filter(|(name, _)| *name == table.name).map(|(_, index)| index);
            let section = CollapsingHeader::new(RichText::new(title).strong())
                .id_salt((table.name, index))
                .default_open(names[0] == table.name && count == 1)
                .open(selected.map(|selected| selected == index || count > MOST_LISTED))
                .show_unindented(ui, |ui| {
                    let index = if count > MOST_LISTED { selected.unwrap_or_else(|| pick(ui, count)) } else { index };
                    if index < state.document.preset.values.of(table).len() {
                        controls(ui, state, table, index);
                    }
                    ui.separator();
                });
            section.header_response.on_hover_text(table.help);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for table in tables() {
            let count = state.document.preset.values.of(table).len();
            // Keys are added from the timeline.
            let is_key = [Keyframe::TABLE.name, CameraKey::TABLE.name].contains(&table.name);
            if !is_key && (count == 0 || table.presence == Presence::Repeated) {
                add_button(ui, state, table, count);
            }
        }
    });
}

fn pick(ui: &mut Ui, count: usize) -> usize {
    let mut number = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or(1).min(count);
    ui.add(DragValue::new(&mut number).range(1..=count).prefix("Number ").suffix(format!(" of {count}")));
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), number));
    number - 1
}

pub(super) fn add_button(ui: &mut Ui, state: &mut State, table: &Table, count: usize) {
    let (key, label) = (&table.keys[0], format!("Add {}", noun_of(table)));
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
        name if name == Keyframe::TABLE.name => state.add_weather_key(),
        name if name == CameraKey::TABLE.name => state.add_camera_key(),
        name if name == Lamp::TABLE.name => state.place_event(table, ahead),
        name if name == River::TABLE.name => {
            let mouth = (ahead + toward(state.camera.heading_deg) * 200.0).round();
            let [x, z] = [0, 1].map(|axis| format!("[{}, {}]", ahead[axis], mouth[axis]));
            state.edit(&path, |preset| preset.set_all(&[(&path, &x), (&format!("{}.z_m", table.path_of(count)), &z)]));
        }
        _ => state.set(&path, key.default_value()),
    }
}

fn controls(ui: &mut Ui, state: &mut State, table: &Table, index: usize) {
    let path = table.path_of(index);
    grid(ui, &path, |ui| {
        table.keys.iter().for_each(|key| row(ui, state, (table, index), key.name));
    });
    if table.name == View::TABLE.name
        && ui.button("Keep this view").on_hover_text("Makes the present view the preset's own.").clicked()
    {
        state.keep_view();
    }
    if table.presence != Presence::Always && ui.button(format!("Remove this {}", noun_of(table))).clicked() {
        state.timeline.selected = None;
        state.edit(&path, |preset| preset.remove(&path));
    }
}
