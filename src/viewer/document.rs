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
    saved: Preset,
    undos: Vec<Preset>,
    redos: Vec<Preset>,
    /// What the present drag is changing. A drag is one step to undo.
    gesture: Option<String>,
}

impl Document {
    pub fn new(name: &str, preset: Preset) -> Self {
        let file = Path::new(name).is_file().then(|| Version::of(name.into()));
        Self {
            name: name.to_owned(),
            saved: preset.clone(),
            preset,
            file,
            undos: Vec::new(),
            redos: Vec::new(),
            gesture: None,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.preset.to_toml() != self.saved.to_toml()
    }

    /// Its own file, or one named after its built-in.
    pub fn usual_path(&self) -> PathBuf {
        self.file.as_ref().map_or_else(|| format!("{}.toml", self.name).into(), |file| file.path.clone())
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
        Ok(())
    }

    /// Takes up another program's edit of its file, as a step that can be undone. False if there is none.
    pub fn reload(&mut self) -> Result<bool> {
        let Some(file) = self.file.as_mut().filter(|file| **file != Version::of(file.path.clone())) else {
            return Ok(false);
        };
        *file = Version::of(file.path.clone());
        let fresh = Preset::load(&file.path)?;
        self.saved = fresh.clone();
        self.edit("reload", |preset| {
            *preset = fresh;
            Ok(())
        })?;
        Ok(true)
    }
}
