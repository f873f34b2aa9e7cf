//! Attributes that no element of SVG, or of MathML, has, and the namespace of each.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::element_names::ElementNames;
use super::templates;
use crate::Dialect;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, starts_with};
use crate::check::rule::RuleSet;
use crate::check::rules::attributes::{INVALID_VALUE, UNKNOWN_ATTRIBUTE, is_of_framework};
use crate::check::rules::near_miss::near_miss;
use crate::check::rules::wording::quote;
use crate::check::rules::{Context, Family, Report};
use crate::spec::foreign::SVG_ATTRIBUTES;
use crate::spec::foreign_content::{self, Part};
use crate::tokenizer::AttributeRecord;

/// Its rules are declared with those about HTML's attributes.
pub(in crate::check) const RULES: &[Rule] = &[];

struct Language {
    name: &'static str,
    namespace: &'static str,
    /// In lower case.
    attributes: LazyLock<HashSet<&'static str>>,
    mixed_case: &'static [&'static str],
}

static SVG: Language = Language {
    name: "SVG",
    namespace: "http://www.w3.org/2000/svg",
    attributes: LazyLock::new(|| with_shared(foreign_content::PLAIN_SVG_ATTRIBUTES)),
    mixed_case: SVG_ATTRIBUTES,
};

static MATH: Language = Language {
    name: "MathML",
    namespace: "http://www.w3.org/1998/Math/MathML",
    attributes: LazyLock::new(|| with_shared(foreign_content::MATH_ATTRIBUTES)),
    mixed_case: &[],
};

fn with_shared(own: &'static str) -> HashSet<&'static str> {
    own.split(' ').chain(foreign_content::SHARED_ATTRIBUTES.split(' ')).collect()
}

pub struct ForeignAttributes<'t> {
    rules: &'t RuleSet,
    names: ElementNames,
    /// Names that SVG has, by a cheap hash. A page of icons has a few names thousands of times.
    seen_in_svg: [&'t str; 64],
}

impl<'t> Family<'t> for ForeignAttributes<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[UNKNOWN_ATTRIBUTE, INVALID_VALUE];

    fn new(Context { rules, .. }: Context<'t>) -> Self {
        ForeignAttributes { rules, names: ElementNames::default(), seen_in_svg: [""; 64] }
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if element.is_foreign() && !element.attributes().is_empty() {
            self.check(element, report);
        }
    }
}

impl<'t> ForeignAttributes<'t> {
    fn check(&mut self, element: Element<'t>, report: &mut Report) {
        let (language, part) = match self.names.in_svg(element) {
            Some(part) => (&SVG, Some(part)),
            None => (&MATH, self.names.in_math(element)),
        };
        let is_in_place = element.name().opens_namespace().is_some()
            || element.parent().is_some_and(|it| it.is_foreign());
        if matches!(part, None | Some(Part::Aside | Part::Opaque))
            || !is_in_place
            || templates::is_replaced(element)
        {
            return;
        }
        report.extend(language.other_namespace(element));
        self.names_of_attributes(element, language, report);
    }

    fn names_of_attributes(
        &mut self,
        element: Element<'t>,
        language: &Language,
        report: &mut Report,
    ) {
        let is_svg = std::ptr::eq(language, &SVG);
        // One is enough: the others are often the words of a value that lost its quotation mark.
        for record in element.attributes() {
            let name = record.name.of(element.tree().masked_text());
            let slot = (name.len() * 7 + name.bytes().next_back().map_or(0, usize::from))
                % self.seen_in_svg.len();
            if is_svg && self.seen_in_svg[slot] == name {
                continue;
            }
            if !language.has(name) {
                if let Some(draft) = self.unknown(element, record, language) {
                    return report.push(draft);
                }
            } else if is_svg {
                self.seen_in_svg[slot] = name;
            }
        }
    }

    fn unknown(
        &self,
        element: Element<'t>,
        record: &AttributeRecord,
        language: &Language,
    ) -> Option<Draft> {
        let (tree, name) = (element.tree(), record.name.of(element.tree().text()));
        // A prefix is `xlink:`, or a drawing program's. Other odd characters are a broken tag's.
        let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        if !is_plain
            || starts_with(name.as_bytes(), "on")
            || is_of_framework(element, name)
            || self.rules.allows_attribute(name)
            || tree.has_template_syntax(record.name)
            || tree.template_pieces().dialect == Some(Dialect::Angular)
        {
            return None;
        }
        let draft = UNKNOWN_ATTRIBUTE
            .at(record.name, format!("{} has no attribute `{}`", language.name, quote(name)));
        let mut candidates = Vec::from_iter(language.attributes.iter().copied());
        candidates.sort_unstable();
        Some(match near_miss(name, candidates) {
            Some(miss) => draft.help(format!("did you mean `{}`?", miss.meant)).replace(
                record.name,
                miss.meant,
                false,
            ),
            None if matches!(name, "title" | "alt") => {
                draft.help("put the text in a <title> child, or in aria-label")
            }
            None => draft.help("start an attribute of your own with `data-`"),
        })
    }
}

impl Language {
    /// HTML ignores `xmlns`, but the same markup in a file of its own would draw nothing.
    fn other_namespace(&self, element: Element<'_>) -> Option<Draft> {
        let record = element.attribute("xmlns")?;
        let given = element.given("xmlns");
        let written = given.known().filter(|&it| it != self.namespace)?;
        let message = format!("\"{}\" is not the namespace of {}", quote(written), self.name);
        let draft = INVALID_VALUE.at(record.span(element.tree().masked_text()), message);
        Some(draft.help(format!("write {}, or leave xmlns out", self.namespace)))
    }

    fn has(&self, name: &str) -> bool {
        self.attributes.contains(name)
            || self.mixed_case.iter().any(|it| it.eq_ignore_ascii_case(name))
            || name.contains(|it: char| it.is_ascii_uppercase())
                && self.attributes.contains(&*name.to_ascii_lowercase())
    }
}
