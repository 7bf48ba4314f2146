//! Physical laws, on rendered pixels.

use std::f64::consts::PI;

use glam::{Vec3Swizzles, dvec2, uvec2};

use pollster::FutureExt;

use super::*;
use crate::testing::{assert_near, sea};

/// A sea under a picture whose value, in thousands of cd/m², depends on the row. A row is 1.4°.
fn under_sky(folder: &tempfile::TempDir, name: &str, sets: &[&str], value: impl Fn(u32, u32) -> f32) -> Sea {
    let path = folder.path().join(format!("{}.exr", std::fs::read_dir(folder).unwrap().count()));
    image::Rgb32FImage::from_fn(256, 128, |x, y| image::Rgb([value(x, y); 3])).save(&path).unwrap();
    sea(name, &[sets, &[&format!("sky.file={}", path.display()), "sky.visibility_km=300"]].concat())
}

#[test]
fn still_water_reflects_2_1_percent_head_on() {
    let (folder, mut offscreen) = (tempfile::tempdir().unwrap(), offscreen(uvec2(16, 16)));
    let mut looking_down = |zenith: f32| {
        let sea = under_sky(&folder, "", &[], |_, row| if row < 4 { zenith } else { 1.0 });
        mean(radiance(&mut offscreen, frame_from(&sea, 2.0, -90.0, 3.0), 1).into_iter().map(|pixel| pixel.x))
    };
    // The difference leaves out the light that wells up from below.
    assert_near((looking_down(1.0) - looking_down(0.0)) / 1000.0, 0.0211, 0.0002);
}

#[test]
fn snells_window_is_48_3_degrees() {
    let (folder, size) = (tempfile::tempdir().unwrap(), uvec2(400, 400));
    let sea = under_sky(&folder, "", &[], |_, _| 1.0);
    let pixels = radiance(&mut offscreen(size), frame_from(&sea, -0.55, 90.0, 110.0), 1);
    let lit = pixels.iter().filter(|pixel| pixel.x > 30.0).count() as f64;
    assert_near(((lit / PI).sqrt() / 200.0 * 55_f64.to_radians().tan()).atan().to_degrees(), 48.3, 0.15);
    // Straight up, the sky is brighter by n², less the reflection and half a metre of water.
    assert_near(pixels[200 * 400 + 200].z.into(), 1000.0 * 1.34 * 1.34 * 0.979 * 0.955, 40.0);
}

#[test]
fn under_an_even_sky_nothing_is_brighter_than_the_sky() {
    let (folder, mut offscreen) = (tempfile::tempdir().unwrap(), offscreen(uvec2(192, 108)));
    for (name, sets) in [("", &[][..]), ("breeze", &["water.kind=murky"]), ("hurricane", &[])] {
        let sea = under_sky(&folder, name, sets, |_, _| 1.0);
        let pixels = radiance(&mut offscreen, frame_from(&sea, 14.0, -35.0, 90.0), 1);
        let brightest = pixels.iter().map(|pixel| pixel.max_element()).fold(0.0, f32::max);
        assert!(brightest < 1002.0, "{name}: {brightest}");
        // Nor is any as dark as a lost reflection would leave it.
        assert!(pixels.iter().all(|pixel| pixel.min_element() > 8.0), "{name}");
    }
}

#[test]
fn the_glitter_holds_the_light_that_fresnel_gives_it() {
    let (folder, size) = (tempfile::tempdir().unwrap(), uvec2(256, 256));
    let sea = under_sky(&folder, "", &["wind.speed_mps=4", "wind.gustiness=0"], |column, row| {
        if (column, row) == (0, 7) { 1e7 } else { 1e-3 }
    });
    let frame = frame_from(&sea, 200.0, -90.0, 100.0);
    let (rays, pixel_area) =
        (frame.lens_for(size).rays(&frame.camera, size), (2.0 * frame.camera.half_extent(size).y / 256.0).powi(2));
    let leaving: f64 = (0..)
        .zip(radiance(&mut offscreen(size), frame, 1))
        .map(|(index, pixel)| {
            f64::from(pixel.x) * pixel_area
                / rays(dvec2(f64::from(index % 256), f64::from(index / 256)) + 0.5).length().powi(4)
        })
        .sum();
    let zenith_angle = 7.5 * PI / 128.0;
    let falling = 1e10 * (PI / 128.0).powi(2) * zenith_angle.sin() * zenith_angle.cos();
    assert_near(leaving / falling, 0.0211, 0.0015);
}

