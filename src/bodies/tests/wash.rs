use glam::{DVec2, Vec3Swizzles};

use super::under_way::launched;
use super::*;
use crate::events::Event;

/// One body's motion, ten times a second.
fn follow(bodies: &mut Bodies, number: usize, seconds: std::ops::Range<u32>) -> Vec<Motion> {
    let at = |tenth: u32| {
        bodies.advance_to(Time::from_secs(f64::from(tenth) / 10.0)).map(|()| bodies.motion(number).unwrap())
    };
    (10 * seconds.start..10 * seconds.end).map(at).collect::<crate::Result<_>>().unwrap()
}

fn swing_m(motions: &[Motion]) -> f64 {
    let heights = || motions.iter().map(|motion| motion.position.y);
    heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min)
}

const TRAWLER: &str = "[[body]]\nkind = 'trawler'\nx_m = -40\nheading_deg = 90\nspeed_mps = 5\n";

#[test]
fn a_trawler_rocks_a_moored_raft_but_not_itself_and_a_client_has_the_same_water() {
    let mut bodies = launched(&format!("{TRAWLER}[[body]]\nkind = 'raft'\nz_m = 15\nmooring = 'moored'")).unwrap();
    let mut own = bodies.clone();
    assert!(swing_m(&follow(&mut bodies, 1, 0..8)) < 0.002 && swing_m(&follow(&mut bodies, 1, 8..30)) > 0.15);
    assert!(swing_m(&follow(&mut own, 0, 10..30)) < 0.002);
    let (server, time) = (bodies.sea(), Time::from_secs(29));
    let client = Sea::new(server.preset()).unwrap().with_events(server.events().cloned()).unwrap();
    let [ours, theirs] = [server, &client].map(|sea| sea.at(time));
    assert!(
        crate::testing::points(500, DVec2::X * 50.0, 60.0)
            .into_iter()
            .all(|point| ours.height_at(point) == theirs.height_at(point))
    );
    // What it appends as it goes is the wake of its whole track.
    let stated = sea("", &[]).with_event(crate::afloat::Wash::earlier(
        time,
        &bodies.all[0].design.hull,
        &own.motion(0).map(|motion| Motion { position: motion.position - DVec3::X * 4.5, ..motion }).unwrap(),
        bodies.all[0].design.mass_kg,
        DVec2::X * 5.0,
    ));
    let (stated, astern) = (stated.unwrap().at(time), crate::testing::points(2000, DVec2::X * 50.0, 40.0));
    let [miss_m, height_m] = [1.0, 0.0].map(|share| {
        crate::testing::rms(
            astern.iter().map(|point| stated.height_at(*point) + 0.05 - share * (ours.height_at(*point) + 0.05)),
        )
    });
    assert!(miss_m < 0.3 * height_m, "{miss_m} of {height_m}");
}

#[test]
fn a_speedboat_jumps_a_trawlers_wake() {
    let crossing = |more: &str| {
        let mut bodies = launched(&format!(
            "[[body]]\nkind = 'speedboat'\nx_m = -40\nz_m = 60\nheading_deg = 335\nspeed_mps = 18\n{more}"
        ))
        .unwrap();
        follow(&mut bodies, 0, 0..6).iter().map(|motion| motion.velocity.y).fold(0.0, f64::max)
    };
    assert!(crossing("") < 0.1 && crossing(TRAWLER) > 1.0, "{} {}", crossing(""), crossing(TRAWLER));
}

#[test]
fn a_dropped_crate_makes_a_splash_with_less_energy_than_it_had_and_neighbours_come_to_rest() {
    let mut bodies = launched(
        "[[body]]\ndrop_m = 30\n[[body]]\nkind = 'raft'\nx_m = 4\n[[body]]\nkind = 'raft'\nx_m = 4\nz_m = 4.5",
    )
    .unwrap();
    assert!(swing_m(&follow(&mut bodies, 1, 0..9)) > 0.01);
    let Some(Event::Splash(splash)) = bodies.sea().events().min_by_key(|event| event.span().start).cloned() else {
        panic!()
    };
    assert_near(splash.time.as_secs(), (2.0 * 30.0 / 9.81_f64).sqrt(), 0.1);
    let cavity_j = 0.5 * 1025.0 * 9.81 * std::f64::consts::FRAC_PI_4 * (splash.depth_m * splash.radius_m).powi(2);
    assert!(splash.depth_m > 0.4 && cavity_j < 0.3 * bodies.all[0].design.mass_kg * 9.81 * 30.0, "{splash:?}");
    assert!(swing_m(&follow(&mut bodies, 2, 45..50)) < 1e-3 && bodies.sea().events().next().is_none());

    let mut abreast = launched(&format!("{TRAWLER}{TRAWLER}z_m = 12")).unwrap();
    let [early, late] = [10..30, 70..90].map(|seconds| swing_m(&follow(&mut abreast, 0, seconds)));
    assert!(late < early.max(0.02), "{early} {late}");
}

#[test]
fn a_crate_and_driftwood_go_round_a_whirlpool() {
    let mut bodies =
        launched("[[whirlpool]]\nradius_m = 10\nspeed_mps = 3\n[flotsam]\nper_km2 = 10000\n[[body]]\nx_m = 12")
            .unwrap();
    let lap = follow(&mut bodies, 0, 0..40);
    let turned = |places: &[DVec2]| places.windows(2).map(|pair| pair[0].angle_to(pair[1])).sum::<f64>();
    assert!(turned(&Vec::from_iter(lap.iter().map(|motion| motion.position.xz()))) > std::f64::consts::TAU);
    assert!(lap.iter().all(|motion| motion.position.xz().length() < 15.0));
    let near = |seconds: u32| {
        crate::afloat::Flotsam::default().near(&bodies.sea().at(Time::from_secs(seconds)), DVec2::ZERO, 20.0)
    };
    let piece = near(5).into_iter().find(|piece| near(15).iter().any(|later| later.id == piece.id)).unwrap();
    let places = Vec::from_iter(
        (5..=15).map(|seconds| near(seconds).iter().find(|later| later.id == piece.id).unwrap().position.xz()),
    );
    let radius_m = places[0].length();
    assert_near(turned(&places), 10.0 * 0.6 / (1.0 + radius_m * radius_m / 100.0), 0.05);
    assert!(places.iter().all(|place| (place.length() - radius_m).abs() < 0.05));
}
