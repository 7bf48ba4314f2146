//! Measuring one place: `stats --at` and `sample --depth`.

use std::f64::consts::TAU;

use crate::{assert_fails, json, printed, waterline};

#[test]
fn a_places_spectrum_holds_its_variance_and_can_be_imported() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sea.toml"), "[[regular]]\nheight_m = 1\nperiod_s = 8\nfrom_deg = 200").unwrap();
    let stats = json(&mut waterline(&folder, "stats sea.toml --at -30,40 --seconds 600 --spectrum place.csv --json"));
    assert!((stats["significant_height_m"].as_f64().unwrap() - 2_f64.sqrt()).abs() < 0.01, "{stats}");
    assert!((stats["from_deg"].as_f64().unwrap() - 200.0).abs() < 1.0, "{stats}");
    let table = std::fs::read_to_string(folder.path().join("place.csv")).unwrap();
    let densities = table.lines().skip(1).map(|line| line.split(',').nth(1).unwrap().parse::<f64>().unwrap());
    assert!((densities.sum::<f64>() / 256.0 - 0.125).abs() < 0.002);
    printed(&mut waterline(&folder, "import buoy place.csv -o again.toml"));
    assert_fails(&mut waterline(&folder, "stats sea.toml --spectrum place.csv"), 2, "--at");
}

#[test]
fn pressure_and_velocity_fall_off_with_depth_as_linear_theory_says() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sea.toml"), "[[regular]]\nheight_m = 1\nperiod_s = 8").unwrap();
    let table = printed(&mut waterline(&folder, "sample sea.toml --depth 10 --transect 0,0,0,0,1 --times 0,8,81"));
    let most = |name: &str| {
        let column = table.lines().next().unwrap().split(',').position(|title| title == name).unwrap();
        table
            .lines()
            .skip(1)
            .map(|line| line.split(',').nth(column).unwrap().parse::<f64>().unwrap())
            .fold(0.0, f64::max)
    };
    let (amplitude_m, weight) = (0.5 * (-10.0 * TAU / 99.92).exp(), 1025.0 * 9.81);
    for (name, expected) in [
        ("velocity_y", amplitude_m * TAU / 8.0),
        ("wave_pressure", weight * amplitude_m),
        ("pressure", weight * (10.0 + amplitude_m)),
    ] {
        assert!((most(name) / expected - 1.0).abs() < 0.02, "{name}: {}", most(name));
    }
}
