//! Keeping Ctrl-C and `kill` from ending the process while a file's copy is half made.
//!
//! No handler is installed. The signals are blocked, and one thread waits for them. When no write
//! is under way it raises the signal again, which then does whatever it would have done: end the
//! process with the usual status, or under `nohup`, nothing.

use std::sync::{PoisonError, RwLock};

/// Each write holds a share, and a signal waits for the whole.
static WRITES: RwLock<()> = RwLock::new(());

/// Runs `write` to its end before a signal takes effect. Call it within [`deferring`].
pub fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _share = WRITES.read().unwrap_or_else(PoisonError::into_inner);
    write()
}

/// Runs `work`, whose threads must all start inside it, as they inherit what is blocked.
#[cfg(unix)]
pub fn deferring<T>(work: impl FnOnce() -> T) -> T {
    use std::sync::OnceLock;

    use nix::sys::signal::{SigSet, SigmaskHow, Signal, raise};

    static HAS_WAITER: OnceLock<bool> = OnceLock::new();

    let endings =
        SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT]);
    let pass_on = move || {
        while let Ok(signal) = endings.wait() {
            let _whole = WRITES.write().unwrap_or_else(PoisonError::into_inner);
            _ = raise(signal);
            _ = endings.thread_unblock();
            _ = endings.thread_block();
        }
    };
    let Ok(before) = endings.thread_swap_mask(SigmaskHow::SIG_BLOCK) else { return work() };
    if !HAS_WAITER.get_or_init(|| std::thread::Builder::new().spawn(pass_on).is_ok()) {
        // With no thread to wait for them, the signals must not stay blocked.
        _ = before.thread_set_mask();
    }
    let outcome = work();
    _ = before.thread_set_mask();
    outcome
}

#[cfg(not(unix))]
pub fn deferring<T>(work: impl FnOnce() -> T) -> T {
    work()
}
