//! The panel and its controls.

use super::*;

#[test]
fn the_picker_opens_a_built_in_with_its_camera() {
    let mut harness = viewer("calm", &[]);
    open(&mut harness, "gale");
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
    let sets = "regular.0.height_m=1 terrain.woods=0 current.season=winter tide.range_m=1 weather.0.time_s=0 lake.0.x_m=0 river.0.x_m=[0,1] river.0.z_m=[0,1] release.time_s=0 flotsam.per_km2=1 splash.0.x_m=0 wake.0.time_s=[0,1] wake.0.x_m=[0,1] wake.0.z_m=[0,1] calm.0.x_m=0 whirlpool.0.x_m=0 rogue.0.x_m=0 lamp.0.x_m=0 location.latitude_deg=0 camera_key.0.time_s=0";
    full.set_all(&sets.split(' ').filter_map(|set| set.split_once('=')).collect::<Vec<_>>()).unwrap();
    for table in TABLES {
        let mut harness = viewer("", &[]);
        harness.state_mut().document.preset = full.clone();
        harness.run_steps(3);
        let (tab, names) = panel::tabs::TABS[panel::tabs::tab_of(table)];
        let title = panel::labels::title_of(&full, table, 0);
        click(&mut harness, tab);
        // A tab opens on its first table.
        if names[0] != table.name {
            harness.get_all_by_label(&title).last().unwrap().click();
            harness.run_steps(4);
        }
        for key in table.keys {
            let label = panel::labels::label_of(table, key);
            let controls =
                [Role::Slider, Role::SpinButton, Role::CheckBox, Role::ComboBox, Role::TextInput, Role::ColorWell];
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
    slide(&mut harness, "Beaufort force", 6.0);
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
    ["Waves", "Add swell", "Remove this wind"].iter().for_each(|label| click(&mut harness, label));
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
    ["Pause", "File", "Wireframe"].iter().for_each(|label| click(&mut harness, label));
    choose(&mut harness, "Preview", "Low");
    choose(&mut harness, "Show", "Mesh levels");
    click(&mut harness, "Shortcuts");
    harness.get_by_label("Ctrl+Z");
    harness.get_by_role_and_label(Role::SpinButton, "Time").set_value_accesskit(42.0);
    harness.run_steps(2);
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
fn a_current_needs_its_season_and_brings_a_chart_and_flow_lines() {
    let mut harness = viewer("breeze", &[]);
    ["Flow", "Add current", "autumn", "Add tide"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("Season: autumn");
    harness.get_by_label_contains("Level +");
    let before = harness.state().camera.position;
    harness.state_mut().go_to(glam::dvec2(900.0, 0.0));
    click(&mut harness, "Map");
    assert!(harness.state().camera.position.distance(before) < 50.0);

    let (lines, surface) = (flow_lines::trace(harness.state()), harness.state().sea.at(Time::ZERO));
    let follows = |points: &[glam::DVec3]| {
        (points[1] - points[0]).xz().normalize().dot(surface.current_at(points[0].xz()).normalize()) > 0.999
    };
    assert!(lines.len() > 500 && lines.iter().all(|(points, _)| follows(points)));
}

#[test]
fn a_search_finds_a_key_in_any_tab_and_changes_it() {
    let mut harness = viewer("breeze", &[]);
    assert!(harness.query_by_label("Foam amount").is_none());
    harness.get_by_label("Search").focus();
    harness.get_by_label("Search").type_text("FOAM amo");
    harness.run_steps(3);
    slide(&mut harness, "Foam amount", 2.5);
    assert!(harness.state().document.preset.to_toml().contains("foam = 2.5"));
    assert!(harness.query_by_label("Beaufort force").is_none());
}

#[test]
fn each_beaufort_force_gives_its_sea_or_says_that_the_fetch_limits_it() {
    let mut harness = viewer("", &["wind.speed_mps=1", "wind.fetch_km=2"]);
    // The World Meteorological Organization's probable heights.
    for (force, height_m) in [(4.0, 1.0), (6.0, 3.0), (8.0, 5.5), (10.0, 9.0)] {
        slide(&mut harness, "Beaufort force", force);
        crate::testing::assert_near(harness.state().sea.state().significant_height_m / height_m, 1.0, 0.15);
    }
    assert!(harness.query_by_label_contains("limits the waves").is_none());
    harness.state_mut().set("wind.fetch_km", 5);
    harness.run_steps(2);
    harness.get_by_label_contains("A fetch of 5 km limits the waves");
}
