use glam::{DVec2, dvec2};

use super::*;
use crate::testing::{TEN_YEARS, assert_near, points, preset, sea, shaped};
use crate::{Sea, Time, WaterKind};

/// Land that rises from a shore at x = 400 m, with two bowls in it. The lower spills at about 15 m, near x = 80 m.
fn hills(sets: &[&str]) -> Result<Sea> {
    let bowl = |point: DVec2, x_m: f64| 14.0 * (-(point.distance(dvec2(x_m, 0.0)) / 45.0).powi(2)).exp();
    let heights = shaped(dvec2(600.0, 300.0), 4.0, |point| {
        (400.0 - point.x) / 20.0 + point.y.abs() / 15.0 - bowl(point, 0.0) - bowl(point, -350.0)
    });
    let mut preset = preset("", &["swell.0.height_m=1.5", "swell.0.from_deg=90"]);
    preset.set_all(&sets.iter().map(|set| set.split_once('=').unwrap()).collect::<Vec<_>>())?;
    Sea::with_ground(&preset, &heights)
}

const CHAIN: [&str; 6] = [
    "lake.0.level_m=14",
    "lake.1.level_m=31",
    "lake.1.x_m=-350",
    "river.0.x_m=[-560, -350, -170, 0, 200, 480]",
    "river.0.z_m=[20, 0, 45, 0, -50, 0]",
    "river.0.width_m=14",
];

#[test]
fn a_lake_rests_half_a_metre_below_its_level_with_waves_of_a_few_centimetres() {
    let (sea, mut highest_m) = (sea("lake", &["swell.0.height_m=6", "wind.speed_mps=20"]), 0.0_f64);
    for instant in 0..40 {
        let surface = sea.at(TEN_YEARS + Time::from_secs(37 * instant));
        for sample in points(2000, dvec2(650.0, 50.0), 50.0).into_iter().map(|point| surface.sample_at(point)) {
            assert_eq!((sample.rest, sample.water), (14.5, Some(WaterKind::Lake)));
            highest_m = highest_m.max((sample.height - sample.rest).abs());
        }
    }
    assert_near(highest_m, 0.036, 0.008);
    let (surface, point) = (sea.at(TEN_YEARS), dvec2(650.0, 50.0));
    let camera = crate::Camera::new(glam::dvec3(point.x, 16.0, point.y), 0.0, 0.0);
    assert_near(surface.drawn_height_at(point, &camera, crate::Quality::High) - surface.height_at(point), 0.03, 1e-4);
}

#[test]
fn a_river_falls_through_its_lakes_to_the_sea_with_no_step() {
    let surface = hills(&CHAIN).unwrap().at(Time::ZERO);
    // Follows the water down, as a leaf would, and across each lake to its outlet.
    let (mut point, mut kinds, mut last) = (dvec2(-550.0, 19.0), vec![], surface.sample_at(dvec2(-550.0, 19.0)));
    let mut fall_m = 0.02;
    while point.x < 470.0 {
        point += last.current.try_normalize().unwrap_or(DVec2::X) * 0.25;
        let sample = surface.sample_at(point);
        // It tumbles down the bowls' sides, but never all at once, and is level where it meets a lake.
        let most_m = if (sample.water == Some(WaterKind::Lake)) == (last.water == Some(WaterKind::Lake)) {
            fall_m + 0.01
        } else {
            0.01
        };
        assert!(
            (-1e-4..most_m).contains(&(last.rest - sample.rest)),
            "from {} to {} m at {point}",
            last.rest,
            sample.rest
        );
        assert!(sample.rest - sample.ground.unwrap() > 0.3, "it runs dry at {point}");
        kinds.push(sample.water.unwrap());
        (last, fall_m) = (sample, last.rest - sample.rest);
    }
    kinds.dedup();
    use WaterKind::{Lake, River, Sea};
    assert_eq!(kinds, [River, Lake, River, Lake, River, Sea]);
    let midstream = surface.sample_at(dvec2(200.0, -50.0));
    assert_near(midstream.current.length(), 1.0, 0.05);
    assert_near(midstream.rest - midstream.ground.unwrap(), 1.6, 0.15);
    assert!((midstream.height - midstream.rest).abs() < 0.045);
}

