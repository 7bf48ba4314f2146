use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::*;
use crate::preset::key::Kind;
use crate::preset::tables::TABLES;
use crate::sea::fingerprint::LOOKS;
use crate::sea::measure::Heights;
use crate::testing::{FAR, assert_near, points, preset, rms, sea, shaped};
use crate::{Preset, Sample, Sea, Time};

const STORM: &str = r#"
weather = [
  { time_s = 0, wind_mps = 4, wind_from_deg = 350 },
  { time_s = 600, wind_mps = 25, wind_from_deg = 50, swell_m = 3, pressure_hpa = 963.25 },
]
[current]
season = "summer"
"#;

fn storm() -> Sea {
    Sea::new(&Preset::from_toml(STORM).unwrap()).unwrap()
}

fn samples(sea: &Sea, seconds: f64) -> Vec<Sample> {
    let surface = sea.at(Time::from_secs(seconds));
    points(40, DVec2::ZERO, 400.0).into_iter().map(|point| surface.sample_at(point)).collect()
}

#[test]
fn a_storm_raises_the_waves_the_level_and_the_current() {
    let (storm, [calm, worst]) = (storm(), [-50, 900].map(Time::from_secs));
    let steady = sea("", &["wind.speed_mps=25", "wind.from_deg=50", "swell.0.height_m=3"]);
    assert_eq!(storm.state_at(worst), steady.state());
    let heights_m = [0, 150, 300, 450, 600]
        .map(|seconds| Heights::sample(&storm, FAR, Time::from_secs(seconds), 2, || ()).significant_height_m());
    assert!(
        heights_m.is_sorted()
            && heights_m[0] < 0.5
            && (heights_m[4] / steady.state().significant_height_m - 1.0).abs() < 0.03
    );
    assert_near(
        storm.rest_level_at(worst) - storm.rest_level_at(calm),
        50.0 * 0.00995 + 0.3 * (625.0 - 16.0) / 400.0,
        1e-9,
    );
    assert_near(storm.at(worst).current_at(FAR).length() / storm.at(calm).current_at(FAR).length(), 1.6, 1e-9);
    assert_near(storm.weather_at(Time::from_secs(300)).wind_from_deg, 20.0, 1e-9);
}

#[test]
fn the_weather_never_jumps_and_seeking_equals_playing() {
    let played = storm();
    for seconds in [0.0, 300.0, 600.0] {
        let [before, after] = [-1e-6, 1e-6].map(|apart| samples(&played, seconds + apart));
        assert!(
            before
                .iter()
                .zip(&after)
                .all(|(a, b)| (a.height - b.height).abs() < 1e-4 && a.wind.distance(b.wind) < 1e-4)
        );
        assert_eq!(samples(&storm(), seconds + 1e-6), after);
    }
    let run_m = |seconds: f64| played.timeline.wind_run_m(Time::from_secs(seconds));
    for seconds in [-5.0, 599.0, 700.0] {
        assert!(
            ((run_m(seconds + 0.01) - run_m(seconds - 0.01)) / 0.02)
                .distance(played.weather_at(Time::from_secs(seconds)).wind())
                < 0.01
        );
    }
}

#[test]
fn appending_a_keyframe_bakes_nothing_changes_no_past_and_equals_a_preset_that_had_it() {
    let island = shaped(DVec2::splat(300.0), 30.0, |point| (150.0 - point.length()) / 20.0);
    let old = Sea::with_ground(&Preset::from_toml(STORM).unwrap(), &island).unwrap();
    let next = Weather {
        wind_mps: 15.0,
        wind_from_deg: 200.0,
        swell_m: 0.0,
        ..old.weather_at(Time::from_micros(1_000_000_001))
    };
    let new = old.with_weather(next).unwrap();
    assert!(Arc::ptr_eq(old.coast.as_ref().unwrap(), new.coast.as_ref().unwrap()));
    [-10.0, 222.2, 600.0].into_iter().for_each(|seconds| assert_eq!(samples(&old, seconds), samples(&new, seconds)));
    let peer = Sea::with_ground(&Preset::from_toml(new.preset().to_toml()).unwrap(), &island).unwrap();
    assert!(samples(&peer, 800.0) == samples(&new, 800.0) && samples(&old, 800.0) != samples(&new, 800.0));
    assert_eq!((peer.fingerprint(), peer.weather_at(next.time)), (new.fingerprint(), next));

    // The lee has moved to the north-east, with no bake.
    let [weather_side, lee] = [-1.0, 1.0].map(|side| {
        rms((0..30)
            .map(|step| new.at(Time::from_secs(1100 + 7 * step)).sample_at(dvec2(70.0, -200.0) * side))
            .map(|sample| sample.height - sample.rest))
    });
    assert!(lee < 0.6 * weather_side, "{lee} {weather_side}");
    assert!(new.with_weather(next).unwrap_err().to_string().starts_with("weather.3: `time_s` must be later"));
    assert!(
        new.with_weather(Weather { wind_mps: f64::NAN, time: Time::from_secs(5000), ..next })
            .unwrap_err()
            .is_bad_input()
    );
}

