//! A batch of edits is refused, or gives the tree that the same edits make of a plain model.

#![no_main]

use std::collections::BTreeSet;
use std::ops::Range;

use tureen::{Dialect, Document, Edge, Node, NodeKind, Origin, Token, TokenKind};
use tureen_fuzz::edits::{Change, Edit};
use tureen_fuzz::input::Input;
use tureen_fuzz::outline::{Part, ink, outline, with_texts, without_comments};
use tureen_fuzz::{mentions, model};

/// The parser supplies these as it needs them.
const IMPLIED: [&str; 6] = ["html", "head", "body", "tbody", "tr", "colgroup"];

/// The parser drops or moves the whitespace directly in these, and in the above.
const TABLE_FRAMES: [&str; 3] = ["table", "thead", "tfoot"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let count = input.one_of(&[1, 1, 2, 3, 0]);
    let changes: Vec<_> = (0..count).map(|_| (input.byte(), Change::read(&mut input))).collect();
    let mut page = input.page();
    let Some(old) = page.parse() else { return };
    // An edit is made in the tree in which each `noscript` holds what is written in it. The model
    // cannot read a template, so template syntax is only text in that tree.
    let has_noscript = |it: &Document| mentions(it.source(), &["<noscript"]);
    let plain = page.parser.clone().dialect(Dialect::Html);
    let as_meant = |it: &Document| {
        plain.parse_bytes(it.as_bytes()).unwrap().for_editing().unwrap().into_owned()
    };
    let old = if has_noscript(&old) {
        page.parser = plain.clone();
        as_meant(&old)
    } else {
        old
    };
    // That tree of a page which starts with a row is the content of a `template`.
    let is_rows =
        old.root().kind() == NodeKind::Fragment && page.context.is_none() && !page.as_written;
    if is_rows {
        page.context = Some("template");
    }
    let edits = on_distinct_nodes(&old, changes);

    let mut editor = old.edit();
    edits.iter().for_each(|edit| edit.queue(&mut editor));
    let new = match editor.apply() {
        Ok(new) if is_rows => new,
        Ok(new) if has_noscript(&new) => as_meant(&new),
        Ok(new) => page.reopen(&new),
        Err(error) => {
            return assert!(!edits.is_empty() && old.node(error.node()).is_some(), "{error}");
        }
    };

    // No public reading has both a browser's rows and a contained `noscript`.
    if has_noscript(&new) && new.root().kind() != old.root().kind() {
        return;
    }

    let has_late_part = has_late_part(&old, &edits) || has_late_part(&new, &[]);
    let [intended, found] = [model::intended(&page, &old, &edits), outline(new.root())]
        .map(|parts| as_compared(parts, has_late_part));
    assert_eq!(intended, found, "{edits:?} gave {:?}", new.source());
    match &edits[..] {
        [] => assert_eq!(old.as_bytes(), new.as_bytes()),
        [edit] => assert_rest_kept(edit, &old, &new),
        _ => {}
    }
});

/// Whether the parser moves more than the page's last whitespace from behind `</body>`, or an edit
/// concerns a node that reaches there.
fn has_late_part(document: &Document, edits: &[Edit<'_>]) -> bool {
    let ends_page = |token: &Token<'_>| {
        token.kind() == TokenKind::EndTag
            && token.name().is_some_and(|name| name == "body" || name == "html")
    };
    let Some(end) = document.tokens().find(ends_page) else { return false };
    let is_late = |node: Node<'_>| node.spans().iter().any(|span| span.end > end.span().start);
    let is_frame = |node: Node<'_>| ["html", "body"].contains(&node.name());
    let is_usual = |node: Node<'_>| {
        is_frame(node) || node.kind() == NodeKind::Text && node.parent().is_some_and(is_frame)
    };
    document.root().descendants().any(|node| is_late(node) && !is_usual(node))
        || edits.iter().any(|edit| is_late(edit.node) && !edit.change.is_to_attributes())
}

fn on_distinct_nodes(document: &Document, changes: Vec<(u8, Change)>) -> Vec<Edit<'_>> {
    let entered = |edge| if let Edge::Enter(node) = edge { Some(node) } else { None };
    let edges = document.root().traverse().with_template_contents();
    let nodes: Vec<Node<'_>> = edges.filter_map(entered).collect();
    let mut edits: Vec<Edit<'_>> = Vec::new();
    for (index, change) in changes {
        let node = nodes[usize::from(index) % nodes.len()];
        if !edits.iter().any(|edit| edit.shares_tag_with(node)) {
            edits.push(Edit { node, change });
        }
    }
    edits
}

