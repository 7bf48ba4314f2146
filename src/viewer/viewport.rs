//! The picture's part of the window, and what the pointer and the keys do there.

use egui::emath::GuiRounding;
use egui::{Color32, Pos2, Rect};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, uvec2};

use super::{State, flow_lines, fly, keys, panel};
use crate::sea::math::toward;

/// Shift multiplies the pace of a walk or a swim by this.
const RUN: f64 = 2.5;
/// After a long stall the camera moves no further than it would in this time.
const LONGEST_FLIGHT_S: f64 = 0.25;
const CLICK_RANGE_M: f64 = 5000.0;

/// Takes whatever room the panel has left.
pub(super) fn show(ui: &mut egui::Ui, state: &mut State, elapsed_s: f64) {
    let (room, guide) = (ui.available_rect_before_wrap(), state.rendering.frame_guide());
    let framed = guide.map_or(room, |aspect| {
        let height = (room.height() - 16.0).min((room.width() - 16.0) / aspect).max(1.0);
        Rect::from_center_size(room.center(), egui::vec2(aspect * height, height)).round_ui()
    });
    ui.painter().rect_filled(room, 0, Color32::BLACK);
    let picture = ui.allocate_rect(framed, egui::Sense::CLICK | egui::Sense::DRAG);
    let painter = ui.painter_at(picture.rect);
    state.viewport.rect = picture.rect;
    painter.image(
        state.viewport.texture,
        picture.rect,
        Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
        Color32::WHITE,
    );
    let fingers = ui.input(|input| input.multi_touch()).filter(|touch| picture.rect.contains(touch.start_pos));
    if let Some(fingers) = &fingers {
        fly::pinch(&mut state.camera, &state.sea, fingers, picture.rect.height());
        state.rides = false;
    }
    let looked_deg = (picture.dragged() && fingers.is_none())
        .then(|| fly::look(&mut state.camera, picture.drag_delta(), picture.rect.height()));
    if picture.hovered() {
        let scrolled = f64::from(ui.input(|input| input.smooth_scroll_delta.y));
        state.fly_speed_mps = (state.fly_speed_mps * (scrolled / 200.0).exp()).clamp(0.1, 1000.0);
    }
    if let Some(point) =
        picture.interact_pointer_pos().filter(|_| picture.clicked()).and_then(|at| water_under(state, at))
    {
        state.click(point);
        ui.ctx().request_repaint();
    }
    let ((wish, hurried), before) = (keys::wish(ui, state), state.camera.position);
    let elapsed_s = elapsed_s.min(LONGEST_FLIGHT_S);
    state.rides &= wish == DVec3::ZERO && looked_deg.is_none() && state.swimmer.is_none();
    if let Some(camera) = state.shot_camera().filter(|_| state.rides) {
        state.camera = camera;
    } else if !state.steer_boat(wish, looked_deg, elapsed_s) {
        travel(state, wish, hurried, elapsed_s);
    }
    if state.shows.flow {
        flow_lines::paint(&painter, state);
    }
    if !state.shows.picture_alone {
        if guide.is_some() {
            paint_thirds(&painter, framed);
        } else {
            state.show_handles(ui);
        }
        if !state.rides {
            state.paint_path(&painter);
        }
        panel::overlays(ui, state, room);
    }
    if wish != DVec3::ZERO || state.camera.position != before {
        ui.ctx().request_repaint();
    }
}

fn paint_thirds(painter: &egui::Painter, frame: Rect) {
    let line = egui::Stroke::new(1.0, Color32::from_white_alpha(50));
    for share in [1.0 / 3.0, 2.0 / 3.0] {
        painter.vline(frame.lerp_inside([share; 2]).x, frame.y_range(), line);
        painter.hline(frame.x_range(), frame.lerp_inside([share; 2]).y, line);
    }
}

fn travel(state: &mut State, wish: DVec3, hurried: bool, elapsed_s: f64) {
    match &mut state.swimmer {
        // A paused current carries nobody.
        Some(swimmer) if state.clock.paused && swimmer.is_swimming() && wish == DVec3::ZERO => {}
        Some(swimmer) => {
            let ahead = toward(state.camera.heading_deg);
            let effort = (ahead.perp() * wish.x - ahead * wish.z).normalize_or_zero() * if hurried { RUN } else { 1.0 };
            swimmer.step(&state.bodies.sea().at(state.clock.time), effort, elapsed_s);
            state.camera.position = swimmer.eye();
        }
        None => fly::fly(&mut state.camera, &state.sea, wish, state.fly_speed_mps, hurried, elapsed_s),
    }
}

fn water_under(state: &State, pointer: Pos2) -> Option<DVec2> {
    Some(
        state
            .bodies
            .sea()
            .at(state.clock.time)
            .raycast(state.camera.position, state.ray_through(pointer), CLICK_RANGE_M)?
            .xz(),
    )
}

impl State {
    pub(super) fn ray_through(&self, pointer: Pos2) -> DVec3 {
        let (rect, within) = (self.viewport.rect, pointer - self.viewport.rect.min);
        let size = uvec2(rect.width() as u32, rect.height() as u32);
        self.frame(&[]).lens_for(size).rays(&self.camera, size)(dvec2(within.x.into(), within.y.into()))
    }

    /// None behind the camera.
    pub(super) fn on_screen(&self, point: DVec3) -> Option<Pos2> {
        let (window, seen) =
            (self.viewport.rect, self.camera.orientation().transpose() * (point - self.camera.position));
        let across =
            (seen.xy() / (-seen.z * (self.camera.fov_deg.to_radians() / 2.0).tan())).as_vec2() * window.height() / 2.0;
        (seen.z < -0.1).then(|| window.center() + egui::vec2(across.x, -across.y))
    }
}
