//! The `waterline` command.

fn main() -> std::process::ExitCode {
    waterline::cli::run()
}
