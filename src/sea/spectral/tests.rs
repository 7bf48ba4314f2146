use glam::Vec3Swizzles;

use super::FOLDING_STRETCH;
use super::cascade::{MOVING_CASCADES, Place};
use super::*;
use crate::sea::buoy_array;
use crate::sea::math::toward;
use crate::sea::measure::Heights;
use crate::testing::{FAR, TEN_YEARS, assert_near, points, rms, sea};
use crate::{Sea, Surface, Time};

fn swell(height_m: f64, period_s: f64, more: &[&str]) -> Sea {
    sea(
        "",
        &[&[format!("swell.0.height_m={height_m}").as_str(), &format!("swell.0.period_s={period_s}")], more].concat(),
    )
}

fn measured_height_m(sea: &Sea) -> f64 {
    Heights::sample(sea, FAR, TEN_YEARS, 6, || ()).significant_height_m()
}

fn displaced(surface: &Surface, source: DVec2) -> glam::DVec3 {
    local(surface, source).value.as_dvec3().with_xz(surface.sway_at(source))
}

fn correlation(a: impl Fn(DVec2) -> f64, b: impl Fn(DVec2) -> f64) -> f64 {
    let pairs: Vec<[f64; 2]> =
        points(4000, DVec2::ZERO, 5000.0).into_iter().map(|point| [a(point), b(point)]).collect();
    pairs.iter().map(|[a, b]| a * b).sum::<f64>()
        / pairs.len() as f64
        / (rms(pairs.iter().map(|pair| pair[0])) * rms(pairs.iter().map(|pair| pair[1])))
}

/// How the displacement changes about the water that rests at `source`.
fn local(surface: &crate::Surface, source: DVec2) -> super::spline::Local {
    surface.local(&crate::sea::surface::Over {
        source: surface.carried.on_tiles(Place::of(source)),
        ..surface.over(source)
    })
}

#[test]
fn the_height_asked_for_is_the_height_measured() {
    let mut random = fastrand::Rng::with_seed(4);
    for step in 0..24 {
        let height_m = 0.1 * 150_f64.powf(f64::from(step) / 23.0);
        let shortest_s = (3.6 * height_m.sqrt()).max(3.0);
        let sets = [
            format!("seed={}", random.u32(..)),
            format!("swell.0.from_deg={}", random.u32(..360)),
            format!("swell.0.spread_deg={}", random.u32(2..60)),
        ];
        let sea =
            swell(height_m, shortest_s + random.f64() * (22.0 - shortest_s), &sets.each_ref().map(String::as_str));
        assert_near(measured_height_m(&sea), height_m, 0.03 * height_m);
        assert_eq!(sea.warnings(), [""; 0]);
    }
    assert_near(measured_height_m(&swell(3.0, 9.0, &["swell.1.height_m=4", "swell.1.from_deg=100"])), 5.0, 0.15);
}

#[test]
fn the_period_and_bearing_asked_for_are_those_measured() {
    for (period_s, from_deg, depth_m) in
        [(3.0, 10.0, 4000.0), (5.5, 123.0, 4000.0), (8.0, 200.0, 5.0), (12.3, 271.0, 4000.0), (16.0, 333.0, 4000.0)]
    {
        let sea = swell(0.4, period_s, &[&format!("swell.0.from_deg={from_deg}"), &format!("water.depth_m={depth_m}")]);
        let record = buoy_array::record(&sea, || ()).unwrap();
        assert_near(record.peak_period_s, period_s, 0.05 * period_s);
        assert_near(record.from_deg, from_deg, 3.0);
    }
}

#[test]
fn a_wind_sea_follows_jonswap_up_to_pierson_and_moskowitz() {
    // 10 m/s at 19.5 m with endless fetch; then the fetch laws, worked by hand.
    for (speed_mps, fetch_km, height_m, period_s) in
        [(10.0 / 1.075, 5000.0, 2.13, 7.30), (15.0, 20.0, 1.084, 4.178), (30.0, 900.0, 14.54, 18.72)]
    {
        let sea = sea("", &[&format!("wind.speed_mps={speed_mps}"), &format!("wind.fetch_km={fetch_km}")]);
        assert_near(measured_height_m(&sea), height_m, 0.03 * height_m);
        assert_near(buoy_array::record(&sea, || ()).unwrap().peak_period_s, period_s, 0.05 * period_s);
    }
    assert_near(measured_height_m(&sea("", &["wind.fetch_km=0.4"])), 0.1022, 0.003);
}

#[test]
fn no_wind_is_flat_water() {
    for set in ["wind.speed_mps=0", "wind.speed_mps=1e-300", "swell.0.height_m=0"] {
        let sample = sea("", &[set]).at(TEN_YEARS).sample_at(FAR);
        assert_eq!((sample.height, sample.normal), (-0.05, glam::DVec3::Y));
    }
}

