//! Scenes that could only stall the engine or leave the sea, refused before they do.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::body::Body;
use super::engine::STEP_S;
use crate::preset::tables::WORLD_RADIUS_M;
use crate::{Error, Result, Time};

/// Contacts cost by the pair. Bodies packed side by side have four pairs each, and a heap of 64 has these.
const SPARE_PAIRS: usize = 2016;
const PAIRS_FOR_EACH: usize = 8;

pub(super) fn check_spread(bodies: &[Body]) -> Result<()> {
    let boxes = Vec::from_iter(bodies.iter().map(box_round));
    let mut left = SPARE_PAIRS + PAIRS_FOR_EACH * bodies.len();
    for (index, (middle, half)) in boxes.iter().enumerate() {
        let overlaps = |(other, its_half): &&(DVec3, DVec3)| (middle - other).abs().cmplt(half + its_half).all();
        let count = boxes[..index].iter().filter(overlaps).count();
        left = left.checked_sub(count).ok_or_else(|| {
            let cause = "and so many in one place would take hours to part; spread them out with `x_m` and `z_m`";
            Error::input(format!("body.{index}"), format!("starts inside {count} other bodies, {cause}"))
        })?;
    }
    Ok(())
}

/// Its middle, and half its size.
fn box_round(body: &Body) -> (DVec3, DVec3) {
    let ([low, high], motion) = (body.design.hull.mesh.bounds, &body.state.motions[1]);
    let turn = DMat3::from_quat(motion.rotation);
    (motion.position + turn * low.midpoint(high), turn.abs() * (high - low) / 2.0)
}

pub(super) fn check_within_world(bodies: &[Body], time: Time) -> Result<()> {
    // The water's slope is felt a little beyond the hull.
    let is_within = |Body { state, design }: &Body| {
        let motion = &state.motions[1];
        let next = motion.position + motion.velocity * STEP_S;
        next.is_finite() && next.xz().abs().max_element() + 2.0 * design.radius_m + 1.0 < WORLD_RADIUS_M
    };
    bodies.iter().find(|body| !is_within(body)).map(|body| body.state.number).map_or(Ok(()), |index| {
        let cause = format!(
            "reaches the world's edge, {} km from the origin, at {} s",
            WORLD_RADIUS_M / 1000.0,
            time.as_secs()
        );
        Err(Error::input(format!("body.{index}"), cause))
    })
}
