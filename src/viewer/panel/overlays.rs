//! What lies over the picture: its tools, notices, the probe's plot and the list of keys.

use egui::{Align2, Color32, ComboBox, Frame, Ui, vec2};
use egui_plot::{Legend, Line, Points};

use super::plot::small_plot;
use crate::Quality;
use crate::viewer::checks::time_of;
use crate::viewer::events::Tool;
use crate::viewer::{State, keys};

const MARGIN: f32 = 8.0;

fn card(ui: &Ui, state: &mut State, name: &'static str, corner: Align2, contents: impl FnOnce(&mut Ui, &mut State)) {
    let viewport = state.viewport.rect.shrink(MARGIN);
    let area = egui::Area::new(ui.make_persistent_id(name))
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&viewport))
        .constrain(false)
        .fade_in(false);
    area.show(ui.ctx(), |ui| {
        ui.set_max_width((viewport.width() - 2.0 * MARGIN).max(200.0));
        let frame = Frame::new().fill(ui.visuals().panel_fill.gamma_multiply(0.92)).corner_radius(5).inner_margin(6);
        frame.show(ui, |ui| contents(ui, state));
    });
}

pub(in crate::viewer) fn show(ui: &Ui, state: &mut State) {
    card(ui, state, "tools", Align2::LEFT_TOP, tools);
    if state.notice.is_some() || state.loading.job.is_some() {
        card(ui, state, "notice", Align2::LEFT_BOTTOM, notice);
    }
    if state.helm.is_some() {
        card(ui, state, "instruments", Align2::RIGHT_CENTER, |ui, state| state.instruments(ui).unwrap_or(()));
    }
    if state.checks.probe.is_some() {
        card(ui, state, "probe", Align2::RIGHT_BOTTOM, probe);
    }
    egui::Window::new("Keys")
        .open(&mut state.shows.keys)
        .collapsible(false)
        .resizable(false)
        .default_pos(state.viewport.rect.min + vec2(MARGIN, 50.0))
        .show(ui.ctx(), keys::list);
}

fn tools(ui: &mut Ui, state: &mut State) {
    ui.horizontal_wrapped(|ui| {
        let label = ui.label("A click");
        let tools = ComboBox::from_id_salt("click").height(400.0).selected_text(state.tool.name()).show_ui(ui, |ui| {
            for tool in Tool::all() {
                ui.selectable_value(&mut state.tool, tool, tool.name());
            }
        });
        tools.response.labelled_by(label.id);
        if ui
            .selectable_label(state.swimmer.is_some(), "Swim")
            .on_hover_text("Drops the camera, to walk and swim. F")
            .clicked()
        {
            state.toggle_swimmer();
        }
        if ui
            .selectable_label(state.helm.is_some(), "Helm")
            .on_hover_text("Steers the nearest boat with W A S D. B")
            .clicked()
        {
            state.toggle_helm();
        }
        ui.separator();
        for quality in Quality::ALL {
            ui.selectable_value(&mut state.quality, *quality, quality.name())
                .on_hover_text("How fine the mesh and the shading are.");
        }
        ui.separator();
        if ui.button("Screenshot").on_hover_text("At full size, in the working folder. F12").clicked() {
            state.take_screenshot();
        }
        ui.toggle_value(&mut state.shows.keys, "Keys").on_hover_text("F1");
        ui.weak(format!("{:.0} ms at {:.0}%", state.viewport.frame_ms, 100.0 * state.viewport.scale)).on_hover_text(
            "Time for each frame, and the picture's scale. That drops on a slow adapter, until you pause.",
        );
    });
}

fn notice(ui: &mut Ui, state: &mut State) {
    ui.set_max_width(ui.available_width().min(520.0));
    if let Some(job) = &state.loading.job {
        ui.add(egui::ProgressBar::new(job.progress.done()).desired_width(240.0).text("Building the sea"));
        ui.ctx().request_repaint_after(super::PROGRESS_EVERY);
    }
    let text = match &state.notice {
        Some(Ok(done)) => egui::RichText::new(done),
        Some(Err(error)) => egui::RichText::new(error.to_string()).color(ui.visuals().error_fg_color),
        None => return,
    };
    if ui.add(egui::Label::new(text).wrap().sense(egui::Sense::CLICK)).on_hover_text("Click to dismiss.").clicked() {
        state.notice = None;
    }
}

fn probe(ui: &mut Ui, state: &mut State) {
    let Some(probe) = &state.checks.probe else { return };
    ui.set_width(360.0);
    let gap_mm = probe.readings.iter().map(|(_, [cpu_m, gpu_m])| 1000.0 * (cpu_m - gpu_m).abs()).fold(0.0, f64::max);
    let closes = ui.horizontal(|ui| {
        ui.label(format!("Gauge at {:.1}, {:.1}: they differ by {gap_mm:.4} mm", probe.point.x, probe.point.y));
        ui.button("Close").clicked()
    });
    let series = |side: usize| -> Vec<[f64; 2]> {
        probe
            .readings
            .iter()
            .map(|(reading, heights_m)| [(time_of(*reading) - state.clock.time).as_secs(), heights_m[side]])
            .collect()
    };
    let legend = Legend::default().position(egui_plot::Corner::LeftTop);
    small_plot("probe", 130.0, ["s", "m"]).legend(legend).show(ui, |plot| {
        plot.line(Line::new("CPU", series(0)).color(Color32::from_rgb(90, 170, 230)));
        plot.points(Points::new("GPU", series(1)).radius(1.3).color(Color32::from_rgb(255, 150, 60)));
    });
    if closes.inner {
        state.checks.probe = None;
    }
}
