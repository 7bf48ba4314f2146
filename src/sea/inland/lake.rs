//! Fills a basin.

use glam::{DVec2, Vec2, dvec2};

use super::basins::{Basins, INLAND_LEVEL_DROP, Reach};
use crate::preset::tables::Lake;
use crate::sea::ground::Ground;
use crate::sea::lattice::{Grid, Rising};

pub(super) fn place(point: DVec2) -> String {
    format!("x = {:.0} m, z = {:.0} m", point.x + 0.0, point.y + 0.0)
}

/// Lets the water rise from the lake's point, always over the lowest ground next, so that the
/// highest ground crossed on the way out is the rim's lowest pass.
pub(super) fn fill(basins: &mut Basins, ground: &Ground, lake: &Lake) -> Result<(), String> {
    let (lattice, point) = (basins.crests_m.lattice, dvec2(lake.x_m, lake.z_m));
    let is_mapped = |point: DVec2| point.abs().cmple(ground.heightmap.reach_m()).all();
    if !is_mapped(point) {
        return Err(format!("{} is outside the terrain", place(point)));
    }
    let start = lattice.node_near(point);
    let floor_m = f64::from(basins.crests_m[start]);
    if basins.is_sea[start] {
        return Err(format!("{} is in the sea", place(point)));
    }
    if floor_m >= lake.level_m {
        return Err(format!(
            "the ground at {} is at {floor_m:.1} m, above its level of {} m",
            place(point),
            lake.level_m
        ));
    }
    let (mut seen, mut rising, mut pass, mut deepest_m) =
        (Grid::filled(lattice, false), Rising::default(), (floor_m, start), floor_m);
    seen[start] = true;
    rising.push(floor_m, start);
    while let Some((height_m, node)) = rising.pop().filter(|(height_m, _)| *height_m < lake.level_m) {
        pass = if height_m > pass.0 { (height_m, node) } else { pass };
        let escape = match basins.claimed[node] {
            _ if basins.is_sea[node] => Some("into the sea"),
            _ if !is_mapped(lattice.point_of(node)) => Some("off the terrain's edge"),
            Some(other) if other.fill_m != lake.level_m => Some("into another lake"),
            _ => None,
        };
        if let Some(escape) = escape {
            let (level_m, rim) = (lake.level_m, place(lattice.point_of(pass.1)));
            return Err(format!(
                "filled to {level_m} m it would spill {escape}, over ground at {:.1} m near {rim}",
                pass.0
            ));
        }
        deepest_m = deepest_m.min(height_m);
        basins.claimed[node] = Some(Reach { fill_m: lake.level_m, inland: 1.0, is_lake: true, flow_mps: Vec2::ZERO });
        for next in lattice.around(node) {
            if !std::mem::replace(&mut seen[next], true) {
                rising.push(basins.crests_m[next].into(), next);
            }
        }
    }
    if deepest_m >= lake.level_m - INLAND_LEVEL_DROP {
        return Err(format!(
            "would be dry: its floor is at {deepest_m:.2} m, and it rests {INLAND_LEVEL_DROP} m below its level"
        ));
    }
    Ok(())
}
