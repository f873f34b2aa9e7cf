//! Help with the commonest surprise: `table/tr` finds nothing in a browser's tree.

use tureen_core::render::ElementName;
use tureen_core::{Node, Origin};

use crate::syntax::{Axis, Form, Start, Step, Syntax, Test};
use crate::{Variables, XPath};

impl XPath {
    /// For an expression that found nothing: the same with `tbody/` before its steps to a `tr`, if
    /// the `tbody` that browsers add to a table is a likely cause.
    ///
    /// ```
    /// use tureen::xpath::{Variables, XPath};
    ///
    /// let document = tureen::Document::parse("<table><tr><td>Miso</table>")?;
    /// let hint = XPath::parse("//table/tr/td")?.tbody_hint(document.root(), &Variables::new());
    /// assert_eq!(hint.unwrap(), "//table/tbody/tr/td");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    pub fn tbody_hint<'d>(&self, context: Node<'d>, variables: &Variables<'d>) -> Option<String> {
        let mut rows = Vec::new();
        find_rows(&self.parsed.syntax, None, &mut rows);
        if rows.is_empty() {
            return None;
        }
        rows.sort_by_key(|row| row.offset);
        let mut text = self.parsed.text.clone();
        rows.iter().rev().for_each(|row| text.insert_str(row.offset, "tbody/"));

        let is_added = |node: Node<'_>| {
            node.element_name() == ElementName::TBODY && node.origin() == Origin::Implied
        };
        let is_sure =
            rows.iter().any(|row| row.follows_table) && context.document().nodes().any(is_added);
        let finds_something = || {
            let namespaces =
                Vec::from_iter(self.parsed.namespaces.iter().map(|(a, b)| (&**a, &**b)));
            let parsed = XPath::parse_with_namespaces(&text, &namespaces).ok()?;
            let mended = XPath { max_steps: self.max_steps, ..parsed };
            Some(mended.evaluate_with(context, variables).ok()?.boolean())
        };
        (is_sure || finds_something() == Some(true)).then_some(text)
    }
}

/// A step to a child `tr` from what may be a table.
struct Row {
    offset: usize,
    follows_table: bool,
}

fn name_of(step: &Step) -> Option<&str> {
    match &step.test {
        Test::Name(_, name) => Some(name),
        _ => None,
    }
}

/// `outer` is the step that `syntax` is a predicate of.
fn find_rows(syntax: &Syntax, outer: Option<&Step>, rows: &mut Vec<Row>) {
    syntax.operands().iter().for_each(|operand| find_rows(operand, outer, rows));
    match &syntax.form {
        Form::Filter(_, predicates) => predicates.iter().for_each(|it| find_rows(it, None, rows)),
        Form::Path(start, steps) => {
            let mut previous = outer.filter(|_| matches!(start, Start::Context));
            for step in steps {
                let follows_table = previous.and_then(name_of) == Some("table");
                let may_follow_table = previous
                    .is_none_or(|it| name_of(it).is_none() && it.axis != Axis::DescendantOrSelf);
                let is_row = step.axis == Axis::Child && name_of(step) == Some("tr");
                if is_row && (follows_table || may_follow_table) {
                    rows.push(Row { offset: step.offset, follows_table });
                }
                step.predicates.iter().for_each(|it| find_rows(it, Some(step), rows));
                previous = Some(step);
            }
        }
        _ => {}
    }
}
