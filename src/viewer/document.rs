//! The preset that is being edited: its history, and its file.

use std::path::{Path, PathBuf};

use crate::files::{self, Version};
use crate::{Preset, Result};

const MOST_UNDOS: usize = 200;

pub(super) struct Document {
    /// The built-in or the file that it came from.
    pub name: String,
    pub preset: Preset,
    /// Its file, as that was when it was last read or written.
    pub file: Option<Version>,
    /// The same, as it was when it was last looked at.
    pub seen: Option<Version>,
    pub saved: Preset,
    /// Whether its name gives that, with no overrides.
    is_saved_as_named: bool,
    undos: Vec<Preset>,
    redos: Vec<Preset>,
    /// What the present drag is changing. A drag is one step to undo.
    gesture: Option<String>,
}

impl Document {
    pub fn new(name: &str, preset: Preset) -> Self {
        let file = files::disk::is_file(Path::new(name)).then(|| Version::of(name.into()));
        Self {
            name: name.to_owned(),
            is_saved_as_named: Preset::find(name).is_ok_and(|named| named.to_toml() == preset.to_toml()),
            saved: preset.clone(),
            preset,
            seen: file.clone(),
            file,
            undos: Vec::new(),
            redos: Vec::new(),
            gesture: None,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.preset.to_toml() != self.saved.to_toml()
    }

    /// Whether a command that is given its name gets this very preset.
    pub fn is_as_named(&self) -> bool {
        self.is_saved_as_named && !self.is_unsaved() && self.seen == self.file
    }

    /// Its own file, or one named after its built-in.
    pub fn usual_path(&self) -> PathBuf {
        self.file
            .as_ref()
            .map_or_else(|| format!("{}.toml", self.name.trim_end_matches(".toml")).into(), |file| file.path.clone())
    }

    /// On an error nothing changes.
    pub fn edit(&mut self, what: &str, change: impl FnOnce(&mut Preset) -> Result<()>) -> Result<()> {
        let mut edited = self.preset.clone();
        change(&mut edited)?;
        if edited != self.preset {
            let before = std::mem::replace(&mut self.preset, edited);
            if self.gesture.replace(what.to_owned()).as_deref() != Some(what) {
                self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS - 1));
                self.undos.push(before);
            }
            self.redos.clear();
        }
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_step(&self, back: bool) -> bool {
        !(if back { &self.undos } else { &self.redos }).is_empty()
    }

    /// Undoes or redoes.
    pub fn step(&mut self, back: bool) {
        let (from, to) = if back { (&mut self.undos, &mut self.redos) } else { (&mut self.redos, &mut self.undos) };
        to.extend(from.pop().map(|preset| std::mem::replace(&mut self.preset, preset)));
        self.gesture = None;
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.preset.save(path)?;
        self.preset.move_to(files::folder_of(path))?;
        (self.name, self.saved, self.file) =
            (path.display().to_string(), self.preset.clone(), Some(Version::of(path.to_owned())));
        (self.seen, self.is_saved_as_named) = (self.file.clone(), true);
        Ok(())
    }

    /// Takes up another program's edit of its file, as a step that can be undone. If it cannot, the
    /// file is no longer known to be its own, and saving asks first.
    #[cfg(not(target_family = "wasm"))]
    pub fn reload(&mut self) -> Result<()> {
        let now = self.file.as_ref().map(|file| Version::of(file.path.clone()));
        let is_new = std::mem::replace(&mut self.seen, now.clone()) != now;
        let Some(file) = now.filter(|_| is_new) else { return Ok(()) };
        let fresh = Preset::load(&file.path)?;
        if fresh.to_toml() != self.saved.to_toml() {
            if self.is_unsaved() {
                return Err(crate::Error::input(
                    file.path.display(),
                    "has changed, and so has this copy. Open it to take its changes, or Save to keep these",
                ));
            }
            self.saved = fresh.clone();
            self.edit("reload", |preset| {
                *preset = fresh;
                Ok(())
            })?;
        }
        self.file = Some(file);
        Ok(())
    }
}
