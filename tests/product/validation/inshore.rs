use std::f64::consts::{FRAC_PI_2, TAU};

use waterline::Sea;
use waterline::glam::{DVec2, dvec2};

use super::page::{Curves, Section};
use super::theory::{jonswap, shoaling, sommerfeld, wavenumber};
use super::tools::*;

const SHORE_M: f64 = 2700.0;
const DEPTHS_M: [f64; 3] = [20.0, 12.0, 8.0];
const HAND_OVER_M: [f64; 6] = [70.0, 50.0, 40.0, 30.0, 16.0, 5.0];
const GAUGES: usize = 7;

fn on_slope(text: &str) -> Sea {
    over(text, DVec2::splat(3000.0), 30.0, |point| (point.x - SHORE_M) / 50.0)
}

fn gauges(depth_m: f64) -> impl Iterator<Item = DVec2> {
    (0..GAUGES).map(move |gauge| dvec2(SHORE_M - 50.0 * depth_m, 600.0 * gauge as f64 - 1800.0))
}

/// Frequencies in hertz, each with its density.
type Spectrum = Vec<(f64, f64)>;

/// An hour at each gauge at each depth, with the spectrum that linear shoaling gives there.
fn run_up(density: impl Fn(f64) -> f64, depths_m: &[f64]) -> Vec<(Vec<Vec<f64>>, Spectrum)> {
    let bands_hz = Vec::from_iter((8..128).map(|band| f64::from(band) * BAND_HZ));
    let densities = Vec::from_iter(bands_hz.iter().map(|hz| density(*hz)));
    let sea = on_slope(&format!(
        "[spectrum]\nfrequency_hz = {bands_hz:?}\ndensity_m2_per_hz = {densities:?}\nspread_deg = 20"
    ));
    let series = record(&sea, &Vec::from_iter(depths_m.iter().copied().flat_map(gauges)), TEN_YEARS_S, STEP_S, 7200);
    let shoaled =
        |depth_m: &f64| Vec::from_iter(bands_hz.iter().map(|hz| (*hz, density(*hz) * shoaling(*hz, *depth_m))));
    series.chunks(GAUGES).map(<[_]>::to_vec).zip(depths_m.iter().map(shoaled)).collect()
}

fn low(spectrum: &[(f64, f64)]) -> Vec<(f64, f64)> {
    spectrum.iter().copied().filter(|(hz, _)| (0.03..0.3).contains(hz)).collect()
}

pub fn slope() -> Section {
    let (mut section, axes) = (Section::default(), ["frequency, Hz", "density in 8 m of water, m²/Hz"]);
    let depths_m = [&DEPTHS_M[..], &HAND_OVER_M].concat();
    let broad = run_up(|hz| 2.9 * jonswap(hz, 0.115, 1.2), &depths_m);
    for (depth_m, (series, theory)) in DEPTHS_M.iter().zip(&broad) {
        let (measured, at) = (welch(series), format!("Broad sea at {depth_m} m"));
        let short = |spectrum: &[(f64, f64)]| {
            100.0 * spectral_moment(&spectrum[spectrum.partition_point(|band| band.0 < 0.15)..], 0)
                / spectral_moment(spectrum, 0)
        };
        section.within_percent(format!("{at}: Tm02, s"), tm02_s(&measured), tm02_s(theory), 12.0);
        section.within(format!("{at}: energy above 0.15 Hz, %"), short(&measured), short(theory), 8.0);
        section.within_factor(
            format!("{at}: peak density, m²/Hz"),
            peak_density(&measured, 0.0..1.0),
            peak_density(theory, 0.0..1.0),
            1.6,
        );
        let highest_m = exceeded_by(0.001, waves(series).into_iter().map(|wave| wave[1]));
        section.between(
            format!("{at}: the highest wave of 1,000, over Hs"),
            highest_m / significant_m(series),
            1.86,
            1.5..=2.2,
        );
    }
    let ratios = broad.iter().map(|(series, theory)| significant_m(series) / (4.0 * spectral_moment(theory, 0).sqrt()));
    let worst = ratios.max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs())).unwrap();
    section.within_percent(
        "Broad sea: Hs over linear shoaling's, the worst of 9 depths from 70 to 5 m",
        worst,
        1.0,
        5.0,
    );
    let (series, theory) = &broad[2];
    section.plot(axes, Curves { name: "a broad sea".into(), measured: low(&welch(series)), reference: low(theory) });
    let echoes = (120..5400).map(|lag| correlation(&series[3][lag..], &series[3][..7200 - lag]).abs());
    section.between(
        "Broad sea at 8 m: the highest correlation with itself, 1 to 45 minutes on",
        echoes.fold(0.0, f64::max),
        0.0,
        0.0..=0.3,
    );

    let bell = |hz: f64, peak_hz: f64, width_hz: f64| (-0.5 * ((hz - peak_hz) / width_hz).powi(2)).exp();
    let double = run_up(|hz| 2.0 * bell(hz, 0.067, 0.006) + 0.83 * bell(hz, 0.167, 0.015), &DEPTHS_M);
    for (depth_m, (series, theory)) in DEPTHS_M.iter().zip(&double) {
        let (measured, at) = (welch(series), format!("Two seas at {depth_m} m"));
        section.within_percent(format!("{at}: Tm02, s"), tm02_s(&measured), tm02_s(theory), 12.0);
        for (name, band) in [("15 s", 0.0..0.1), ("6 s", 0.12..1.0)] {
            let [measured, theory] = [&measured, theory].map(|spectrum| peak_density(spectrum, band.clone()));
            section.within_factor(format!("{at}: the {name} peak, m²/Hz"), measured, theory, 1.6);
        }
    }
    section.plot(
        axes,
        Curves { name: "two seas".into(), measured: low(&welch(&double[2].0)), reference: low(&double[2].1) },
    );

    let swell = on_slope("[[swell]]\nheight_m = 0.8");
    let pairs = Vec::from_iter(gauges(8.0).flat_map(|point| [point, point + dvec2(0.0, 400.0)]));
    let series = record(&swell, &pairs, 0.0, STEP_S, 2400);
    let heights = Vec::from_iter(waves(&series).into_iter().map(|wave| wave[1]));
    // Kimura's law for a Gaussian spectrum 8% wide.
    section.between(
        "Swell at 8 m: correlation of each wave's height with the next",
        correlation(&heights[1..], &heights[..heights.len() - 1]),
        0.75,
        0.5..=0.9,
    );
    let along = mean(series.chunks(2).map(|pair| correlation(&pair[0], &pair[1])));
    section.within("Swell at 8 m: correlation 400 m along a crest", along, 0.0, 0.2);
    section
}

