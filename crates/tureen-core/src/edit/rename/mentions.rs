//! Old names in scripts, styles and a template's code, where no rename is sure.

use super::Page;
use super::patterns::{Kind, Tables};
use crate::reading::template::Role;
use crate::source::Span;
use crate::spec::Name;
use crate::{Attribute, Node, NodeKind};

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Css,
    Code,
}

/// Each place once, in order.
pub(super) fn find(page: &Page<'_>, tables: [Tables<'_>; 2]) -> Vec<(Span, Kind)> {
    let (text, mut found) = (page.document.source(), Vec::new());
    for (region, language) in regions(page) {
        for word in names_in(region, text) {
            let is_named = |it: &Tables<'_>| {
                looks_like_name(word, text, it.kind, language) && it.changes(word.of(text))
            };
            found.extend(tables.into_iter().find(is_named).map(|it| (word, it.kind)));
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by_key(|(span, _)| span.start);
    found
}

fn regions(page: &Page<'_>) -> Vec<(Span, Language)> {
    let pieces = page.pieces.all().iter().filter(|it| it.role != Role::Comment);
    // `{% block body_class %}hot{% endblock %}` is a literal stretch with no tags.
    let has_no_tags = |it: &Span| !it.of(page.document.source()).contains('<');
    let texts = page.pieces.literals.iter().copied().filter(has_no_tags);
    let texts = texts.filter(|it| !page.pieces.is_in_message(it.start + 1));
    let mut regions =
        Vec::from_iter(pieces.map(|it| it.span).chain(texts).map(|it| (it, Language::Code)));
    // Outlook and old browsers read the markup in `<!--[if mso]>`.
    let conditionals = page.document.tokens().filter(|it| it.source().starts_with("<!--[if"));
    regions.extend(conditionals.map(|it| (it.text_span(), Language::Code)));
    for element in page.document.nodes().filter(|it| it.is_element()) {
        let values = element.written_attributes().filter(|&it| may_hold_names(it));
        regions.extend(values.map(|it| (it.record.value, Language::Code)));
        let language = match element.record().name.local() {
            Name::STYLE => Language::Css,
            Name::SCRIPT => Language::Code,
            _ => continue,
        };
        let is_text = |it: &Node<'_>| it.kind() == NodeKind::Text;
        let runs = element.children().filter(is_text).flat_map(|text| text.runs());
        regions.extend(runs.map(|run| (run.span, language)));
    }
    regions
}

/// `active-class="hot"`, `onclick="…"`, `data-target=".menu"` and the markup of a tooltip.
fn may_hold_names(attribute: Attribute<'_>) -> bool {
    let name = attribute.raw_name().to_ascii_lowercase();
    name.contains("class") && !name.ends_with("}class") && name != "class"
        || name.starts_with("on")
        || name.starts_with('@')
        || attribute.raw_value().contains(" class=")
        || attribute.raw_value().starts_with('.') && !attribute.raw_value().contains('/')
}

fn names_in(region: Span, text: &str) -> impl Iterator<Item = Span> {
    let is_in_name = |it: &u8| it.is_ascii_alphanumeric() || b"-_".contains(it) || !it.is_ascii();
    let runs = text.as_bytes()[region.range()].chunk_by(move |a, b| is_in_name(a) == is_in_name(b));
    let mut end = region.start as usize;
    runs.filter_map(move |run| {
        end += run.len();
        is_in_name(&run[0]).then(|| Span::new(end - run.len(), end))
    })
}

/// In `window.close()` and `{ close: 1 }`, `close` is no class. No language has hyphens in the
/// names of its own.
fn looks_like_name(word: Span, text: &str, kind: Kind, language: Language) -> bool {
    const QUOTES: [char; 3] = ['\'', '"', '`'];
    let (before, after) = (&text[..word.start as usize], &text[word.end as usize..]);
    let before_mark = before.strip_suffix(if kind == Kind::Class { '.' } else { '[' });
    if language == Language::Css {
        return before_mark.is_some();
    }
    word.of(text).contains('-')
        || before.ends_with(QUOTES) && after.starts_with(QUOTES)
        || before_mark.is_some_and(|it| it.ends_with(QUOTES))
        || kind == Kind::Class && is_in_class_list(before)
}

/// Whether a text ends inside the `class="…"` of markup in a string.
fn is_in_class_list(before: &str) -> bool {
    /// Looking no further back keeps the time linear.
    const REACH: usize = 200;
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    near.rsplit_once(['"', '\'']).is_some_and(|(start, earlier_words)| {
        start.trim_end_matches('\\').ends_with(" class=") && !earlier_words.contains(['{', '<'])
    })
}
