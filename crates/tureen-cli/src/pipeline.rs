//! Working on many inputs at once, with output in the order of the inputs.
//!
//! Each job writes to a buffer. A job that ends before its turn parks the buffer, and one that
//! fills its buffer waits for its turn and then streams, so memory does not grow with the output.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tureen::project::report::printable;
use tureen::project::system::io;

use crate::outcome::{Failure, Result, Totals};
use crate::terminal::Screen;

const BUFFER_BYTES: usize = 1 << 20;
const PARKED_BYTES: usize = 16 << 20;

/// What a run does once standard output cannot be written, as when `head` has had enough.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum IfOutputFails {
    /// The output is all that the run is for.
    #[default]
    Stop,
    /// It goes on until a file is found or fails, as the exit status is an answer too.
    StopAtAnswer,
    /// It goes on to its end, as it writes files.
    Finish,
}

#[derive(Default)]
struct Printed {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    /// Lines for standard error that other jobs may have too.
    shared_notes: Vec<String>,
}

impl Printed {
    fn size(&self) -> usize {
        let notes: usize = self.shared_notes.iter().map(String::capacity).sum();
        size_of::<Printed>() + self.stdout.capacity() + self.stderr.capacity() + notes
    }
}

/// The two streams, which only the job whose turn it is may use.
#[derive(Default)]
struct Streams {
    noted: HashSet<String>,
    /// Why standard output cannot be written.
    fault: Option<io::Error>,
}

impl Streams {
    fn release(&mut self, printed: &mut Printed) {
        for note in printed.shared_notes.drain(..) {
            if !self.noted.contains(&note) {
                _ = writeln!(printed.stderr, "tureen: {}", printable(&note));
                self.noted.insert(note);
            }
        }
        crate::progress::make_way(!printed.stdout.is_empty(), !printed.stderr.is_empty(), || {
            if self.fault.is_none() {
                let mut stdout = io::stdout().lock();
                self.fault = stdout.write_all(&printed.stdout).and_then(|()| stdout.flush()).err();
            }
            _ = io::stderr().write_all(&printed.stderr);
        });
        printed.stdout.clear();
        printed.stderr.clear();
    }
}

#[derive(Default)]
struct Progress {
    turn: usize,
    parked: BTreeMap<usize, Printed>,
    parked_bytes: usize,
    totals: Totals,
    is_stopped: bool,
}

#[derive(Default)]
struct Queue {
    progress: Mutex<Progress>,
    moved: Condvar,
    streams: Mutex<Streams>,
    if_output_fails: IfOutputFails,
}

impl Queue {
    fn wait_until(&self, ready: impl Fn(&Progress) -> bool) -> MutexGuard<'_, Progress> {
        let progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let waits = |progress: &mut Progress| !progress.is_stopped && !ready(progress);
        self.moved.wait_while(progress, waits).unwrap_or_else(PoisonError::into_inner)
    }

    fn streams(&self) -> MutexGuard<'_, Streams> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) {
        self.wait_until(|_| true).is_stopped = true;
        self.moved.notify_all();
    }

    /// Prints, and fails if the run should end because that is no longer possible.
    fn release(&self, printed: &mut Printed, has_answer: bool) -> io::Result<()> {
        let mut streams = self.streams();
        streams.release(printed);
        let would_stop = match self.if_output_fails {
            IfOutputFails::Stop => true,
            IfOutputFails::StopAtAnswer => has_answer,
            IfOutputFails::Finish => false,
        };
        if streams.fault.is_some() && would_stop { Err(stopped()) } else { Ok(()) }
    }

    fn finish(&self, index: usize, printed: Printed, totals: Totals) -> io::Result<()> {
        let mut progress = self.wait_until(|it| it.turn == index || it.parked_bytes < PARKED_BYTES);
        if progress.is_stopped {
            return Err(stopped());
        }
        let progress = &mut *progress;
        progress.totals.found += totals.found;
        progress.totals.failed += totals.failed;
        progress.parked_bytes += printed.size();
        progress.parked.insert(index, printed);
        while let Some(mut due) = progress.parked.remove(&progress.turn) {
            progress.parked_bytes -= due.size();
            progress.turn += 1;
            self.release(&mut due, progress.totals.found + progress.totals.failed > 0)?;
        }
        self.moved.notify_all();
        Ok(())
    }
}

