//! The `tureen` command. It is a library only so that the Python package can run it too.

mod commands;
mod input;
mod json;
mod outcome;
mod pipeline;
mod progress;
mod rewrite;
mod settings;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use crate::outcome::Failure;

/// Query, edit, check and format HTML, with the tree that a browser builds, and exact positions in the source.
#[derive(Parser)]
#[command(name = "tureen", version, max_term_width = 100)]
#[command(after_help = "Example:\n  tureen select 'a[href]' -a href site/\n\n\
    Exit status: 0 fine, 1 the answer is no, 2 bad usage, unreadable input or a limit.")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, which starts with the program's name, and returns the exit status.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command.run(),
        Err(usage) => {
            _ = usage.print();
            Ok(if usage.use_stderr() { 2 } else { 0 })
        }
    };
    // Only a Rust `main` flushes on its way out.
    _ = io::stdout().flush();
    match outcome {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(failure) => {
            _ = writeln!(io::stderr(), "tureen: {failure}");
            2
        }
    }
}
