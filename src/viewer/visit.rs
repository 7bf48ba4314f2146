//! A preset with a view and a time: what a link carries, and what a page keeps through a reload.

use std::io::{Read, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::State;
use super::document::Document;
use super::loading::Arrival;
use crate::import::camera_path::numbers_of;
use crate::preset::tables::{Typed, View};
use crate::{Camera, Error, Preset, Result, Time, files};

const PREFIX: &str = "sea=";
/// Every browser opens an address of this length.
const MOST_LETTERS: usize = 65_000;
const MOST_BYTES: u64 = 4 << 20;

/// Links outlive releases, so a field may be added, with a default, but never changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Visit {
    name: String,
    preset: String,
    /// The preset as it was last saved, where that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
    /// In the order of the camera's keys. With none, it is the preset's own.
    camera: Option<[f64; 7]>,
    time_s: f64,
    is_paused: bool,
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::input("this link", cause)
}

fn damaged<Cause>(_: Cause) -> Error {
    fault("it is damaged, or has been cut short. Ask for it again")
}

fn too_long() -> Error {
    fault(format!(
        "a link holds at most {MOST_LETTERS} letters, or 4 MB of preset. Save the preset, and send that file"
    ))
}

impl Visit {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    /// False if the two differ only in where and when they are.
    #[cfg(target_family = "wasm")]
    pub fn has_other_work_than(&self, other: &Self) -> bool {
        (&self.name, &self.preset, &self.saved, self.is_paused)
            != (&other.name, &other.preset, &other.saved, other.is_paused)
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// What follows the `#`. It opens paused, so that both people see one crest.
    pub fn to_link(&self) -> Result<String> {
        let json = Self { saved: None, is_paused: true, ..self.clone() }.to_json();
        let mut zipped = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        let bytes = zipped.write_all(json.as_bytes()).and_then(|()| zipped.finish()).expect("it writes to memory");
        let link = PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(bytes);
        (link.len() <= MOST_LETTERS && json.len() as u64 <= MOST_BYTES).then_some(link).ok_or_else(too_long)
    }

    /// All of it is checked, so that nobody is asked to give up their work for a link that will not open.
    pub fn from_link(fragment: &str) -> Result<Self> {
        (fragment.len() <= MOST_LETTERS).then_some(()).ok_or_else(too_long)?;
        let zipped = URL_SAFE_NO_PAD.decode(fragment.strip_prefix(PREFIX).ok_or(()).map_err(damaged)?);
        let (zipped, mut json) = (zipped.map_err(damaged)?, Vec::new());
        flate2::read::ZlibDecoder::new(&zipped[..]).take(MOST_BYTES + 1).read_to_end(&mut json).map_err(damaged)?;
        (json.len() as u64 <= MOST_BYTES).then_some(()).ok_or_else(too_long)?;
        let visit = Self::from_json(&json)?;
        visit.opened().map(|_| visit).map_err(fault)
    }

    fn opened(&self) -> Result<(Document, Arrival)> {
        let (preset, name) = (Preset::from_toml(&self.preset)?, files::name_of(Path::new(&self.name)));
        let saved = self.saved.as_deref().map_or_else(|| Ok(preset.clone()), Preset::from_toml)?;
        let mut document = Document::new(&String::from_iter(name.chars().take(200)), saved);
        document.edit("visit", |saved| -> Result<()> {
            *saved = preset;
            Ok(())
        })?;
        let camera = self.camera.map(checked_camera).transpose()?;
        Ok((document, Arrival { camera, time: Time::try_from_secs(self.time_s)?, is_paused: self.is_paused }))
    }
}

fn checked_camera(numbers: [f64; 7]) -> Result<Camera> {
    let mut preset = Preset::from_toml("")?;
    for (key, number) in View::TABLE.keys.iter().zip(numbers) {
        preset.set(&format!("camera.{}", key.name), number)?;
    }
    Ok(preset.camera())
}

impl State {
    pub(super) fn visit(&self) -> Visit {
        let is_presets = self.rides && (self.shot_camera().is_some() || self.camera == self.sea.preset().camera());
        Visit {
            name: self.document.name.clone(),
            preset: self.document.preset.to_toml().to_owned(),
            saved: self.document.is_unsaved().then(|| self.document.saved.to_toml().to_owned()),
            camera: self.loading.arrival.map_or((!is_presets).then_some(self.camera), |to| to.camera).map(numbers_of),
            time_s: self.clock.time.as_secs(),
            is_paused: self.clock.paused,
        }
    }

    pub(super) fn resume(&mut self, visit: &Visit) {
        match visit.opened() {
            Ok((document, arrival)) => self.arrive(document, arrival),
            Err(error) => self.notice = Some(Err(error)),
        }
    }
}
