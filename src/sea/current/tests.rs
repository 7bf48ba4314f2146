use glam::dvec2;

use super::*;
use crate::testing::{FAR, assert_near, over, points, preset, rms, sea};
use crate::{Preset, Sea, Surface, Time};

const EASTWARD: [&str; 3] = ["current.season=spring", "current.speed_mps=0", "current.steady_mps=0.4"];

fn mean_speed(surface: &Surface, centre: DVec2) -> f64 {
    points(4000, centre, 100_000.0).iter().map(|point| surface.current_at(*point).length()).sum::<f64>() / 4000.0
}

/// The worst divergence, as a share of the RMS velocity gradient.
fn divergence(surface: &Surface, points: &[DVec2]) -> f64 {
    let rates = |point: &DVec2| {
        [DVec2::X, DVec2::Y]
            .map(|axis| (surface.current_at(point + axis * 0.01) - surface.current_at(point - axis * 0.01)) / 0.02)
    };
    let rates: Vec<[DVec2; 2]> = points.iter().map(rates).collect();
    rates.iter().map(|[x, z]| (x.x + z.y).abs()).fold(0.0, f64::max)
        / rms(rates.iter().flatten().map(|rate| rate.length()))
}

/// Two round islands 400 m in radius, with a strait of 160 m between them along the x axis.
fn strait_m(point: DVec2) -> f64 {
    ((400.0 - point.abs().distance(dvec2(0.0, 480.0))) / 5.0).max(-30.0)
}

#[test]
fn the_season_turns_and_scales_the_gyres_and_must_be_given() {
    let in_season =
        |season: &str| sea("", &[&format!("current.season={season}"), "current.speed_mps=0.5"]).at(Time::ZERO);
    let spring = in_season("spring");
    for (turns, (season, scale)) in (0..).zip([("spring", 0.95), ("summer", 0.8), ("autumn", 1.1), ("Winter", 1.25)]) {
        let (surface, turn) = (in_season(season), DVec2::from_angle(f64::from(15 * turns).to_radians()));
        assert_near(mean_speed(&surface, FAR), 0.5 * scale, 0.015);
        let turned = |point: &DVec2| {
            surface.current_at(turn.rotate(*point)).distance(turn.rotate(spring.current_at(*point)) * scale / 0.95)
        };
        assert!(points(100, DVec2::ZERO, 5000.0).iter().map(turned).all(|miss| miss < 1e-4));
        assert!(divergence(&surface, &points(500, FAR, 5000.0)) < 1e-3);
    }
    let error = Preset::from_toml("\n[current]\nspeed_mps = 0.4").unwrap_err().to_string();
    assert!(error.starts_with("preset:2: `current.season` must be given: one of spring, summer"), "{error}");
}

#[test]
fn a_strait_races_a_headland_has_dead_water_and_nothing_crosses_a_shore() {
    let surface = over(&EASTWARD, DVec2::splat(1500.0), 10.0, strait_m).at(Time::ZERO);
    let speed = |x: f64, z: f64| surface.current_at(dvec2(x, z)).length();
    println!("strait {:.2}, open {:.2}, behind {:.2}", speed(0.0, 0.0), speed(-6000.0, 0.0), speed(470.0, 480.0));
    assert_near(speed(-6000.0, 0.0), 0.4, 0.01);
    assert!(
        speed(0.0, 0.0) > 0.8
            && speed(470.0, 480.0) < 0.2
            && surface.current_at(FAR).abs_diff_eq(dvec2(0.4, 0.0), 1e-6)
    );
    assert!(
        (0..360)
            .all(|bearing_deg| surface.current_at(dvec2(0.0, 480.0) + toward(bearing_deg.into()) * 400.25)
                == DVec2::ZERO)
    );

    // A mainland to the north, which goes on past the map, with a spit.
    let coast_m = |point: DVec2| ((-600.0 - point.y).max((80.0 - point.x.abs()).min(-point.y)) / 5.0).max(-30.0);
    let surface = over(&EASTWARD, DVec2::splat(1500.0), 10.0, coast_m).at(Time::ZERO);
    let speed = |x: f64, z: f64| surface.current_at(dvec2(x, z)).length();
    assert!(speed(0.0, 100.0) > 0.5 && speed(160.0, -500.0) < 0.15, "{} {}", speed(0.0, 100.0), speed(160.0, -500.0));
    assert!(
        surface.current_at(dvec2(30_000.0, 50_000.0)).abs_diff_eq(dvec2(0.4, 0.0), 0.01),
        "a stream along a coast goes on offshore"
    );
    let choked = over(&EASTWARD, DVec2::splat(1500.0), 10.0, |point| strait_m(point) + 14.0);
    assert!(choked.warnings()[0].starts_with("no current passes"), "{:?}", choked.warnings());
    for reach_m in [2000.0, 20_000.0, 1e7] {
        let points = points(20_000, DVec2::ZERO, reach_m);
        assert!(points.iter().all(|point| surface.current_at(*point).length()
            <= if surface.ground_at(*point) > Some(0.0) { 0.0 } else { 2.0 }));
    }
}

