//! Which top-level domains exist.

use psl::Psl;

const RESERVED: [&str; 2] = ["example", "test"];

/// Whether `label`, in any case, is in the Public Suffix List or reserved for examples and tests.
pub(super) fn is_known(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    // The list has no rule for `za`, `ck` or `np` alone, only for names below them, such as `co`.
    let labels = [label.as_bytes(), b"co"].into_iter();
    RESERVED.contains(&&*label) || psl::List.find(labels).typ.is_some()
}
