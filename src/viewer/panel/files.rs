//! The preset's name, the buttons that open and save it, and their questions.

use std::path::PathBuf;

use egui::{Button, ComboBox, Ui};

use crate::Preset;
use crate::viewer::State;
use crate::viewer::files::{Intent, Question};

pub(super) fn bar(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        let label = ui.strong("Preset");
        let shown =
            std::path::Path::new(&state.document.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let picker = ComboBox::from_id_salt("preset")
            .selected_text(shown)
            .width(190.0)
            .truncate()
            .height(500.0)
            .show_ui(ui, |ui| {
                for name in Preset::built_in_names() {
                    let about = |ui: &mut Ui| {
                        drop(ui.label(Preset::built_in(name).map(|preset| preset.description()).unwrap_or_default()))
                    };
                    if ui.selectable_label(state.document.name == name, name).on_hover_ui(about).clicked() {
                        state.intend(Intent::Open(name.to_owned()));
                    }
                }
            });
        picker.response.labelled_by(label.id);
        if state.document.is_unsaved() {
            ui.colored_label(ui.visuals().warn_fg_color, "• Unsaved");
        }
    });
    ui.horizontal(|ui| {
        if ui
            .button("Open…")
            .on_hover_text(
                "A preset, or a buoy record, tide table, terrain, sky or model to add. Or drop one on the window.",
            )
            .clicked()
        {
            state.show_dialog(false);
        }
        if ui
            .button("Save")
            .on_hover_text(format!("To {}, with its comments and order.", state.document.usual_path().display()))
            .clicked()
        {
            state.save(None);
        }
        if ui.button("Save as…").clicked() {
            state.show_dialog(true);
        }
        ui.separator();
        for (label, back) in [("Undo", true), ("Redo", false)] {
            if ui.add_enabled(state.document.can_step(back), Button::new(label)).clicked() {
                state.step(back);
            }
        }
    });
}

pub(super) fn typed_paths(ui: &mut Ui, state: &mut State) {
    let field = |ui: &mut Ui, name: &str, help: &str, text: &mut String| {
        let label = ui.label(name).on_hover_text(help);
        ui.add(egui::TextEdit::singleline(text).desired_width(165.0)).labelled_by(label.id);
    };
    ui.horizontal(|ui| {
        field(ui, "Path", "A file to load or write, without a dialog.", &mut state.files.path);
        let path = PathBuf::from(&state.files.path);
        if ui.button("Load").clicked() {
            state.take_file(&path);
        }
        if ui.button("Write").clicked() {
            state.save_asking(&path);
        }
    });
    ui.horizontal(|ui| {
        field(ui, "Shot", "A camera path, for `waterline render --camera-path`.", &mut state.files.camera_path);
        if ui.button("Add view").on_hover_text("Adds the camera and the time to that file. K").clicked() {
            state.add_view_to_path();
        }
    });
}

pub(super) fn question(ui: &Ui, state: &mut State) {
    let Some(question) = state.files.question.clone() else { return };
    let (text, answers): (_, &[&str]) = match &question {
        Question::Unsaved(_) => (
            format!("{} has changes that are not saved.", state.document.name),
            &["Save them", "Discard them", "Cancel"],
        ),
        Question::Replace(path) => (format!("{} already exists.", path.display()), &["Replace it", "Cancel"]),
    };
    let modal = egui::Modal::new(ui.make_persistent_id("question")).show(ui.ctx(), |ui| {
        ui.label(text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            answers.iter().filter(|answer| ui.button(**answer).clicked()).fold(None, |_, answer| Some(*answer))
        })
        .inner
    });
    if modal.inner.is_some() {
        state.files.question = None;
    }
    match (modal.inner, question) {
        (Some("Save them"), Question::Unsaved(intent)) => state.save(Some(intent)),
        (Some("Discard them"), Question::Unsaved(intent)) => state.carry_out(intent),
        (Some("Replace it"), Question::Replace(path)) => state.save_to(&path),
        (answer, _) if answer.is_some() || modal.should_close() => state.dismiss_question(),
        _ => {}
    }
}
