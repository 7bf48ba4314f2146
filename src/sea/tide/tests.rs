use glam::{DVec2, dvec2};

use super::*;
use crate::WaterKind;
use crate::testing::{assert_near, over, preset, rms};

#[test]
fn a_tide_has_its_range_and_period_and_dries_the_flats() {
    let sets = [
        "tide.range_m=3",
        "tide.period_s=3600",
        "tide.high_at_s=100",
        "water.sea_drop_m=0",
        "swell.0.height_m=0.3",
        "swell.0.period_s=6",
    ];
    let sea = over(&sets, DVec2::splat(500.0), 20.0, |point| point.x / 100.0);
    for (seconds, level_m) in [(100, 1.5), (1000, 0.0), (1900, -1.5), (360_000_100, 1.5)] {
        let records: Vec<_> = (-6..6).map(|step| sea.at(Time::from_secs(seconds + step))).collect();
        let shore_m = 100.0 * level_m;
        let [dry, wet] = [shore_m + 25.0, shore_m - 60.0]
            .map(|x_m| records.iter().map(|surface| surface.sample_at(dvec2(x_m, 0.0))).collect::<Vec<_>>());
        assert_near(wet[6].rest, level_m, 1e-9);
        assert!(
            dry.iter().all(|sample| sample.water == Some(WaterKind::Land))
                && wet.iter().all(|sample| sample.water == Some(WaterKind::Sea))
        );
        assert!(
            rms(wet.iter().map(|sample| sample.height - sample.rest)) > 0.025,
            "the surf follows the tide to {level_m} m"
        );
    }
}

#[test]
fn constituents_have_their_published_speeds_and_node_factors() {
    for (name, speed) in [
        ("M2", 28.984_104_2),
        ("K1", 15.041_068_6),
        ("O1", 13.943_035_6),
        ("RHO", 13.471_514_5),
        ("2MK3", 42.927_139_8),
        ("T2", 29.958_933_3),
    ] {
        assert_near(constituents::named(name).unwrap().speed_deg_per_hour(), speed, 1e-6);
    }
    // The node's cycle of 18.6 years, against the ranges in Schureman's table 14.
    for (name, least, most) in
        [("M2", 0.963, 1.038), ("O1", 0.805, 1.183), ("K1", 0.882, 1.113), ("K2", 0.748, 1.317), ("MF", 0.625, 1.452)]
    {
        let mut factors: Vec<f64> = (0..228)
            .map(|month| Heavens::at(2.63e6 * f64::from(month)).of(constituents::named(name).unwrap()).0)
            .collect();
        factors.sort_by(f64::total_cmp);
        assert_near(factors[0], least, 0.003);
        assert_near(factors[227], most, 0.003);
    }
}

/// The mean moon was new on 2000-01-06 at 14:20 (Meeus). It then keeps the sun's time, so the two
/// equilibrium tides agree, but for the node's 2° and 2%.
#[test]
fn the_lunar_and_solar_tides_are_in_step_at_new_moon_whatever_the_epoch() {
    let tide_of = |name: &str, epoch: &str| {
        let mut preset = preset("", &[&format!("epoch={epoch}")]);
        preset.set_all(&[("tide.constituents", name), ("tide.amplitude_m", "[1]"), ("tide.phase_deg", "[0]")]).unwrap();
        Tide::of(&preset.values).unwrap()
    };
    let hours = || (13..16).map(|hour| Time::from_secs(3600 * hour));
    let [moon, sun] = ["m2", "S2"].map(|name| tide_of(name, "2000-01-06T00:00:00Z"));
    assert_near(sun.at(Time::from_secs(43_200)).height_m, 1.0, 1e-9);
    assert!(hours().all(|time| (moon.at(time).height_m - sun.at(time).height_m).abs() < 0.06));
    let earlier = tide_of("M2", "2000-01-05T00:00:00Z");
    hours().for_each(|time| {
        assert_near(earlier.at(time + Time::from_secs(86_400)).height_m, moon.at(time).height_m, 1e-8)
    });
}
