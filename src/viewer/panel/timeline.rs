//! The bar along the bottom: the clock's controls, a ruler to scrub, and a track each for camera, weather and events.

use egui::{Align2, Button, Color32, DragValue, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::labels::title_of;
use super::tabs;
use crate::Time;
use crate::viewer::State;
use crate::viewer::theme::{ACCENT, LINE, VIOLET, WARM, WELL};
use crate::viewer::timeline::{Mark, TRACKS, marks_of};

const NAMES_WIDTH: f32 = 58.0;
const ROW: f32 = 17.0;
const MARK_RADIUS: f32 = 6.0;
const LEAST_TICK_POINTS: f32 = 64.0;
const TICKS_S: [f64; 19] = [
    0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 7200.0, 10_800.0,
    21_600.0, 86_400.0,
];

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| controls(ui, state));
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0 * ROW + 4.0), Sense::hover());
    let rect = whole.with_min_x(whole.left() + NAMES_WIDTH).with_max_y(whole.top() + 4.0 * ROW);
    let ruler = ui.interact(rect, ui.make_persistent_id("ruler"), Sense::CLICK | Sense::DRAG);
    ruler.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, "Timeline"));
    let share_of = |x: f32| f64::from((x - rect.left()) / rect.width());
    if let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(rect)) {
        let scrolled = ui.input(|input| input.smooth_scroll_delta);
        state.timeline.zoom((-f64::from(scrolled.y) / 200.0).exp(), share_of(pointer.x));
        state.timeline.start_s -= state.timeline.span_s * f64::from(scrolled.x / rect.width());
    }
    if !state.clock.paused && !ui.input(|input| input.pointer.any_down()) {
        state.timeline.follow(state.clock.time.as_secs());
    }
    let (start_s, span_s) = (state.timeline.start_s, state.timeline.span_s);
    let time_at = |x: f32| (100.0 * (start_s + span_s * share_of(x).clamp(0.0, 1.0))).round() / 100.0;
    let x_of = |time_s: f64| rect.left() + rect.width() * ((time_s - start_s) / span_s).clamp(-1.0, 2.0) as f32;
    if let Some(pointer) = ruler.interact_pointer_pos().filter(|_| !state.clock.wall) {
        state.scrub_to(Time::from_secs(time_at(pointer.x)));
        (state.clock.paused, state.timeline.selected) = (true, None);
    }

    let (painter, ink) = (ui.painter_at(rect), ui.visuals().weak_text_color());
    painter.rect_filled(rect, 4, WELL);
    let least_s = span_s * f64::from(LEAST_TICK_POINTS / rect.width());
    let tick_s = TICKS_S.into_iter().find(|tick_s| *tick_s >= least_s).unwrap_or(least_s);
    for tick in (start_s / tick_s).floor() as i64..=((start_s + span_s) / tick_s) as i64 {
        let (time_s, font) = (tick as f64 * tick_s, FontId::proportional(10.5));
        painter.vline(x_of(time_s), rect.y_range(), Stroke::new(1.0, LINE));
        painter.text(pos2(x_of(time_s) + 4.0, rect.top() + 2.0), Align2::LEFT_TOP, worded(time_s, tick_s), font, ink);
    }
    for ((row, (name, tables)), color) in (1_u8..).zip(TRACKS).zip([ACCENT, WARM, VIOLET]) {
        let y = rect.top() + ROW * (f32::from(row) + 0.5);
        ui.painter().text(pos2(whole.left(), y), Align2::LEFT_CENTER, name, FontId::proportional(11.5), color);
        let mut marks = Vec::from_iter(tables.iter().flat_map(|table| marks_of(&state.document.preset, table)));
        // Of a crowd, one stands for each few points.
        marks.retain(|mark| mark.until_s >= start_s && mark.from_s <= start_s + span_s);
        if marks.len() > rect.width() as usize / 8 {
            marks.dedup_by_key(|mark| (x_of(mark.from_s) / 8.0) as i32);
        }
        for mark in marks {
            painter.hline(x_of(mark.from_s)..=x_of(mark.until_s), y, Stroke::new(3.0, color.gamma_multiply(0.45)));
            let middle = pos2(x_of(mark.from_s).max(rect.left() + MARK_RADIUS), y);
            if let Some(x) = handle(ui, state, mark, (middle, color)) {
                state.move_mark(mark, time_at(x));
            }
        }
    }
    let now = x_of(state.clock.time.as_secs());
    painter.vline(now, rect.y_range(), Stroke::new(1.5, Color32::WHITE));
    let head = [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(x, y)| pos2(now + x, rect.top() + y));
    painter.add(Shape::convex_polygon(head.into(), Color32::WHITE, Stroke::NONE));
}

