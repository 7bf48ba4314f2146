//! Triangles as a file or a program gives them: joined, sorted into shells, and turned to face out.

use std::collections::HashMap;

use glam::DVec3;

const MAX_REACH_M: f64 = 10_000.0;
/// Vertices closer than this share of the mesh's size are one.
const JOINED_WITHIN: f64 = 1e-6;

#[derive(Debug, Clone, Default)]
pub(crate) struct Triangles {
    pub vertices: Vec<DVec3>,
    pub faces: Vec<[u32; 3]>,
}

pub(super) fn edges_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

pub(crate) fn bounds_of(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    points.into_iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

/// One face's walk along an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Walk {
    /// The lower number first.
    edge: [u32; 2],
    face: u32,
    is_forward: bool,
}

impl Triangles {
    /// Joins vertices that coincide, and drops the faces that this closes up.
    pub fn joined(given: &[DVec3], faces: &[[u32; 3]]) -> Result<Self, String> {
        let corner = |index: &u32| match given.get(*index as usize) {
            Some(vertex) if vertex.is_finite() && vertex.abs().max_element() <= MAX_REACH_M => Ok(*vertex),
            Some(vertex) => {
                Err(format!("has a vertex {index} at {vertex}, which is not within {MAX_REACH_M} m of its origin"))
            }
            None => Err(format!("names vertex {index}, but has only {}", given.len())),
        };
        let corners = faces.as_flattened().iter().map(corner).collect::<Result<Vec<_>, _>>()?;
        let [low, high] = bounds_of(corners.iter().copied());
        let (within_m, mut vertices, mut known) = (JOINED_WITHIN * low.distance(high), Vec::new(), HashMap::new());
        let mut index_of = |corner: DVec3| {
            *known.entry((corner / within_m).round().as_i64vec3()).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let faces = corners.as_chunks::<3>().0.iter().map(|face| face.map(&mut index_of));
        let faces = faces.filter(|[a, b, c]| a != b && b != c && c != a).collect();
        Ok(Self { vertices, faces })
    }

    pub fn corners(&self, face: [u32; 3]) -> [DVec3; 3] {
        face.map(|index| self.vertices[index as usize])
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        bounds_of(self.faces.iter().flat_map(|face| self.corners(*face)))
    }

    /// Just these faces, and the vertices that they use.
    pub fn only(&self, faces: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut index_of = |index: u32| {
            *known.entry(index).or_insert_with(|| {
                vertices.push(self.vertices[index as usize]);
                vertices.len() as u32 - 1
            })
        };
        let faces = faces.into_iter().map(|face| face.map(&mut index_of)).collect();
        Self { vertices, faces }
    }

    /// Drops the second of each face that is given twice, as a sheet with two sides has it.
    pub fn drop_twins(&mut self) {
        let mut known = std::collections::HashSet::new();
        self.faces.retain(|face| {
            let mut sorted = *face;
            sorted.sort_unstable();
            known.insert(sorted)
        });
    }

    fn walks(&self) -> Vec<Walk> {
        let walks_of = |(face, corners): (u32, &[u32; 3])| {
            edges_of(*corners).map(|[from, to]| Walk {
                edge: [from.min(to), from.max(to)],
                face,
                is_forward: from < to,
            })
        };
        let mut walks = Vec::from_iter((0..).zip(&self.faces).flat_map(walks_of));
        walks.sort_unstable();
        walks
    }

    /// Those that an odd number of faces share: the rims of holes.
    pub fn open_edges(&self) -> Vec<[u32; 2]> {
        let walks = self.walks();
        walks
            .chunk_by(|a, b| a.edge == b.edge)
            .filter(|along| along.len() % 2 == 1)
            .map(|along| along[0].edge)
            .collect()
    }

    /// A fan from the middle of each rim. It closes the mesh, but may face either way.
    pub fn lids_for(&mut self, open_edges: &[[u32; 2]]) -> Vec<[u32; 3]> {
        let mut rims = Sets::new(self.vertices.len());
        open_edges.iter().for_each(|[from, to]| rims.join(*from, *to));
        let mut edges = Vec::from_iter(open_edges.iter().map(|edge| (rims.root(edge[0]), *edge)));
        edges.sort_unstable();
        let mut lids = Vec::new();
        for rim in edges.chunk_by(|a, b| a.0 == b.0) {
            let sum: DVec3 = rim.iter().flat_map(|(_, edge)| edge).map(|end| self.vertices[*end as usize]).sum();
            self.vertices.push(sum / (2 * rim.len()) as f64);
            lids.extend(rim.iter().map(|(_, [from, to])| [*from, *to, self.vertices.len() as u32 - 1]));
        }
        lids
    }

    /// Turns the faces of a closed mesh so that each shell faces out, and gives the shells, largest first. None if
    /// that cannot be done, as where sheets branch.
    pub fn shells(&mut self) -> Option<Vec<Vec<[u32; 3]>>> {
        let (walks, count) = (self.walks(), self.faces.len() as u32);
        // Each face is two members: as it is, and turned over.
        let mut sides = Sets::new(2 * count as usize);
        for along in walks.chunk_by(|a, b| a.edge == b.edge) {
            if let [a, b] = along {
                let turn = u32::from(a.is_forward == b.is_forward);
                (0..2).for_each(|side| sides.join(2 * a.face + side, 2 * b.face + (side ^ turn)));
            }
        }
        let mut shell_of = Sets::new(count as usize);
        for (face, corners) in (0..).zip(&mut self.faces) {
            let root = sides.root(2 * face);
            shell_of.join(face, root / 2);
            if root % 2 == 1 {
                corners.reverse();
            }
        }
        // Patches that are not closed by themselves belong with those that they meet.
        for along in self.walks().chunk_by(|a, b| a.edge == b.edge) {
            let turn = |walk: &Walk| if walk.is_forward { 1 } else { -1 };
            let mut turns = Vec::from_iter(along.iter().map(|walk| (shell_of.root(walk.face), turn(walk))));
            turns.sort_unstable();
            let balance = |turns: &[(u32, i32)]| turns.iter().map(|(_, turn)| turn).sum::<i32>();
            if balance(&turns) != 0 {
                return None;
            }
            if turns.chunk_by(|a, b| a.0 == b.0).any(|patch| balance(patch) != 0) {
                along.iter().for_each(|walk| shell_of.join(along[0].face, walk.face));
            }
        }
        let mut sorted = Vec::from_iter((0..count).map(|face| (shell_of.root(face), face)));
        sorted.sort_unstable();
        let mut shells = Vec::new();
        for members in sorted.chunk_by(|a, b| a.0 == b.0) {
            let volume_m3 = self.volume_m3(members.iter().map(|(_, face)| self.faces[*face as usize]));
            members.iter().filter(|_| volume_m3 < 0.0).for_each(|(_, face)| self.faces[*face as usize].reverse());
            shells.push((volume_m3.abs(), members.iter().map(|(_, face)| self.faces[*face as usize]).collect()));
        }
        shells.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(shells.into_iter().map(|(_, faces)| faces).collect())
    }

    fn volume_m3(&self, faces: impl Iterator<Item = [u32; 3]>) -> f64 {
        let parts = faces.map(|face| self.corners(face).map(|corner| corner - self.vertices[0]));
        parts.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }
}

/// Disjoint sets, each known by its least member.
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
