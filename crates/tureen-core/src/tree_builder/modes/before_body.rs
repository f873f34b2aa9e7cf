//! The modes from "initial" to "after head".

use super::Mode;
use crate::source::{Span, sniff};
use crate::spec::{Name, Traits};
use crate::tokenizer::{DoctypeFields, Tag};
use crate::tree_builder::open_elements::Entry;
use crate::tree_builder::record::{NodeKind, NodeRecord, Origin, ROOT};
use crate::tree_builder::{Builder, QuirksMode, Step, Token, code, quirks};

impl Builder<'_> {
    pub(super) fn initial(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.parse_error(code::MISSING_DOCTYPE);
            this.quirks_mode = QuirksMode::Quirks;
            this.reprocess_in(Mode::BeforeHtml, token)
        };
        match token {
            Token::Text(run) => self.split_text(run, |_, _| {}, anything_else),
            Token::Comment(kind, span) => self.insert_comment(kind, span, Some(ROOT)),
            Token::Doctype(span) => self.doctype(span),
            _ => anything_else(self, token),
        }
    }

    fn doctype(&mut self, span: Span) -> Step {
        let doctype = DoctypeFields::read(span.of(self.text), &mut |_| {});
        if !doctype.is_html()
            || doctype.public_id.is_some()
            || doctype.system_id.is_some_and(|id| id != "about:legacy-compat")
        {
            self.parse_error(code::LEGACY_DOCTYPE);
        }
        self.tree.append(ROOT, NodeRecord::new(NodeKind::Doctype, self.tape.newest()));
        self.quirks_mode = quirks::mode_for(&doctype);
        self.switch_to(Mode::BeforeHtml)
    }

    pub(super) fn before_html(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.insert_root(Tag::bare(Name::HTML), Origin::Implied);
            this.reprocess_in(Mode::BeforeHead, token)
        };
        match token {
            Token::Doctype(_) => self.ignore(token),
            Token::Comment(kind, span) => self.insert_comment(kind, span, Some(ROOT)),
            Token::Text(run) => self.split_text(run, |_, _| {}, anything_else),
            Token::Start(tag @ Tag { name: Name::HTML, .. }) => {
                self.insert_root(tag, Origin::Written);
                self.switch_to(Mode::BeforeHead)
            }
            Token::End(Name::HEAD | Name::BODY | Name::HTML | Name::BR) => {
                anything_else(self, token)
            }
            Token::End(_) => self.ignore(token),
            _ => anything_else(self, token),
        }
    }

    fn insert_root(&mut self, tag: Tag, origin: Origin) {
        let node = self.tree.append(ROOT, NodeRecord { origin, ..self.element_for(tag) });
        self.open.push(Entry::new(tag.name, node, tag.name.traits()));
    }

    pub(super) fn before_head(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.head = Some(this.insert_implied(Name::HEAD));
            this.reprocess_in(Mode::InHead, token)
        };
        match token {
            Token::Text(run) => self.split_text(run, |_, _| {}, anything_else),
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.ignore(token),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Start(tag @ Tag { name: Name::HEAD, .. }) => {
                self.head = Some(self.insert_element(tag));
                self.switch_to(Mode::InHead)
            }
            Token::End(Name::HEAD | Name::BODY | Name::HTML | Name::BR) => {
                anything_else(self, token)
            }
            Token::End(_) => self.ignore(token),
            _ => anything_else(self, token),
        }
    }

    pub(super) fn in_head(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.pop();
            this.reprocess_in(Mode::AfterHead, token)
        };
        match token {
            Token::Text(run) => self.split_text(run, Self::insert_text, anything_else),
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.ignore(token),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Start(tag) if tag.name.is(Traits::HEAD_CONTENT) => self.head_content(tag),
            Token::Start(tag @ Tag { name: Name::NOSCRIPT, .. }) if self.scripting => {
                self.head_content(tag)
            }
            Token::Start(tag @ Tag { name: Name::NOSCRIPT, .. }) => {
                self.insert_element(tag);
                self.switch_to(Mode::InHeadNoscript)
            }
            Token::End(Name::HEAD) => {
                self.pop();
                self.switch_to(Mode::AfterHead)
            }
            Token::End(Name::BODY | Name::HTML | Name::BR) => anything_else(self, token),
            Token::End(Name::TEMPLATE) => self.end_template(),
            Token::Start(Tag { name: Name::HEAD, .. }) | Token::End(_) => self.ignore(token),
            _ => anything_else(self, token),
        }
    }

    /// The start tags of "in head" that other modes defer to.
    pub(in crate::tree_builder) fn head_content(&mut self, tag: Tag) -> Step {
        match tag.name {
            Name::BASE | Name::BASEFONT | Name::BGSOUND | Name::LINK => _ = self.insert_void(tag),
            Name::META => {
                self.insert_void(tag);
                if self.declared_encoding.is_none() {
                    self.declared_encoding =
                        sniff::from_meta(|it| self.attribute(tag.attributes, it));
                }
            }
            Name::TEMPLATE => self.start_template(tag),
            _ => self.insert_text_element(tag),
        }
        Step::Done
    }

    pub(super) fn in_head_noscript(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.unexpected(token);
            this.pop();
            this.reprocess_in(Mode::InHead, token)
        };
        match token {
            Token::Doctype(_) => self.ignore(token),
            Token::End(Name::NOSCRIPT) => {
                self.pop();
                self.switch_to(Mode::InHead)
            }
            Token::Text(run) => self.split_text(run, Self::insert_text, anything_else),
            Token::Comment(..) => self.in_head(token),
            Token::Start(tag) => match tag.name {
                Name::HTML => self.in_body(token),
                Name::BASEFONT
                | Name::BGSOUND
                | Name::LINK
                | Name::META
                | Name::NOFRAMES
                | Name::STYLE => self.head_content(tag),
                Name::HEAD | Name::NOSCRIPT => self.ignore(token),
                _ => anything_else(self, token),
            },
            Token::End(Name::BR) | Token::Eof => anything_else(self, token),
            Token::End(_) => self.ignore(token),
        }
    }

    pub(super) fn after_head(&mut self, token: Token) -> Step {
        let anything_else = |this: &mut Self, token| {
            this.insert_implied(Name::BODY);
            this.frameset_ok = true;
            this.reprocess_in(Mode::InBody, token)
        };
        match token {
            Token::Text(run) => self.split_text(run, Self::insert_text, anything_else),
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.ignore(token),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Start(tag @ Tag { name: Name::BODY, .. }) => {
                self.insert_element(tag);
                self.frameset_ok = false;
                self.switch_to(Mode::InBody)
            }
            Token::Start(tag @ Tag { name: Name::FRAMESET, .. }) => {
                self.insert_element(tag);
                self.switch_to(Mode::InFrameset)
            }
            Token::Start(tag) if tag.name.is(Traits::HEAD_CONTENT) => self.late_head_content(tag),
            Token::End(Name::TEMPLATE) => self.end_template(),
            Token::End(Name::BODY | Name::HTML | Name::BR) => anything_else(self, token),
            Token::Start(Tag { name: Name::HEAD, .. }) | Token::End(_) => self.ignore(token),
            _ => anything_else(self, token),
        }
    }

    fn late_head_content(&mut self, tag: Tag) -> Step {
        self.unexpected(Token::Start(tag));
        self.tree.disturb();
        self.patches.expect_disorder();
        self.open.push(Entry::new(Name::HEAD, self.head.unwrap_or(ROOT), Name::HEAD.traits()));
        let head = self.open.top();
        let step = self.head_content(tag);
        // The head keeps the end that it had, so it is not closed a second time.
        self.open.remove(head);
        step
    }
}
