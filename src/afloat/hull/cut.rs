//! Cuts a triangle where it meets the surface.

use glam::DVec3;

/// A point on the hull, and how far under the surface it is.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub arm_m: DVec3,
    pub depth_m: f64,
}

/// Hands on the parts of a triangle that are all wet or all dry, and gives the ends of the cut between them.
pub(crate) fn cut(mut corners: [Corner; 3], mut part: impl FnMut([Corner; 3], bool)) -> Option<[DVec3; 2]> {
    let wet = corners.map(|corner| corner.depth_m > 0.0);
    let Some(first) = (0..3).find(|index| wet[*index] != wet[(index + 1) % 3] && wet[*index] != wet[(index + 2) % 3])
    else {
        part(corners, wet[0]);
        return None;
    };
    corners.rotate_left(first);
    let [alone, second, third] = corners;
    let [first_end, last_end] = [second, third].map(|other| Corner {
        arm_m: alone.arm_m.lerp(other.arm_m, alone.depth_m / (alone.depth_m - other.depth_m)),
        depth_m: 0.0,
    });
    part([alone, first_end, last_end], wet[first]);
    part([first_end, second, third], !wet[first]);
    part([first_end, third, last_end], !wet[first]);
    Some([first_end.arm_m, last_end.arm_m])
}
