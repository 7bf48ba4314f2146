//! The drawn ground against `ground_at`.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::Report;
use crate::patch::gap::Gap;
use crate::render::passes::terrain::roughness::{FAR_M, NEAR_M, bound_rad};
use crate::sea::in_world;
use crate::{Quality, Surface};

const STRIDE: usize = 17;
const SLOPE_STEP_M: f64 = 0.05;

/// `depths` has each pixel's ray, and how far along the view axis ground was drawn on it.
pub(super) fn judge(surface: &Surface, eye: DVec3, quality: Quality, depths: &[(DVec3, Option<f64>)]) -> Report {
    let miss = |(ray, depth_m): &(DVec3, Option<f64>)| {
        let point =
            Some(eye + *ray * (*depth_m)?).filter(|point| in_world(point.xz()) && point.distance(eye) < FAR_M)?;
        let [here, east, south] =
            [DVec2::ZERO, DVec2::X, DVec2::Y].map(|axis| surface.ground_at(point.xz() + axis * SLOPE_STEP_M));
        // Straight out from the ground, which on a cliff is far less than straight up.
        let upright = dvec3(east? - here?, SLOPE_STEP_M, south? - here?).normalize().y;
        Some((point.y - here?).abs() * upright / point.distance(eye).max(NEAR_M))
    };
    let (mut misses, mut report) = (Vec::from_iter(depths.iter().step_by(STRIDE).filter_map(miss)), Report::default());
    misses.sort_unstable_by(f64::total_cmp);
    if let Some(miss) = misses.get(misses.len() * 99 / 100) {
        let gap = Gap {
            within_m: FAR_M,
            measured: 1000.0 * miss,
            bound: 1000.0 * bound_rad(quality),
            unit: "mrad of ground",
        };
        report.require(&format!("drawn on {}: ground", quality.name()), gap.measured, gap.bound, "mrad");
        report.gaps.push((quality, gap));
    }
    report
}
