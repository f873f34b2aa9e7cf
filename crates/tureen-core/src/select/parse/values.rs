//! `::text` and `::attr(name)`, turned into conditions on a text node or on an element.

use cssparser::Parser;

use super::{Chain, Grammar, Parsed, combinator, error, expected, inside, take_value};
use crate::select::ast::{AttributeTest, Axis, Compound, Condition, Part};
use crate::select::path::uses_scope;

/// One selector of a list.
pub(in crate::select) struct Item {
    pub part: Part,
    pub from_root: Compound,
    /// The same for a search from an element, which may match the element but nothing above it.
    pub from_element: Vec<Compound>,
}

impl Grammar {
    /// Reads on after the name of `::text` or `::attr(`.
    pub(super) fn value(
        &mut self,
        input: &mut Parser<'_>,
        start: usize,
        name: &str,
        has_arguments: bool,
    ) -> Parsed<Condition> {
        let (part, condition) = match (name, has_arguments) {
            ("text", false) => (Part::Text, Condition::Text),
            ("text", true) => return error(start, input, "`::text` takes no parentheses"),
            (_, false) => {
                return error(start, input, "`::attr` needs a name, as in `::attr(href)`");
            }
            (_, true) => {
                let name = inside(input, attribute_name)?.to_ascii_lowercase();
                let test = AttributeTest { is_by_full_name: true, ..AttributeTest::exists(&name) };
                (Part::Attribute(name), Condition::Attribute(test))
            }
        };
        if !self.takes_values {
            return error(
                start,
                input,
                format!("`::{name}` gives values, and this needs elements"),
            );
        }
        self.part = part;
        Ok(condition)
    }

    pub(super) fn items(&mut self, input: &mut Parser<'_>) -> Parsed<Vec<Item>> {
        let lists = self.separated(input, |this, input| {
            let leading = combinator(input);
            let chain = this.chain(input)?;
            let part = std::mem::take(&mut this.part);
            let chains = spell_out(chain, leading.is_some(), &part);
            Ok(chains.into_iter().map(|chain| this.item(leading, chain, &part)).collect::<Vec<_>>())
        })?;
        Ok(lists.into_iter().flatten().collect())
    }

    fn item(&mut self, leading: Option<Axis>, chain: Chain, part: &Part) -> Item {
        let from_root = self.join(leading, chain.clone());
        let mut at_scope = chain.clone();
        at_scope.0.push(Condition::Scope);
        at_scope.0.sort_by_key(Condition::cost);
        let from_element = match (part, &chain.1[..]) {
            _ if uses_scope(&from_root) => vec![from_root.clone()],
            // The parent of a text inside the scope is never above the scope.
            (Part::Text, [] | [(Axis::Parent, _)]) => vec![from_root.clone()],
            (_, []) => vec![from_root.clone(), self.join(None, at_scope)],
            _ => vec![self.join(Some(Axis::Ancestor), chain), self.join(None, at_scope)],
        };
        Item { part: part.clone(), from_root, from_element }
    }
}

/// Makes the text node the subject of `::text`. After a space, either pseudo-element reads the
/// element before the space as well as all that it holds.
fn spell_out(mut chain: Chain, is_relative: bool, part: &Part) -> Vec<Chain> {
    let is_after_space = match chain.1.last() {
        Some((axis, last)) => *axis == Axis::Ancestor && last.len() == 1,
        None => !is_relative && chain.0.len() == 1,
    };
    match part {
        Part::Text if !is_after_space => {
            subject(&mut chain).retain(|it| !matches!(it, Condition::Text));
            chain.1.push((Axis::Parent, vec![Condition::Text]));
        }
        Part::Attribute(_) if is_after_space => {
            let mut shorter = chain.clone();
            if let Some((_, test)) = shorter.1.pop() {
                subject(&mut shorter).extend(test);
                return vec![shorter, chain];
            }
        }
        _ => {}
    }
    vec![chain]
}

fn subject((first, rest): &mut Chain) -> &mut Compound {
    rest.last_mut().map_or(first, |(_, last)| last)
}

fn attribute_name(input: &mut Parser<'_>) -> Parsed<String> {
    take_value(input).map_or_else(|| expected("an attribute name", input), Ok)
}
