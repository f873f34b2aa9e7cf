//! Faults: where the markup departs from what was meant. A rule words each as a diagnostic.

use super::page::ItemId;
use crate::source::Span;
use crate::tokenizer::{AttributeRecord, Lexeme};

/// Something wrong within one tag, comment or run of text.
#[derive(Clone, Copy)]
pub enum SyntaxFault {
    /// A tag that ends where it should, but may hold parse errors: `<p a=1 a=2>`.
    IrregularTag(Span),
    /// `<div class="a" <p>`
    TagLacksBracket { tag: Span, name: Span, ends_in_bare_word: bool },
    /// `<a href="/leek>`, where `bracket` is the offset of the `>`.
    ValueLacksQuote { attribute: AttributeRecord, bracket: usize },
    /// `<ahref="/">`
    NameRunsIntoAttribute { element: Span, attribute: Span },
    /// `< div>`, `</ div>`, `< /div>` or `<\div>`, where `opening` is all that is before the name.
    BadTagOpening { tag: Span, opening: Span, is_end: bool, has_quoted_value: bool },
    /// `1 < 2`
    LessThanInText(Span),
    /// The file ends in `<` or `</`.
    FileEndsBeforeName(Span),
    /// The file ends in `<a href`.
    FileEndsInTag(Span),
    /// `<<<<<<< HEAD`
    MergeConflict(Span),
    /// A doctype, or a comment or the like that is not plainly `<!-- … -->`. It may be fine.
    IrregularMarkup { lexeme: Lexeme, span: Span },
    /// `<!-- soups -- >`
    MalformedCommentEnd { opener: Span, end: Span, is_clear: bool },
    /// `<!-- <!-- soups --> -->`
    NestedComment { opener: Span, inner: Span },
    /// The `<!--` of `<script>"<!--<script>"</script>`.
    HiddenScriptEnd(Span),
    /// The second tag of `<title>Soups<title>`.
    RawTextEndLacksSlash { element: ItemId, typo: Span },
    /// `<title>Soups <meta>`, whose text was meant to stop at `end`.
    UnclosedRawText { element: ItemId, end: u32, markup_starts_line: bool },
    /// A character reference, and the tokenizer's code for what is wrong with it: `&copy 2026`.
    Reference { code: &'static str, span: Span },
}

/// Tags that do not pair up.
pub enum PairingFault {
    /// `<div><span>Leek</div>`
    Unclosed(Unclosed),
    /// `<p>Leek</p></div>`
    Stray(Stray),
    /// `<b><i>Leek</b></i>`, where `end` is `</b>` and `inner` is `<i>`.
    Misnested { end: ItemId, inner: ItemId },
    /// `<div>Leek</dvi>`, or `<b>Leek<b>`.
    Mismatched { element: ItemId, end: ItemId },
    /// `<p><span><div></div></span></p>`: a browser ends the `p` at the `div`, which is `by`,
    /// though the author went on inside it. `inner` is the `span`.
    EndedEarly { element: ItemId, by: ItemId, inner: Option<ItemId> },
}

pub struct Unclosed {
    pub element: ItemId,
    /// The element that a browser leaves open instead, as each takes its parent's end tag.
    pub outermost: ItemId,
    /// An ancestor that seems to own the end tag which a browser gives to this element.
    pub owner: Option<ItemId>,
    /// Other elements that could as well be the unclosed one.
    pub alternatives: Vec<ItemId>,
    pub certainty: Certainty,
    pub lasts_to_the_end: bool,
}

/// How well the evidence singles out an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    Guess,
    Likely,
    /// Well enough for a fix.
    Clear,
}

impl Unclosed {
    pub fn is_guess(&self) -> bool {
        self.certainty == Certainty::Guess
    }

    pub fn is_clear(&self) -> bool {
        self.certainty == Certainty::Clear
    }
}

pub struct Stray {
    pub tag: ItemId,
    /// Whether a browser closes an element for it, rather than ignore it.
    pub has_effect: bool,
    /// Other end tags that could as well be the one too many.
    pub alternatives: Vec<ItemId>,
}
