//! The sea's figures, and a plot of its spectrum.

use egui::Ui;
use egui_plot::Line;

use super::plot::small_plot;
use crate::sea::Conditions;

pub(super) fn summary(ui: &mut Ui, sea: &Conditions, warnings: &[String]) {
    let state = sea.state();
    let period = state.peak_period_s.map_or(String::new(), |period_s| format!("   Period {period_s:.1} s"));
    ui.strong(format!("Height {:.2} m{period}   Force {}", state.significant_height_m, state.beaufort))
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
        small_plot("spectrum", 110.0, ["Hz", "m²/Hz"]).include_x(0.0).show(ui, |plot| {
            plot.line(Line::new("spectrum", points).color(egui::Color32::from_rgb(90, 170, 230)).fill(0.0))
        });
    }
}
