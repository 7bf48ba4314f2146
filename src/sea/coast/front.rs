//! Where waves of one period and bearing go among the land, at the mean level.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::approach::Approach;
use super::march::Arrivals;
use super::{Land, shelter};
use crate::sea::lattice::{Grid, Spot, node_slopes, node_weights};

/// A baked phase is in 2⁻²⁴ turns, so it wraps after 256 waves. So do the waves' groups.
pub(crate) const TURN_BITS: u32 = 24;

#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    /// How many waves lie between the open sea and here.
    phase: u32,
    /// What refraction and shelter multiply a train's height by; what shelter alone multiplies the
    /// open sea's by; and the least depth that the waves have crossed.
    carried: Vec3,
}

#[derive(Debug)]
pub(crate) struct Front {
    pub approach: Approach,
    pub nodes: Grid<Node>,
}

/// A front between its nodes.
pub(crate) struct Passage {
    pub phase: u32,
    pub turns_per_metre: Vec2,
    pub gain: f32,
    pub exposure: f32,
    pub sill_m: f32,
}

impl Front {
    pub fn bake(land: &Land, approach: Approach) -> Self {
        let (fine, lattice) = (land.bed.lattice, land.bed.lattice.halved());
        let finer = |node: IVec2| (node - lattice.middle) * 2 + fine.middle;
        let depths_m = Grid::from_fn(lattice, |node| -land.bed[finer(node)].x);
        let least_depths_m = Grid::from_fn(lattice, |node| {
            let depth_m = fine.block(finer(node), 1).map(|near| -land.crests_m[near]).fold(f32::MAX, f32::min);
            // Even a lake below the sea's level is shut to the sea's waves.
            if land.bed[finer(node)].z > 0.99 { depth_m.min(-10.0) } else { depth_m }
        });
        let exposures = shelter::exposures(land, &least_depths_m, approach);
        let arrivals = Arrivals::new(land, &depths_m, &least_depths_m, approach);
        let (gains, sills_m) = arrivals.carry(&least_depths_m, &exposures);
        let node = |node: IVec2| Node {
            phase: (arrivals.turns[node] * f64::from(1 << TURN_BITS)) as i64 as u32,
            // What refraction brings round a corner stirs deep water too.
            carried: vec3(
                gains[node],
                exposures[node].max(0.5 * gains[node].min(1.0) * f32::from(sills_m[node] > 0.0)).min(1.0),
                sills_m[node],
            ),
        };
        Self { approach, nodes: Grid::from_fn(lattice, node) }
    }

    /// Its twin is in `shaders/sea/surf.wesl`.
    #[inline]
    pub fn passage_at(&self, spot: Spot) -> Passage {
        let nearest = self.nodes.clamped(spot.node);
        let (across, down) = (node_weights(spot.offset.x), node_weights(spot.offset.y));
        let (across_slopes, down_slopes) = (node_slopes(spot.offset.x), node_slopes(spot.offset.y));
        let (mut carried, mut further, mut per_cell) = (Vec3::ZERO, 0.0, Vec2::ZERO);
        for row in 0..3 {
            for column in 0..3 {
                let node = self.nodes.clamped(spot.node + ivec2(column as i32 - 1, row as i32 - 1));
                let (apart, weight) =
                    (node.phase.wrapping_sub(nearest.phase) as i32 as f32, across[column] * down[row]);
                carried += (node.carried - nearest.carried) * weight;
                further += apart * weight;
                per_cell += vec2(across_slopes[column] * down[row], across[column] * down_slopes[row]) * apart;
            }
        }
        let [gain, exposure, sill_m] = (nearest.carried + carried).to_array();
        let turns_per_metre = per_cell / (self.nodes.lattice.spacing_m() as f32 * (1 << TURN_BITS) as f32);
        Passage { phase: nearest.phase.wrapping_add(further as i32 as u32), turns_per_metre, gain, exposure, sill_m }
    }
}
