//! A sea's spectrum on one tile that repeats in space and in time.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, Vec3, dvec2, vec2, vec3};
use rayon::prelude::*;
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use crate::sea::math::{random_bits, smoothstep, toward};
use crate::sea::spectral::SpectralSea;
use crate::sea::spectral::cascade::{BINS, CASCADES};
use crate::sea::spectral::dispersion::{frequency_hz, wavenumber_of};

/// Shorter waves move no water sideways, and do not break.
const SHORTEST_MOVING_M: f64 = 1.5;

struct Wave {
    bin: usize,
    vector: Vec2,
    /// Horizontal over vertical motion.
    sway: Vec2,
    amplitude_m: Complex32,
    /// It goes through a whole number of periods in the loop.
    periods: f32,
}

pub(super) struct Tile {
    size: UVec2,
    waves: Vec<Wave>,
    transforms: [Arc<dyn Fft<f32>>; 2],
    /// The variance of the waves that it holds, and of those that are too long and too short for it.
    pub variances_m2: [f64; 3],
}

impl Tile {
    pub fn new(sea: &SpectralSea, size: UVec2, tile_m: f64, loop_s: f64) -> Self {
        let (step, depth_m) = (std::f64::consts::TAU / tile_m, sea.modes.depth_m);
        let (mut bins_m2, mut variances_m2) = (vec![0.0; size.element_product() as usize], [0.0; 3]);
        let mut deposit = |vector: DVec2, variance_m2: f64| {
            let waves = (vector / step).round().as_ivec2();
            let fate = if vector.length() < step * (1.0 - 1e-6) {
                1
            } else if (2 * waves.abs()).cmpge(size.as_ivec2()).any() {
                2
            } else {
                let bin = waves.rem_euclid(size.as_ivec2()).as_uvec2();
                bins_m2[(bin.y * size.x + bin.x) as usize] += variance_m2;
                0
            };
            variances_m2[fate] += variance_m2;
        };
        // Each of the sea's bins is spread evenly over its own square, so that a long tile gets no gaps.
        let amplitudes_m = sea.spectrum.amplitudes_m.iter().enumerate().filter(|(_, amplitude_m)| **amplitude_m > 0.0);
        for (index, amplitude_m) in amplitudes_m {
            let (cascade, variance_m2) = (&CASCADES[index / BINS], 0.5 * f64::from(*amplitude_m).powi(2));
            let (middle, axis) = (cascade.wave_vector(index % BINS), cascade.tiles_per_metre() * std::f64::consts::TAU);
            let is_near = middle.abs().cmplt(0.5 * step * size.as_dvec2() + axis.length()).all();
            let parts = if is_near { (1.5 * axis.length() / step).ceil().clamp(3.0, 64.0) as u32 } else { 1 };
            for part in 0..parts * parts {
                let within = (dvec2((part % parts).into(), (part / parts).into()) + 0.5) / f64::from(parts) - 0.5;
                deposit(middle + axis.rotate(within), variance_m2 / f64::from(parts * parts));
            }
        }
        for line in sea.spectrum.components.iter().filter(|component| component.line_m2 > 0.0) {
            deposit(-toward(line.from_deg) * wavenumber_of(line.frequency_hz.recip(), depth_m), line.line_m2);
        }
        let wave = |(bin, variance_m2): (usize, f64)| {
            let place = UVec2::new(bin as u32 % size.x, bin as u32 / size.x);
            let vector = (((place + size / 2) % size).as_dvec2() - (size / 2).as_dvec2()) * step;
            let (wavenumber, phase) = (vector.length(), random_bits(sea.modes.seed, bin as u64) as u16);
            let moving = smoothstep(0.5, 1.0, std::f64::consts::TAU / (wavenumber * SHORTEST_MOVING_M));
            Wave {
                bin,
                vector: vector.as_vec2(),
                sway: (vector * moving * sea.choppiness / (wavenumber * (wavenumber * depth_m).tanh())).as_vec2(),
                amplitude_m: Complex32::from_polar((2.0 * variance_m2).sqrt() as f32, TAU * f32::from(phase) / 65536.0),
                periods: (frequency_hz(wavenumber, depth_m) * loop_s).round().max(1.0) as f32,
            }
        };
        let waves = bins_m2.into_iter().enumerate().filter(|(_, variance_m2)| *variance_m2 > 0.0).map(wave).collect();
        let mut planner = FftPlanner::new();
        Self {
            size,
            waves,
            transforms: size.to_array().map(|side| planner.plan_fft_inverse(side as usize)),
            variances_m2,
        }
    }

