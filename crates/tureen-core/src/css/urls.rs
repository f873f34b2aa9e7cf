//! The URLs in CSS: `url()`, `src()`, the strings of `image-set()`, and `@import`.

use super::escapes::unescaped;
use super::tokens::{Kind, Token, Tokens};
use crate::document::mapped::Mapped;

/// Where some CSS stands. Only a style sheet has at-rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Context {
    Sheet,
    Attribute,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Body,
    /// After `@import`, and before its URL.
    Import,
    /// Before an at-rule's block, where a URL is only a name or a test: `@namespace`, `@supports`.
    Prelude,
}

/// Calls `found` with each URL, its escapes read, and the quote around it.
pub(crate) fn urls<'d>(
    css: &Mapped<'d>,
    context: Context,
    mut found: impl FnMut(Mapped<'d>, Option<u8>),
) {
    let text = &*css.text;
    if memchr::memchr2(b'(', b'@', text.as_bytes()).is_none() {
        return;
    }
    let (tokens, image_sets) = (Tokens::new(text), Vec::new());
    let mut reader = UrlReader { text, context, tokens, state: State::Body, depth: 0, image_sets };
    while let Some(url) = reader.next_url() {
        let quote = (url.kind == Kind::String).then(|| text.as_bytes()[url.span.start]);
        found(unescaped(css.slice(url.value)), quote);
    }
}

struct UrlReader<'c> {
    text: &'c str,
    context: Context,
    tokens: Tokens<'c>,
    state: State,
    /// How many round brackets are open.
    depth: usize,
    /// The depths of the open brackets that are an `image-set(`.
    image_sets: Vec<usize>,
}

impl UrlReader<'_> {
    fn next_url(&mut self) -> Option<Token> {
        loop {
            let token = match self.state {
                State::Body => self.tokens.skip_to(*b")@"),
                _ => self.tokens.skip_to(*b")@{};"),
            }?;
            match (self.url_from(token), self.state) {
                (None, _) | (_, State::Prelude) => {}
                (url, State::Body) => return url,
                (url, State::Import) => {
                    self.state = State::Prelude;
                    return url;
                }
            }
        }
    }

    /// Takes note of a token, and gives the URL that it is or starts.
    #[inline]
    fn url_from(&mut self, token: Token) -> Option<Token> {
        match token.kind {
            Kind::Url => return Some(token),
            Kind::String => {
                let is_image = self.image_sets.last() == Some(&self.depth);
                return (is_image || self.state == State::Import).then_some(token);
            }
            Kind::Function => return self.enter_function(&token.value(self.text)),
            Kind::Symbol(b'(') => self.depth += 1,
            Kind::Symbol(b')') => {
                self.image_sets.pop_if(|depth| *depth == self.depth);
                self.depth = self.depth.saturating_sub(1);
            }
            Kind::AtKeyword if self.context == Context::Sheet && self.depth == 0 => {
                let is_import = self.state == State::Body
                    && token.value(self.text).eq_ignore_ascii_case("import");
                self.state = if is_import { State::Import } else { State::Prelude };
            }
            Kind::Symbol(b';') if self.depth == 0 => self.state = State::Body,
            Kind::Symbol(b'{' | b'}') => self.state = State::Body,
            _ => {}
        }
        None
    }

    #[inline]
    fn enter_function(&mut self, name: &str) -> Option<Token> {
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
        self.depth += 1;
        if is("image-set") || is("-webkit-image-set") {
            self.image_sets.push(self.depth);
        } else if is("url") || is("src") {
            let mut ahead = self.tokens.clone();
            let argument = ahead.next_solid().filter(|it| it.kind == Kind::String)?;
            self.tokens = ahead;
            return Some(argument);
        }
        None
    }
}
