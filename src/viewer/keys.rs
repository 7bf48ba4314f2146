//! What the keyboard and the pointer do to the picture.

use egui::Key;
use glam::{DVec3, dvec3};

use super::{State, flow_lines, fly};
use crate::sea::math::toward;

/// Shift multiplies the pace of a walk or a swim by this.
const RUN: f64 = 2.5;

/// A key, what it does in words, and what it does.
type Shortcut = (Key, &'static str, fn(&mut State));

pub(super) const SHORTCUTS: [Shortcut; 8] = [
    (Key::Space, "Pause", |state| state.clock.paused ^= true),
    (Key::F, "Fly, or walk and swim", State::toggle_swimmer),
    (Key::M, "Markers", |state| state.shows_markers ^= true),
    (Key::L, "Flow lines", |state| state.shows_flow ^= true),
    (Key::G, "Wireframe", |state| state.wireframe ^= true),
    (Key::H, "Hide the panel", |state| state.shows_panel ^= true),
    (Key::F12, "Screenshot", |state| state.wants_screenshot = true),
    (Key::Q, "Quit, with Ctrl", |state| state.wants_to_quit = true),
];

pub(super) const MOVEMENT: [(&str, &str); 5] =
    [("Drag", "Look"), ("W A S D", "Move"), ("Q E", "Down, up"), ("Shift", "Faster"), ("Wheel", "Flying speed")];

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
    let has_keys = !ui.ctx().egui_wants_keyboard_input();
    let (wish, hurried) = ui.input(|input| {
        for event in input.events.iter().filter(|_| has_keys) {
            if let egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event {
                SHORTCUTS
                    .iter()
                    .filter(|(own, ..)| own == key && modifiers.command == (*key == Key::Q))
                    .for_each(|(.., act)| act(state));
            }
        }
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
    });
    let before = state.camera.position;
    match &mut state.swimmer {
        Some(swimmer) => {
            let ahead = toward(state.camera.heading_deg);
            let effort = (ahead.perp() * wish.x - ahead * wish.z).normalize_or_zero() * if hurried { RUN } else { 1.0 };
            swimmer.step(&state.sea.at(state.clock.time), effort, elapsed_s);
            state.camera.position = swimmer.eye();
        }
        None => fly::fly(&mut state.camera, &state.sea, wish, state.fly_speed_mps, hurried, elapsed_s),
    }
    if state.shows_flow {
        flow_lines::paint(&ui.painter_at(picture.rect), state);
    }
    if wish != DVec3::ZERO || state.camera.position != before {
        ui.ctx().request_repaint();
    }
}
