//! How the work on a file, or a whole run, turns out.

use std::{fmt, io};

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub enum Failure {
    /// For one file, the run goes on with the others.
    Message(String),
    /// Standard output cannot be written, which ends the run.
    Output(io::Error),
}

impl Failure {
    pub fn new(cause: impl fmt::Display) -> Failure {
        Failure::Message(cause.to_string())
    }

    /// For an error that is not about standard output.
    pub fn from_system(error: &io::Error) -> Failure {
        let message = error.to_string();
        Failure::new(message.split(" (os error").next().unwrap_or(&message))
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

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Message(message) => f.write_str(message),
            Failure::Output(error) => {
                write!(f, "cannot write the output: {}", Failure::from_system(error))
            }
        }
    }
}

/// What the files of a run add up to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The files in which the command found what it looks for.
    pub found: usize,
    pub failed: usize,
}

impl Totals {
    /// The exit status, given whether the command's answer is yes.
    pub fn status(self, is_yes: bool) -> u8 {
        if self.failed > 0 { 2 } else { u8::from(!is_yes) }
    }
}
