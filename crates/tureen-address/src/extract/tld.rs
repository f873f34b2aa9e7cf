//! Which top-level domains exist.

use psl::Psl;

const RESERVED: [&str; 2] = ["example", "test"];

/// Whether `label`, in any case, is in the Public Suffix List or reserved for examples and tests.
pub(super) fn is_known(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    RESERVED.contains(&&*label) || psl::List.find(ThenCo(label.as_bytes())).typ.is_some()
}

/// A label, and then `co` for ever. The list has no rule for `za`, `ck` or `np` alone, only for
/// names below them, such as `co`.
///
/// The list is compiled to code. As every later label is a constant, the compiler drops the rules
/// below the top level, which are most of that code.
struct ThenCo<'a>(&'a [u8]);

impl<'a> Iterator for ThenCo<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        Some(std::mem::replace(&mut self.0, b"co"))
    }
}
