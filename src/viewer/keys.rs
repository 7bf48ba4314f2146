//! What the keyboard and the pointer do to the picture.

use egui::Key;

use super::{State, fly};

/// A key, what it does in words, and what it does.
type Shortcut = (Key, &'static str, fn(&mut State));

pub(super) const SHORTCUTS: [Shortcut; 6] = [
    (Key::Space, "Pause", |state| state.clock.paused ^= true),
    (Key::M, "Markers", |state| state.shows_markers ^= true),
    (Key::G, "Wireframe", |state| state.wireframe ^= true),
    (Key::H, "Hide the panel", |state| state.shows_panel ^= true),
    (Key::F12, "Screenshot", |state| state.wants_screenshot = true),
    (Key::Q, "Quit, with Ctrl", |state| state.wants_to_quit = true),
];

pub(super) const MOVEMENT: [(&str, &str); 5] =
    [("Drag", "Look"), ("W A S D", "Fly"), ("Q E", "Down, up"), ("Shift", "Faster"), ("Wheel", "Flying speed")];

/// Takes whatever room the panel has left.
pub(super) fn steer(ui: &mut egui::Ui, state: &mut State, elapsed_s: f64) {
    let picture = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::DRAG);
    if picture.dragged() {
        fly::look(&mut state.camera, picture.drag_delta(), picture.rect.height());
    }
    if picture.hovered() {
        let scrolled = f64::from(ui.input(|input| input.smooth_scroll_delta.y));
        state.fly_speed_mps = (state.fly_speed_mps * (scrolled / 200.0).exp()).clamp(0.1, 1000.0);
    }
    if ui.ctx().egui_wants_keyboard_input() {
        return;
    }
    let moving = ui.input(|input| {
        for event in &input.events {
            if let egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event {
                SHORTCUTS
                    .iter()
                    .filter(|(own, ..)| own == key && modifiers.command == (*key == Key::Q))
                    .for_each(|(.., act)| act(state));
            }
        }
        let altitude_m = state.camera.position.y - state.sea.rest_level_m;
        !input.modifiers.command && fly::fly(&mut state.camera, input, state.fly_speed_mps, altitude_m, elapsed_s)
    });
    if moving {
        ui.ctx().request_repaint();
    }
}
