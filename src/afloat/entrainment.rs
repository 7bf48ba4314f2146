//! Lets a current carry a body whose engine already damps its velocity.

use glam::DVec2;

/// The velocity, along x and z, to add to a hull for one tick of `seconds` in water that flows at
/// `water_mps`. Use it in place of drag, never with it, where an engine damps a hull against its
/// absolute velocity: a second drag would count twice, and brake a boat under sail.
///
/// It never opposes the current, and never carries a hull past the water's speed. Against a damping
/// of `d` a second, a hull settles at `strength / (strength + d)` of that speed.
///
/// ```
/// use waterline::{afloat::entrain, glam::dvec2};
///
/// let water = dvec2(0.3, 0.0);
/// assert_eq!(entrain(dvec2(0.0, 0.0), water, 3.0, 10.0), water);
/// assert_eq!(entrain(dvec2(6.0, 0.0), water, 3.0, 0.02), dvec2(0.0, 0.0));
/// ```
pub fn entrain(hull_mps: DVec2, water_mps: DVec2, strength_per_s: f64, seconds: f64) -> DVec2 {
    let head = 1.0 - hull_mps.dot(water_mps) / water_mps.length_squared();
    let gained = water_mps * ((strength_per_s * seconds).clamp(0.0, 1.0) * head.clamp(0.0, 1.0));
    // Still water has no direction.
    if gained.is_finite() { gained } else { DVec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    type Model = fn(DVec2, DVec2, f64, f64) -> DVec2;

    const STRENGTH: f64 = 3.0;
    const DAMPINGS: [f64; 2] = [STRENGTH / 6.0, STRENGTH / 24.0];
    const SECOND_DRAG: Model = |hull, water, strength, seconds| (water - hull) * (strength * seconds).min(1.0);
    /// Just enough for a hull of the first damping to reach the water's speed.
    const CALIBRATED_PUSH: Model = |_, water, _, seconds| water * DAMPINGS[0] * seconds;

    fn broken_rules(model: Model) -> Vec<&'static str> {
        let (mut random, mut broken) = (fastrand::Rng::with_seed(3), Vec::new());
        for round in 0..5000 {
            let mut vector = |most: f64| DVec2::from_angle(7.0 * random.f64()) * most * random.f64();
            let (hull, water) = (vector(8.0), vector([3.0, 1e-170, 0.0][round % 3]));
            let gained = model(hull, water, STRENGTH, [1.0 / 240.0, 1.0 / 30.0, 1.0, 10.0][round % 4]);
            let along = |velocity: DVec2| velocity.dot(water.normalize_or_zero());
            let rules = [
                ("opposes the current", along(gained) < 0.0),
                ("slows a boat that runs with it", along(hull) > 0.0 && (hull + gained).length() < hull.length()),
                ("acts in still water", water == DVec2::ZERO && gained != DVec2::ZERO),
                ("gives more than the water has", gained.length() > water.length() + 1e-12 || !gained.is_finite()),
                ("overtakes the water", along(hull + gained) > along(hull).max(water.length()) + 1e-12),
            ];
            broken.extend(rules.into_iter().filter(|(_, is_broken)| *is_broken).map(|(rule, _)| rule));
        }
        broken
    }

    fn settled(model: Model) -> [f64; 2] {
        let tick =
            |damping: f64, hull: DVec2| hull * (1.0 - damping / 240.0) + model(hull, DVec2::X, STRENGTH, 1.0 / 240.0);
        DAMPINGS.map(|damping| (0..30_000).fold(DVec2::ZERO, |hull, _| tick(damping, hull)).x)
    }

    #[test]
    fn entrainment_keeps_every_rule_and_carries_unlike_hulls_alike() {
        assert_eq!(broken_rules(entrain), [""; 0]);
        let [heavy, light] = settled(entrain);
        assert_near(heavy, 0.86, 0.005);
        assert_near(light, 0.96, 0.005);
    }

    #[test]
    fn a_second_drag_brakes_a_boat_and_a_calibrated_push_overtakes_the_water() {
        let broken = broken_rules(SECOND_DRAG);
        assert!(
            ["opposes the current", "slows a boat that runs with it", "acts in still water"]
                .iter()
                .all(|rule| broken.contains(rule))
        );
        let broken = broken_rules(CALIBRATED_PUSH);
        assert!(["overtakes the water", "gives more than the water has"].iter().all(|rule| broken.contains(rule)));
        assert!(settled(CALIBRATED_PUSH)[1] > 1.38);
    }
}
