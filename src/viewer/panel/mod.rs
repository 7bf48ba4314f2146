//! The panel: functions over [`State`].

mod chart;
mod sea_state;
mod tables;

use egui::{CollapsingHeader, ComboBox, DragValue, Grid, Slider, Ui};

use super::State;
use super::keys::{MOVEMENT, SHORTCUTS};
use crate::{Preset, Quality, Time};
#[cfg(test)]
pub(super) use tables::words_of;

const BAKE_POLL: std::time::Duration = std::time::Duration::from_millis(100);
const WIDTH: f32 = 330.0;
/// The scrub bar spans this much of the timeline, around the present.
const SCRUB_S: f64 = 120.0;

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    state.collect_bake();
    if state.baking.is_some() {
        ui.ctx().request_repaint_after(BAKE_POLL);
    }
    if !state.shows_panel {
        return;
    }
    egui::Panel::left("panel").resizable(false).exact_size(WIDTH).show(ui, |ui| {
        ui.add_space(6.0);
        files(ui, state);
        notices(ui, state);
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            time(ui, state);
            view(ui, state);
            ui.separator();
            CollapsingHeader::new("Sea state")
                .default_open(true)
                .show_unindented(ui, |ui| sea_state::show(ui, &state.sea.as_at(state.clock.time)));
            if chart::has_anything(&state.sea) {
                CollapsingHeader::new("Chart").default_open(true).show_unindented(ui, |ui| chart::show(ui, state));
            }
            tables::show(ui, state);
            CollapsingHeader::new("Keys").show(ui, keys);
        });
    });
}

fn files(ui: &mut Ui, state: &mut State) {
    ComboBox::from_label("Preset").selected_text(&state.name).width(200.0).truncate().height(400.0).show_ui(ui, |ui| {
        for name in Preset::built_in_names() {
            if ui.selectable_label(state.name == name, name).clicked() {
                state.open(name);
            }
        }
    });
    ui.horizontal(|ui| {
        let label = ui.label("File");
        ui.add(egui::TextEdit::singleline(&mut state.path).desired_width(180.0)).labelled_by(label.id);
        if ui.button("Load").clicked() {
            state.open(&state.path.clone());
        }
        if ui.button("Save").clicked() {
            state.save();
        }
    });
}

fn notices(ui: &mut Ui, state: &State) {
    if let Some(baking) = &state.baking {
        ui.add(egui::ProgressBar::new(baking.done()).text("Baking the coast"));
    }
    match &state.notice {
        Some(Ok(done)) => drop(ui.weak(done)),
        Some(Err(error)) => drop(ui.colored_label(ui.visuals().error_fg_color, error.to_string())),
        None => {}
    }
}

fn time(ui: &mut Ui, state: &mut State) {
    let clock = &mut state.clock;
    ui.horizontal(|ui| {
        clock.paused ^= ui
            .add(egui::Button::new(if clock.paused { "Play" } else { "Pause" }).min_size(egui::vec2(48.0, 0.0)))
            .clicked();
        let label = ui.label("Rate");
        ui.add_enabled(!clock.wall, DragValue::new(&mut clock.speed).range(-1000.0..=1000.0).speed(0.01).suffix("×"))
            .labelled_by(label.id);
        ui.checkbox(&mut clock.wall, "Wall clock")
            .on_hover_text("Takes time from the system's clock, so that two viewers show the same crest.");
    });
    ui.add_enabled_ui(!clock.wall, |ui| {
        let mut seconds = clock.time.as_secs();
        let start = (seconds / SCRUB_S).floor() * SCRUB_S;
        ui.spacing_mut().slider_width = 170.0;
        // The bar stops just short of the next span, or a drag to its end would run away.
        let bar = Slider::new(&mut seconds, start..=start + SCRUB_S - 0.01)
            .clamping(egui::SliderClamping::Never)
            .suffix(" s")
            .text("Time");
        if ui.add(bar.custom_formatter(|seconds, _| format!("{seconds:.2}"))).changed() {
            clock.time = Time::from_secs(seconds);
        }
    });
}

fn view(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        for quality in Quality::ALL {
            ui.selectable_value(&mut state.quality, *quality, quality.name());
        }
        ui.label(format!("{:.1} ms", state.frame_ms)).on_hover_text("Time for each frame.");
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut state.shows_markers, "Markers")
            .on_hover_text("Floats that ride the CPU's height. Each is orange above its centre and white below.");
        ui.checkbox(&mut state.wireframe, "Wireframe");
        ui.checkbox(&mut state.shows_flow, "Flow lines");
        if ui
            .selectable_label(state.swimmer.is_some(), "Swim")
            .on_hover_text("Drops the camera, to walk and swim.")
            .clicked()
        {
            state.toggle_swimmer();
        }
        state.wants_screenshot |= ui.button("Screenshot").clicked();
    });
}

fn keys(ui: &mut Ui) {
    Grid::new("keys").show(ui, |ui| {
        for (key, action) in MOVEMENT.into_iter().chain(SHORTCUTS.map(|(key, action, _)| (key.name(), action))) {
            ui.strong(key);
            ui.label(action);
            ui.end_row();
        }
    });
}
