use glam::{dvec2, dvec3};

use super::*;
use crate::Time;
use crate::testing::{FAR, TEN_YEARS, assert_near, points, rms, sea};

fn camera_at(point: DVec2, height_m: f64) -> Camera {
    Camera::new(dvec3(point.x, height_m, point.y), 0.0, 0.0)
}

#[test]
fn a_camera_points_where_its_bearing_pitch_and_roll_say() {
    let axes = |heading_deg, pitch_deg, roll_deg| {
        Camera { roll_deg, ..Camera::new(DVec3::ZERO, heading_deg, pitch_deg) }.orientation()
    };
    assert!(axes(0.0, 0.0, 0.0).abs_diff_eq(glam::DMat3::IDENTITY, 1e-12));
    assert!((-axes(90.0, 30.0, 0.0).z_axis).abs_diff_eq(dvec3(0.75_f64.sqrt(), 0.5, 0.0), 1e-12));
    assert!(axes(0.0, 0.0, 90.0).y_axis.abs_diff_eq(DVec3::X, 1e-12));
}

#[test]
fn the_classic_patch_is_512_m_across_at_its_three_spacings() {
    let sea = sea("classic", &["noise.waves_on_low=true"]);
    for (quality, spacing_m) in [(Quality::High, 2.0), (Quality::Medium, 4.0), (Quality::Low, 6.0)] {
        let patch = Patch::new(&sea.mean_conditions(), DVec3::Y, quality);
        let [level] = patch.levels() else { panic!("the classic patch has one level") };
        assert_near(level.spacing_m, spacing_m, 0.05);
        assert_near(level.spacing_m * f64::from(2 * patch.half_cells), 512.0, 1e-9);
    }
}

#[test]
fn on_low_the_noise_sea_is_a_flat_sheet_unless_its_key_is_on() {
    let drawn = |sets: &[&str]| {
        sea("classic", sets).at(Time::ZERO).drawn_height_at(dvec2(3.0, 4.0), &camera_at(DVec2::ZERO, 2.0), Quality::Low)
    };
    assert_eq!(drawn(&[]), -0.05);
    assert_ne!(drawn(&["noise.waves_on_low=true"]), -0.05);
}

#[test]
fn moving_the_camera_never_changes_the_noise_sea_within_150_m() {
    let surface = sea("classic", &["noise.waves_on_low=true"]).at(TEN_YEARS);
    for (quality, point) in
        Quality::ALL.iter().flat_map(|quality| points(50, FAR, 100.0).into_iter().map(|point| (*quality, point)))
    {
        let from = |offset: DVec2| surface.drawn_height_at(point, &camera_at(point + offset, offset.x.abs()), quality);
        for offset in points(40, DVec2::ZERO, 200.0) {
            assert_eq!(from(offset.clamp_length_max(150.0)), from(DVec2::ZERO));
        }
        assert_eq!(from(dvec2(250.0, 0.0)), -0.05);
    }
}

#[test]
fn triangles_stay_within_their_bounds_of_the_true_surface() {
    for (name, sets) in
        [("classic", &["noise.waves_on_low=true"][..]), ("breeze", &[]), ("gale", &["noise.amplitude_m=0.12"])]
    {
        let sea = sea(name, sets);
        let surface = sea.at(TEN_YEARS);
        for quality in Quality::ALL {
            let gaps = Patch::new(&sea.mean_conditions(), dvec3(FAR.x, 3.0, FAR.y), *quality).gaps(&surface, *quality);
            assert!(
                !gaps.is_empty() && gaps.iter().all(|gap| gap.measured > 0.0 && gap.measured <= gap.bound),
                "{name} {quality:?}: {gaps:?}"
            );
        }
    }
}

#[test]
fn a_breeze_on_high_is_held_to_one_centimetre_and_then_to_2_5_mrad() {
    let sea = sea("breeze", &[]);
    let gaps = Patch::new(&sea.mean_conditions(), sea.preset().camera().position, Quality::High)
        .gaps(&sea.at(Time::ZERO), Quality::High);
    assert!(gaps[0].within_m == 16.0 && gaps[0].unit == "mm" && gaps[0].measured < 10.0);
    assert!(gaps[1..].iter().all(|gap| gap.unit == "mrad" && gap.measured < 2.5));
}

#[test]
fn nothing_pops_when_levels_step_or_drop() {
    let surface = sea("hurricane", &[]).at(Time::ZERO);
    for quality in [Quality::Low, Quality::High] {
        let patch = Patch::new(&surface.sea, DVec3::ZERO, quality);
        for level in patch.levels() {
            // The level steps as the camera passes one of its cells, and goes as it passes this height.
            let drops_at = DVec3::Y
                * (patch.morph_cells()[1] * level.spacing_m + surface.sea.spectral.significant_height_m() - 0.05);
            for (threshold, nudge) in [(dvec3(level.spacing_m, 0.0, 0.3), DVec3::X * 1e-6), (drops_at, DVec3::Y * 1e-6)]
            {
                let [before, after] =
                    [threshold - nudge, threshold + nudge].map(|position| Patch::new(&surface.sea, position, quality));
                let shape = |patch: &Patch| patch.levels().iter().map(|level| level.centre).collect::<Vec<_>>();
                assert!(shape(&before) != shape(&after) || after.levels().len() == 1);
                for point in points(300, DVec2::ZERO, 1.1 * level.spacing_m * f64::from(patch.half_cells)) {
                    assert_near(before.height_at(&surface, point), after.height_at(&surface, point), 1e-4);
                }
            }
        }
    }
}

#[test]
fn the_drawn_surface_has_no_step_between_levels() {
    let surface = sea("gale", &[]).at(Time::ZERO);
    let patch = Patch::new(&surface.sea, dvec3(0.7, 5.0, -0.4), Quality::Low);
    let heights: Vec<f64> =
        (0..60_000).map(|step| patch.height_at(&surface, dvec2(0.96, 0.28) * f64::from(step) * 0.005)).collect();
    assert!(heights.array_windows().all(|[a, b]| (a - b).abs() < 0.005));
}

#[test]
fn a_storms_waves_are_drawn_4_km_away_on_every_quality() {
    let surface = sea("hurricane", &[]).at(Time::ZERO);
    let ring: Vec<DVec2> = points(300, DVec2::ZERO, 1.0).into_iter().map(|point| point.normalize() * 4000.0).collect();
    for quality in Quality::ALL {
        let drawn_m = rms(ring
            .iter()
            .map(|point| surface.drawn_height_at(*point, &camera_at(DVec2::ZERO, 10.0), *quality) + 0.05));
        let least_share = if *quality < Quality::High { 0.3 } else { 0.5 };
        assert!(drawn_m > least_share * surface.sea.state().significant_height_m / 4.0, "{quality:?}: {drawn_m}");
    }
}

#[test]
fn detail_follows_the_cameras_altitude() {
    let finest_m = |height_m: f64| {
        Patch::new(&sea("breeze", &[]).mean_conditions(), DVec3::Y * height_m, Quality::High).levels()[0].spacing_m
    };
    assert!(finest_m(2.0) < 0.2 && finest_m(300.0) > 4.0 && finest_m(-300.0) > 4.0 && finest_m(1e5) > 100.0);
}
