mod control;
mod under_way;
mod wash;

use glam::{DVec3, dvec2, dvec3};

use super::fleet::SETTLING;
use super::*;
use crate::afloat::Motion;
use crate::preset::tables;
use crate::testing::{assert_near, over, sea};
use crate::{Preset, Sea, Time};

const STREAM: [&str; 3] = ["current.season=spring", "current.speed_mps=0", "current.steady_mps=1"];

pub(super) fn after(sea: &Sea, seconds: f64) -> Vec<Motion> {
    let mut bodies = Bodies::new(sea, SETTLING).unwrap();
    bodies.advance_to(Time::from_secs(seconds)).unwrap();
    bodies.motions().collect()
}

#[test]
fn every_built_in_floats_upright_on_its_waterline() {
    for kind in ["crate", "buoy", "raft", "karve", "longship", "speedboat", "trawler"] {
        let still = sea("", &[&format!("body.0.kind={kind}"), "body.0.drop_m=0.3", "body.0.heading_deg=90"]);
        let motion = after(&still, 25.0)[0];
        assert_near(motion.position.y, -0.05, 0.002);
        assert!(
            (motion.rotation * DVec3::Y).y > 0.9999 && (motion.rotation * DVec3::NEG_Z).x > 0.99,
            "{kind}: {motion:?}"
        );
    }
}

#[test]
fn tracks_are_the_same_to_the_bit_however_a_time_is_reached() {
    let sets = [
        "body.0.kind=karve",
        "body.0.speed_mps=3",
        "body.1.z_m=-9",
        "body.2.z_m=-9.5",
        "body.2.drop_m=3",
        "release.time_s=1",
    ];
    let (gale, end) = (sea("gale", &sets), 5.005);
    let expected = after(&gale, end);
    for times in
        [vec![-3.0, 1.234, 4.0, 5.001], (0..120).map(|frame| f64::from(frame) / 24.0).collect(), vec![6.0, 2.0]]
    {
        let mut bodies = Bodies::new(&gale, Time::from_secs(77)).unwrap();
        times.into_iter().chain([end]).for_each(|seconds| bodies.advance_to(Time::from_secs(seconds)).unwrap());
        assert_eq!(bodies.motions().collect::<Vec<_>>(), expected);
    }
    let error = Bodies::new(&gale, Time::ZERO).unwrap().advance_to(Time::from_secs(4000)).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("release.time_s"));
}

#[test]
fn a_boat_holds_its_course_and_shoves_a_raft_aside() {
    let sets = [
        "body.0.kind=longship",
        "body.0.speed_mps=4",
        "body.0.heading_deg=90",
        "body.1.kind=raft",
        "body.1.x_m=25",
        "body.1.z_m=1",
    ];
    let [ship, raft] = after(&sea("", &sets), 20.0)[..] else { panic!() };
    assert_near(ship.velocity.x, 4.0, 0.12);
    assert!(ship.position.z.abs() < 3.0 && raft.position.distance(dvec3(25.0, 0.0, 1.0)) > 2.0, "{ship:?} {raft:?}");
}

#[test]
fn a_boat_runs_aground_and_a_heavy_crate_rests_on_the_bottom() {
    let sets = ["body.0.kind=karve", "body.0.x_m=-40", "body.0.speed_mps=4", "body.0.heading_deg=90"];
    let sets = [&sets[..], &["body.1.x_m=-50", "body.1.z_m=20", "body.1.mass_kg=2000"]].concat();
    let [boat, load] = after(&over(&sets, dvec2(200.0, 100.0), 4.0, |point| point.x / 10.0), 25.0)[..] else {
        panic!()
    };
    assert!((-9.0..0.0).contains(&boat.position.x) && boat.velocity.length() < 0.05, "{boat:?}");
    assert_near(load.position.y - load.position.x / 10.0, 0.26, 0.02);
}

#[test]
fn a_buoy_keeps_to_its_mooring_while_crates_go_with_the_stream() {
    let sets = ["body.0.kind=buoy", "body.1.z_m=10", "body.2.z_m=20", "body.2.coupling=entrainment"];
    let [buoy, dragged, entrained] = after(&sea("", &[&STREAM[..], &sets].concat()), 40.0)[..] else { panic!() };
    assert!((2.0..3.0).contains(&buoy.position.x) && buoy.velocity.length() < 0.02, "{buoy:?}");
    // Still air holds a crate back a little.
    assert_near(dragged.velocity.x, 0.97, 0.03);
    assert_near(entrained.velocity.x, 0.86, 0.01);
}

#[test]
fn a_heap_of_bodies_and_one_at_the_edge_of_the_world_are_refused() {
    let run = |text: &str| Bodies::new(&Sea::new(&Preset::from_toml(text)?)?, Time::ZERO)?.advance_to(Time::ZERO);
    assert!(run(&"[[body]]\n".repeat(1000)).unwrap_err().to_string().contains("spread them out"));
    assert!(run(&"[[body]]\n".repeat(10)).is_ok());
    let edge_m = tables::WORLD_RADIUS_M;
    for (x_m, time) in [(edge_m, "at -8 s"), (edge_m - 30.0, "at -3.")] {
        let error =
            run(&format!("[[body]]\nkind = 'karve'\nx_m = {x_m}\nspeed_mps = 4\nheading_deg = 90")).unwrap_err();
        assert!(
            error.to_string().contains("body.0: reaches the world's edge") && error.to_string().contains(time),
            "{error}"
        );
    }
}

#[test]
fn a_model_from_bytes_floats_with_no_file_and_a_copy_steps_as_the_original_does() {
    let tetrahedron = b"v 0 -1 0\nv 1 1 1\nv -1 1 1\nv 0 1 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n";
    let sea = crate::testing::sea("breeze", &["body.0.file=nowhere/float.obj"]);
    assert!(Bodies::new(&sea, Time::ZERO).is_err());
    let mut bodies = Bodies::with_models(&sea, Time::ZERO, [("nowhere/float.obj", &tetrahedron[..])]).unwrap();
    crate::testing::assert_near(bodies.all[0].design.hull.volume_m3(), 4.0 / 3.0, 1e-6);
    bodies.advance_to(Time::from_secs(-7)).unwrap();
    let mut copy = bodies.clone();
    [&mut bodies, &mut copy].into_iter().for_each(|bodies| bodies.advance_to(Time::from_secs(-6)).unwrap());
    assert!(bodies.motions().eq(copy.motions()));
}
