use std::f64::consts::TAU;

use waterline::glam::{DVec2, dvec2};
use waterline::{Preset, Time};

use super::page::{Curves, Section};
use super::theory::{GRAVITY, forristall, jonswap, wavenumber};
use super::tools::*;

const WIND_SEA: &str = "seed = 1\n[wind]\nspeed_mps = 15\nfetch_km = 200\n";
/// Each tile's side, and the way that it points.
const TILES: [(f64, [f64; 2]); 5] =
    [(3571.0, [12.0, 5.0]), (1213.0, [5.0, 12.0]), (409.0, [60.0, 11.0]), (139.0, [21.0, 20.0]), (47.3, [7.0, 24.0])];

fn skewness(heights: &[f64]) -> f64 {
    moment(heights, 3) / moment(heights, 2).powf(1.5)
}

pub fn crests() -> Section {
    let (mut section, points) = (Section::default(), scatter(1500, DVec2::ZERO, DVec2::splat(20_000.0)));
    let series = record(&sea(WIND_SEA), &points, 0.0, STEP_S, 1200);
    let (heights, height_m, spectrum) = (series.concat(), significant_m(&series), welch(&series));
    let (crests, mean_period_s) = (waves(&series), spectral_moment(&spectrum, 0) / spectral_moment(&spectrum, 1));
    let crest = |share: f64| exceeded_by(share, crests.iter().map(|wave| wave[0])) / height_m;
    // Vinje and Haver's law.
    section.between(
        "A wind sea of 15 m/s over 200 km: skewness",
        skewness(&heights),
        34.4 * height_m / (GRAVITY * 9.0 * 9.0),
        0.08..=0.2,
    );
    section.within_percent(
        "Its crest of one wave in 1,000, over Hs",
        crest(0.001),
        forristall(height_m, mean_period_s, 0.001),
        5.0,
    );
    section.within_percent("Its Hs, m", height_m, 0.0016 * 15.0 * (200e3 / GRAVITY).sqrt(), 1.0);
    section.within("Its mean level, mm", 1000.0 * mean(heights), 0.0, 3.0);
    let curve = |of: &dyn Fn(f64) -> f64| {
        Vec::from_iter((2..=14).map(|step| 0.25 * f64::from(step)).map(|power| (power, of(0.1_f64.powf(power)))))
    };
    let reference = curve(&|share| forristall(height_m, mean_period_s, share));
    section.plot(
        ["one wave in ten to this power", "crest over Hs"],
        Curves { name: "a wind sea".into(), measured: curve(&crest), reference },
    );
    let linear = record(&sea(&format!("{WIND_SEA}[water]\nchoppiness = 0")), &points, 0.0, 17.0, 300).concat();
    section.within("Its skewness at a choppiness of 0", skewness(&linear), 0.0, 0.02);

    let gale = sea(Preset::built_in("gale").unwrap().to_toml()).at(Time::ZERO);
    let velocities = Vec::from_iter(
        scatter(20_000, DVec2::ZERO, DVec2::splat(9000.0)).into_iter().map(|point| gale.sample_at(point).velocity),
    );
    let ratio = mean(velocities.iter().map(|v| v.x * v.x + v.z * v.z)) / mean(velocities.iter().map(|v| v.y * v.y));
    section.within_percent("`gale`: sideways velocity over upward", ratio.sqrt(), 1.0, 5.0);
    section
}

pub fn repeats() -> Section {
    let (mut section, points) = (Section::default(), scatter(6000, DVec2::ZERO, DVec2::splat(10_000.0)));
    let swells = [5, 8, 11, 14]
        .map(|period_s| (format!("A swell of {period_s} s"), format!("[[swell]]\nperiod_s = {period_s}")));
    let built_ins = ["calm", "breeze", "gale"]
        .map(|name| (format!("`{name}`"), Preset::built_in(name).unwrap().to_toml().to_owned()));
    for (name, text) in swells.into_iter().chain(built_ins) {
        let sea = sea(&text);
        let heights = |offset: DVec2| {
            record(&sea, &Vec::from_iter(points.iter().map(|point| point + offset)), 0.0, 1.0, 1).concat()
        };
        let (here, reach_m) = (heights(DVec2::ZERO), 0.4 * GRAVITY * sea.state().peak_period_s.unwrap().powi(2));
        let sides = TILES.iter().map(|(side_m, way)| DVec2::from(*way).normalize() * side_m);
        // Within a few wavelengths, any real sea is like itself.
        let offsets = sides
            .flat_map(|side| [side, side.perp(), side + side.perp(), side - side.perp()])
            .filter(|offset| offset.length() > reach_m);
        let likest = offsets.map(|offset| correlation(&here, &heights(offset)).abs()).fold(0.0, f64::max);
        section.between(format!("{name}: the highest correlation one tile away"), likest, 0.0, 0.0..=0.3);
    }
    section
}

