//! Naming the place of a fault by its markup, in a way that formatting does not change.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use tureen_core::{Document, Unit};

/// A place is cut after this many of the characters that count.
const LONGEST: usize = 160;
/// No more of the source is read for one place, however much of it is whitespace.
const MOST_READ: usize = 4096;

/// The markup at fault, in lower case and without quotes: `<img src=leek.png>` for a tag, and
/// `input: type=txet` for a part of one. Spaces and slashes are kept for people, and do not count.
#[derive(Clone, Debug)]
pub struct Place(String);

fn counts(character: &char) -> bool {
    !matches!(character, ' ' | '/')
}

impl Place {
    pub fn of(document: &Document, span: Range<usize>) -> Place {
        let text = |span: Range<usize>| {
            let [start, end] = [span.start, span.end].map(|at| document.index_at(at, Unit::Utf8));
            plain(&document.source()[start..end])
        };
        // What follows the first token is an element's content, which may change freely.
        let Some(token) = document.token_at(span.start) else { return Place(String::new()) };
        let within_token = span.start..span.end.min(token.span().end);
        Place(match token.name_span() {
            Some(name) if span.start < name.end => text(token.span()),
            Some(name) => format!("{}: {}", text(name), text(within_token)),
            None => text(within_token),
        })
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(counts)
    }
}

fn plain(markup: &str) -> String {
    let (mut plain, mut length) = (String::new(), 0);
    for character in markup.chars().take(MOST_READ) {
        match character {
            _ if length == LONGEST => break,
            '"' | '\'' | '\u{FEFF}' => {}
            _ if character.is_ascii_whitespace() => {
                plain.extend((!plain.is_empty() && !plain.ends_with(' ')).then_some(' '));
            }
            _ => {
                length += usize::from(counts(&character));
                plain.push(character.to_ascii_lowercase());
            }
        }
    }
    plain.truncate(plain.trim_ascii_end().len());
    plain
}

impl From<String> for Place {
    fn from(stored: String) -> Place {
        Place(stored)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Ord for Place {
    fn cmp(&self, other: &Place) -> Ordering {
        self.characters().cmp(other.characters())
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Place) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Place {}
