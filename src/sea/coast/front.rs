//! Where waves of about one period and bearing go among the land, at the mean level. Its twin is
//! `shaders/sea/front.wesl`.
//!
//! A front holds three phases: a deep part, a shallow part, and a label for each ray. Waves of any nearby frequency and
//! bearing have a phase that is a sum of the three.

use std::f64::consts::TAU;

use glam::{IVec2, IVec3, Vec2, Vec3, dvec3, vec2, vec3};

use super::Land;
use super::approach::{Approach, BLOCKING_DEPTH_M, OVERTONE, deep_and_shallow};
use super::march::{Arrivals, Entry};
use super::rays::DEEP_SILL_M;
use super::shelter::{Shelter, sees_open_sea};
use crate::sea::lanes::Columns;
use crate::sea::lattice::{Grid, NEIGHBOURS, Spot, node_slopes, node_weights, weighed};

/// A baked phase has this many bits below the turn.
pub(crate) const TURN_BITS: u32 = 14;
/// What one step of a node's gain, exposure and sill stands for, and the sill that is stored as zero.
pub(crate) const CARRIED_STEPS: [f32; 4] = [1.0 / 512.0, 1.0 / 512.0, 1.0 / 64.0, DEEP_SILL_M - 63.0];

#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    turns: IVec3,
    /// In 10, 10 and 12 bits: what refraction and shelter multiply a train's height by; what shelter alone multiplies
    /// the open sea's by; and the least depth that the waves have crossed.
    carried: u32,
}

impl Node {
    #[inline(always)]
    fn carried(self) -> Vec3 {
        vec3((self.carried & 1023) as f32, (self.carried >> 10 & 1023) as f32, (self.carried >> 20) as f32)
    }

    /// Along a row of the spline, and counted from this node: what is carried, the turns, and their slope.
    #[inline(always)]
    fn along(self, [a, b, c]: [Self; 3], offset: f32) -> [Vec3; 3] {
        let (own, weights) = (self.carried(), node_weights(offset));
        let apart =
            [a.turns.wrapping_sub(self.turns), b.turns.wrapping_sub(self.turns), c.turns.wrapping_sub(self.turns)];
        let turns = [apart[0].as_vec3(), apart[1].as_vec3(), apart[2].as_vec3()];
        let carried = weighed([a.carried() - own, b.carried() - own, c.carried() - own], weights);
        [carried, weighed(turns, weights), weighed(turns, node_slopes(offset))]
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Front {
    pub approach: Approach,
    pub nodes: Grid<Node>,
}

/// A front between its nodes.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Passage {
    /// The three phases, as whole turns and the rest.
    pub whole: IVec3,
    pub rest: Vec3,
    /// Their turns per metre along x and z.
    pub slopes: [Vec3; 2],
    pub gain: f32,
    pub exposure: f32,
    pub sill_m: f32,
}

impl Passage {
    /// The gradient of a sum of the phases, in turns per metre.
    #[inline(always)]
    pub fn gradient(&self, shares: Vec3) -> Vec2 {
        vec2(self.slopes[0].dot(shares), self.slopes[1].dot(shares))
    }
}

impl Front {
    pub fn bake(land: &Land, approach: Approach) -> Self {
        let (depths_m, least_depths_m) = (&land.soundings.depths_m, &land.soundings.least_depths_m);
        let (lattice, travel, open_depth_m) = (depths_m.lattice, approach.travel(), land.recipe.open_depth_m);
        let is_wet = |node: IVec2| least_depths_m[node] > BLOCKING_DEPTH_M;
        let is_source = &Grid::from_fn(lattice, |node| {
            let faces_waves = |step: &IVec2| !lattice.holds(node + *step) && step.as_dvec2().dot(travel) < -1e-9;
            NEIGHBOURS.iter().any(faces_waves) && is_wet(node) && sees_open_sea(land, lattice.point_of(node), travel)
        });
        let entry = Entry { is_source, travel, open_depth_m };
        let [own, overtone] = [1.0, OVERTONE]
            .map(|ratio| Arrivals::new(&entry, depths_m, is_wet, |depth_m| approach.wavenumber(ratio, depth_m)));
        let shelter = Shelter::new(land, approach, &entry, &own);
        let [gains, sills_m] = own.carry(least_depths_m, is_source, &shelter);
        let labels = own.labels(is_source, travel.perp() * approach.wavenumber(1.0, open_depth_m) / TAU);
        let node = |node: IVec2| {
            let ([deep, shallow], gain) = (deep_and_shallow(own.turns[node], overtone.turns[node]), gains[node]);
            // What refraction brings round a corner stirs deep water too.
            let exposure = shelter.exposures[node].max(0.5 * gain.min(1.0) * f32::from(sills_m[node] > 0.0)).min(1.0);
            let steps = vec3(gain, exposure, sills_m[node] - CARRIED_STEPS[3]) / Vec3::from_slice(&CARRIED_STEPS);
            let steps = (steps + 0.5).min(vec3(1023.0, 1023.0, 4095.0)).as_uvec3();
            Node {
                turns: (dvec3(deep, shallow, labels[node]) * f64::from(1 << TURN_BITS)).as_ivec3(),
                carried: steps.x | steps.y << 10 | steps.z << 20,
            }
        };
        Self { approach, nodes: Grid::from_fn(lattice, node) }
    }

    /// At each of `spots`, which are no more than the lanes.
    #[inline(always)]
    pub fn passages_at<const LANES: usize>(&self, spots: &[Spot], passages: &mut Columns<Passage, LANES>) {
        let (mut rows, mut offsets) = ([Columns::<[Node; 3], LANES>::zeroed(); 3], Columns::<Vec2, LANES>::zeroed());
        for (lane, spot) in spots.iter().enumerate().take(LANES) {
            let [north, level, south] = self.nodes.about(spot.node);
            rows[0].set(lane, north);
            rows[1].set(lane, level);
            rows[2].set(lane, south);
            offsets.set(lane, spot.offset);
        }
        let turn = (1 << TURN_BITS) as f32;
        let per_metre = 1.0 / (self.nodes.lattice.spacing_m() as f32 * turn);
        for lane in 0..LANES {
            let (offset, level) = (offsets.get(lane), rows[1].get(lane));
            let (nearest, down, down_slopes) = (level[1], node_weights(offset.y), node_slopes(offset.y));
            let [north, south] = [rows[0].get(lane), rows[2].get(lane)];
            let [a, b, c] =
                [nearest.along(north, offset.x), nearest.along(level, offset.x), nearest.along(south, offset.x)];
            let carried = (nearest.carried() + weighed([a[0], b[0], c[0]], down)) * Vec3::from_slice(&CARRIED_STEPS);
            let (turns, slopes) = ([a[1], b[1], c[1]], [a[2], b[2], c[2]]);
            let passage = Passage {
                whole: nearest.turns >> TURN_BITS,
                rest: ((nearest.turns & ((1 << TURN_BITS) - 1)).as_vec3() + weighed(turns, down)) * (1.0 / turn),
                slopes: [weighed(slopes, down) * per_metre, weighed(turns, down_slopes) * per_metre],
                gain: carried.x,
                exposure: carried.y,
                sill_m: carried.z + CARRIED_STEPS[3],
            };
            passages.set(lane, passage);
        }
    }
}
