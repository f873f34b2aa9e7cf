//! Working on many inputs at once, with output in the order of the inputs.
//!
//! Each job writes to a buffer. A job that ends before its turn parks the buffer, and one that
//! fills its buffer waits for its turn and then streams, so memory does not grow with the output.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::outcome::{Failure, Result, Totals};
use crate::terminal::shown;

const BUFFER_BYTES: usize = 1 << 20;
const PARKED_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Printed {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Printed {
    fn release(&mut self) -> io::Result<()> {
        crate::progress::make_way(!self.stdout.is_empty(), !self.stderr.is_empty(), || {
            let mut stdout = io::stdout().lock();
            stdout.write_all(&self.stdout)?;
            stdout.flush()?;
            _ = io::stderr().write_all(&self.stderr);
            io::Result::Ok(())
        })?;
        self.stdout.clear();
        self.stderr.clear();
        Ok(())
    }

    fn size(&self) -> usize {
        size_of::<Printed>() + self.stdout.capacity() + self.stderr.capacity()
    }
}

#[derive(Default)]
struct Progress {
    turn: usize,
    parked: BTreeMap<usize, Printed>,
    parked_bytes: usize,
    totals: Totals,
    /// Why the run ends early.
    stopped: Option<io::Error>,
}

#[derive(Default)]
struct Queue {
    progress: Mutex<Progress>,
    moved: Condvar,
}

impl Queue {
    fn wait_until(&self, ready: impl Fn(&Progress) -> bool) -> MutexGuard<'_, Progress> {
        let progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let waits = |progress: &mut Progress| progress.stopped.is_none() && !ready(progress);
        self.moved.wait_while(progress, waits).unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self, error: io::Error) {
        self.wait_until(|_| true).stopped.get_or_insert(error);
        self.moved.notify_all();
    }

    fn finish(&self, index: usize, printed: Printed, totals: Totals) -> io::Result<()> {
        let mut progress = self.wait_until(|it| it.turn == index || it.parked_bytes < PARKED_BYTES);
        if progress.stopped.is_some() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let progress = &mut *progress;
        progress.totals.found += totals.found;
        progress.totals.failed += totals.failed;
        progress.parked_bytes += printed.size();
        progress.parked.insert(index, printed);
        while let Some(mut due) = progress.parked.remove(&progress.turn) {
            progress.parked_bytes -= due.size();
            progress.turn += 1;
            due.release()?;
        }
        self.moved.notify_all();
        Ok(())
    }
}

/// Keeps the other jobs from waiting for ever for one that panics.
struct StopOnPanic<'q>(&'q Queue);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(io::ErrorKind::Interrupted.into());
        }
    }
}

/// Where one job prints.
pub struct Output<'q> {
    queue: &'q Queue,
    index: usize,
    printed: Printed,
    failed: usize,
}

impl Output<'_> {
    /// Prints a line about an input on standard error.
    pub fn note(&mut self, input: impl Display, message: impl Display) {
        _ = writeln!(self.printed.stderr, "tureen: {}", shown(&format!("{input}: {message}")));
    }

    /// What goes to standard error in this job's turn.
    pub fn stderr(&mut self) -> &mut impl Write {
        &mut self.printed.stderr
    }

    /// Notes and counts an input's failure. Only a failure to print is passed on.
    pub fn report(&mut self, input: impl Display, outcome: Result<bool>) -> io::Result<bool> {
        match outcome {
            Ok(found) => Ok(found),
            Err(Failure::Output(error)) => Err(error),
            Err(failure) => {
                self.note(input, failure);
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
        self.printed.stdout.extend_from_slice(bytes);
        if self.printed.stdout.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.queue.wait_until(|progress| progress.turn == self.index).stopped.is_some() {
            return Err(io::Error::other("the run has stopped"));
        }
        self.printed.release()
    }
}

/// Runs `work` on each input. It tells whether it found what the command looks for. An error
/// from it ends the run, so one about a single input belongs in [`Output::report`].
pub fn run<I>(
    inputs: impl Iterator<Item = I> + Send,
    jobs: usize,
    work: impl Fn(I, &mut Output<'_>) -> io::Result<bool> + Sync,
) -> Result<Totals> {
    let queue = Queue::default();
    let inputs = Mutex::new(inputs.enumerate());
    let take = || inputs.lock().ok()?.next();
    let work_on = |index, input: I| {
        let mut output = Output { queue: &queue, index, printed: Printed::default(), failed: 0 };
        let found = work(input, &mut output)?.into();
        queue.finish(index, output.printed, Totals { found, failed: output.failed })
    };
    let worker = || {
        let _guard = StopOnPanic(&queue);
        let ended = std::iter::from_fn(take).try_for_each(|(index, input)| work_on(index, input));
        ended.unwrap_or_else(|error| queue.stop(error));
    };
    std::thread::scope(|scope| {
        // If the system has no more threads, those that did start do all the work.
        (1..jobs).all(|_| std::thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        worker();
    });
    let progress = queue.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    progress.stopped.map_or(Ok(progress.totals), |error| Err(error.into()))
}
