//! Finds the water that the waves have carried to a point. Its twin is `shaders/sea/invert.wesl`.

use fearless_simd::prelude::*;

use super::cascade::MOVING_CASCADES;
use super::field::Field;
use super::spline::{Local, Locals, Places, Weights};
use super::taps::Taps;
use crate::sea::lanes::{BATCH, above};

/// A step this short ends the search. It is taken along the slope, which leaves about 0.01 mm.
pub(crate) const LAST_STEP_M: f32 = 0.004;
/// After a step this short the derivatives are not read again, which saves two thirds of the work.
const SHORT_STEP_M: f32 = 0.015;
/// Newton's matrix is kept this far from singular, so that steps stay finite in a fold.
pub(crate) const MIN_STRETCH: f32 = 0.05;
pub(crate) const MAX_STEPS: u32 = 32;

/// The smaller eigenvalue of a nearly symmetric 2 × 2 matrix.
#[inline(always)]
fn least_eigenvalue(xx: f32, xz: f32, zx: f32, zz: f32) -> f32 {
    let (half_difference, shear) = (0.5 * (xx - zz), 0.5 * (xz + zx));
    0.5 * (xx + zz) - (half_difference * half_difference + shear * shear).sqrt()
}

/// Whether a displacement's Jacobian squeezes the surface to less than `MIN_STRETCH`.
#[inline(always)]
fn may_fold(xx: f32, xz: f32, zx: f32, zz: f32) -> bool {
    let (room, apart, shear) = (xx + zz + 2.0 * (1.0 - MIN_STRETCH), xx - zz, xz + zx);
    room * room.abs() < apart * apart + shear * shear
}

impl Local {
    /// How far the surface is stretched in its most compressed direction: 1 at rest, 0 at a fold.
    #[cfg(any(feature = "render", test))]
    pub fn least_stretch(&self) -> f32 {
        1.0 + least_eigenvalue(self.along_x.x, self.along_z.x, self.along_x.z, self.along_z.z)
    }

    /// The slope of the displaced surface along the world's x and z.
    pub fn slope(&self) -> glam::DVec2 {
        let normal = (self.along_z.as_dvec3() + glam::DVec3::Z).cross(self.along_x.as_dvec3() + glam::DVec3::X);
        glam::dvec2(normal.x, normal.z) / -normal.y.max(f64::from(MIN_STRETCH * MIN_STRETCH))
    }
}

impl Field {
    /// Damped Newton. Gives where the water over each of the first `count` targets rests, and the height that it has now.
    /// A `start` has the same whole metres as its target. Lanes do not interact, so every width gives the same bits.
    #[inline(always)]
    pub fn invert<S: Simd, const LANES: usize>(
        &self,
        simd: S,
        (targets, count): (&Places<LANES>, usize),
        weights: Weights<'_, LANES>,
        start: Option<&Places<LANES>>,
    ) -> (Places<LANES>, [f32; LANES]) {
        if self.first_grids(1).is_empty() {
            return (*targets, [0.0; LANES]);
        }
        let mut search = Search {
            guess: *start.unwrap_or(targets),
            step: [[0.0; LANES]; 2],
            best_miss: [f32::INFINITY; LANES],
            heights: [0.0; LANES],
            done: std::array::from_fn(|lane| u32::from(lane >= count)),
            is_close: [0; LANES],
        };
        let (mut one, mut taps) = (Taps::UNSET, ([Taps::UNSET; MOVING_CASCADES], [[[0.0; 4]; BATCH]; 3]));
        let mut locals = [[[0.0; LANES]; 3]; 3];
        let mut searching = u32::MAX >> (32 - count);
        let mut sloped = searching;
        // Short waves say nothing useful about a point that is still a wavelength of theirs away.
        let rough_start = start.is_none() && self.coarse > 0 && self.coarse < self.grids().len();
        // These steps hardly ever arrive, so they read no heights.
        let early_steps = u32::from(start.is_none()) + u32::from(rough_start);
        for step in 0..MAX_STEPS {
            let (is_early, at) = (step < early_steps, (&search.guess, weights));
            let grids = if step == 0 && rough_start { self.coarse } else { MOVING_CASCADES };
            if LANES == 1 {
                self.sample_one(simd, grids, at, sloped != 0, &mut one, &mut locals);
            } else if is_early {
                self.sample_sways(simd, (grids, count), at, &mut taps, &mut locals);
            } else {
                self.sample(simd, grids, at, [searching, sloped], &mut taps, &mut locals);
            }
            search.advance(targets, &locals, !is_early);
            if is_early {
                continue;
            }
            (searching, sloped) = (0, 0);
            for lane in 0..LANES {
                searching |= (search.done[lane] ^ 1) << lane;
                sloped |= ((search.done[lane] | search.is_close[lane]) ^ 1) << lane;
            }
            if searching == 0 {
                break;
            }
        }
        (search.guess, search.heights)
    }
}

