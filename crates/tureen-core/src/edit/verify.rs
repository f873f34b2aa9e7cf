//! Comparing the parsed result with the intended tree.
//!
//! Three things may differ, as nobody writes them or can see them: the `html`, `head`, `body`,
//! `tbody` and the like that the parser implies; the whitespace directly in those and in tables;
//! and the whitespace and comments after `</body>`, which the parser moves as it likes.

use std::borrow::Cow;

use super::attributes::AttributesByName;
use super::error::{excerpt, name_of};
use super::extents::is_implied_container;
use super::plan::{Plan, TagEdit};
use super::structure::{Expected, Proposal};
use super::{EditError, EditErrorKind};
use crate::rewrite::splice::Splice;
use crate::rewrite::{same_attributes, same_name, same_node};
use crate::source::{Span, same};
use crate::spec::Name;
use crate::tokenizer::{AttributeRecord, Lexeme, Run, tag};
use crate::{Attribute, Document, Edge, Node, NodeKind, Origin, probe};

/// An error says how the result differs from the intended tree.
type Outcome = Result<(), String>;

struct Verifier<'c> {
    plan: &'c Plan<'c>,
    actual: &'c Document,
    /// The next node of the result.
    cursor: u32,
    /// A text of the result, and how much of it has been matched.
    text: (Cow<'c, str>, usize),
    /// The intended parents, each with the end of its counterpart. An implied container has none.
    open: Vec<(Node<'c>, Option<u32>)>,
    /// For each open element of the result, the id after its last descendant.
    ends: Vec<u32>,
    /// The offsets of the first `</body>`, in the old text and in the new.
    late: (u32, u32),
    implied_body: Option<u32>,
    /// The body of the result, if it is implied in either page. Then the whitespace at its start
    /// may be read as standing before it.
    body_without_fixed_start: Option<u32>,
    /// The id of the first node after the old page's body.
    after_old_body: u32,
    splices: &'c [Splice],
    /// The whitespace of the old text that goes with emptied lines, in order.
    emptied: &'c [Span],
    /// What the old page implies. Its tag may be there all the same, and count after an edit.
    implied_before: Vec<Name>,
    cause: u32,
}

pub(super) fn compare(
    old: &Document,
    plan: &Plan<'_>,
    proposal: &Proposal,
    emptied: &[Span],
    actual: &Document,
) -> Result<(), EditError> {
    let is_implied = |body: &Node<'_>| body.origin() == Origin::Implied;
    let was_implied = old.body().as_ref().is_some_and(is_implied);
    let mut verifier = Verifier {
        plan,
        actual,
        cursor: 1,
        text: (Cow::Borrowed(""), 0),
        open: vec![(old.root(), None)],
        ends: vec![actual.node_count() as u32],
        late: match plan.nodes.is_empty() {
            true => (u32::MAX, u32::MAX),
            false => (end_of_body(old, &proposal.splices.list), end_of_body(actual, &[])),
        },
        implied_body: actual.body().filter(is_implied).map(|it| it.id),
        body_without_fixed_start: actual
            .body()
            .filter(|it| was_implied || is_implied(it))
            .map(|it| it.id),
        splices: &proposal.splices.list,
        emptied,
        after_old_body: end_of_body_node(old),
        implied_before: [old.head(), old.body(), old.head().and_then(Node::parent)]
            .into_iter()
            .flatten()
            .filter(|&it| is_implied_container(it))
            .map(|it| it.record().name)
            .collect(),
        cause: proposal.splices.list.first().map_or(0, |splice| splice.cause),
    };
    let outcome = proposal.intended.iter().try_for_each(|item| verifier.item(old, item));
    outcome.and_then(|()| verifier.expect_end()).map_err(|reason| {
        let hint = if old.ends_inside_markup() {
            "; the file ends inside an unfinished tag, comment or script"
        } else {
            ""
        };
        EditErrorKind::Misplaced.at(old.at(verifier.cause), format!("to a browser, {reason}{hint}"))
    })
}

/// The id after the last node in the body. Only comments follow it in a browser's tree.
pub(super) fn end_of_body_node(document: &Document) -> u32 {
    let body = document.body().filter(|_| !document.parser.as_written);
    body.map_or(u32::MAX, |body| body.record().end)
}

/// The first `</body>` or `</html>` that no splice takes away.
fn end_of_body(document: &Document, splices: &[Splice]) -> u32 {
    let is_end = |written: &[u8]| {
        let name = written.get(2..6).unwrap_or_default();
        (name.eq_ignore_ascii_case(b"body") || name.eq_ignore_ascii_case(b"html"))
            && tag::ends_name(written[6])
    };
    let end_tags = document.tree.tape.tokens.iter().filter(|token| token.lexeme == Lexeme::EndTag);
    let starts = end_tags.map(|token| token.start);
    starts
        .filter(|&at| is_end(&document.source().as_bytes()[at as usize..]))
        .find(|&at| !is_replaced(at, splices))
        .unwrap_or(u32::MAX)
}

/// Whether one of the sorted splices takes away the byte at this offset.
pub(super) fn is_replaced(at: u32, splices: &[Splice]) -> bool {
    let next = splices.get(splices.partition_point(|splice| splice.span.end <= at));
    next.is_some_and(|splice| splice.span.start <= at)
}

fn hides_whitespace(parent: Node<'_>) -> bool {
    parent.kind() == NodeKind::Document
        || matches!(
            parent.record().name,
            Name::HTML
                | Name::HEAD
                | Name::TABLE
                | Name::THEAD
                | Name::TBODY
                | Name::TFOOT
                | Name::TR
                | Name::COLGROUP
        )
}

fn without_whitespace(text: &str) -> String {
    text.split_ascii_whitespace().collect()
}

/// A text's data, less the whitespace that is written at or after `late`.
fn data_before(node: Node<'_>, late: u32) -> Cow<'_, str> {
    if node.runs().all(|run| run.span.start < late) {
        return node.text_data();
    }
    Cow::Owned(node.runs().map(|run| run_before(run, node.document, late)).collect())
}

fn run_before(run: Run, document: &Document, late: u32) -> Cow<'_, str> {
    match run.decode(document.source()) {
        data if run.span.start < late => data,
        data => without_whitespace(&data).into(),
    }
}

/// The sorted `spans` that overlap `run`.
fn overlapping(spans: &[Span], run: Run) -> impl Iterator<Item = &Span> {
    let first = spans.partition_point(|span| span.end <= run.span.start);
    spans[first..].iter().take_while(move |span| span.start < run.span.end)
}

/// Like [`data_before`], and also without what is written in the sorted spans of `emptied`.
fn data_outside(node: Node<'_>, emptied: &[Span], late: u32) -> String {
    let mut data = String::new();
    for run in node.runs() {
        let mut start = run.span.start;
        let end_of_run = Span { start: run.span.end, ..run.span };
        for gap in overlapping(emptied, run).chain([&end_of_run]) {
            if start < gap.start {
                let kept = Run { span: Span { start, end: gap.start }, ..run };
                data += &run_before(kept, node.document, late);
            }
            start = gap.end;
        }
    }
    data
}

fn is_late_comment(node: Node<'_>, late: u32) -> bool {
    matches!(node.kind(), NodeKind::Comment | NodeKind::ProcessingInstruction)
        && node.opening_token().text_span().start >= late
}

impl<'c> Verifier<'c> {
    fn item(&mut self, old: &'c Document, item: &'c Expected) -> Outcome {
        match item {
            Expected::Cause(node) => self.cause = *node,
            Expected::Kept(root) => self.subtree(old.at(*root))?,
            Expected::Open { node, is_implied_container } => {
                self.enter(old.at(*node), self.plan.tag(*node), *is_implied_container)?
            }
            Expected::Close => self.leave()?,
            Expected::Text { text, at } if *at > self.late.0 => {
                self.match_text(&without_whitespace(text))?
            }
            Expected::Text { text, .. } => self.match_text(text)?,
            Expected::Comment { at, .. } if *at > self.late.0 => {}
            Expected::Comment { text, .. } => {
                let is_it = |node: Node<'_>| {
                    node.kind() == NodeKind::Comment && node.data().as_deref() == Some(text)
                };
                self.take(Name::NONE, is_it).ok_or_else(|| self.misplaced("the comment"))?;
            }
            Expected::Snippet { snippet, edges, at } => {
                let late = if *at > self.late.0 { 0 } else { end_of_body(snippet, &[]) };
                let all = snippet.root().traverse().with_template_contents();
                for edge in all.take(edges.end).skip(edges.start) {
                    match edge {
                        Edge::Enter(node) if node.is_element() => {
                            self.enter(node, None, is_implied_container(node))?
                        }
                        Edge::Enter(node) => self.leaf(node, late)?,
                        Edge::Leave(node) if node.is_element() => self.leave()?,
                        Edge::Leave(_) => {}
                    }
                }
            }
        }
        Ok(())
    }

    fn subtree(&mut self, root: Node<'c>) -> Outcome {
        let depth = self.open.len();
        for node in (root.id..root.record().end).map(|id| root.document.at(id)) {
            probe::step();
            while self.open.len() > depth && self.parent().record().end == node.id {
                self.leave()?;
            }
            if node.is_element() {
                let tag = self.plan.tag(node.id);
                if let Some(tag) = tag {
                    self.cause = tag.owner.id;
                }
                self.enter(node, tag, is_implied_container(node))?;
            } else if self.loses_lines(node) {
                self.match_text(&data_outside(node, self.emptied, self.late.0))?;
            } else if !self.is_removed_late_comment(node) {
                self.leaf(node, self.late.0)?;
            }
        }
        (depth..self.open.len()).try_for_each(|_| self.leave())
    }

    #[inline]
    fn loses_lines(&self, node: Node<'_>) -> bool {
        !self.emptied.is_empty()
            && node.kind() == NodeKind::Text
            && node.runs().any(|run| overlapping(self.emptied, run).next().is_some())
    }

    /// The tree has the comment of `<div></html><!--a--></div>` after the body, but it is written
    /// in the `div`, and goes with it.
    #[inline]
    fn is_removed_late_comment(&self, node: Node<'_>) -> bool {
        node.kind() == NodeKind::Comment
            && node.id >= self.after_old_body
            && is_replaced(node.opening_token().text_span().start, self.splices)
    }

    fn parent(&self) -> Node<'c> {
        self.open[self.open.len() - 1].0
    }

    fn misplaced(&self, what: &str) -> String {
        let parent = self.open.iter().rev().find(|it| it.1.is_some()).unwrap_or(&self.open[0]).0;
        format!("{what} would not stay in its place in {}", name_of(parent))
    }

    #[inline]
    fn enter(
        &mut self,
        node: Node<'c>,
        tag: Option<&TagEdit<'_>>,
        is_implied_container: bool,
    ) -> Outcome {
        if is_implied_container {
            self.open.push((node, None));
            return Ok(());
        }
        let is_it = |found: Node<'_>| match tag {
            None => same_name(node, found) && same_attributes(node, found),
            Some(tag) => is_edited_as(node, tag, found),
        };
        // The parser may supply an element that was written, or that is written into.
        let found = self.take(node.record().name, |found| found.is_element() && is_it(found));
        let end = found.ok_or_else(|| self.misplaced(&name_of(node)))?.record().end;
        self.open.push((node, Some(end)));
        self.ends.push(end);
        Ok(())
    }

    #[inline]
    fn leave(&mut self) -> Outcome {
        if self.open[self.open.len() - 1].1.is_some() {
            self.expect_end()?;
            self.ends.pop();
        }
        self.open.pop();
        Ok(())
    }

    #[inline]
    fn expect_end(&mut self) -> Outcome {
        let surplus = match self.has_text_left() {
            true => Some(format!("the text {}", excerpt(&self.text.0[self.text.1..]))),
            false => self.peek(Name::NONE, true).map(name_of),
        };
        surplus.map_or(Ok(()), |it| Err(format!("{it} would end up in {}", name_of(self.parent()))))
    }

    fn has_text_left(&self) -> bool {
        self.text.1 < self.text.0.len()
    }

    #[inline]
    fn leaf(&mut self, node: Node<'c>, late: u32) -> Outcome {
        match node.kind() {
            NodeKind::Document | NodeKind::Fragment => Ok(()),
            NodeKind::Text if self.skip_identical_text(node, late) => Ok(()),
            NodeKind::Text => self.match_text(&data_before(node, late)),
            _ if is_late_comment(node, late) => Ok(()),
            _ => match self.take(Name::NONE, |found| same_node(node, found)) {
                Some(_) => Ok(()),
                None => Err(self.misplaced(&name_of(node))),
            },
        }
    }

    /// The fast path of [`Verifier::match_text`]: the next node is written the same.
    #[inline]
    fn skip_identical_text(&mut self, text: Node<'_>, late: u32) -> bool {
        if self.has_text_left() || self.cursor >= self.ends[self.ends.len() - 1] || probe::plain() {
            return false;
        }
        let runs = text.record().only_run().zip(self.actual.record(self.cursor).only_run());
        let is_identical = runs.is_some_and(|(old, new)| {
            old.decoding == new.decoding
                && (old.span.start < late) == (new.span.start < self.late.1)
                && same(old.span.of(text.document.source()), new.span.of(self.actual.source()))
        });
        self.cursor += u32::from(is_identical);
        is_identical
    }

    fn match_text(&mut self, whole: &str) -> Outcome {
        let mut wanted = whole;
        let is_outside_content = |(parent, end): &(Node<'_>, Option<u32>)| {
            end.is_none() || hides_whitespace(*parent) || parent.record().name == Name::BODY
        };
        let starts_body = self.body_without_fixed_start.is_some_and(|body| self.cursor <= body + 1)
            && self.open.iter().take(4).all(is_outside_content);
        if starts_body || hides_whitespace(self.parent()) && wanted.trim_ascii().is_empty() {
            wanted = wanted.trim_ascii_start();
        }
        let mut wanted = wanted.as_bytes();
        while !wanted.is_empty() {
            if !self.has_text_left() {
                let Some(next) =
                    self.peek(Name::NONE, false).filter(|it| it.kind() == NodeKind::Text)
                else {
                    break;
                };
                let data = data_before(next, self.late.1);
                // Text that is moved out of a table keeps its leading whitespace even there.
                let skipped = data.len() - data.trim_ascii_start().len();
                let is_first = starts_body && wanted.len() == whole.trim_ascii_start().len();
                self.text = (data, if is_first { skipped } else { 0 });
                self.cursor += 1;
            }
            let found = &self.text.0.as_bytes()[self.text.1..];
            let length = found.len().min(wanted.len());
            if found[..length] != wanted[..length] {
                break;
            }
            self.text.1 += length;
            wanted = &wanted[length..];
        }
        if wanted.is_empty() {
            Ok(())
        } else {
            Err(self.misplaced(&format!("the text {}", excerpt(whole))))
        }
    }

    #[inline]
    fn take(&mut self, name: Name, is_it: impl Fn(Node<'c>) -> bool) -> Option<Node<'c>> {
        let found = self.peek(name, true).filter(|&found| !self.has_text_left() && is_it(found))?;
        self.cursor += 1;
        Some(found)
    }

    /// The next node that counts in the current parent. An implied container counts only if it is
    /// called `name`.
    #[inline]
    fn peek(&mut self, name: Name, is_past_text: bool) -> Option<Node<'c>> {
        while self.cursor < self.ends[self.ends.len() - 1] {
            probe::step();
            let node = self.actual.at(self.cursor);
            let is_ignored = match node.kind() {
                NodeKind::Element if node.record().name == name => false,
                NodeKind::Element => {
                    is_implied_container(node)
                        || self.implied_before.contains(&node.record().name)
                            && node.attributes().next().is_none()
                }
                NodeKind::Fragment => true,
                NodeKind::Text => {
                    let (parent, data) = (node.record().parent, data_before(node, self.late.1));
                    let may_hide = hides_whitespace(self.actual.at(parent))
                        || is_past_text && self.implied_body == Some(parent)
                        || is_past_text && self.body_without_fixed_start == Some(node.id - 1);
                    data.is_empty() || may_hide && data.trim_ascii().is_empty()
                }
                _ => is_late_comment(node, self.late.1),
            };
            if !is_ignored {
                return Some(node);
            }
            self.cursor += 1;
        }
        None
    }
}

