//! Putting filler in place of the pieces, so that a `<` or a `"` in one is no markup.

use super::{Pieces, Role};
use crate::spec::Interner;

impl Pieces {
    /// `None` if there is nothing to mask. What only looks like a piece in a script stays.
    pub fn mask(&self, text: &str) -> Option<String> {
        let mut pieces = self.all.iter().filter(|it| !(it.is_enclosed && it.is_guessed)).peekable();
        pieces.peek()?;
        let mut masked = String::with_capacity(text.len());
        for piece in pieces {
            masked.push_str(&text[masked.len()..piece.span.start as usize]);
            masked.push(first_filler(&masked, &text[piece.span.end as usize..], piece.role));
            masked.extend(std::iter::repeat_n('_', piece.span.len() - 1));
        }
        masked.push_str(&text[masked.len()..]);
        Some(masked)
    }
}

/// `<{{ tag }}>` is a tag, `<h{{ level }}>` is one name, and `<div{{ attributes }}>` is a `div`.
fn first_filler(before: &str, after: &str, role: Role) -> char {
    let stem = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let name = &before[stem.len()..];
    if !stem.ends_with('<') && !stem.ends_with("</") {
        return '_';
    }
    if name.is_empty() {
        let next = memchr::memchr2(b'<', b'>', after.as_bytes());
        return if next.is_some_and(|at| after.as_bytes()[at] == b'>') { 'x' } else { '_' };
    }
    let is_known = Interner::default().find(&name.to_ascii_lowercase()).is_some();
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic());
    if is_name && (is_known || role != Role::Output) { ' ' } else { '_' }
}
