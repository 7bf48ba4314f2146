//! Colours, type and spacing. The chrome is dark and nearly neutral, so that it does not tint the picture.

use egui::{Button, Color32, FontId, RichText, Stroke, TextStyle, vec2};

pub(super) const ACCENT: Color32 = Color32::from_rgb(72, 190, 204);
pub(super) const WARM: Color32 = Color32::from_rgb(240, 178, 92);
pub(super) const ALARM: Color32 = Color32::from_rgb(244, 116, 104);
pub(super) const VIOLET: Color32 = Color32::from_rgb(176, 150, 240);
pub(super) const WELL: Color32 = Color32::from_rgb(14, 17, 21);
pub(super) const PANEL: Color32 = Color32::from_rgb(24, 28, 34);
pub(super) const LINE: Color32 = Color32::from_rgb(48, 55, 65);

pub(super) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 10.5), (TextStyle::Heading, 16.0)];
        style.text_styles.extend(sizes.map(|(kind, points)| (kind, FontId::proportional(points))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 6.0), vec2(7.0, 3.0));
        (style.spacing.interact_size.y, style.spacing.slider_rail_height) = (21.0, 4.0);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, WARM, ALARM);
        (visuals.window_stroke, visuals.window_corner_radius) = (Stroke::new(1.0, LINE), 8.into());
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (Color32::from_rgb(30, 104, 118), Color32::WHITE);
        (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Circle);
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        for (looks, fill, ink) in [
            (&mut widgets.noninteractive, PANEL, 190),
            (&mut widgets.inactive, Color32::from_rgb(42, 49, 59), 218),
            (&mut widgets.hovered, Color32::from_rgb(58, 68, 81), 245),
            (&mut widgets.active, Color32::from_rgb(70, 83, 99), 255),
            (&mut widgets.open, Color32::from_rgb(50, 59, 71), 235),
        ] {
            (looks.bg_fill, looks.weak_bg_fill, looks.corner_radius) = (fill, fill, 4.into());
            looks.fg_stroke.color = Color32::from_gray(ink);
        }
        widgets.noninteractive.bg_stroke.color = LINE;
    });
}

/// The one button that finishes a job.
pub(super) fn main_button(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).color(WELL)).fill(ACCENT).min_size(vec2(76.0, 0.0))
}
