//! Old names and new ones, and which of them applies to a word.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use crate::edit::error::{NameError, excerpt};
use crate::edit::plan::is_name;

/// New names for attributes and classes, for [`Editor::rename_names`](crate::Editor::rename_names).
///
/// A `*` in an old name stands for any text, which takes the place of the `*` in the new one. Where
/// several old names fit, the one that spells out the most wins, so `ml-auto` comes before `ml-*`.
/// A name is renamed only once, so two can be swapped.
///
/// ```
/// use tureen::{Document, Renames};
///
/// let renames = Renames::new().class("ml-*", "ms-*")?.attribute("data-toggle", "data-bs-toggle")?;
/// let document = Document::parse("<a DATA-TOGGLE='tab' class='ml-2  hot'>")?;
/// let mut editor = document.edit();
/// editor.rename_names(document.select_one(&"a".parse()?).unwrap(), &renames);
/// assert_eq!(editor.apply()?.source(), "<a data-bs-toggle='tab' class='ms-2  hot'>");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Renames(Arc<[Table; 2]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Attribute,
    Class,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Attribute => "attribute",
            Kind::Class => "class",
        }
    }

    /// The form in which names are compared. It has the same length.
    fn fold(self, name: &str) -> Cow<'_, str> {
        match self == Kind::Attribute && name.bytes().any(|it| it.is_ascii_uppercase()) {
            true => name.to_ascii_lowercase().into(),
            false => name.into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Table {
    exact: BTreeMap<String, String>,
    patterns: Vec<Pattern>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pattern {
    /// The texts around the stars of each name.
    old: Vec<String>,
    new: Vec<String>,
}

impl Renames {
    /// No renames yet.
    pub fn new() -> Renames {
        Renames::default()
    }

    /// Renames an attribute, whatever its letter case.
    ///
    /// # Errors
    ///
    /// If either is no name of an attribute, or their stars do not pair up.
    pub fn attribute(self, old: &str, new: &str) -> Result<Renames, NameError> {
        match [old, new].into_iter().find(|name| !is_name(name)) {
            Some(bad) => {
                Err(NameError::new(format!("{} is no name of an attribute", excerpt(bad))))
            }
            None => self.with(Kind::Attribute, old, new),
        }
    }

    /// Renames a class. `new` may be several, with spaces between them.
    ///
    /// # Errors
    ///
    /// If either is no name of a class, or their stars do not pair up.
    pub fn class(self, old: &str, new: &str) -> Result<Renames, NameError> {
        let is_barred = |it: char| it.is_control() || matches!(it, ' ' | '{' | '}' | '<');
        let is_class = |name: &str| !name.is_empty() && !name.contains(is_barred);
        if let Some(bad) = [old].into_iter().chain(new.split(' ')).find(|name| !is_class(name)) {
            return Err(NameError::new(format!("{} is no name of a class", excerpt(bad))));
        }
        if [old, new].iter().any(|name| name.starts_with('.')) {
            return Err(NameError::new("a class is named without its dot".to_owned()));
        }
        self.with(Kind::Class, old, new)
    }

    fn with(mut self, kind: Kind, old: &str, new: &str) -> Result<Renames, NameError> {
        let parts = |name: &str| Vec::from_iter(name.split('*').map(str::to_owned));
        let pattern = Pattern { old: parts(&kind.fold(old)), new: parts(new) };
        if pattern.new.len() > 1 && pattern.new.len() != pattern.old.len() {
            let (old, new) = (excerpt(old), excerpt(new));
            return Err(NameError::new(format!("{new} must have as many * as {old}, or none")));
        }
        let table = &mut Arc::make_mut(&mut self.0)[kind as usize];
        match pattern.old.len() {
            1 => _ = table.exact.insert(kind.fold(old).into_owned(), new.to_owned()),
            _ => table.patterns.push(pattern),
        }
        Ok(self)
    }

    /// The same for all its clones, and far cheaper to compare than the names.
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

/// The texts that the stars between `parts` stand for, as places in the name.
fn captures(parts: &[String], name: &str) -> Option<Vec<(usize, usize)>> {
    let [first, middle @ .., last] = parts else { return None };
    let inner = name.strip_prefix(first.as_str())?.strip_suffix(last.as_str())?;
    let (mut start, end, mut places) = (first.len(), first.len() + inner.len(), Vec::new());
    for part in middle {
        let found = start + name[start..end].find(part.as_str())?;
        places.push((start, found));
        start = found + part.len();
    }
    places.push((start, end));
    Some(places)
}

fn spelled_length(parts: &[String]) -> usize {
    parts.iter().map(String::len).sum()
}

impl Pattern {
    /// The new name of a word that fits.
    fn carry_over(&self, word: &str, folded: &str) -> Option<String> {
        // `data-*=data-bs-*` must not make `data-bs-bs-toggle` on a second run.
        let is_renamed_already = spelled_length(&self.new) > spelled_length(&self.old)
            && captures(&self.new, folded).is_some();
        if is_renamed_already {
            return None;
        }
        let mut new = self.new[0].clone();
        for ((start, end), part) in captures(&self.old, folded)?.into_iter().zip(&self.new[1..]) {
            new.extend([&word[start..end], part]);
        }
        Some(new).filter(|new| !new.trim_ascii().is_empty())
    }

    /// Whether it changes only the part of a name at this side of its one star: 0 for the start.
    fn changes_only(&self, side: usize) -> bool {
        let keeps_other_side = |parts: &[String]| parts.len() == 2 && parts[1 - side].is_empty();
        keeps_other_side(&self.old) && keeps_other_side(&self.new) && !self.new[side].contains(' ')
    }
}

/// On which sides a template may print more of the same word.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct OpenSides {
    pub start: bool,
    pub end: bool,
}

#[derive(PartialEq)]
pub(super) enum Verdict {
    Stays,
    Becomes(String),
    /// It depends on what the template prints.
    Unsure,
}

/// The renames of one kind that hold for an element, in the order of the calls.
#[derive(Clone, Copy)]
pub(super) struct Tables<'r> {
    pub kind: Kind,
    pub all: &'r [&'r Renames],
}

