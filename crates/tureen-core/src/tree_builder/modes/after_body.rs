//! The modes after the body, and those for framesets.

use super::Mode;
use crate::spec::Name;
use crate::tokenizer::Tag;
use crate::tree_builder::open_elements::OpenElements;
use crate::tree_builder::record::ROOT;
use crate::tree_builder::{Builder, Step, Token};

impl Builder<'_> {
    pub(super) fn after_body(&mut self, token: Token) -> Step {
        match token {
            Token::Text(run) => self.split_text(run, Self::text_in_body, Self::back_to_body),
            Token::Comment(kind, span) => {
                self.insert_comment(kind, span, Some(self.open[OpenElements::ROOT].node))
            }
            Token::Doctype(_) => self.ignore(token),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::End(Name::HTML) if self.context.is_some() => self.ignore(token),
            Token::End(Name::HTML) => self.end_html(Mode::AfterAfterBody),
            Token::Eof => Step::Done,
            _ => self.back_to_body(token),
        }
    }

    fn back_to_body(&mut self, token: Token) -> Step {
        self.unexpected(token);
        self.reprocess_in(Mode::InBody, token)
    }

    fn end_html(&mut self, mode: Mode) -> Step {
        self.ending.html = Some(self.tape.newest());
        self.ending.body.get_or_insert((self.tape.newest(), false));
        self.switch_to(mode)
    }

    pub(super) fn in_frameset(&mut self, token: Token) -> Step {
        match token {
            Token::Start(tag @ Tag { name: Name::FRAMESET, .. }) => _ = self.insert_element(tag),
            Token::End(Name::FRAMESET) if !self.current_is(Name::HTML) => {
                self.pop();
                if self.context.is_none() && !self.current_is(Name::FRAMESET) {
                    self.mode = Mode::AfterFrameset;
                }
            }
            Token::Start(tag @ Tag { name: Name::FRAME, .. }) => _ = self.insert_void(tag),
            Token::Eof => self.report_all_unclosed(true),
            _ => return self.in_or_after_frameset(token),
        }
        Step::Done
    }

    pub(super) fn after_frameset(&mut self, token: Token) -> Step {
        match token {
            Token::End(Name::HTML) => self.end_html(Mode::AfterAfterFrameset),
            Token::Eof => Step::Done,
            _ => self.in_or_after_frameset(token),
        }
    }

    fn in_or_after_frameset(&mut self, token: Token) -> Step {
        match token {
            Token::Text(run) => self.keep_only_space(run, Self::insert_text),
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Start(Tag { name: Name::NOFRAMES, .. }) => self.in_head(token),
            _ => self.ignore(token),
        }
    }

    pub(super) fn after_after_body(&mut self, token: Token) -> Step {
        match token {
            Token::Comment(kind, span) => self.insert_comment(kind, span, Some(ROOT)),
            Token::Text(run) => self.split_text(run, Self::text_in_body, Self::back_to_body),
            Token::Doctype(_) | Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Eof => Step::Done,
            _ => self.back_to_body(token),
        }
    }

    pub(super) fn after_after_frameset(&mut self, token: Token) -> Step {
        match token {
            Token::Comment(kind, span) => self.insert_comment(kind, span, Some(ROOT)),
            Token::Text(run) => self.keep_only_space(run, Self::text_in_body),
            Token::Eof => Step::Done,
            _ => self.in_or_after_frameset(token),
        }
    }
}