pub(super) fn is_edited_as(old: Node<'_>, tag: &TagEdit<'_>, found: Node<'_>) -> bool {
    if !tag
        .name
        .map_or_else(|| same_name(old, found), |name| found.name().eq_ignore_ascii_case(name))
    {
        return false;
    }
    // As they are written, duplicates included.
    let is_other = |it: &Attribute<'_>| !tag.attributes.concerns(it.raw_name());
    let alike = leading_attributes_alike(old, found);
    let mut others = found.all_attributes().skip(alike).filter(is_other);
    let is_kept = |kept: Attribute<'_>| {
        others.next().is_some_and(|it| {
            same(it.raw_name(), kept.raw_name()) && same(it.raw_value(), kept.raw_value())
        })
    };
    let by_name = AttributesByName::new(found, &tag.attributes);
    old.all_attributes().skip(alike).filter(is_other).all(is_kept)
        && others.next().is_none()
        && tag
            .attributes
            .intents(tag.owner)
            .all(|it| by_name.get(it.name).map(|found| found.value()) == it.value)
}

/// How many attributes at the start are surely written alike. One comparison covers them all.
fn leading_attributes_alike(old: Node<'_>, new: Node<'_>) -> usize {
    let [ours, theirs] =
        [old, new].map(|it| it.document.tree.tape.attributes_in(it.record().attributes));
    let ([our_first, ..], [their_first, ..]) = (ours, theirs) else { return 0 };
    let layout = |it: &AttributeRecord, first: &AttributeRecord| {
        [it.name.start, it.name.end, it.value.start, it.value.end].map(|at| at - first.name.start)
    };
    let pairs = ours.iter().zip(theirs);
    let count = pairs.take_while(|(a, b)| layout(a, our_first) == layout(b, their_first)).count();
    let written = |all: &[AttributeRecord]| Span { end: all[count - 1].value.end, ..all[0].name };
    let is_alike = count > 0
        && !probe::plain()
        && written(ours).of(old.document.source()) == written(theirs).of(new.document.source());
    if is_alike { count } else { 0 }
}
