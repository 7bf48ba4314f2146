//! Tells the preset that an import wrote from one that somebody has worked on.

use std::collections::HashMap;

use super::{buoy, seabed, tide};
use crate::Preset;
use crate::preset::comments::comments_in;
use crate::preset::key::Value;
use crate::preset::tables::{Keyframe, Root, TABLES, Typed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Import {
    Buoy,
    Seabed,
    Tide,
}

/// Every key's path and value, defaults included.
fn values_of(preset: &Preset) -> Vec<(String, &Value)> {
    let mut all = Vec::new();
    for table in TABLES {
        for (index, values) in preset.values.of(table).iter().enumerate() {
            let path = |name: &str| format!("{}.{name}", table.path_of(index)).trim_start_matches('.').to_owned();
            all.extend(table.keys.iter().map(|key| path(key.name)).zip(values));
        }
    }
    all
}

impl Import {
    /// The keys that come from the imported file.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Buoy => &[
                "spectrum.frequency_hz",
                "spectrum.density_m2_per_hz",
                "spectrum.alpha1_deg",
                "spectrum.r1",
                "spectrum.alpha2_deg",
                "spectrum.r2",
            ],
            Self::Seabed => &["terrain.file"],
            Self::Tide => &["tide.constituents", "tide.amplitude_m", "tide.phase_deg"],
        }
    }

    /// The comments that it wrote about its file.
    pub fn notes_in(self, preset: &Preset) -> Vec<&str> {
        let is_note = |comment: &&str| match self {
            Self::Buoy => buoy::is_note(comment),
            Self::Seabed => false,
            Self::Tide => tide::is_note(comment),
        };
        comments_in(preset.to_toml()).into_iter().filter(is_note).collect()
    }

    /// What an import of `old`'s own data would have written. None if it has no such data.
    fn afresh(self, old: &Preset) -> Option<Preset> {
        let text = match self {
            Self::Buoy => buoy::NEW_PRESET,
            Self::Seabed => seabed::NEW_PRESET,
            Self::Tide => tide::NEW_PRESET,
        };
        let (mut fresh, Root { description, epoch, .. }) = (Preset::from_toml(text).ok()?, old.values.one());
        if self == Self::Buoy && !old.values.of(&Keyframe::TABLE).is_empty() {
            return buoy::timeline_afresh(old);
        }
        let imported = values_of(old).into_iter().filter(|(key, _)| self.keys().contains(&key.as_str()));
        let imported = Vec::from_iter(imported.map(|(key, value)| (key, value.to_string())));
        imported.first().filter(|(_, value)| !value.is_empty())?;
        fresh.set_all(&Vec::from_iter(imported.iter().map(|(key, value)| (&**key, &**value)))).ok()?;
        let is_dated = description.ends_with(&format!(" at {epoch}"));
        let is_described = match self {
            Self::Buoy => {
                buoy::framing(&fresh).ok()?.into_iter().try_for_each(|(key, value)| fresh.set(key, value)).ok()?;
                is_dated.then(|| fresh.set("epoch", epoch));
                is_dated || description.starts_with(buoy::DESCRIPTION)
            }
            Self::Seabed => false,
            Self::Tide => {
                fresh.set("water.level_m", tide::imported_level_m(old)).ok()?;
                description.starts_with(tide::DESCRIPTION)
            }
        };
        is_described.then(|| fresh.set("description", toml_edit::Value::from(description)));
        Some(fresh)
    }

    /// What would be lost if `new` took `old`'s place. `given` are the keys that the command sets on purpose.
    pub fn first_loss(self, old: &Preset, new: &Preset, given: &[&str]) -> Option<String> {
        let Some(fresh) = self.afresh(old) else { return Some("a preset that is no such import".to_owned()) };
        let kept = [&fresh, new].map(|preset| HashMap::<_, _>::from_iter(values_of(preset)));
        let mut lost = values_of(old);
        lost.retain(|(key, value)| {
            kept.iter().all(|kept| kept.get(key) != Some(value)) && !given.contains(&key.as_str())
        });
        if let Some((key, _)) = lost.first() {
            return Some(format!("`{key}`"));
        }
        let kept = [comments_in(fresh.to_toml()), comments_in(new.to_toml()), self.notes_in(old)].concat();
        let lost = comments_in(old.to_toml()).into_iter().find(|comment| !kept.contains(comment));
        lost.map(|comment| format!("the comment `{comment:.60}`"))
    }
}
