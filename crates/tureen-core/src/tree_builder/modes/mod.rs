//! The insertion modes. Each has one match arm for each of the standard's cases, in its order.

mod after_body;
mod before_body;
mod foreign;
mod in_body;
mod in_body_end_tags;
mod in_table;
mod template;

use super::open_elements::OpenElements;
use super::{Builder, Step, Token};
use crate::spec::{Name, Traits};
use crate::tokenizer::Run;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Mode {
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    InBody,
    Text,
    InTable,
    InTableText,
    InCaption,
    InColumnGroup,
    InTableBody,
    InRow,
    InCell,
    InTemplate,
    AfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterBody,
    AfterAfterFrameset,
}

impl Builder<'_> {
    #[inline]
    pub(super) fn in_current_mode(&mut self, token: Token) -> Step {
        match self.mode {
            Mode::Initial => self.initial(token),
            Mode::BeforeHtml => self.before_html(token),
            Mode::BeforeHead => self.before_head(token),
            Mode::InHead => self.in_head(token),
            Mode::InHeadNoscript => self.in_head_noscript(token),
            Mode::AfterHead => self.after_head(token),
            Mode::InBody => self.in_body(token),
            Mode::Text => self.in_text(token),
            Mode::InTable => self.in_table(token),
            Mode::InTableText => self.in_table_text(token),
            Mode::InCaption => self.in_caption(token),
            Mode::InColumnGroup => self.in_column_group(token),
            Mode::InTableBody => self.in_table_body(token),
            Mode::InRow => self.in_row(token),
            Mode::InCell => self.in_cell(token),
            Mode::InTemplate => self.in_template(token),
            Mode::AfterBody => self.after_body(token),
            Mode::InFrameset => self.in_frameset(token),
            Mode::AfterFrameset => self.after_frameset(token),
            Mode::AfterAfterBody => self.after_after_body(token),
            Mode::AfterAfterFrameset => self.after_after_frameset(token),
        }
    }

    fn switch_to(&mut self, mode: Mode) -> Step {
        self.mode = mode;
        Step::Done
    }

    fn reprocess_in(&mut self, mode: Mode, token: Token) -> Step {
        self.mode = mode;
        Step::Reprocess(token)
    }

    /// For the modes that have a case for whitespace: gives a run's leading whitespace to
    /// `space` and the rest to `anything_else`.
    #[inline]
    fn split_text(
        &mut self,
        run: Run,
        space: impl FnOnce(&mut Self, Run),
        anything_else: impl FnOnce(&mut Self, Token) -> Step,
    ) -> Step {
        let (leading, rest) = run.split_space(self.text);
        space(self, leading);
        if rest.span.is_empty() { Step::Done } else { anything_else(self, Token::Text(rest)) }
    }

    /// For the modes that ignore every character but whitespace.
    fn keep_only_space(&mut self, mut run: Run, space: impl Fn(&mut Self, Run)) -> Step {
        if !run.split_space(self.text).1.span.is_empty() {
            self.unexpected(Token::Text(run));
        }
        while !run.span.is_empty() {
            let (leading, rest) = run.split_space(self.text);
            space(self, leading);
            run = rest.skip_to_space(self.text);
        }
        Step::Done
    }

    /// "Reset the insertion mode appropriately".
    pub(super) fn reset_insertion_mode(&mut self) {
        let found = self.open.find_above(OpenElements::ROOT, Traits::SETS_MODE);
        let name = match found {
            Some(position) => self.open[position].name,
            None => self.context.map_or(Name::HTML, |context| context.name),
        };
        self.mode = match name {
            Name::TD | Name::TH if found.is_some() => Mode::InCell,
            Name::TR => Mode::InRow,
            Name::TBODY | Name::THEAD | Name::TFOOT => Mode::InTableBody,
            Name::CAPTION => Mode::InCaption,
            Name::COLGROUP => Mode::InColumnGroup,
            Name::TABLE => Mode::InTable,
            Name::TEMPLATE => self.template_modes.last().copied().unwrap_or(Mode::InBody),
            Name::HEAD if found.is_some() => Mode::InHead,
            Name::FRAMESET => Mode::InFrameset,
            Name::HTML if self.head.is_none() => Mode::BeforeHead,
            Name::HTML => Mode::AfterHead,
            _ => Mode::InBody,
        };
    }

    /// The "text" insertion mode.
    fn in_text(&mut self, token: Token) -> Step {
        match token {
            Token::Text(run) => {
                self.insert_text(run);
                Step::Done
            }
            Token::Eof => {
                self.report_unclosed(*self.open.current());
                self.pop();
                self.reprocess_in(self.original_mode, token)
            }
            _ => {
                self.pop();
                self.switch_to(self.original_mode)
            }
        }
    }
}
