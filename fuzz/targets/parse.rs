//! Any bytes give tokens that tile them, and a tree whose links, spans and values agree.

#![no_main]

use encoding_rs::{Encoding, ISO_2022_JP, REPLACEMENT};
use tureen::{Document, Edge, Node, NodeKind, Origin, Token};
use tureen_fuzz::assert_slices;
use tureen_fuzz::input::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let page = Input(bytes).page();
    let Some(document) = page.parse() else { return };
    assert_eq!(document.as_bytes(), page.bytes);
    assert_positions(&document);
    assert_sound(&document);

    let written = document.as_written();
    assert_sound(&written);
    nodes(&written).for_each(assert_is_as_written);
    if let Some(template) = document.as_template().unwrap() {
        assert_sound(&template);
    }
});

fn nodes(document: &Document) -> impl Iterator<Item = Node<'_>> {
    document.root().traverse().with_template_contents().filter_map(|edge| match edge {
        Edge::Enter(node) => Some(node),
        Edge::Leave(_) => None,
    })
}

fn assert_sound(document: &Document) {
    assert_tiles(document);
    document.tokens().for_each(|token| assert_token(document, token));
    assert!(nodes(document).map(Node::id).is_sorted(), "ids are not in tree order");
    for node in nodes(document) {
        assert_links(node);
        assert_spans(node);
        assert_values(node);
    }
    let errors = document.errors();
    assert!(errors.is_sorted_by_key(|error| error.span().start));
    errors.iter().for_each(|error| assert_slices(document, error.span()));
    for link in document.links_at(&"https://shop.example/a/b".parse().unwrap()) {
        assert_slices(document, link.span());
        assert!(link.parse_url().ok().is_none_or(|url| url.as_str() == link.url()), "{link:?}");
        assert!(!link.text().contains('\n'), "{link:?}");
    }
    // These have no oracle here, and must only not panic.
    _ = (document.root().inner_html(), document.text());
}

fn assert_tiles(document: &Document) {
    let encoding = Encoding::for_label(document.encoding().as_bytes()).unwrap_or(REPLACEMENT);
    let decode = |bytes| encoding.decode_without_bom_handling(bytes).0;
    assert_eq!(document.source(), decode(document.as_bytes()));
    assert_eq!(document.source(), document.tokens().map(Token::source).collect::<String>());
    let mut end = 0;
    for token in document.tokens() {
        assert_eq!(token.span().start, end, "{token:?}");
        end = token.span().end;
        // Escape sequences and invalid bytes are read by what stands around them.
        if encoding != ISO_2022_JP && !token.source().contains('\u{FFFD}') {
            assert_eq!(decode(token.as_bytes()), token.source());
        }
    }
    assert_eq!(end, document.as_bytes().len());
}

fn assert_token(document: &Document, token: Token<'_>) {
    let mut bounds = vec![token.span().start];
    bounds.extend(token.name_span().into_iter().flat_map(|span| [span.start, span.end]));
    for attribute in token.attributes() {
        let (whole, name, value) =
            (attribute.span(), attribute.name_span(), attribute.value_span());
        bounds.extend([whole.start, name.start, name.end, value.start, value.end, whole.end]);
        [whole, name, value].into_iter().for_each(|span| assert_slices(document, span));
    }
    bounds.push(token.span().end);
    assert!(bounds.is_sorted(), "{token:?}: {bounds:?}");
    _ = (token.name(), token.data(), token.is_self_closing());
}

fn assert_positions(document: &Document) {
    let positions = (0..=document.as_bytes().len()).map(|offset| document.position(offset));
    assert!(positions.is_sorted());
    let (mut line, mut column, mut previous) = (1, 1, None);
    for token in document.tokens() {
        let position = document.position(token.span().start);
        // Between CR and LF either line will do.
        if !(previous == Some('\r') && token.source().starts_with('\n')) {
            assert_eq!((position.line(), position.column()), (line, column), "{token:?}");
        }
        for character in token.source().chars() {
            match (previous.replace(character), character) {
                (None, '\u{FEFF}') | (Some('\r'), '\n') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
        }
    }
}

fn assert_links(parent: Node<'_>) {
    assert_eq!(parent.document().node(parent.id()), Some(parent));
    let mut previous = None;
    for child in parent.children() {
        assert_eq!((child.parent(), child.previous_sibling()), (Some(parent), previous));
        assert!(parent.contains(child) && !child.contains(parent), "{child:?}");
        previous = Some(child);
    }
    assert_eq!(parent.last_child(), previous);
    let below = parent.children().flat_map(|child| [child].into_iter().chain(child.descendants()));
    assert!(parent.descendants().eq(below), "{parent:?}");
}

fn assert_spans(node: Node<'_>) {
    node.spans().into_iter().for_each(|span| assert_slices(node.document(), span));
    let Some(span) = node.span() else {
        let is_contents = node.kind() == NodeKind::Fragment;
        return assert!(node.origin() != Origin::Written || is_contents, "{node:?}");
    };
    assert_slices(node.document(), span.clone());
    if let Some(start_tag) = node.start_tag() {
        let inner = node.inner_span().unwrap();
        assert_slices(node.document(), inner.clone());
        assert_eq!(start_tag.span(), span.start..inner.start, "{node:?}");
        assert_eq!(node.end_tag().map_or(span.end..span.end, Token::span), inner.end..span.end);
    }
}

fn assert_values(node: Node<'_>) {
    let document = node.document();
    for attribute in node.attributes() {
        assert_eq!(node.attribute(&attribute.name()), Some(attribute.value()), "{node:?}");
    }
    if node.data().is_none() {
        let texts = node.descendants().filter(|it| it.kind() == NodeKind::Text);
        assert_eq!(node.text_content(), texts.filter_map(Node::data).collect::<String>());
    }
    let is_utf8 = document.as_bytes() == document.source().as_bytes();
    if node.kind() == NodeKind::Text && node.origin() == Origin::Written && is_utf8 {
        let written: String = node.spans().into_iter().map(|it| &document.source()[it]).collect();
        assert!(written.contains(['&', '\r', '\0']) || node.data().unwrap() == written, "{node:?}");
    }
    _ = node.text();
}

/// Nothing is implied or moved, so children lie in their parent in order.
fn assert_is_as_written(parent: Node<'_>) {
    let span = parent.span().unwrap();
    let inside = parent.children().map(|it| it.span().unwrap()).flat_map(|it| [it.start, it.end]);
    assert!([span.start].into_iter().chain(inside).chain([span.end]).is_sorted(), "{parent:?}");
}
