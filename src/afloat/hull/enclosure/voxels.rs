//! The space that a heap of triangles keeps the sea out of, found by casting rays along a grid's lines.

use glam::{DVec2, DVec3, UVec3, dvec2, dvec3};

use super::super::triangles::{Sets, bounds_of};

/// Nodes along a side. The outermost are always outside.
pub(super) const NODES: u32 = 66;
/// Rays are moved by this much of a cell, so that none runs along an edge of a regular model.
const NUDGE: DVec3 = dvec3(1.414e-4, 2.236e-4, 3.317e-4);
/// A real model's triangles cross a few million rays at most.
const MAX_RAYS_TRIED: u64 = 200_000_000;
/// A part with less than this share of the volume is a fitting.
const LEAST_PART: f64 = 0.01;

/// Maps metres to nodes. Its cells have the proportions of the box that it covers.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    first_m: DVec3,
    pub cell_m: DVec3,
}

pub(super) fn index_of(node: UVec3) -> usize {
    ((node.y * NODES + node.z) * NODES + node.x) as usize
}

/// In the order of their indices: layer by layer from the keel up.
pub(super) fn nodes() -> impl Iterator<Item = UVec3> + Clone {
    (0..NODES.pow(3)).map(|index| UVec3::new(index % NODES, index / (NODES * NODES), index / NODES % NODES))
}

fn node_on(axis: usize, along: u32, [u, v]: [u32; 2]) -> UVec3 {
    let mut node = UVec3::ZERO;
    (node[axis], node[(axis + 1) % 3], node[(axis + 2) % 3]) = (along, u, v);
    node
}

impl Grid {
    pub fn over([low, high]: [DVec3; 2]) -> Self {
        let cell_m = (high - low) / f64::from(NODES - 2);
        Self { first_m: low - cell_m * (0.5 + NUDGE), cell_m }
    }

    pub fn point_m(&self, nodes: DVec3) -> DVec3 {
        self.first_m + nodes * self.cell_m
    }

    /// Gives the node before each place where a ray along `axis` meets the triangle, how far past the node that is,
    /// and whether the ray enters by the triangle's front. Returns how many rays were tried.
    pub fn pierce(&self, corners_m: [DVec3; 3], axis: usize, mut hit: impl FnMut(UVec3, f32, bool)) -> u64 {
        let corners = corners_m.map(|corner| (corner - self.first_m) / self.cell_m);
        let flat = corners.map(|corner| dvec2(corner[(axis + 1) % 3], corner[(axis + 2) % 3]));
        let (low, high) = (flat[0].min(flat[1]).min(flat[2]), flat[0].max(flat[1]).max(flat[2]));
        let (low, high) =
            (low.ceil().max(DVec2::ONE).as_uvec2(), high.floor().min(DVec2::splat((NODES - 2).into())).as_uvec2());
        let mut tried = 0;
        for ray in (low.x..=high.x).flat_map(|u| (low.y..=high.y).map(move |v| [u, v])) {
            let [a, b, c] = flat.map(|corner| corner - dvec2(ray[0].into(), ray[1].into()));
            let areas = dvec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            tried += 1;
            if areas.min_element() > 0.0 || areas.max_element() < 0.0 {
                let along = areas.dot(corners.map(|corner| corner[axis]).into()) / areas.element_sum();
                let before = (along as u32).min(NODES - 2);
                hit(node_on(axis, before, ray), (along - f64::from(before)).clamp(0.0, 1.0) as f32, areas.x < 0.0);
            }
        }
        tried
    }

    /// The nodes inside a closed shell that faces out, each as often as the shell winds round it.
    pub fn inside(&self, shell: impl Iterator<Item = [DVec3; 3]>) -> Vec<usize> {
        let mut hits = Vec::new();
        for corners in shell {
            self.pierce(corners, 0, |node, _, enters| hits.push((index_of(node), if enters { 1 } else { -1 })));
        }
        hits.sort_unstable();
        let (mut winding, mut inside) = (0_i32, Vec::new());
        for pair in hits.windows(2) {
            let [(from, turn), (to, _)] = [pair[0], pair[1]];
            winding = if from / NODES as usize == to / NODES as usize { winding + turn } else { 0 };
            (0..winding.abs().min(2)).for_each(|_| inside.extend(from + 1..=to));
        }
        inside
    }
}

/// What lies between a node and the next along one axis.
#[derive(Clone, Copy)]
struct Gap {
    /// The first and the last surface, as shares of the way.
    first: f32,
    last: f32,
    has_face: bool,
    /// Lids that meet here cancel in pairs: the two lips of a crack each give one.
    has_lid: bool,
}

pub(super) struct Solid {
    pub grid: Grid,
    pub is_inside: Vec<bool>,
    gaps: [Vec<Gap>; 3],
}

