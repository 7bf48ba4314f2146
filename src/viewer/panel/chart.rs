//! A map of the land and the current's speed, and the tide's curve.

use std::sync::Arc;

use egui::{Color32, ColorImage, Stroke, TextureHandle, Ui};
use egui_plot::{Line, VLine};
use glam::{DVec2, Vec3Swizzles};
use rayon::prelude::*;

use super::plot::small_plot;
use crate::Time;
use crate::sea::Conditions;
use crate::sea::math::toward;
use crate::viewer::State;
use crate::viewer::flow_lines::color_of;

const MAP_TEXELS: usize = 160;
const OPEN_REACH_M: f64 = 4000.0;
const CURVE_POINTS: i32 = 150;

/// What a map shows, rounded so that it is painted again only when that would show.
#[derive(Clone, PartialEq)]
struct Subject {
    parts: [usize; 2],
    centre: DVec2,
    rounded: [i64; 3],
}

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let sea = state.sea.conditions_at(state.clock.time);
    if let Some(table) = &sea.timeline.current {
        ui.strong(format!(
            "Season: {}   Current here {:.2} m/s",
            table.season,
            sea.current_at(state.camera.position.xz()).length()
        ));
    }
    if sea.coast.is_some() || sea.currents.is_some() {
        map(ui, state, &sea);
    }
    if sea.timeline.tide.is_some() || sea.timeline.forecast.is_some() {
        curve(ui, state);
    }
}

fn map(ui: &mut Ui, state: &mut State, sea: &Conditions) {
    let eye = state.camera.position.xz();
    let (centre, reach_m) = match &sea.coast {
        Some(coast) => (DVec2::ZERO, coast.land.ground.heightmap.reach_m().max_element()),
        None => ((eye / OPEN_REACH_M).round() * OPEN_REACH_M, OPEN_REACH_M),
    };
    let parts = [
        sea.coast.as_ref().map_or(0, |coast| Arc::as_ptr(&coast.land).addr()),
        sea.currents.as_ref().map_or(0, |currents| Arc::as_ptr(currents).addr()),
    ];
    let rounded = [sea.rest_level_m * 20.0, sea.strengths.mean * 50.0, sea.strengths.tidal * 50.0]
        .map(|value| value.round() as i64);
    let (id, subject) = (ui.make_persistent_id("map"), Subject { parts, centre, rounded });
    // The sea is kept too, so that no other can have its parts' addresses.
    let kept =
        ui.data(|data| data.get_temp::<(Subject, TextureHandle, Conditions)>(id)).filter(|(old, ..)| *old == subject);
    let texture = kept.map(|(_, texture, _)| texture).unwrap_or_else(|| {
        let texture = ui.ctx().load_texture("map", paint(sea, centre, reach_m), egui::TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, (subject, texture.clone(), sea.clone())));
        texture
    });
    let image = egui::Image::new((texture.id(), egui::Vec2::splat(ui.available_width().min(240.0))))
        .alt_text("Map")
        .sense(egui::Sense::CLICK);
    let shown = ui
        .add(image)
        .on_hover_text("North is up. Slack water is blue, 1.25 m/s yellow and 2.5 m/s red. Click to go there.");
    let per_metre = shown.rect.width() / (2.0 * reach_m) as f32;
    if let Some(clicked) = shown.interact_pointer_pos().filter(|_| shown.clicked()) {
        let apart = (clicked - shown.rect.center()) / per_metre;
        state.go_to(centre + DVec2::new(apart.x.into(), apart.y.into()));
    }
    let on_map = |way: DVec2| egui::vec2(way.x as f32, way.y as f32);
    let (at, painter) = (shown.rect.center() + on_map(eye - centre) * per_metre, ui.painter_at(shown.rect));
    painter.arrow(at, on_map(toward(state.camera.heading_deg)) * 18.0, Stroke::new(2.0, Color32::WHITE));
    painter.circle_filled(at, 3.0, Color32::WHITE);
}

fn paint(sea: &Conditions, centre: DVec2, reach_m: f64) -> ColorImage {
    let texel_m = 2.0 * reach_m / MAP_TEXELS as f64;
    let color = |index: usize| {
        let point =
            centre - reach_m + (DVec2::new((index % MAP_TEXELS) as f64, (index / MAP_TEXELS) as f64) + 0.5) * texel_m;
        let ground_m =
            |point: DVec2| sea.coast.as_ref().map_or(-1e4, |coast| f64::from(coast.land.ground.ground_at(point)));
        let height_m = ground_m(point) - sea.rest_at(point);
        if height_m < 0.0 {
            return color_of(sea.current_at(point).length())
                .lerp_to_gamma(Color32::BLACK, (0.3 * (1.0 - (height_m / 15.0).exp())) as f32);
        }
        let shade = (0.25 + 0.3 * (ground_m(point - texel_m) - ground_m(point)) / texel_m).clamp(0.0, 0.7);
        let land = if height_m < 2.5 { Color32::from_rgb(235, 220, 180) } else { Color32::from_rgb(125, 160, 105) };
        land.lerp_to_gamma(Color32::BLACK, shade as f32)
    };
    ColorImage::new([MAP_TEXELS; 2], (0..MAP_TEXELS * MAP_TEXELS).into_par_iter().map(color).collect())
}

/// The level about the present. A click moves the clock.
fn curve(ui: &mut Ui, state: &mut State) {
    let (sea, now) = (&state.sea, state.clock.time);
    let storm_s = sea
        .timeline
        .forecast
        .iter()
        .flat_map(|forecast| forecast.keyframes().next().zip(forecast.keyframes().next_back()))
        .map(|(first, last)| (last.time - first.time).as_secs());
    let reach_s = sea.timeline.tide.iter().map(|tide| tide.period_s()).chain(storm_s).fold(60.0, f64::max);
    let (unit_s, unit) = if reach_s > 7200.0 { (3600.0, "hours from now") } else { (60.0, "minutes from now") };
    let level = |step: i32| {
        let after_s = reach_s * f64::from(2 * step - CURVE_POINTS) / f64::from(CURVE_POINTS);
        [after_s / unit_s, sea.rest_level_at(now + Time::from_secs(after_s))]
    };
    ui.label(format!("Level {:+.2} m", sea.rest_level_at(now)));
    let shown = small_plot("tide", 100.0, [unit, "m"]).show(ui, |plot| {
        plot.line(
            Line::new("level", (0..=CURVE_POINTS).map(level).collect::<Vec<_>>()).color(crate::viewer::theme::ACCENT),
        );
        plot.vline(VLine::new("now", 0.0).color(Color32::WHITE));
        plot.pointer_coordinate()
    });
    if let Some(pointed) = shown.inner.filter(|_| shown.response.clicked()) {
        state.clock.time = now + Time::from_secs(pointed.x * unit_s);
    }
}
