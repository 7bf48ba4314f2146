//! Opening, saving and watching files.

use super::*;

#[test]
fn nothing_is_lost_or_replaced_without_a_question() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), viewer("gale", &["wind.speed_mps=17"]));
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "[wind]\nsped = 1").unwrap();
    harness.state_mut().files.path = path.display().to_string();
    ["File", "Open this path"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("mine.toml:2");
    harness.get_by_label_contains("nknown key");
    ["Save to this path", "Cancel"].iter().for_each(|label| click(&mut harness, label));
    assert!(Preset::load(&path).is_err());
    ["Save to this path", "Replace it", "Basics"].iter().for_each(|label| click(&mut harness, label));
    assert_eq!(Preset::load(&path).unwrap().values, preset("gale", &["wind.speed_mps=17"]).values);

    slide(&mut harness, "Beaufort force", 2.0);
    open(&mut harness, "calm");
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

    slide(&mut harness, "Beaufort force", 2.0);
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
    harness.state_mut().take_files(&["tide.tsv", "paint.png", "barge.gltf", "barge.bin"].map(file));
    assert!(harness.state().notice.is_none() && harness.state().document.preset.terrain_file().is_none());
    until(&mut harness, |state| state.bodies.all.len() == 1 && state.sea.timeline.tide.is_some());
    harness.state_mut().take_file(&file("sky.hdr"));
    until(&mut harness, |state| matches!(state.notice, Some(Err(_))));
    assert!(harness.state().sea.preset().sky_file().is_none());
}

#[test]
fn saving_offers_to_keep_a_view_that_was_flown_to() {
    let folder = tempfile::tempdir().unwrap();
    for (answer, x_m) in [("Save with this view", 77.0), ("Keep the old view", 3.0)] {
        let (mut harness, path) = (viewer("calm", &["camera.x_m=3"]), folder.path().join(format!("{x_m}.toml")));
        let state = harness.state_mut();
        (state.files.path, state.camera.position.x, state.rides) = (path.display().to_string(), 77.0, false);
        ["File", "Save to this path", answer].iter().for_each(|label| click(&mut harness, label));
        assert_eq!(Preset::load(&path).unwrap().camera().position.x, x_m);
    }
}
