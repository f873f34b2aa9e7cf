//! Closing elements, and noting where in the source each one ends.

use super::open_elements::{Entry, OpenElements, Scope};
use super::record::{NO_NODE, NodeKind, Origin};
use super::{Builder, Mode, code};
use crate::probe;
use crate::spec::{Name, Traits};

/// `</body>` and `</html>` close nothing, since more content may follow. If none does, they
/// are where the open elements end.
#[derive(Default)]
pub(super) struct Ending {
    /// The token that ended the body, and whether it is `</body>`.
    pub body: Option<(u32, bool)>,
    pub html: Option<u32>,
    /// Elements from this node on have not been checked for a missing end tag.
    unchecked: Option<u32>,
}

impl Builder<'_> {
    #[inline(always)]
    pub(super) fn record_end(&mut self, node: u32, has_end_tag: bool) {
        let (end, close) = (self.tree.len(), self.tape.newest());
        let record = &mut self.tree[node];
        (record.end, record.close, record.has_end_tag) = (end, close, has_end_tag);
    }

    pub(super) fn pop(&mut self) {
        let entry = self.open.pop();
        self.closed(entry);
    }

    /// Takes an element off the stack and leaves those above it open.
    pub(super) fn remove_from_stack(&mut self, position: u32) {
        if position != self.open.top() {
            self.tree.disturb();
        }
        let entry = self.open.remove(position);
        self.closed(entry);
    }

    #[inline]
    pub(super) fn closed(&mut self, entry: Entry) {
        probe::step();
        let has_end_tag = self.closing == entry.name.local();
        if has_end_tag {
            self.closing = Name::NONE;
        }
        if entry.node == NO_NODE {
            return self.close_patch(has_end_tag);
        }
        self.record_end(entry.node, has_end_tag);
        match entry.name {
            // The entry's node is the contents, which come right after the element.
            Name::TEMPLATE => self.record_end(entry.node - 1, has_end_tag),
            Name::OPTION => self.option_closed(entry.node),
            Name::SELECT => self.selects.close(),
            _ => {}
        }
    }

    /// Pops elements until the one at `position` has been popped.
    pub(super) fn pop_through(&mut self, position: u32) {
        while self.open.top() >= position {
            self.pop();
        }
    }

    /// "Clear the stack back to" one of `names`, a template or the root.
    pub(super) fn clear_stack_back_to(&mut self, names: &[Name]) {
        while !(names.contains(&self.open.current().name)
            || self.current_is(Name::TEMPLATE)
            || self.current_is(Name::HTML))
        {
            self.pop();
        }
    }

    pub(super) fn generate_implied_end_tags(&mut self) {
        self.generate_implied_end_tags_except(Name::NONE);
    }

    pub(super) fn generate_implied_end_tags_except(&mut self, name: Name) {
        while self.open.current().is(Traits::IMPLIED_END) && !self.current_is(name) {
            self.pop();
        }
    }

    /// The steps that many rules share: generate implied end tags, report an error unless the
    /// element at `position` is then the current node, and pop through it.
    pub(super) fn close_element(&mut self, position: u32) {
        while self.open.top() > position && self.open.current().is(Traits::IMPLIED_END) {
            self.pop();
        }
        if self.open.top() > position {
            self.report_unclosed(*self.open.current());
        }
        self.pop_through(position);
    }

    #[inline]
    pub(super) fn close_p_in_button_scope(&mut self) {
        if let Some(p) = self.open.in_scope(Name::P, Scope::Button) {
            self.close_element(p);
        }
    }

    /// Reports an element at its start tag.
    pub(super) fn report_unclosed(&mut self, entry: Entry) {
        let token = match entry.node {
            NO_NODE => self.patches.innermost_token(),
            node => self.tree[node].open,
        };
        self.errors.push((code::UNCLOSED_ELEMENT, token));
    }

    /// Reports the open elements whose end tags may not be left out. To stay linear, it does so
    /// at the first end of the body, and for the elements after that at the end of the input.
    pub(super) fn report_all_unclosed(&mut self, at_end_of_input: bool) {
        if self.ending.unchecked.is_some() && !at_end_of_input {
            return;
        }
        let from = self.ending.unchecked.replace(self.tree.len()).unwrap_or(0);
        let may_stay_open = |entry: &Entry| match entry.name {
            Name::BODY | Name::HTML => true,
            Name::CAPTION | Name::COLGROUP => false,
            _ => entry.is(Traits::IMPLIED_END | Traits::TABLE_PART),
        };
        for entry in self.open.iter().filter(|entry| entry.node >= from && !may_stay_open(entry)) {
            let record = &self.tree[entry.node];
            if record.kind == NodeKind::Element && record.origin == Origin::Written {
                self.errors.push((code::UNCLOSED_ELEMENT, record.open));
            }
        }
    }

    /// "Stop parsing": pops everything.
    pub(super) fn stop_parsing(&mut self) {
        let body = self
            .ending
            .body
            .filter(|_| matches!(self.mode, Mode::AfterBody | Mode::AfterAfterBody));
        let html = self
            .ending
            .html
            .filter(|_| matches!(self.mode, Mode::AfterAfterBody | Mode::AfterAfterFrameset));
        while self.open.top() >= OpenElements::ROOT && self.failure.is_none() {
            let Entry { name, node, .. } = *self.open.current();
            self.pop();
            let end = match name {
                Name::HTML => html.map(|token| (token, true)),
                Name::BODY => body,
                _ => body.map(|(token, _)| (token, false)),
            };
            if let Some(end) = end {
                let record = &mut self.tree[node];
                (record.close, record.has_end_tag) = end;
            }
        }
    }
}
