//! How the shore steers the flow. Its twin is in `shaders/sea/current.wesl`.
//!
//! The stream function keeps the open ocean's vorticity, and is constant on each piece of land. An
//! island's constant is free, and is whatever leaves the least energy in the disturbance. The grid
//! is even over the terrain and stretches to infinity past it, so one solve covers the world.

use glam::{DVec2, DVec3, DVec4, IVec2, Vec2Swizzles, Vec4, dvec2, ivec2};

use super::gyres::Gyres;
use super::multigrid::Network;
use super::shores::{Role, roles, shut_passage};
use super::stretch::{OUTER_NODES, Stretch, squeezed};
use crate::sea::coast::Land;
use crate::sea::lattice::{Grid, Lattice};
use crate::sea::math::smoothstep;

/// The open ocean's own formula takes over from the bake across this distance from land.
const OPENING_M: f64 = 600.0;
/// A stream that belongs to the coast dies away past this many times the terrain's reach.
const COASTAL_REACH: f64 = 3.0;
/// For a peak that lies between the points searched.
const PEAK_MARGIN: f64 = 1.03;

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Steering {
    /// The part with even spacing.
    pub even: Lattice,
    /// The share of the open ocean's stream function that counts; what is added to that; and the
    /// stream function of a tidal stream of 1 m/s.
    pub nodes: Grid<Vec4>,
    /// The greatest speeds of the mean flow and of that tidal stream.
    pub peaks: [f64; 2],
    /// The gradient of that part of the steady stream which no endless coast stands in the way of.
    /// The rest dies away offshore, and is in the nodes.
    pub steady_gradient: DVec2,
    /// Somewhere that growing the land shut a passage.
    pub shut: Option<DVec2>,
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
        let (lattice, dry) = (stretch.whole, Grid::from_fn(stretch.whole, |node| stretch.dries(land, ebb_m, node)));
        let (roles, endless) = roles(&dry);
        // Past the terrain, coasts run along the axes.
        let is_crossed = |along: IVec2| {
            let on_side =
                |node: &IVec2| ((node - lattice.middle).abs() * along.yx()).cmpeq(lattice.middle * along.yx()).all();
            lattice
                .nodes()
                .filter(on_side)
                .any(|node| lattice.holds(node + along) && roles[node] != roles[node + along])
        };
        let free = steady * DVec2::from([IVec2::Y, IVec2::X].map(|along| f64::from(!is_crossed(along))));
        // The open ocean's formula, and the two flows that the land disturbs.
        let drives = Grid::from_fn(lattice, |node| {
            let point = stretch.point_of(node);
            let far = point.length_squared() / (COASTAL_REACH * COASTAL_REACH * even.reach_m().length_squared());
            let (coastal, eddies) = (point / (1.0 + far * far).sqrt(), gyres.gyres_at(point).0);
            let open = eddies + free.dot(point);
            (open, dvec2(open + (steady - free).dot(coastal), flood.dot(coastal)))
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
            let disturbance = unknowns[node].map_or(DVec2::ZERO, |unknown| solved[unknown as usize]);
            disturbance + if let Role::Land(piece) = roles[node] { constant_of(piece) } else { drives[node].1 }
        });
        let rate = |node: IVec2, step: IVec2| {
            let toward = |next: IVec2| {
                (streams[next] - streams[node]).abs() / stretch.point_of(next).distance(stretch.point_of(node))
            };
            toward(node + step).max(toward(node - step))
        };
        let openness = openness(&stretch, &roles);
        let node = |node: IVec2| {
            let share = openness[node] as f32;
            Vec4::new(share, (streams[node].x - f64::from(share) * drives[node].0) as f32, streams[node].y as f32, 0.0)
        };
        let mut steering = Self {
            even,
            nodes: Grid::from_fn(lattice, node),
            peaks: [0.0; 2],
            steady_gradient: free,
            shut: shut_passage(&dry).map(|node| stretch.point_of(node)),
        };

        // The spline is no steeper than the nodes, so only cells that could beat the peak so far are searched.
        let mut peaks = DVec2::ZERO;
        for node in lattice.nodes().filter(|node| !lattice.is_edge(*node)) {
            let (x, z) = (rate(node, IVec2::X), rate(node, IVec2::Y));
            if (x * x + z * z).cmpgt(peaks * peaks).any() {
                for point in (0..16).map(|index| {
                    stretch.point_between(node.as_dvec2() + ivec2(index % 4 - 2, index / 4 - 2).as_dvec2() / 4.0)
                }) {
                    let (stream, gradient) = gyres.gyres_at(point);
                    let open = (stream + free.dot(point), gradient + free);
                    peaks = peaks.max(steering.gradients_at(point, open).map(DVec2::length).into());
                }
            }
        }
        steering.peaks = (peaks * PEAK_MARGIN).to_array();
        steering
    }

    /// The gradients of the mean and the tidal stream functions, given the open ocean's value and gradient.
    pub fn gradients_at(&self, point: DVec2, (stream, gradient): (f64, DVec2)) -> [DVec2; 2] {
        let (openness, [opening, mean, tidal]) = self.steering_at(point);
        [gradient * openness + opening * stream + mean, tidal]
    }

    /// The open ocean's share, and the gradients of all three fields.
    fn steering_at(&self, point: DVec2) -> (f64, [DVec2; 3]) {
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
