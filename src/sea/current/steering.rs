//! How the shore steers the flow. Its twin is in `shaders/sea/current.wgsl`.
//!
//! The stream function keeps the open ocean's vorticity, and is constant on each piece of land. An
//! island's constant is free, and is whatever leaves the least energy in the disturbance. The grid
//! is even over the terrain and stretches to infinity past it, so one solve covers the world.

use glam::{DVec2, DVec3, DVec4, IVec2, Vec4, dvec2, ivec2};

use super::gyres::Gyres;
use super::multigrid::Network;
use crate::sea::coast::Land;
use crate::sea::lattice::{Grid, Lattice};
use crate::sea::math::smoothstep;

/// Nodes past the even part on each side, the last of which would be at infinity.
pub(crate) const OUTER_NODES: i32 = 48;
/// A cubic spline reads this many nodes to each side, so land is grown by as many.
const SPLINE_REACH: i32 = 2;
/// The open ocean's own formula takes over from the bake across this distance from land.
const OPENING_M: f64 = 600.0;
/// A stream that belongs to the coast dies away past this many times the terrain's reach.
const COASTAL_REACH: f64 = 2.0;
const MOST_SAMPLES: f64 = 6.0;

#[derive(Debug)]
pub(crate) struct Steering {
    /// The part with even spacing.
    pub even: Lattice,
    /// The share of the open ocean's stream function that counts; what is added to that; and the
    /// stream function of a tidal stream of 1 m/s.
    pub nodes: Grid<Vec4>,
    /// The greatest speeds of the mean flow and of that tidal stream.
    pub peaks: [f64; 2],
    /// True if some land goes on for ever.
    pub has_mainland: bool,
}

/// What decides a node's stream function.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Role {
    Water,
    /// The open ocean's own value holds.
    Rim,
    /// Counts the pieces of land, each with any water that it encloses.
    Land(usize),
}

/// A distance in nodes, and how fast that changes, from one in even cells.
fn squeezed(cells: f64, even_cells: f64) -> [f64; 2] {
    let outer = f64::from(OUTER_NODES);
    let u = (cells.abs() - even_cells).max(0.0) / outer;
    let below = 1.0 + 2.0 * u * (1.0 + u);
    [
        (cells.abs().min(even_cells) + outer * (1.0 - (1.0 + u) / below)).copysign(cells),
        (1.0 + 2.0 * u * (2.0 + u)) / (below * below),
    ]
}

/// The inverse.
fn stretched(nodes: f64, even_cells: f64) -> f64 {
    let outer = f64::from(OUTER_NODES);
    let left = 1.0 - (nodes.abs() - even_cells).max(0.0) / outer;
    let u = (1.0 - 2.0 * left + (1.0 + 4.0 * left * (1.0 - left)).sqrt()) / (4.0 * left);
    (nodes.abs().min(even_cells) + outer * u).copysign(nodes)
}

/// Where the nodes are in the world.
struct Stretch {
    even: Lattice,
    whole: Lattice,
}

impl Stretch {
    fn point_between(&self, node: DVec2) -> DVec2 {
        let (from_middle, even) = (node - self.whole.middle.as_dvec2(), self.even.middle.as_dvec2());
        dvec2(stretched(from_middle.x, even.x), stretched(from_middle.y, even.y)) * self.even.spacing_m()
    }

    fn point_of(&self, node: IVec2) -> DVec2 {
        self.point_between(node.as_dvec2())
    }

    fn cell_of(&self, node: IVec2) -> [DVec2; 2] {
        [-0.5, 0.5].map(|side| self.point_between(node.as_dvec2() + side))
    }

    /// True if any of a node's cell dries at low water, or is inland water.
    fn dries(&self, land: &Land, ebb_m: f64, node: IVec2) -> bool {
        let (fine, even_node) = (land.bed.lattice, node - self.whole.middle + self.even.middle);
        if self.even.holds(even_node) {
            let finer = (even_node - self.even.middle) * 2 + fine.middle;
            return fine.block(finer, 1).any(|near| f64::from(land.crests_m[near]) > -ebb_m) || land.bed[finer].z > 0.5;
        }
        let [low, high] = self.cell_of(node);
        let counts = ((high - low) / land.ground.surround.lattice.spacing_m()).ceil().min(DVec2::splat(MOST_SAMPLES));
        let samples = (0..counts.y as i32)
            .flat_map(|z| (0..counts.x as i32).map(move |x| (ivec2(x, z).as_dvec2() + 0.5) / counts));
        samples
            .map(|share| low + (high - low) * share)
            .any(|point| f64::from(land.ground.ground_at(point)) > land.recipe.mean_rest_m - ebb_m)
    }
}