impl Solid {
    /// A node is inside if it has a floor and three walls, as water in a boat would. So a boat needs no deck, and the
    /// sea between two hulls stays out.
    pub fn held_by(grid: Grid, faces: &[[DVec3; 3]], lids: &[[DVec3; 3]]) -> Result<Self, String> {
        let empty = Gap { first: 1.0, last: 0.0, has_face: false, has_lid: false };
        let (mut gaps, mut tried) = ([(); 3].map(|()| vec![empty; NODES.pow(3) as usize]), 0);
        for (corners, is_lid) in faces.iter().map(|face| (face, false)).chain(lids.iter().map(|lid| (lid, true))) {
            for (axis, gaps) in gaps.iter_mut().enumerate() {
                tried += grid.pierce(*corners, axis, |node, share, _| {
                    let gap = &mut gaps[index_of(node)];
                    (gap.first, gap.last) = (gap.first.min(share), gap.last.max(share));
                    (gap.has_face, gap.has_lid) = (gap.has_face || !is_lid, gap.has_lid != is_lid);
                });
            }
            if tried > MAX_RAYS_TRIED {
                return Err("has too many large triangles, one behind another, to find its hull".to_owned());
            }
        }
        let (mut walls, mut has_floor) = (vec![0_u8; gaps[0].len()], vec![false; gaps[0].len()]);
        for (axis, gaps) in gaps.iter().enumerate() {
            for ray in (1..NODES - 1).flat_map(|u| (1..NODES - 1).map(move |v| [u, v])) {
                let at = |along: u32| index_of(node_on(axis, along, ray));
                let is_shut = |along: &u32| gaps[at(*along)].has_face || gaps[at(*along)].has_lid;
                let Some((first, last)) = (0..NODES).find(is_shut).zip((0..NODES).rfind(is_shut)) else { continue };
                if axis == 1 {
                    (first + 1..NODES - 1).for_each(|along| has_floor[at(along)] = true);
                } else {
                    (first + 1..NODES - 1).chain(1..=last).for_each(|along| walls[at(along)] += 1);
                }
            }
        }
        let is_inside = walls.iter().zip(has_floor).map(|(walls, has_floor)| has_floor && *walls >= 3).collect();
        Ok(Self { grid, is_inside, gaps })
    }

    pub fn count(&self) -> usize {
        self.is_inside.iter().filter(|is_inside| **is_inside).count()
    }

    /// How many nodes of each layer are inside.
    pub fn sections(&self) -> Vec<usize> {
        let layers = self.is_inside.chunks(NODES.pow(2) as usize);
        layers.map(|layer| layer.iter().filter(|is_inside| **is_inside).count()).collect()
    }

    pub fn clear_above(&mut self, layer: usize) {
        self.is_inside[(layer + 1) * NODES.pow(2) as usize..].fill(false);
    }

    /// Takes away what is one node thick, by a morphological opening, and then the small parts that stand alone.
    pub fn drop_fittings(&mut self) {
        let block = [0, 1, 2, 3, 4, 5, 6, 7].map(|bits| index_of(UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2)));
        let (mut kept, mut parts) = (vec![false; self.is_inside.len()], Sets::new(self.is_inside.len()));
        for first in 0..self.is_inside.len() {
            if block.iter().all(|step| self.is_inside[first + step]) {
                block.iter().for_each(|step| kept[first + step] = true);
                block.iter().for_each(|step| parts.join(first as u32, (first + step) as u32));
            }
        }
        let mut sizes = vec![0_u32; kept.len()];
        (0..).zip(&kept).for_each(|(node, is_kept)| sizes[parts.root(node) as usize] += u32::from(*is_kept));
        let least = LEAST_PART * f64::from(sizes.iter().sum::<u32>());
        let is_large = |(node, is_kept)| is_kept && f64::from(sizes[parts.root(node) as usize]) >= least;
        self.is_inside = (0..).zip(kept).map(is_large).collect();
    }

    /// A box round the surface, which may lie up to a cell past the last node inside.
    pub fn bounds_m(&self) -> [DVec3; 2] {
        let [low, high] = bounds_of(nodes().filter(|node| self.is_inside[index_of(*node)]).map(|node| node.as_dvec3()));
        [low - 1.0, high + 1.0].map(|corner| self.grid.point_m(corner))
    }

    /// Where the surface lies between a node and the next, as a share of the way. None if it does not.
    pub fn crossing(&self, node: UVec3, axis: usize) -> Option<f64> {
        let [here, next] = [node, node + UVec3::AXES[axis]].map(|node| self.is_inside[index_of(node)]);
        let gap = self.gaps[axis][index_of(node)];
        let share = match gap.has_face || gap.has_lid {
            true if here => gap.last,
            true => gap.first,
            false => 0.5,
        };
        (here != next).then_some(share.into())
    }
}
