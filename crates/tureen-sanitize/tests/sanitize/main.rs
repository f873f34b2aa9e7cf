//! The sanitizer, through its public API.

mod encodings;
mod files;
mod model;
mod nesting;
mod policies;
mod presets;
mod properties;
mod report;
mod verifying;

use tureen::sanitize::{Policy, PolicyBuilder, Preset};

fn rich() -> PolicyBuilder {
    Policy::builder(Preset::Rich)
}

fn from_json(json: &str) -> Policy {
    Policy::from_json(json).unwrap_or_else(|error| panic!("{json}: {error}"))
}

/// Each case is an input and its output, which a second run must leave as it is.
#[track_caller]
fn check(policy: &Policy, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(policy.sanitize(input).unwrap(), *expected, "{input}");
        assert_eq!(policy.sanitize(expected).unwrap(), *expected, "a second run on {input}");
    }
}
