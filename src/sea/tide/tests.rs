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

/// Each one's speed, its argument as 2021 began and its node factor in that year, from XTide's tables.
const SHALLOW_WATER: &str = "
    SIGMA1 12.9271 250.2 1.085, MP1 14.0252 305.7 1.084, CHI1 14.5695 215.7 1.084, TK1 14.9179 359.4 1.053,
    RP1 15.0821 188.4 1.000, KP1 15.1232 196.5 1.120, THETA1 15.5126 143.7 1.084, 2PO1 15.9748 34.0 1.085,
    SO1 16.0570 53.8 1.084, 2NS2 26.8795 67.9 0.974, MLN2S2 26.9523 355.2 1.037, OO2 27.3417 338.5 1.177,
    MNS2 27.4238 337.9 0.974, 2ML2S2 27.4967 265.2 1.037, 2MS2K2 27.8039 236.7 1.222, MKL2S2 28.5947 146.8 1.177,
    OP2 28.9020 293.4 1.085, MKS2 29.0662 129.6 1.105, M2KS2 29.1484 315.2 1.238, 2SNMK2 29.3735 264.4 1.091,
    MSN2 30.5444 270.0 0.974, KJ2 30.6265 89.5 1.202, 2KMSN2 30.7086 281.3 1.222, SKM2 31.0980 241.7 1.105,
    NO3 42.3828 338.2 1.071, SO3 43.9430 304.2 1.085, SK3 45.0411 3.1 1.053, N4 56.8795 67.9 0.974,
    3MS4 56.9523 191.9 0.961, 2MLS4 57.4967 265.2 1.037, SN4 58.4397 34.0 0.987, ML4 58.5126 321.2 1.051,
    MK4 59.0662 129.6 1.105, SL4 59.5285 17.3 1.065, MNO5 71.3669 282.2 1.057, 2MO5 71.9112 192.2 1.057,
    3MP5 71.9934 202.8 0.961, MNK5 72.4649 341.0 1.026, 2MP5 72.9271 237.1 0.974, 2MK5 73.0093 251.0 1.026,
    MSK5 74.0252 307.0 1.039, 3KM5 74.1073 132.7 1.164, 2NMLS6 85.3920 29.1 1.024, 2NM6 85.8636 11.9 0.961,
    2MLNS6 85.9364 299.2 1.024, 2MN6 86.4079 281.9 0.961, 3MLS6 86.4808 209.2 1.024, MSN6 87.4238 337.9 0.974,
    2ML6 87.4967 265.2 1.037, 2MS6 87.9682 247.9 0.974, 2MK6 88.0503 73.6 1.091, MSL6 88.5126 321.2 1.051,
    2SM6 88.9841 304.0 0.987, MSK6 89.0662 129.6 1.105, 2MNO7 100.3510 226.2 1.043, 2NMK7 100.9046 15.0 1.012,
    2MSO7 101.9112 192.2 1.057, MSKO7 103.0093 73.8 1.200, 2MN8 114.8477 315.9 0.949, 3MN8 115.3920 225.9 0.949,
    4MLS8 115.4649 153.2 1.010, 2MSN8 116.4079 281.9 0.961, 3ML8 116.4808 209.2 1.024, 3MS8 116.9523 191.9 0.961,
    3MK8 117.0344 17.5 1.077, 2MSL8 117.4967 265.2 1.037, 2MS8 117.9682 247.9 0.974, 2MSK8 118.0503 73.6 1.091,
    2M2NK9 129.8887 318.9 0.999, 3MNK9 130.4331 228.9 0.999, 4MK9 130.9775 139.0 0.999, 3MSK9 131.9934 195.0 1.012,
    4MN10 144.3761 169.9 0.936, M10 144.9205 79.9 0.936, 3MNS10 145.3920 225.9 0.949, 4MS10 145.9364 135.9 0.949,
    3MSL10 146.4808 209.2 1.024, 3M2S10 146.9523 191.9 0.961, 4MSK11 160.9775 139.0 0.999,
    4MNS12 174.3761 169.9 0.936, 5MS12 174.9205 79.9 0.936, 4MSL12 175.4649 153.2 1.010, 4M2S12 175.9364 135.9 0.949";

#[test]
fn the_shallow_water_constituents_agree_with_another_programs_tables() {
    let half_year_h = 182.5 * 24.0;
    let heavens = Heavens::at(1_609_459_200.0 + 3600.0 * half_year_h);
    let mut wrong = Vec::new();
    for row in SHALLOW_WATER.split(',').map(|row| Vec::from_iter(row.split_whitespace())) {
        let (constituent, [speed, first_deg, factor]) =
            (constituents::named(row[0]).unwrap(), [1, 2, 3].map(|column| row[column].parse::<f64>().unwrap()));
        let (own_factor, argument_deg) = heavens.of(constituent);
        let lag_deg = argument_deg - constituent.speed_deg_per_hour() * half_year_h - first_deg;
        let gaps = [
            constituent.speed_deg_per_hour() - speed,
            (lag_deg + 180.0).rem_euclid(360.0) - 180.0,
            own_factor - factor,
        ];
        let agrees = gaps[0].abs() < 1e-4 && gaps[1].abs() < 0.3 && gaps[2].abs() < 0.005;
        wrong.extend((!agrees).then_some((row[0], gaps)));
    }
    assert_eq!(wrong, []);
    assert_eq!([constituents::CONSTITUENTS.len(), SHALLOW_WATER.split(',').count()], [121, 83]);
}
