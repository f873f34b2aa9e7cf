//! Trying the command on one page in a second process, to see whether the memory is enough.
//!
//! That process has the same command line. It takes the page from standard input, its output is
//! thrown away, and it cannot open files, so it changes nothing.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The variables that tell a process that it is a trial: the page's name, its length, and the
/// memory that may be taken beside the page's own bytes.
const NAME: &str = "TUREEN_TRIAL_NAME";
const LENGTH: &str = "TUREEN_TRIAL_LENGTH";
const BUDGET: &str = "TUREEN_TRIAL_BUDGET";

static COMMAND_LINE: OnceLock<Vec<OsString>> = OnceLock::new();

/// Notes the program and the arguments that start this run again. Without them nothing is tried.
pub fn set_command_line(command_line: Vec<OsString>) {
    _ = COMMAND_LINE.set(command_line);
}

/// Whether the work on `page` is known to need more than `free` bytes.
pub fn runs_out(name: &Path, page: &[u8], free: u64) -> bool {
    let Some([program, arguments @ ..]) = COMMAND_LINE.get().map(Vec::as_slice) else {
        return false;
    };
    // The other jobs go on meanwhile, and two heaps are never laid out quite alike.
    let budget = free - free / 8;
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command.env(NAME, name).env(LENGTH, page.len().to_string()).env(BUDGET, budget.to_string());
    let Ok(mut child) = command.env("RUST_BACKTRACE", "0").spawn() else { return false };
    // If it has died, its status says so.
    _ = child.stdin.take().map(|mut input| input.write_all(page));
    child.wait().is_ok_and(was_out_of_memory)
}

/// A failed allocation aborts, and the kernel kills.
#[cfg(target_os = "linux")]
fn was_out_of_memory(status: std::process::ExitStatus) -> bool {
    use nix::sys::signal::Signal;
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    [Signal::SIGABRT, Signal::SIGKILL].iter().any(|&it| signal == Some(it as i32))
}

#[cfg(not(target_os = "linux"))]
fn was_out_of_memory(_: std::process::ExitStatus) -> bool {
    false
}

/// What this process was started to try, if it is a trial.
pub struct Trial {
    pub name: PathBuf,
    length: usize,
    budget: u64,
}

impl Trial {
    pub fn asked() -> Option<Trial> {
        Some(Trial {
            name: std::env::var_os(NAME)?.into(),
            length: std::env::var(LENGTH).ok()?.parse().ok()?,
            budget: std::env::var(BUDGET).ok()?.parse().ok()?,
        })
    }

    /// Reads the page. From then on, memory is limited and no file can be opened.
    pub fn start(&self) -> io::Result<Vec<u8>> {
        let mut page = vec![0; self.length];
        io::stdin().read_exact(&mut page)?;
        confine(self.budget).map(|()| page)
    }
}

#[cfg(target_os = "linux")]
#[allow(clippy::useless_conversion, reason = "a limit is 32 bits wide on some targets")]
fn confine(budget: u64) -> io::Result<()> {
    use nix::sys::resource::{Resource, getrlimit, setrlimit};

    let taken = super::free::taken().ok_or(io::ErrorKind::Unsupported)?;
    let limits = [
        (Resource::RLIMIT_AS, taken + budget),
        (Resource::RLIMIT_CORE, 0),
        (Resource::RLIMIT_NOFILE, 0),
    ];
    for (resource, limit) in limits {
        let (soft, hard) = getrlimit(resource)?;
        setrlimit(resource, soft.min(limit.try_into().unwrap_or(soft)), hard)?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn confine(_budget: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
