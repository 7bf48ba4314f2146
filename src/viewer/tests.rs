use std::time::{Duration, SystemTime};

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3Swizzles;

use super::screen::{Repair, triage};
use super::*;
use crate::preset::tables::{Presence, Swell, TABLES, Wind};
use crate::testing::{preset, sea};
use crate::{Preset, Quality, Time};

fn viewer(name: &str, sets: &[&str]) -> Harness<'static, State> {
    let sea = sea(name, sets);
    let state = State::new(name, sea.clone(), sea.preset().camera(), Clock::new(Time::ZERO, false));
    let show = |ui: &mut egui::Ui, state: &mut State| {
        panel::show(ui, state);
        keys::steer(ui, state, 0.1);
    };
    Harness::builder().with_size([900.0, 3000.0]).with_max_steps(20).build_ui_state(show, state)
}

fn click(harness: &mut Harness<'_, State>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

#[test]
fn the_picker_opens_a_built_in_with_its_camera() {
    let mut harness = viewer("calm", &[]);
    harness.get_by_role_and_label(Role::ComboBox, "Preset").click();
    harness.run();
    click(&mut harness, "gale");
    assert_eq!(harness.state().camera, preset("gale", &[]).camera());
    harness.get_by_label_contains("Beaufort 8");
}

#[test]
fn every_key_has_a_control() {
    for table in TABLES {
        let mut full = preset("", &["noise.amplitude_m=0.1", "wind.speed_mps=5", "swell.0.height_m=1"]);
        full.replace_table("spectrum", "[spectrum]\nfrequency_hz = [0.1, 0.2]\ndensity_m2_per_hz = [1, 0]", "test")
            .unwrap();
        full.set_all(&[
            ("terrain.woods", "0"),
            ("current.season", "winter"),
            ("tide.range_m", "1"),
            ("weather.0.time_s", "0"),
            ("lake.0.x_m", "0"),
            ("river.0.x_m", "[0, 1]"),
            ("river.0.z_m", "[0, 1]"),
        ])
        .unwrap();
        let mut harness = viewer("", &[]);
        harness.state_mut().preset = full.clone();
        harness.run();
        click(&mut harness, "Wind");
        let title = match table.name {
            "" => "General".to_owned(),
            name if table.presence == Presence::Repeated => format!("{} 0", panel::words_of(name, "")),
            name => panel::words_of(name, ""),
        };
        click(&mut harness, &title);
        for key in table.keys {
            let label = panel::words_of(key.name, key.unit);
            let controls = [Role::Slider, Role::SpinButton, Role::CheckBox, Role::ComboBox, Role::TextInput];
            assert!(
                controls.iter().any(|role| harness.query_all_by_role_and_label(*role, &label).next().is_some()),
                "{title}: {label}"
            );
        }
        assert_eq!(harness.state().preset, full, "showing {title} changed it");
    }
}

#[test]
fn a_slider_retunes_the_sea() {
    let mut harness = viewer("breeze", &[]);
    harness.state_mut().clock.time = crate::testing::TEN_YEARS;
    let run_m = harness.state().frame(&[]).wind_run_m();
    let before_m = harness.state().sea.state().significant_height_m;
    harness.get_by_role_and_label(Role::Slider, "Speed").set_value_accesskit(12.0);
    harness.run();
    assert_eq!(harness.state().sea.preset().values.all::<Wind>().next().unwrap().speed_mps, 12.0);
    assert!(harness.state().sea.state().significant_height_m > 2.0 * before_m);
    assert!(harness.state().frame(&[]).wind_run_m().distance(run_m) < 1e-3, "the clouds jumped");
}

#[test]
fn tables_are_added_and_removed() {
    let mut harness = viewer("breeze", &[]);
    click(&mut harness, "Add swell");
    click(&mut harness, "Remove wind");
    let values = &harness.state().sea.preset().values;
    assert_eq!((values.all::<Swell>().count(), values.all::<Wind>().count()), (1, 0));
}

#[test]
fn buttons_and_keys_change_the_view() {
    let mut harness = viewer("classic", &[]);
    ["Pause", "low", "Wireframe", "Screenshot"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_role_and_label(Role::Slider, "Time").set_value_accesskit(42.0);
    harness.run();
    let start = harness.state().camera.position;
    [egui::Key::M, egui::Key::W].into_iter().for_each(|key| harness.key_press(key));
    harness.run();
    let state = harness.state();
    assert!(state.clock.paused && state.wireframe && state.wants_screenshot && state.quality == Quality::Low);
    assert!(state.clock.time == Time::from_secs(42) && state.camera.position.z > start.z);
    let (markers, surface) = (state.markers(), state.sea.at(state.clock.time));
    assert!(markers.len() == 81 && markers.iter().all(|marker| marker.y == surface.height_at(marker.xz())));
}

#[test]
fn saving_asks_before_replacing_and_a_bad_load_keeps_the_sea() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("gale", &["wind.speed_mps=17"]));
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "[wind]\nsped = 1").unwrap();
    harness.state_mut().path = path.display().to_string();
    click(&mut harness, "Load");
    harness.get_by_label_contains("mine.toml:2: unknown key");
    click(&mut harness, "Save");
    harness.get_by_label_contains("already exists");
    assert!(Preset::load(&path).is_err());
    click(&mut harness, "Save");
    assert_eq!(Preset::load(&path).unwrap().values, preset("gale", &["wind.speed_mps=17"]).values);
    click(&mut harness, "Load");
    harness.get_by_label_contains("Opened");
}

#[test]
fn the_old_sea_stays_up_while_a_coast_bakes_and_then_one_can_swim() {
    let mut harness = viewer("breeze", &[]);
    harness.get_by_label("Add terrain").click();
    harness.run_steps(2);
    harness.get_by_label("Baking the coast");
    assert!(harness.state().sea.coast.is_none());
    harness.state_mut().edit(|preset| preset.set("camera.x_m", 5000));
    while harness.state().baking.is_some() {
        std::thread::sleep(Duration::from_millis(20));
        harness.step();
    }
    assert!(harness.state().sea.coast.is_some() && harness.state().camera.position.x == 5000.0);

    harness.key_press(egui::Key::F);
    harness.run_steps(30);
    let (eye, surface) = (harness.state().camera.position, harness.state().sea.at(Time::ZERO));
    assert_eq!(eye.y, surface.height_at(eye.xz()) + 0.25);
}

#[test]
fn a_current_needs_its_season_and_brings_a_chart_and_flow_lines() {
    let mut harness = viewer("breeze", &[]);
    ["Add current", "autumn", "Add tide", "Add weather", "Add weather"]
        .iter()
        .for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("Season: autumn");
    harness.get_by_label_contains("Level +");
    let before = harness.state().camera.position;
    harness.state_mut().go_to(glam::dvec2(900.0, 0.0));
    click(&mut harness, "Map");
    assert!(
        harness.state().camera.position.distance(before) < 50.0
            && harness.state().preset.to_toml().contains("time_s = 60")
    );

    let (lines, surface) = (flow_lines::trace(harness.state()), harness.state().sea.at(Time::ZERO));
    let follows = |points: &[glam::DVec3]| {
        (points[1] - points[0]).xz().normalize().dot(surface.current_at(points[0].xz()).normalize()) > 0.999
    };
    assert!(lines.len() > 500 && lines.iter().all(|(points, _)| follows(points)));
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
