//! Renaming the classes in one attribute's value.

use std::collections::{HashMap, HashSet};

use super::expressions::{Literal, code_in, results_of};
use super::patterns::{Kind, OpenSides, Verdict};
use super::words::{Word, plain_words_in, words_in};
use super::{Branch, Tag};
use crate::edit::EditError;
use crate::edit::error::excerpt;
use crate::source::Span;
use crate::tokenizer::Decoding;
use crate::{Attribute, Quote};

/// The value of these is an expression that gives classes.
#[rustfmt::skip]
const BINDINGS: [&str; 8] = [
    ":class", "v-bind:class", "x-bind:class", "ng-class",
    "[class]", "[ngclass]", "[classname]", "[attr.class]",
];

/// The classes that a list will have in each branch, each with the first word that gives it.
type Present = HashMap<(String, Branch), Span>;

impl Tag<'_, '_> {
    /// `name` is the last word of the attribute's name, which the value belongs to.
    pub(super) fn rename_classes(
        &mut self,
        name: &str,
        attribute: Attribute<'_>,
    ) -> Result<(), EditError> {
        if self.tables(Kind::Class).is_empty() {
            return Ok(());
        }
        if name.eq_ignore_ascii_case("class") {
            return self.in_list(attribute);
        }
        if BINDINGS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            let quote = attribute.record.quote(self.text());
            self.in_expression(attribute.record.value, OpenSides::default(), quote);
        }
        Ok(())
    }

    fn in_list(&mut self, attribute: Attribute<'_>) -> Result<(), EditError> {
        let (text, value) = (self.text(), attribute.record.value);
        let (mut renamed, mut present) = (Vec::new(), Present::new());
        for word in words_in(value, text, self.page.pieces) {
            if word.is_code {
                self.in_piece(word, Kind::Class);
                continue;
            }
            let class = Decoding::Attribute.apply(word.span.of(text));
            match self.judge_class(&class, word.open) {
                Verdict::Becomes(new) => renamed.push((word, new)),
                Verdict::Unsure => self.warn_unsure(word.span, Kind::Class),
                Verdict::Stays if word.open != OpenSides::default() => {}
                Verdict::Stays => {
                    present.insert((class.into(), self.branch_at(word.span)), word.span);
                }
            }
        }
        let is_bare = attribute.quote() == Quote::Unquoted;
        let needs_quotes = |(_, new): &(Word, String)| new.contains([' ', '"', '\'', '=', '`']);
        let gets_quotes = is_bare && renamed.iter().any(needs_quotes);
        if gets_quotes {
            self.replace(Span { end: value.start, ..value }, "\"");
            self.replace(Span { start: value.end, ..value }, "\"");
        }
        let quote = match attribute.quote() {
            Quote::Single => '\'',
            Quote::Unquoted if !gets_quotes => ' ',
            _ => '"',
        };
        let mut list = List::new(value, text);
        for (word, new) in renamed {
            match self.without_present(word, &new, &mut present) {
                new if new.is_empty() => self.replace(list.cut(word.span, text), ""),
                new => self.write_class(word.span, &new, quote)?,
            }
        }
        Ok(())
    }

    fn judge_class(&self, class: &str, open: OpenSides) -> Verdict {
        let tables = self.tables(Kind::Class);
        // A reference can stand for a space, and then one written word is several classes.
        if !class.contains(|it: char| it.is_ascii_whitespace()) {
            tables.judge(class, open)
        } else if class.split_ascii_whitespace().any(|it| tables.changes(it)) {
            Verdict::Unsure
        } else {
            Verdict::Stays
        }
    }

    /// The new classes of a word, less those that the element has wherever it has the word.
    fn without_present(&mut self, word: Word, new: &str, present: &mut Present) -> String {
        if word.open != OpenSides::default() {
            return new.to_owned();
        }
        let (branch, mut missing) = (self.branch_at(word.span), Vec::new());
        for class in new.split_ascii_whitespace() {
            let always = present.get(&(class.into(), None)).copied();
            let first = always
                .unwrap_or_else(|| *present.entry((class.into(), branch)).or_insert(word.span));
            // What the author wrote twice stays twice.
            if first.of(self.text()) == word.span.of(self.text()) {
                missing.push(class);
            } else {
                let (old, new) = (excerpt(word.span.of(self.text())), excerpt(class));
                let message = format!("{old} is merged with the class {new} that is there already");
                self.warn(word.span, message);
            }
        }
        missing.join(" ")
    }

    fn write_class(&mut self, span: Span, new: &str, quote: char) -> Result<(), EditError> {
        // Tailwind finds `[&>p]:hot` only as it is spelled, so nothing is escaped without need.
        let can_stand = Decoding::Attribute.apply(new) == new
            && !new.contains(quote)
            && (quote != ' ' || !new.contains('>'))
            && self.can_encode(new);
        let mut written = String::new();
        match can_stand {
            true => written += new,
            false => self.page.escaper.text(self.element, new, Some(quote), &mut written)?,
        }
        self.replace(span, &written);
        Ok(())
    }

    /// For a piece that prints classes, or with `Kind::Attribute` whole attributes.
    pub(super) fn in_piece(&mut self, piece: Word, kind: Kind) {
        let (text, dialect) = (self.text(), self.page.pieces.dialect);
        let is_class_directive = piece.span.of(text).starts_with("@class(");
        let gives_classes = kind == Kind::Class || is_class_directive;
        match code_in(piece.span, text, dialect).filter(|_| gives_classes) {
            Some(_) if self.tables(Kind::Class).is_empty() => {}
            Some(code) => self.in_expression(code, piece.open, None),
            None if piece.open.start || self.tables(kind).is_empty() => {}
            None => self.warn_computed(piece.span, kind),
        }
    }

    /// `quote` is the one around the expression, which its strings cannot use.
    fn in_expression(&mut self, code: Span, open: OpenSides, quote: Option<u8>) {
        let text = self.text();
        let results = results_of(code, text, self.page.pieces.dialect);
        // What only goes on with a word has been judged by the start of that word.
        if results.is_computed && !open.start {
            self.warn_computed(code, Kind::Class);
        }
        let keys = results.literals.iter().filter(|it| it.is_key).map(|it| it.span.of(text));
        let is_kept = |key: &&str| !self.tables(Kind::Class).changes(key);
        let mut keys: HashSet<String> = keys.filter(is_kept).map(Into::into).collect();
        for literal in &results.literals {
            for word in plain_words_in(literal.span, text, open) {
                let new = match self.tables(Kind::Class).judge(word.span.of(text), word.open) {
                    Verdict::Stays => continue,
                    Verdict::Unsure => None,
                    Verdict::Becomes(new) => Some(new),
                };
                let is_whole_key = literal.is_key && word.span == literal.span;
                let new = new.filter(|new| !is_whole_key || keys.insert(new.clone()));
                match new.and_then(|new| self.as_code(new, literal, quote)) {
                    Some(new) => self.replace(word.span, &new),
                    None => self.warn_unsure(word.span, Kind::Class),
                }
            }
        }
    }

    /// `None` if the name would need escapes, which differ from one language to the next.
    fn as_code(&self, new: String, literal: &Literal, quote: Option<u8>) -> Option<String> {
        if new.contains(['\'', '"', '`', '\\', '&', '$', '#', '>']) || !self.can_encode(&new) {
            return None;
        }
        let is_identifier = new.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            && !new.starts_with(|it: char| it.is_ascii_digit());
        Some(match quote {
            _ if literal.is_quoted || is_identifier => new,
            Some(b'\'') => format!("\"{new}\""),
            _ => format!("'{new}'"),
        })
    }
}

/// Finds what goes with each word that leaves a class list. Call it with words in their order.
struct List {
    whole: Span,
    /// Where the first word that is left starts.
    first_word: u32,
}

impl List {
    fn new(whole: Span, text: &str) -> List {
        List { whole, first_word: whole.end - whole.of(text).trim_ascii_start().len() as u32 }
    }

    /// The word with the whitespace on one side, unless that also parts it from a statement.
    fn cut(&mut self, word: Span, text: &str) -> Span {
        let after = Span { start: word.end, ..self.whole }.of(text);
        let space_after = (after.len() - after.trim_ascii_start().len()) as u32;
        if word.start == self.first_word {
            self.first_word = word.end + space_after;
            return Span { end: self.first_word, ..word };
        }
        if space_after == 0 && !after.is_empty() {
            return word;
        }
        let before = Span { start: self.first_word, end: word.start }.of(text);
        Span { start: self.first_word + before.trim_ascii_end().len() as u32, ..word }
    }
}
