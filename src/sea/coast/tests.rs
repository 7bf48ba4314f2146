use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::*;
use crate::sea::math::toward;
use crate::testing::{FAR, TEN_YEARS, assert_near, over, points, preset, rms, sea};
use crate::{Sea, Time, WaterKind};

/// A shore along x = 900 m, with the sea to its west on a slope of 1 in 30.
fn beach(height_m: f64, from_deg: f64) -> Sea {
    let sets = [
        &format!("swell.0.height_m={height_m}"),
        "swell.0.period_s=8",
        &format!("swell.0.from_deg={from_deg}"),
        "water.sea_drop_m=0",
    ];
    over(&sets, dvec2(1200.0, 3000.0), 12.0, |point| (point.x - 900.0) / 30.0)
}

fn at_depth(depth_m: f64, z_m: f64) -> DVec2 {
    dvec2(900.0 - 30.0 * depth_m, z_m)
}

/// Heights at each point, by point and then by instant.
fn record(sea: &Sea, points: &[DVec2], instants: u32, step_s: f64) -> Vec<Vec<f64>> {
    let mut series = vec![Vec::new(); points.len()];
    for instant in 0..instants {
        let surface = sea.at(TEN_YEARS + Time::from_secs(f64::from(instant) * step_s));
        series.iter_mut().zip(points).for_each(|(series, point)| series.push(surface.height_at(*point)));
    }
    series
}

/// Bisection on ω² = g k tanh(k h), apart from the model's own solver.
fn linear_wavenumber(depth_m: f64) -> f64 {
    let too_short = |k: f64| 9.81 * k * (k * depth_m).tanh() > (TAU / 8.0).powi(2);
    (0..60).fold([0.0_f64, 10.0], |[low, high], _| {
        if too_short(low.midpoint(high)) { [low, low.midpoint(high)] } else { [low.midpoint(high), high] }
    })[0]
}

#[test]
fn swell_shortens_turns_and_grows_as_linear_theory_says() {
    assert_near(TAU / linear_wavenumber(5.0), 53.08, 0.02);
    let (depths_m, deep) = ([25.0, 15.0, 8.0, 5.0, 3.0], linear_wavenumber(1000.0));
    let gauges = |depth_m: f64| {
        (-10..=10).flat_map(move |row| {
            [DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| at_depth(depth_m, 90.0 * f64::from(row)) + step)
        })
    };
    let series = record(&beach(0.4, 225.0), &depths_m.into_iter().flat_map(gauges).collect::<Vec<_>>(), 3000, 0.5);
    for (depth_m, series) in depths_m.into_iter().zip(series.chunks(63)) {
        // For a travelling wave, slope is the rate of rise times -k/ω.
        let (mut slowness, mut rises) = (DVec2::ZERO, 0.0);
        for [here, east, south] in series.as_chunks().0 {
            for tick in 1..here.len() - 1 {
                let rise = here[tick + 1] - here[tick - 1];
                slowness -= dvec2(east[tick] - here[tick], south[tick] - here[tick]) * rise;
                rises += rise * rise;
            }
        }
        // A difference over ±0.5 s sees sin(ω/2) where the rate has ω/2.
        let measured = slowness / rises * 2.0 * (TAU / 16.0).sin();
        let wavenumber = linear_wavenumber(depth_m);
        let angle = (45_f64.to_radians().sin() * deep / wavenumber).asin();
        let group = |k: f64, h: f64| (1.0 + 2.0 * k * h / (2.0 * k * h).sinh()) / k;
        let height_m =
            0.4 * (group(deep, 1000.0) / group(wavenumber, depth_m) * 45_f64.to_radians().cos() / angle.cos()).sqrt();
        let ratios = [
            measured.length() / wavenumber,
            (-measured.y).atan2(measured.x) / angle,
            4.0 * rms(series.concat()) / height_m,
        ];
        println!("{depth_m} m: wavenumber, angle and height over theory's {ratios:.3?}");
        ratios.into_iter().for_each(|ratio| assert_near(ratio, 1.0, 0.1));
    }
}

