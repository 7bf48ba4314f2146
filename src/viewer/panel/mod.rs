//! The panel: functions over [`State`].

mod chart;
mod checks;
mod control;
mod essentials;
mod files;
mod overlays;
mod plot;
mod sea_state;
mod tables;

use egui::{CollapsingHeader, DragValue, RichText, Slider, Ui};

use super::State;
use crate::Time;
#[cfg(test)]
pub(super) use control::words_of;
pub(super) use overlays::show as overlays;

const PROGRESS_EVERY: std::time::Duration = std::time::Duration::from_millis(100);
const WIDTH: f32 = 340.0;
/// The scrub bar spans this much of the timeline, around the present.
const SCRUB_S: f64 = 120.0;

/// Every table, under a heading.
pub(super) const GROUPS: [(&str, &[&str]); 7] = [
    ("Waves", &["wind", "swell", "regular", "spectrum", "noise", "water"]),
    ("Land", &["terrain", "lake", "river"]),
    ("Current, tide and weather", &["current", "tide", "weather"]),
    ("Events", &["splash", "wake", "calm", "whirlpool", "rogue"]),
    ("Afloat", &["body", "release", "flotsam", "swimmer"]),
    ("Sky and camera", &["sky", "camera"]),
    ("File", &[""]),
];

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    files::question(ui, state);
    if state.shows.picture_alone {
        return;
    }
    egui::Panel::left("panel").resizable(false).exact_size(WIDTH).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.add_space(8.0);
        files::bar(ui, state);
        time(ui, state);
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            essentials::show(ui, state);
            sea_state::summary(ui, &state.sea.conditions_at(state.clock.time), state.sea.warnings());
            state.bodies.notes().into_iter().for_each(|note| drop(ui.weak(note)));
            ui.separator();
            for (title, tables) in GROUPS {
                group(ui, title, |ui| {
                    match title {
                        "Waves" => sea_state::spectrum(ui, &state.sea.conditions_at(state.clock.time)),
                        "File" => files::typed_paths(ui, state),
                        _ => {}
                    }
                    tables::show(ui, state, tables);
                });
            }
            group(ui, "Checks and views", |ui| checks::show(ui, state));
            if chart::has_anything(&state.sea) {
                CollapsingHeader::new(RichText::new("Chart").strong())
                    .default_open(true)
                    .show_unindented(ui, |ui| chart::show(ui, state));
            }
        });
    });
}

fn group(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).show_unindented(ui, |ui| {
        contents(ui);
        ui.separator();
    });
}

fn time(ui: &mut Ui, state: &mut State) {
    let clock = &mut state.clock;
    ui.horizontal(|ui| {
        let button = egui::Button::new(if clock.paused { "Play" } else { "Pause" }).min_size(egui::vec2(48.0, 0.0));
        clock.paused ^= ui.add(button).on_hover_text("Space").clicked();
        ui.add_enabled_ui(!clock.wall, |ui| {
            let mut seconds = clock.time.as_secs();
            let start = (seconds / SCRUB_S).floor() * SCRUB_S;
            ui.spacing_mut().slider_width = 150.0;
            // The bar stops just short of the next span, or a drag to its end would run away.
            let bar = Slider::new(&mut seconds, start..=start + SCRUB_S - 0.01)
                .clamping(egui::SliderClamping::Never)
                .suffix(" s")
                .text("Time");
            if ui
                .add(bar.custom_formatter(|seconds, _| format!("{seconds:.2}")))
                .on_hover_text("From the preset's epoch.")
                .changed()
            {
                clock.time = Time::from_secs(seconds);
            }
        });
    });
    ui.horizontal(|ui| {
        let label = ui.label("Rate");
        let rate = DragValue::new(&mut clock.speed).range(-1000.0..=1000.0).speed(0.01).suffix("×");
        ui.add_enabled(!clock.wall, rate).labelled_by(label.id).on_hover_text("Seconds of sea for each second.");
        ui.checkbox(&mut clock.wall, "Wall clock")
            .on_hover_text("Takes time from the system's clock, so that two viewers show the same crest.");
    });
}