fn stopped() -> io::Error {
    io::Error::other("the run has stopped")
}

/// Keeps the other jobs from waiting for ever for one that panics.
struct StopOnPanic<'q>(&'q Queue);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}

/// Where one job prints.
pub struct Output<'q> {
    queue: &'q Queue,
    index: usize,
    printed: Printed,
    /// What the bytes pass through, if they go to a terminal.
    screen: Option<Screen>,
    failed: usize,
}

impl Output<'_> {
    /// Prints a line about an input on standard error.
    pub fn note(&mut self, input: impl Display, message: impl Display) {
        _ = writeln!(self.printed.stderr, "tureen: {}", printable(&format!("{input}: {message}")));
    }

    /// Prints a line on standard error, unless the run has printed it already.
    pub fn note_once(&mut self, message: String) {
        if self.printed.shared_notes.last() != Some(&message) {
            self.printed.shared_notes.push(message);
        }
    }

    /// What goes to standard error in this job's turn.
    pub fn stderr(&mut self) -> &mut impl Write {
        &mut self.printed.stderr
    }

    /// Runs `print` with control characters let through to a terminal. This is for output that has
    /// colours of its own, and has made the page's text harmless itself.
    pub fn styled<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let screen = self.screen.take();
        let outcome = print(self);
        self.screen = screen;
        outcome
    }

    /// Waits until all the inputs before this one are done.
    pub fn wait_for_turn(&self) -> io::Result<()> {
        let progress = self.queue.wait_until(|progress| progress.turn == self.index);
        if progress.is_stopped { Err(stopped()) } else { Ok(()) }
    }

    /// Notes and counts an input's failure. Only a failure to print is passed on.
    pub fn report(&mut self, input: impl Display, outcome: Result<bool>) -> io::Result<bool> {
        match outcome {
            Ok(found) => Ok(found),
            Err(Failure::Output(error)) => Err(error),
            Err(failure) => {
                match failure {
                    Failure::Shared(message) => self.note_once(message),
                    _ => self.note(input, failure),
                }
                self.failed += 1;
                Ok(false)
            }
        }
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())?;
        self.write_all(b"\n")
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.screen {
            Some(screen) => screen.show(bytes, &mut self.printed.stdout),
            None => self.printed.stdout.extend_from_slice(bytes),
        }
        if self.printed.stdout.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.wait_for_turn()?;
        self.queue.release(&mut self.printed, false)
    }
}

/// Runs `work` on each input. It tells whether it found what the command looks for. An error
/// from it ends the run, so one about a single input belongs in [`Output::report`].
pub fn run<I>(
    inputs: impl Iterator<Item = I> + Send,
    jobs: usize,
    if_output_fails: IfOutputFails,
    work: impl Fn(I, &mut Output<'_>) -> io::Result<bool> + Sync,
) -> Result<Totals> {
    let queue = Queue { if_output_fails, ..Queue::default() };
    let screen = Screen::for_stdout();
    let inputs = Mutex::new(inputs.enumerate());
    let take = || inputs.lock().ok()?.next();
    let work_on = |index, input: I| {
        let (printed, screen) = (Printed::default(), screen.clone());
        let mut output = Output { queue: &queue, index, printed, screen, failed: 0 };
        let found = work(input, &mut output)?.into();
        if let Some(screen) = &mut output.screen {
            screen.finish(&mut output.printed.stdout);
        }
        queue.finish(
            index,
            output.printed,
            Totals { found, failed: output.failed, ..Totals::default() },
        )
    };
    let worker = || {
        let _guard = StopOnPanic(&queue);
        let ended = std::iter::from_fn(take).try_for_each(|(index, input)| work_on(index, input));
        if let Err(error) = ended {
            queue.streams().fault.get_or_insert(error);
            queue.stop();
        }
    };
    std::thread::scope(|scope| {
        // If the system has no more threads, those that did start do all the work.
        (1..jobs).all(|_| std::thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        worker();
    });
    let fault = queue.streams().fault.take();
    let progress = queue.wait_until(|_| true);
    let totals = Totals { is_cut_short: progress.is_stopped, ..progress.totals };
    let has_answer = if_output_fails != IfOutputFails::Stop || totals.failed > 0;
    match fault {
        Some(error) if !has_answer || error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error.into())
        }
        _ => Ok(totals),
    }
}
