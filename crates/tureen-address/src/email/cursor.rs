//! What the parsers of the four rules share. None of them ever steps back.

use super::error::{AddressError, Fault, Place};

pub(super) type Result<T = ()> = std::result::Result<T, AddressError>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Ascii,
    Unicode,
}

impl Alphabet {
    /// Whether `c` is one of the characters that RFC 6531 adds.
    pub fn adds(self, c: char) -> bool {
        self == Alphabet::Unicode && !c.is_ascii()
    }
}

/// RFC 5322's `atext`.
pub(super) fn is_atom_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "!#$%&'*+-/=?^_`{|}~".contains(c)
}

/// Fails at the first octet past `limit`, for a `part` that starts at `start`.
pub(super) fn check_length(part: &str, start: usize, place: Place, limit: usize) -> Result {
    if part.len() <= limit {
        return Ok(());
    }
    let fault = Fault::TooLong { place, octets: part.len(), limit };
    Err(fault.at(start + part.floor_char_boundary(limit)))
}

pub(super) struct Cursor<'t> {
    text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Result<Cursor<'t>> {
        if text.is_empty() {
            return Err(Fault::Empty(Place::Address).at(0));
        }
        Ok(Cursor { text, at: 0 })
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> &'t str {
        &self.text[start..self.at]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, expected: char) -> bool {
        self.eat_if(|c| c == expected)
    }

    pub fn eat_if(&mut self, test: impl Fn(char) -> bool) -> bool {
        self.peek().filter(|&c| test(c)).map(|c| self.at += c.len_utf8()).is_some()
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let start = self.at;
        while self.eat_if(&test) {}
        self.since(start)
    }

    pub fn expect_at_sign(&mut self) -> Result {
        if self.eat('@') { Ok(()) } else { Err(self.unexpected(Place::LocalPart)) }
    }

    pub fn expect_end(&self) -> Result {
        if self.rest().is_empty() { Ok(()) } else { Err(self.unexpected(Place::Domain)) }
    }

    fn unexpected(&self, place: Place) -> AddressError {
        let fault = match self.peek() {
            None => Fault::NoAtSign,
            Some('@') => Fault::SecondAtSign,
            Some(c) if c.is_ascii_alphanumeric() => Fault::WordsNotJoined(place),
            Some(c) => Fault::Character(c, place),
        };
        fault.at(self.at)
    }

    /// The error for a word that should stand here, either first or after the dot at `last_dot`.
    pub fn missing_word(&self, place: Place, last_dot: Option<usize>) -> AddressError {
        let is_at_end = self.peek().is_none_or(|c| c == '@' && place == Place::LocalPart);
        match (self.peek(), last_dot) {
            (Some('.'), None) => Fault::LeadingDot(place).at(self.at),
            (Some('.'), Some(_)) => Fault::DoubleDot(place).at(self.at),
            (_, None) if is_at_end => Fault::Empty(place).at(self.at),
            (_, Some(dot)) if is_at_end => Fault::TrailingDot(place).at(dot),
            _ => self.unexpected(place),
        }
    }

    /// The error for being stuck inside the quotes or brackets that open at `start`.
    pub fn stuck_in(&self, place: Place, start: usize) -> AddressError {
        match self.peek() {
            Some(c) => Fault::Character(c, place).at(self.at),
            None => Fault::Unclosed(place).at(start),
        }
    }

    /// Reads words with one dot between each two. `word` tells whether it found one.
    pub fn dotted(
        &mut self,
        place: Place,
        mut word: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<&'t str> {
        let start = self.at;
        let mut last_dot = None;
        while word(self)? {
            last_dot = Some(self.at);
            if !self.eat('.') {
                return Ok(self.since(start));
            }
        }
        Err(self.missing_word(place, last_dot))
    }
}
