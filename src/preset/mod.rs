//! The file format: plain data, ranges, built-ins and overrides.

mod afloat;
pub(crate) mod comments;
pub(crate) mod constituents;
mod edit;
mod events;
pub(crate) mod key;
mod looks;
#[cfg(test)]
mod reference;
mod rules;
mod table;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod values;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use toml_edit::DocumentMut;

use crate::files::{self, output};
use crate::{Error, Result, Time};
use tables::{Root, TABLES, Table, Terrain, Typed};
pub(crate) use values::Values;

const MAX_FILE_MB: u64 = 32;

macro_rules! built_ins {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../presets/", $name, ".toml")))),*] };
}
const BUILT_INS: &[(&str, &str)] = built_ins!(
    "gale",
    "calm",
    "breeze",
    "cross-swell",
    "trade-winds",
    "hurricane",
    "sunset",
    "underwater",
    "classic",
    "islands",
    "beach",
    "reef",
    "shorebreak",
    "lake",
    "tidal-strait",
    "storm-surge",
    "regatta",
    "speedboat",
    "maelstrom",
    "moonlight",
    "squall",
    "fog",
    "storybook"
);

/// The description of a sea, its sky and a view of it. It is always valid.
///
/// ```
/// let mut preset = waterline::Preset::built_in("gale")?;
/// preset.set("wind.speed_mps", 22.5)?;
/// preset.set("swell.0.height_m", 3)?;
/// assert!(preset.set("wind.speed_mps", -1).is_err());
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Preset {
    text: String,
    /// What paths in the text are relative to.
    folder: PathBuf,
    pub(crate) values: Values,
}

