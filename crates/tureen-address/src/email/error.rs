//! Why an address fails a rule, and where.

use std::fmt;

/// The part of an address that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Address,
    LocalPart,
    Domain,
    Label,
    QuotedString,
    Comment,
    Literal,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Place::Address => "the address",
            Place::LocalPart => "the local part",
            Place::Domain => "the domain",
            Place::Label => "a label of the domain",
            Place::QuotedString => "a quoted string",
            Place::Comment => "a comment",
            Place::Literal => "a domain literal",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Empty(Place),
    NoAtSign,
    SecondAtSign,
    Character(char, Place),
    WordsNotJoined(Place),
    LeadingDot(Place),
    DoubleDot(Place),
    TrailingDot(Place),
    Hyphen,
    Unclosed(Place),
    BadFold,
    BadLiteral,
    BadInternationalLabel,
    TooLong { place: Place, octets: usize, limit: usize },
}

impl Fault {
    pub fn at(self, offset: usize) -> AddressError {
        AddressError { fault: self, offset }
    }
}

/// Why an address fails a rule, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddressError {
    fault: Fault,
    offset: usize,
}

impl AddressError {
    /// The byte offset of the fault. It is the address's length if something is missing at the end.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// A stable name for the kind of fault, such as `misplaced-dot`.
    pub fn code(&self) -> &'static str {
        match self.fault {
            Fault::Empty(_) => "empty",
            Fault::NoAtSign => "no-at-sign",
            Fault::SecondAtSign => "second-at-sign",
            Fault::Character(..) | Fault::WordsNotJoined(_) => "unexpected-character",
            Fault::LeadingDot(_) | Fault::DoubleDot(_) | Fault::TrailingDot(_) => "misplaced-dot",
            Fault::Hyphen => "misplaced-hyphen",
            Fault::Unclosed(_) => "unclosed",
            Fault::BadFold => "bad-fold",
            Fault::BadLiteral => "bad-literal",
            Fault::BadInternationalLabel => "bad-international-label",
            Fault::TooLong { .. } => "too-long",
        }
    }
}

impl fmt::Display for AddressError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Empty(place) => write!(f, "{place} is empty"),
            Fault::NoAtSign => f.write_str("there is no @ before a domain"),
            Fault::SecondAtSign => f.write_str("there is a second @"),
            Fault::Character(' ', place) => write!(f, "a space is not allowed in {place}"),
            Fault::Character(c, place) if c.is_ascii_graphic() => {
                write!(f, "`{c}` is not allowed in {place}")
            }
            Fault::Character(c, place) if c.is_alphanumeric() => {
                write!(f, "`{c}` is not ASCII, so it is not allowed in {place}")
            }
            Fault::Character(c, place) => {
                write!(f, "U+{:04X} is not allowed in {place}", u32::from(c))
            }
            Fault::WordsNotJoined(place) => write!(f, "{place} has two words with no dot between"),
            Fault::LeadingDot(place) => write!(f, "{place} starts with a dot"),
            Fault::DoubleDot(place) => write!(f, "{place} has two dots in a row"),
            Fault::TrailingDot(place) => write!(f, "{place} ends with a dot"),
            Fault::Hyphen => f.write_str("a label of the domain starts or ends with a hyphen"),
            Fault::Unclosed(place) => write!(f, "{place} is never closed"),
            Fault::BadFold => f.write_str("a line break must be CRLF followed by a space or tab"),
            Fault::BadLiteral => {
                f.write_str("the literal is neither an IPv4 address nor `IPv6:` and an IPv6 one")
            }
            Fault::BadInternationalLabel => f.write_str("IDNA does not allow this domain"),
            Fault::TooLong { place, octets, limit } => {
                write!(f, "{place} is {octets} octets, over the limit of {limit}")
            }
        }
    }
}

impl std::error::Error for AddressError {}
