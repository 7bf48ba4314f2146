//! Fog, rain, art direction and the lens.

use glam::uvec2;

use super::*;
use crate::testing::{assert_near, sea};

fn average(offscreen: &mut Offscreen, frame: Frame<'_>) -> Vec3 {
    let pixels = radiance(offscreen, frame, 1);
    pixels.iter().sum::<Vec3>() / pixels.len() as f32
}

#[test]
fn fog_leaves_a_fiftieth_of_the_contrast_at_its_visibility() {
    let mut offscreen = offscreen(uvec2(64, 64));
    // A lamp that is dark or lit is the contrast, at 50 m and at 100 m. Its halo is left out.
    let mut contrast_at = |distance_m: i32| {
        let place = format!("lamp.0.z_m={}", -distance_m);
        let fog = ["sky.visibility_km=0.1", "sky.fog_banks=0", "sky.fog_depth_m=1000", "lamp.0.radius_m=1", &place];
        let [dark, lit] = ["lamp.0.intensity_cd=0.01", "lamp.0.intensity_cd=1e6"].map(|intensity| {
            let sea = sea("", &[&fog[..], &[intensity]].concat());
            let pixels = radiance(&mut offscreen, frame_from(&sea, 4.0, 0.0, 200.0 / f64::from(distance_m)), 1);
            pixels[32 * 64 + 32].y - pixels[2 * 64 + 32].y
        });
        f64::from(lit - dark)
    };
    // Koschmieder's law: half of the distance leaves the root of the share.
    assert_near((contrast_at(100) / contrast_at(50)).powi(2), 0.02, 0.005);
}

#[test]
fn fog_is_bright_and_white_by_day() {
    let fog = average(&mut offscreen(uvec2(16, 16)), frame_from(&sea("", &["sky.visibility_km=0.02"]), 3.0, 0.0, 40.0));
    assert!(fog.y > 2000.0 && fog.min_element() > 0.8 * fog.max_element(), "{fog}");
}

#[test]
fn rain_hides_the_horizon_and_roughens_still_water() {
    let mut offscreen = offscreen(uvec2(96, 96));
    let [dry, wet] = ["sky.rain_mm_per_h=0", "sky.rain_mm_per_h=60"].map(|rain| {
        let sea = sea("", &["sky.cloud_cover=1", "wind.speed_mps=6", rain]);
        let pixels = radiance(&mut offscreen, frame_from(&sea, 30.0, 0.0, 4.0), 1);
        let row = |row: usize| mean(pixels[96 * row..][..96].iter().map(|pixel| pixel.y));
        let (horizon, still) = ((row(40) / row(64)).ln().abs(), crate::testing::sea("", &["sky.cloud_cover=1", rain]));
        let mut frame = frame_from(&still, 1.0, -90.0, 60.0);
        frame.debug_view = Some(DebugView::Normals);
        let normals = offscreen.linear(&frame, 1).unwrap();
        (horizon, mean(normals.windows(2).map(|pair| (pair[0][0] - pair[1][0]).abs())))
    });
    assert!(wet.0 < 0.25 * dry.0 && wet.1 > 0.002 + 10.0 * dry.1, "{dry:?} and {wet:?}");
}

#[test]
fn a_look_colours_the_picture_and_leaves_the_water_alone() {
    let (mut offscreen, plain) = (offscreen(uvec2(32, 32)), sea("breeze", &[]));
    let natural = average(&mut offscreen, frame_from(&plain, 20.0, -90.0, 20.0));
    let looks = ["look.deep_color=#a02020", "look.foam=3", "look.clarity_m=2", "sky.rain_mm_per_h=1", "lamp.0.y_m=90"];
    let red = sea("breeze", &looks);
    let painted = average(&mut offscreen, frame_from(&red, 20.0, -90.0, 20.0));
    assert!(natural.z > natural.x && painted.x > 2.0 * painted.z, "{natural} became {painted}");
    let height_of = |sea: &Sea| sea.at(Time::from_secs(10)).height_at(glam::dvec2(3.0, 4.0));
    assert_eq!((red.fingerprint(), height_of(&red)), (plain.fingerprint(), height_of(&plain)));
}

#[test]
fn water_of_a_stated_clarity_fades_a_lamp_as_secchis_law_says() {
    let mut offscreen = offscreen(uvec2(32, 32));
    let mut left_at = |clarity: &str| {
        let lamp = ["lamp.0.y_m=-30", "lamp.0.z_m=-5", "lamp.0.radius_m=0.3", "lamp.0.intensity_cd=1e5", clarity];
        radiance(&mut offscreen, frame_from(&sea("", &lamp), -30.0, 0.0, 20.0), 1)[16 * 32 + 16].y.ln()
    };
    // Optical depth is inverse to clarity, so each halving of it takes twice as much as the last.
    let [clear, middling, murky] = ["look.clarity_m=40", "look.clarity_m=20", "look.clarity_m=10"].map(&mut left_at);
    assert!(clear > middling && middling > murky);
    assert_near(((middling - murky) / (clear - middling)).into(), 2.0, 0.7);
}
