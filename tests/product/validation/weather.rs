use waterline::glam::DVec2;
use waterline::{Sea, Time};

use super::page::Section;
use super::tools::*;

fn height_m(sea: &Sea, time_s: f64) -> f64 {
    significant_m(&record(sea, &scatter(20_000, DVec2::ZERO, DVec2::splat(20_000.0)), time_s, 1.0, 2))
}

fn worst(heights_m: impl Iterator<Item = f64>, reference_m: f64) -> f64 {
    heights_m.max_by(|a, b| (a - reference_m).abs().total_cmp(&(b - reference_m).abs())).unwrap()
}

pub fn weather() -> Section {
    let mut section = Section::default();
    let keyframe =
        |time_s: u32, rest: &str| format!("[[weather]]\ntime_s = {time_s}\nwind_mps = 0\nswell_m = 2\n{rest}\n");
    for (name, change) in
        [("turns by 90°", "swell_from_deg = 180"), ("lengthens from 10 to 16 s", "swell_period_s = 16")]
    {
        let sea = sea(&(keyframe(0, "") + &keyframe(3600, change)));
        let heights_m = (1..6).map(|step| height_m(&sea, 600.0 * f64::from(step)));
        section.within_percent(
            format!("A 2 m swell that {name}: the worst Hs on the way, m"),
            worst(heights_m, 2.0),
            2.0,
            3.0,
        );
    }
    let [west, south] = [270, 180].map(|from_deg| sea(&format!("[[swell]]\nheight_m = 2\nfrom_deg = {from_deg}")));
    section.within_percent(
        "Two such swells, half blended: Hs, m",
        height_m(&west.blended(&south, 0.5).unwrap(), 0.0),
        2.0,
        3.0,
    );

    let folder = tempfile::tempdir().unwrap();
    let bands_hz = Vec::from_iter((0..40).map(|band| 0.03 + 0.01 * f64::from(band)));
    let density = |hour: u32, hz: f64| {
        let size = 3.0 + 8.0 * f64::from(hour % 4);
        (100.0 * size * super::theory::jonswap(hz, 0.07 + 0.012 * f64::from(hour), 2.0)).round() / 100.0
    };
    let row = |hour: u32| {
        bands_hz.iter().fold(format!("2020 06 01 {hour:02} 50"), |row, hz| format!("{row} {:.2}", density(hour, *hz)))
    };
    let header = bands_hz.iter().fold("#YY MM DD hh mm".to_owned(), |row, hz| format!("{row} {hz:.3}"));
    let file = folder.path().join("hours.txt");
    std::fs::write(&file, (0..8).map(row).fold(header, |text, row| format!("{text}\n{row}"))).unwrap();
    let preset =
        waterline::import::buoy_timeline(&file, Some("2020-06-01T01:00Z"), Some("2020-06-01T06:00Z"), None).unwrap();
    let timeline = Sea::new(&preset).unwrap();
    let ratios = (1..=6).map(|hour| {
        let buoy_m = 4.0 * bands_hz.iter().map(|hz| 0.01 * density(hour, *hz)).sum::<f64>().sqrt();
        height_m(&timeline, 3600.0 * f64::from(hour - 1)) / buoy_m
    });
    section.within_percent(
        "A buoy's timeline: Hs over the buoy's, in the worst of 6 hours",
        worst(ratios, 1.0),
        1.0,
        3.0,
    );
    assert_eq!(timeline.rest_level_at(Time::from_secs(5000)), 0.0);
    section
}
