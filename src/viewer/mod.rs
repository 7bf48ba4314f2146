//! The viewer: egui and camera control, on a desktop or in a browser.

mod afloat;
mod checks;
mod clock;
mod document;
mod events;
mod files;
mod flow_lines;
mod fly;
mod helm;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
pub(crate) mod host;
mod job;
mod keys;
mod loading;
mod panel;
mod rendering;
mod sea_texture;
mod shot;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod viewport;
#[cfg(any(target_family = "wasm", test))]
mod visit;

pub(crate) use clock::Clock;
pub(crate) use state::State;

/// One frame of the interface, `elapsed_s` after the last.
fn show(ui: &mut egui::Ui, state: &mut State, elapsed_s: f64) {
    if std::mem::replace(&mut state.context, ui.ctx().clone()) != *ui.ctx() {
        theme::apply(ui.ctx());
    }
    state.collect_load();
    state.tend_files();
    state.tend_checks();
    state.tend_rendering();
    state.end_shot();
    state.keep_bodies_up(elapsed_s);
    panel::show(ui, state);
    keys::shortcuts(ui, state);
    viewport::show(ui, state, elapsed_s);
    if !ui.input(|input| input.pointer.any_down()) {
        state.document.end_gesture();
    }
}