/// Without what docs/changing.md says that the comparison overlooks. A run of whitespace is one
/// space, as line ends become the file's and a removed node takes its lines. Classes are a set.
fn as_compared(mut parts: Vec<Part>, has_late_part: bool) -> Vec<Part> {
    for part in &mut parts {
        if let Part::Open(_, attributes) = part
            && let Some(classes) = attributes.remove("class")
        {
            let words: BTreeSet<_> = classes.split_ascii_whitespace().collect();
            attributes.extend(words.into_iter().map(|word| (format!("class {word}"), "".into())));
        }
    }
    let mut is_kept = Vec::new();
    parts.retain(|part| match part {
        Part::Open(name, attributes) => {
            is_kept.push(!IMPLIED.contains(&&**name) || !attributes.is_empty());
            is_kept[is_kept.len() - 1]
        }
        Part::Close => is_kept.pop().unwrap(),
        _ => true,
    });
    let parts = if has_late_part { without_comments(parts) } else { parts };
    with_texts(parts, |text, ancestors| {
        let is_frame =
            |name: &String| IMPLIED.contains(&&**name) || TABLE_FRAMES.contains(&&**name);
        let mut spaced: Vec<_> =
            text.chars().map(|it| if it.is_ascii_whitespace() { ' ' } else { it }).collect();
        spaced.dedup_by(|a, b| (*a, *b) == (' ', ' '));
        let spaced = String::from_iter(spaced);
        if has_late_part || ancestors.last().is_none_or(is_frame) { ink(&spaced) } else { spaced }
    })
}

fn assert_rest_kept(edit: &Edit<'_>, old: &Document, new: &Document) {
    let (node, old_bytes, new_bytes) = (edit.node, old.as_bytes(), new.as_bytes());
    // Clones, `html` and `body` take tags from elsewhere in the source.
    let has_clones = old
        .root()
        .traverse()
        .with_template_contents()
        .any(|edge| matches!(edge, Edge::Enter(it) if it.origin() == Origin::Cloned));
    let Some(span) =
        node.span().filter(|_| !has_clones && !["html", "body"].contains(&node.name()))
    else {
        return;
    };
    if edit.change.is_to_attributes() {
        let tag = node.start_tag().unwrap().span();
        let (before, after) = (&old_bytes[..tag.start], &old_bytes[tag.end..]);
        assert!(new_bytes.starts_with(before) && new_bytes.ends_with(after), "{:?}", new.source());
    } else if !matches!(edit.change, Change::Remove) {
        // Omitted tags may be written out among them.
        let mut written = new_bytes.iter();
        let dormant = dormant_tags(old);
        // A text takes the markers of its CDATA section with it.
        let around = |at: usize| {
            old.tokens()
                .filter(|it| it.source().starts_with("<![CDATA["))
                .map(|it| it.span())
                .find(|it| it.start < at && at < it.end)
        };
        let start = around(span.start).map_or(span.start, |it| it.start);
        // In `<form><div></form>a`, an element holds what follows its end tag.
        let inside = node.descendants().flat_map(|it| it.spans());
        let end = inside.map(|it| it.end).fold(span.end, usize::max);
        let end = around(end).map_or(end, |it| it.end);
        let outside = (0..start).chain(end..old_bytes.len());
        let mut kept = outside.filter(|at| !dormant.iter().any(|tag| tag.contains(at)));
        assert!(kept.all(|at| written.any(|&it| it == old_bytes[at])), "{:?}", new.source());
    }
}

/// The end tags that close nothing, and the second of `<form><form>`. An edit that would wake one
/// drops it.
fn dormant_tags(document: &Document) -> Vec<Range<usize>> {
    let nodes = document.root().traverse().with_template_contents();
    let tags = nodes.flat_map(|(Edge::Enter(it) | Edge::Leave(it))| [it.start_tag(), it.end_tag()]);
    let in_use: BTreeSet<_> = tags.flatten().map(|it| it.span().start).collect();
    let may_wake = |tag: &Token<'_>| match (tag.kind(), tag.name().as_deref()) {
        (TokenKind::EndTag, name) => !matches!(name, Some("html" | "head" | "body")),
        (kind, name) => kind == TokenKind::StartTag && name == Some("form"),
    };
    let spans = document.tokens().filter(may_wake).map(|it| it.span());
    spans.filter(|it| !in_use.contains(&it.start)).collect()
}
