//! The bar along the top. Where it is short of room, most of it is a menu.

use egui::{Align, Button, Layout, Ui};

use super::labels::capitalised;
use crate::Quality;
use crate::viewer::State;
use crate::viewer::theme::main_button;

const WHOLE_WIDTH: f32 = 980.0;
const IS_PAGE: bool = cfg!(target_family = "wasm");

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let is_whole = ui.available_width() >= WHOLE_WIDTH;
    state.panel.is_picking |= ui.button("Presets").on_hover_text("The built-in seas. P").clicked();
    if super::is_narrow(ui) {
        ui.toggle_value(&mut state.panel.is_raised, "Settings");
    }
    if is_whole {
        filing(ui, state, true);
    } else {
        save(ui, state);
        ui.menu_button("Menu", |ui| {
            filing(ui, state, false);
            ui.separator();
            making(ui, state);
            ui.separator();
            ui.weak("Preview");
            qualities(ui, state);
        });
    }
    ui.separator();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if is_whole {
            making(ui, state);
            ui.toggle_value(&mut state.shows.keys, "Shortcuts").on_hover_text("F1");
            ui.separator();
            let picker =
                egui::ComboBox::from_id_salt("quality").width(80.0).selected_text(capitalised(state.quality.name()));
            let picker = picker.show_ui(ui, |ui| qualities(ui, state)).response;
            picker.labelled_by(ui.label("Preview").id).on_hover_text("How fine the mesh and the shading are.");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.strong(crate::files::name_of(state.document.name.as_ref()));
            if state.document.is_unsaved() {
                ui.colored_label(ui.visuals().warn_fg_color, "• Unsaved");
            }
        });
    });
}

fn save(ui: &mut Ui, state: &mut State) {
    let help = format!("To {}, with its comments and order.", state.document.usual_path().display());
    if ui.button("Save").on_hover_text(help).clicked() {
        state.save(None);
    }
}

fn filing(ui: &mut Ui, state: &mut State, has_save: bool) {
    let help = "A preset, or a buoy record, tide table, terrain, sky or model to add. Or drop one on the window.";
    if ui.button("Open…").on_hover_text(help).clicked() {
        state.show_dialog(false);
    }
    if has_save {
        save(ui, state);
    }
    #[cfg(target_family = "wasm")]
    if ui.button("Copy link").on_hover_text("It carries the preset, the view and the time.").clicked() {
        state.copy_link();
    }
    if !IS_PAGE && ui.button("Save as…").clicked() {
        state.show_dialog(true);
    }
    ui.separator();
    for (label, back) in [("Undo", true), ("Redo", false)] {
        if ui.add_enabled(state.document.can_step(back), Button::new(label)).clicked() {
            state.step(back);
        }
    }
}

fn making(ui: &mut Ui, state: &mut State) {
    if ui.add(main_button("Render…")).on_hover_text("A still, a film or maps. R").clicked() {
        state.toggle_rendering();
    }
    let help =
        if IS_PAGE { "At the page's size, as a download." } else { "At the window's size, in the working folder. F12" };
    if ui.button("Screenshot").on_hover_text(help).clicked() {
        state.take_screenshot();
    }
    if IS_PAGE {
        super::checks::parity_button(ui, state);
    }
}

fn qualities(ui: &mut Ui, state: &mut State) {
    for quality in Quality::ALL {
        ui.selectable_value(&mut state.quality, *quality, capitalised(quality.name()));
    }
}
