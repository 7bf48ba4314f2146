//! The water about a hull, from a small grid of places that is laid along it.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles, ivec2};

use crate::Surface;
use crate::sea::Over;
use crate::sea::underwater::Underwater;

/// Stations are at most this far apart, or this share of a large hull's length.
const WIDEST_M: f64 = 1.25;
const WIDEST_SHARE: f64 = 1.0 / 8.0;
/// A hull may reach this share of a cell past the last station before another row is added.
const OVERHANG: f64 = 0.3;

pub(super) struct Stations {
    /// From a position counted from the centre of mass to one counted in cells, as two rows and an offset.
    to_cells: [DVec2; 3],
    cells: IVec2,
    /// The hull's number, whose own events it does not feel.
    maker: u32,
    points: Vec<(DVec2, Over)>,
    /// Above the centre of mass.
    pub heights_m: Vec<f64>,
}

impl Stations {
    /// `axes` are the hull's, each as long as the hull is that way, and `middle_m` is from its centre of mass.
    pub fn new((surface, maker): (&Surface, u32), centre: DVec3, middle_m: DVec3, mut axes: [DVec3; 3]) -> Self {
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
        let points = nodes.map(|node| centre.xz() + corner_m + steps_m[0] * node.x + steps_m[1] * node.y);
        let points = Vec::from_iter(points.map(|point| (point, surface.over(point))));
        Self {
            to_cells: [along / spacing_m.x, along.perp() / spacing_m.y, corner_m],
            heights_m: points
                .iter()
                .map(|(point, over)| surface.terms_of(*point, over, maker).height_m() - centre.y)
                .collect(),
            cells,
            maker,
            points,
        }
    }

    /// A cell's four stations, and the way across it.
    fn cell_at(&self, arm_m: DVec3) -> ([usize; 4], DVec2) {
        let from_corner_m = arm_m.xz() - self.to_cells[2];
        let place = DVec2::new(self.to_cells[0].dot(from_corner_m), self.to_cells[1].dot(from_corner_m));
        let (cell, width) = (place.as_ivec2().clamp(IVec2::ZERO, self.cells - 1), self.cells.x + 1);
        let within = (place - cell.as_dvec2()).clamp(DVec2::splat(-0.5), DVec2::splat(1.5));
        ([0, 1, width, width + 1].map(|step| (cell.y * width + cell.x + step) as usize), within)
    }

    pub fn depth_at(&self, arm_m: DVec3) -> f64 {
        let (corners, within) = self.cell_at(arm_m);
        let [a, b, c, d] = corners.map(|station| self.heights_m[station]);
        let (near, far) = (a + (b - a) * within.x, c + (d - c) * within.x);
        near + (far - near) * within.y - arm_m.y
    }

    pub fn middle(&self) -> &(DVec2, Over) {
        &self.points[(self.cells.y / 2 * (self.cells.x + 1) + self.cells.x / 2) as usize]
    }

    /// At each station, `depth_m` down.
    pub fn underwater(&self, surface: &Surface, depth_m: f64) -> Vec<Underwater> {
        self.points.iter().map(|(point, over)| surface.underwater(*point, over, depth_m as f32, self.maker)).collect()
    }

    pub fn between(&self, each: &[Underwater], arm_m: DVec3) -> Underwater {
        let ([a, b, c, d], within) = self.cell_at(arm_m);
        each[a].mixed(each[b], within.x as f32).mixed(each[c].mixed(each[d], within.x as f32), within.y as f32)
    }
}
