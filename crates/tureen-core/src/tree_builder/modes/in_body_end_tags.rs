//! The end tags of the "in body" insertion mode.

use super::Mode;
use crate::spec::{Name, Traits};
use crate::tokenizer::Tag;
use crate::tree_builder::open_elements::Scope;
use crate::tree_builder::record::Origin;
use crate::tree_builder::{Builder, Step, Token, code};

const HEADINGS: [Name; 6] = [Name::H1, Name::H2, Name::H3, Name::H4, Name::H5, Name::H6];

impl Builder<'_> {
    pub(super) fn end_tag_in_body(&mut self, name: Name) -> Step {
        match name {
            Name::TEMPLATE => return self.end_template(),
            Name::BODY | Name::HTML => return self.end_body(name),
            Name::FORM => self.end_form(),
            Name::P => self.end_p(),
            Name::LI => _ = self.end_in_scope(name, Scope::ListItem),
            Name::BUTTON | Name::LISTING | Name::PRE | Name::SELECT | Name::DD | Name::DT => {
                self.end_in_scope(name, Scope::Default);
            }
            _ if name.is(Traits::GROUPING) => _ = self.end_in_scope(name, Scope::Default),
            _ if name.is(Traits::HEADING) => self.end_heading(name),
            _ if name.is(Traits::FORMATTING) => self.adoption_agency(name),
            Name::APPLET | Name::MARQUEE | Name::OBJECT => {
                if self.end_in_scope(name, Scope::Default) {
                    self.formatting.clear_to_marker();
                }
            }
            Name::BR => {
                self.parse_error(code::UNEXPECTED_END_TAG);
                let node = self.start_void(Tag::bare(name));
                self.tree[node].origin = Origin::Implied;
            }
            _ => self.any_other_end_tag(name),
        }
        Step::Done
    }

    /// Closes the element of this name that is in scope. Otherwise it is a parse error.
    pub(super) fn end_in_scope(&mut self, name: Name, scope: Scope) -> bool {
        let found = self.open.in_scope(name, scope);
        match found {
            Some(position) => self.close_element(position),
            None => self.parse_error(code::UNEXPECTED_END_TAG),
        }
        found.is_some()
    }

    fn end_body(&mut self, name: Name) -> Step {
        if self.open.in_scope(Name::BODY, Scope::Default).is_none() {
            return self.ignore(Token::End(name));
        }
        self.report_all_unclosed(false);
        self.ending.body = Some((self.tape.newest(), name == Name::BODY));
        self.mode = Mode::AfterBody;
        if name == Name::HTML { Step::Reprocess(Token::End(name)) } else { Step::Done }
    }

    fn end_form(&mut self) {
        if self.is_parsing_template_contents() {
            self.end_in_scope(Name::FORM, Scope::Default);
            return;
        }
        let pointer = self.form.take();
        let in_scope = self.open.in_scope(Name::FORM, Scope::Default);
        let Some(form) = in_scope.filter(|&form| Some(self.open[form].node) == pointer) else {
            return self.parse_error(code::UNEXPECTED_END_TAG);
        };
        self.generate_implied_end_tags();
        if form != self.open.top() {
            self.parse_error(code::MISNESTED_TAG);
        }
        self.remove_from_stack(form);
    }

    fn end_p(&mut self) {
        if !self.end_in_scope(Name::P, Scope::Button) {
            self.insert_implied(Name::P);
            self.pop();
        }
    }

    /// Any heading closes any other.
    fn end_heading(&mut self, name: Name) {
        let heading = HEADINGS.iter().map(|&name| self.open.find(name)).max().unwrap_or(0);
        if !self.open.is_in_scope(heading, Scope::Default) {
            return self.parse_error(code::UNEXPECTED_END_TAG);
        }
        self.closing = self.open[heading].name;
        if self.closing != name {
            self.parse_error(code::MISNESTED_TAG);
        }
        self.close_element(heading);
    }

    pub(in crate::tree_builder) fn any_other_end_tag(&mut self, name: Name) {
        let position = self.open.find(name);
        if position != 0 && self.open.find_above(position, Traits::SPECIAL).is_none() {
            self.close_element(position);
        } else {
            self.parse_error(code::UNEXPECTED_END_TAG);
        }
    }
}