    /// The sum of the waves, each times `factor`, at this share of the loop.
    fn field(&self, share: f64, factor: impl Fn(&Wave) -> Complex32) -> Vec<f32> {
        let [width, height] = self.size.to_array().map(|side| side as usize);
        let mut rows = vec![Complex32::ZERO; width * height];
        for wave in &self.waves {
            let turns = (f64::from(wave.periods) * share).rem_euclid(1.0) as f32;
            rows[wave.bin] = wave.amplitude_m * Complex32::cis(-TAU * turns) * factor(wave);
        }
        self.transforms[0].process(&mut rows);
        let mut columns =
            Vec::from_iter((0..width * height).map(|index| rows[index % height * width + index / height]));
        self.transforms[1].process(&mut columns);
        (0..width * height).map(|index| columns[index % width * height + index / width].re).collect()
    }

    pub fn displacements_m(&self, share: f64) -> Vec<Vec3> {
        let parts: [fn(&Wave) -> Complex32; 3] =
            [|wave| Complex32::I * wave.sway.x, |_| Complex32::ONE, |wave| Complex32::I * wave.sway.y];
        let fields: Vec<_> = parts.into_par_iter().map(|part| self.field(share, part)).collect();
        (0..fields[0].len()).map(|index| vec3(fields[0][index], fields[1][index], fields[2][index])).collect()
    }

    pub fn normals(&self, share: f64) -> Vec<Vec3> {
        let parts: [fn(&Wave) -> Complex32; 5] = [
            |wave| Complex32::I * wave.vector.x,
            |wave| Complex32::I * wave.vector.y,
            |wave| (-wave.sway.x * wave.vector.x).into(),
            |wave| (-wave.sway.y * wave.vector.y).into(),
            |wave| (-wave.sway.x * wave.vector.y).into(),
        ];
        let fields: Vec<_> = parts.into_par_iter().map(|part| self.field(share, part)).collect();
        let normal = |index: usize| {
            let [east, south, stretch_x, stretch_z, shear] = std::array::from_fn(|part| fields[part][index]);
            // A crest that all but folds keeps an upward normal.
            let stretch = (1.0 + vec2(stretch_x, stretch_z)).max(Vec2::splat(0.1));
            let normal = vec3(shear, south, stretch.y).cross(vec3(stretch.x, east, shear));
            normal.with_y(normal.y.max(0.01)).normalize()
        };
        (0..fields[0].len()).map(normal).collect()
    }

    /// How far each place is toward breaking, in standard deviations.
    pub fn steepness(&self, share: f64) -> Vec<f32> {
        let longest_breaking = TAU / SHORTEST_MOVING_M as f32;
        self.unit_field(share, |wave| {
            wave.vector.length() / (1.0 + (2.0 * wave.vector.length() / longest_breaking).powi(4))
        })
    }

    /// A still pattern of ridges, which are 0, between holes a metre or so across.
    pub fn lace(&self) -> Vec<f32> {
        let weight = |wave: &Wave| {
            let wavenumber = wave.vector.length();
            wavenumber / ((4.0 + wavenumber * wavenumber).powf(1.1) * wave.amplitude_m.norm().max(1e-12))
        };
        self.unit_field(0.0, weight).into_iter().map(|noise| -noise.abs()).collect()
    }

    fn unit_field(&self, share: f64, weight: impl Fn(&Wave) -> f32) -> Vec<f32> {
        let variance: f32 = self.waves.iter().map(|wave| 0.5 * (weight(wave) * wave.amplitude_m).norm_sqr()).sum();
        self.field(share, |wave| (weight(wave) / variance.sqrt().max(1e-12)).into())
    }
}
