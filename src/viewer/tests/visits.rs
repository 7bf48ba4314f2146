use super::*;
use crate::viewer::visit::Visit;

fn edited_and_flown() -> Viewer {
    let mut harness = viewer("breeze", &[]);
    let state = harness.state_mut();
    state.set("wind.speed_mps", 11.5);
    state.camera = crate::Camera::new(glam::dvec3(1e6 + 0.123_456, 7.0, -3.0), 301.5, -12.25);
    (state.rides, state.clock.time) = (false, Time::from_micros(315_576_000_123_457));
    harness
}

#[test]
fn a_link_opens_on_the_same_crest_and_a_reload_keeps_unsaved_work() {
    let (first, mut second) = (edited_and_flown(), viewer("gale", &[]));
    let (ours, visit) = (first.state(), first.state().visit());
    second.state_mut().click(glam::DVec2::ZERO);
    second.state_mut().intend(files::Intent::Follow(Box::new(Visit::from_link(&visit.to_link().unwrap()).unwrap())));
    second.run_steps(3);
    let theirs = second.state();
    assert_eq!((theirs.camera, theirs.clock.time), (ours.camera, ours.clock.time));
    assert_eq!((theirs.sea.fingerprint(), theirs.document.name.as_str()), (ours.sea.fingerprint(), "breeze"));
    assert!(theirs.clock.paused && !theirs.document.is_unsaved() && !theirs.document.is_as_named());

    second.state_mut().resume(&Visit::from_json(visit.to_json().as_bytes()).unwrap());
    assert!(second.state().document.is_unsaved() && !second.state().clock.paused);
    assert_eq!(wind_of(second.state()).speed_mps, 11.5);
}

#[test]
fn a_link_that_is_cut_changed_or_too_long_gets_a_message() {
    let (visit, refusal) = (edited_and_flown().state().visit(), |link: &str| Visit::from_link(link).unwrap_err());
    let link = visit.to_link().unwrap();
    for cut in 0..link.len() - 1 {
        assert!(refusal(&link[..cut]).to_string().contains("damaged"), "{cut}");
        let changed =
            format!("{}{}{}", &link[..cut], if &link[cut..=cut] == "A" { "B" } else { "A" }, &link[cut + 1..]);
        assert!(Visit::from_link(&changed).ok().is_none_or(|read| read.to_link().unwrap() == link), "{cut}");
    }
    assert!(refusal(&link.repeat(200)).to_string().contains("at most"));

    let with = |old: &str, new: &str| Visit::from_json(visit.to_json().replace(old, new).as_bytes()).unwrap().to_link();
    assert!(with("breeze", &"a".repeat(5 << 20)).unwrap_err().to_string().contains("at most"));
    assert!(refusal(&with("-12.25", "-400").unwrap()).to_string().contains("pitch_deg"));
    assert!(refusal(&with("11.5", "-1").unwrap()).to_string().contains("speed_mps"));
}

#[test]
fn a_visit_whose_file_is_missing_keeps_its_preset_and_says_so() {
    let (json, mut harness) = (edited_and_flown().state().visit().to_json(), viewer("gale", &[]));
    let json = json.replacen("[wind]", "[terrain]\\nfile = 'absent.asc'\\n[wind]", 1);
    harness.state_mut().resume(&Visit::from_json(json.as_bytes()).unwrap());
    until(&mut harness, |state| matches!(state.notice, Some(Err(_))));
    assert!(harness.state().document.preset.to_toml().contains("absent.asc") && harness.state().document.is_unsaved());
    harness.state_mut().edit("terrain", |preset| preset.remove("terrain"));
    assert_eq!(harness.state().camera.heading_deg, 301.5, "the view waits for a sea");
}

#[test]
fn at_a_phones_width_the_picture_has_the_screen_and_every_button_is_on_it() {
    let mut harness = viewer("breeze", &[]);
    harness.set_size(egui::vec2(380.0, 760.0));
    for label in ["Menu", "Render…", "Close", "Settings", "Waves"] {
        harness.run_steps(3);
        let picture = harness.state().viewport.rect;
        assert!(picture.width() > 340.0 && picture.height() > 190.0, "{picture:?}");
        assert!(harness.query_all_by_role(Role::Button).all(|button| button.rect().right() <= 380.0), "{label}");
        click(&mut harness, label);
    }
}
