//! The arguments and the keywords of MathML's elements. Their content models are in `foreign.rs`.

use super::children::is_content;
use super::element_names::ElementNames;
use super::templates;
use crate::check::draft::Draft;
use crate::check::intent::Element;
use crate::check::rule::declare_rules;
use crate::check::rules::near_miss::near_miss;
use crate::check::rules::wording::quote;
use crate::check::rules::{Context, Family, Report};
use crate::spec::Name;
use crate::spec::foreign_content::{Part, math_keywords};

declare_rules! {
    Conformance, off by default;
    Error "wrong-argument-count" as WRONG_ARGUMENT_COUNT: "this MathML element has too few or too many children" {
        reason: "A fraction, a root or a script takes its parts by position. With another number \
            of children, a browser lays them out in a plain row.",
        bad: "<math><mfrac><mi>x</mi><mo>+</mo><mn>1</mn><mn>2</mn></mfrac></math>",
        good: "<math><mfrac><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>",
    }
    Error "invalid-math-value" as INVALID_MATH_VALUE: "this MathML attribute has no such keyword" {
        reason: "A browser ignores a keyword that it does not know, and uses the default.",
        bad: "<math display=center><mi>x</mi></math>",
        good: "<math display=block><mi>x</mi></math>",
    }
}

#[derive(Default)]
pub struct MathMl<'t> {
    names: ElementNames,
    /// The latest `math` element that is in no other.
    formula: Option<Element<'t>>,
}

impl<'t> Family<'t> for MathMl<'t> {
    fn new(_: Context<'t>) -> Self {
        MathMl::default()
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if !element.is_foreign() {
            return;
        }
        if self.formula.is_none_or(|it| it.ends_before(*element)) {
            self.formula = Some(element).filter(|it| it.name() == Name::MATH);
        }
        if self.formula.is_some()
            && let Some(part) = self.names.in_math(element)
        {
            report.extend(self.argument_count(element, part));
            keywords(element, report);
        }
    }
}

impl<'t> MathMl<'t> {
    fn argument_count(&mut self, element: Element<'t>, part: Part) -> Option<Draft> {
        if !matches!(part, Part::Arguments(_) | Part::Multiscripts | Part::Semantics)
            || element.is_at_fault()
        {
            return None;
        }
        // The children before and after `mprescripts`.
        let (mut counts, mut side) = ([0, 0], 0);
        for child in
            element.children().filter(|&it| is_content(it) || templates::is_placeholder(it))
        {
            let child = child.as_element().filter(|&it| !templates::has_directive(it))?;
            match self.names.in_math(child)? {
                Part::Prescripts => side = 1,
                Part::Annotation => {}
                _ => counts[side] += 1,
            }
        }
        let (shown, count) = (element.show(), counts[0] + counts[1]);
        let message = match part {
            Part::Arguments(wanted) if count != wanted => {
                format!("{shown} needs {wanted} children, but has {count}")
            }
            Part::Semantics if count != 1 => {
                format!("{shown} needs one child before its annotations, but has {count}")
            }
            Part::Multiscripts if counts[0] % 2 == 0 || counts[1] % 2 == 1 => {
                format!("{shown} needs a base, and then its scripts in pairs")
            }
            _ => return None,
        };
        let draft = WRONG_ARGUMENT_COUNT.at(element.span(), message);
        Some(draft.help("an <mrow> makes one child of several, and an empty one fills a place"))
    }
}

fn keywords(element: Element<'_>, report: &mut Report) {
    let tree = element.tree();
    for (record, given) in element.given_attributes() {
        let name = record.name.of(tree.text()).to_ascii_lowercase();
        if let (Some(keywords), Some(value)) = (math_keywords(&name), given.known())
            && !keywords.iter().any(|it| it.eq_ignore_ascii_case(value.trim_ascii()))
        {
            let help = match near_miss(value, keywords.iter().copied()).map(|it| it.meant) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("it takes {}", keywords.join(", ")),
            };
            let message = format!("\"{}\" is not a value of {name}", quote(value));
            report.push(INVALID_MATH_VALUE.at(record.span(tree.masked_text()), message).help(help));
        }
    }
}
