//! The water about a hull, from a small grid of places that is laid along it.

use glam::{DMat3, DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, dvec2, ivec2};

use super::facets::Facet;
use crate::Surface;
use crate::sea::coast::inshore::Inshore;
use crate::sea::lanes::{BATCH, Columns, above, below, rounded, widely};
use crate::sea::underwater::{Underwater, Waters};

/// Stations are at most this far apart, or this share of a large hull's length.
const WIDEST_M: f64 = 1.25;
const WIDEST_SHARE: f64 = 1.0 / 8.0;
/// A hull may reach this share of a cell past the last station before another row is added.
const OVERHANG: f64 = 0.3;

pub(super) struct Stations<'a> {
    simd: fearless_simd::Level,
    /// From a position counted from the centre of mass to one counted in cells, as two rows and an offset.
    to_cells: [DVec2; 3],
    cells: IVec2,
    points: Vec<DVec2>,
    waters: Vec<Waters<'a>>,
    /// Above the centre of mass.
    heights_m: Vec<f64>,
}

/// An [`Underwater`] as two vectors: its velocity and relief, and its rising.
pub(super) type Velocities = [Vec4; 2];

/// Bilinear, across a cell's four stations.
#[inline(always)]
fn blend<T, S: Copy>([a, b, c, d]: [T; 4], [x, y]: [S; 2]) -> T
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<S, Output = T>,
{
    let (near, far) = (a + (b - a) * x, c + (d - c) * x);
    near + (far - near) * y
}

impl<'a> Stations<'a> {
    /// `axes` are the hull's, each as long as the hull is that way, and `middle_m` is from its centre of mass.
    pub fn new((surface, maker): (&'a Surface, u32), centre: DVec3, middle_m: DVec3, mut axes: [DVec3; 3]) -> Self {
        axes.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        // The longest that is not on end sets the way of the rows, and the next the width of a column.
        let mut lying = axes.iter().filter(|axis| axis.xz().length_squared() > 0.3 * axis.length_squared());
        let (first, second) = (lying.next().unwrap_or(&axes[0]), lying.next().unwrap_or(&axes[1]));
        let (along, widest_m) = (first.xz().normalize_or(DVec2::X), WIDEST_M.max(WIDEST_SHARE * axes[0].length()));
        let sides_m = DVec2::new(first.length(), second.length());
        let spacing_m = sides_m / (sides_m / widest_m - 1e-6).ceil().max(DVec2::ONE);
        let reach_m =
            DVec2::from([along, along.perp()].map(|way| axes.iter().map(|axis| axis.xz().dot(way).abs()).sum()));
        // Rows come in pairs, so that those inside stay where they are.
        let own = (sides_m / spacing_m).round();
        let cells = (own + 2.0 * (0.5 * (reach_m / spacing_m - own) - OVERHANG).ceil().max(DVec2::ZERO)).as_ivec2();
        let steps_m = [along * spacing_m.x, along.perp() * spacing_m.y];
        let corner_m = middle_m.xz() - 0.5 * (steps_m[0] * f64::from(cells.x) + steps_m[1] * f64::from(cells.y));
        let nodes = (0..=cells.y).flat_map(|row| (0..=cells.x).map(move |column| ivec2(column, row).as_dvec2()));
        let points =
            Vec::from_iter(nodes.map(|node| centre.xz() + corner_m + steps_m[0] * node.x + steps_m[1] * node.y));
        let waters = Vec::from_iter(points.chunks(BATCH).map(|some| surface.waters(some, maker)));
        Self {
            simd: surface.simd,
            to_cells: [along / spacing_m.x, along.perp() / spacing_m.y, corner_m],
            heights_m: waters.iter().flat_map(|some| some.heights_m).map(|height_m| height_m - centre.y).collect(),
            cells,
            points,
            waters,
        }
    }

    /// A cell's first station, and the way across it.
    #[inline(always)]
    fn cell_at(&self, arm_m: DVec2) -> (i32, DVec2) {
        let from_corner_m = arm_m - self.to_cells[2];
        let (column, x) = along(self.to_cells[0].dot(from_corner_m), self.cells.x);
        let (row, y) = along(self.to_cells[1].dot(from_corner_m), self.cells.y);
        (row * (self.cells.x + 1) + column, dvec2(x, y))
    }

    #[inline(always)]
    fn corners<'b, T>(&self, each: &'b [T], first: i32) -> [&'b T; 4] {
        let (first, below) = (first as usize, (first + self.cells.x + 1) as usize);
        [&each[first], &each[first + 1], &each[below], &each[below + 1]]
    }

