//! What lies over the picture: its tools, notices, the probe's plot and the list of shortcuts.

use egui::{Align2, ComboBox, Frame, Label, Rect, RichText, Ui, vec2};
use egui_plot::{Line, Points};

use super::labels::capitalised;
use super::plot::small_plot;
use crate::viewer::checks::time_of;
use crate::viewer::events::Tool;
use crate::viewer::state::Viewport;
use crate::viewer::theme::{ACCENT, ALARM, WARM};
use crate::viewer::{State, keys};

pub(super) const PROGRESS_EVERY: std::time::Duration = std::time::Duration::from_millis(100);
const MARGIN: f32 = 8.0;

fn card(ui: &Ui, state: &mut State, (name, corner, room): (&str, Align2, Rect), contents: fn(&mut Ui, &mut State)) {
    let viewport = room.shrink(MARGIN);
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

pub(in crate::viewer) fn show(ui: &Ui, state: &mut State, room: Rect) {
    if !state.rendering.is_open {
        card(ui, state, ("tools", Align2::LEFT_TOP, room), tools);
    }
    if state.notice.is_some() || state.loading.job.is_some() {
        card(ui, state, ("notice", Align2::LEFT_BOTTOM, room), notice);
    }
    if state.checks.parity.is_some() || state.checks.report.is_some() {
        let corner = if super::is_narrow(ui) { Align2::CENTER_CENTER } else { Align2::RIGHT_TOP };
        card(ui, state, ("report", corner, room.with_min_y(room.top() + 40.0)), super::checks::report);
    }
    if state.helm.is_some() {
        card(ui, state, ("instruments", Align2::RIGHT_CENTER, room), |ui, state| state.instruments(ui).unwrap_or(()));
    }
    if state.checks.probe.is_some() {
        card(ui, state, ("probe", Align2::RIGHT_BOTTOM, room), probe);
    }
    egui::Window::new("Keyboard and mouse")
        .open(&mut state.shows.keys)
        .collapsible(false)
        .resizable(false)
        .default_pos(state.viewport.rect.min + vec2(MARGIN, 50.0))
        .show(ui.ctx(), keys::list);
}

fn tools(ui: &mut Ui, state: &mut State) {
    ui.horizontal_wrapped(|ui| {
        let label = ui.label("Click to");
        let tools = ComboBox::from_id_salt("click").height(500.0).selected_text(state.tool.name()).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for tool in Tool::all() {
                ui.selectable_value(&mut state.tool, tool, tool.name());
            }
        });
        tools.response.labelled_by(label.id);
        let swim = ui.selectable_label(state.swimmer.is_some(), "Swim");
        if swim.on_hover_text("Drops the camera, to walk and swim. F").clicked() {
            state.toggle_swimmer();
        }
        let helm = ui.selectable_label(state.helm.is_some(), "Steer a boat");
        if helm.on_hover_text("The nearest one, with W A S D. B").clicked() {
            state.toggle_helm();
        }
        let (Viewport { frame_ms, scale, samples: [done, wanted], .. }, is_paused) =
            (state.viewport, state.clock.paused);
        ui.weak(match is_paused && wanted > 1 {
            true if done < wanted => format!("Refining, {done} of {wanted}"),
            true => format!("{done} samples"),
            false => format!("{frame_ms:.0} ms at {:.0}%", 100.0 * scale),
        })
        .on_hover_text("Time for each frame, and the picture's scale. Pause, and it refines itself at full size.");
    });
}

fn notice(ui: &mut Ui, state: &mut State) {
    ui.set_max_width(ui.available_width().min(520.0));
    if let Some(job) = &state.loading.job {
        ui.add(egui::ProgressBar::new(job.progress.done()).desired_width(240.0).text("Building the sea"));
        ui.ctx().request_repaint_after(PROGRESS_EVERY);
    }
    match &state.notice {
        Some(Ok(done)) => drop(ui.add(Label::new(done).wrap())),
        Some(Err(error)) => {
            let message = error.to_string();
            // Bad input names its place first.
            let (place, cause) = message.split_once(": ").filter(|_| error.is_bad_input()).unwrap_or(("", &message));
            let heading = if place.is_empty() { "That did not work".to_owned() } else { format!("Cannot use {place}") };
            ui.add(Label::new(RichText::new(heading).color(ALARM)).wrap());
            ui.add(Label::new(RichText::new(capitalised(cause)).strong()).wrap().selectable(true));
        }
        None => return,
    }
    if ui.small_button("Dismiss").clicked() {
        state.notice = None;
    }
}

fn probe(ui: &mut Ui, state: &mut State) {
    let Some(probe) = &state.checks.probe else { return };
    ui.set_width(ui.available_width().min(360.0));
    let gap_mm = probe.readings.iter().map(|(_, [cpu_m, gpu_m])| 1000.0 * (cpu_m - gpu_m).abs()).fold(0.0, f64::max);
    let closes = ui.horizontal(|ui| {
        ui.label(format!("Probe at {:.1} m east, {:.1} m south", probe.point.x, probe.point.y));
        ui.button("Close").clicked()
    });
    let series = |side: usize| -> Vec<[f64; 2]> {
        probe
            .readings
            .iter()
            .map(|(reading, heights_m)| [(time_of(*reading) - state.clock.time).as_secs(), heights_m[side]])
            .collect()
    };
    ui.horizontal(|ui| {
        ui.colored_label(ACCENT, "CPU");
        ui.colored_label(WARM, "GPU");
        ui.weak(format!("differ by {gap_mm:.4} mm at most"));
    });
    small_plot("probe", 130.0, ["Seconds from now", "Height, m"]).show(ui, |plot| {
        plot.line(Line::new("CPU", series(0)).color(ACCENT));
        plot.points(Points::new("GPU", series(1)).radius(1.3).color(WARM));
    });
    if closes.inner {
        state.checks.probe = None;
    }
}