#[test]
fn gusts_keep_the_mean_wind_and_blow_downwind() {
    let (sea, points) = (sea("", &["wind.speed_mps=10"]), points(20_000, FAR, 20_000.0));
    let [now, later] = [0, 10].map(|seconds| sea.at(Time::from_secs(seconds)));
    assert!(
        (points.iter().map(|point| now.wind_at(*point)).sum::<DVec2>() / 20_000.0).abs_diff_eq(dvec2(10.0, 0.0), 0.1)
    );
    assert_near(rms(points.iter().map(|point| now.wind_at(*point).x - 10.0)), 1.5, 0.2);
    assert!(points.iter().all(|point| now.wind_at(*point).abs_diff_eq(later.wind_at(point + dvec2(60.0, 0.0)), 1e-6)));
}

#[test]
fn the_fingerprint_follows_every_key_but_the_looks_and_those_move_no_water() {
    let sets = [
        "noise.amplitude_m=0.1",
        "wind.speed_mps=6",
        "swell.0.height_m=1",
        "current.season=spring",
        "tide.range_m=2",
        "weather.0.time_s=5",
    ];
    let base = sea("", &sets);
    for (table, key) in TABLES
        .into_iter()
        .filter(|table| !base.preset.values.of(table).is_empty())
        .flat_map(|table| table.keys.iter().map(move |key| (table, key)))
    {
        let value = match key.kind {
            Kind::Number { default, min, max } => {
                (default + 0.0123 * (if default < max { max } else { min } - default)).to_string()
            }
            Kind::Integer { max, .. } if max > 1 => "5".to_owned(),
            Kind::Switch { default } => (!default).to_string(),
            Kind::Choice(options) | Kind::Required(options) => options[1].to_owned(),
            Kind::Date { .. } => "2020-01-01T00:00:00Z".to_owned(),
            _ => continue,
        };
        let path = format!("{}.{}", table.path_of(0), key.name);
        let edited = base
            .retuned(&preset("", &[&sets[..], &[&format!("{}={value}", path.trim_start_matches('.'))]].concat()))
            .unwrap();
        let is_look = LOOKS.contains(&table.name) || LOOKS.contains(&format!("{}.{}", table.name, key.name).as_str());
        assert_eq!(edited.fingerprint() == base.fingerprint(), is_look, "{path}");
        assert!(!is_look || samples(&edited, 9.0) == samples(&base, 9.0), "{path} moves the water");
    }
    let on = |height_m: f64| {
        Sea::with_ground(base.preset(), &shaped(DVec2::splat(20.0), 10.0, |_| height_m)).unwrap().fingerprint()
    };
    assert!(on(-5.0) == on(-5.0) && on(-5.0) != on(-5.001) && on(-5.0) != base.fingerprint());
    assert_eq!(
        sea("", &["wind.speed_mps=10", "water.level_m=-0"]).fingerprint(),
        sea("", &["wind.from_deg=270"]).fingerprint()
    );
}

#[test]
fn heading_for_new_weather_at_any_moment_changes_no_past_makes_no_jump_and_can_be_forgotten() {
    let mut random = fastrand::Rng::with_seed(5);
    let steady = sea("", &["wind.speed_mps=12", "current.season=spring"]);
    for (mut sea, mut now_s) in [(storm(), 211.0), (steady, 90.0), (storm(), 700.0)] {
        let mut lean = sea.clone();
        for _ in 0..14 {
            let (now, pressure_hpa) = (Time::from_secs(now_s), 960.0 + 60.0 * random.f64());
            let (wind_mps, wind_from_deg, swell_m) = (30.0 * random.f64(), 360.0 * random.f64(), 3.0 * random.f64());
            let next = Weather {
                wind_mps,
                wind_from_deg,
                swell_m,
                pressure_hpa,
                ..sea.weather_at(now + Time::from_secs(100))
            };
            let turned = sea.heading_for(now, next).unwrap();
            [now_s - 37.0, now_s]
                .into_iter()
                .for_each(|seconds| assert_eq!(samples(&sea, seconds), samples(&turned, seconds)));
            let pairs = samples(&sea, now_s + 1e-3).into_iter().zip(samples(&turned, now_s + 1e-3));
            assert!(
                pairs.into_iter().all(|(a, b)| (a.height - b.height).abs() < 1e-3 && a.wind.distance(b.wind) < 1e-2)
            );
            assert_eq!(turned.weather_at(next.time), next);
            (sea, lean) = (turned, lean.heading_for(now, next).unwrap().without_weather_before(now));
            // Mostly before it has arrived.
            now_s += (90.0 + 11.0 * random.f64()).round();
        }
        let peer = Sea::new(&Preset::from_toml(lean.preset().to_toml()).unwrap()).unwrap();
        assert!([&lean, &peer].iter().all(|other| samples(other, now_s - 20.0) == samples(&sea, now_s - 20.0)));
        assert!(lean.timeline.forecast.as_ref().unwrap().keyframes().len() < 10);
    }
}

#[test]
fn an_append_that_moves_water_in_use_says_so() {
    let sea = storm();
    let calm = Weather { wind_mps: 2.0, ..sea.weather_at(Time::from_secs(2000)) };
    samples(&sea, 500.0);
    assert_eq!(sea.with_weather(calm).unwrap().warnings(), [""; 0]);
    samples(&sea, 1500.0);
    assert!(sea.with_weather(calm).unwrap().warnings()[0].contains("has moved the water at 1500 s"));
    assert!(sea.heading_for(calm.time, calm).unwrap_err().is_bad_input());
}
