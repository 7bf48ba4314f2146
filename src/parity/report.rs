//! What a check of the contract measured.

use crate::Quality;
use crate::patch::gap::Gap;

/// More of the points than this being about to fold is itself a failure.
const MOST_FOLDING: f64 = 0.001;

/// The worst errors found, and every bound that was passed.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// Points that the compute pass was asked about.
    pub points: usize,
    /// Pixels of water that were read from the depth buffer.
    pub pixels: usize,
    /// Points and pixels left out because the crest there is about to fold.
    pub folding: usize,
    /// How far the sampled significant height is from the one asked for, in percent.
    pub height_error_percent: f64,
    /// The compute pass against `height_at`.
    pub compute_max_mm: f64,
    /// The compute pass's normals against `sample_at`'s.
    pub normal_max_deg: f64,
    /// The compute pass's ground against `ground_at`.
    pub ground_max_mm: f64,
    /// The compute pass's current against `current_at`, in mm/s.
    pub current_max_mmps: f64,
    /// The depth buffer against `drawn_height_at`, within 150 m of the camera.
    pub drawn_max_mm: f64,
    /// The same at any distance, as the error past 1 mm over the size of a pixel there.
    pub drawn_max_pixels: f64,
    /// Pixels that show no water where there should be some.
    pub holes: usize,
    /// One line for each broken bound.
    pub failures: Vec<String>,
    pub(crate) is_compute_only: bool,
    /// The drawn surface against the true one.
    pub(crate) gaps: Vec<(Quality, Gap)>,
}

impl Report {
    /// True if something was measured, and every bound held.
    pub fn passed(&self) -> bool {
        (self.pixels > 0 || (self.is_compute_only && self.points > 0)) && self.failures.is_empty()
    }

    /// Folds another check into this one.
    pub(crate) fn add(&mut self, other: Self) {
        self.points += other.points;
        self.pixels += other.pixels;
        self.folding += other.folding;
        self.holes += other.holes;
        self.is_compute_only |= other.is_compute_only;
        self.height_error_percent = worse(self.height_error_percent, other.height_error_percent);
        self.compute_max_mm = worse(self.compute_max_mm, other.compute_max_mm);
        self.normal_max_deg = worse(self.normal_max_deg, other.normal_max_deg);
        self.ground_max_mm = worse(self.ground_max_mm, other.ground_max_mm);
        self.current_max_mmps = worse(self.current_max_mmps, other.current_max_mmps);
        self.drawn_max_mm = worse(self.drawn_max_mm, other.drawn_max_mm);
        self.drawn_max_pixels = worse(self.drawn_max_pixels, other.drawn_max_pixels);
        self.failures.extend(other.failures);
        for (quality, gap) in other.gaps {
            match self
                .gaps
                .iter_mut()
                .find(|(known, old)| (*known, old.within_m, old.unit) == (quality, gap.within_m, gap.unit))
            {
                Some((_, old)) => old.measured = worse(old.measured, gap.measured),
                None => self.gaps.push((quality, gap)),
            }
        }
    }

    pub(super) fn require(&mut self, what: &str, measured: f64, bound: f64, unit: &str) {
        if measured.is_nan() || measured > bound {
            self.failures.push(format!("{what}: {measured:.3} {unit}, where the bound is {bound:.3}"));
        }
    }

    pub(super) fn require_few_folds(&mut self) {
        self.require(
            "compute: points about to fold",
            100.0 * self.folding as f64 / self.points.max(1) as f64,
            100.0 * MOST_FOLDING,
            "%",
        );
    }
}

/// The larger error. Unlike `max`, it does not lose a NaN.
pub(super) fn worse(a: f64, b: f64) -> f64 {
    if a.is_nan() || a > b { a } else { b }
}
