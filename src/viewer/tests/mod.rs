//! The viewer as a user drives it, with no window.

mod controls;
mod saving;
mod shots;
mod visits;
mod water;

use std::time::{Duration, SystemTime};

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3Swizzles;

use super::host::screen::{Repair, triage};
use super::job::Job;
use super::*;
use crate::preset::tables::{Swell, TABLES, Wind};
use crate::testing::{preset, sea};
use crate::{Preset, Quality, Time};

type Viewer = Harness<'static, State>;

fn viewer(name: &str, sets: &[&str]) -> Viewer {
    let sea = sea(name, sets);
    let state = State::new(name, sea.clone(), sea.preset().camera(), Clock::new(Time::ZERO, false)).unwrap();
    Harness::builder().with_size([1300.0, 3000.0]).build_ui_state(|ui, state| show(ui, state, 0.1), state)
}

fn click(harness: &mut Viewer, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(4);
}

fn choose(harness: &mut Viewer, picker: &str, option: &str) {
    harness.get_by_role_and_label(Role::ComboBox, picker).click();
    harness.run_steps(3);
    click(harness, option);
}

fn open(harness: &mut Viewer, name: &str) {
    click(harness, "Presets");
    click(harness, &format!("Open {name}"));
}

fn drag(harness: &mut Viewer, from: egui::Pos2, to: egui::Pos2) {
    let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
    for event in [
        egui::Event::PointerMoved(from),
        egui::Event::PointerButton { pos: from, button, pressed: true, modifiers },
        egui::Event::PointerMoved(from.lerp(to, 0.5)),
        egui::Event::PointerMoved(to),
        egui::Event::PointerButton { pos: to, button, pressed: false, modifiers },
    ] {
        harness.event(event);
        harness.step();
    }
}

fn slide(harness: &mut Viewer, label: &str, value: f64) {
    harness.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
    harness.run_steps(2);
}

fn click_at(harness: &mut Viewer, pos: egui::Pos2) {
    harness.event(egui::Event::PointerMoved(pos));
    for pressed in [true, false] {
        harness.event(egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        });
    }
    harness.run_steps(2);
}

/// The limit only stops a hang.
fn until(harness: &mut Viewer, holds: impl Fn(&State) -> bool) {
    for _ in 0..6000 {
        harness.step();
        if holds(harness.state()) {
            return harness.run_steps(2);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("gave up waiting, with {:?}", harness.state().notice);
}

fn wind_of(state: &State) -> Wind {
    state.sea.preset().values.one()
}

#[test]
fn a_job_that_panics_is_an_error() {
    let mut job =
        Some(Job::<()>::start(&egui::Context::default(), |_| async { std::panic::resume_unwind(Box::new(())) }));
    assert!(std::iter::repeat_with(|| Job::collect(&mut job)).flatten().next().unwrap().is_err());
}

#[test]
fn wall_clocks_agree_whenever_they_started() {
    let (preset, now) = (preset("", &[]), SystemTime::UNIX_EPOCH + Duration::from_secs(946_684_890));
    let advanced = |mut clock: Clock, elapsed_s: f64| {
        clock.advance(elapsed_s, now, &preset);
        clock.time
    };
    assert_eq!(advanced(Clock::new(Time::from_secs(5), true), 0.3), Time::from_secs(90));
    assert_eq!(advanced(Clock { speed: -2.0, ..Clock::new(Time::from_secs(5), false) }, 0.5), Time::from_secs(4));
    assert_eq!(advanced(Clock { paused: true, ..Clock::new(Time::ZERO, false) }, 0.5), Time::ZERO);
}

#[test]
fn a_lost_surface_is_rebuilt_and_an_outdated_one_configured() {
    use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated};
    assert_eq!(
        [Lost, Outdated, Occluded].map(|current| triage(current).1),
        [Repair::Rebuild, Repair::Configure, Repair::None]
    );
}