/// Each node's role, and for each piece of land whether it goes on for ever.
fn roles(stretch: &Stretch, land: &Land, ebb_m: f64) -> (Grid<Role>, Vec<bool>) {
    let lattice = stretch.whole;
    let dry = Grid::from_fn(lattice, |node| stretch.dries(land, ebb_m, node));
    let grown = Grid::from_fn(lattice, |node| lattice.block(node, SPLINE_REACH).any(|near| dry[near]));
    let mut roles: Grid<Option<Role>> = Grid::filled(lattice, None);
    let mut waiting = Vec::from_iter(lattice.nodes().filter(|node| lattice.is_edge(*node)));
    while let Some(node) = waiting.pop() {
        if !grown[node] && roles[node].replace(Role::Water).is_none() {
            waiting.extend(lattice.around(node));
        }
    }
    let mut endless = Vec::new();
    for start in lattice.nodes() {
        if roles[start].is_none() {
            let (piece, mut is_endless) = (Role::Land(endless.len()), false);
            waiting.push(start);
            while let Some(node) = waiting.pop() {
                if roles[node].is_none() {
                    (roles[node], is_endless) = (Some(piece), is_endless || lattice.is_edge(node));
                    waiting.extend(lattice.block(node, 1).filter(|near| roles[*near].is_none()));
                }
            }
            endless.push(is_endless);
        }
    }
    // Beside a mainland, a fixed rim would squeeze all of the flow along the coast into one cell.
    let has_rim = !endless.contains(&true);
    (
        Grid::from_fn(lattice, |node| {
            if has_rim && lattice.is_edge(node) { Role::Rim } else { roles[node].unwrap_or(Role::Water) }
        }),
        endless,
    )
}

/// From 0 on land to 1 well away from it.
fn openness(stretch: &Stretch, roles: &Grid<Role>) -> Grid<f64> {
    let lattice = roles.lattice;
    let mut away_m = roles.map(|role| if matches!(role, Role::Land(_)) { 0.0 } else { f64::INFINITY });
    for onward in [1, -1] {
        for node in lattice.nodes().map(|counted| lattice.middle + (counted - lattice.middle) * onward) {
            for back in
                [node - IVec2::X * onward, node - IVec2::Y * onward].into_iter().filter(|back| lattice.holds(*back))
            {
                away_m[node] = away_m[node].min(away_m[back] + stretch.point_of(node).distance(stretch.point_of(back)));
            }
        }
    }
    away_m.map(|away_m| smoothstep(0.0, OPENING_M.max(3.0 * stretch.even.spacing_m()), away_m))
}