impl<'r> Tables<'r> {
    fn each(self) -> impl DoubleEndedIterator<Item = &'r Table> {
        self.all.iter().map(move |renames| &renames.0[self.kind as usize])
    }

    pub fn is_empty(self) -> bool {
        self.each().all(|table| table.exact.is_empty() && table.patterns.is_empty())
    }

    /// Of equals, the last wins.
    fn best_pattern(self, fits: impl Fn(&Pattern) -> bool) -> Option<&'r Pattern> {
        let patterns = self.each().flat_map(|table| &table.patterns);
        patterns.filter(|it| fits(it)).max_by_key(|it| spelled_length(&it.old))
    }

    pub fn judge(self, word: &str, open: OpenSides) -> Verdict {
        crate::probe::step();
        let folded = &*self.kind.fold(word);
        let verdict = |new: Option<String>| match new {
            Some(new) if new != word => Verdict::Becomes(new),
            _ => Verdict::Stays,
        };
        let is_start = open.end && !open.start;
        let exact = self.each().rev().find_map(|table| table.exact.get(folded));
        match exact {
            Some(new) if open == OpenSides::default() => return verdict(Some(new.clone())),
            Some(_) => return Verdict::Unsure,
            None if is_start && self.starts_an_exact_name(folded) => return Verdict::Unsure,
            None => {}
        }
        let fits = |it: &Pattern| captures(&it.old, folded).is_some();
        let may_fit =
            |it: &Pattern| it.old[0].starts_with(folded) || folded.starts_with(&it.old[0]);
        let best = if is_start { self.best_pattern(may_fit) } else { self.best_pattern(fits) };
        let Some(pattern) = best else { return Verdict::Stays };
        let is_sure = match (open.start, open.end) {
            (false, false) => true,
            (false, true) => pattern.changes_only(0) && fits(pattern),
            (true, false) => pattern.changes_only(1),
            (true, true) => false,
        };
        if is_sure { verdict(pattern.carry_over(word, folded)) } else { Verdict::Unsure }
    }

    fn starts_an_exact_name(self, start: &str) -> bool {
        self.each().any(|table| {
            let mut later = table.exact.range::<str, _>((Bound::Included(start), Bound::Unbounded));
            later.next().is_some_and(|(name, _)| name.starts_with(start))
        })
    }

    /// Whether a whole word gets another name.
    pub fn changes(self, word: &str) -> bool {
        self.judge(word, OpenSides::default()) != Verdict::Stays
    }
}
