//! Taking tags from the document's own tokens, so that the lexer need not read them again.
//!
//! A tag reads the same wherever it is met. So if a browser's token starts where the lexer is, its
//! end and its attributes are known. After a fault the two may be out of step for a while.

use super::page::Page;
use crate::probe;
use crate::scan::window;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::{AttributeRange, Lexeme, Tag, Tape};

pub struct BrowserTokens<'d> {
    tape: &'d Tape,
    next_token: usize,
    next_attribute: usize,
}

impl<'d> BrowserTokens<'d> {
    /// Starts the page's attributes, of which there must be none yet, as a copy of the browser's.
    /// A template gets no tokens, since the lexer reads its masked text.
    pub fn lend_to(page: &mut Page<'d>) -> BrowserTokens<'d> {
        let tape = &page.document.tree.tape;
        if page.is_template() || probe::plain() {
            return BrowserTokens { tape, next_token: tape.tokens.len(), next_attribute: 0 };
        }
        page.tape.attributes.extend_from_slice(tape.written_attributes());
        BrowserTokens { tape, next_token: 0, next_attribute: 0 }
    }

    /// The kind and the end of the token that starts here, if one does. Call this with offsets in
    /// rising order: it never looks back.
    #[inline(always)]
    pub fn starting_at(&mut self, offset: usize) -> Option<(Lexeme, usize)> {
        while let Some([token, next]) = self.tape.tokens.get(self.next_token..self.next_token + 2)
            && token.start as usize <= offset
        {
            self.next_token += 1;
            if token.start as usize == offset {
                return Some((token.lexeme, next.start as usize));
            }
        }
        None
    }

    /// The current start tag, from its name on. The name is only guessed to end one byte before
    /// what follows it, so the caller must check that the tag is regular.
    #[inline(always)]
    pub fn start_tag(&mut self, bytes: &[u8], inside: Span) -> Option<Tag> {
        let all = self.tape.written_attributes();
        let mut skip_to = |offset| {
            while all.get(self.next_attribute).is_some_and(|it| it.name.start < offset) {
                self.next_attribute += 1;
            }
            self.next_attribute as u32
        };
        let attributes = AttributeRange { start: skip_to(inside.start), end: skip_to(inside.end) };
        let (own, bracket) = (self.tape.attributes_in(attributes), inside.end - 1);
        // In `<a href=/>` the slash is part of the value.
        let self_closing = bytes[bracket as usize - 1] == b'/'
            && own.last().is_none_or(|last| last.value.end < bracket);
        let end = own.first().map_or(bracket - u32::from(self_closing), |it| it.name.start - 1);
        Some(Tag { name: common_name(bytes, Span { end, ..inside })?, attributes, self_closing })
    }
}

/// The known name that is written just here, in lower case and in at most eight bytes.
#[inline(always)]
pub fn common_name(bytes: &[u8], span: Span) -> Option<Name> {
    let word = u64::from_le_bytes(*window(bytes, span.start as usize)?);
    let unused_bits = 8 * 8u32.checked_sub(span.end - span.start)?;
    let at_the_top = word.checked_shl(unused_bits)?;
    // A NUL at the end would pass for the padding of a shorter name.
    Name::from_word(at_the_top >> unused_bits).filter(|_| at_the_top >> 56 != 0)
}
