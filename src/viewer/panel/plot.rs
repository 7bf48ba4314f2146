//! The small, fixed plots that the panel shares.

use egui_plot::{AxisHints, Plot, uniform_grid_spacer};

/// Between the marks on each axis, at the least.
const MARK_SPACING_POINTS: [f32; 2] = [40.0, 18.0];

pub(super) fn small_plot(name: &str, height: f32, [across, up]: [&'static str; 2]) -> Plot<'static> {
    // Marks at powers of ten alone would leave so small a plot with one number.
    let marks = |spacing: f32| {
        uniform_grid_spacer(move |input| {
            let least = input.base_step_size * f64::from(spacing);
            let decade = 10f64.powf(least.log10().floor());
            [decade * [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= least).unwrap_or(10.0); 3]
        })
    };
    Plot::new(name)
        .height(height)
        .grid_spacing(1.0..=300.0)
        .x_grid_spacer(marks(MARK_SPACING_POINTS[0]))
        .y_grid_spacer(marks(MARK_SPACING_POINTS[1]))
        .custom_x_axes(vec![AxisHints::new_x().label(across).label_spacing(1.0..=2.0)])
        .custom_y_axes(vec![AxisHints::new_y().label(up).label_spacing(1.0..=2.0)])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
}
