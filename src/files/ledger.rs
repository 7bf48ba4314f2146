//! What this process has read and is writing. A command keeps its inputs here, so that it cannot
//! write over them, and a signal finds the drafts here.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// None in a program that uses the library, and in the viewer: both may save what they opened.
static INPUTS: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(None);
#[cfg(not(target_family = "wasm"))]
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, no file that is opened can be written.
#[cfg(feature = "cli")]
pub(crate) fn protect_inputs() {
    locked(&INPUTS).get_or_insert_default();
}

pub(crate) fn note_input(path: &Path) {
    if let Some(inputs) = locked(&INPUTS).as_mut() {
        inputs.insert(path.to_owned());
    }
}

/// What `look` opens does not count as an input.
#[cfg(feature = "cli")]
pub(crate) fn unnoted<T>(look: impl FnOnce() -> T) -> T {
    let inputs = locked(&INPUTS).clone();
    let seen = look();
    *locked(&INPUTS) = inputs;
    seen
}

/// The input that `path` is, by any name or link.
#[cfg(not(target_family = "wasm"))]
pub(super) fn input_at(path: &Path) -> Option<PathBuf> {
    // Comparing opens both, and opening a pipe would wait.
    let is_it =
        |input: &&PathBuf| path.is_file() && input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
    locked(&INPUTS).iter().flatten().find(is_it).cloned()
}

/// No draft is made or renamed while this is held.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    locked(&DRAFTS)
}
