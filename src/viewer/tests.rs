use std::time::{Duration, SystemTime};

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3Swizzles;

use super::job::Job;
use super::screen::{Repair, triage};
use super::*;
use crate::preset::tables::{Presence, Swell, TABLES, Wind};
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
fn the_picker_opens_a_built_in_with_its_camera() {
    let mut harness = viewer("calm", &[]);
    choose(&mut harness, "Preset", "gale");
    assert_eq!(harness.state().camera, preset("gale", &[]).camera());
    harness.get_by_label_contains("Force 8");
}

#[test]
fn every_key_has_a_control() {
    let mut full = preset("", &["noise.amplitude_m=0.1", "wind.speed_mps=5", "swell.0.height_m=1", "body.0.x_m=1"]);
    full.replace_table(
        "spectrum",
        "[spectrum]\nfrequency_hz = [0.1, 0.2]\ndensity_m2_per_hz = [1, 0]",
        |_| false,
        "test",
    )
    .unwrap();
    let sets = "regular.0.height_m=1 terrain.woods=0 current.season=winter tide.range_m=1 weather.0.time_s=0 lake.0.x_m=0 river.0.x_m=[0,1] river.0.z_m=[0,1] release.time_s=0 flotsam.per_km2=1 splash.0.x_m=0 wake.0.time_s=[0,1] wake.0.x_m=[0,1] wake.0.z_m=[0,1] calm.0.x_m=0 whirlpool.0.x_m=0 rogue.0.x_m=0";
    full.set_all(&sets.split(' ').filter_map(|set| set.split_once('=')).collect::<Vec<_>>()).unwrap();
    for table in TABLES {
        let mut harness = viewer("", &[]);
        harness.state_mut().document.preset = full.clone();
        harness.run_steps(3);
        click(&mut harness, panel::GROUPS.iter().find(|(_, tables)| tables.contains(&table.name)).unwrap().0);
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
        assert_eq!(harness.state().document.preset, full, "showing {title} changed it");
    }
}

#[test]
fn a_slider_retunes_the_sea() {
    let mut harness = viewer("breeze", &[]);
    harness.state_mut().clock.time = crate::testing::TEN_YEARS;
    let run_m = harness.state().frame(&[]).wind_run_m();
    let before_m = harness.state().sea.state().significant_height_m;
    slide(&mut harness, "Beaufort", 6.0);
    assert_eq!((wind_of(harness.state()).speed_mps, harness.state().sea.state().beaufort), (12.3, 6));
    assert!(harness.state().sea.state().significant_height_m > 2.0 * before_m);
    assert!(harness.state().frame(&[]).wind_run_m().distance(run_m) < 1e-3, "the clouds jumped");
}

#[test]
fn dials_resets_and_tables_can_all_be_undone_and_redone() {
    let mut harness = viewer("breeze", &["wind.from_deg=10"]);
    let dial = harness.get_by_label("Dial of wind.from_deg").rect();
    click_at(&mut harness, dial.center() + egui::vec2(10.0, 10.0));
    assert_eq!(wind_of(harness.state()).from_deg, 135.0);
    click(&mut harness, "Reset wind.from_deg");
    assert_eq!(wind_of(harness.state()).from_deg, 270.0);
    ["Waves", "Add swell", "Wind", "Remove wind"].iter().for_each(|label| click(&mut harness, label));
    let counts = |state: &State| {
        (state.sea.preset().values.all::<Swell>().count(), state.sea.preset().values.all::<Wind>().count())
    };
    assert_eq!(counts(harness.state()), (1, 0));
    harness.get_by_label("• Unsaved");
    (0..4).for_each(|_| click(&mut harness, "Undo"));
    assert!(wind_of(harness.state()).from_deg == 10.0 && harness.query_by_label("• Unsaved").is_none());
    (0..3).for_each(|_| click(&mut harness, "Redo"));
    assert_eq!(counts(harness.state()), (1, 1));

    let document = &mut harness.state_mut().document;
    (1..9).for_each(|speed| document.edit("a drag", |preset| preset.set("wind.speed_mps", speed)).unwrap());
    document.step(true);
    assert_eq!(document.preset.values.one::<Wind>().speed_mps, preset("breeze", &[]).values.one::<Wind>().speed_mps);
}

#[test]
fn buttons_and_keys_change_the_view() {
    let mut harness = viewer("classic", &[]);
    ["Pause", "low", "Checks and views", "Wireframe", "Keys"].iter().for_each(|label| click(&mut harness, label));
    choose(&mut harness, "Show", "Mesh levels");
    harness.get_by_label("Ctrl+Z");
    slide(&mut harness, "Time", 42.0);
    let start = harness.state().camera.position;
    [egui::Key::M, egui::Key::W].into_iter().for_each(|key| harness.key_press(key));
    harness.run_steps(3);
    let state = harness.state();
    assert!(
        state.clock.paused
            && state.shows.wireframe
            && state.shows.debug_view.is_some()
            && state.quality == Quality::Low
    );
    assert!(state.clock.time == Time::from_secs(42) && state.camera.position.z > start.z);
    let (markers, surface) = (state.markers(), state.sea.at(state.clock.time));
    assert!(markers.len() == 81 && markers.iter().all(|marker| marker.y == surface.height_at(marker.xz())));
}

