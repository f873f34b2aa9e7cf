//! The tree in which each `noscript` holds what is written in it.
//!
//! With scripts on, the content of a `noscript` is text, and affects nothing around it. With
//! scripts off it is markup, and can leak: in `<head><noscript><img></noscript><title>`, the image
//! ends the `noscript` and the head, and lands in the body with the title.
//!
//! The author meant neither. So we take the tree with scripts on, parse the text of each
//! `noscript` as a snippet, and put the snippet's tokens and nodes in place of that text.

use crate::source::{BOM, Span};
use crate::spec::{Name, Namespace};
use crate::tokenizer::{AttributeRange, AttributeRecord, Lexeme};
use crate::tree_builder::record::{NodeRecord, ROOT};
use crate::tree_builder::{self, Tree};
use crate::{Document, Error, NodeKind, Origin, probe};

/// The `noscript` elements that have a start tag of their own, each with its id.
pub(super) fn elements(tree: &Tree) -> impl Iterator<Item = (usize, &NodeRecord)> {
    let nodes = tree.nodes.iter().enumerate();
    nodes.filter(|(_, node)| node.name == Name::NOSCRIPT && node.origin == Origin::Written)
}

/// Whether a tree that was built with scripts off may differ outside its `noscript` elements from
/// the one with scripts on.
pub(super) fn leaks(document: &Document) -> bool {
    let tree = &document.tree;
    let mut token_ranges = Vec::new();
    for (id, element) in tree.nodes.iter().enumerate() {
        // The parser replaces the content of these, so a `noscript` there has no node to look at.
        if element.name == Name::SELECTEDCONTENT {
            return true;
        }
        if element.name != Name::NOSCRIPT || element.origin != Origin::Written {
            continue;
        }
        // In `<p><b>a</p><noscript>`, the `b` is opened again only with scripts off.
        let reopens =
            element.parent as usize == id - 1 && tree.nodes[id - 1].origin == Origin::Cloned;
        let content = document.at(id as u32).inner_source().unwrap_or_default();
        if !element.has_end_tag || reopens || has_end_tag(content) {
            return true;
        }
        token_ranges.push(element.open..element.close + 1);
    }
    // A tag can affect what is outside only by being stray, misplaced or left open.
    token_ranges.sort_unstable_by_key(|tokens| tokens.start);
    let is_in_noscript = |token: u32| {
        let next = token_ranges.get(token_ranges.partition_point(|tokens| tokens.end <= token));
        next.is_some_and(|tokens| tokens.contains(&token))
    };
    // Whether a late `frameset` replaces the body depends on all that is in it by then.
    let is_frameset = |token: u32| {
        let source = &document.source().as_bytes()[tree.tape.start(token) as usize..];
        source.first_chunk::<9>().is_some_and(|it| it.eq_ignore_ascii_case(b"<frameset"))
    };
    tree.errors.iter().any(|&(_, token)| is_in_noscript(token) || is_frameset(token))
}

/// With scripts on, even `<img alt="</noscript>">` ends the element.
fn has_end_tag(content: &str) -> bool {
    probe::steps(content.len() / 16);
    memchr::memmem::find_iter(content.as_bytes(), "</").any(|at| {
        let name = content.as_bytes()[at + 2..].first_chunk::<8>();
        name.is_some_and(|name| name.eq_ignore_ascii_case(b"noscript"))
    })
}

/// The parsed text of one `noscript`.
struct Snippet {
    /// The text node and the token that it replaces, and where those start.
    node: usize,
    token: usize,
    offset: u32,
    tree: Tree,
    /// Where its tokens and attributes start in the joined tree.
    first_token: u32,
    first_attribute: u32,
}

pub(super) fn build(text: &str, context: Option<(Namespace, &str)>) -> Result<Tree, Error> {
    let mut page = tree_builder::build(text, context, true)?;
    let mut snippets = Vec::new();
    for (id, element) in elements(&page) {
        let token = element.open + 1;
        if page.tape.lexeme(token) != Lexeme::RawText || element.end as usize != id + 2 {
            continue;
        }
        let span = page.tape.span(token);
        // The tokenizer would take it for the mark at the start of a file, so other text stands in.
        let masked = span.of(text).strip_prefix(BOM).map(|rest| format!("\u{FFFD}{rest}"));
        let content = masked.as_deref().unwrap_or(span.of(text));
        let tree = tree_builder::build(content, Some((Namespace::Html, "div")), false)?;
        let (node, token, offset) = (id + 1, token as usize, span.start);
        snippets.push(Snippet { node, token, offset, tree, first_token: 0, first_attribute: 0 });
    }
    // A table moves some elements, so the order in the source is not that of the tree.
    snippets.sort_unstable_by_key(|snippet| snippet.token);
    let tokens = join_tokens(&mut page, &mut snippets);
    let attributes = join_attributes(&mut page, &mut snippets);
    snippets.sort_unstable_by_key(|snippet| snippet.node);
    join_nodes(&mut page, &snippets, &tokens, &attributes);
    Ok(page)
}

