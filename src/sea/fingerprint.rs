//! One number for everything that determines the water.

use xxhash_rust::xxh3::Xxh3Default;

use super::Sea;
use crate::preset::key::Value;
use crate::preset::tables::TABLES;

/// Goes up whenever a release corrects what any preset gives.
pub(super) const MODEL_REVISION: u64 = 2;
/// Tables and keys that move no water. A terrain counts by its heights, wherever they came from.
pub(super) const LOOKS: [&str; 19] = [
    "terrain",
    "body",
    "release",
    "flotsam",
    "swimmer",
    "sky",
    "location",
    "lamp",
    "look",
    "camera",
    "camera_key",
    ".version",
    ".description",
    "water.kind",
    "noise.ripple_wind_mps",
    "noise.waves_on_low",
    "weather.cloud_cover",
    "weather.rain_mm_per_h",
    "weather.visibility_km",
];

impl Sea {
    /// A number that two peers can compare once, to know that they have the same water. It covers
    /// the model's revision, the terrain's heights, its events, and every key that any query depends on, however
    /// the preset spells them. Looks, the camera and file names have no part in it.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let heights = self.coast.as_ref().map_or(0, |coast| coast.land.heights_hash);
        [MODEL_REVISION, heights, self.blend_hash].iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        let added = self.events.added_hash(&self.preset.values).wrapping_add(self.made.hash());
        (added != 0).then(|| hasher.update(&added.to_le_bytes()));
        for table in TABLES.into_iter().filter(|table| !LOOKS.contains(&table.name)) {
            let counts: Vec<bool> = table
                .keys
                .iter()
                .map(|key| !LOOKS.contains(&format!("{}.{}", table.name, key.name).as_str()))
                .collect();
            for values in self.preset.values.of(table) {
                hasher.update(format!("[{}]", table.name).as_bytes());
                // A key at its default is left out, so that a release which adds a key changes no fingerprint.
                for ((key, value), _) in table
                    .keys
                    .iter()
                    .zip(values)
                    .zip(&counts)
                    .filter(|((key, value), counts)| **counts && **value != key.default_value())
                {
                    let value = if let Value::Number(number) = value { &Value::Number(number + 0.0) } else { value };
                    hasher.update(format!("{}={value}\n", key.name).as_bytes());
                }
            }
        }
        hasher.digest()
    }
}
