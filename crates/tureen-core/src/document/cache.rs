//! A place on a document for what a higher layer works out on demand.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

/// Whatever a document may hold without losing one of its automatic traits.
pub(crate) trait Cached: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> Cached for T {}

/// Holds one value, whose type only its user names. That keeps `document` from importing the
/// layers above it.
#[derive(Clone, Default)]
pub(crate) struct Cache(OnceLock<Arc<dyn Cached>>);

impl Cache {
    /// # Panics
    ///
    /// If the cache was filled with another type.
    #[inline]
    pub fn get_or_init<T: Cached>(&self, make: impl FnOnce() -> T) -> &T {
        let value: &dyn Any = &**self.0.get_or_init(|| Arc::new(make()));
        value.downcast_ref().expect("each cache is used with one type")
    }

    /// The value, if it has been made.
    #[inline]
    pub fn get<T: Cached>(&self) -> Option<&T> {
        let value: &dyn Any = &**self.0.get()?;
        value.downcast_ref()
    }
}