#[test]
fn nothing_is_lost_or_replaced_without_a_question() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("gale", &["wind.speed_mps=17"]));
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "[wind]\nsped = 1").unwrap();
    harness.state_mut().files.path = path.display().to_string();
    ["File", "Load"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("mine.toml:2: unknown key");
    ["Write", "Cancel"].iter().for_each(|label| click(&mut harness, label));
    assert!(Preset::load(&path).is_err());
    ["Write", "Replace it"].iter().for_each(|label| click(&mut harness, label));
    assert_eq!(Preset::load(&path).unwrap().values, preset("gale", &["wind.speed_mps=17"]).values);

    slide(&mut harness, "Beaufort", 2.0);
    choose(&mut harness, "Preset", "calm");
    click(&mut harness, "Cancel");
    harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::Q);
    harness.run_steps(4);
    assert!(!harness.state().wants_to_quit);
    click(&mut harness, "Save them");
    assert!(harness.state().wants_to_quit && Preset::load(&path).unwrap().values.one::<Wind>().speed_mps == 2.4);
}

#[test]
fn another_programs_edit_is_taken_up_and_a_broken_one_keeps_the_sea() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("calm", &[]));
    let path = folder.path().join("live.toml");
    std::fs::write(&path, "[wind]\nspeed_mps = 3").unwrap();
    harness.state_mut().take_file(&path);
    std::fs::write(&path, "[wind]\nspeed_mps = 14").unwrap();
    until(&mut harness, |state| wind_of(state).speed_mps == 14.0);
    std::fs::write(&path, "[wind]\nspeed_mps = fast").unwrap();
    until(&mut harness, |state| matches!(state.notice, Some(Err(_))));
    harness.get_by_label_contains("live.toml:2");
    assert!(wind_of(harness.state()).speed_mps == 14.0 && !harness.state().document.is_unsaved());
    ["Save", "Cancel"].iter().for_each(|label| click(&mut harness, label));

    slide(&mut harness, "Beaufort", 2.0);
    std::fs::write(&path, "[wind]\nspeed_mps = 21.5").unwrap();
    until(&mut harness, |state| matches!(state.notice, Some(Err(_))));
    assert!(wind_of(harness.state()).speed_mps == 2.4 && harness.state().document.is_unsaved());
}

#[test]
fn dropped_files_join_the_preset_and_a_bad_one_keeps_the_sea() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("breeze", &[]));
    let file = |name: &str| folder.path().join(name);
    std::fs::write(file("tide.tsv"), "Name\tAmplitude\tPhase\nM2\t0.5\t10\n").unwrap();
    std::fs::write(file("sky.hdr"), "no picture").unwrap();
    crate::bodies::file::tests::write_barge(&file("barge.gltf"), 24, "");
    harness.state_mut().take_file(&file("tide.tsv"));
    harness.state_mut().take_file(&file("barge.gltf"));
    until(&mut harness, |state| state.bodies.all.len() == 1 && state.sea.timeline.tide.is_some());
    harness.state_mut().take_file(&file("sky.hdr"));
    until(&mut harness, |state| matches!(state.notice, Some(Err(_))));
    assert!(harness.state().sea.preset().sky_file().is_none());
}

#[test]
fn a_click_plants_a_probe_on_which_the_cpu_and_the_gpu_agree_and_parity_passes() {
    let mut harness = viewer("breeze", &[]);
    choose(&mut harness, "A click", "plants the probe");
    click_at(&mut harness, egui::pos2(800.0, 2500.0));
    until(&mut harness, |state| state.checks.probe.as_ref().unwrap().readings.len() > 50);
    let readings = &harness.state().checks.probe.as_ref().unwrap().readings;
    assert!(readings.iter().all(|(_, [cpu_m, gpu_m])| (cpu_m - gpu_m).abs() < 1e-4));
    assert!(readings.iter().any(|(_, [cpu_m, _])| *cpu_m > 0.0));
    ["Close", "low", "Checks and views", "Check parity"].iter().for_each(|label| click(&mut harness, label));
    until(&mut harness, |state| state.checks.report.is_some());
    harness.get_by_label_contains("Passed");
    choose(&mut harness, "Preset", "calm");
    until(&mut harness, |state| state.document.name == "calm");
    assert!(harness.state().checks.report.is_none(), "the verdict was on another sea");
}

