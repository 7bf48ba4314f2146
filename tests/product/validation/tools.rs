//! Wave gauges, and the statistics of their records.

use std::f64::consts::TAU;

use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;
use waterline::glam::{DVec2, dvec2};
use waterline::{Heightmap, Preset, Sea, Time};

pub const TEN_YEARS_S: f64 = 315_576_000.0;
pub const STEP_S: f64 = 0.5;
const SEGMENT: usize = 512;
pub const BAND_HZ: f64 = 1.0 / (SEGMENT as f64 * STEP_S);

pub fn sea(text: &str) -> Sea {
    Sea::new(&Preset::from_toml(text).unwrap()).unwrap()
}

pub fn over(text: &str, reach_m: DVec2, cell_m: f64, height_m: impl Fn(DVec2) -> f64) -> Sea {
    let half = (reach_m / cell_m).round().as_ivec2();
    let cells = (-half.y..=half.y).flat_map(|z| (-half.x..=half.x).map(move |x| dvec2(x.into(), z.into())));
    let heights = cells.map(|cell| height_m(cell * cell_m) as f32).collect();
    let ground = Heightmap::new((2 * half + 1).as_uvec2(), DVec2::splat(cell_m), heights).unwrap();
    Sea::with_ground(&Preset::from_toml(text).unwrap(), &ground).unwrap()
}

pub fn scatter(count: usize, centre: DVec2, reach_m: DVec2) -> Vec<DVec2> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(|_| centre + (2.0 * dvec2(random.f64(), random.f64()) - 1.0) * reach_m).collect()
}

/// Heights above the rest level: by point, and then by instant.
pub fn record(sea: &Sea, points: &[DVec2], start_s: f64, step_s: f64, instants: u32) -> Vec<Vec<f64>> {
    let (mut series, mut heights) = (vec![Vec::new(); points.len()], vec![0.0; points.len()]);
    for time in (0..instants).map(|instant| Time::from_secs(start_s + f64::from(instant) * step_s)) {
        sea.at(time).heights_at(points, &mut heights);
        series.iter_mut().zip(&heights).for_each(|(series, height)| series.push(height - sea.rest_level_at(time)));
    }
    series
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

pub fn moment(values: &[f64], power: i32) -> f64 {
    let middle = mean(values.iter().copied());
    mean(values.iter().map(|value| (value - middle).powi(power)))
}

pub fn significant_m(series: &[Vec<f64>]) -> f64 {
    4.0 * moment(&series.concat(), 2).sqrt()
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let means = [a, b].map(|values| mean(values.iter().copied()));
    mean(a.iter().zip(b).map(|(a, b)| (a - means[0]) * (b - means[1]))) / (moment(a, 2) * moment(b, 2)).sqrt()
}

/// Pairs of a frequency and the density there, by Welch's method at 256 s.
pub fn welch(series: &[Vec<f64>]) -> Vec<(f64, f64)> {
    let (fft, mut powers, mut count) = (FftPlanner::new().plan_fft_forward(SEGMENT), [0.0; SEGMENT / 2], 0.0);
    for segment in series.iter().flat_map(|series| series.windows(SEGMENT).step_by(SEGMENT / 2)) {
        let middle = mean(segment.iter().copied());
        let windowed = |(step, x): (usize, &f64)| {
            Complex64::from((x - middle) * (1.0 - (TAU * step as f64 / SEGMENT as f64).cos()))
        };
        let mut values = Vec::from_iter(segment.iter().enumerate().map(windowed));
        fft.process(&mut values);
        powers.iter_mut().zip(values).for_each(|(power, value)| *power += value.norm_sqr());
        count += 1.0;
    }
    let scale = 2.0 * STEP_S / (1.5 * SEGMENT as f64 * count);
    (0..).zip(powers).skip(1).map(|(band, power)| (f64::from(band) * BAND_HZ, power * scale)).collect()
}

pub fn spectral_moment(spectrum: &[(f64, f64)], power: i32) -> f64 {
    spectrum.iter().map(|(hz, density)| density * hz.powi(power) * BAND_HZ).sum()
}

pub fn tm02_s(spectrum: &[(f64, f64)]) -> f64 {
    (spectral_moment(spectrum, 0) / spectral_moment(spectrum, 2)).sqrt()
}

pub fn peak_density(spectrum: &[(f64, f64)], within_hz: std::ops::Range<f64>) -> f64 {
    spectrum.iter().filter(|(hz, _)| within_hz.contains(hz)).map(|band| band.1).fold(0.0, f64::max)
}

/// The crest and the height of each whole wave between up-crossings.
pub fn waves(series: &[Vec<f64>]) -> Vec<[f64; 2]> {
    let measure = |wave: &[f64]| {
        let (crest, trough) =
            wave.iter().fold((0.0_f64, 0.0_f64), |(crest, trough), x| (crest.max(*x), trough.min(*x)));
        [crest, crest - trough]
    };
    let whole = |series: &Vec<f64>| {
        let mut waves = Vec::from_iter(series.chunk_by(|a, b| *a >= 0.0 || *b < 0.0).skip(1).map(measure));
        waves.pop();
        waves
    };
    series.iter().flat_map(whole).collect()
}

pub fn exceeded_by(share: f64, values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(|a, b| b.total_cmp(a));
    values[(share * values.len() as f64) as usize]
}

/// The bearing that waves come from about these points: a travelling wave rises where it slopes down ahead.
pub fn bearing_deg(sea: &Sea, points: &[DVec2], time_s: f64) -> f64 {
    let mut travel = DVec2::ZERO;
    for instant in 0..6 {
        let surface = sea.at(Time::from_secs(time_s + 7.3 * f64::from(instant)));
        for sample in points.iter().map(|point| surface.sample_at(*point)) {
            travel += dvec2(sample.normal.x, sample.normal.z) * sample.velocity.y;
        }
    }
    (-travel.x).atan2(travel.y).to_degrees().rem_euclid(360.0)
}
