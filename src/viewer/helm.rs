//! Steering a boat in the viewer, with a chase camera and instruments.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::State;
use crate::Camera;
use crate::bodies::{Helm, Mount};
use crate::sea::math::bearing_of;

/// The throttle goes from idle to full in this time.
const THROTTLE_S: f64 = 2.5;
const FOV_DEG: f64 = 58.0;
const PITCH_DEG: f64 = -13.0;
/// A look to one side comes back at this rate.
const RETURNING_PER_S: f64 = 1.2;
const CLEARANCE_M: f64 = 0.7;
const KNOTS_PER_MPS: f64 = 3600.0 / 1852.0;

pub(super) struct AtHelm {
    number: usize,
    pub helm: Helm,
    /// How far the player has looked round, and up.
    look_deg: DVec2,
    /// The shot's own lens, to give back.
    left: Camera,
}

impl State {
    /// Takes the helm of the nearest boat, after dropping one if there is none; or lets it go.
    pub(super) fn toggle_helm(&mut self) {
        if let Some(AtHelm { number, left, .. }) = self.helm.take() {
            (self.camera.fov_deg, self.camera.roll_deg) = (left.fov_deg, left.roll_deg);
            // It may have gone since.
            return drop(self.bodies.steer(number, None));
        }
        if !self.bodies.all.iter().any(|body| body.design.looks.is_open) {
            self.drop_body(self.point_ahead(), |preset, body| preset.set(&format!("{body}.kind"), "karve"));
        }
        let boats = self.bodies.all.iter().zip(self.bodies.poses()).filter(|(body, _)| body.design.looks.is_open);
        let nearest = boats.min_by(|a, b| {
            a.1.position.distance(self.camera.position).total_cmp(&b.1.position.distance(self.camera.position))
        });
        self.helm = nearest.map(|(body, _)| {
            let sailing = body.design.outfit.sail.is_some() && self.sea.weather_at(self.clock.time).wind_mps > 0.0;
            let helm =
                Helm { throttle: if sailing { 0.0 } else { body.state.crew.set.throttle }, rudder: 0.0, sailing };
            AtHelm { number: body.state.number, helm, look_deg: DVec2::ZERO, left: self.camera }
        });
        (self.swimmer, self.rides) = (None, false);
    }

    /// `wish` is to starboard, up and astern, and `looked_deg` is this frame's drag. False if no boat is being steered.
    pub(super) fn steer_boat(&mut self, wish: DVec3, looked_deg: Option<DVec2>, elapsed_s: f64) -> bool {
        let Some(AtHelm { number, helm, look_deg, .. }) = &mut self.helm else { return false };
        let throttle = (helm.throttle - wish.z * elapsed_s / THROTTLE_S).clamp(-0.5, 1.0);
        // It catches at idle on its way astern.
        let throttle =
            if throttle * helm.throttle < 0.0 || (wish.z == 0.0 && throttle.abs() < 0.06) { 0.0 } else { throttle };
        *helm = Helm { throttle, rudder: wish.x, sailing: if wish.y == 0.0 { helm.sailing } else { wish.y > 0.0 } };
        let Ok(index) = self.bodies.steer(*number, Some(*helm)).and_then(|()| self.bodies.index_of(*number)) else {
            self.toggle_helm();
            return false;
        };
        let returning = (RETURNING_PER_S * elapsed_s).min(1.0) * f64::from(!self.clock.paused);
        *look_deg = looked_deg.map_or(*look_deg * (1.0 - returning), |looked_deg| *look_deg + looked_deg);
        *look_deg = dvec2((look_deg.x + 180.0).rem_euclid(360.0) - 180.0, look_deg.y.clamp(-70.0, 25.0));
        let radius_m = self.bodies.all[index].design.radius_m;
        let mut chase = Camera { fov_deg: FOV_DEG, ..Camera::new(DVec3::ZERO, look_deg.x, PITCH_DEG + look_deg.y) };
        chase.position = DVec3::Y * 0.55 * radius_m + chase.orientation().z_axis * (2.2 * radius_m + 3.0);
        self.camera = self.bodies.camera_on(*number, Mount::Follow, chase).unwrap_or(self.camera);
        let (surface, eye) = (self.sea.at(self.clock.time), &mut self.camera.position);
        eye.y =
            eye.y.max(surface.height_at(eye.xz()).max(surface.ground_at(eye.xz()).unwrap_or(f64::MIN)) + CLEARANCE_M);
        true
    }

    /// Speed, heel and the wind, for the boat that is being steered.
    pub(super) fn instruments(&self, ui: &mut egui::Ui) -> Option<()> {
        let (at_helm, sea) = (self.helm.as_ref()?, self.sea.conditions_at(self.clock.time));
        let index = self.bodies.index_of(at_helm.number).ok()?;
        let (pose, body) = (self.bodies.poses().nth(index)?, &self.bodies.all[index]);
        let (ahead, speed_mps) = (
            (pose.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::X),
            pose.velocity.xz().distance(sea.current_at(pose.position.xz())),
        );
        let heel_deg = libm::asin(-(pose.rotation * DVec3::X).y).to_degrees();
        let off_bow = dvec2(ahead.perp_dot(-sea.wind_mps), ahead.dot(-sea.wind_mps));
        let side = |amount: f64| if amount < 0.0 { "port" } else { "starboard" };
        let off_bow_deg = libm::atan2(off_bow.x, off_bow.y).to_degrees();
        let sail = match (at_helm.helm.sailing, body.state.crew.filling > 0.5) {
            (false, _) => "furled; E sets it",
            (true, true) => "drawing; Q furls it",
            (true, false) => "luffing",
        };
        let rows = [
            ("Speed", format!("{speed_mps:.1} m/s, {:.1} kn", speed_mps * KNOTS_PER_MPS)),
            ("Heading", format!("{:03.0}°", bearing_of(ahead))),
            ("Heel", format!("{:.0}° to {}", heel_deg.abs(), side(heel_deg))),
            ("Wind", format!("{:.1} m/s, {:.0}° to {}", off_bow.length(), off_bow_deg.abs(), side(off_bow_deg))),
            ("Throttle", format!("{:.0}%", 100.0 * at_helm.helm.throttle)),
        ];
        ui.horizontal(|ui| {
            wind_dial(ui, egui::vec2(off_bow.x as f32, -off_bow.y as f32).normalized());
            egui::Grid::new("instruments").min_col_width(60.0).show(ui, |ui| {
                for (name, reading) in
                    rows.into_iter().chain(body.design.outfit.sail.map(|_| ("Sail", sail.to_owned())))
                {
                    ui.weak(name);
                    ui.add_sized([170.0, 14.0], egui::Label::new(reading));
                    ui.end_row();
                }
            });
        });
        Some(())
    }
}

/// The boat from above, bow up, and an arrow from where the wind is.
fn wind_dial(ui: &mut egui::Ui, upwind: egui::Vec2) {
    let (response, painter) = ui.allocate_painter(egui::Vec2::splat(96.0), egui::Sense::hover());
    let (middle, ink) = (response.rect.center(), ui.visuals().text_color());
    painter.circle_stroke(middle, 46.0, (1.0, ink.gamma_multiply(0.4)));
    let outline =
        [[0.0, -19.0], [7.0, -4.0], [6.0, 16.0], [-6.0, 16.0], [-7.0, -4.0]].map(|at| middle + egui::Vec2::from(at));
    painter.add(egui::Shape::convex_polygon(outline.into(), ink, egui::Stroke::NONE));
    painter.arrow(middle + upwind * 45.0, upwind * -24.0, (2.5, super::theme::ACCENT));
}
