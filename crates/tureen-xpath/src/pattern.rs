//! Regular expressions, each compiled once.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use regex::{Regex, RegexBuilder};

use crate::error::{Result, XPathError};

const MOST_REMEMBERED: usize = 64;

/// The patterns that an expression has used, by their text and flags. Those that come from a
/// variable or from the page would otherwise be compiled for each use.
#[derive(Default)]
pub(crate) struct Patterns(Mutex<HashMap<(String, String), Arc<Regex>>>);

impl Patterns {
    /// Also tells whether it had to be compiled. `span` is the place to blame.
    pub fn get(
        &self,
        pattern: &str,
        flags: &str,
        span: &Range<usize>,
    ) -> Result<(Arc<Regex>, bool)> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (pattern.to_owned(), flags.to_owned());
        if let Some(regex) = known.get(&key) {
            return Ok((regex.clone(), false));
        }
        let regex =
            compile(pattern, flags).map_err(|cause| XPathError::new(cause, span.clone()))?;
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        Ok((known.entry(key).or_insert(Arc::new(regex)).clone(), true))
    }
}

fn compile(pattern: &str, flags: &str) -> std::result::Result<Regex, String> {
    if let Some(flag) = flags.chars().find(|&flag| !"imsxg".contains(flag)) {
        return Err(format!("{flag:?} is no flag of a regular expression; use i, m, s, x or g"));
    }
    let built = RegexBuilder::new(pattern)
        .case_insensitive(flags.contains('i'))
        .multi_line(flags.contains('m'))
        .dot_matches_new_line(flags.contains('s'))
        .ignore_whitespace(flags.contains('x'))
        .build();
    built.map_err(|error| {
        // The lines before the last show the pattern, as our own message does.
        let report = error.to_string();
        let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("invalid regular expression: {cause}")
    })
}
