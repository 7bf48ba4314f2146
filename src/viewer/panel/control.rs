//! One key's control, made from its definition.

use egui::{ComboBox, DragValue, Grid, Response, Slider, Stroke, Ui};

use super::labels::label_of;
use crate::preset::key::{Key, Kind, Value, color_of};
use crate::preset::tables::{Body, Table};
use crate::viewer::State;

/// A range whose ends differ by more than this factor gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;
/// A range wider than this gets no slider, which could not pick a useful value from it.
const HUGE_RANGE: f64 = 15_000.0;
const DIAL_RADIUS: f32 = 14.0;

/// Keys that start at 0, but whose small values matter as much as their large ones; and the least that is not 0.
const FROM_ZERO: [(&str, f64); 6] = [
    ("rain_mm_per_h", 0.2),
    ("visibility_km", 0.02),
    ("clarity_m", 0.2),
    ("shutter_s", 0.001),
    ("f_number", 0.7),
    ("focus_m", 0.3),
];
/// Where a colour picker starts, for each key that has one.
const FIRST_COLORS: [(&str, [u8; 3]); 5] = [
    ("deep_color", [16, 52, 92]),
    ("shallow_color", [90, 214, 208]),
    ("crest_color", [38, 150, 140]),
    ("foam_color", [255, 255, 255]),
    ("color", [255, 200, 140]),
];

pub(super) fn grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().slider_width = 96.0;
    Grid::new(id).num_columns(2).min_col_width(104.0).show(ui, rows);
}

/// A label with help, the control, and a way back to the default. The table need not be there yet.
pub(super) fn row(ui: &mut Ui, state: &mut State, (table, index): (&Table, usize), name: &str) {
    let slot = table.keys.iter().position(|key| key.name == name).expect("the table has that key");
    let (key, default) = (&table.keys[slot], table.keys[slot].default_value());
    let old = state.document.preset.values.of(table).get(index).map_or(&default, |values| &values[slot]).clone();
    let path = format!("{}.{}", table.path_of(index), key.name).trim_start_matches('.').to_owned();
    let help = format!("{}\n{path}: {}", key.help, key.accepts());
    let label = ui.label(label_of(table, key)).on_hover_text(&help);
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        let bodies = (key.name == "body").then(|| state.document.preset.values.all::<Body>()).into_iter().flatten();
        let names = Vec::from_iter(bodies.map(|body| body.name).filter(|name| !name.is_empty()));
        let (response, mut new) = control(ui, &path, key, &old, &names);
        response.labelled_by(label.id).on_hover_text(help);
        // A stated default would win over what a terrain's file declares.
        let follows_file = table.name == "terrain" && ["scale", "positive", "offset_m"].contains(&key.name);
        let is_stated = || state.document.preset.stated_in(table.name).iter().any(|name| name == key.name);
        if (old != default || (follows_file && is_stated()))
            && !matches!(key.kind, Kind::Required(_) | Kind::List { .. })
        {
            let reset = ui
                .add(egui::Button::new(egui::RichText::new("↺").monospace().weak()).frame(false))
                .on_hover_text(if follows_file {
                    "Back to the file's own".to_owned()
                } else {
                    format!("Back to the default: {default}").trim_end_matches([':', ' ']).to_owned()
                });
            reset.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Reset {path}"))
            });
            if reset.clicked() && follows_file {
                state.edit(&path, |preset| preset.unset(table.name, &[key.name]));
            } else if reset.clicked() {
                new = Some(default.to_string());
            }
        }
        new.into_iter().for_each(|new| state.set(&path, new));
    });
    ui.end_row();
}

