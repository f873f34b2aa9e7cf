//! Where tokens enter the builder, and the shortcuts for the commonest of them.
//!
//! Most of a page is text, plain start tags, and end tags that match the current node, all under
//! the rules of "in body" with nothing to reconstruct. `Builder::fast` says that this state
//! holds. Each shortcut does just what the full rule would, and declines when in doubt.

use super::draft::Place;
use super::open_elements::{Entry, OpenElements};
use super::record::{NodeKind, NodeRecord};
use super::{Builder, Mode, Token, code};
use crate::probe;
use crate::source::Span;
use crate::spec::{Name, Traits};
use crate::tokenizer::{Content, Lexeme, Run, Sink, Tag, Tape};

impl Sink for Builder<'_> {
    #[inline(always)]
    fn tape(&mut self) -> &mut Tape {
        &mut self.tape
    }

    #[inline(always)]
    fn text(&mut self, run: Run) {
        let starts_with_nul = self.text.as_bytes()[run.span.start as usize] == 0;
        if self.fast & std::mem::take(&mut self.after_element) & !starts_with_nul {
            self.tree.append(self.open.current().node, NodeRecord::text(run));
        } else {
            self.other_text(run);
        }
    }

    #[inline(always)]
    fn start_tag(&mut self, tag: Tag) -> Content {
        if self.fast && self.fast_start_tag(tag) {
            self.after_element = true;
            return Content::Data;
        }
        self.other_start_tag(tag)
    }

    #[inline(always)]
    fn end_tag(&mut self, name: Name) {
        if self.fast && self.fast_end_tag(name) {
            self.after_element = true;
        } else {
            self.other_end_tag(name);
        }
    }

    fn markup(&mut self, lexeme: Lexeme, span: Span) {
        if lexeme == Lexeme::Comment && (self.fast || self.is_right_in_head()) {
            let comment = NodeRecord::new(NodeKind::Comment, self.tape.newest());
            self.tree.append(self.open.current().node, comment);
            self.after_element = true;
            return;
        }
        self.process(match lexeme {
            Lexeme::Doctype => Token::Doctype(span),
            Lexeme::Instruction => Token::Comment(NodeKind::ProcessingInstruction, span),
            _ => Token::Comment(NodeKind::Comment, span),
        });
    }

    #[inline(always)]
    fn innermost(&self) -> Name {
        self.open.current().name
    }

    fn allows_cdata(&self) -> bool {
        self.adjusted_current().is(Traits::FOREIGN)
    }
}