#[test]
fn no_sun_angle_or_depth_gives_a_broken_pixel() {
    let mut offscreen = offscreen(uvec2(64, 36));
    for elevation in [-10, -3, 0, 2, 45, 90] {
        let sea = sea("trade-winds", &[&format!("sky.sun_elevation_deg={elevation}"), "sky.sun_bearing_deg=0"]);
        let surface_m = sea.at(Time::from_secs(10)).height_at(dvec2(0.0, 0.0));
        for height_m in [-60.0, -3.0, surface_m, 3.0, 1500.0, 30_000.0] {
            for pitch_deg in [-90.0, 0.0, 90.0] {
                let pixels = offscreen.linear(&frame_from(&sea, height_m, pitch_deg, 120.0), 1).unwrap();
                // The scene clamps, so a NaN would arrive as zero or as the largest value.
                let sound = |[r, g, b, _]: &[f32; 4]| r + g + b > 0.0 && r.max(*g).max(*b) < 4e6;
                assert!(pixels.iter().all(sound), "sun at {elevation}°, camera at {height_m} m, pitch {pitch_deg}°");
            }
        }
    }
}

#[test]
fn the_sun_has_its_true_luminance_in_linear_output() {
    let sea = sea("", &["sky.sun_elevation_deg=60", "sky.sun_bearing_deg=0", "sky.cloud_cover=0"]);
    let pixels = radiance(&mut offscreen(uvec2(64, 64)), frame_from(&sea, 2.0, 60.0, 2.0), 1);
    // Measured at the ground, the sun's disc is about 1.6 × 10⁹ cd/m² and gives about 100,000 lux.
    assert_near(pixels[32 * 64 + 32].y.into(), 1.7e9, 0.35e9);
    assert_near(mean(pixels.iter().map(|pixel| pixel.y)) * 2_f64.to_radians().powi(2), 1e5, 0.1e5);
}

#[test]
fn the_sky_is_blue_at_noon_red_at_sunset_and_dim_at_dusk() {
    let mut offscreen = offscreen(uvec2(8, 8));
    let mut sky = |elevation: i32, pitch_deg: f64| {
        let sea =
            sea("", &[&format!("sky.sun_elevation_deg={elevation}"), "sky.sun_bearing_deg=10", "sky.cloud_cover=0"]);
        radiance(&mut offscreen, frame_from(&sea, 2.0, pitch_deg, 1.0), 1)[0]
    };
    let (noon, sunset, dusk) = (sky(40, 90.0), sky(1, 2.0), sky(-6, 90.0));
    assert!(noon.z > 2.0 * noon.x && (1500.0..6000.0).contains(&noon.y), "{noon}");
    assert!(sunset.x > 3.0 * sunset.z, "{sunset}");
    assert!(dusk.z > dusk.x && (0.1..5.0).contains(&dusk.y), "{dusk}");
}

#[test]
fn the_waterline_on_the_lens_is_the_drawn_surface_at_any_field_of_view() {
    let (sea, size) = (sea("breeze", &[]), uvec2(160, 90));
    let (surface, mut offscreen) = (sea.at(Time::from_secs(10)), offscreen(size));
    for (fov_deg, roll_deg) in [(10.0, 0.0), (50.0, 0.0), (90.0, 30.0), (150.0, -100.0)] {
        let mut frame = frame_from(&sea, 0.0, 0.0, fov_deg);
        frame.camera.roll_deg = roll_deg;
        frame.camera.position.y = surface.drawn_height_at(dvec2(0.0, -NEAR_M), &frame.camera, frame.quality);
        offscreen.draw(&frame, 1).unwrap();
        let scene = offscreen.renderer.schedule.textures.scene.attachment();
        let (rays, mut wet) = (frame.lens_for(size).rays(&frame.camera, size), 0);
        for (index, texel) in (0..).zip(offscreen.read::<[half::f16; 4]>(scene).block_on().unwrap()) {
            let on_lens = frame.camera.position + rays(uvec2(index % size.x, index / size.x).as_dvec2() + 0.5) * NEAR_M;
            let above_m = on_lens.y - surface.drawn_height_at(on_lens.xz(), &frame.camera, frame.quality);
            assert!(
                above_m.abs() < 1e-4 || (above_m < 0.0) == texel[3].is_sign_negative(),
                "fov {fov_deg}: pixel {index} is {above_m} m above"
            );
            wet += u32::from(above_m < 0.0);
        }
        assert!((0.25..0.75).contains(&(f64::from(wet) / f64::from(size.element_product()))));
    }
}
