//! Makes a film by piping frames to ffmpeg.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;

use glam::UVec2;
use image::DynamicImage;

use super::sequence::Rate;
use super::signals::HELPER;
use crate::files::ledger::locked;

/// H.264 in BT.709, which every player shows. Since version 7.1, ffmpeg takes the colour tags from the frames, which
/// `setparams` marks; older ones take them from the options.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p,setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 -c:v libx264 -crf 16 -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4";

pub(super) struct Ffmpeg {
    pipe: Option<ChildStdin>,
    complaints: File,
}

impl Ffmpeg {
    pub fn start(path: &Path, size: UVec2, Rate(frames, seconds): Rate) -> io::Result<Self> {
        let input = format!(
            "-y -v error -f rawvideo -pix_fmt rgb24 -s {}x{} -framerate {frames}/{seconds} -i -",
            size.x, size.y
        );
        let (complaints, mut ffmpeg) = (tempfile::tempfile()?, Command::new("ffmpeg"));
        ffmpeg
            .args(input.split(' '))
            .args(ENCODING.split(' '))
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .stderr(complaints.try_clone()?);
        let missing = |cause| {
            io::Error::other(format!(
                "ffmpeg could not be run ({cause}). Install it, or write frames with -o frame-####.png"
            ))
        };
        Ok(Self { pipe: locked(&HELPER).insert(ffmpeg.spawn().map_err(missing)?).stdin.take(), complaints })
    }

    pub fn add(&mut self, frame: DynamicImage) -> io::Result<()> {
        self.pipe.as_mut().expect("it was piped").write_all(&frame.into_rgb8())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.pipe = None;
        let (status, mut message) = (wait_for_helper()?, String::new());
        self.complaints.rewind()?;
        (&self.complaints).take(500).read_to_string(&mut message)?;
        // Some versions report a full disk and still end with success.
        if status.success() && message.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("ffmpeg failed: {}", message.trim())))
    }
}

/// It must end before its draft is removed, or it could make that file again.
impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.pipe = None;
        let _ = wait_for_helper();
    }
}

/// Without holding the lock, which a signal needs.
fn wait_for_helper() -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = locked(&HELPER).as_mut().expect("it was started").try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