#[test]
fn waves_steepen_break_at_their_share_of_the_depth_and_run_up_the_sand() {
    let (sea, depths_m) = (beach(2.0, 270.0), [12.0, 6.0, 2.4, 1.8, 1.2]);
    let series = record(&sea, &depths_m.map(|depth_m| at_depth(depth_m, 0.0)), 640, 0.2);
    let range = |heights: &[f64]| {
        heights.iter().fold([f64::MAX, f64::MIN], |[low, high], height| [low.min(*height), high.max(*height)])
    };
    let shares = depths_m.iter().zip(&series).map(|(depth_m, heights)| {
        heights.windows(40).map(range).map(|[low, high]| (high - low) / depth_m).fold(0.0, f64::max)
    });
    let shares: Vec<f64> = shares.collect();
    println!("highest wave over depth: {shares:.2?}");
    assert!(shares[0] < 0.25 && shares[1] < 0.5);
    shares[2..].iter().for_each(|share| assert_near(*share, 0.78, 0.078));
    let rates = range(&series[3].windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
    assert!(rates[1] > -2.0 * rates[0], "a breaker rises much faster than it falls: {rates:?}");

    let edge_m = |instant: u32| {
        let surface = sea.at(Time::from_secs(f64::from(instant)));
        (880..960).map(f64::from).rfind(|x| surface.sample_at(dvec2(*x, 0.0)).water == Some(WaterKind::Sea)).unwrap()
            - 900.0
    };
    let [lowest_m, highest_m] = range(&(0..60).map(edge_m).collect::<Vec<_>>());
    assert!(lowest_m < 6.0 && (12.0..35.0).contains(&highest_m), "the swash runs from {lowest_m} to {highest_m} m");
}

#[test]
fn keyframed_swell_breaks_at_its_own_period_and_grows_with_the_sea_offshore() {
    let sets = [
        "weather.0.time_s=0",
        "weather.0.wind_mps=0",
        "weather.1.time_s=100000",
        "weather.1.wind_mps=0",
        "weather.1.swell_m=1",
        "weather.1.swell_period_s=16",
        "water.sea_drop_m=0",
    ];
    let sea = over(&sets, DVec2::splat(1000.0), 40.0, |point| (point.x - 900.0) / 30.0);
    let heights_from = |start_s: f64| -> Vec<f64> {
        let rise_m = |time: Time| sea.at(time).sample_at(at_depth(7.0, 0.0)).height - sea.rest_level_at(time);
        (0..3200).map(|second| rise_m(Time::from_secs(start_s + f64::from(second)))).collect()
    };
    let full = heights_from(200_000.0);
    assert_near(full.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f64, 200.0, 10.0);
    // A fifth of the way there, the ease has given it 0.104 of its energy.
    assert_near((rms(heights_from(18_400.0)) / rms(full)).powi(2), 0.104, 0.02);
}

#[test]
fn the_lee_of_an_island_is_calm_and_nothing_crosses_a_wall() {
    let sets = ["swell.0.height_m=2", "swell.0.period_s=8", "swell.0.from_deg=250"];
    let height_at = |sea: &Sea, centre: DVec2| {
        4.0 * rms(record(sea, &points(60, centre, 60.0), 20, 7.3).concat().iter().map(|height| height + 0.05))
    };
    for floor_m in [8.0, 80.0] {
        let island = over(&sets, DVec2::splat(1500.0), 12.0, |point| ((400.0 - point.length()) / 4.0).max(-floor_m));
        let [weather_m, lee_m] = [900.0, -620.0].map(|away_m| height_at(&island, toward(250.0) * away_m));
        assert!(weather_m > 1.6 && lee_m < 0.35 * weather_m, "{floor_m} m deep: {weather_m} and {lee_m} m");
        // One cell thick, and thinner than the fields' spacing.
        let basin = over(&sets, DVec2::splat(1500.0), 2.0, |point| {
            if (point.abs().max_element() - 500.0).abs() < 1.0 { 5.0 } else { -floor_m }
        });
        let [outside_m, inside_m] = [-700.0, -420.0].map(|x_m| height_at(&basin, dvec2(x_m, 0.0)));
        assert!(outside_m > 1.6 && inside_m < 1e-3, "{floor_m} m deep: {outside_m} and {inside_m} m");
    }
}

#[test]
fn normals_and_velocities_in_the_surf_are_the_height_s_own_derivatives() {
    let (sea, step) = (beach(1.5, 240.0), Time::from_micros(5000));
    let [before, now, after] = [TEN_YEARS - step, TEN_YEARS, TEN_YEARS + step].map(|time| sea.at(time));
    let mut misses = Vec::new();
    for point in points(400, dvec2(500.0, 0.0), 390.0) {
        let sample = now.sample_at(point);
        let slope = DVec2::from(
            [DVec2::X, DVec2::Y]
                .map(|axis| (now.height_at(point + axis * 0.05) - now.height_at(point - axis * 0.05)) / 0.1),
        );
        assert!(sample.normal.angle_between(glam::dvec3(-slope.x, 1.0, -slope.y)).to_degrees() < 0.2);
        let rise = (after.height_at(point) - before.height_at(point)) / 0.01;
        misses.push([sample.velocity.y - rise, rise]);
        assert!(now.orbital_velocity_at(point, 0.0).distance(sample.velocity) < 0.01);
    }
    assert!(rms(misses.iter().map(|pair| pair[0])) < 0.2 * rms(misses.iter().map(|pair| pair[1])));
}

#[test]
fn batches_threads_and_retuning_give_the_same_bytes_and_far_out_is_the_open_sea() {
    let (lake, edited) = (sea("lake", &[]), preset("lake", &["swell.0.height_m=2"]));
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| Sea::new(&edited).unwrap());
    let retuned = lake.retuned(&edited).unwrap();
    let (points, mut heights, surface) = (points(3000, DVec2::ZERO, 2200.0), [0.0; 3000], alone.at(TEN_YEARS));
    retuned.at(TEN_YEARS).heights_at(&points, &mut heights);
    assert!(
        points
            .iter()
            .zip(heights)
            .all(|(point, height)| surface.height_at(*point) == height && surface.sample_at(*point).height == height)
    );
    assert_eq!(surface.height_at(FAR), alone.offshore(TEN_YEARS).at(TEN_YEARS).height_at(FAR));

    let higher =
        retuned.retuned(&preset("lake", &["swell.0.height_m=3", "terrain.woods=0", "sky.cloud_cover=1"])).unwrap();
    let [first, second, third] = [&lake, &retuned, &higher].map(|sea| sea.coast.clone().unwrap());
    assert!(
        Arc::ptr_eq(&first.land, &third.land)
            && second.fronts.iter().zip(&third.fronts).all(|(a, b)| Arc::ptr_eq(a, b))
    );
}
