//! The checks pass on the product, and fail on each fault that is planted here.

use glam::{DVec3, dvec3};

use pollster::FutureExt;

use super::*;
use crate::patch::Patch;
use crate::render::catalogue;
use crate::testing::{FAR, TEN_YEARS, sea};
use crate::{AMPLITUDE_GAIN, Surface};

fn checker() -> Checker {
    Checker::new(&Gpu::headless().unwrap()).unwrap()
}

/// A checker whose shaders have each `(correct, faulty)` replacement made.
fn checker_with(faults: &[(&str, &str)]) -> Checker {
    let mut library = catalogue::library();
    for (correct, faulty) in faults {
        let found = library.sources().find(|(_, source)| source.contains(correct));
        let (path, source) = found.unwrap_or_else(|| panic!("the shaders no longer contain `{correct}`"));
        let (path, source) = (path.to_owned(), source.replace(correct, faulty));
        library.add_module(&path, source);
    }
    Checker { offscreen: Offscreen::with_library(&Gpu::headless().unwrap(), SIZE, library).unwrap() }
}

fn check(checker: &mut Checker, sea: &Sea) -> Report {
    checker.check(sea, sea.preset().camera(), Time::from_secs(12), &[Quality::High]).unwrap()
}

/// Draws `frame` on `patch`, and judges it as if it were `surface`.
fn check_apart(surface: &Surface, frame: &Frame<'_>, patch: &Patch) -> Report {
    let (offscreen, anchor) = (&mut checker().offscreen, anchor_of(&frame.camera));
    let mut report = compute::judge(
        surface,
        anchor,
        &offscreen
            .probe(frame.sea, frame.time, anchor, &compute::positions(surface, patch, anchor))
            .block_on()
            .unwrap(),
    );
    offscreen.run(frame, patch, Product::WaterDepth).block_on().unwrap();
    report.add(drawn::judge(surface, patch, frame, SIZE, &offscreen.last_depths(frame).block_on().unwrap()));
    report.add(drawn::judge_gaps(surface, patch, frame.quality));
    report
}

/// Which of the signatures failed.
fn failed(report: &Report) -> Vec<&'static str> {
    let kinds =
        [("CPU", "CPU:"), ("compute", "compute:"), ("drawn", "past 1 mm"), ("gap", "gap to"), ("holes", "holes")];
    kinds
        .into_iter()
        .filter(|(_, mark)| report.failures.iter().any(|failure| failure.contains(mark)))
        .map(|(kind, _)| kind)
        .collect()
}

#[test]
fn the_contract_holds_on_hard_seas_and_from_any_height() {
    let mut checker = checker();
    let seas = [
        sea("", &["swell.0.height_m=15", "swell.0.period_s=14", "water.choppiness=2"]),
        sea("hurricane", &["wind.fetch_km=700", "water.choppiness=2"]),
        sea("gale", &["noise.amplitude_m=0.12", "water.depth_m=25", "water.level_m=812.5"]),
        sea("classic", &[]),
        sea("", &[]),
    ];
    for sea in seas {
        for (height_m, pitch_deg) in [(0.1, 0.0), (10_000.0, -15.0)] {
            let position = dvec3(FAR.x, sea.at(TEN_YEARS).height_at(FAR) + height_m, FAR.y);
            let report =
                checker.check(&sea, Camera::new(position, 40.0, pitch_deg), TEN_YEARS, &[Quality::High]).unwrap();
            assert!(report.passed() && report.pixels > 20_000, "{}\n{report:?}", sea.preset().to_toml());
        }
    }
}

#[test]
fn a_gain_of_one_on_both_sides_fails_only_against_the_statistics() {
    let mut sea = sea("classic", &[]);
    sea.noise.as_mut().unwrap().amplitude_m /= AMPLITUDE_GAIN;
    let sampled = crate::sea::measure::Heights::sample(&sea, FAR, TEN_YEARS, 50, || ());
    crate::testing::assert_near(sampled.mean_displacement_m(), 0.0076, 0.0004);
    assert_eq!(failed(&check(&mut checker(), &sea)), ["CPU"]);
}