impl Preset {
    /// Reads a preset's file. An error names the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = files::read_text(files::open(path)?, path, MAX_FILE_MB)?;
        Self::parse(text, &path.display().to_string(), files::folder_of(path))
    }

    /// One of the presets that [`built_in_names`](Self::built_in_names) lists.
    pub fn built_in(name: &str) -> Result<Self> {
        let Some((_, text)) = BUILT_INS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let help = match key::nearest(name, Self::built_in_names()) {
                Some(guess) => format!("the nearest built-in is `{guess}`"),
                None => format!("the built-ins are {}", Vec::from_iter(Self::built_in_names()).join(", ")),
            };
            return Err(Error::input(name, format!("no such preset; {help}")));
        };
        Self::parse((*text).to_owned(), name, Path::new("."))
    }

    /// The names of the built-in presets, the viewer's default first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_INS.iter().map(|(name, _)| *name)
    }

    /// Reads a preset from text. Paths in it are relative to the working folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse(text.to_owned(), "preset", Path::new("."))
    }

    /// The preset's text, with its comments.
    pub fn to_toml(&self) -> &str {
        &self.text
    }

    /// The preset's `description`.
    pub fn description(&self) -> String {
        self.values.one::<Root>().description
    }

    /// A date as a time on this preset's clock, to the nearest microsecond.
    ///
    /// Peers that each pass `SystemTime::now()` see the same waves, as far as their clocks agree.
    pub fn time_of(&self, date: SystemTime) -> Time {
        self.time_after_1970(match date.duration_since(SystemTime::UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        })
    }

    pub(crate) fn time_after_1970(&self, nanoseconds: i128) -> Time {
        Time::from_micros((nanoseconds - self.values.one::<Root>().epoch.as_nanosecond() + 500).div_euclid(1000) as i64)
    }

    /// Changes one key, such as `wind.speed_mps` or `swell.0.height_m`, and adds its table if
    /// that is absent. On an error nothing changes.
    pub fn set(&mut self, key: &str, value: impl std::fmt::Display) -> Result<()> {
        self.set_all(&[(key, &value.to_string())])
    }

    /// Checks the result only at the end, since some keys are valid only together.
    pub(crate) fn set_all(&mut self, sets: &[(&str, &str)]) -> Result<()> {
        let place: Vec<String> = sets.iter().map(|(key, value)| format!("{key}={value:.60}")).collect();
        self.edit(&place.join(", "), |document| {
            sets.iter().try_for_each(|(key, value)| edit::set(document, key, value))
        })
    }

    /// Takes out a table, such as `wind` or `swell.0`.
    pub fn remove(&mut self, table: &str) -> Result<()> {
        self.edit(table, |document| edit::remove(document, table))
    }

    /// Writes the preset to a file, whole or not at all. The file states its format version,
    /// and the files that it names are still found from there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut saved = self.clone();
        saved.set("version", self.values.one::<Root>().version)?;
        saved.move_to(if output::is_stream(path) { Path::new(".") } else { files::folder_of(path) })?;
        output::write(path, |file| file.write_all(saved.text.as_bytes()))
    }

    /// Rewrites its relative paths to count from another folder.
    pub(crate) fn move_to(&mut self, folder: &Path) -> Result<()> {
        let (files, old) = (self.files(), std::mem::replace(&mut self.folder, folder.to_owned()));
        let has_moved = old.canonicalize().ok() != folder.canonicalize().ok();
        files
            .iter()
            .filter(|(.., name)| Path::new(name).is_relative() && (has_moved || name.contains('\\')))
            .try_for_each(|(key, file, _)| self.name_file(key, file))
    }

    /// Sets a key to the way from the preset's folder to a file.
    pub(crate) fn name_file(&mut self, key: &str, file: &Path) -> Result<()> {
        self.set(key, toml_edit::Value::from(files::way_from(&self.folder, file)))
    }

    /// The file at `name` or, where that is a bare word and no file, the built-in.
    #[cfg(feature = "cli")]
    pub(crate) fn find(name: &str) -> Result<Self> {
        let path = Path::new(name);
        let is_path = files::disk::is_file(path) || path.extension().is_some() || path.components().count() > 1;
        if is_path { Self::load(path) } else { Self::built_in(name) }
    }

    /// Puts the keys of `text`, which is one whole table, in place of `table`'s. Every comment stays, but for lines
    /// that `is_outdated`. An error is blamed on `source`.
    pub(crate) fn replace_table(
        &mut self,
        table: &str,
        text: &str,
        is_outdated: impl Fn(&str) -> bool,
        source: &str,
    ) -> Result<()> {
        let outdated = Vec::from_iter(comments::comments_in(&self.text).into_iter().filter(|line| is_outdated(line)));
        let kept = self.text.split_inclusive('\n').filter(|line| !outdated.contains(&line.trim())).collect();
        let mut changed = Self { text: kept, ..self.clone() };
        changed.edit(source, |document| edit::replace(document, table, text))?;
        *self = changed;
        Ok(())
    }

    /// Takes out keys of one table, so that they have their defaults. Their comments stay.
    pub(crate) fn unset(&mut self, table: &str, keys: &[&str]) -> Result<()> {
        self.edit(table, |document| edit::unset(document, table, keys))
    }

    /// The keys that the text states in a table that does not repeat.
    pub(crate) fn stated_in(&self, table: &str) -> Vec<String> {
        let document = toml_edit::Document::parse(&self.text).expect("the text was checked");
        let written = document.get(table).and_then(toml_edit::Item::as_table_like);
        written.iter().flat_map(|table| table.iter()).map(|(key, _)| key.to_owned()).collect()
    }

    /// Takes out a run of a repeated table's occurrences.
    pub(crate) fn remove_all(&mut self, table: &Table, indices: std::ops::Range<usize>) -> Result<()> {
        if indices.is_empty() {
            return Ok(());
        }
        self.edit(table.name, |document| {
            let mut counted = 0..;
            edit::repeats(document, table).retain(|_| counted.next().is_some_and(|index| !indices.contains(&index)));
            Ok(())
        })
    }

    /// Adds more of a repeated table that holds no text, without reading the rest again.
    pub(crate) fn append<T: Typed>(&mut self, added: &[T]) -> Result<()> {
        let table = &T::TABLE;
        let (heading, count) = (format!("\n[[{}]]\n", table.name), self.values.of(table).len());
        let written = |one: &T| {
            let stated = table.keys.iter().zip(one.values()).filter(|(key, value)| *value != key.default_value());
            stated.fold(heading.clone(), |text, (key, value)| {
                text + &format!("{} = {value}\n", key.name).replace("NaN", "nan")
            })
        };
        let text: String = added.iter().map(written).collect();
        if count > 0 && !self.text.contains(&heading) {
            // An inline array cannot be added to by text.
            self.edit(table.name, |document| {
                edit::repeats(document, table);
                Ok(())
            })?;
        }
        self.values.append(table, &text).map_err(|cause| Error::input(table.path_of(count), cause))?;
        self.text += &text;
        Ok(())
    }

    /// Adds one of a repeated table that holds no text, before the occurrence at `index`.
    #[cfg(feature = "app")]
    pub(crate) fn insert<T: Typed>(&mut self, index: usize, added: &T) -> Result<()> {
        let stated = T::TABLE.keys.iter().zip(added.values()).filter(|(key, value)| *value != key.default_value());
        let text: String = stated.map(|(key, value)| format!("{} = {value}\n", key.name)).collect();
        self.edit(T::TABLE.name, |document| edit::insert(document, &T::TABLE, index, &text))
    }

    /// Where the picture named by `sky.file` is.
    #[cfg(any(feature = "render", test))]
    pub(crate) fn sky_file(&self) -> Option<PathBuf> {
        self.file_named(&self.values.one::<tables::Sky>().file)
    }

    /// Where the heights named by `terrain.file` are.
    pub(crate) fn terrain_file(&self) -> Option<PathBuf> {
        self.file_named(&self.values.all::<Terrain>().next()?.file)
    }

    /// Each key that names a file, where that file is, and the key's value.
    pub(crate) fn files(&self) -> Vec<(String, PathBuf, String)> {
        let mut files = Vec::new();
        for (table, slot) in
            TABLES.into_iter().filter_map(|table| Some((table, table.keys.iter().position(|key| key.name == "file")?)))
        {
            for (index, name) in self.values.of(table).iter().map(|values| values[slot].to_string()).enumerate() {
                files.extend(self.file_named(&name).map(|file| (format!("{}.file", table.path_of(index)), file, name)));
            }
        }
        files
    }

    pub(crate) fn file_named(&self, file: &str) -> Option<PathBuf> {
        (!file.is_empty()).then(|| files::named_in(&self.folder, file))
    }

    fn parse(text: String, source: &str, folder: &Path) -> Result<Self> {
        match Values::read(&text) {
            Ok(values) => Ok(Self { text, folder: folder.to_owned(), values }),
            Err(fault) => {
                let line =
                    fault.span.map(|span| text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1);
                Err(Error::input(line.map_or(source.to_owned(), |line| format!("{source}:{line}")), fault.cause))
            }
        }
    }

    fn edit(
        &mut self,
        place: &str,
        change: impl FnOnce(&mut DocumentMut) -> std::result::Result<(), String>,
    ) -> Result<()> {
        let (head, rest) = comments::split_head(&self.text);
        let mut document: DocumentMut = rest.parse().expect("the text was checked");
        change(&mut document).map_err(|cause| Error::input(place, cause))?;
        let text = format!("{}{document}", head.replace('\r', ""));
        self.values = Values::read(&text).map_err(|fault| Error::input(place, fault.cause))?;
        self.text = text;
        Ok(())
    }
}
