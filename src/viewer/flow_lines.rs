//! Streamlines over the picture, traced through the CPU's current.

use egui::{Color32, Painter, Pos2, Stroke};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::State;
use crate::sea::math::{scattered, toward};

/// Lines start on a grid that reaches this many cells to each side.
const REACH: i32 = 14;
const STEPS: usize = 10;
/// The speed that gets the hottest colour.
const FAST_MPS: f64 = 2.5;

/// From pale blue when slack, through yellow, to red.
pub(super) fn color_of(speed_mps: f64) -> Color32 {
    let heat = (2.0 * speed_mps / FAST_MPS).min(2.0) as f32;
    let [slack, brisk, fast] =
        [Color32::from_rgb(40, 110, 190), Color32::from_rgb(250, 235, 110), Color32::from_rgb(235, 50, 40)];
    if heat < 1.0 { slack.lerp_to_gamma(brisk, heat) } else { brisk.lerp_to_gamma(fast, heat - 1.0) }
}

/// Each line is where the water goes from a point that is fixed in the world, with its speed there.
pub(super) fn trace(state: &State) -> Vec<(Vec<DVec3>, f64)> {
    let (eye, surface) = (state.camera.position, state.sea.at(state.clock.time));
    let sea = &surface.sea;
    let spacing_m = (eye.y - sea.rest_at(eye.xz())).abs().max(4.0).log2().floor().exp2() / 2.0;
    let ahead = toward(state.camera.heading_deg) * f64::from(REACH) * state.camera.pitch_deg.to_radians().cos();
    let middle = (eye.xz() / spacing_m + ahead).round();
    let is_hidden = |point: DVec3| {
        (1..=12)
            .map(|step| eye.lerp(point, f64::from(step) / 12.0))
            .any(|between| surface.ground_at(between.xz()).is_some_and(|ground_m| ground_m > between.y))
    };
    let line = |cell: DVec2| {
        let start = (cell + 0.4 * scattered(cell.x.to_bits(), cell.y.to_bits())) * spacing_m;
        let onward =
            |point: &DVec2| Some(point + sea.current_at(*point).try_normalize()? * 1.5 * spacing_m / STEPS as f64);
        let points = std::iter::successors(Some(start), onward)
            .take(STEPS + 1)
            .map(|point| dvec3(point.x, surface.height_at(point), point.y));
        let points: Vec<DVec3> = points.collect();
        (points.len() > 2 && !is_hidden(points[points.len() / 2])).then(|| (points, sea.current_at(start).length()))
    };
    let cells = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| middle + DVec2::new(x.into(), z.into())));
    cells.filter_map(line).collect()
}

/// Each line widens toward its head.
pub(super) fn paint(painter: &Painter, state: &State) {
    for (points, speed_mps) in trace(state) {
        let points: Vec<Pos2> =
            points.iter().map(|point| state.on_screen(*point)).collect::<Option<_>>().unwrap_or_default();
        for (step, pair) in points.windows(2).enumerate() {
            let head = (step + 1) as f32 / STEPS as f32;
            let color = color_of(speed_mps).lerp_to_gamma(Color32::WHITE, 0.35).gamma_multiply(0.3 + 0.7 * head);
            painter.line_segment([pair[0], pair[1]], Stroke::new(0.6 + 2.0 * head, color));
        }
    }
}
