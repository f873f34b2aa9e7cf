//! Keyword arguments whose values are the names of Rust's enums.

use std::str::FromStr;

use pyo3::prelude::*;
use tureen::UnknownName;

use crate::errors::bad_option;

/// Reads the keyword argument `option`, if it was given.
pub fn named<T: FromStr<Err = UnknownName>>(
    option: &str,
    name: Option<&str>,
) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(|error| bad_option(format!("{option} {error}")))
}

/// The one of `choices` that has this name.
pub fn one_of<T: Copy>(
    option: &str,
    name: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name_of).collect();
        bad_option(format!("{option} must be one of '{}', not '{name}'", names.join("', '")))
    })
}
