//! The rules for parsing tokens in foreign content.

use crate::spec::{Name, Namespace, Traits};
use crate::tokenizer::{Run, Tag};
use crate::tree_builder::open_elements::OpenElements;
use crate::tree_builder::{Builder, Step, Token, code};

impl Builder<'_> {
    pub(in crate::tree_builder) fn in_foreign_content(&mut self, token: Token) -> Step {
        // These rules leave the mode alone, even if it is "after body".
        if self.ending.body.is_some() && self.adds_to_body(token) {
            (self.ending.body, self.ending.html) = (None, None);
        }
        match token {
            Token::Text(run) => {
                self.insert_text(Run { decoding: run.decoding.in_foreign_content(), ..run });
                self.frameset_ok = self.frameset_ok && run.is_blank(self.text);
                Step::Done
            }
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) | Token::Eof => self.ignore(token),
            Token::Start(tag) if self.leaves_foreign_content(tag) => self.leave_foreign(token),
            Token::End(Name::BR | Name::P) => self.leave_foreign(token),
            Token::Start(tag) => {
                self.insert_foreign(tag, self.adjusted_current().name.namespace());
                Step::Done
            }
            Token::End(name) => self.end_foreign(name),
        }
    }

    fn adds_to_body(&self, token: Token) -> bool {
        match token {
            Token::Text(run) => !run.split_space(self.text).1.span.is_empty(),
            Token::End(Name::HTML) | Token::Doctype(_) | Token::Eof => false,
            Token::Start(_) | Token::End(_) | Token::Comment(..) => true,
        }
    }

    pub(in crate::tree_builder) fn leaves_foreign_content(&self, tag: Tag) -> bool {
        tag.name.is(Traits::LEAVES_FOREIGN)
            || tag.name == Name::FONT
                && ["color", "face", "size"].iter().any(|it| self.has_attribute(tag.attributes, it))
    }

    fn leave_foreign(&mut self, token: Token) -> Step {
        self.unexpected(token);
        let takes_html = Traits::TEXT_INTEGRATION_POINT | Traits::HTML_INTEGRATION_POINT;
        while self.open.current().is(Traits::FOREIGN) && !self.open.current().is(takes_html) {
            self.pop();
        }
        self.in_current_mode(token)
    }

    fn end_foreign(&mut self, name: Name) -> Step {
        if self.open.top() == OpenElements::ROOT {
            return self.ignore(Token::End(name));
        }
        if self.open.current().name.local() == name {
            self.pop();
            return Step::Done;
        }
        self.parse_error(code::MISNESTED_TAG);
        let find = |namespace| self.open.find(name.within(namespace));
        let position = find(Namespace::Svg).max(find(Namespace::MathMl));
        if position < self.open.topmost_html() {
            return self.in_current_mode(Token::End(name));
        }
        self.pop_through(position);
        Step::Done
    }
}