pub fn shelter() -> Section {
    let (mut section, swell) = (Section::default(), "[water]\ndepth_m = 10\n[[swell]]\nperiod_s = 8\nfrom_deg = 0");
    // It runs west from the origin, across waves that travel south.
    let wall =
        over(swell, DVec2::splat(1000.0), 10.0, |point| if point.y == 0.0 && point.x <= 0.0 { 5.0 } else { -10.0 });
    let (wavelength_m, angles_deg) =
        (TAU / wavenumber(0.125, 10.0), [15.0, 30.0, 45.0, 60.0, 75.0, 90.0, 105.0, 120.0]);
    let places = Vec::from_iter([2.0, 5.0].into_iter().flat_map(|range| angles_deg.map(|angle: f64| (range, angle))));
    let point =
        |(range, angle): &(f64, f64)| dvec2(-angle.to_radians().cos(), angle.to_radians().sin()) * range * wavelength_m;
    let open = scatter(30, dvec2(0.0, -600.0), dvec2(800.0, 200.0));
    let series = record(&wall, &Vec::from_iter(places.iter().map(point).chain(open)), 0.0, 13.7, 1500);
    let theory = |(range, angle): &(f64, f64)| {
        let turns = (-20..=20).map(|step| f64::from(step) * 0.15);
        let energy = |turn: f64| sommerfeld(*range, angle.to_radians(), FRAC_PI_2 + turn * 12_f64.to_radians()).powi(2);
        (mean(turns.clone().map(|turn| (-0.5 * turn * turn).exp() * energy(turn)))
            / mean(turns.map(|turn| (-0.5 * turn * turn).exp())))
        .sqrt()
    };
    for (places, series) in places.chunks(angles_deg.len()).zip(series.chunks(angles_deg.len())) {
        let measured =
            Vec::from_iter(places.iter().zip(series.chunks(1)).map(|(place, series)| (place.1, significant_m(series))));
        let (reference, range) = (Vec::from_iter(places.iter().map(|place| (place.1, theory(place)))), places[0].0);
        println!("{measured:.2?}\n{reference:.2?}");
        let miss = |index: &usize| (measured[*index].1 / reference[*index].1 - 1.0).abs();
        let worst = (0..places.len()).max_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        let name = format!("Hs {range} wavelengths behind a breakwater's tip, at the worst of 8 angles, m");
        section.within_percent(name, measured[worst].1, reference[worst].1, 25.0);
        section.plot(
            ["degrees from the wall", "Hs, m"],
            Curves { name: format!("{range} wavelengths from the tip"), measured, reference },
        );
    }
    section.within_percent("Hs in front of it, m", significant_m(&series[places.len()..]), 1.0, 5.0);

    let (gale, offshore) =
        (waterline::Preset::built_in("gale").unwrap(), scatter(500, dvec2(-20_000.0, 0.0), DVec2::splat(5000.0)));
    let island = over(gale.to_toml(), DVec2::splat(1000.0), 50.0, |point| (500.0 - point.length()) / 10.0);
    let [with, without] = [island, sea(gale.to_toml())].map(|sea| record(&sea, &offshore, 0.0, 1.0, 1).concat());
    let change_mm = with.iter().zip(without).map(|(a, b)| 1000.0 * (a - b).abs()).fold(0.0, f64::max);
    section.within("The most that an island changes a gale 15 km off, mm", change_mm, 0.0, 0.0);

    let shelf = |text: &str| over(text, DVec2::splat(1500.0), 100.0, |_| -12.0);
    let (points, depth) = (scatter(600, DVec2::ZERO, DVec2::splat(1200.0)), "[water]\ndepth_m = 12\n");
    let keyed =
        shelf(&format!("{depth}[[weather]]\nwind_mps = 0\nswell_m = 1\nswell_period_s = 13\nswell_from_deg = 248"));
    section.within("A keyframe's swell over a shelf comes from, °", bearing_deg(&keyed, &points, 0.0), 248.0, 10.0);
    let other = sea(&format!("{depth}[[swell]]\nperiod_s = 9\nfrom_deg = 300"));
    let blend = shelf(&format!("{depth}[[swell]]\nperiod_s = 9")).blended(&other, 1.0).unwrap();
    section.within("A blended sea's swell comes from, °", bearing_deg(&blend, &points, 0.0), 300.0, 10.0);
    section
}
