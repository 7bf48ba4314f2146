//! The moon, the stars and lamps, in real units.

use glam::uvec2;

use super::*;
use crate::testing::{assert_near, sea};

const NIGHT: [&str; 3] = ["sky.sun_elevation_deg=-60", "sky.cloud_cover=0", "sky.visibility_km=100"];

fn at_night(sets: &[&str]) -> Sea {
    sea("", &[&NIGHT, sets].concat())
}

/// In cd/m², under the exposure of a night, since half floats do not hold such values under that of a day.
fn luminances(offscreen: &mut Offscreen, mut frame: Frame<'_>, samples: u32) -> Vec<f32> {
    frame.exposure_ev100 = Some(0.0);
    let pixels = offscreen.linear(&frame, samples).unwrap();
    pixels.into_iter().map(|[r, g, b, _]| 1.2 * (0.2126 * r + 0.7152 * g + 0.0722 * b)).collect()
}

#[test]
fn a_full_moon_gives_a_quarter_of_a_lux_and_a_half_moon_a_tenth_of_that() {
    let mut offscreen = offscreen(uvec2(96, 96));
    let mut lux_at = |phase: &str| {
        let sea = at_night(&["sky.moon_elevation_deg=70", "sky.moon_bearing_deg=0", phase]);
        mean(luminances(&mut offscreen, frame_from(&sea, 2.0, 70.0, 1.5), 4)) * 1.5_f64.to_radians().powi(2)
    };
    let (full, half) = (lux_at("sky.moon_phase=0.5"), lux_at("sky.moon_phase=0.25"));
    assert_near(full, 0.25, 0.06);
    assert_near(half / full, 0.1, 0.04);
}

#[test]
fn a_moonless_sky_is_under_a_millicandela_a_square_metre_and_has_stars() {
    let sea = at_night(&["sky.moon_elevation_deg=-40"]);
    let mut pixels = luminances(&mut offscreen(uvec2(256, 256)), frame_from(&sea, 2.0, 60.0, 30.0), 1);
    pixels.sort_by(f32::total_cmp);
    // The darkest sites measure 0.00017 cd/m², and one with some airglow and Milky Way a few times that.
    let median = pixels[pixels.len() / 2];
    assert!((1e-4..1e-3).contains(&median), "{median}");
    assert!(pixels.iter().filter(|pixel| **pixel > 5.0 * median).count() > 20);
}

#[test]
fn a_lamp_has_its_intensity_at_any_distance_and_only_within_its_beam() {
    let mut offscreen = offscreen(uvec2(128, 128));
    let mut lux_from = |distance_m: f64, heading_deg: i32| {
        let place = [format!("lamp.0.z_m={}", -distance_m), format!("lamp.0.heading_deg={heading_deg}")];
        let lamp = ["lamp.0.y_m=50", "lamp.0.intensity_cd=100", "lamp.0.radius_m=0.3", "lamp.0.beam_deg=40"];
        let sea = at_night(&[&lamp[..], &["sky.moon_elevation_deg=-40", &place[0], &place[1]]].concat());
        mean(luminances(&mut offscreen, frame_from(&sea, 50.0, 0.0, 10.0), 4)) * 10_f64.to_radians().powi(2)
    };
    assert_near(lux_from(10.0, 180), 1.0, 0.1);
    assert_near(lux_from(40.0, 180), 1.0 / 16.0, 0.1 / 16.0);
    assert!(lux_from(10.0, 90) < 0.1);
}

#[test]
fn a_lamp_draws_a_column_of_glitter_toward_the_eye() {
    let sea = at_night(&["sky.moon_elevation_deg=-40", "wind.speed_mps=4", "lamp.0.z_m=-60", "lamp.0.y_m=8"]);
    let pixels = luminances(&mut offscreen(uvec2(96, 48)), frame_from(&sea, 5.0, -20.0, 30.0), 4);
    let column = |first: usize| mean(pixels.chunks(96).flat_map(|row| row[first..first + 12].to_vec()));
    assert!(column(42) > 10.0 * column(0).max(column(84)), "{} beside {}", column(42), column(0));
}
