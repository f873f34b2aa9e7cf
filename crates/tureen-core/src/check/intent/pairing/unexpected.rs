//! What a tag that does not fit the innermost element was meant to be.

use super::{Depth, LOOKAHEAD, Pairer};
use crate::check::intent::faults::{PairingFault, Stray};
use crate::check::intent::page::{ItemId, Kind};
use crate::check::intent::{scores, spelling};
use crate::spec::{Name, Traits};

impl Pairer<'_, '_> {
    /// Whether this start tag, of the innermost element's name, stands where its end tag should.
    pub(super) fn is_end_tag_without_slash(&self, id: ItemId) -> bool {
        let (page, tag) = (self.page, &self.page[id]);
        let (Some(element), Some(previous)) = (self.innermost().element, id.previous()) else {
            return false;
        };
        let has_attributes = tag.attributes.start != tag.attributes.end;
        let needs_end_tag = self.lacks_end_tags(tag.name) && !tag.name.has_optional_end();
        if !needs_end_tag || has_attributes || previous == element {
            return false;
        }
        let (open, here, next) = (page.layout(element), page.layout(id), page.following(id));
        let ends_line = next.is_none_or(|next| page.layout(next).starts_line);
        if open.last_line == here.line {
            // `<b>Leek<b> soup`, or `<div>Leek<div>` with nothing after it.
            let follows_text =
                page[previous].kind == Kind::Text && page[previous].span.end == tag.span.start;
            let is_inline = !tag.name.is(Traits::BLOCK) || tag.name.is(Traits::HEADING);
            let is_last_child = next.is_none_or(|next| page[next].kind == Kind::End);
            return follows_text && (is_inline || ends_line || is_last_child);
        }
        // <div>
        //   Leek
        // <div>
        let lines_up = open.starts_line && here.starts_line && open.indent == here.indent;
        let follows_content = page.layout(previous).indent > here.indent;
        let holds_nothing = next.is_none_or(|next| page.layout(next).indent <= here.indent);
        lines_up && follows_content && ends_line && holds_nothing
    }

    /// Ends the innermost element at a tag that is not its proper end tag.
    pub(super) fn close_with_wrong_tag(&mut self, end: ItemId) {
        let element = self.close(end);
        self.tree[element].is_at_fault = true;
        self.faults.push(PairingFault::Mismatched { element, end });
    }

    pub(super) fn unexpected_end_tag(&mut self, id: ItemId, name: Name) {
        // The depth of the element that it names, or 0 if none is open.
        let depth = self.state(name).innermost;
        if self.ends_implied_element(id, name, depth) {
            return self.adopt(id);
        }
        // In `<ul><li>a</ol>` it may be meant for the `ul`, as the `li` needs no end tag.
        let omits_end_tag = |name: Name| name.has_optional_end() && self.lacks_end_tags(name);
        let around =
            (0..=self.depth()).rev().take(LOOKAHEAD).find(|&at| !omits_end_tag(self.name_at(at)));
        let mut meant = [self.depth()].into_iter().chain(around.filter(|_| depth == 0));
        if let Some(meant) = meant.find(|&at| self.is_misnamed(id, name, at)) {
            self.close_inside(meant, id);
            return self.close_with_wrong_tag(id);
        }
        if depth == 0 {
            return self.stray(id, false);
        }
        let Some(inner) = self.still_in_use(depth, id) else {
            self.close_inside(depth, id);
            self.close(id);
            return;
        };
        // `<div><table><td></div></table>`: a browser does not look out of the table.
        let table = self.innermost().table;
        let is_out_of_reach = table > depth && !self.lacks_end_tags(self.name_at(table));
        // `<div><nav></div></nav></div>`: the element has an end tag in the right place too.
        let has_another = !self.lacks_end_tags(name)
            && self.next_free_end_tag(name).is_some_and(|it| self.comes_in_time(it, depth));
        if is_out_of_reach || has_another {
            return self.stray(id, !is_out_of_reach);
        }
        self.misnest(id, depth, inner);
    }

    fn stray(&mut self, tag: ItemId, has_effect: bool) {
        self.adopt(tag);
        self.faults.push(PairingFault::Stray(Stray { tag, has_effect, alternatives: Vec::new() }));
    }

    /// HTML lets some start tags be left out while their end tags stay: `<table><tr></tbody>`.
    fn ends_implied_element(&mut self, id: ItemId, name: Name, depth: Depth) -> bool {
        let table = self.innermost().table;
        let implied = &mut self.stack[table as usize].implied;
        let is_implied = match name {
            Name::TBODY => &mut implied.tbody,
            Name::TR => &mut implied.tr,
            Name::COLGROUP => &mut implied.colgroup,
            _ => return depth == 0 && name.is_skeleton() && !self.state(name).has_had_end_tag,
        };
        if depth > table || !std::mem::take(is_implied) {
            return false;
        }
        let is_in_group =
            name == Name::TR && self.name_at(self.depth().min(table + 1)).is_row_group();
        self.close_inside(table + Depth::from(is_in_group), id);
        true
    }

    /// Whether an end tag that is one too many stands for that of the element at `depth`.
    fn is_misnamed(&self, id: ItemId, name: Name, depth: Depth) -> bool {
        let Some(element) = self.open(depth).element else { return false };
        let (page, open) = (self.page, self.name_at(depth));
        if !self.lacks_end_tags(open) || name.is(Traits::VOID) {
            return false;
        }
        let is_typo =
            || spelling::is_one_typo_apart(page.lower_case_name(element), page.lower_case_name(id));
        let is_surplus =
            self.state(name).open == 0 || !self.lacks_end_tags(name) && !name.has_optional_end();
        if !is_surplus {
            // `<il>` is closed by `</li>`, however many other items are open.
            return !self.lacks_end_tags(name) && !open.is_html() && is_typo();
        }
        if open.has_optional_end() || name.has_optional_end() {
            // `<td>a</th>` and `<li>a</il>` are typos, but `<td>a</tr>` is not.
            let are_cells = [name, open].iter().all(|it| matches!(*it, Name::TD | Name::TH));
            return is_typo() && (are_cells || !name.is_html() || !open.is_html());
        }
        // `<h1>a</h2>`, `<div>a</dvi>`, or `<span>a</div>` by its layout.
        name.is(Traits::HEADING) && open.is(Traits::HEADING)
            || is_typo()
            || scores::lines_up(page, element, id)
    }

    /// Ends the elements inside `depth` here, and gives each its end tag ahead if it has one.
    fn misnest(&mut self, end: ItemId, depth: Depth, inner: ItemId) {
        while self.depth() > depth {
            let Some(late) = self.own_end_tag(self.depth(), depth - 1, end) else {
                self.close_inside(self.depth() - 1, end);
                continue;
            };
            let element = self.pop(end);
            self.join(element, late);
            self.tree[element].is_at_fault = true;
            self.names[self.page[element].name.index()].promised += 1;
        }
        let element = self.close(end);
        self.tree[element].is_at_fault = true;
        self.faults.push(PairingFault::Misnested { end, inner });
    }
}
