//! A live control for every key, made from the keys' definitions.

use egui::{CollapsingHeader, ComboBox, DragValue, Grid, Response, Slider, Ui};

use crate::Time;
use crate::preset::key::{Key, Kind, Value};
use crate::preset::tables::{Keyframe, Measured, Presence, River, TABLES, Table, Typed, View, Wind};
use crate::viewer::State;

/// A range whose ends differ by more than this factor gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;
/// A range wider than this gets no slider, which could not pick a useful value from it.
const HUGE_RANGE: f64 = 15_000.0;
const KEYFRAME_GAP_S: f64 = 60.0;

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let values = state.preset.values.clone();
    // The keys above the first table matter least.
    for table in TABLES[1..].iter().chain(&TABLES[..1]) {
        for (index, found) in values.of(table).iter().enumerate() {
            let path = table.path_of(index);
            let title = if path.is_empty() { "General".to_owned() } else { words_of(&path.replace('.', " "), "") };
            let section = CollapsingHeader::new(title).default_open(table.name == Wind::TABLE.name);
            section.show(ui, |ui| controls(ui, state, table, &path, found)).header_response.on_hover_text(table.help);
        }
    }
    ui.horizontal_wrapped(|ui| {
        // A spectrum and a river are lists, which have no defaults.
        for table in TABLES.into_iter().filter(|table| ![Measured::TABLE.name, River::TABLE.name].contains(&table.name))
        {
            let count = values.of(table).len();
            if count == 0 || table.presence == Presence::Repeated {
                add_button(ui, state, table, count);
            }
        }
    });
}

/// Adds a table by setting its first key.
fn add_button(ui: &mut Ui, state: &mut State, table: &Table, count: usize) {
    let (key, label) = (&table.keys[0], format!("Add {}", table.name));
    let path = format!("{}.{}", table.path_of(count), key.name);
    if let Kind::Required(options) = key.kind {
        let list = |ui: &mut Ui| options.iter().find(|option| ui.button(**option).clicked());
        ui.menu_button(label, list)
            .inner
            .flatten()
            .into_iter()
            .for_each(|option| state.edit(|preset| preset.set(&path, option)));
    } else if ui.button(label).on_hover_text(table.help).clicked() {
        if table.name != Keyframe::TABLE.name {
            return state.edit(|preset| preset.set(&path, key.default_value()));
        }
        // A new keyframe has the weather that was there already.
        let last_s = state.preset.values.all::<Keyframe>().last().map_or(f64::MIN, |last| last.time_s + KEYFRAME_GAP_S);
        let weather = state.sea.weather_at(Time::from_secs(state.clock.time.as_secs().round().max(last_s)));
        state.edit(|preset| preset.append(table, &weather.numbers()));
    }
}

/// A key's name as a label, without the unit that its control shows.
pub(in crate::viewer) fn words_of(name: &str, unit: &str) -> String {
    let name = name.trim_end_matches("_m2_per_hz");
    let words = name
        .rsplit_once('_')
        .filter(|_| !unit.is_empty() && unit != "m²/Hz")
        .map_or(name, |(words, _)| words)
        .replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

fn controls(ui: &mut Ui, state: &mut State, table: &Table, path: &str, values: &[Value]) {
    Grid::new(path).num_columns(2).min_col_width(92.0).show(ui, |ui| {
        for (key, old) in table.keys.iter().zip(values) {
            let full = if path.is_empty() { key.name.to_owned() } else { format!("{path}.{}", key.name) };
            let label = ui.label(words_of(key.name, key.unit)).on_hover_text(format!(
                "{}\n{full}: {}",
                key.help,
                key.accepts()
            ));
            let (response, new) = control(ui, &full, key, old);
            response.labelled_by(label.id);
            if let Some(new) = new {
                state.edit(|preset| preset.set(&full, new));
            }
            ui.end_row();
        }
    });
    if table.name == View::TABLE.name
        && ui.button("Keep this view").on_hover_text("Makes the present view the preset's own.").clicked()
    {
        state.keep_view();
    }
    if table.presence != Presence::Always && ui.button(format!("Remove {}", path.replace('.', " "))).clicked() {
        state.edit(|preset| preset.remove(path));
    }
}

/// The control, and the new value where it was changed.
fn control(ui: &mut Ui, id: &str, key: &Key, old: &Value) -> (Response, Option<String>) {
    let mut value = old.clone();
    let unit = if key.unit.is_empty() || key.unit == "°" { key.unit.to_owned() } else { format!(" {}", key.unit) };
    let response = match (key.kind, &mut value) {
        (Kind::Number { min, max, .. }, Value::Number(number)) if max - min > HUGE_RANGE => {
            ui.add(DragValue::new(number).range(min..=max).speed(0.1).suffix(unit))
        }
        (Kind::Number { min, max, .. }, Value::Number(number)) => {
            // A bearing may be written below zero, but its slider goes round once.
            let range = if min == -360.0 { 0.0..=max } else { min..=max };
            let logarithmic = min > 0.0 && max / min > WIDE_RANGE;
            ui.add(
                Slider::new(number, range).logarithmic(logarithmic).clamping(egui::SliderClamping::Edits).suffix(unit),
            )
        }
        (Kind::Switch { .. }, Value::Switch(on)) => ui.add(egui::Checkbox::without_text(on)),
        (Kind::Choice(options) | Kind::Required(options), Value::Text(chosen)) => {
            let list = |ui: &mut Ui| {
                options.iter().for_each(|option| drop(ui.selectable_value(chosen, (*option).to_owned(), *option)))
            };
            ComboBox::from_id_salt(id).selected_text(old.to_string()).show_ui(ui, list).response
        }
        // A drag would round a seed that an f64 cannot hold.
        (Kind::Integer { min, max, .. }, Value::Integer(whole)) if *whole < 1 << 53 => {
            ui.add(DragValue::new(whole).range(min..=max).speed(0.1))
        }
        _ => return typed(ui, id, old.to_string()),
    };
    (response, (value != *old).then(|| value.to_string()))
}

/// Text counts when its field is left, since half a date or a path is not a value.
fn typed(ui: &mut Ui, id: &str, old: String) -> (Response, Option<String>) {
    let id = ui.make_persistent_id(id);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| old.clone());
    let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(170.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let new = (response.lost_focus() && text != old).then_some(text);
    (response, new)
}
