//! Finding the tree that the author meant, and the faults that keep a browser from building it.
//!
//! Each stage corrects its reading of the page as the author would, so that one mistake does not
//! look like further ones to the next stage:
//!
//! 1. [`lexer`] reads the text into items, and [`recover`] ends what lacks its `>`, quote or `-->`.
//! 2. [`branches`] picks one path through a template's conditions.
//! 3. [`pairing`] matches end tags with start tags.
//! 4. [`blame`] moves each tag that is left over to its likeliest cause, by the [`scores`]
//!    and, for a lost end tag, by their [`ranking`].
//!
//! Nothing here knows of rules or writes a message. Rules see the result through [`tree`].

mod attribute_filter;
mod blame;
mod branches;
mod browser_tokens;
mod end_tags_ahead;
mod faults;
mod layout;
mod lexer;
mod page;
mod pairing;
mod ranking;
mod recover;
mod regular_tag;
mod relations;
mod scores;
pub(super) mod spelling;
mod tree;
mod weights;

pub(super) use self::faults::{PairingFault, Stray, SyntaxFault, Unclosed};
pub(super) use self::layout::width as indentation_width;
pub(super) use self::page::{Input, ItemId, Kind, starts_with};
pub(super) use self::ranking::Sample;
pub(super) use self::regular_tag::CURLY_MARKS;
pub(super) use self::tree::{Element, IntendedTree, Item};
