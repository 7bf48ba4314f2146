//! How much of the open sea each place can see, toward where the waves come from.

use glam::{DVec2, IVec2, ivec2};

use super::Land;
use super::approach::Approach;
use crate::sea::lattice::Grid;
use crate::sea::math::{smoothstep, toward};
use crate::sea::spectral::cascade::Place;

/// Turns from the mean bearing, and their shares of the energy: a spread of 18°.
const FAN: [(f64, f32); 5] = [(-32.0, 0.11), (-14.0, 0.24), (0.0, 0.3), (14.0, 0.24), (32.0, 0.11)];
/// A shoal shallower than this share of a wavelength takes some of the waves that cross it.
const SHOAL: f64 = 0.02;
const BLURS: usize = 4;

/// Whether waves that travel this way reach a point on the fields' edge without crossing land.
pub(super) fn sees_open_sea(land: &Land, point: DVec2, travel: DVec2) -> bool {
    let surround = &land.ground.surround;
    let is_wet = |step: i32| {
        let back_m = surround.lattice.spacing_m() * f64::from(step * step) / 4.0;
        f64::from(surround.read(Place::of(point - travel * back_m))) < land.recipe.mean_rest_m
    };
    (1..32).all(is_wet)
}

/// The height of the waves, as a share of the open sea's.
pub(super) fn exposures(land: &Land, least_depths_m: &Grid<f32>, approach: Approach) -> Grid<f32> {
    let lattice = least_depths_m.lattice;
    let passed =
        least_depths_m.map(|depth_m| smoothstep(0.0, SHOAL * approach.deep_wavelength_m(), depth_m.into()) as f32);
    let (mut energies, mut seen) = (Grid::filled(lattice, 0.0), Grid::filled(lattice, 0.0));
    for (turn_deg, share) in FAN {
        let travel = -toward(approach.from_deg + turn_deg);
        let (onward, along_x) = (travel.signum().as_ivec2(), (travel.x.abs() / travel.abs().element_sum()) as f32);
        for counted in lattice.nodes() {
            let node = lattice.middle + (counted - lattice.middle) * onward;
            let from = |step: IVec2| match node - step * onward {
                back if lattice.holds(back) => seen[back],
                _ => f32::from(sees_open_sea(land, lattice.point_of(node), travel)),
            };
            let (beside, behind) = (from(ivec2(1, 0)), from(ivec2(0, 1)));
            let energy = (behind + (beside - behind) * along_x).min(passed[node]);
            // Subnormal numbers are slow.
            seen[node] = if energy > 1e-9 { energy } else { 0.0 };
            energies[node] += share * seen[node];
        }
    }
    blur(energies, &passed.map(|passed| passed > 0.0)).map(f32::sqrt)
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