/// Returns the new index of each old token.
fn join_tokens(page: &mut Tree, snippets: &mut [Snippet]) -> Vec<u32> {
    let (old, mut new_indexes) = (std::mem::take(&mut page.tape.tokens), Vec::new());
    let (joined, mut snippets) = (&mut page.tape.tokens, snippets.iter_mut().peekable());
    for (index, token) in old.into_iter().enumerate() {
        new_indexes.push(joined.len() as u32);
        let Some(snippet) = snippets.next_if(|snippet| snippet.token == index) else {
            joined.push(token);
            continue;
        };
        snippet.first_token = joined.len() as u32;
        for mut token in
            snippet.tree.tape.tokens.iter().copied().filter(|it| it.lexeme != Lexeme::End)
        {
            token.start += snippet.offset;
            joined.push(token);
        }
    }
    // An element that the end of the input implies closes one past the last token.
    new_indexes.push(joined.len() as u32);
    new_indexes
}

/// Returns the new index of each old attribute.
fn join_attributes(page: &mut Tree, snippets: &mut [Snippet]) -> Vec<u32> {
    let written = page.tape.written_attributes().len();
    let (old, mut new_indexes) = (std::mem::take(&mut page.tape.attributes), Vec::new());
    let (joined, mut snippets) = (&mut page.tape.attributes, snippets.iter_mut().peekable());
    for index in 0..=old.len() {
        let comes_first = |it: &&mut Snippet| index >= written || it.offset < old[index].name.start;
        while let Some(snippet) = snippets.next_if(comes_first) {
            snippet.first_attribute = joined.len() as u32;
            joined.extend(snippet.tree.tape.written_attributes().iter().map(|it| {
                AttributeRecord {
                    name: moved(it.name, snippet.offset),
                    value: moved(it.value, snippet.offset),
                    ..*it
                }
            }));
        }
        new_indexes.push(joined.len() as u32);
        joined.extend(old.get(index));
    }
    new_indexes
}

fn moved(span: Span, by: u32) -> Span {
    Span { start: span.start + by, end: span.end + by }
}

fn starting_at(start: u32, range: AttributeRange) -> AttributeRange {
    AttributeRange { start, end: start + (range.end - range.start) }
}

fn join_nodes(page: &mut Tree, snippets: &[Snippet], tokens: &[u32], attributes: &[u32]) {
    let old = std::mem::take(&mut page.nodes);
    let mut sizes = vec![1; old.len()];
    for snippet in snippets {
        sizes[snippet.node] = snippet.tree.nodes.len() as u32 - 1;
    }
    let mut new_ids = vec![0];
    for (id, size) in sizes.into_iter().enumerate() {
        new_ids.push(new_ids[id] + size);
    }
    for (_, token) in &mut page.errors {
        *token = tokens[*token as usize];
    }
    let mut snippets = snippets.iter().peekable();
    for (id, mut node) in old.into_iter().enumerate() {
        probe::step();
        if let Some(snippet) = snippets.next_if(|snippet| snippet.node == id) {
            append_nodes(page, snippet);
            continue;
        }
        if id != ROOT as usize {
            node.parent = new_ids[node.parent as usize];
        }
        node.end = new_ids[node.end as usize];
        if node.kind != NodeKind::Text {
            (node.open, node.close) = (tokens[node.open as usize], tokens[node.close as usize]);
            node.attributes =
                starting_at(attributes[node.attributes.start as usize], node.attributes);
        }
        page.nodes.push(node);
    }
}

/// The last node of the page is the `noscript`, which takes the place of the snippet's root.
fn append_nodes(page: &mut Tree, snippet: &Snippet) {
    let (root, first_run) = (page.nodes.len() as u32 - 1, page.runs.len() as u32);
    for mut link in snippet.tree.runs.iter().copied() {
        link.run.span = moved(link.run.span, snippet.offset);
        link.next = link.next.saturating_add(first_run);
        page.runs.push(link);
    }
    let errors = snippet.tree.errors.iter();
    page.errors.extend(errors.map(|&(code, token)| (code, token + snippet.first_token)));
    for mut node in snippet.tree.nodes[1..].iter().copied() {
        let shift = match node.kind {
            NodeKind::Text if node.only_run().is_some() => snippet.offset,
            NodeKind::Text => first_run,
            _ => snippet.first_token,
        };
        (node.open, node.close) = (node.open + shift, node.close + shift);
        (node.parent, node.end) = (node.parent + root, node.end + root);
        node.attributes =
            starting_at(node.attributes.start + snippet.first_attribute, node.attributes);
        if node.kind == NodeKind::Element {
            let name = page.tape.names.intern(snippet.tree.tape.names.text(node.name));
            node.name = name.within(node.name.namespace());
        }
        page.nodes.push(node);
    }
}
