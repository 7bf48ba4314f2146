//! The sea's figures, and a plot of its spectrum.

use egui::Ui;
use egui_plot::Line;

use super::plot::small_plot;
use crate::sea::Conditions;

pub(super) fn summary(ui: &mut Ui, sea: &Conditions, warnings: &[String]) {
    let state = sea.state();
    let period = state.peak_period_s.map_or(String::new(), |period_s| format!(", {period_s:.1} s apart"));
    ui.label(format!("Force {}: waves of {:.2} m{period}", state.beaufort, state.significant_height_m))
        .on_hover_text("Significant height, peak period and the wind's Beaufort number.");
    for warning in warnings {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
}

pub(super) fn spectrum(ui: &mut Ui, sea: &Conditions) {
    if let Some(period_s) = sea.state().peak_period_s {
        let points: Vec<[f64; 2]> = sea
            .density_by_frequency()
            .take_while(|[frequency_hz, _]| *frequency_hz < (3.0 / period_s).max(0.45))
            .collect();
        small_plot("spectrum", 130.0, ["Frequency, Hz", "m²/Hz"])
            .include_x(0.0)
            .show(ui, |plot| plot.line(Line::new("spectrum", points).color(crate::viewer::theme::ACCENT).fill(0.0)));
    }
}