struct Search<const LANES: usize> {
    guess: Places<LANES>,
    step: [[f32; LANES]; 2],
    /// The squared miss of the last guess that was an improvement.
    best_miss: [f32; LANES],
    heights: [f32; LANES],
    done: [u32; LANES],
    /// Its last step was so short that its derivatives still hold.
    is_close: [u32; LANES],
}

impl<const LANES: usize> Search<LANES> {
    /// Written without branches, so that the lanes run side by side.
    #[inline(always)]
    fn advance(&mut self, targets: &Places<LANES>, [value, along_x, along_z]: &Locals<LANES>, may_end: bool) {
        // Folds are rare, and the root that measures one would hold up every step.
        let (mut stiffening, mut has_fold) = ([0.0; LANES], false);
        for lane in 0..LANES {
            has_fold |= may_fold(along_x[0][lane], along_z[0][lane], along_x[2][lane], along_z[2][lane]);
        }
        if has_fold {
            for (lane, stiffening) in stiffening.iter_mut().enumerate() {
                let (xx, xz, zx, zz) = (along_x[0][lane], along_z[0][lane], along_x[2][lane], along_z[2][lane]);
                let shortfall = above(MIN_STRETCH - 1.0 - least_eigenvalue(xx, xz, zx, zz), 0.0);
                *stiffening = if may_fold(xx, xz, zx, zz) { shortfall } else { 0.0 };
            }
        }
        for lane in 0..LANES {
            let (guess_x, guess_z) = (self.guess.offset_m[0][lane], self.guess.offset_m[1][lane]);
            let miss_x = targets.offset_m[0][lane] - guess_x - value[0][lane];
            let miss_z = targets.offset_m[1][lane] - guess_z - value[2][lane];
            let miss = miss_x * miss_x + miss_z * miss_z;

            let (xz, zx, stiffness) = (along_z[0][lane], along_x[2][lane], 1.0 + stiffening[lane]);
            let (xx, zz) = (along_x[0][lane] + stiffness, along_z[2][lane] + stiffness);
            let inverse = 1.0 / (xx * zz - xz * zx);
            let (newton_x, newton_z) = ((zz * miss_x - xz * miss_z) * inverse, (xx * miss_z - zx * miss_x) * inverse);

            // A guess that made things worse goes back half of the way that it came.
            let (was_done, improved) = (self.done[lane] == 1, miss < self.best_miss[lane]);
            let (half_x, half_z) = (0.5 * self.step[0][lane], 0.5 * self.step[1][lane]);
            let (move_x, move_z) = if improved { (newton_x, newton_z) } else { (-half_x, -half_z) };
            (self.step[0][lane], self.step[1][lane]) = if improved { (newton_x, newton_z) } else { (half_x, half_z) };
            self.best_miss[lane] = if improved & may_end { miss } else { self.best_miss[lane] };

            let arrived = may_end & improved & (newton_x * newton_x + newton_z * newton_z < LAST_STEP_M * LAST_STEP_M);
            let rise = if arrived { along_x[1][lane] * newton_x + along_z[1][lane] * newton_z } else { 0.0 };
            self.heights[lane] = if was_done { self.heights[lane] } else { value[1][lane] + rise };
            self.guess.offset_m[0][lane] = if was_done { guess_x } else { guess_x + move_x };
            self.guess.offset_m[1][lane] = if was_done { guess_z } else { guess_z + move_z };
            let is_short = newton_x * newton_x + newton_z * newton_z < SHORT_STEP_M * SHORT_STEP_M;
            self.is_close[lane] = u32::from(may_end & improved & is_short) & (self.is_close[lane] ^ 1);
            self.done[lane] |= u32::from(arrived);
        }
    }
}
