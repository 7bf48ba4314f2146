//! The few controls that matter most.

use egui::{Slider, Ui};

use super::control::{grid, row};
use crate::preset::tables::{Keyframe, Sky, Table, Typed, Water, Wind};
use crate::sea::state::BEAUFORT_MPS;
use crate::viewer::State;

/// A table, a key, and what it is called here.
const KEYS: [(&Table, &str, &str); 5] = [
    (&Wind::TABLE, "from_deg", "Wind from"),
    (&Sky::TABLE, "sun_elevation_deg", "Sun height"),
    (&Sky::TABLE, "sun_bearing_deg", "Sun toward"),
    (&Sky::TABLE, "cloud_cover", "Cloud"),
    (&Water::TABLE, "kind", "Water type"),
];

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let has_keyframes = !state.document.preset.values.of(&Keyframe::TABLE).is_empty();
    grid(ui, "essentials", |ui| {
        if !has_keyframes {
            beaufort(ui, state);
        }
        for (table, name, label) in
            KEYS.into_iter().filter(|(_, name, _)| !has_keyframes || !["from_deg", "cloud_cover"].contains(name))
        {
            row(
                ui,
                state,
                (table, 0),
                table.keys.iter().position(|key| key.name == name).expect("the key exists"),
                label,
            );
        }
    });
    if has_keyframes {
        ui.weak("The wind and the cloud follow the weather keyframes.");
    }
}

fn beaufort(ui: &mut Ui, state: &mut State) {
    let speed_mps = state.document.preset.values.all::<Wind>().next().map_or(0.0, |wind| wind.speed_mps);
    let mut force = BEAUFORT_MPS.partition_point(|start| *start <= speed_mps);
    let label = ui
        .label("Beaufort")
        .on_hover_text("The wind's force, from a calm at 0 to a hurricane at 12. It sets wind.speed_mps.");
    ui.horizontal(|ui| {
        if ui.add(Slider::new(&mut force, 0..=12)).labelled_by(label.id).changed() {
            state.set("wind.speed_mps", format!("{:.1}", 0.836 * (force as f64).powf(1.5)));
        }
        ui.weak(format!("{speed_mps:.1} m/s"));
    });
    ui.end_row();
}
