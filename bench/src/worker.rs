//! A parser in a process of its own: `python/worker.py`, or this program with `--worker`.
//!
//! A worker reads the files named in its arguments, then answers each line of input with a line:
//!
//! - `time`: the nanoseconds taken to parse and drop each file, or `refused` if a limit stops it.
//! - `peak`: the process's peak resident memory in KiB, after parsing the first file.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use crate::race::timed;
use crate::{Result, parsers, tools};

/// How long an answer may take. A quadratic parser would need hours for the largest inputs.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Worker {
    process: Child,
    requests: ChildStdin,
    answers: Receiver<String>,
}

impl Worker {
    /// The Rust parsers take exactly one file.
    pub fn start(parser: &str, files: &[PathBuf]) -> Result<Worker> {
        let (program, script) = match parser {
            "tureen" | "scraper" => (env::current_exe()?, "--worker".into()),
            _ => (tools::python()?, tools::in_bench("python/worker.py")),
        };
        Worker::spawn(Command::new(program).arg(script).arg(parser).args(files))
    }

    pub fn spawn(command: &mut Command) -> Result<Worker> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = process.stdin.take().expect("stdin is piped");
        let lines = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || lines.map_while(io::Result::ok).try_for_each(|it| sender.send(it)));
        Ok(Worker { process, requests, answers })
    }

    pub fn time(&mut self) -> Result<Vec<Duration>> {
        let answer = self.ask("time")?;
        let times = answer.split(' ').map(|it| it.parse().map(Duration::from_nanos).ok());
        Ok(times.collect::<Option<_>>().ok_or(answer)?)
    }

    pub fn peak_bytes(&mut self) -> Result<f64> {
        Ok(self.ask("peak")?.parse::<f64>()? * 1024.0)
    }

    fn ask(&mut self, request: &str) -> Result<String> {
        writeln!(self.requests, "{request}")?;
        self.answers.recv_timeout(PATIENCE).map_err(|error| match error {
            RecvTimeoutError::Timeout => format!("over {PATIENCE:?}").into(),
            RecvTimeoutError::Disconnected => "crashed".into(),
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // A worker that is idle ends with its input, but one that timed out would run on.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The worker's side, for the Rust parsers.
pub fn serve(parser: &str, path: &str) -> Result {
    for request in io::stdin().lines() {
        let bytes = fs::read(path)?;
        let time = match parser {
            "tureen" => timed(|| parsers::tureen(bytes)),
            _ => timed(|| parsers::scraper(&bytes)),
        };
        match time {
            Err(_) => println!("refused"),
            Ok(time) if request? == "time" => println!("{}", time.as_nanos()),
            Ok(_) => println!("{}", peak_kibibytes()?),
        }
    }
    Ok(())
}

/// `getrusage` would not do: its peak carries over from the parent process.
fn peak_kibibytes() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    Ok(words.nth(1).ok_or("no VmHWM in /proc/self/status")?.parse()?)
}