#[test]
fn the_ground_cuts_every_edge_of_inland_water() {
    for (sea, centre, reach_m) in
        [(hills(&CHAIN).unwrap(), DVec2::ZERO, 590.0), (sea("lake", &[]), dvec2(550.0, -50.0), 400.0)]
    {
        let (land, mut wet) = (&sea.coast.as_ref().unwrap().land, 0);
        for point in points(200_000, centre, reach_m)
            .into_iter()
            .filter(|point| sea.mean_conditions().rest_at(*point) > f64::from(land.ground.ground_at(*point)) + 0.02)
        {
            // Water that hung from a bank would slope across the stream, as steeply as the bank does.
            let slope = DVec2::from([DVec2::X, DVec2::Y].map(|axis| {
                sea.mean_conditions().rest_at(point + axis * 0.5) - sea.mean_conditions().rest_at(point - axis * 0.5)
            }));
            let flow = land.flow_mps.as_ref().unwrap().read(crate::sea::spectral::cascade::Place::of(point)).as_dvec2();
            let across = flow.try_normalize().map_or(slope.length(), |downstream| downstream.perp_dot(slope).abs());
            assert!(across < 0.06, "water slopes by {across} across the stream at {point}");
            wet += i32::from(sea.mean_conditions().rest_at(point) > 1.0);
        }
        assert!(wet > 2000);
    }
}

#[test]
fn the_tide_floods_the_shore_beside_a_river_but_not_a_lake_below_the_sea() {
    let tide = ["tide.range_m=4", "water.sea_drop_m=0"];
    let high = hills(&[&CHAIN[..], &tide].concat()).unwrap().at(Time::ZERO);
    let low_ground = points(20_000, dvec2(400.0, 0.0), 100.0)
        .into_iter()
        .map(|point| high.sample_at(point))
        .filter(|sample| sample.ground < Some(1.5));
    assert!(low_ground.into_iter().all(|sample| sample.rest > 1.95));

    let pit_m = |point: DVec2| (point.length() / 8.0 - 10.0).min((260.0 - point.length()) / 8.0);
    let sea = crate::testing::over(&[&tide[..], &["lake.0.level_m=-5"]].concat(), DVec2::splat(400.0), 5.0, pit_m)
        .at(Time::ZERO);
    let kinds = [0.0, 50.0, 85.0, 300.0]
        .map(|x_m| sea.sample_at(dvec2(x_m, 0.0)))
        .map(|sample| (sample.rest, sample.water.unwrap()));
    assert_eq!(
        kinds,
        [(-5.5, WaterKind::Lake), (-5.5, WaterKind::Land), (-5.5, WaterKind::Land), (2.0, WaterKind::Sea)]
    );
}

#[test]
fn water_that_does_not_fit_the_ground_says_where() {
    let refusals: [(&[&str], &str); 9] = [
        (
            &["lake.0.level_m=17"],
            "lake.0: filled to 17 m it would spill into the sea, over ground at 15.4 m near x = 80 m, z = 0 m",
        ),
        (&["lake.0.level_m=2"], "the ground at x = 0 m, z = 0 m is at 6.0 m, above"),
        (
            &["river.0.x_m=[-250, 100, 100, -100, -100]", "river.0.z_m=[150, 150, 80, 80, 170]"],
            "runs into itself at x = -1",
        ),
        (&["lake.0.x_m=550"], "is in the sea"),
        (&["lake.0.x_m=5000"], "outside the terrain"),
        (&["lake.0.level_m=12", "lake.1.level_m=13"], "lake.1: filled to 13 m it would spill into another lake"),
        (&["river.0.x_m=[300, -200]", "river.0.z_m=[100, 100]"], "river.0: would run uphill"),
        (&["river.0.x_m=[500, 0]", "river.0.z_m=[0, 0]"], "starts in the sea"),
        (&["river.0.x_m=[0, 100]", "river.0.z_m=[0]"], "`river.0.z_m` has 1 values, but `x_m` has 2"),
    ];
    for (sets, expected) in refusals {
        let error = hills(sets).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
    }
    assert!(Sea::new(&preset("calm", &["lake.0.level_m=3"])).unwrap_err().to_string().contains("add a [terrain]"));
}