#[test]
fn a_sea_that_cannot_be_carried_says_so() {
    for (sea, expected) in [
        (swell(1.0, 29.0, &[]), "too long for the cascades"),
        (sea("", &["wind.fetch_km=0.1"]), "too short for the cascades"),
        (swell(5.0, 3.0, &[]), "steeper than water can stand"),
        (swell(19.0, 18.0, &[]), "past the 15 m"),
        (swell(3.0, 9.0, &["water.depth_m=2"]), "would break"),
    ] {
        assert!(sea.warnings().concat().contains(expected), "{:?}", sea.warnings());
    }
}

#[test]
fn crests_travel_along_the_bearing_at_the_phase_speed() {
    // An 8 s wave is 99.92 m long in deep water and 53.08 m long at a depth of 5 m.
    for (depth, speed_mps) in [("water.depth_m=4000", 99.92 / 8.0), ("water.depth_m=5", 53.08 / 8.0)] {
        let sea = swell(0.5, 8.0, &["swell.0.from_deg=30", "swell.0.spread_deg=3", "water.sea_drop_m=0", depth]);
        let (now, later) = (sea.at(TEN_YEARS), sea.at(TEN_YEARS + Time::from_secs(1)));
        let likeness = |metres: &f64| {
            correlation(|point| now.height_at(point), |point| later.height_at(point + toward(210.0) * *metres))
        };
        let likenesses: Vec<(f64, f64)> =
            (-20..150).map(|step| f64::from(step) * 0.1).map(|metres| (likeness(&metres), metres)).collect();
        assert_near(likenesses.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1, speed_mps, 0.03 * speed_mps);
    }
}

#[test]
fn crests_are_sharp_and_the_mean_level_stays_at_rest() {
    let crest_over_trough = |choppiness: &str| {
        let sea = swell(2.0, 5.0, &[choppiness]);
        assert_near(Heights::sample(&sea, DVec2::ZERO, Time::ZERO, 20, || ()).mean_m(), 0.0, 0.005);
        let (surface, points) = (sea.at(Time::ZERO), points(5000, DVec2::ZERO, 3000.0));
        let height = |point: DVec2| surface.height_at(point) + 0.05;
        let bend = |point: &DVec2| height(point + DVec2::X) + height(point - DVec2::X) - 2.0 * height(*point);
        let where_height = |sign: f64| rms(points.iter().filter(|point| height(**point) * sign > 0.5).map(bend));
        where_height(1.0) / where_height(-1.0)
    };
    assert_near(crest_over_trough("water.choppiness=0"), 1.0, 0.1);
    assert!(crest_over_trough("water.choppiness=2") > 2.0);
}

#[test]
fn the_surface_is_the_direct_sum_of_its_waves() {
    let sea = sea("gale", &["water.depth_m=40"]);
    let (spectral, surface) = (&sea.spectral, sea.at(Time::from_secs(77)));
    let lift_m =
        spectral.moving_bands().map(|(index, _)| f64::from(spectral.bins_of(index)[BINS / 2].forward[0])).sum::<f64>();
    let misses = points(100, DVec2::ZERO, 3000.0).into_iter().map(|source| {
        let mut sum = glam::DVec3::Y * lift_m;
        for (index, amplitude) in
            spectral.spectrum.amplitudes_m[..MOVING_CASCADES * BINS].iter().enumerate().filter(|(_, a)| **a > 0.0)
        {
            let vector = CASCADES[index / BINS].wave_vector(index % BINS);
            let (wavenumber, start) =
                (vector.length(), Vec2::from(spectral.modes.waves[index].start).as_dvec2().to_angle());
            let frequency =
                ((9.81 + 7.2e-5 * wavenumber * wavenumber) * wavenumber * (wavenumber * 40.0).tanh()).sqrt();
            let (sine, cosine) = (vector.dot(source) - frequency * 77.0 + start).sin_cos();
            let sway = vector / wavenumber * -sine * spectral.choppiness / (wavenumber * 40.0).tanh();
            sum += glam::dvec3(sway.x, cosine, sway.y) * f64::from(*amplitude);
        }
        sum.distance(surface.read(&surface.displacement, Place::of(source), &[1.0; MOVING_CASCADES]).value.as_dvec3())
    });
    // What is left is the spline's ripple: under 1% of the shortest waves on each tile.
    let miss_m = rms(misses);
    assert!(miss_m < 0.004 * spectral.significant_height_m() / 4.0, "{miss_m}");
}

