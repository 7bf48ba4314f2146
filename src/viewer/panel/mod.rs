//! The panels round the picture: functions over [`State`].

mod bar;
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

use egui::{Panel, Ui};

use super::State;
pub(super) use overlays::show as overlays;
use tabs::TABS;

const WIDTH: f32 = 336.0;
const RENDERING_WIDTH: f32 = 300.0;

/// As on a phone. A panel then lies under the picture, and only one is shown at a time.
pub(super) fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 2.0 * WIDTH
}

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    files::question(ui, state);
    picker::show(ui, state);
    if state.shows.picture_alone {
        return;
    }
    Panel::top("bar").exact_size(38.0).show(ui, |ui| ui.horizontal_centered(|ui| bar::show(ui, state)));
    if is_narrow(ui) && (state.rendering.is_open || state.panel.is_raised) {
        let contents = if state.rendering.is_open { rendering::show } else { side };
        let sheet = Panel::bottom("sheet").resizable(false).exact_size(0.5 * ui.available_height());
        return drop(sheet.show(ui, |ui| contents(ui, state)));
    }
    Panel::bottom("timeline").resizable(false).show(ui, |ui| timeline::show(ui, state));
    // The picture needs the room, so the two side panels take turns in a narrow window.
    if state.rendering.is_open {
        Panel::right("rendering")
            .resizable(false)
            .exact_size(RENDERING_WIDTH)
            .show(ui, |ui| rendering::show(ui, state));
    }
    if !is_narrow(ui) && (!state.rendering.is_open || ui.available_width() > 3.2 * WIDTH) {
        Panel::left("panel").resizable(false).exact_size(WIDTH).show(ui, |ui| side(ui, state));
    }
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
