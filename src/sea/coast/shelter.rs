//! How much of the open sea reaches each place in the lee of land: what it sees, and what diffraction adds.

use std::f32::consts::TAU;

use glam::{DVec2, IVec2};

use super::Land;
use super::approach::{Approach, BLOCKING_DEPTH_M};
use super::march::{Arrivals, Entry};
use crate::sea::lattice::Grid;
use crate::sea::math::{ease, toward};
use crate::sea::spectral::cascade::Place;

/// Turns from the mean bearing in standard deviations, and their shares of the energy.
const FAN: [(f64, f32); 7] =
    [(-2.0, 0.06), (-1.2, 0.135), (-0.58, 0.195), (0.0, 0.22), (0.58, 0.195), (1.2, 0.135), (2.0, 0.06)];
/// A shoal shallower than this share of a wavelength takes some of the waves that cross it.
const SHOAL: f32 = 0.02;
/// Blurring a shadow's edge by this variance, times the wavelength and the distance, gives it Fresnel's slope.
const FRESNEL_VARIANCE: f32 = 0.32;
/// Past this detour in wavelengths, a shadow is too deep for that blur.
const DEEP_SHADOW: f32 = 0.2;
/// Refraction leaves at least this share of the energy that a place sees, and this much more for each degree of spread.
const SIDELIGHT: [f64; 2] = [0.35, 1.0 / 60.0];
const BLURS: usize = 4;

pub(super) struct Shelter {
    /// The height of the waves, as a share of the open sea's.
    pub exposures: Grid<f32>,
    /// 1 where waves with no land in their way would still be on their bearing.
    straight: Grid<f32>,
    shoal_m: f32,
    sidelight: f32,
}

/// Whether waves that travel this way reach a point on the fields' edge without crossing land.
pub(super) fn sees_open_sea(land: &Land, point: DVec2, travel: DVec2) -> bool {
    let surround = &land.ground.surround;
    let is_wet = |step: i32| {
        let back_m = surround.lattice.spacing_m() * f64::from(step * step) / 4.0;
        f64::from(surround.read(Place::of(point - travel * back_m))) < land.recipe.mean_rest_m
    };
    (1..32).all(is_wet)
}

impl Shelter {
    pub fn new(land: &Land, approach: Approach, entry: &Entry<'_>, arrivals: &Arrivals) -> Self {
        let (least_depths_m, wavenumber) =
            (&land.soundings.least_depths_m, |depth_m| approach.wavenumber(1.0, depth_m));
        let lattice = least_depths_m.lattice;
        let shoal_m = (SHOAL * TAU / wavenumber(1e4) as f32).min(0.8 * entry.open_depth_m as f32);
        let passed = least_depths_m.map(|depth_m| ease((depth_m - BLOCKING_DEPTH_M) / shoal_m).sqrt());
        let mut energies = Grid::filled(lattice, 0.0);
        for &(turn, share) in if approach.spread_deg > 0.0 { &FAN[..] } else { &[(0.0, 1.0)] } {
            let travel = -toward(approach.from_deg + turn * approach.spread_deg);
            sweep(land, travel, &passed, &arrivals.turns_per_cell, |node, seen| {
                // Unlike a blur, Fresnel's pattern overshoots on the lit side.
                let height = seen * (1.0 + 0.6 * seen * (1.0 - seen));
                energies[node] += share * height * height;
            });
        }
        let unhindered = Arrivals::new(entry, &land.soundings.unwalled_depths_m, |_| true, wavenumber);
        let mut is_sea = Grid::filled(lattice, false);
        arrivals.order[..arrivals.by_sea].iter().for_each(|node| is_sea[*node] = true);
        let exposure = |node: IVec2| {
            let detour = (arrivals.turns[node] - unhindered.turns[node]) as f32;
            if detour <= 0.0 || !is_sea[node] {
                return energies[node].sqrt();
            }
            let cosine = arrivals.direction(node).dot(unhindered.direction(node)) as f32;
            let diffracted = diffracted(detour, cosine) * passed[node];
            (energies[node] + (1.0 - energies[node]) * diffracted * diffracted).sqrt()
        };
        let sidelight = (SIDELIGHT[0] + SIDELIGHT[1] * approach.spread_deg) as f32;
        let straight = |node: IVec2| ease((unhindered.direction(node).dot(entry.travel) as f32 - 0.9) / 0.08);
        Self {
            exposures: Grid::from_fn(lattice, exposure),
            straight: Grid::from_fn(lattice, straight),
            shoal_m,
            sidelight,
        }
    }