/// Seas at the limits of what the keys allow.
fn hard_seas() -> Vec<Sea> {
    let chop = "water.choppiness=2";
    vec![
        sea("hurricane", &[chop]),
        sea("", &[chop, "wind.speed_mps=60", "wind.fetch_km=1"]),
        swell(15.0, 14.0, &[chop, "swell.0.spread_deg=2"]),
        swell(2.0, 4.0, &[chop, "swell.0.spread_deg=2"]),
        swell(0.7, 12.0, &[chop, "water.depth_m=1", "swell.0.spread_deg=80"]),
    ]
}

#[test]
fn water_carried_forward_is_found_again_within_a_tenth_of_a_millimetre() {
    for sea in hard_seas() {
        let surface = sea.at(TEN_YEARS);
        for source in points(10_000, FAR, 3000.0)
            .into_iter()
            .filter(|source| local(&surface, *source).least_stretch() >= FOLDING_STRETCH)
        {
            let moved = displaced(&surface, source);
            assert_near(surface.height_at(source + moved.xz()), sea.timeline.mean_rest_m + moved.y, 1e-4);
        }
    }
}

#[test]
fn folds_are_rare_at_any_setting() {
    for sea in hard_seas().into_iter().chain([swell(20.0, 1.5, &["water.choppiness=2", "swell.0.spread_deg=2"])]) {
        let surface = sea.at(Time::from_secs(5));
        let stretches: Vec<f32> = points(100_000, DVec2::ZERO, 9000.0)
            .into_iter()
            .map(|source| local(&surface, source).least_stretch())
            .collect();
        assert!(stretches.iter().filter(|stretch| **stretch < FOLDING_STRETCH).count() < 50);
        assert!(stretches.iter().any(|stretch| *stretch < 0.7), "the limit has left this sea round");
    }
}

#[test]
fn horizontal_velocity_is_the_rate_at_which_water_is_carried() {
    let (sea, step) = (sea("gale", &["water.choppiness=1"]), Time::from_micros(5000));
    let [before, now, after] = [TEN_YEARS - step, TEN_YEARS, TEN_YEARS + step].map(|time| sea.at(time));
    for source in points(200, FAR, 500.0) {
        let rate = (displaced(&after, source) - displaced(&before, source)) / (2.0 * step.as_secs());
        assert!(now.sample_at(source + displaced(&now, source).xz()).velocity.distance(rate) < 0.003);
    }
}

#[test]
fn orbits_match_the_surface_and_shrink_with_depth_as_theory_says() {
    let points = points(300, FAR, 3000.0);
    let gale = sea("gale", &["water.choppiness=0"]).at(TEN_YEARS);
    assert!(
        points[..50]
            .iter()
            .all(|point| gale.orbital_velocity_at(*point, 0.0).distance(gale.sample_at(*point).velocity) < 0.03)
    );

    let speed = |surface: &Surface, depth_m: f64, axes: [f64; 3]| {
        rms(points
            .iter()
            .map(|point| (surface.orbital_velocity_at(*point, depth_m) * glam::DVec3::from(axes)).length()))
    };
    let deep = swell(1.0, 8.0, &[]).at(TEN_YEARS);
    assert_near(speed(&deep, 10.0, [1.0; 3]) / speed(&deep, 0.0, [1.0; 3]), (-TAU * 10.0 / 99.92).exp(), 0.02);
    let shallow = swell(0.3, 8.0, &["water.depth_m=5"]).at(TEN_YEARS);
    assert_near(speed(&shallow, 5.0, [0.0, 1.0, 0.0]), 0.0, 1e-6);
    assert_near(
        speed(&shallow, 5.0, [1.0, 0.0, 1.0]) / speed(&shallow, 0.0, [1.0, 0.0, 1.0]),
        1.0 / (TAU * 5.0 / 53.08).cosh(),
        0.02,
    );
}

#[test]
fn dragging_the_wind_changes_the_waves_a_little_even_far_out() {
    let points = points(1000, FAR, 2000.0);
    for (key, start, step) in
        [("wind.speed_mps", 3.0, 0.05), ("wind.speed_mps", 15.0, 0.1), ("wind.from_deg", 358.5, 0.5)]
    {
        let surfaces =
            [0.0, 1.0, 2.0, 3.0].map(|steps| sea("", &[&format!("{key}={}", start + steps * step)]).at(TEN_YEARS));
        for [a, b] in surfaces.array_windows() {
            let change_m = rms(points.iter().map(|point| a.height_at(*point) - b.height_at(*point)));
            assert!(change_m > 0.0 && change_m < 0.06 * a.sea.state().significant_height_m / 4.0, "{key}: {change_m}");
        }
    }
}