impl Steering {
    /// `steady` and `flood` are the gradients of those two streams' stream functions.
    pub fn solve(land: &Land, ebb_m: f64, gyres: &Gyres, steady: DVec2, flood: DVec2) -> Self {
        let even = land.bed.lattice.halved();
        let stretch = Stretch { even, whole: Lattice { middle: even.middle + OUTER_NODES - 1, ..even } };
        let (lattice, (roles, endless)) = (stretch.whole, roles(&stretch, land, ebb_m));
        let has_mainland = endless.contains(&true);
        // The open ocean's formula, and the two flows that the land disturbs.
        let drives = Grid::from_fn(lattice, |node| {
            let point = stretch.point_of(node);
            let far = point.length_squared() / (COASTAL_REACH * COASTAL_REACH * even.reach_m().length_squared());
            let (coastal, eddies) = (point / (1.0 + far * far).sqrt(), gyres.gyres_at(point).0);
            let (open, mean) = if has_mainland {
                (eddies, eddies + steady.dot(coastal))
            } else {
                (eddies + steady.dot(point), eddies + steady.dot(point))
            };
            (open, dvec2(mean, flood.dot(coastal)))
        });

        // A mainland takes the mean of what the ocean has along its mapped shore, so that as much flows in as out.
        let mut shores = vec![DVec3::ZERO; endless.len()];
        for node in lattice.nodes().filter(|node| lattice.around(*node).any(|next| roles[next] == Role::Water)) {
            if let Role::Land(piece) = roles[node] {
                shores[piece] += drives[node].1.extend(1.0)
                    * if even.holds(node - lattice.middle + even.middle) { 1.0 } else { 1e-6 };
            }
        }
        // The disturbance at a node is an unknown, if it has one, plus an offset.
        let (mut unknowns, mut count) = (Grid::filled(lattice, None), endless.len() as u32);
        for node in lattice.nodes() {
            unknowns[node] = match roles[node] {
                Role::Water => {
                    count += 1;
                    Some(count - 1)
                }
                Role::Land(piece) if !endless[piece] => Some(piece as u32),
                _ => None,
            };
        }
        let constant_of = |piece: usize| {
            if endless[piece] { shores[piece].truncate() / shores[piece].z.max(1e-12) } else { DVec2::ZERO }
        };
        let offset = |node: IVec2| {
            if let Role::Land(piece) = roles[node] { constant_of(piece) - drives[node].1 } else { DVec2::ZERO }
        };

        let (mut links, mut sources) = (Vec::new(), vec![DVec2::ZERO; count as usize]);
        let sides = || {
            lattice
                .nodes()
                .flat_map(|node| [IVec2::X, IVec2::Y].map(|step| (node, node + step)))
                .filter(|(_, next)| lattice.holds(*next))
        };
        for (node, next) in sides().filter(|(node, next)| roles[*node] == Role::Water || roles[*next] == Role::Water) {
            let [low, high] = stretch.cell_of(node);
            let weight = (high - low).dot((next - node).as_dvec2().perp().abs())
                / stretch.point_of(node).distance(stretch.point_of(next));
            for (from, to) in [(node, next), (next, node)] {
                if let Some(unknown) = unknowns[from] {
                    links.push((unknown, unknowns[to], weight));
                    sources[unknown as usize] += (offset(to) - offset(from)) * weight;
                }
            }
        }
        let solved = Network::new(count as usize, &links).solve(&sources);

        let streams = Grid::from_fn(lattice, |node| {
            let free = unknowns[node].map_or(DVec2::ZERO, |unknown| solved[unknown as usize]);
            free + if let Role::Land(piece) = roles[node] { constant_of(piece) } else { drives[node].1 }
        });
        let rate = |node: IVec2, step: IVec2| {
            let toward = |next: IVec2| {
                (streams[next] - streams[node]).abs() / stretch.point_of(next).distance(stretch.point_of(node))
            };
            toward(node + step).max(toward(node - step))
        };
        let speeds = lattice
            .nodes()
            .filter(|node| !lattice.is_edge(*node))
            .map(|node| (rate(node, IVec2::X), rate(node, IVec2::Y)));
        let peaks = speeds.fold(DVec2::ZERO, |peaks, (x, z)| peaks.max(x * x + z * z)).to_array().map(f64::sqrt);
        let openness = openness(&stretch, &roles);
        let node = |node: IVec2| {
            let share = openness[node] as f32;
            Vec4::new(share, (streams[node].x - f64::from(share) * drives[node].0) as f32, streams[node].y as f32, 0.0)
        };
        Self { even, nodes: Grid::from_fn(lattice, node), peaks, has_mainland }
    }

    /// The open ocean's share, and the gradients of all three fields.
    pub fn steering_at(&self, point: DVec2) -> (f64, [DVec2; 3]) {
        let (cells, even) = (point / self.even.spacing_m(), self.even.middle.as_dvec2());
        let ([x, x_rate], [z, z_rate]) = (squeezed(cells.x, even.x), squeezed(cells.y, even.y));
        let first = dvec2(x, z).floor().as_ivec2() + self.nodes.lattice.middle - 1;
        let [(across, across_slopes), (down, down_slopes)] = [x, z].map(|nodes| cubic_spline(nodes - nodes.floor()));
        // Counted from one of the nodes, so that level ground has no slope at all.
        let (base, [mut value, mut along_x, mut along_z]) =
            (self.nodes.clamped(first + 1).as_dvec4(), [DVec4::ZERO; 3]);
        for (row, column) in (0..16).map(|index| (index / 4, index % 4)) {
            let apart = self.nodes.clamped(first + ivec2(column as i32, row as i32)).as_dvec4() - base;
            value += apart * (across[column] * down[row]);
            along_x += apart * (across_slopes[column] * down[row]);
            along_z += apart * (across[column] * down_slopes[row]);
        }
        (
            base.x + value.x,
            [0, 1, 2].map(|field| dvec2(along_x[field] * x_rate, along_z[field] * z_rate) / self.even.spacing_m()),
        )
    }
}

/// A cubic B-spline's weights and their slopes, in f64, so that differences of the flow have no noise.
fn cubic_spline(t: f64) -> ([f64; 4], [f64; 4]) {
    let s = 1.0 - t;
    let weights =
        [s * s * s / 6.0, t * t * (0.5 * t - 1.0) + 2.0 / 3.0, s * s * (0.5 * s - 1.0) + 2.0 / 3.0, t * t * t / 6.0];
    (weights, [s * s * -0.5, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), t * t * 0.5])
}