#[test]
fn a_dropped_boat_answers_its_helm_with_the_camera_astern() {
    let mut harness = viewer("", &[]);
    choose(&mut harness, "A click", "drops a karve");
    click_at(&mut harness, egui::pos2(800.0, 2000.0));
    click(&mut harness, "Helm");
    let heading_of = |state: &State| (state.bodies.motions().next().unwrap().rotation * glam::DVec3::NEG_Z).xz();
    let before = heading_of(harness.state());
    [egui::Key::W, egui::Key::D].into_iter().for_each(|key| harness.key_down(key));
    for _ in 0..120 {
        let state = harness.state_mut();
        state.clock.time = state.clock.time + Time::from_secs(0.1);
        state.bodies.advance_to(state.clock.time).unwrap();
        harness.step();
    }
    ["Speed", "Heel", "Wind"].into_iter().for_each(|label| assert!(harness.query_all_by_label(label).next().is_some()));
    let (state, boat) = (harness.state(), harness.state().bodies.motions().next().unwrap());
    assert!(
        before.dot(heading_of(state)) < 0.8 && boat.angular_velocity.y < 0.0 && boat.velocity.length() > 3.0,
        "{boat:?}"
    );
    assert!((boat.position - state.camera.position).xz().normalize().dot(heading_of(state)) > 0.8);
}

#[test]
fn a_click_throws_a_stone_or_places_an_event_which_can_then_be_dragged() {
    let (mut harness, [from, to]) = (viewer("", &[]), [egui::pos2(800.0, 2000.0), egui::pos2(1000.0, 2200.0)]);
    click_at(&mut harness, from);
    assert!(harness.state().bodies.sea().events().count() == 1 && !harness.state().document.can_step(true));
    for (index, table) in (1_u8..).zip(events::TABLES) {
        choose(&mut harness, "A click", &format!("places a {}", table.name));
        click_at(
            &mut harness,
            from - egui::vec2(0.0, if table.name == "whirlpool" { 0.0 } else { 60.0 * f32::from(index) }),
        );
    }
    assert_eq!(harness.state().sea.events().count(), 6, "{:?}", harness.state().notice);
    let dot_of = |state: &State| {
        let whirlpool = state.sea.preset().values.one::<crate::preset::tables::Whirlpool>();
        state.on_screen(glam::dvec3(whirlpool.x_m, -0.05, whirlpool.z_m)).unwrap()
    };
    let from = dot_of(harness.state());
    let button = |pos, pressed| egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    for event in [
        egui::Event::PointerMoved(from),
        button(from, true),
        egui::Event::PointerMoved(from.lerp(to, 0.5)),
        egui::Event::PointerMoved(to),
        button(to, false),
    ] {
        harness.event(event);
        harness.step();
    }
    assert!(dot_of(harness.state()).distance(to) < 5.0, "{:?}", dot_of(harness.state()));
    assert_eq!(harness.state().camera, harness.state().sea.preset().camera());
}

#[test]
fn saved_views_make_a_camera_path() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("calm", &[]));
    let path = folder.path().join("shot.csv");
    harness.state_mut().files.camera_path = path.display().to_string();
    ["File", "Add view"].iter().for_each(|label| click(&mut harness, label));
    harness.state_mut().camera.position.x = 30.0;
    click(&mut harness, "Add view");
    let state = harness.state();
    let shot = crate::import::camera_path::CameraPath::load(&path, state.sea.preset(), state.camera).unwrap();
    assert_eq!([0, 2].map(|seconds| shot.at(Time::from_secs(seconds))), [state.sea.preset().camera(), state.camera]);
}

#[test]
fn a_job_that_panics_is_an_error() {
    let mut job = Some(Job::<()>::start(&egui::Context::default(), |_| std::panic::resume_unwind(Box::new(()))));
    assert!(std::iter::repeat_with(|| Job::collect(&mut job)).flatten().next().unwrap().is_err());
}

#[test]
fn the_old_sea_stays_up_while_a_coast_bakes_and_then_one_can_swim() {
    let mut harness = viewer("breeze", &[]);
    ["Land", "Add terrain"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_label("Building the sea");
    assert!(harness.state().sea.coast.is_none());
    harness.state_mut().set("camera.x_m", 5000);
    until(&mut harness, |state| state.loading.job.is_none());
    assert!(harness.state().sea.coast.is_some() && harness.state().camera.position.x == 5000.0);

    harness.key_press(egui::Key::F);
    harness.run_steps(30);
    let (eye, surface) = (harness.state().camera.position, harness.state().sea.at(Time::ZERO));
    assert_eq!(eye.y, surface.height_at(eye.xz()) + 0.25);
}

#[test]
fn a_current_needs_its_season_and_brings_a_chart_and_flow_lines() {
    let mut harness = viewer("breeze", &[]);
    ["Current, tide and weather", "Add current", "autumn", "Add tide", "Add weather", "Add weather"]
        .iter()
        .for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("Season: autumn");
    harness.get_by_label_contains("Level +");
    let before = harness.state().camera.position;
    harness.state_mut().go_to(glam::dvec2(900.0, 0.0));
    click(&mut harness, "Map");
    assert!(
        harness.state().camera.position.distance(before) < 50.0
            && harness.state().document.preset.to_toml().contains("time_s = 60")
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
