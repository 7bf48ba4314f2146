use glam::dvec2;

use super::*;
use crate::Time;
use crate::testing::{assert_near, over, rms, sea};

/// A shore along x = 0 that rises to the east at 1 in 10, with still water at 0.
fn shore() -> Surface {
    over(&["water.sea_drop_m=0"], DVec2::splat(100.0), 10.0, |point| point.x / 10.0).at(Time::ZERO)
}

#[test]
fn wading_turns_into_swimming_with_no_jump_and_the_head_bobs_five_centimetres() {
    let (shore, mut swimmer, mut bobs_m) = (shore(), Swimmer::new(dvec3(20.0, 0.0, 0.0)), [0.0_f64; 2]);
    swimmer.step(&shore, DVec2::ZERO, 0.0);
    while swimmer.eye().x > -40.0 {
        let before = swimmer.eye();
        swimmer.step(&shore, dvec2(-1.0, 0.0), 0.01);
        let (eye, swims) = (swimmer.eye(), swimmer.is_swimming());
        assert!((eye.y - before.y).abs() < 0.009 && (swims == (eye.x < -14.5) || (eye.x + 14.5).abs() < 1e-3));
        bobs_m[usize::from(swims)] = bobs_m[usize::from(swims)].max((eye.y - (eye.x / 10.0 + 1.7).max(0.25)).abs());
    }
    bobs_m.into_iter().for_each(|bob_m| assert_near(bob_m, 0.05, 1e-4));
    swimmer.step(&shore, DVec2::ZERO, 1.0);
    assert_eq!(swimmer.eye().y, 0.25);
}

#[test]
fn deep_water_breaks_any_fall_at_any_step_and_the_ground_does_not() {
    let (shore, mut random) = (shore(), fastrand::Rng::with_seed(3));
    for _ in 0..200 {
        let (x_m, height_m, seconds) =
            (random.f64() * 60.0 - 40.0, 5.0 * 2000_f64.powf(random.f64()), 0.005 * 4000_f64.powf(random.f64()));
        let (mut swimmer, support_m, mut hardest_mps) =
            (Swimmer::new(dvec3(x_m, height_m, 0.0)), (x_m / 10.0 + 1.7).max(0.25), 0.0_f64);
        while swimmer.eye().y > support_m + 1e-5 {
            swimmer.step(&shore, DVec2::ZERO, seconds);
            hardest_mps = hardest_mps.max(swimmer.impact_mps());
        }
        assert_near(swimmer.eye().y, support_m, 1e-5);
        assert_near(hardest_mps, if x_m < -14.5 { 0.0 } else { (2.0 * 9.81 * (height_m - support_m)).sqrt() }, 1e-4);
    }
}

#[test]
fn a_swimmer_rides_a_spectral_sea_and_lies_level_in_the_classic_one() {
    for (name, rides) in [("classic", false), ("gale", true)] {
        let (sea, mut swimmer, mut rises_m) = (sea(name, &[]), Swimmer::new(dvec3(0.0, -50.0, 0.0)), Vec::new());
        for tick in 0..100 {
            let surface = sea.at(Time::from_secs(0.1 * f64::from(tick)));
            swimmer.step(&surface, DVec2::ZERO, 0.1);
            assert_eq!(swimmer.eye().y, if rides { surface.height_at(swimmer.eye().xz()) } else { -0.05 } + 0.25);
            rises_m.push(swimmer.eye().y - 0.2);
        }
        assert_eq!(rms(rises_m) > 0.3, rides);
    }
}

#[test]
fn a_swimmer_drifts_and_with_the_cap_can_swim_against_any_current() {
    let gone_m = |cap: &str, effort: DVec2| {
        let sets = ["current.season=spring", "current.speed_mps=0", "current.steady_mps=2", cap];
        let (surface, mut swimmer) = (crate::testing::sea("", &sets).at(Time::ZERO), Swimmer::new(DVec3::ZERO));
        swimmer.step(&surface, DVec2::ZERO, 1.0);
        (0..100).for_each(|_| swimmer.step(&surface, effort, 0.1));
        swimmer.eye().x
    };
    assert_near(gone_m("swimmer.cap_drift=false", DVec2::ZERO), 20.0, 1e-4);
    assert_near(gone_m("swimmer.cap_drift=false", DVec2::NEG_X), 10.0, 1e-4);
    assert_near(gone_m("swimmer.cap_drift=true", DVec2::NEG_X), -6.5, 1e-4);
}

#[test]
fn a_swimmer_stops_at_a_wall_at_any_step_slides_along_it_and_is_restored_to_the_bit() {
    let quay = over(&[], DVec2::splat(100.0), 1.0, |point| if (0.0..3.0).contains(&point.x) { 3.0 } else { -5.0 });
    let quay = quay.at(Time::ZERO);
    for (steps, seconds) in [(3000, 0.01), (1, 30.0)] {
        let mut swimmer = Swimmer::new(dvec3(-10.0, 0.0, 0.0));
        swimmer.step(&quay, DVec2::ZERO, 1.0);
        (0..steps).for_each(|_| swimmer.step(&quay, dvec2(0.8, 0.6), seconds));
        let eye = swimmer.eye();
        assert!((-1.0..0.0).contains(&eye.x) && eye.y < 0.3 && eye.z > 16.0, "{eye}");
        assert_eq!(Swimmer::restore(&swimmer.save()).unwrap(), swimmer);
        assert!(Swimmer::restore(&swimmer.save()[1..]).unwrap_err().is_bad_input());
    }
}