/// A compass with north up, whose needle follows the pointer.
fn dial(ui: &mut Ui, id: &str, bearing_deg: &mut f64) {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(2.0 * DIAL_RADIUS), egui::Sense::CLICK | egui::Sense::DRAG);
    if let Some(way) = response.interact_pointer_pos().map(|pointer| pointer - rect.center()) {
        *bearing_deg = (f64::from(way.x.atan2(-way.y).to_degrees()).round() + 360.0) % 360.0;
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Dial of {id}")));
    let (painter, looks) = (ui.painter(), ui.style().interact(&response));
    let at = |degrees: f32, share: f32| {
        rect.center() + egui::Vec2::angled((degrees - 90.0).to_radians()) * DIAL_RADIUS * share
    };
    painter.circle(rect.center(), DIAL_RADIUS, looks.bg_fill, looks.bg_stroke);
    painter.text(at(0.0, 0.55), egui::Align2::CENTER_CENTER, "N", egui::FontId::proportional(8.5), looks.text_color());
    for degrees in [90.0, 180.0, 270.0] {
        painter.line_segment([at(degrees, 0.72), at(degrees, 0.95)], Stroke::new(1.0, looks.text_color()));
    }
    let (tip, color) = (at(*bearing_deg as f32, 0.82), ui.visuals().hyperlink_color);
    painter.line_segment([rect.center(), tip], Stroke::new(2.0, color));
    painter.circle_filled(tip, 3.0, color);
}

/// The control, and the new value where it was changed. `bodies` are the names that a `body` key may take.
fn control(ui: &mut Ui, id: &str, key: &Key, old: &Value, bodies: &[String]) -> (Response, Option<String>) {
    let mut value = old.clone();
    let unit = if key.unit.is_empty() || key.unit == "°" { key.unit.to_owned() } else { format!(" {}", key.unit) };
    let least = FROM_ZERO.iter().find(|(name, _)| *name == key.name).map(|(_, least)| *least);
    let response = match (key.kind, &mut value) {
        (Kind::Number { min, max, .. }, Value::Number(number))
            if least.is_some() || (min > 0.0 && max / min > WIDE_RANGE) =>
        {
            let slider = Slider::new(number, min..=max).logarithmic(true).smallest_positive(least.unwrap_or(min));
            ui.add(
                slider.clamping(egui::SliderClamping::Edits).suffix(unit).custom_formatter(|number, _| brief(number)),
            )
        }
        (Kind::Number { min, max, .. }, Value::Number(number)) if max - min > HUGE_RANGE => {
            ui.add(DragValue::new(number).range(min..=max).speed(0.1).suffix(unit))
        }
        (Kind::Number { min: -360.0, max, .. }, Value::Number(bearing_deg)) => {
            dial(ui, id, bearing_deg);
            ui.add(DragValue::new(bearing_deg).range(-360.0..=max).suffix(unit))
        }
        (Kind::Number { min, max, .. }, Value::Number(number)) => {
            let slider = Slider::new(number, min..=max).clamping(egui::SliderClamping::Edits);
            ui.add(slider.suffix(unit).custom_formatter(|number, _| brief(number)))
        }
        (Kind::Color, Value::Text(text)) => {
            let first = FIRST_COLORS.iter().find(|(name, _)| *name == key.name).map(|(_, color)| *color);
            let mut color = color_of(text).or(first).unwrap_or_default();
            let response = ui.color_edit_button_srgb(&mut color);
            if response.changed() {
                *text = format!("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]);
            }
            let (_, typed) = typed(ui, id, text.clone(), (74.0, "natural"));
            *text = typed.unwrap_or(text.clone());
            response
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
        (Kind::Text, Value::Text(chosen)) if key.name == "body" => {
            let list = |ui: &mut Ui| {
                ui.selectable_value(chosen, String::new(), "Nothing");
                bodies.iter().for_each(|name| drop(ui.selectable_value(chosen, name.clone(), name)));
            };
            let shown = Some(old.to_string()).filter(|name| !name.is_empty()).unwrap_or("Nothing".to_owned());
            ComboBox::from_id_salt(id).selected_text(shown).show_ui(ui, list).response
        }
        _ => return typed(ui, id, old.to_string(), (165.0, "")),
    };
    (response, (value != *old).then(|| value.to_string()))
}

/// To four figures, with no zeros after the point.
fn brief(number: f64) -> String {
    format!("{number:.3e}").parse().unwrap_or(number).to_string()
}

/// Text counts when its field is left, since half a date or a path is not a value.
fn typed(ui: &mut Ui, id: &str, old: String, (width, hint): (f32, &str)) -> (Response, Option<String>) {
    let id = ui.make_persistent_id(id);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| old.clone());
    let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(width).hint_text(hint));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let new = (response.lost_focus() && text != old).then_some(text);
    (response, new)
}
