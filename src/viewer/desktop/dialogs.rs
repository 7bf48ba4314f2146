//! The desktop's file dialogs, and the watch on files that other programs edit.

use std::path::PathBuf;
use std::time::Duration;

use crate::Error;
use crate::files::{self, Version};
use crate::viewer::State;
use crate::viewer::files::Done;
use crate::viewer::job::Job;
use crate::viewer::loading::versions_in;

const WATCHING_EVERY: Duration = Duration::from_millis(200);
/// A dialog that ends sooner than this was never shown.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

impl State {
    pub(in crate::viewer) fn show_dialog(&mut self, saves: bool) {
        let path = std::path::absolute(self.document.usual_path()).unwrap_or_default();
        let (dialog, start) =
            (rfd::AsyncFileDialog::new().set_directory(files::folder_of(&path)), std::time::Instant::now());
        let ended = move |file: Option<rfd::FileHandle>, chose: fn(PathBuf) -> Done| match file {
            None if start.elapsed() < QUICKEST_ANSWER => {
                Err(Error::machine("this desktop has no file dialog; install zenity, or type a path in the File tab"))
            }
            _ => Ok(file.map_or(Done::Nothing, |file| chose(file.path().to_owned()))),
        };
        let job = if saves {
            let answer = dialog
                .add_filter("Preset", &["toml"])
                .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                .save_file();
            Job::start(&self.context, move |_| async move { ended(answer.await, Done::ChoseToSave) })
        } else {
            let answer =
                dialog.set_title("Open a preset, or add a buoy record, tide table, terrain, sky or model").pick_file();
            Job::start(&self.context, move |_| async move { ended(answer.await, Done::ChoseToOpen) })
        };
        self.files.jobs.push(Some(job));
    }

    pub(in crate::viewer) fn watch_files(&mut self) {
        if Job::collect(&mut self.files.watcher).is_some() {
            match self.document.reload() {
                Ok(()) => self.build(),
                Err(error) => self.notice = Some(Err(error)),
            }
        }
        if self.files.watcher.is_none() {
            let watched: Vec<Version> =
                self.document.seen.iter().cloned().chain(versions_in(&self.document.preset)).collect();
            self.files.watcher = (!watched.is_empty()).then(|| {
                Job::start(&self.context, move |progress| async move {
                    while progress.is_wanted() && watched.iter().all(|file| *file == Version::of(file.path.clone())) {
                        std::thread::sleep(WATCHING_EVERY);
                    }
                    // An editor may not have finished writing.
                    std::thread::sleep(WATCHING_EVERY);
                    Ok(())
                })
            });
        }
    }
}
