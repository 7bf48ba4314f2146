//! The parity check, the debug views and the time of each pass.

use egui::{Button, Color32, ComboBox, Grid, Ui};

use crate::render::DebugView;
use crate::viewer::State;

const VIEWS: [(Option<DebugView>, &str, &str); 5] = [
    (None, "Light", "The picture."),
    (
        Some(DebugView::Levels),
        "Mesh levels",
        "Each level of the mesh has a colour, which darkens as it becomes the next.",
    ),
    (Some(DebugView::Normals), "Normals", "East is red, south green and up blue."),
    (Some(DebugView::Foam), "Foam", "The share of each pixel that is foam."),
    (
        Some(DebugView::Gap),
        "Drawn minus true",
        "Red where the mesh is a pixel or more above the true surface, and blue where it is below.",
    ),
];

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let (_, name, help) = VIEWS.into_iter().find(|(view, ..)| *view == state.shows.debug_view).unwrap_or(VIEWS[0]);
    let picker = ComboBox::from_label("Show").selected_text(name).width(150.0).show_ui(ui, |ui| {
        VIEWS.into_iter().for_each(|(view, name, help)| {
            drop(ui.selectable_value(&mut state.shows.debug_view, view, name).on_hover_text(help))
        });
    });
    picker.response.on_hover_text(help);
    if state.shows.debug_view.is_some() {
        ui.weak(help);
    }
    ui.horizontal(|ui| {
        ui.checkbox(&mut state.shows.markers, "Markers")
            .on_hover_text("Floats that ride the CPU's height. Each is orange above its centre and white below. M");
        ui.checkbox(&mut state.shows.wireframe, "Wireframe").on_hover_text("G");
        ui.checkbox(&mut state.shows.flow, "Flow lines").on_hover_text("L");
    });
    parity_button(ui, state);
    ui.checkbox(&mut state.checks.wants_passes, "Time each pass")
        .on_hover_text("By the GPU's own clock, where it has one.");
    Grid::new("passes").show(ui, |ui| {
        for (name, ms) in state.checks.passes.iter().filter(|_| state.checks.wants_passes) {
            ui.label(name);
            ui.monospace(format!("{ms:>8.2} ms"));
            ui.end_row();
        }
    });
    ui.weak(format!("Fingerprint {:016x}", state.sea.fingerprint()))
        .on_hover_text("The same for any two peers that have the same water.");
}

pub(super) fn parity_button(ui: &mut Ui, state: &mut State) {
    let is_running = state.checks.parity.is_some();
    let button = ui.add_enabled(!is_running, Button::new(if is_running { "Checking…" } else { "Check parity" }));
    if button
        .on_hover_text("Compares what the GPU computes and draws with the CPU, for this view, time and quality.")
        .clicked()
    {
        state.check_parity();
    }
}

/// What the check found, to read and to copy.
pub(super) fn report(ui: &mut Ui, state: &mut State) {
    ui.set_max_width(ui.available_width().min(460.0));
    let Some(text) = state.checks.report_text() else {
        return drop(ui.label("Checking that the GPU draws what the CPU computes…"));
    };
    let (verdict, found) = text.split_once('\n').unwrap_or_default();
    let has_passed = matches!(&state.checks.report, Some(Ok(report)) if report.passed());
    ui.colored_label(if has_passed { Color32::LIGHT_GREEN } else { ui.visuals().error_fg_color }, verdict);
    ui.add(egui::Label::new(found).wrap().selectable(true));
    ui.horizontal(|ui| {
        if ui.small_button("Copy report").clicked() {
            ui.ctx().copy_text(format!("waterline {}: {text}\n", env!("CARGO_PKG_VERSION")));
        }
        if ui.small_button("Close report").clicked() {
            state.checks.report = None;
        }
    });
}
