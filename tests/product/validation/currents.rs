use std::f64::consts::TAU;

use waterline::glam::{DVec2, dvec2};
use waterline::{Sea, Time};

use super::page::{Curves, Section};
use super::theory::{GRAVITY, wave_action};
use super::tools::*;

/// The shift that best lays one instant over the next, along x.
fn crest_speed_mps(sea: &Sea, time_s: f64) -> f64 {
    let points = scatter(3000, DVec2::ZERO, DVec2::splat(3000.0));
    let now = record(sea, &points, time_s, 1.0, 1).concat();
    let likeness = |step: &i32| {
        let shifted = Vec::from_iter(points.iter().map(|point| point + DVec2::X * 0.01 * f64::from(*step)));
        correlation(&now, &record(sea, &shifted, time_s + 0.5, 1.0, 1).concat())
    };
    let scored = (400..650).map(|step| (likeness(&step), step));
    0.02 * f64::from(scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1)
}

pub fn currents() -> Section {
    let (mut section, current) = (Section::default(), "[current]\nseason = \"spring\"\nspeed_mps = 0\n");
    for (name, waves) in [("a swell", "[[swell]]\nspread_deg = 2"), ("a regular wave", "[[regular]]")] {
        let sea = sea(&format!("{waves}\nheight_m = 0.3\nperiod_s = 5.66\n{current}steady_mps = 2"));
        let name = format!("Crests of {name} on a stream of 2 m/s, ten years on, m/s");
        section.within_percent(name, crest_speed_mps(&sea, TEN_YEARS_S), GRAVITY * 5.66 / TAU + 2.0, 2.0);
    }

    // A deep strait between two walls along x, which the tide runs through and the waves look straight down.
    let text = format!(
        "[[swell]]\nheight_m = 0.3\nperiod_s = 6\nspread_deg = 2\n{current}tidal_mps = 1.2\nflood_toward_deg = 90\n[tide]\nperiod_s = 1e6"
    );
    let strait = over(&text, DVec2::splat(2000.0), 20.0, |point| {
        if (point.abs() - dvec2(0.0, 1100.0)).length() < 500.0 { 20.0 } else { -90.0 }
    });
    let (points, mut measured, mut reference) =
        (scatter(300, DVec2::ZERO, dvec2(150.0, 150.0)), Vec::new(), Vec::new());
    for time_s in (-4..=4).map(|step| 62_500.0 * f64::from(step)) {
        let flow_mps =
            mean(points.iter().map(|point| strait.at(Time::from_secs(time_s)).current_at(*point).x).take(20));
        measured.push((flow_mps, significant_m(&record(&strait, &points, time_s, 11.3, 150)) / 0.3));
        reference.push((flow_mps, wave_action(6.0, flow_mps)));
    }
    for index in [0, 6, 8] {
        let (flow_mps, gain) = measured[index];
        let name = format!(
            "A 6 s swell {} a race of {:.1} m/s: Hs over the open sea's",
            if flow_mps < 0.0 { "against" } else { "with" },
            flow_mps.abs()
        );
        section.within_percent(name, gain, reference[index].1, 20.0);
    }
    section.plot(
        ["current along the waves, m/s", "Hs over the open sea's"],
        Curves { name: "a 6 s swell in a strait".into(), measured, reference },
    );
    section
}
