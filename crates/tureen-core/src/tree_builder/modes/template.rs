//! The "in template" insertion mode, and the `template` tags of "in head".

use super::Mode;
use crate::spec::{Name, Traits};
use crate::tokenizer::Tag;
use crate::tree_builder::open_elements::Entry;
use crate::tree_builder::record::{NodeKind, NodeRecord, Origin};
use crate::tree_builder::{Builder, Step, Token};

impl Builder<'_> {
    pub(super) fn start_template(&mut self, tag: Tag) {
        self.formatting.push_marker();
        self.frameset_ok = false;
        self.mode = Mode::InTemplate;
        self.template_modes.push(Mode::InTemplate);
        if self.open_patch(tag).is_none() {
            let element = self.insert_node(self.element_for(tag));
            let contents = NodeRecord::new(NodeKind::Fragment, self.tape.newest());
            let contents =
                self.tree.append(element, NodeRecord { origin: Origin::Implied, ..contents });
            self.open.push(Entry::new(tag.name, contents, tag.name.traits()));
        }
    }

    pub(super) fn end_template(&mut self) -> Step {
        if !self.open.has(Name::TEMPLATE) {
            return self.ignore(Token::End(Name::TEMPLATE));
        }
        while self.open.current().is(Traits::IMPLIED_END | Traits::TABLE_PART) {
            self.pop();
        }
        if !self.current_is(Name::TEMPLATE) {
            self.report_unclosed(*self.open.current());
        }
        self.close_template();
        Step::Done
    }

    fn close_template(&mut self) {
        self.pop_through(self.open.find(Name::TEMPLATE));
        self.formatting.clear_to_marker();
        self.template_modes.pop();
        self.reset_insertion_mode();
    }

    pub(super) fn in_template(&mut self, token: Token) -> Step {
        match token {
            Token::Text(_) | Token::Comment(..) | Token::Doctype(_) => self.in_body(token),
            Token::Start(tag) if tag.name.is(Traits::HEAD_CONTENT) => self.head_content(tag),
            Token::End(Name::TEMPLATE) => self.end_template(),
            Token::Start(tag) => {
                let mode = match tag.name {
                    Name::COL => Mode::InColumnGroup,
                    Name::TR => Mode::InTableBody,
                    Name::TD | Name::TH => Mode::InRow,
                    name if name.is(Traits::TABLE_PART) => Mode::InTable,
                    _ => Mode::InBody,
                };
                self.template_modes.pop();
                self.template_modes.push(mode);
                self.reprocess_in(mode, token)
            }
            Token::End(_) => self.ignore(token),
            Token::Eof if !self.open.has(Name::TEMPLATE) => Step::Done,
            Token::Eof => {
                self.report_unclosed(self.open[self.open.find(Name::TEMPLATE)]);
                self.close_template();
                Step::Reprocess(token)
            }
        }
    }
}
