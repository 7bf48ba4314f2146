//! The panels round the picture: functions over [`State`].

mod chart;
mod checks;
mod control;
mod essentials;
mod files;
pub(super) mod labels;
mod overlays;
mod picker;
mod plot;
mod rendering;
mod sea_state;
mod search;
mod tables;
pub(super) mod tabs;
mod timeline;

use egui::{Align, Layout, Panel, Ui};

use super::State;
use super::theme::main_button;
use crate::Quality;
pub(super) use overlays::show as overlays;
use tabs::TABS;

const WIDTH: f32 = 336.0;
const RENDERING_WIDTH: f32 = 300.0;

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    files::question(ui, state);
    picker::show(ui, state);
    if state.shows.picture_alone {
        return;
    }
    Panel::top("bar").exact_size(38.0).show(ui, |ui| ui.horizontal_centered(|ui| bar(ui, state)));
    Panel::bottom("timeline").resizable(false).show(ui, |ui| timeline::show(ui, state));
    // The picture needs the room, so the two side panels take turns in a narrow window.
    if state.rendering.is_open {
        Panel::right("rendering")
            .resizable(false)
            .exact_size(RENDERING_WIDTH)
            .show(ui, |ui| rendering::show(ui, state));
    }
    if !state.rendering.is_open || ui.available_width() > 3.2 * WIDTH {
        Panel::left("panel").resizable(false).exact_size(WIDTH).show(ui, |ui| side(ui, state));
    }
}

fn bar(ui: &mut Ui, state: &mut State) {
    files::bar(ui, state);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.add(main_button("Render…")).on_hover_text("A still, a film or maps. R").clicked() {
            state.toggle_rendering();
        }
        if ui.button("Screenshot").on_hover_text("At the window's size, in the working folder. F12").clicked() {
            state.take_screenshot();
        }
        ui.toggle_value(&mut state.shows.keys, "Shortcuts").on_hover_text("F1");
        ui.separator();
        let label = labels::capitalised(state.quality.name());
        let picker = egui::ComboBox::from_id_salt("quality").width(80.0).selected_text(label).show_ui(ui, |ui| {
            for quality in Quality::ALL {
                ui.selectable_value(&mut state.quality, *quality, labels::capitalised(quality.name()));
            }
        });
        picker.response.labelled_by(ui.label("Preview").id).on_hover_text("How fine the mesh and the shading are.");
    });
}

fn side(ui: &mut Ui, state: &mut State) {
    ui.add_space(8.0);
    search::field(ui, state);
    let is_searching = !state.panel.search.trim().is_empty();
    for (row, tabs) in TABS.chunks(5).enumerate().filter(|_| !is_searching) {
        ui.columns(5, |columns| {
            for (index, (ui, (name, _))) in (5 * row..).zip(columns.iter_mut().zip(tabs)) {
                ui.vertical_centered_justified(|ui| ui.selectable_value(&mut state.panel.tab, index, *name));
            }
        });
    }
    ui.separator();
    let (tab, tables) = TABS[state.panel.tab];
    egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
        let sea = state.sea.conditions_at(state.clock.time);
        match tab {
            _ if is_searching => return search::results(ui, state),
            "Basics" => essentials::show(ui, state),
            "Waves" => {
                sea_state::summary(ui, &sea, state.sea.warnings());
                sea_state::spectrum(ui, &sea);
            }
            "Afloat" => state.bodies.notes().into_iter().for_each(|note| drop(ui.weak(note))),
            "File" => files::typed_paths(ui, state),
            _ => {}
        }
        tables::show(ui, state, tables);
        match tab {
            "Land" | "Flow" => chart::show(ui, state),
            "File" => {
                ui.separator();
                ui.strong("Checks");
                checks::show(ui, state);
            }
            _ => {}
        }
    });
}
