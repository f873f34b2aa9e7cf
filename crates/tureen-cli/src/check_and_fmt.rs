//! The command of the npm package. It has two subcommands, and the linker drops the others.

use clap::Parser;
use tureen::project::system::io::{self, Write};

use crate::commands::check::Check;
use crate::commands::fmt::Fmt;
use crate::terminal::takes_colour;

/// Check and format HTML and its templates
#[derive(Parser)]
#[command(name = "tureen", version, max_term_width = 100)]
#[command(after_help = "Example:\n  tureen check site/\n\n\
    Exit status: 0 fine, 1 the answer is no, 2 bad usage, unreadable input or a limit.\n\
    The native program and the Python package have more commands, such as select and links.")]
enum Command {
    Check(Check),
    Fmt(Fmt),
}

/// As [`run`](crate::run), for `check` and `fmt` alone.
pub fn run_check_or_fmt(arguments: Vec<String>) -> u8 {
    crate::exit_status(match Command::try_parse_from(arguments) {
        Ok(Command::Check(command)) => command.run(),
        Ok(Command::Fmt(command)) => command.run(),
        Err(usage) => Ok(print_usage(&usage)),
    })
}

/// Returns the exit status.
fn print_usage(usage: &clap::Error) -> u8 {
    let (mut stream, status) =
        if usage.use_stderr() { (io::stderr(), 2) } else { (io::stdout(), 0) };
    let text = usage.render();
    let text = if takes_colour(&stream) { text.ansi().to_string() } else { text.to_string() };
    _ = stream.write_all(text.as_bytes());
    status
}
