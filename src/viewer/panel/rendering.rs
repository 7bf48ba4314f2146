//! The Render panel.

use egui::{ComboBox, DragValue, Response, RichText, Ui};
use glam::uvec2;

use super::control::{grid, row};
use super::labels::capitalised;
use super::overlays::PROGRESS_EVERY;
use crate::Quality;
use crate::preset::tables::{Typed, View};
use crate::viewer::State;
use crate::viewer::rendering::{Product, typed};
use crate::viewer::theme::{WELL, main_button};

const SHAPES: [(&str, [u32; 2]); 6] = [
    ("720p", [1280, 720]),
    ("1080p", [1920, 1080]),
    ("4K", [3840, 2160]),
    ("Scope", [2048, 858]),
    ("Square", [1080, 1080]),
    ("Upright", [1080, 1920]),
];

fn labelled(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui) -> Response) {
    let label = ui.label(name).on_hover_text(help);
    ui.horizontal(control).inner.labelled_by(label.id).on_hover_text(help);
    ui.end_row();
}

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        for (product, name) in [(Product::Still, "Still"), (Product::Film, "Film"), (Product::Maps, "Looping maps")] {
            ui.selectable_value(&mut state.rendering.product, product, name);
        }
        if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.button("Close")).inner.clicked() {
            state.toggle_rendering();
        }
    });
    ui.separator();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        grid(ui, "rendering", |ui| {
            ui.spacing_mut().slider_width = 70.0;
            if state.rendering.product == Product::Maps {
                maps(ui, state)
            } else {
                pictures(ui, state)
            }
            let own = &mut state.rendering;
            if own.product != Product::Still {
                labelled(ui, "Frame rate", "Frames a second.", |ui| {
                    ui.add(DragValue::new(&mut own.fps).range(1..=240))
                });
            }
            let endings = [".png, .jpg or .exr", ".mp4, .gif, or frame-####.png", ".png in 16 bits, or .exr"];
            let file = egui::TextEdit::singleline(&mut own.files[own.product as usize]).desired_width(160.0);
            labelled(ui, "Save to", &format!("A file that ends in {}.", endings[own.product as usize]), |ui| {
                ui.add(file)
            });
        });
        ui.separator();
        start_or_progress(ui, state);
        ui.add_space(6.0);
        command(ui, state);
    });
}

fn pictures(ui: &mut Ui, state: &mut State) {
    let (has_keys, own) =
        (state.camera_path().and_then(|path| path.span()).is_some_and(|[a, b]| a < b), &mut state.rendering);
    labelled(ui, "Format", "The picture is shown in this shape.", |ui| {
        let name = SHAPES.iter().find(|(_, size)| *size == own.size.to_array()).map_or("Other", |(name, _)| name);
        let list = |ui: &mut Ui| {
            SHAPES.into_iter().for_each(|(name, [x, y])| drop(ui.selectable_value(&mut own.size, uvec2(x, y), name)))
        };
        ComboBox::from_id_salt("format").selected_text(name).show_ui(ui, list).response
    });
    labelled(ui, "Size", "In pixels.", |ui| {
        let width = ui.add(DragValue::new(&mut own.size.x).range(16..=8192));
        let by = ui.weak("×");
        ui.add(DragValue::new(&mut own.size.y).range(16..=8192)).labelled_by(by.id);
        width
    });
    labelled(ui, "Quality", "How fine the mesh and the shading are.", |ui| {
        let list = ComboBox::from_id_salt("rendered quality").selected_text(capitalised(own.quality.name()));
        let mut option = |ui: &mut Ui, quality: &Quality| {
            drop(ui.selectable_value(&mut own.quality, *quality, capitalised(quality.name())))
        };
        list.show_ui(ui, |ui| Quality::ALL.iter().for_each(|quality| option(ui, quality))).response
    });
    let samples = DragValue::new(&mut own.samples).range(1..=1024).speed(0.1);
    labelled(ui, "Samples", "For each pixel. Blur needs 16 or more.", |ui| ui.add(samples));
    if own.product == Product::Film && has_keys {
        labelled(ui, "Length", "From the first camera key to the last.", |ui| ui.weak("That of the shot"));
    } else if own.product == Product::Film {
        let length = DragValue::new(&mut own.length_s).range(0.1..=3600.0).speed(0.05).suffix(" s");
        labelled(ui, "Length", "From the present time. Add camera keys for a camera that moves.", |ui| ui.add(length));
    }
    ["shutter_s", "f_number", "focus_m"].into_iter().for_each(|key| row(ui, state, (&View::TABLE, 0), key));
}

fn maps(ui: &mut Ui, state: &mut State) {
    let own = &mut state.rendering;
    let seconds = DragValue::new(&mut own.loop_s).range(1..=600).speed(0.1).suffix(" s");
    labelled(ui, "Loop", "The waves repeat in this time. Make it at least their period.", |ui| ui.add(seconds));
    let tile = DragValue::new(&mut own.tile_m).range(1.0..=5000.0).suffix(" m");
    labelled(ui, "Tile", "The side of the square that repeats. Longer waves are left out.", |ui| ui.add(tile));
    labelled(ui, "Size", "Of each frame, in pixels.", |ui| ui.add(DragValue::new(&mut own.map_side).range(16..=4096)));
    let atlas = egui::Checkbox::without_text(&mut own.is_atlas);
    labelled(ui, "Flipbook", "Puts all frames in one atlas for each map.", |ui| ui.add(atlas));
}

fn start_or_progress(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| match &state.rendering.job {
        Some(job) => {
            ui.add(egui::ProgressBar::new(job.progress.done()).desired_width(200.0).show_percentage());
            ui.ctx().request_repaint_after(PROGRESS_EVERY);
            if ui.button("Cancel").clicked() {
                state.cancel_rendering();
            }
        }
        None => {
            if ui.add_enabled(state.loading.job.is_none(), main_button("Start")).clicked() {
                state.render_asking();
            }
        }
    });
}

fn command(ui: &mut Ui, state: &State) {
    let command = typed(&state.command());
    ui.horizontal(|ui| {
        ui.weak("The same, as a command");
        if ui.small_button("Copy").clicked() {
            ui.ctx().copy_text(command.clone());
        }
    });
    egui::Frame::new().fill(WELL).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(command).monospace()).wrap().selectable(true));
    });
    if let Some(copy) = state.preset_copy() {
        ui.weak(format!("Start writes the preset as it is now to {}.", copy.display()));
    }
}
