//! A `/>` that does not close its element.

use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::{Element, Kind};
use crate::source::Span;

use crate::check::rule::declare_rules;

declare_rules! {
    Markup, on by default;
    Error "non-void-html-element-start-tag-with-trailing-solidus" as SELF_CLOSING:
        "`/>` does not close an HTML element" {
        reason: "In HTML the slash is ignored, so the element stays open and takes in what \
            follows.",
        bad: "<div/>",
        good: "<div></div>",
    }
    Error "slash-in-unquoted-value" as SLASH_IN_VALUE:
        "the slash of `/>` has become part of an unquoted value" {
        reason: "An unquoted value runs up to a space or `>`. The value is then wrong, and an SVG \
            or MathML element stays open.",
        bad: "<svg><rect width=4/></svg>",
        good: r#"<svg><rect width="4"/></svg>"#,
    }
}

pub struct SelfClosing;

impl<'t> Family<'t> for SelfClosing {
    fn new(_: Context<'t>) -> Self {
        SelfClosing
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        // In `<a>Leek<a/>` it stands for an end tag, and is reported as that.
        if element.kind() == Kind::Slashed && element.closed_element().is_none() {
            report.extend(slash_without_effect(element));
        }
    }
}

fn slash_without_effect(element: Element<'_>) -> Option<Draft> {
    let (tree, tag, has_end_tag) = (element.tree(), element.span(), element.end_tag().is_some());
    let slash = tag.end - 2;
    if let Some(last) = element.attributes().last().filter(|last| last.value.end > slash) {
        let (value, name) = (quote(last.value.of(tree.text())), quote(element.written_name()));
        let message =
            format!("the slash is part of the value \"{value}\", so {name} is still open");
        let draft = SLASH_IN_VALUE.at(last.span(tree.masked_text()), message);
        let draft = draft.help("put a space before the slash, or quote the value");
        return (!has_end_tag).then(|| draft.insert(slash, " ", last.value.len() > 1));
    }
    if !tag.of(tree.masked_text()).ends_with("/>") {
        return None;
    }
    let (start_tag, end_tag) = (element.show(), element.show_end_tag());
    let message = format!("`/>` does not close {start_tag}: a browser ignores the slash");
    let draft = SELF_CLOSING.at(tag, message);
    let ending = Span::new(tree.text()[..slash as usize].trim_ascii_end().len(), tag.end as usize);
    Some(if has_end_tag {
        draft.help("remove the slash").replace(ending, ">", true)
    } else {
        let closed = format!("></{}>", element.written_name());
        draft.help(format!("write {start_tag}{end_tag}")).replace(ending, closed, true)
    })
}