pub fn test_seas() -> Section {
    let (mut section, far) = (Section::default(), dvec2(4321.0, -987.0));
    let (tank, k, omega) =
        (sea("[water]\ndepth_m = 20\nsea_drop_m = 0\n[[regular]]"), wavenumber(0.125, 20.0), TAU / 8.0);
    let (surface, points) = (tank.at(Time::from_secs(TEN_YEARS_S + 1.0)), scatter(400, far, DVec2::splat(500.0)));
    let phase = |point: &DVec2| k * point.x - omega * (TEN_YEARS_S + 1.0).rem_euclid(8.0);
    let miss_mm = points
        .iter()
        .map(|point| 1000.0 * (surface.height_at(*point) - 0.5 * phase(point).cos()).abs())
        .fold(0.0, f64::max);
    section.within("A regular wave of 1 m: the most that it differs from a sine, ten years on, mm", miss_mm, 0.0, 0.1);
    let fit = |of: &dyn Fn(DVec2) -> f64, shape: fn(f64) -> f64| {
        mean(points.iter().map(|point| of(*point) * shape(phase(point))))
            / mean(points.iter().map(|point| shape(phase(point)).powi(2)))
    };
    let (cosh, sinh) = ((k * 12.0).cosh(), (k * 12.0).sinh());
    let [forward, upward] =
        [0, 1].map(|axis| fit(&|point| surface.orbital_velocity_at(point, 8.0)[axis], [f64::cos, f64::sin][axis]));
    section.within_percent(
        "Its forward velocity 8 m down in 20 m of water, m/s",
        forward,
        0.5 * omega * cosh / (k * 20.0).sinh(),
        5.0,
    );
    section.within_percent("Its upward velocity there, m/s", upward, 0.5 * omega * sinh / (k * 20.0).sinh(), 5.0);
    let pressure = fit(&|point| surface.wave_pressure_at(point, 8.0), f64::cos);
    section.within_percent("Its pressure there, Pa", pressure, 0.5 * 1025.0 * GRAVITY * cosh / (k * 20.0).cosh(), 5.0);

    let beach = over("[[regular]]\nheight_m = 0.3\nfrom_deg = 225", dvec2(1800.0, 3000.0), 20.0, |point| {
        (point.x - 1500.0) / 30.0
    });
    let line = scatter(200, dvec2(1350.0, 0.0), dvec2(0.0, 300.0));
    let turned = (45_f64.to_radians().sin() * wavenumber(0.125, 4000.0) / wavenumber(0.125, 5.0)).asin();
    section.within(
        "It meets a beach from 225°, and in 5 m of water comes from, °",
        bearing_deg(&beach, &line, 0.0),
        270.0 - turned.to_degrees(),
        2.0,
    );
    let theory = 0.3 * (super::theory::shoaling(0.125, 5.0) * 45_f64.to_radians().cos() / turned.cos()).sqrt();
    section.within_percent(
        "Its height there from 0.3 m, m",
        significant_m(&record(&beach, &line, 0.0, 0.5, 16)) / 2_f64.sqrt(),
        theory,
        5.0,
    );

    let shape = Vec::from_iter((1..256).map(|band| f64::from(band) * BAND_HZ).map(|hz| (hz, jonswap(hz, 0.1, 3.3))));
    let theory = Vec::from_iter(shape.iter().map(|(hz, density)| (*hz, 0.25 * density / spectral_moment(&shape, 0))));
    for spread_deg in [12, 0] {
        let sea = sea(&format!("[[swell]]\nheight_m = 2\npeakedness = 3.3\nspread_deg = {spread_deg}"));
        let series = record(&sea, &scatter(60, far, DVec2::splat(9000.0)), 0.0, STEP_S, 1536);
        let (measured, name) = (welch(&series), format!("A JONSWAP swell with a spread of {spread_deg}°"));
        section.within_percent(format!("{name}: Hs, m"), significant_m(&series), 2.0, 3.0);
        section.within_percent(
            format!("{name}: peak density, m²/Hz"),
            peak_density(&measured, 0.0..1.0),
            peak_density(&theory, 0.0..1.0),
            15.0,
        );
        let name = format!("spread {spread_deg}°");
        section.plot(
            ["frequency, Hz", "density, m²/Hz"],
            Curves { name, measured: measured[12..64].to_vec(), reference: theory[12..64].to_vec() },
        );
        if spread_deg == 0 {
            let [here, along] = [0.0, 7000.0].map(|z| record(&sea, &[dvec2(5.0, z)], 0.0, 3.0, 100).concat());
            section.within("Its correlation 7 km along a crest", correlation(&here, &along), 1.0, 0.001);
        }
    }
    let narrow =
        sea("[spectrum]\nfrequency_hz = [0.12475, 0.125, 0.12525]\ndensity_m2_per_hz = [0, 500, 0]\nspread_deg = 2");
    let series = record(&narrow, &scatter(4000, far, DVec2::splat(20_000.0)), 0.0, STEP_S, 512);
    section.within_percent("A spectrum of one line, 0.5 mHz wide: Hs, m", significant_m(&series), 2_f64.sqrt(), 3.0);
    section.within_percent("Its Tm02, s", tm02_s(&welch(&series)), 8.0, 3.0);
    assert_eq!(narrow.warnings(), [""; 0]);
    section
}
