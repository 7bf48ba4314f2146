//! The timeline and the Render panel.

use super::*;
use crate::preset::tables::{CameraKey, Keyframe};
use crate::testing::assert_near;

/// Two camera keys, 30 m and 3 s apart.
fn with_a_shot() -> Viewer {
    let mut harness = viewer("calm", &["camera.x_m=0"]);
    ["Pause", "Add camera key"].iter().for_each(|label| click(&mut harness, label));
    let state = harness.state_mut();
    (state.clock.time, state.camera.position.x, state.rides) = (Time::from_secs(3), 30.0, false);
    click(&mut harness, "Add camera key");
    harness
}

fn key_times_s(harness: &Viewer) -> Vec<f64> {
    harness.state().document.preset.values.all::<CameraKey>().map(|key| key.time_s).collect()
}

#[test]
fn camera_keys_are_scrubbed_played_dragged_and_deleted() {
    let mut harness = with_a_shot();
    let [first, last] = [1, 2].map(|key| harness.get_by_label(&format!("Camera key {key} on the timeline")).rect());
    let (first, last, top) = (first.center(), last.center(), harness.get_by_label("Timeline").rect().top());
    click_at(&mut harness, egui::pos2(0.5 * (first.x + last.x), top + 4.0));
    assert_near(harness.state().clock.time.as_secs(), 1.5, 0.15);
    assert_near(harness.state().camera.position.x, 15.0, 2.5);

    click(&mut harness, "Play shot");
    assert!(!harness.state().clock.paused && harness.state().camera.position.x < 5.0);
    harness.state_mut().clock.time = Time::from_secs(9);
    harness.run_steps(2);
    assert!(harness.state().clock.paused && harness.state().camera.position.x == 30.0);

    drag(&mut harness, last, last + (last - first));
    assert_near(key_times_s(&harness)[1], 6.0, 0.3);
    click(&mut harness, "Delete");
    assert_eq!(key_times_s(&harness), [0.0]);
}

#[test]
fn a_weather_key_starts_from_the_weather_that_is_there() {
    let mut harness = viewer("breeze", &["wind.speed_mps=7", "sky.rain_mm_per_h=4"]);
    harness.state_mut().clock.time = Time::from_secs(5);
    ["Pause", "Add weather key"].iter().for_each(|label| click(&mut harness, label));
    let key = harness.state().document.preset.values.one::<Keyframe>();
    assert_eq!((key.time_s, key.wind_mps, key.rain_mm_per_h), (5.0, 7.0, 4.0));
    harness.get_by_label("Weather key on the timeline");
}

#[test]
fn the_render_button_films_the_shot_with_the_command_that_it_shows_and_can_be_cancelled() {
    let (folder, mut harness) = (tempfile::tempdir().unwrap(), with_a_shot());
    let (frame, own) =
        (|number: u32| folder.path().join(format!("shot-{number}.png")), &mut harness.state_mut().rendering);
    own.files[1] = folder.path().join("shot-#.png").display().to_string();
    (own.size, own.samples, own.fps, own.quality) = (glam::uvec2(48, 27), 1, 1, Quality::Low);
    ["Render…", "Film", "Start"].iter().for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("--size 48x27 --quality low --samples 1 --frames 0..3 --fps 1");
    until(&mut harness, |state| state.rendering.job.is_none());
    let frames = [0, 1, 2].map(|number| image::open(frame(number)).unwrap());
    assert!(frames[0] != frames[2] && frames[0].width() == 48 && !frame(3).exists());
    let copy = Preset::load(folder.path().join("shot.preset.toml")).unwrap();
    assert_eq!(copy.values, harness.state().document.preset.values);

    let (own, film) = (&mut harness.state_mut().rendering, folder.path().join("long.gif"));
    (own.files[1], own.samples, own.fps) = (film.display().to_string(), 1024, 50);
    ["Start", "Cancel"].iter().for_each(|label| click(&mut harness, label));
    assert!(harness.state().rendering.job.is_none() && !film.exists());
}
