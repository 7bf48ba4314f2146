//! The few controls that matter most.

use egui::{Slider, Ui};

use super::control::{grid, row};
use super::labels::title_of;
use super::sea_state;
use crate::preset::tables::{Keyframe, Location, Measured, Sky, Terrain, Typed, View, Water, Wind};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::state::BEAUFORT_MPS;
use crate::viewer::State;

/// The height that the World Meteorological Organization gives for each force, in the open sea.
const FORCE_HEIGHTS_M: [f64; 13] = [0.0, 0.1, 0.2, 0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5, 14.0];
/// By JONSWAP's law, the height over the wind's speed is this times the root of the fetch over gravity.
const GROWTH: f64 = 0.0016;
/// It stops growing at this times the square of the wind's speed.
const DEVELOPED_S2_PER_M: f64 = 0.0246;

pub(super) fn show(ui: &mut Ui, state: &mut State) {
    let (values, now_s) = (&state.document.preset.values, state.clock.time.as_secs());
    let away_s = |keyframe: &Keyframe| (keyframe.time_s - now_s).abs();
    let nearest = values.all::<Keyframe>().enumerate().min_by(|a, b| away_s(&a.1).total_cmp(&away_s(&b.1)));
    let (is_dated, is_night) = (!values.of(&Location::TABLE).is_empty(), values.one::<Sky>().sun_elevation_deg < 2.0);
    match &nearest {
        Some((index, keyframe)) => {
            let title = title_of(&state.document.preset, &Keyframe::TABLE, *index);
            ui.strong(format!("{title}, at {} s", keyframe.time_s));
            let keys = ["wind_mps", "wind_from_deg", "cloud_cover", "rain_mm_per_h", "visibility_km"];
            grid(ui, "weather", |ui| keys.into_iter().for_each(|key| row(ui, state, (&Keyframe::TABLE, *index), key)));
        }
        None => {
            ui.strong("Weather");
            grid(ui, "weather", |ui| {
                beaufort(ui, state);
                row(ui, state, (&Wind::TABLE, 0), "from_deg");
                ["cloud_cover", "rain_mm_per_h", "visibility_km"]
                    .into_iter()
                    .for_each(|key| row(ui, state, (&Sky::TABLE, 0), key));
            });
            fetch_note(ui, state);
        }
    }
    sea_state::summary(ui, &state.sea.conditions_at(state.clock.time), state.sea.warnings());
    ui.separator();
    ui.strong("Light");
    if is_dated {
        ui.weak("The sun and the moon follow the date and the place. Scrub the timeline to change the hour.");
    }
    grid(ui, "light", |ui| {
        let keys = ["sun_elevation_deg", "sun_bearing_deg", "moon_elevation_deg", "moon_bearing_deg", "moon_phase"];
        let shown = if is_dated {
            0
        } else if is_night {
            keys.len()
        } else {
            2
        };
        keys.into_iter().take(shown).for_each(|key| row(ui, state, (&Sky::TABLE, 0), key));
        row(ui, state, (&View::TABLE, 0), "brighten_stops");
        row(ui, state, (&Water::TABLE, 0), "kind");
    });
}

fn wind_of(state: &State) -> Wind {
    state.document.preset.values.all().next().unwrap_or_else(|| Wind { speed_mps: 0.0, ..Wind::defaults() })
}

fn force_of(wind: &Wind) -> usize {
    BEAUFORT_MPS.partition_point(|start| *start <= wind.speed_mps)
}

/// The fetch over which a wind raises the sea of its force, or as much of that as it can.
fn open_fetch_km(wind: &Wind) -> f64 {
    let height_m = FORCE_HEIGHTS_M[force_of(wind)].min(DEVELOPED_S2_PER_M * wind.speed_mps * wind.speed_mps);
    (GRAVITY_MPS2 * (height_m / (GROWTH * wind.speed_mps + 1e-9)).powi(2) / 1000.0).ceil().max(1.0)
}

fn beaufort(ui: &mut Ui, state: &mut State) {
    let (wind, is_open_sea) = (wind_of(state), state.document.preset.values.of(&Terrain::TABLE).is_empty());
    let mut force = force_of(&wind);
    let label = ui.label("Beaufort force").on_hover_text(
        "From a calm at 0 to a hurricane at 12. It sets the wind's speed, and in the open sea its fetch too.",
    );
    ui.horizontal(|ui| {
        if ui.add(Slider::new(&mut force, 0..=12)).labelled_by(label.id).changed() {
            let wind = Wind { speed_mps: (8.36 * (force as f64).powf(1.5)).round() / 10.0, ..wind };
            let fetch = is_open_sea.then(|| ("fetch_km", open_fetch_km(&wind).to_string()));
            state.set_keys(
                "wind",
                &Vec::from_iter([("speed_mps", wind.speed_mps.to_string())].into_iter().chain(fetch)),
            );
        }
        ui.weak(format!("{:.1} m/s", wind.speed_mps));
    });
    ui.end_row();
}

fn fetch_note(ui: &mut Ui, state: &mut State) {
    let (wind, is_measured) = (wind_of(state), !state.document.preset.values.of(&Measured::TABLE).is_empty());
    let (force, open_km) = (force_of(&wind), open_fetch_km(&wind));
    if is_measured {
        ui.weak("The waves are the measured spectrum's, so the wind gives only ripples and foam.");
    } else if wind.fetch_km < 0.5 * open_km {
        let (fetch_km, height_m) = (wind.fetch_km, FORCE_HEIGHTS_M[force]);
        ui.weak(format!(
            "A fetch of {fetch_km} km limits the waves. In the open sea, force {force} gives {height_m} m."
        ));
        if ui.button(format!("Lengthen the fetch to {open_km} km")).clicked() {
            state.set("wind.fetch_km", open_km);
        }
    }
}
