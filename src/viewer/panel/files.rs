//! Paths that are typed, and the questions that are asked before work is lost.

use std::path::PathBuf;

use egui::Ui;

use crate::viewer::State;
use crate::viewer::files::Question;
use crate::viewer::shot::rounded;

pub(super) fn typed_paths(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        let label = ui.label("Path").on_hover_text("A file to open or to save to, without a dialog.");
        ui.add(egui::TextEdit::singleline(&mut state.files.path).desired_width(f32::INFINITY)).labelled_by(label.id);
    });
    ui.horizontal(|ui| {
        let path = PathBuf::from(&state.files.path);
        if ui.button("Open this path").clicked() {
            state.take_file(&path);
        }
        if ui.button("Save to this path").clicked() {
            state.save_asking(&path);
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
        Question::Overwrite(paths) => {
            let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
            (format!("This would replace {}.", names.join(" and ")), &["Replace", "Cancel"])
        }
        Question::KeepView(_) => (
            "The camera has moved from the view that this preset opens on.".to_owned(),
            &["Save with this view", "Keep the old view", "Cancel"],
        ),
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
        (Some("Replace"), _) => state.start_rendering(),
        (Some(answer @ ("Save with this view" | "Keep the old view")), Question::KeepView(path)) => {
            state.files.declined_view = Some(rounded(state.own_camera()));
            if answer == "Save with this view" {
                state.keep_view();
            }
            state.save_to(&path);
        }
        (answer, _) if answer.is_some() || modal.should_close() => state.dismiss_question(),
        _ => {}
    }
}
