//! The product as its users meet it. One binary, because each one costs a link.

#![cfg(feature = "app")]

mod aboard;
mod buoy;
mod commands;
mod examples;
mod gauges;
mod lens;
mod loops;
#[cfg(target_os = "linux")]
mod outputs;
mod pictures;
mod same_bytes;
mod shots;
mod validation;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::{Command, Output};

const WATERLINE: &str = env!("CARGO_BIN_EXE_waterline");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `arguments` are split at spaces.
fn waterline(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(WATERLINE);
    command.env("WATERLINE_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/bakes"));
    command.current_dir(folder).args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}{}", String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Asserts that a command ends with `code`, says `expected`, and prints no result.
#[track_caller]
fn assert_fails(command: &mut Command, code: i32, expected: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(
        status.code() == Some(code) && message.contains(expected) && stdout.is_empty(),
        "{command:?}: {status}: {message}"
    );
}

#[track_caller]
fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&printed(command)).unwrap()
}
