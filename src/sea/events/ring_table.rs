//! Cauchy and Poisson's solution for a cavity, baked once. In its own radius and time, every splash is the same.

use std::f64::consts::SQRT_2;
use std::sync::LazyLock;

use crate::sea::math::{mix, smoothstep};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// In radii, and in units of √(radius / g).
pub(crate) const RING_REACH: f32 = 24.0;
pub(crate) const RING_LIFE: f32 = 60.0;
pub(crate) const COLUMNS_PER_RADIUS: f32 = 12.0;
pub(super) const ROWS_PER_TIME: f32 = 4.0;
/// With room for a cubic B-spline at both ends.
pub(crate) const RING_COLUMNS: usize = (RING_REACH * COLUMNS_PER_RADIUS) as usize + 8;
const ROWS: usize = (RING_LIFE * ROWS_PER_TIME) as usize + 4;
/// The cavity is the sum of these, each (1 − x²) exp(−x²) with its own share and radius. Neither holds any volume.
const HOLLOWS: [[f64; 2]; 2] = [[0.8, 1.0], [0.2, 0.45]];
/// The Hankel transform is summed in so many even steps of frequency.
const STEPS: u32 = 250;
const STEP: f64 = 0.0155;
/// Short waves are damped by this times the square of their wavenumber.
const VISCOSITY: f64 = 2e-4;
/// Between these times the rings have spread out, and the sum gives way to its limit by stationary phase.
pub(super) const DISPERSED: [f64; 2] = [9.0, 14.0];

/// Heights over the cavity's depth, by time and then by radius. The first row and column mirror the third.
pub(crate) static RING_TABLE: LazyLock<Vec<f32>> = LazyLock::new(bake);

pub(crate) fn time_unit_s(radius_m: f64) -> f64 {
    (radius_m / GRAVITY_MPS2).sqrt()
}

pub(super) fn life_s(radius_m: f64) -> f64 {
    f64::from(RING_LIFE) * time_unit_s(radius_m)
}

/// The table is 0 past this radius, since only the faintest and longest waves outrun it.
pub(super) fn front(time: f64) -> f64 {
    (3.5 + 0.6 * time).min(RING_REACH.into())
}

/// The cavity's Hankel transform, times the wavenumber.
fn spectrum(wavenumber: f64) -> f64 {
    let hollow = |[share, size]: [f64; 2]| {
        let squared = (wavenumber * size) * (wavenumber * size);
        share * size * size * squared / 8.0 * libm::exp(-squared / 4.0)
    };
    -HOLLOWS.map(hollow).iter().sum::<f64>() * wavenumber
}

fn damping(wavenumber: f64, time: f64) -> f64 {
    libm::exp(-VISCOSITY * wavenumber * wavenumber * time)
}

/// Lamb's Hydrodynamics, section 255.
fn by_stationary_phase(radius: f64, time: f64) -> f64 {
    let wavenumber = (time * time) / (4.0 * radius * radius);
    SQRT_2 * spectrum(wavenumber) / radius * libm::cos(wavenumber * radius) * damping(wavenumber, time)
}

fn radius(column: usize) -> f64 {
    column.abs_diff(1) as f64 / f64::from(COLUMNS_PER_RADIUS)
}

/// What a column counts for in a sum over the plane: the moment of its B-spline, with its mirror image's.
fn area(column: usize) -> f64 {
    radius(column) + [0.0, 7.0 / 30.0, 1.0 / 60.0].get(column).unwrap_or(&0.0) / f64::from(COLUMNS_PER_RADIUS)
}

/// Turns a row of the exact sum into one that ends at the front, with no volume and the same energy.
fn finish(row: &mut [f32], time: f64) {
    let (dispersed, summed) = (smoothstep(DISPERSED[0], DISPERSED[1], time), |row: &[f32], of: fn(f64) -> f64| {
        (1..RING_COLUMNS).map(|column| of(row[column].into()) * area(column)).sum::<f64>()
    });
    let energy = summed(row, |height| height * height);
    for (column, height) in row.iter_mut().enumerate() {
        let limit = if dispersed > 0.0 { by_stationary_phase(area(column), time) } else { 0.0 };
        let inside = smoothstep(front(time), 0.75 * front(time), radius(column));
        *height = (mix((*height).into(), limit, dispersed) * inside) as f32;
    }
    // A term of second order puts the volume right, and moves no zero.
    let skew = (-summed(row, |height| height) / summed(row, |height| height * height)) as f32;
    row.iter_mut().for_each(|height| *height += skew * *height * *height);
    let gain = mix(1.0, (energy / summed(row, |height| height * height)).sqrt(), dispersed) as f32;
    row.iter_mut().for_each(|height| *height *= gain);
}

fn bake() -> Vec<f32> {
    let frequencies = Vec::from_iter((1..=STEPS).map(|step| f64::from(step) * STEP));
    let mode = |frequency: &f64| {
        let wavenumber = frequency * frequency;
        let weight = (spectrum(wavenumber) * 2.0 * frequency * STEP) as f32;
        Vec::from_iter((0..RING_COLUMNS).map(|column| weight * libm::j0f((wavenumber * radius(column)) as f32)))
    };
    let (modes, mut table) = (Vec::from_iter(frequencies.iter().map(mode)), vec![0.0_f32; ROWS * RING_COLUMNS]);
    for (index, row) in table.chunks_mut(RING_COLUMNS).enumerate() {
        let time = index.abs_diff(1) as f64 / f64::from(ROWS_PER_TIME);
        for (frequency, mode) in frequencies.iter().zip(&modes) {
            let weight = (libm::cos(frequency * time) * damping(frequency * frequency, time)) as f32;
            row.iter_mut().zip(mode).for_each(|(height, mode)| *height += weight * mode);
        }
        finish(row, time);
    }
    let middle = |row: usize| (table[row * RING_COLUMNS] + 2.0 * table[row * RING_COLUMNS + 1]) / 3.0;
    let scale = -3.0 / (middle(0) + 2.0 * middle(1));
    table.iter().map(|height| height * scale).collect()
}