    pub fn depth_at(&self, arm_m: DVec3) -> f64 {
        let (first, within) = self.cell_at(arm_m.xz());
        blend(self.corners(&self.heights_m, first).map(|height_m| *height_m), within.to_array()) - arm_m.y
    }

    /// Of vertices that are turned about a centre of mass; and the least of those depths and the greatest, or else 0.
    pub fn depths_of(
        &self,
        vertices: &[Columns<DVec3, BATCH, f64>],
        (turn, centre_m): (DMat3, DVec3),
    ) -> (Vec<[f64; BATCH]>, [f64; 2]) {
        let (mut all, mut least, mut most) = (vec![[0.0; BATCH]; vertices.len()], [f64::MAX; BATCH], [0.0; BATCH]);
        widely(
            self.simd,
            #[inline(always)]
            || {
                let (mut firsts, mut places) = ([0; BATCH], Columns::<DVec3, BATCH, f64>::zeroed());
                let mut corners = Columns::<[f64; 4], BATCH, f64>::zeroed();
                for (vertices, depths_m) in vertices.iter().zip(&mut all) {
                    for (lane, first) in firsts.iter_mut().enumerate() {
                        let arm_m = turn * (vertices.get(lane) - centre_m);
                        let (own, within) = self.cell_at(arm_m.xz());
                        *first = own;
                        places.set(lane, within.extend(arm_m.y));
                    }
                    for (lane, first) in firsts.into_iter().enumerate() {
                        let [a, b, c, d] = self.corners(&self.heights_m, first);
                        corners.set(lane, [*a, *b, *c, *d]);
                    }
                    for lane in 0..BATCH {
                        let DVec3 { x, y, z: height_m } = places.get(lane);
                        let depth_m = blend(corners.get(lane), [x, y]) - height_m;
                        (depths_m[lane], least[lane], most[lane]) =
                            (depth_m, below(depth_m, least[lane]), above(depth_m, most[lane]));
                    }
                }
            },
        );
        (all, [least.into_iter().fold(f64::MAX, below), most.into_iter().fold(0.0, above)])
    }

    pub fn middle(&self) -> (DVec2, Inshore) {
        let index = (self.cells.y / 2 * (self.cells.x + 1) + self.cells.x / 2) as usize;
        (self.points[index], self.waters[index / BATCH].inshore(index % BATCH))
    }

    /// At each station, `depth_m` down.
    pub fn underwater(&self, depth_m: f64) -> Vec<Velocities> {
        let (mut all, each) = (Vec::with_capacity(self.points.len()), self.waters.iter());
        each.flat_map(|some| some.underwater(depth_m as f32))
            .for_each(|water| all.push([water.velocity_mps.extend(water.relief), Vec4::splat(water.rising_mps2)]));
        all
    }

    #[inline(always)]
    fn water_in(&self, each: &[Velocities], first: i32, within: Vec2) -> Underwater {
        let [a, b, c, d] = self.corners(each, first);
        let (moving, rising) =
            (blend([a[0], b[0], c[0], d[0]], within.into()), blend([a[1], b[1], c[1], d[1]], within.into()));
        Underwater { relief: moving.w, velocity_mps: moving.xyz(), rising_mps2: rising.x }
    }

    pub fn velocity_at(&self, each: &[Velocities], arm_m: DVec3) -> Vec3 {
        let (first, within) = self.cell_at(arm_m.xz());
        self.water_in(each, first, within.as_vec2()).velocity_mps
    }

    /// At each facet.
    #[inline(always)]
    pub fn between(&self, each: &[Velocities], facets: &Columns<Facet>, waters: &mut Columns<Underwater>) {
        let (mut firsts, mut places) = ([0; BATCH], Columns::<Vec2>::zeroed());
        for (lane, first) in firsts.iter_mut().enumerate() {
            let (own, within) = self.cell_at(facets.get(lane).arm_m.xz().as_dvec2());
            *first = own;
            places.set(lane, within.as_vec2());
        }
        for (lane, first) in firsts.into_iter().enumerate() {
            waters.set(lane, self.water_in(each, first, places.get(lane)));
        }
    }
}

/// Which of so many cells a place is in, or nearest to; and the way across that, which may overhang a little.
#[inline(always)]
fn along(place: f64, cells: i32) -> (i32, f64) {
    let (whole, cell) = rounded(below(above(place as f32 - 0.5, 0.0), (cells - 1) as f32));
    (cell, below(above(place - f64::from(whole), -0.5), 1.5))
}
