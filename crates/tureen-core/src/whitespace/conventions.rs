//! Elements whose whitespace counts by a convention, though nothing in the page's CSS says so.

use crate::scan::{Chunk, Stretch};
use crate::tokenizer::{AttributeRecord, decode_name};
use crate::{Attribute, Document, Node};

/// Custom elements that render their text.
const ELEMENTS: [&str; 5] = ["markdown", "x-markdown", "vue-markdown", "md-block", "mermaid"];

/// Attributes that make an element's text Markdown.
const MARKDOWN: [&str; 2] = ["markdown", "data-markdown"];

/// In a class or a bound style, as in Tailwind's `whitespace-pre-wrap`.
const PRESERVING: [&str; 4] = ["whitespace-pre", "pre-wrap", "pre-line", "break-spaces"];

/// Whether `preserves` can hold for any element. Few pages get past this quick look. `text` is the
/// document's, unmasked, so that a class which a template may add counts too.
pub(super) fn may_apply(document: &Document, text: &str) -> bool {
    // Each of the words has `pre`, `bre` or `erm` in it.
    let hint =
        |it: Chunk<'_>| it.any_of(*b"pbe") & it.ahead(1).any_of(*b"r") & it.ahead(2).any_of(*b"em");
    let is_telling = |attribute: &AttributeRecord| match attribute.name.len() {
        5 => {
            let has = |word: &&str| attribute.value.of(text).contains(word);
            Stretch::new(text, attribute.value.range()).has(hint)
                && PRESERVING.iter().chain(&["mermaid"]).any(has)
        }
        length => MARKDOWN
            .iter()
            .any(|name| name.len() == length && attribute.name.of(text).eq_ignore_ascii_case(name)),
    };
    let tape = &document.tree.tape;
    document.parser.template_dialect().is_some()
        || ELEMENTS.iter().any(|name| tape.names.find(name).is_some())
        || tape.written_attributes().iter().any(is_telling)
}

/// Whether it holds Markdown or a diagram, or has a class that preserves whitespace.
pub(super) fn preserves(element: Node<'_>, text: &str) -> bool {
    let preserves = |attribute: Attribute<'_>| {
        let (name, value) = (attribute.record.name.of(text), attribute.record.value.of(text));
        let name = decode_name(name);
        let is_styling = name.contains("class") || name != "style" && name.contains("style");
        let is_diagram =
            name == "class" && value.split_ascii_whitespace().any(|it| it == "mermaid");
        MARKDOWN.contains(&&*name) && value != "0"
            || is_diagram
            || is_styling && binds_white_space(&name, value)
            || is_styling && PRESERVING.iter().any(|it| name.contains(it) || value.contains(it))
    };
    let is_long_enough = |it: &Attribute<'_>| it.record.name.len() >= "class".len();
    ELEMENTS.contains(&element.name())
        || element.written_attributes().filter(is_long_enough).any(preserves)
}

/// `style:white-space="pre"`, `[style.white-space]="a"` and `:style="{ whiteSpace: a }"`.
fn binds_white_space(name: &str, value: &str) -> bool {
    let is_collapsing = matches!(value.trim_matches(['"', '\'']), "normal" | "nowrap");
    let is_in_name = name.contains("white-space") || name.contains("whitespace");
    let is_in_value = value.contains("white-space") || value.contains("whiteSpace");
    name.contains("style") && (is_in_name && !is_collapsing || is_in_value)
}
