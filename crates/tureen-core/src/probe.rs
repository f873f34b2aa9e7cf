//! Hooks for the crate's own tests. In any other build they compile to nothing.
//!
//! Loops whose length the input decides count their steps, so that tests can measure growth
//! without a clock. Each fast path and index has a plain twin, which tests can switch to.

#[cfg(test)]
use std::cell::Cell;

#[cfg(test)]
thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
    static ROUTE: Cell<Route> = const { Cell::new(Route::Tuned) };
}

/// Which of two equivalent implementations runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Route {
    /// Whichever is expected to be faster.
    #[cfg_attr(not(test), allow(dead_code))]
    Tuned,
    /// No fast path and no index.
    Plain,
    /// Every index, even on input too small to need it.
    Indexed,
}

#[inline(always)]
fn route() -> Route {
    #[cfg(test)]
    return ROUTE.get();
    #[cfg(not(test))]
    Route::Tuned
}

/// Whether fast paths are switched off.
#[inline(always)]
pub(crate) fn plain() -> bool {
    route() == Route::Plain
}

/// Whether to answer from an index, given whether one would pay for itself.
#[inline(always)]
pub(crate) fn use_index(pays: bool) -> bool {
    !plain() && (pays || route() == Route::Indexed)
}

#[inline(always)]
pub(crate) fn steps(_count: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _count);
}

#[inline(always)]
pub(crate) fn step() {
    steps(1);
}

#[cfg(test)]
pub(crate) fn count_steps(work: impl FnOnce()) -> usize {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}

#[cfg(test)]
pub(crate) fn with_route<T>(route: Route, work: impl FnOnce() -> T) -> T {
    let before = ROUTE.replace(route);
    let result = work();
    ROUTE.set(before);
    result
}
