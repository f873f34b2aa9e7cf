//! Why a policy cannot be built.

use std::fmt;

/// A policy contradicts itself, lets script through without being called unsafe, or is not well
/// formed. The message names the setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyError(String);

impl PolicyError {
    pub(crate) fn new(message: impl fmt::Display) -> PolicyError {
        PolicyError(message.to_string())
    }
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PolicyError {}

/// Returns from the function with a [`PolicyError`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::PolicyError::new(format_args!($($message)*)))
    };
}
pub(crate) use refuse;

/// The one of `all` that has the name `given`, in any letter case.
pub(crate) fn by_name<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    given: &str,
) -> Result<T, PolicyError> {
    all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(given)).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&it| name(it)).collect();
        PolicyError::new(format_args!("{given:?} is not one of {}", names.join(", ")))
    })
}
