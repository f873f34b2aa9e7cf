//! How the work on a file, or a whole run, turns out.

use std::{fmt, io};

use tureen::project;

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub enum Failure {
    /// For one file, the run goes on with the others.
    Message(String),
    /// The same, with a cause that many files may share. It is said once, without a file's name.
    Shared(String),
    /// Standard output cannot be written, which ends the run.
    Output(io::Error),
}

impl Failure {
    pub fn new(cause: impl fmt::Display) -> Failure {
        Failure::Message(cause.to_string())
    }

    pub fn shared(cause: impl fmt::Display) -> Failure {
        Failure::Shared(cause.to_string())
    }

    /// For an error that is not about standard output.
    pub fn from_system(error: io::Error) -> Failure {
        project::Error::Io(error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<tureen::Error> for Failure {
    fn from(error: tureen::Error) -> Failure {
        match error {
            tureen::Error::TooLarge { .. } => Failure::new(format!("{error}; see --max-size")),
            _ => Failure::new(error),
        }
    }
}

impl From<project::Error> for Failure {
    fn from(error: project::Error) -> Failure {
        match error {
            project::Error::Parse(error) => error.into(),
            project::Error::Selector(text, error) => crate::commands::point_at(&error, &text),
            project::Error::Unsupported(_) => {
                Failure::new(format!("{error}; if it is something else, say so with --dialect"))
            }
            project::Error::OutsideRoot => Failure::new("it is outside --root"),
            project::Error::NoSite => {
                Failure::new("--broken needs a site: name its folder, or add --root")
            }
            _ => Failure::new(error),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Message(message) | Failure::Shared(message) => f.write_str(message),
            Failure::Output(error) => {
                let cause = Failure::from_system(io::Error::other(error.to_string()));
                write!(f, "cannot write the output: {cause}")
            }
        }
    }
}

/// For output that comes when the exit status is known: a closed pipe must not change that.
pub fn unless_closed(printed: std::result::Result<(), impl Into<Failure>>) -> Result {
    match printed.map_err(Into::into) {
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What the files of a run add up to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The files in which the command found what it looks for.
    pub found: usize,
    pub failed: usize,
    /// Whether the run ended early because its output was closed, so that counts are not whole.
    pub is_cut_short: bool,
}

impl Totals {
    /// The exit status, given whether the command's answer is yes.
    pub fn status(self, is_yes: bool) -> u8 {
        if self.failed > 0 { 2 } else { u8::from(!is_yes) }
    }
}