    /// Refraction's `flux` of energy knows of one bearing and no diffraction, so a shadow's own figure bounds it.
    pub fn bounded(&self, node: IVec2, flux: f32, sill_m: f32) -> f32 {
        let exposure = self.exposures[node];
        // Behind a shoal, breaking and the tide say what is left.
        let is_shadow = self.straight[node] * ease(2.0 * sill_m / self.shoal_m - 1.0) * ease((0.97 - exposure) / 0.15);
        let flux = flux.max(self.sidelight * exposure * exposure);
        flux + (exposure * exposure - flux) * is_shadow
    }
}

/// Sommerfeld's height deep in the shadow of a wall, where waves have come `detour` wavelengths out of their way and
/// turned by an angle with this cosine: the knife edge (ITU-R P.526), and its image in the wall.
fn diffracted(detour: f32, cosine: f32) -> f32 {
    let (fresnel, cosine) = (2.0 * detour.sqrt() - 0.1, cosine.clamp(0.0, 1.0));
    let edge = 0.452 / ((fresnel * fresnel + 1.0).sqrt() + fresnel);
    edge * (1.0 + ((1.0 - cosine) / (1.0 + cosine)).sqrt()) * ease(detour / DEEP_SHADOW)
}

/// Carries a height of 1 across the fields in a straight line, row by row, and diffuses it sideways as it goes.
fn sweep(land: &Land, travel: DVec2, passed: &Grid<f32>, turns_per_cell: &Grid<f32>, mut take: impl FnMut(IVec2, f32)) {
    let (lattice, onward) = (passed.lattice, travel.signum().as_ivec2());
    let (major, minor) = if travel.x.abs() > travel.y.abs() { (IVec2::X, IVec2::Y) } else { (IVec2::Y, IVec2::X) };
    let (cosine, slant) =
        (travel.abs().max_element() as f32, (travel.abs().min_element() / travel.abs().max_element()) as f32);
    let node_at =
        |row: i32, column: usize| lattice.middle + (major * row + minor * column as i32 - lattice.middle) * onward;
    let outside = |node: IVec2| f32::from(sees_open_sea(land, lattice.point_of(node), travel));
    let columns = lattice.size().dot(minor) as usize;
    let (mut seen, mut poles) =
        (Vec::from_iter((0..columns).map(|column| outside(node_at(0, column)))), vec![0.0; columns]);
    for row in 0..lattice.size().dot(major) {
        let mut beside = outside(node_at(row, 0));
        for column in 0..columns {
            let (node, behind) = (node_at(row, column), seen[column]);
            seen[column] = (behind + (beside - behind) * slant).min(passed[node]);
            beside = behind;
            // A first-order filter, run each way, has a variance of 2 p / (1 - p)². Interpolating has added some.
            let variance = FRESNEL_VARIANCE / (turns_per_cell[node] * cosine * cosine * cosine) - slant * (1.0 - slant);
            let is_joined = column > 0 && passed[node] > 0.0 && passed[node_at(row, column - 1)] > 0.0;
            let variance = if is_joined { variance.max(0.0) } else { 0.0 };
            poles[column] = variance / (1.0 + variance + (1.0 + 2.0 * variance).sqrt());
        }
        for column in 1..columns {
            seen[column] += (seen[column - 1] - seen[column]) * poles[column];
        }
        for column in (1..columns).rev() {
            seen[column - 1] += (seen[column] - seen[column - 1]) * poles[column];
        }
        for (column, seen) in seen.iter_mut().enumerate() {
            // Subnormal numbers are slow.
            *seen = if *seen > 1e-6 { *seen } else { 0.0 };
            take(node_at(row, column), *seen);
        }
    }
}

/// Smooths a field within the water, and never across land.
pub(super) fn blur(mut field: Grid<f32>, is_water: &Grid<bool>) -> Grid<f32> {
    let lattice = field.lattice;
    for _ in 0..BLURS {
        field = Grid::from_fn(lattice, |node| {
            let joined = lattice.around(node).filter(|next| is_water[node] && is_water[*next]);
            field[node] + 0.2 * joined.map(|next| field[next] - field[node]).sum::<f32>()
        });
    }
    field
}
