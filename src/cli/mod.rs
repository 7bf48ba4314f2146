//! The command line. It is public only so that the binary can call it.

mod arguments;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod bakes;
mod bench;
#[cfg(feature = "render")]
mod export;
#[cfg(all(feature = "render", not(target_family = "wasm")))]
mod ffmpeg;
#[cfg(feature = "render")]
mod film;
mod import;
#[cfg(all(feature = "bodies", feature = "render"))]
mod labels;
#[cfg(feature = "render")]
mod looping;
#[cfg(feature = "app")]
pub(crate) mod making;
mod output;
#[cfg(feature = "render")]
mod parity;
#[cfg(feature = "render")]
mod passes;
#[cfg(feature = "render")]
pub(crate) mod picture_file;
mod presets;
#[cfg(feature = "bodies")]
mod rao;
#[cfg(feature = "render")]
mod render;
#[cfg(feature = "render")]
mod runner;
mod sample;
#[cfg(feature = "render")]
mod scene;
mod schema;
#[cfg(feature = "render")]
mod sequence;
#[cfg(feature = "render")]
mod side_files;
#[cfg(not(target_family = "wasm"))]
mod signals;
#[cfg(feature = "bodies")]
mod simulate;
mod stats;
mod stats_at;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::ErrorKind;
use output::Stop;

const CONVENTIONS: &str = "\
Units are metres, seconds and degrees. +x is east, +y up and +z south. Bearings run clockwise from north.
Exit status: 0 done, 1 a check or the machine failed, 2 bad input.";

/// An ocean whose CPU knows the height that the GPU draws.
#[derive(Parser)]
#[command(name = "waterline", version, after_help = CONVENTIONS, args_conflicts_with_subcommands = true)]
#[cfg_attr(
    feature = "app",
    command(about = "An ocean whose CPU knows the height that the GPU draws. With no command, it opens the viewer.")
)]
#[cfg_attr(not(feature = "app"), command(arg_required_else_help = true))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(all(feature = "app", not(target_family = "wasm")))]
    #[command(flatten)]
    view: view::Arguments,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "render")]
    Render(render::Arguments),
    #[cfg(feature = "render")]
    Export(export::Arguments),
    Sample(sample::Arguments),
    Stats(stats::Arguments),
    #[cfg(feature = "render")]
    Parity(parity::Arguments),
    #[cfg(feature = "bodies")]
    Simulate(simulate::Arguments),
    #[cfg(feature = "bodies")]
    Rao(rao::Arguments),
    Bench(bench::Arguments),
    Presets(presets::Arguments),
    Import(import::Arguments),
    /// Prints the presets' JSON Schema, for editors
    Schema,
    /// Prints a script with which a shell completes the commands
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments ask for.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    #[cfg(not(target_family = "wasm"))]
    signals::watch();
    let outcome = match cli.command {
        #[cfg(feature = "render")]
        Some(Command::Render(arguments)) => {
            pollster::block_on(render::run(&arguments, &runner::Terminal::new("rendering"))).map_err(Stop)
        }
        #[cfg(feature = "render")]
        Some(Command::Export(arguments)) => {
            pollster::block_on(export::run(&arguments, &runner::Terminal::new("exporting"))).map_err(Stop)
        }
        Some(Command::Sample(arguments)) => sample::run(&arguments),
        Some(Command::Stats(arguments)) => stats::run(&arguments),
        #[cfg(feature = "render")]
        Some(Command::Parity(arguments)) => parity::run(&arguments),
        #[cfg(feature = "bodies")]
        Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        #[cfg(feature = "bodies")]
        Some(Command::Rao(arguments)) => rao::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Presets(arguments)) => presets::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Schema) => schema::run(),
        Some(Command::Completions { shell }) => {
            // The crate would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "waterline", &mut script);
            output::print(String::from_utf8_lossy(&script))
        }
        #[cfg(all(feature = "app", not(target_family = "wasm")))]
        None => view::run(&cli.view),
        #[cfg(any(not(feature = "app"), target_family = "wasm"))]
        None => Err(crate::Error::input("waterline", "this build has no viewer, so it needs a command").into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As `head` does when it has seen enough.
        Err(Stop(error)) if error.kind() == ErrorKind::ClosedPipe => ExitCode::SUCCESS,
        Err(Stop(error)) => {
            output::tell(format_args!("error: {error}"));
            ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
        }
    }
}
