//! The `tureen` command. It is a library only so that the Python and npm packages can run it too.

#[cfg(target_os = "unknown")]
mod check_and_fmt;
mod commands;
mod help;
mod input;
mod json;
mod out_dir;
mod outcome;
mod pipeline;
mod progress;
mod rewrite;
mod terminal;

use std::ffi::OsString;

use clap::Parser;
use tureen::project::system::io::{self, Write};

#[cfg(target_os = "unknown")]
pub use crate::check_and_fmt::run_check_or_fmt;
use crate::outcome::{Failure, Result};

/// Query, edit, check and format HTML, with a browser's tree and exact positions in the source.
#[derive(Parser)]
#[command(name = "tureen", version, max_term_width = 100)]
#[command(after_help = "Examples:\n  tureen select 'a[href]' -a href site/\n  \
    tureen markdown --main page.html\n  tureen check site/\n\n\
    `tureen COMMAND --help` has a command's flags and examples.\n\
    Exit status: 0 fine, 1 the answer is no, 2 bad usage, unreadable input or a limit.")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, which starts with the program's name, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // A console of Windows prints the codes for colour unless it is asked to obey them.
    _ = anstyle_query::windows::enable_ansi_colors();
    let arguments = Vec::from_iter(arguments);
    let outcome = match Arguments::try_parse_from(&arguments) {
        Ok(arguments) => arguments.command.run(),
        Err(usage) => {
            let usage = help::improve(usage, &arguments);
            _ = usage.print();
            Ok(if usage.use_stderr() { 2 } else { 0 })
        }
    };
    exit_status(outcome)
}

fn exit_status(outcome: Result<u8>) -> u8 {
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

/// As [`run`], given the words that start this program again, and then its arguments. A page that
/// may need more memory than there is can then be tried in a second process.
pub fn run_launched_by(launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    if !launcher.is_empty() {
        input::set_command_line([&launcher[..], &arguments].concat());
    }
    run(std::iter::once("tureen".into()).chain(arguments))
}