#[test]
fn a_gain_of_one_on_the_gpu_fails_both_of_its_signatures() {
    let mut checker = checker_with(&[("const AMPLITUDE_GAIN = 7.0;", "const AMPLITUDE_GAIN = 1.0;")]);
    assert_eq!(failed(&check(&mut checker, &sea("classic", &[]))), ["compute", "drawn"]);
}

#[test]
fn a_sheet_displaced_in_its_own_axes_fails_only_when_drawn() {
    let mut checker = checker_with(&[("at.rest_m + vertex.moved_m;", "at.rest_m + vertex.moved_m.xzy;")]);
    for name in ["classic", "breeze"] {
        assert_eq!(failed(&check(&mut checker, &sea(name, &[]))), ["drawn"]);
    }
}

#[test]
fn vertices_150_m_apart_agree_with_their_mirror_and_fail_against_the_true_surface() {
    let sea = sea("classic", &[]);
    let frame = Frame::new(&sea, Time::ZERO, sea.preset().camera());
    let report = check_apart(&sea.at(frame.time), &frame, &Patch::classic(frame.camera.position, 4, 150.0));
    assert_eq!(failed(&report), ["gap"]);
}

#[test]
fn a_drawn_level_that_forgets_the_five_centimetres_fails() {
    let (honest, forgetful) = (sea("classic", &[]), sea("classic", &["water.sea_drop_m=0"]));
    let frame = Frame::new(&forgetful, Time::ZERO, honest.preset().camera());
    let report = check_apart(&honest.at(frame.time), &frame, &frame.patch().unwrap());
    assert_eq!(failed(&report), ["compute", "drawn"]);
    crate::testing::assert_near(report.drawn_max_mm, 50.0, 2.0);
}

#[test]
fn a_gpu_clock_one_frame_late_fails() {
    for name in ["classic", "breeze"] {
        let sea = sea(name, &[]);
        let frame = Frame::new(&sea, TEN_YEARS - Time::from_secs(1.0 / 60.0), sea.preset().camera());
        assert_eq!(failed(&check_apart(&sea.at(TEN_YEARS), &frame, &frame.patch().unwrap()))[0], "compute", "{name}");
    }
}

#[test]
fn a_crack_between_levels_or_a_missing_ring_is_a_hole() {
    let (correct, faulty) = ("cell -= cell & vec2(1);", "cell -= sign(cell);");
    assert!(failed(&check(&mut checker_with(&[(correct, faulty)]), &sea("calm", &[]))).contains(&"holes"));
    let (correct, faulty) = ("const RING_GROWTH_BITS = 3u;", "const RING_GROWTH_BITS = 0u;");
    assert_eq!(failed(&check(&mut checker_with(&[(correct, faulty)]), &sea("classic", &[]))), ["holes"]);
}

#[test]
fn a_mesh_with_another_drop_than_the_swimmer_s_fails_and_so_does_other_ground_or_surf() {
    let (lake, beach) = (sea("lake", &[]), sea("beach", &[]));
    // The compute pass does not add the lift, so this fault is in the mesh alone.
    let report = check(
        &mut checker_with(&[("+ INLAND_LIFT_M * site.inland;", "+ (INLAND_LIFT_M + 0.2) * site.inland;")]),
        &lake,
    );
    assert_eq!(failed(&report), ["drawn"]);
    let report =
        check(&mut checker_with(&[("const INLAND_LEVEL_DROP = 0.5;", "const INLAND_LEVEL_DROP = 0.3;")]), &lake);
    assert_eq!(failed(&report), ["compute", "drawn"]);
    crate::testing::assert_near(report.compute_max_mm, 200.0, 0.1);
    let faults = [
        ("const BREAKER_INDEX = 0.78;", "const BREAKER_INDEX = 0.77;"),
        ("ground_at(position_m) - coast.sea_m, position_m.y)", "ground_at(position_m.yx) - coast.sea_m, position_m.y)"),
    ];
    let report = check(&mut checker_with(&faults), &beach);
    assert!(
        failed(&report)[0] == "compute" && report.failures.iter().any(|failure| failure.contains("high: ground")),
        "{report:?}"
    );
}

