//! Fewer triangles for the same shape, by edge collapses under quadric errors (Garland and Heckbert, 1997).
//! A collapse keeps a closed mesh closed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DMat3, DVec3};

use super::super::mesh::outer;
use super::super::triangles::{Triangles, edges_of};

/// Each vertex is also drawn to where it began, by this much. That keeps flat parts even, and every solve regular.
const ANCHORING: f64 = 2e-5;

/// The sum of squared distances from some planes: `x·Ax - 2 b·x + c`.
#[derive(Clone, Copy)]
struct Quadric(DMat3, DVec3, f64);

impl Quadric {
    fn about(point: DVec3, weights: DMat3) -> Self {
        Self(weights, weights * point, point.dot(weights * point))
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }

    /// The best place, and the error there.
    fn least(self) -> (DVec3, f64) {
        let best = self.0.inverse() * self.1;
        (best, (self.2 - self.1.dot(best)).max(0.0))
    }
}

/// The error's bits, which sort as it does, then the edge, and then its ends' ages.
type Offer = (u64, [u32; 2], [u32; 2]);

struct Collapsing {
    mesh: Triangles,
    quadrics: Vec<Quadric>,
    /// The faces round each vertex.
    rings: Vec<Vec<u32>>,
    /// Counts each vertex's changes, to tell a stale entry in the queue.
    ages: Vec<u32>,
    queue: BinaryHeap<Reverse<Offer>>,
}

fn normal_of([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

fn is_whole([a, b, c]: [u32; 3]) -> bool {
    a != b && b != c && c != a
}

pub(super) fn decimated(mesh: &Triangles, most_faces: usize) -> Triangles {
    let anchor = |vertex: &DVec3| Quadric::about(*vertex, DMat3::IDENTITY * ANCHORING);
    let mut state = Collapsing {
        quadrics: mesh.vertices.iter().map(anchor).collect(),
        rings: vec![Vec::new(); mesh.vertices.len()],
        ages: vec![0; mesh.vertices.len()],
        queue: BinaryHeap::new(),
        mesh: mesh.clone(),
    };
    for (number, face) in (0..).zip(&mesh.faces) {
        let (corners, normal) = (mesh.corners(*face), normal_of(mesh.corners(*face)));
        let plane = Quadric::about(corners[0], outer(normal, normal.normalize_or_zero()));
        for vertex in face.map(|vertex| vertex as usize) {
            state.quadrics[vertex] = state.quadrics[vertex].plus(plane);
            state.rings[vertex].push(number);
        }
    }
    mesh.faces.iter().flat_map(|face| edges_of(*face)).filter(|[a, b]| a < b).for_each(|edge| state.offer(edge));
    let mut count = mesh.faces.len();
    while let Some(Reverse((_, edge, ages))) = state.queue.pop().filter(|_| count > most_faces) {
        if edge.map(|end| state.ages[end as usize]) == ages {
            count -= state.collapse(edge);
        }
    }
    state.mesh.only(state.mesh.faces.iter().copied().filter(|face| is_whole(*face)))
}

impl Collapsing {
    fn quadric_of(&self, [a, b]: [u32; 2]) -> Quadric {
        self.quadrics[a as usize].plus(self.quadrics[b as usize])
    }

    fn offer(&mut self, edge: [u32; 2]) {
        let error = self.quadric_of(edge).least().1;
        self.queue.push(Reverse((error.to_bits(), edge, edge.map(|end| self.ages[end as usize]))));
    }

    /// Gives the number of faces that went: none, if the collapse would fold one over.
    fn collapse(&mut self, edge: [u32; 2]) -> usize {
        let (quadric, [kept, gone]) = (self.quadric_of(edge), edge.map(|end| end as usize));
        let (place, mut ring) = (quadric.least().0, [&self.rings[kept][..], &self.rings[gone]].concat());
        ring.retain(|face| is_whole(self.mesh.faces[*face as usize]));
        ring.sort_unstable();
        ring.dedup();
        let merged = |face: [u32; 3]| face.map(|vertex| if vertex == edge[1] { edge[0] } else { vertex });
        let folds = |face: [u32; 3]| {
            let moved =
                face.map(|vertex| if edge.contains(&vertex) { place } else { self.mesh.vertices[vertex as usize] });
            is_whole(merged(face)) && normal_of(moved).dot(normal_of(self.mesh.corners(face))) < 0.0
        };
        if ring.iter().any(|face| folds(self.mesh.faces[*face as usize])) {
            return 0;
        }
        let before = ring.len();
        ring.retain(|face| {
            let face = &mut self.mesh.faces[*face as usize];
            *face = merged(*face);
            is_whole(*face)
        });
        (self.mesh.vertices[kept], self.quadrics[kept]) = (place, quadric);
        [kept, gone].into_iter().for_each(|end| self.ages[end] += 1);
        let mut neighbours = Vec::from_iter(ring.iter().flat_map(|face| self.mesh.faces[*face as usize]));
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours.into_iter().filter(|other| *other != edge[0]).for_each(|other| self.offer([edge[0], other]));
        let went = before - ring.len();
        (self.rings[kept], self.rings[gone]) = (ring, Vec::new());
        went
    }
}