/// A diamond. It gives where it is being dragged to.
fn handle(ui: &Ui, state: &mut State, mark: Mark, (middle, color): (egui::Pos2, Color32)) -> Option<f32> {
    let (own, name) = ((mark.table.name, mark.index), title_of(&state.document.preset, mark.table, mark.index));
    let area = Rect::from_center_size(middle, vec2(2.0 * MARK_RADIUS + 2.0, ROW));
    let response = ui.interact(area, ui.make_persistent_id(own), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("{name} on the timeline"))
    });
    let response = response.on_hover_text(format!("{name}. Drag to move it, or click and press Delete."));
    if response.clicked() || response.drag_started() {
        (state.timeline.selected, state.panel.tab) = (Some(own), tabs::tab_of(mark.table));
    }
    if response.clicked() && mark.from_s >= state.timeline.start_s && !state.clock.wall {
        state.scrub_to(Time::from_secs(mark.from_s));
        state.clock.paused = true;
    }
    let corners =
        [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|way| middle + egui::Vec2::from(way) * MARK_RADIUS);
    let is_lit = state.timeline.selected == Some(own) || response.hovered();
    ui.painter().add(Shape::convex_polygon(
        corners.into(),
        color,
        Stroke::new(1.5, if is_lit { Color32::WHITE } else { WELL }),
    ));
    response
        .interact_pointer_pos()
        .filter(|_| response.dragged() && response.drag_delta().x != 0.0)
        .map(|pointer| pointer.x)
}

/// In the unit that suits a ruler with such ticks.
fn worded(time_s: f64, tick_s: f64) -> String {
    match tick_s {
        ..1.0 => format!("{time_s:.1} s"),
        ..60.0 => format!("{time_s:.0} s"),
        ..3600.0 => format!("{:.0} min", time_s / 60.0),
        _ => format!("{:.0} h", time_s / 3600.0),
    }
}

fn controls(ui: &mut Ui, state: &mut State) {
    let play = Button::new(if state.clock.paused { "Play" } else { "Pause" }).min_size(vec2(54.0, 0.0));
    state.clock.paused ^= ui.add(play).on_hover_text("Space").clicked();
    ui.add_enabled_ui(!state.clock.wall, |ui| {
        let (label, mut seconds) = (ui.label("Time"), state.clock.time.as_secs());
        let field = DragValue::new(&mut seconds).speed(0.02).fixed_decimals(2).suffix(" s");
        if ui.add_sized([72.0, 21.0], field).labelled_by(label.id).on_hover_text("From the preset's epoch.").changed() {
            state.scrub_to(Time::from_secs(seconds));
            state.timeline.follow(seconds);
        }
        let label = ui.label("Speed");
        let speed = DragValue::new(&mut state.clock.speed).range(-10_000.0..=10_000.0).speed(0.01).suffix("×");
        ui.add(speed).labelled_by(label.id).on_hover_text("Seconds of sea for each second.");
    });
    ui.checkbox(&mut state.clock.wall, "Wall clock")
        .on_hover_text("Takes time from the system's clock, so that two viewers show the same crest.");
    ui.separator();
    if ui.button("Add camera key").on_hover_text("This view, at this time. K").clicked() {
        state.add_camera_key();
    }
    if ui.button("Add weather key").on_hover_text("At this time. The weather eases from each to the next.").clicked() {
        state.add_weather_key();
    }
    if ui.add_enabled(state.timeline.selected.is_some(), Button::new("Delete")).clicked() {
        state.delete_selected();
    }
    ui.separator();
    let has_shot = state.camera_path().and_then(|path| path.span()).is_some_and(|[first, last]| first < last);
    let shot = ui.add_enabled(has_shot, Button::new("Play shot")).on_disabled_hover_text("It needs two camera keys.");
    if shot.on_hover_text("From the first camera key to the last.").clicked() {
        state.play_shot();
    }
    if ui.button("Fit").on_hover_text("Shows all keys and events. The wheel zooms.").clicked() {
        state.fit_timeline();
    }
}
