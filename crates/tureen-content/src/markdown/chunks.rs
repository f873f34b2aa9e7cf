//! Packing blocks into chunks, and finding each chunk in the source.

use std::ops::Range;

use tureen_core::render::{ElementName, NodeSet};
use tureen_core::{Document, Node, NodeKind};

use super::blocks::{Block, Blocks, Kind, Printer};
use super::output::Output;
use super::places::{Place, Source};

/// A piece of a page as Markdown. See [`Markdown::chunks`](super::Markdown::chunks).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    markdown: String,
    headings: Vec<String>,
    span: Range<usize>,
}

impl Chunk {
    /// The piece itself.
    pub fn markdown(&self) -> &str {
        &self.markdown
    }

    /// The text of the headings that it stands under, outermost first, with those that start it.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The bytes of the input that it was made from.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Every block of `output` fits in `size`. `roots` are the nodes that were converted.
pub(super) fn pack(output: &Output<'_>, size: usize, roots: &NodeSet) -> Vec<Chunk> {
    let Output { document, blocks, sources, .. } = output;
    let (mut chunks, mut start) = (Vec::new(), 0);
    let mut path: Vec<(usize, &String)> = Vec::new();
    while start < blocks.all.len() {
        let (markdown, count) = fill(blocks, &blocks.all[start..], size);
        let taken = start..start + count;
        start = taken.end;
        for index in taken.clone() {
            if let (Kind::Heading(level), Some(title)) =
                (blocks.all[index].kind, &sources[index].title)
            {
                path.retain(|&(outer, _)| outer < level);
                path.push((level, title));
            }
        }
        // A rule or an empty item is not worth a chunk of its own.
        if count == 1
            && (blocks.all[taken.start].kind == Kind::Empty || matches!(&*markdown, "---" | "___"))
        {
            continue;
        }
        let headings = path.iter().map(|&(_, it)| it.clone()).filter(|it| !it.is_empty()).collect();
        chunks.push(Chunk { markdown, headings, span: span_of(document, sources, taken, roots) });
    }
    chunks
}

pub(super) fn whole(output: &Output<'_>, roots: &NodeSet) -> Option<Chunk> {
    let Output { document, blocks, sources, .. } = output;
    let span =
        (!sources.is_empty()).then(|| span_of(document, sources, 0..sources.len(), roots))?;
    Some(Chunk { markdown: blocks.print(), headings: Vec::new(), span })
}

/// Prints as many of `rest` as make one chunk, and tells how many that is.
fn fill(blocks: &Blocks, rest: &[Block], size: usize) -> (String, usize) {
    let mut printer = Printer::new(blocks);
    let mut used = 0;
    for (count, block) in rest.iter().enumerate() {
        // A heading goes on with a chunk only if that has nothing but the headings above it.
        if let (Kind::Heading(level), Some(before)) = (block.kind, rest[..count].last())
            && !matches!(before.kind, Kind::Heading(outer) if outer < level)
        {
            return (printer.output, count);
        }
        let length = printer.output.len();
        printer.print(block);
        used += printer.output[length..].chars().count();
        if used > size && count > 0 {
            printer.output.truncate(length);
            return (printer.output, count);
        }
    }
    (printer.output, rest.len())
}

fn span_of(
    document: &Document,
    sources: &[Source],
    taken: Range<usize>,
    roots: &NodeSet,
) -> Range<usize> {
    let before = sources[..taken.start].last().map(|it| it.last.node);
    let after = sources.get(taken.end).map(|it| it.first.node);
    let neighbours = [before, after].map(|it| document.node(it?));
    let own = &sources[taken];
    // The parser may have moved a block, so the first in the tree need not be first in the source.
    let ends = own.iter().enumerate().flat_map(|(index, source)| {
        let start = |node| widened(node, index == 0, roots, neighbours, is_first_child).start;
        let end =
            |node| widened(node, index + 1 == own.len(), roots, neighbours, is_last_child).end;
        let offset = |place: Place, find: &dyn Fn(_) -> usize| {
            place.offset.or_else(|| document.node(place.node).map(find))
        };
        [offset(source.first, &start), offset(source.last, &end)]
    });
    ends.flatten()
        .map(|it| it..it)
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or_default()
}

/// The span of `node`, or with `climbs` that of the outermost element which has it at its edge
/// and holds nothing of the neighbouring chunks. That takes the tags in with the text.
fn widened(
    mut node: Node<'_>,
    climbs: bool,
    roots: &NodeSet,
    neighbours: [Option<Node<'_>>; 2],
    is_at_edge: fn(Node<'_>) -> bool,
) -> Range<usize> {
    let mut span = node.span();
    while let Some(parent) = node.parent() {
        let is_own = || {
            !roots.contains(node)
                && parent.is_element()
                && parent.element_name() != ElementName::BODY
                && !neighbours.iter().flatten().any(|&it| parent.contains(it))
        };
        if span.is_some() && !(climbs && is_own() && is_at_edge(node)) {
            break;
        }
        (node, span) = (parent, parent.span().or(span));
    }
    span.unwrap_or_default()
}

fn is_first_child(node: Node<'_>) -> bool {
    std::iter::successors(node.previous_sibling(), |it| it.previous_sibling()).all(is_nothing)
}

fn is_last_child(node: Node<'_>) -> bool {
    std::iter::successors(node.next_sibling(), |it| it.next_sibling()).all(is_nothing)
}

fn is_nothing(node: Node<'_>) -> bool {
    node.kind() == NodeKind::Comment || node.data().is_some_and(|it| it.trim_ascii().is_empty())
}
