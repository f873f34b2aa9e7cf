//! Making `os.fork()` safe while other threads are at work in tureen.
//!
//! A child has only the thread that forked. If another was filling a cache just then, the child
//! would wait for it for ever. So a fork first waits for the work that runs without the GIL, and
//! until it is over, new work keeps the GIL.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Both only rise while the GIL is held, so no work starts unseen by a fork.
static WORKING: AtomicUsize = AtomicUsize::new(0);
static FORKING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This thread's share of [`WORKING`]. It may fork from a callback, and must not await itself.
    static OWN_WORK: Cell<usize> = const { Cell::new(0) };
}

struct Working;

impl Drop for Working {
    fn drop(&mut self) {
        OWN_WORK.set(OWN_WORK.get() - 1);
        WORKING.fetch_sub(1, SeqCst);
    }
}

/// Runs `work` without the GIL, and never while the process forks.
pub fn detach<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    if FORKING.load(SeqCst) > 0 {
        return work();
    }
    WORKING.fetch_add(1, SeqCst);
    OWN_WORK.set(OWN_WORK.get() + 1);
    py.detach(|| {
        let _working = Working;
        work()
    })
}

#[pyfunction]
fn before(py: Python<'_>) {
    FORKING.fetch_add(1, SeqCst);
    while WORKING.load(SeqCst) > OWN_WORK.get() {
        // The work may need the GIL for a callback.
        py.detach(|| std::thread::sleep(Duration::from_micros(200)));
    }
}

#[pyfunction]
fn after_in_parent() {
    // If tureen is imported while another thread forks, `before` has not run.
    FORKING.store(FORKING.load(SeqCst).saturating_sub(1), SeqCst);
}

#[pyfunction]
fn after_in_child() {
    FORKING.store(0, SeqCst);
}

pub fn register(py: Python<'_>) -> PyResult<()> {
    let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let hooks = PyDict::new(py);
    hooks.set_item("before", wrap_pyfunction!(before, py)?)?;
    hooks.set_item("after_in_parent", wrap_pyfunction!(after_in_parent, py)?)?;
    hooks.set_item("after_in_child", wrap_pyfunction!(after_in_child, py)?)?;
    register.call((), Some(&hooks)).map(drop)
}
