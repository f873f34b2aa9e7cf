//! Elements that HTML no longer has, or never had.

use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::{Element, spelling};
use crate::check::rule::declare_rules;
use crate::spec::{self, Name, Traits};

declare_rules! {
    Markup, on by default;
    Warning "obsolete-element" as OBSOLETE_ELEMENT: "HTML no longer has this element" {
        reason: "The HTML Standard forbids it to authors. Most such elements are replaced by CSS, \
            and some no longer do anything. \
            With the `conformance` group, this is an error.",
        bad: "<center>Leek</center>",
        good: r#"<p style="text-align: center">Leek</p>"#,
    }
    Warning "unknown-element" as UNKNOWN_ELEMENT: "HTML has no such element" {
        reason: "A browser treats it like a `span`, with no meaning or style. It is usually a \
            misspelling. The name of a custom element needs a hyphen. \
            With the `conformance` group, this is an error.",
        bad: "<sectoin>Leek</sectoin>",
        good: "<section><h2>Leek</h2></section>",
    }
}

pub struct Names {
    /// By [`Name::index`], so that each name is judged once.
    verdicts: Vec<Option<Verdict>>,
}

#[derive(Clone, Copy)]
enum Verdict {
    Fine,
    Obsolete { advice: &'static str },
    Unknown { meant: Option<Name> },
}

impl<'t> Family<'t> for Names {
    fn new(_: Context<'t>) -> Self {
        Names { verdicts: vec![None; Name::KNOWN_COUNT] }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if element.is_foreign() {
            return;
        }
        let index = element.name().index();
        if index >= self.verdicts.len() {
            self.verdicts.resize(index + 1, None);
        }
        match *self.verdicts[index].get_or_insert_with(|| judge(element)) {
            Verdict::Fine => {}
            Verdict::Obsolete { advice } => {
                let draft = OBSOLETE_ELEMENT.at(element.span(), element.show() + " is obsolete");
                report.push(draft.help(advice));
            }
            Verdict::Unknown { meant } => report.extend(unknown(element, meant)),
        }
    }
}

#[cold]
fn judge(element: Element<'_>) -> Verdict {
    let (tree, written) = (element.tree(), element.lower_case_name());
    if element.is_component() {
        return Verdict::Fine;
    }
    if let Some(advice) = spec::obsolete_advice(written) {
        return Verdict::Obsolete { advice };
    }
    if element.name().is_html()
        || written.contains(['-', ':'])
        || tree.is_xml()
        || tree.has_components()
    {
        return Verdict::Fine;
    }
    let similar = Name::known().filter(|&name| {
        name.is_html() && spelling::is_one_typo_apart(tree.name_text(name), written)
    });
    let meant = similar.max_by_key(|&name| (tree.name_text(name).len(), name.is(Traits::BLOCK)));
    Verdict::Unknown { meant }
}

fn unknown(element: Element<'_>, meant: Option<Name>) -> Option<Draft> {
    // `<dvi></div>` is reported as a mismatched end tag.
    if element.end_tag().is_some_and(|end_tag| end_tag.name() != element.name()) {
        return None;
    }
    let draft = UNKNOWN_ELEMENT.at(element.span(), element.show() + " is not an HTML element");
    Some(match meant {
        Some(name) => draft.help(format!("did you mean <{}>?", element.tree().name_text(name))),
        None => draft.help("a custom element needs a hyphen in its name"),
    })
}
