//! Rules and declarations, as a flat series of statements, so that nothing recurses on nesting.
//!
//! A browser drops the rule that follows a stray `;` or `}`. Here those only end a statement, so
//! the reader sees every rule that a browser does, and in a broken sheet a few more.

use std::borrow::Cow;

use super::tokens::{Kind, Token, Tokens};
use crate::probe;

#[cfg_attr(test, derive(Debug, PartialEq))]
pub(crate) enum Statement<'c> {
    Declaration(Declaration<'c>),
    /// The start of a style rule, with its selectors as they are written.
    OpenRule(&'c str),
    /// The start of an at-rule that has a block, with its name: `media`.
    OpenAtRule(Cow<'c, str>),
    /// A `}`. It may be a stray one, and a block that the text cuts short has none.
    Close,
}

#[cfg_attr(test, derive(Debug, PartialEq))]
pub(crate) struct Declaration<'c> {
    /// With its escapes read, in the case that it is written in.
    pub property: Cow<'c, str>,
    /// All that follows the colon, as it is written.
    pub value: &'c str,
}

impl<'c> Declaration<'c> {
    /// The value, if it is one word, not counting `!important`.
    pub fn keyword(&self) -> Option<Cow<'c, str>> {
        let mut tokens = Tokens::new(self.value);
        let word = tokens.next_solid().filter(|it| it.kind == Kind::Ident)?;
        let is_alone = tokens.next_solid().is_none_or(|it| it.kind == Kind::Symbol(b'!'));
        is_alone.then(|| word.value(self.value))
    }
}

/// The statements of a style sheet.
pub(crate) fn rules(css: &str) -> impl Iterator<Item = Statement<'_>> {
    Statements { css, tokens: Tokens::new(css), owes_close: false, brackets: Vec::new() }
}

/// The declarations of a `style` attribute. Those inside a nested rule do not count.
pub(crate) fn declarations(css: &str) -> impl Iterator<Item = Declaration<'_>> {
    let mut depth = 0usize;
    rules(css).filter_map(move |statement| {
        match statement {
            Statement::Declaration(declaration) => return (depth == 0).then_some(declaration),
            Statement::OpenRule(_) | Statement::OpenAtRule(_) => depth += 1,
            Statement::Close => depth = depth.saturating_sub(1),
        }
        None
    })
}

struct Statements<'c> {
    css: &'c str,
    tokens: Tokens<'c>,
    /// Whether the last statement was ended by a `}`, which is still to be reported.
    owes_close: bool,
    /// The closing brackets that the current statement waits for. Kept only to reuse its memory.
    brackets: Vec<u8>,
}

const STRUCTURE: [u8; 6] = *b"{};)[]";

impl<'c> Statements<'c> {
    /// Most statements are like `a > b {` and `color: red;`, with no string, comment, escape or
    /// bracket. Those are read here with no tokens.
    #[inline(always)]
    fn plain_statement(&mut self) -> Option<Statement<'c>> {
        self.tokens.skip_whitespace();
        let (css, start) = (self.css, self.tokens.at);
        match css.as_bytes()[start..] {
            [b'a'..=b'z' | b'.' | b'#', ..] | [b'-', b'a'..=b'z', ..] => {}
            [b'}', ..] => {
                self.tokens.at += 1;
                return Some(Statement::Close);
            }
            _ => return None,
        }
        let end = self.tokens.next_stop(STRUCTURE);
        let (written, ending) = (&css[start..end], *css.as_bytes().get(end).unwrap_or(&b';'));
        let statement = match ending {
            b'{' => Statement::OpenRule(written),
            b';' | b'}' => {
                let name = written.bytes().position(|it| !matches!(it, b'a'..=b'z' | b'-'))?;
                let value = written[name..].strip_prefix(':')?;
                Statement::Declaration(Declaration { property: written[..name].into(), value })
            }
            _ => return None,
        };
        (self.tokens.at, self.owes_close) = (css.len().min(end + 1), ending == b'}');
        Some(statement)
    }

    /// Reads from `first` to the brace or semicolon that ends the statement, and gives that symbol
    /// with its offset. The end of the text counts as a semicolon.
    #[inline]
    fn finish(&mut self, first: Option<Token>, holds_blocks: bool) -> (u8, usize) {
        self.brackets.clear();
        let mut next = first;
        while let Some(token) = next {
            match (token.kind, self.brackets.last()) {
                (Kind::Symbol(end @ (b';' | b'}')), None) => return (end, token.span.start),
                (Kind::Symbol(b'{'), None) if !holds_blocks => return (b'{', token.span.start),
                (Kind::Symbol(symbol), Some(&awaited)) if symbol == awaited => {
                    _ = self.brackets.pop()
                }
                _ => self.brackets.extend(token.closing_bracket()),
            }
            next = self.tokens.skip_to(STRUCTURE);
        }
        (b';', self.css.len())
    }
}

impl<'c> Iterator for Statements<'c> {
    type Item = Statement<'c>;

    #[inline]
    fn next(&mut self) -> Option<Statement<'c>> {
        while !std::mem::take(&mut self.owes_close) {
            if !probe::plain()
                && let Some(statement) = self.plain_statement()
            {
                return Some(statement);
            }
            let (css, first) = (self.css, self.tokens.next_solid()?);
            let next = match first.kind {
                Kind::HtmlCommentMark => continue,
                Kind::Ident => self.tokens.next_solid(),
                _ => Some(first.clone()),
            };
            let value_start = next
                .as_ref()
                .filter(|it| first.kind == Kind::Ident && it.kind == Kind::Symbol(b':'))
                .map(|colon| colon.span.end);
            // `--a:{b:c}` is a declaration, though `a:hover{b:c}` is a rule.
            let is_custom = value_start.is_some() && css[first.span.start..].starts_with("--");
            let (ending, end) = self.finish(next, is_custom);
            self.owes_close = ending == b'}';
            return Some(match (ending, first.kind, value_start) {
                (b'{', Kind::AtKeyword, _) => Statement::OpenAtRule(first.value(css)),
                (b'{', ..) => Statement::OpenRule(&css[first.span.start..end]),
                (.., Some(start)) => Statement::Declaration(Declaration {
                    property: first.value(css),
                    value: &css[start..end],
                }),
                _ => continue,
            });
        }
        Some(Statement::Close)
    }
}