impl Builder<'_> {
    /// The space between the tags of a head or a drawing, and the content of `script` and the like.
    #[inline(never)]
    fn other_text(&mut self, run: Run) {
        let current = *self.open.current();
        let is_space = || run.span.of(self.text).trim_ascii_start().is_empty();
        let is_kept_as_it_is = match self.mode {
            Mode::Text => self.may_take_shortcuts(),
            _ => (self.is_right_in_head() || self.is_in_drawing()) && is_space(),
        };
        if is_kept_as_it_is {
            self.tree.insert_text(Place::last_in(current.node), run);
        } else {
            self.process(Token::Text(run));
        }
    }

    /// Whether the mode is "in head", and no template or `noscript` is open in it.
    #[inline(always)]
    fn is_right_in_head(&self) -> bool {
        self.mode == Mode::InHead && self.current_is(Name::HEAD) && self.may_take_shortcuts()
    }

    /// Whether the current node is one of a drawing, in which no HTML can stand.
    #[inline(always)]
    fn is_in_drawing(&self) -> bool {
        let current = self.open.current();
        current.is(Traits::FOREIGN)
            && !current.is(Traits::SPECIAL)
            && self.ending.body.is_none()
            && self.may_take_shortcuts()
    }

    #[inline(always)]
    fn may_take_shortcuts(&self) -> bool {
        self.failure.is_none() && !self.skip_newline && !probe::plain()
    }

    /// The ends of `script` and the like, and of the parts of a drawing.
    #[inline(never)]
    fn other_end_tag(&mut self, name: Name) {
        if self.mode == Mode::Text && self.may_take_shortcuts() {
            self.mode = self.original_mode;
        } else if !(self.is_in_drawing() && self.open.current().name.local() == name) {
            return self.process(Token::End(name));
        }
        let node = self.open.pop().node;
        self.record_end(node, true);
        self.review_fast_path();
    }

    /// `script`, `link` and the like, and the parts of a drawing.
    #[inline(never)]
    fn other_start_tag(&mut self, tag: Tag) -> Content {
        self.acknowledged = false;
        let is_head_content = tag.name.is(Traits::HEAD_CONTENT) && tag.name != Name::TEMPLATE;
        if is_head_content && (self.fast || self.is_right_in_head()) {
            _ = self.head_content(tag);
            self.after_element = true;
            self.fast &= self.mode != Mode::Text;
        } else if self.is_in_drawing() && !self.leaves_foreign_content(tag) {
            self.insert_foreign(tag, self.open.current().name.namespace());
            self.after_element = true;
        } else {
            self.process(Token::Start(tag));
        }
        if tag.self_closing && !self.acknowledged {
            self.parse_error(code::SELF_CLOSING);
        }
        std::mem::replace(&mut self.content, Content::Data)
    }

    #[inline]
    pub(super) fn review_fast_path(&mut self) {
        self.after_element = self.tree.ends_with_non_text(self.open.current().node);
        self.fast = matches!(self.mode, Mode::InBody | Mode::InCell | Mode::InCaption)
            && !(self.frameset_ok | self.skip_newline | probe::plain())
            && self.failure.is_none()
            && self.takes_plain_children()
            && !self.formatting[self.formatting.last()].needs_reopening(&self.open);
    }

    #[inline(always)]
    fn takes_plain_children(&self) -> bool {
        let current = self.open.current();
        if current.is(Traits::FOREIGN) | (current.name == Name::TEMPLATE) {
            return false;
        }
        self.open.top() != OpenElements::ROOT || !self.adjusted_current().is(Traits::FOREIGN)
    }

    #[inline(always)]
    fn fast_start_tag(&mut self, tag: Tag) -> bool {
        let traits = tag.name.traits();
        let &Entry { node: parent, traits: parent_traits, .. } = self.open.current();
        let closes_p = traits.has(Traits::GROUPING | Traits::HEADING) | (tag.name == Name::LI);
        let closes_something = closes_p & self.open.has(Name::P)
            | traits.has(Traits::HEADING) & parent_traits.has(Traits::HEADING)
            | (tag.name == Name::LI) & !(self.current_is(Name::UL) | self.current_is(Name::OL));
        if closes_something | traits.has(Traits::OWN_START_RULE) {
            return false;
        }
        if traits.has(Traits::VOID) {
            self.tree.append(parent, self.element_for(tag));
            return true;
        }
        if tag.self_closing {
            return false;
        }
        let mut entry = Entry::new(tag.name, self.tree.len(), traits);
        if traits.has(Traits::FORMATTING) {
            if self.formatting.last_named(tag.name).is_some() {
                return false;
            }
            entry.link = self.formatting.push(tag.name, entry.node, self.open.top() + 1);
        }
        self.tree.append(parent, self.element_for(tag));
        self.open.push(entry);
        true
    }

    #[inline(always)]
    fn fast_end_tag(&mut self, name: Name) -> bool {
        let current = *self.open.current();
        if (current.name != name) | current.is(Traits::OWN_END_RULE) {
            return false;
        }
        if current.is(Traits::FORMATTING) {
            if self.formatting.item_of(&current) != Some(self.formatting.last()) {
                return false;
            }
            self.formatting.remove(current.link);
            self.fast = !self.formatting[self.formatting.last()].needs_reopening(&self.open);
        }
        self.open.pop();
        self.record_end(current.node, true);
        self.fast &= self.takes_plain_children();
        true
    }
}
