//! The `tureen` command.

mod commands;
mod input;
mod json;
mod outcome;
mod pipeline;
mod progress;
mod rewrite;
mod settings;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::outcome::Failure;

/// Query HTML with the tree that a browser builds, and exact positions in the source.
#[derive(Parser)]
#[command(name = "tureen", version, max_term_width = 100)]
#[command(after_help = "Example:\n  tureen select 'a[href]' -a href site/\n\n\
    Exit status: 0 fine, 1 the answer is no, 2 bad usage, unreadable input or a limit.")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(status) => ExitCode::from(status),
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            _ = writeln!(std::io::stderr(), "tureen: {failure}");
            ExitCode::from(2)
        }
    }
}
