//! The keyboard.

use egui::{Key, KeyboardShortcut, Modifiers};
use glam::{DVec3, dvec3};

use super::State;
use super::files::Intent;

/// Keys, what they do in words, and what they do.
type Shortcut = (Modifiers, Key, &'static str, fn(&mut State));

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = COMMAND.plus(Modifiers::SHIFT);

/// One with Shift comes before the same without, which would match it too.
const SHORTCUTS: [Shortcut; 19] = [
    (PLAIN, Key::Space, "Pause", |state| state.clock.paused ^= true),
    (PLAIN, Key::F, "Walk and swim, or fly", State::toggle_swimmer),
    (PLAIN, Key::B, "Take a boat's helm, or leave it", State::toggle_helm),
    (PLAIN, Key::K, "Add a camera key", State::add_camera_key),
    (PLAIN, Key::Delete, "Delete what is selected on the timeline", State::delete_selected),
    (PLAIN, Key::P, "Presets", |state| state.panel.is_picking ^= true),
    (PLAIN, Key::R, "Render", State::toggle_rendering),
    (PLAIN, Key::M, "Markers", |state| state.shows.markers ^= true),
    (PLAIN, Key::L, "Flow lines", |state| state.shows.flow ^= true),
    (PLAIN, Key::G, "Wireframe", |state| state.shows.wireframe ^= true),
    (PLAIN, Key::H, "Hide the panels", |state| state.shows.picture_alone ^= true),
    (PLAIN, Key::F1, "These shortcuts", |state| state.shows.keys ^= true),
    (PLAIN, Key::F12, "Screenshot", State::take_screenshot),
    (COMMAND, Key::O, "Open", |state| state.show_dialog(false)),
    (SHIFTED, Key::S, "Save as", |state| state.show_dialog(true)),
    (COMMAND, Key::S, "Save", |state| state.save(None)),
    (SHIFTED, Key::Z, "Redo", |state| state.step(false)),
    (COMMAND, Key::Z, "Undo", |state| state.step(true)),
    (COMMAND, Key::Q, "Quit", |state| state.intend(Intent::Quit)),
];

const MOVEMENT: [(&str, &str); 6] = [
    ("Drag", "Look"),
    ("Click", "Throw a stone, plant the probe, or place an event, a lamp or a body"),
    ("W A S D", "Move; at the helm, throttle and rudder"),
    ("Q E", "Down, up; at the helm, furl or set the sail"),
    ("Shift", "Faster"),
    ("Wheel", "Flying speed"),
];

fn has_keys(ui: &egui::Ui, state: &State) -> bool {
    !ui.ctx().text_edit_focused() && state.files.question.is_none()
}

pub(super) fn shortcuts(ui: &egui::Ui, state: &mut State) {
    for (modifiers, key, _, act) in SHORTCUTS {
        // A key that is held acts once, unless it undoes.
        let is_repeat = |event: &egui::Event| matches!(event, egui::Event::Key { key: own, repeat: true, .. } if *own == key && key != Key::Z);
        if has_keys(ui, state)
            && ui.input_mut(|input| !input.events.iter().any(is_repeat) && input.consume_key(modifiers, key))
        {
            act(state);
            ui.ctx().request_repaint();
        }
    }
}

/// To the right, up and backward, and whether in a hurry.
pub(super) fn wish(ui: &egui::Ui, state: &State) -> (DVec3, bool) {
    let has_keys = has_keys(ui, state);
    ui.input(|input| {
        let held = |keys: &[Key]| {
            f64::from(
                has_keys
                    && !input.modifiers.command
                    && keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)),
            )
        };
        let rightward = held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]);
        let backward = held(&[Key::S, Key::ArrowDown]) - held(&[Key::W, Key::ArrowUp]);
        (dvec3(rightward, held(&[Key::E]) - held(&[Key::Q]), backward), input.modifiers.shift)
    })
}

pub(super) fn list(ui: &mut egui::Ui) {
    let shortcuts = SHORTCUTS
        .map(|(modifiers, key, action, _)| (ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)), action));
    egui::Grid::new("keys").striped(true).show(ui, |ui| {
        for (key, action) in MOVEMENT.map(|(key, action)| (key.to_owned(), action)).into_iter().chain(shortcuts) {
            ui.strong(key);
            ui.label(action);
            ui.end_row();
        }
    });
}