#[test]
fn the_contract_holds_in_a_storm_on_cliffs_and_on_a_mountain_lake() {
    let crater = |point: glam::DVec2| 3900.0 - 0.6 * (point.length() - 300.0).abs();
    let seas = [
        (
            sea(
                "beach",
                &[
                    "swell.0.height_m=7",
                    "swell.0.period_s=14",
                    "wind.speed_mps=22",
                    "wind.fetch_km=100",
                    "noise.amplitude_m=0.1",
                ],
            ),
            dvec3(-330.0, 14.0, -330.0),
        ),
        (
            crate::testing::over(&["lake.0.level_m=3812.3"], glam::DVec2::splat(8000.0), 40.0, crater),
            dvec3(0.0, 3814.0, 0.0),
        ),
    ];
    for (sea, position) in seas {
        let report = checker().check(&sea, Camera::new(position, 80.0, -8.0), TEN_YEARS, &[Quality::High]).unwrap();
        assert!(report.passed(), "{report:?}");
    }
}

#[test]
fn a_current_that_is_half_a_percent_out_fails() {
    let mut checker =
        checker_with(&[("return vec2(-gradient.y, gradient.x)", "return 1.005 * vec2(-gradient.y, gradient.x)")]);
    let report = check(&mut checker, &sea("breeze", &["current.season=winter"]));
    assert!(matches!(report.failures.as_slice(), [only] if only.starts_with("compute: current")), "{report:?}");
}

#[test]
fn wrong_normals_fail() {
    let mut checker = checker_with(&[("const SLOPE_STEP_M = 0.35;", "const SLOPE_STEP_M = 1.0;")]);
    let report = check(&mut checker, &sea("classic", &[]));
    assert!(matches!(report.failures.as_slice(), [only] if only.starts_with("compute: normal")), "{report:?}");
}

#[test]
fn a_camera_that_is_nowhere_is_an_error() {
    let error =
        checker().check(&sea("calm", &[]), Camera::new(DVec3::NAN, 0.0, 0.0), Time::ZERO, Quality::ALL).unwrap_err();
    assert!(error.is_bad_input());
}

#[test]
fn the_contract_holds_in_every_kind_of_event_near_and_far() {
    let mut checker = checker();
    for (name, origin, start) in [
        ("", glam::DVec2::ZERO, Time::ZERO),
        ("breeze", FAR, TEN_YEARS),
        ("classic", FAR, TEN_YEARS),
        ("tidal-strait", glam::DVec2::ZERO, TEN_YEARS),
    ] {
        let sea = crate::sea::events::tests::with_every_kind(name);
        let mut camera = sea.preset().camera();
        camera.position += dvec3(origin.x, 0.0, origin.y);
        let sea = sea.with_events_moved(glam::Vec3Swizzles::xz(camera.position), start);
        let report = checker.check(&sea, camera, start + Time::from_secs(12), &[Quality::Low, Quality::High]).unwrap();
        assert!(report.passed(), "{name}: {:?}", report.failures);
    }
}

#[test]
fn an_event_on_one_side_only_fails() {
    let (open, time) = (sea("breeze", &[]), Time::from_secs(12));
    let frame = Frame::new(&open, time, Camera::new(dvec3(0.0, 60.0, 110.0), 0.0, -20.0));
    for event in crate::sea::events::tests::with_every_kind("").events() {
        let report = check_apart(&open.with_event(event.clone()).unwrap().at(time), &frame, &frame.patch().unwrap());
        assert!(failed(&report).contains(&"compute"), "{event:?}");
    }
}
