//! What a user does on the water.

use super::*;

#[test]
fn a_click_plants_a_probe_on_which_the_cpu_and_the_gpu_agree_and_parity_passes() {
    let mut harness = viewer("breeze", &[]);
    choose(&mut harness, "Click to", "Plant the probe");
    click_at(&mut harness, egui::pos2(800.0, 2500.0));
    until(&mut harness, |state| state.checks.probe.as_ref().unwrap().readings.len() > 50);
    let readings = &harness.state().checks.probe.as_ref().unwrap().readings;
    assert!(readings.iter().all(|(_, [cpu_m, gpu_m])| (cpu_m - gpu_m).abs() < 1e-4));
    assert!(readings.iter().any(|(_, [cpu_m, _])| *cpu_m > 0.0));
    choose(&mut harness, "Preview", "Low");
    ["Close", "File", "Check parity"].iter().for_each(|label| click(&mut harness, label));
    until(&mut harness, |state| state.checks.report.is_some());
    harness.get_by_label_contains("Passed");
    open(&mut harness, "calm");
    until(&mut harness, |state| state.document.name == "calm");
    assert!(harness.state().checks.report.is_none(), "the verdict was on another sea");
}

#[test]
fn a_dropped_boat_answers_its_helm_with_the_camera_astern() {
    let mut harness = viewer("", &[]);
    choose(&mut harness, "Click to", "Drop a karve");
    click_at(&mut harness, egui::pos2(800.0, 2000.0));
    click(&mut harness, "Steer a boat");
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
fn after_a_jump_a_paused_picture_shows_the_bodies_that_render_would() {
    let mut harness = viewer("", &["body.0.kind=trawler", "body.0.speed_mps=4"]);
    let (state, time) = (harness.state_mut(), Time::from_secs(100.0));
    (state.clock.time, state.clock.paused) = (time, true);
    until(&mut harness, |state| state.bodies.reached() >= time);
    let mut rendered = crate::bodies::Bodies::new(&harness.state().sea, time).unwrap();
    rendered.advance_to(time).unwrap();
    assert_eq!(Vec::from_iter(harness.state().bodies.motions()), Vec::from_iter(rendered.motions()));
}

#[test]
fn a_click_throws_a_stone_or_places_an_event_which_can_then_be_dragged() {
    let (mut harness, [from, to]) = (viewer("", &[]), [egui::pos2(800.0, 2000.0), egui::pos2(1000.0, 2200.0)]);
    click_at(&mut harness, from);
    assert!(harness.state().bodies.sea().events().count() == 1 && !harness.state().document.can_step(true));
    for (index, table) in (1_u8..).zip(events::TABLES) {
        choose(&mut harness, "Click to", &events::Tool::Event(table.name).name());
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
    drag(&mut harness, from, to);
    assert!(dot_of(harness.state()).distance(to) < 5.0, "{:?}", dot_of(harness.state()));
    assert_eq!(harness.state().camera, harness.state().sea.preset().camera());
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
