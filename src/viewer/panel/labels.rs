//! What the viewer calls each table and key. Each has one name, wherever it is shown.

use crate::Preset;
use crate::preset::key::Key;
use crate::preset::tables::{Body, Presence, Table, Typed};

/// Keys whose own names would not do: by their whole paths, or in any table.
const LABELS: &[(&str, &str)] = &[
    ("camera.body", "Rides with"),
    ("lamp.body", "Carried by"),
    ("look.foam", "Foam amount"),
    ("sky.file", "Sky picture"),
    ("water.kind", "Water type"),
    ("water.level_m", "Water level"),
    ("wind.from_deg", "Wind from"),
    ("wind.speed_mps", "Wind speed"),
    ("alpha1_deg", "Mean bearing"),
    ("alpha2_deg", "Principal bearing"),
    ("beam_deg", "Beam width"),
    ("bow", "Bow axis"),
    ("brighten_stops", "Exposure"),
    ("cap_drift", "Limit the drift"),
    ("cell_m", "Cell size"),
    ("cloud_cover", "Cloud cover"),
    ("crest_m", "Crest height"),
    ("density_m2_per_hz", "Energy density"),
    ("drop_m", "Dropped from"),
    ("epoch", "Start date"),
    ("estuary_m", "Estuary length"),
    ("f_number", "Aperture, f/"),
    ("file_bearing_deg", "Picture bearing"),
    ("file_luminance_nits", "Picture luminance"),
    ("focus_m", "Focus distance"),
    ("fov_deg", "Field of view"),
    ("frequency_hz", "Frequencies"),
    ("from_deg", "Comes from"),
    ("gyration_m", "Radii of gyration"),
    ("gyre_km", "Gyre size"),
    ("high_at_s", "High water at"),
    ("hills_m", "Hill height"),
    ("keeps", "Waves left"),
    ("limit_mps", "Speed limit"),
    ("per_km2", "Pieces per km²"),
    ("polygon_x_m", "Corners east"),
    ("polygon_z_m", "Corners south"),
    ("positive", "Values point"),
    ("r1", "First moment"),
    ("r2", "Second moment"),
    ("rain_mm_per_h", "Rain"),
    ("ride_swell", "Ride the waves"),
    ("route_x_m", "Route east"),
    ("route_z_m", "Route south"),
    ("sea_drop_m", "Rests below"),
    ("short_by_s", "Cut short by"),
    ("slack_m", "Mooring slack"),
    ("standing_m", "Eye height"),
    ("steady_mps", "Steady stream"),
    ("steady_toward_deg", "Stream toward"),
    ("sweep_s", "Sweep period"),
    ("swell_m", "Swell height"),
    ("swim_mps", "Swimming speed"),
    ("tidal_mps", "Tidal stream"),
    ("until_s", "Ends"),
    ("up", "Up axis"),
    ("version", "Format version"),
    ("walk_mps", "Walking speed"),
    ("waves_on_low", "Waves on Low"),
    ("wind_mps", "Wind speed"),
    ("x_m", "East"),
    ("y_m", "Height"),
    ("z_m", "South"),
];

const NOUNS: [(&str, &str); 10] = [
    ("", "general"),
    ("regular", "regular wave"),
    ("spectrum", "measured spectrum"),
    ("noise", "noise sea"),
    ("weather", "weather key"),
    ("camera_key", "camera key"),
    ("calm", "patch of calm"),
    ("rogue", "rogue wave"),
    ("body", "boat or float"),
    ("release", "start time for boats"),
];

pub(in crate::viewer) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// It leaves out the unit, which the control shows.
pub(in crate::viewer) fn label_of(table: &Table, key: &Key) -> String {
    let path = format!("{}.{}", table.name, key.name);
    if let Some((_, label)) = LABELS.iter().find(|(known, _)| [path.as_str(), key.name].contains(known)) {
        return (*label).to_owned();
    }
    let words = key.name.rsplit_once('_').filter(|_| !key.unit.is_empty()).map_or(key.name, |(words, _)| words);
    capitalised(&words.replace('_', " ").replace("color", "colour"))
}

pub(in crate::viewer) fn noun_of(table: &Table) -> &'static str {
    NOUNS.iter().find(|(name, _)| *name == table.name).map_or(table.name, |(_, noun)| noun)
}

/// Of one occurrence. Where there are several, they count from 1.
pub(in crate::viewer) fn title_of(preset: &Preset, table: &Table, index: usize) -> String {
    let all = preset.values.of(table);
    let body = all.get(index).filter(|_| table.name == Body::TABLE.name).map(|values| Body::from_values(values));
    let noun = match body {
        Some(body) if !body.name.is_empty() => return body.name,
        Some(body) if body.file.is_empty() => capitalised(&body.kind),
        Some(_) => "Model".to_owned(),
        None => capitalised(noun_of(table)),
    };
    if table.presence == Presence::Repeated && all.len() > 1 { format!("{noun} {}", index + 1) } else { noun }
}