/// Flow past a cylinder is twice the stream at its sides, and falls off as the square of the distance.
#[test]
fn the_flow_round_a_lone_island_is_potential_flow() {
    let surface =
        over(&EASTWARD, DVec2::splat(1500.0), 10.0, |point| ((500.0 - point.length()) / 5.0).max(-30.0)).at(Time::ZERO);
    // The solve grows the land by two nodes and a half, which here is about 22 m.
    for point in [dvec2(0.0, 600.0), dvec2(-700.0, 0.0), dvec2(800.0, -800.0), dvec2(0.0, -2500.0)] {
        let mirrored = point.rotate(point) * (522.0 / point.length_squared()).powi(2);
        assert!(
            surface.current_at(point).distance(0.4 * (DVec2::X - mirrored)) < 0.012,
            "{point}: {}",
            surface.current_at(point)
        );
    }
}

#[test]
fn the_tide_scales_the_current_and_turns_the_stream_and_neither_it_nor_the_limit_makes_it_diverge() {
    let tide = ["current.season=autumn", "tide.range_m=2", "tide.period_s=400", "current.flood_toward_deg=90"];
    let open = sea("", &tide);
    let [high, half, low] = [0, 100, 200].map(|seconds| mean_speed(&open.at(Time::from_secs(seconds)), DVec2::ZERO));
    assert!((high / half - 1.25).abs() < 1e-9 && (low / half - 0.75).abs() < 1e-9);

    let sea = over(&[&tide[..], &["current.speed_mps=0.1"]].concat(), DVec2::splat(1500.0), 10.0, strait_m);
    let [ebb, flood] = [100, 300].map(|seconds| sea.at(Time::from_secs(seconds)).current_at(DVec2::ZERO).x);
    assert!(ebb < -0.5 && flood > 0.5, "{ebb} {flood}");
    let mut slow = sea.preset().clone();
    slow.set("current.limit_mps", 0.5).unwrap();
    let (slow, points) =
        (sea.retuned(&slow).unwrap(), [points(3000, DVec2::ZERO, 900.0), points(1000, DVec2::ZERO, 9000.0)].concat());
    assert!(slow.warnings()[0].contains("limit_mps"));
    for surface in
        [0, 70, 200, 300].into_iter().flat_map(|seconds| [&sea, &slow].map(|sea| sea.at(Time::from_secs(seconds))))
    {
        println!("divergence {:.1e}", divergence(&surface, &points));
        assert!(divergence(&surface, &points) < 1e-3);
        let limit_mps = surface.sea.timeline.current.as_ref().unwrap().limit_mps;
        // Flats are slack at any tide.
        assert!(
            points
                .iter()
                .all(|point| surface.current_at(*point).length()
                    <= if strait_m(*point) > -1.05 { 0.0 } else { limit_mps })
        );
    }
}

#[test]
fn the_shore_s_push_is_apart_from_the_current_and_can_be_switched_off() {
    let sea = over(&EASTWARD, DVec2::splat(1000.0), 50.0, |point| (point.y - 500.0) / 30.0);
    let [near, deep] = [440.0, -200.0].map(|z_m| sea.at(Time::ZERO).sample_at(dvec2(0.0, z_m)));
    assert!(
        near.shore_push.x.abs() < 1e-6 && (0.02..0.05).contains(&near.shore_push.y) && deep.shore_push == DVec2::ZERO
    );
    let off: Sea = sea.retuned(&preset("", &[&EASTWARD[..], &["current.shore_push_mps=0"]].concat())).unwrap();
    let without = off.at(Time::ZERO).sample_at(dvec2(0.0, 440.0));
    assert!(without.shore_push == DVec2::ZERO && without.current == near.current);
}
