//! The progress bar and the summary of a long run. A short run pays for neither.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use tureen::project::system::Instant;
use tureen::project::system::io::{self, IsTerminal, Write};

use crate::outcome::counted;

const BAR_DELAY: Duration = Duration::from_secs(1);
/// Off a terminal, the amount of work makes a run long, so that scripts see the same each time.
const LONG_RECORDS: u64 = 1000;
const LONG_BYTES: u64 = 100_000_000;

/// The bar draws through `std`, which has no terminal in WebAssembly.
const HAS_BAR: bool = !cfg!(target_os = "unknown");

/// There is one terminal, and all that prints to it has to step around the bar.
static BAR: OnceLock<ProgressBar> = OnceLock::new();
static IS_OUTPUT_SHOWN: AtomicBool = AtomicBool::new(false);

pub struct Progress<'a> {
    start: Instant,
    is_on_terminal: bool,
    /// The size of all the input, if it can be known. It is asked only when the bar appears.
    total_bytes: &'a (dyn Fn() -> Option<u64> + Sync),
    bytes: AtomicU64,
    pages: AtomicU64,
    records: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn new(total_bytes: &'a (dyn Fn() -> Option<u64> + Sync)) -> Progress<'a> {
        Progress {
            start: Instant::now(),
            is_on_terminal: io::stderr().is_terminal(),
            total_bytes,
            bytes: AtomicU64::new(0),
            pages: AtomicU64::new(0),
            records: AtomicU64::new(0),
        }
    }

    pub fn add_page(&self, is_record: bool) {
        self.pages.fetch_add(1, Relaxed);
        self.records.fetch_add(is_record.into(), Relaxed);
    }

    pub fn add_bytes(&self, bytes: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
        if HAS_BAR && self.is_on_terminal && self.start.elapsed() >= BAR_DELAY {
            BAR.get_or_init(|| self.new_bar()).set_position(self.bytes.load(Relaxed));
        }
    }

    fn new_bar(&self) -> ProgressBar {
        IS_OUTPUT_SHOWN.store(io::stdout().is_terminal(), Relaxed);
        let total = (self.total_bytes)();
        let template = match total {
            Some(_) => "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left",
            None => "{spinner} {bytes}, {bytes_per_sec}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        // What was read before the bar appeared must not count as read in an instant.
        bar.set_position(self.bytes.load(Relaxed));
        bar.reset_eta();
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar
    }

    /// Takes the bar away. If the run went to its end, `failed` counts its errors.
    pub fn finish(&self, failed: Option<usize>) {
        let bar = bar().inspect(|bar| bar.finish_and_clear());
        let bytes = self.bytes.load(Relaxed);
        let is_long =
            bar.is_some() || self.records.load(Relaxed) >= LONG_RECORDS || bytes >= LONG_BYTES;
        let Some(failed) = failed.filter(|_| is_long) else { return };
        let seconds = self.start.elapsed().as_secs_f64();
        _ = writeln!(
            io::stderr(),
            "tureen: read {} from {} in {seconds:.1} s ({}/s); {}",
            counted(self.pages.load(Relaxed) as usize, "page"),
            HumanBytes(bytes),
            HumanBytes((bytes as f64 / seconds) as u64),
            counted(failed, "error"),
        );
    }
}

fn bar() -> Option<&'static ProgressBar> {
    if HAS_BAR { BAR.get() } else { None }
}

/// Runs `print` with the bar out of the way, if what it prints will show beside it.
pub fn make_way<T>(has_stdout: bool, has_stderr: bool, print: impl FnOnce() -> T) -> T {
    match bar() {
        Some(bar) if has_stderr || has_stdout && IS_OUTPUT_SHOWN.load(Relaxed) => {
            bar.suspend(print)
        }
        _ => print(),
    }
}
