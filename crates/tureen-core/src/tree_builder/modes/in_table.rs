//! The modes from "in table" to "in cell".

use super::Mode;
use crate::spec::{Name, Traits};
use crate::tokenizer::Tag;
use crate::tree_builder::open_elements::Scope;
use crate::tree_builder::{Builder, Step, Token, code};

const SECTIONS: [Name; 3] = [Name::TBODY, Name::TFOOT, Name::THEAD];

/// The end tags that a table mode ignores unless it has a rule for them.
fn is_structural(name: Name) -> bool {
    name.is(Traits::TABLE_PART) || matches!(name, Name::BODY | Name::HTML)
}

impl Builder<'_> {
    pub(super) fn in_table(&mut self, token: Token) -> Step {
        let current = self.open.current().name;
        match token {
            Token::Text(_)
                if matches!(current, Name::TABLE | Name::TEMPLATE | Name::TR)
                    || SECTIONS.contains(&current) =>
            {
                self.original_mode = self.mode;
                self.mode = Mode::InTableText;
                self.in_table_text(token)
            }
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.ignore(token),
            Token::Start(tag) if tag.name.is(Traits::TABLE_PART) => self.start_table_part(tag),
            Token::Start(Tag { name: Name::TABLE, .. }) => {
                self.unexpected(token);
                if self.close_table() { Step::Reprocess(token) } else { Step::Done }
            }
            Token::End(Name::TABLE) => {
                if self.close_table() {
                    Step::Done
                } else {
                    self.ignore(token)
                }
            }
            Token::End(name) if is_structural(name) => self.ignore(token),
            Token::Start(tag @ Tag { name: Name::STYLE | Name::SCRIPT | Name::TEMPLATE, .. }) => {
                self.head_content(tag)
            }
            Token::End(Name::TEMPLATE) => self.end_template(),
            Token::Start(tag @ Tag { name: Name::INPUT, .. })
                if self.attribute_is(tag, "type", &["hidden"]) =>
            {
                self.unexpected(token);
                self.insert_void(tag);
                Step::Done
            }
            Token::Start(tag @ Tag { name: Name::FORM, .. }) => self.form_in_table(tag),
            Token::Eof => self.in_body(token),
            _ => {
                self.parse_error(code::MISPLACED_IN_TABLE);
                self.with_foster_parenting(|this| this.in_body(token))
            }
        }
    }

    fn with_foster_parenting<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.foster_parenting = true;
        let result = work(self);
        self.foster_parenting = false;
        result
    }

    fn start_table_part(&mut self, tag: Tag) -> Step {
        self.clear_stack_back_to(&[Name::TABLE]);
        let (name, mode) = match tag.name {
            Name::CAPTION => {
                self.formatting.push_marker();
                (tag.name, Mode::InCaption)
            }
            Name::COLGROUP | Name::COL => (Name::COLGROUP, Mode::InColumnGroup),
            Name::TD | Name::TH | Name::TR => (Name::TBODY, Mode::InTableBody),
            section => (section, Mode::InTableBody),
        };
        if name == tag.name {
            self.insert_element(tag);
            self.switch_to(mode)
        } else {
            self.insert_implied(name);
            self.reprocess_in(mode, Token::Start(tag))
        }
    }

    fn close_table(&mut self) -> bool {
        let Some(table) = self.open.in_scope(Name::TABLE, Scope::Table) else { return false };
        self.pop_through(table);
        self.reset_insertion_mode();
        true
    }

    fn form_in_table(&mut self, tag: Tag) -> Step {
        if self.is_parsing_template_contents() {
            self.insert_node(self.element_for(tag));
        } else if self.form.is_none() {
            self.form = Some(self.insert_node(self.element_for(tag)));
        }
        self.ignore(Token::Start(tag))
    }

    pub(super) fn in_table_text(&mut self, token: Token) -> Step {
        if let Token::Text(run) = token {
            self.pending_table_text.push((run, self.tape.newest()));
            return Step::Done;
        }
        let mut pending = std::mem::take(&mut self.pending_table_text);
        if let Some(&(_, visible)) = pending.iter().find(|(run, _)| !run.is_blank(self.text)) {
            self.errors.push((code::MISPLACED_IN_TABLE, visible));
            self.with_foster_parenting(|this| {
                pending.drain(..).for_each(|(run, _)| this.text_in_body(run));
            });
        }
        pending.drain(..).for_each(|(run, _)| self.insert_text(run));
        self.pending_table_text = pending;
        self.reprocess_in(self.original_mode, token)
    }

    pub(super) fn in_caption(&mut self, token: Token) -> Step {
        let next = match token {
            Token::End(Name::CAPTION) => Step::Done,
            Token::Start(tag) if tag.name.is(Traits::TABLE_PART) => Step::Reprocess(token),
            Token::End(Name::TABLE) => Step::Reprocess(token),
            Token::End(name) if is_structural(name) => return self.ignore(token),
            _ => return self.in_body(token),
        };
        let Some(caption) = self.open.in_scope(Name::CAPTION, Scope::Table) else {
            return self.ignore(token);
        };
        self.close_element(caption);
        self.formatting.clear_to_marker();
        self.mode = Mode::InTable;
        next
    }

    pub(super) fn in_column_group(&mut self, token: Token) -> Step {
        let in_group = self.current_is(Name::COLGROUP);
        let anything_else = |this: &mut Self, token| {
            this.pop();
            this.reprocess_in(Mode::InTable, token)
        };
        match token {
            Token::Text(run) if in_group => self.split_text(run, Self::insert_text, anything_else),
            Token::Text(run) => self.keep_only_space(run, Self::insert_text),
            Token::Comment(kind, span) => self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.ignore(token),
            Token::Start(Tag { name: Name::HTML, .. }) => self.in_body(token),
            Token::Start(tag @ Tag { name: Name::COL, .. }) => {
                self.insert_void(tag);
                Step::Done
            }
            Token::End(Name::COLGROUP) if in_group => {
                self.pop();
                self.switch_to(Mode::InTable)
            }
            Token::End(Name::COL) => self.ignore(token),
            Token::Start(Tag { name: Name::TEMPLATE, .. }) | Token::End(Name::TEMPLATE) => {
                self.in_head(token)
            }
            Token::Eof => self.in_body(token),
            _ if in_group => anything_else(self, token),
            _ => self.ignore(token),
        }
    }

    pub(super) fn in_table_body(&mut self, token: Token) -> Step {
        match token {
            Token::Start(tag @ Tag { name: Name::TR, .. }) => {
                self.clear_stack_back_to(&SECTIONS);
                self.insert_element(tag);
                self.switch_to(Mode::InRow)
            }
            Token::Start(Tag { name: Name::TH | Name::TD, .. }) => {
                self.unexpected(token);
                self.clear_stack_back_to(&SECTIONS);
                self.insert_implied(Name::TR);
                self.reprocess_in(Mode::InRow, token)
            }
            Token::End(name) if SECTIONS.contains(&name) => {
                self.leave(&[name], token, Mode::InTable, Step::Done)
            }
            Token::Start(tag) if tag.name.is(Traits::TABLE_PART) => {
                self.leave(&SECTIONS, token, Mode::InTable, Step::Reprocess(token))
            }
            Token::End(Name::TABLE) => {
                self.leave(&SECTIONS, token, Mode::InTable, Step::Reprocess(token))
            }
            _ => self.in_table(token),
        }
    }

    /// Closes the row or section of one of `names` that is in table scope, then switches to
    /// `mode` and takes the `next` step. If there is none, ignores the token.
    fn leave(&mut self, names: &[Name], token: Token, mode: Mode, next: Step) -> Step {
        let Some(position) = names.iter().find_map(|&name| self.open.in_scope(name, Scope::Table))
        else {
            return self.ignore(token);
        };
        self.pop_through(position);
        self.mode = mode;
        next
    }

    pub(super) fn in_row(&mut self, token: Token) -> Step {
        let leave_row =
            |this: &mut Self, next| this.leave(&[Name::TR], token, Mode::InTableBody, next);
        match token {
            Token::Start(tag @ Tag { name: Name::TH | Name::TD, .. }) => {
                self.clear_stack_back_to(&[Name::TR]);
                self.insert_element(tag);
                self.formatting.push_marker();
                self.switch_to(Mode::InCell)
            }
            Token::End(Name::TR) => leave_row(self, Step::Done),
            Token::Start(tag) if tag.name.is(Traits::TABLE_PART) => {
                leave_row(self, Step::Reprocess(token))
            }
            Token::End(Name::TABLE) => leave_row(self, Step::Reprocess(token)),
            Token::End(name) if SECTIONS.contains(&name) => {
                match self.open.in_scope(name, Scope::Table) {
                    Some(_) => leave_row(self, Step::Reprocess(token)),
                    None => self.ignore(token),
                }
            }
            _ => self.in_table(token),
        }
    }

    pub(super) fn in_cell(&mut self, token: Token) -> Step {
        let next = match token {
            Token::End(Name::BODY | Name::CAPTION | Name::COL | Name::COLGROUP | Name::HTML) => {
                return self.ignore(token);
            }
            Token::End(name) if name == Name::TABLE || name.is(Traits::TABLE_PART) => {
                if self.open.in_scope(name, Scope::Table).is_none() {
                    return self.ignore(token);
                }
                if matches!(name, Name::TD | Name::TH) {
                    Step::Done
                } else {
                    Step::Reprocess(token)
                }
            }
            Token::Start(tag) if tag.name.is(Traits::TABLE_PART) => Step::Reprocess(token),
            _ => return self.in_body(token),
        };
        self.close_element(self.open.find(Name::TD).max(self.open.find(Name::TH)));
        self.formatting.clear_to_marker();
        self.mode = Mode::InRow;
        next
    }
}
