//! `:lang()` and `:dir()`, which an element inherits unless it says otherwise.

use super::matcher::Matcher;
use super::simple::cost_of_reading;
use crate::spec::Name;
use crate::{Attribute, Edge, Namespace, Node, NodeKind, probe};

impl<'d> Matcher<'d> {
    /// The answer of the nearest of the element and its ancestors for which `own` has one.
    fn inherited(
        &mut self,
        element: Node<'d>,
        slot: usize,
        own: impl Fn(Node<'d>, &mut usize) -> Option<bool>,
    ) -> bool {
        let walk = |this: &mut Self| {
            let mut lineage = std::iter::once(element).chain(element.ancestors());
            lineage.find_map(|node| own(node, &mut this.work)).unwrap_or(false)
        };
        self.decide(element, slot, walk, |this| {
            let mut table = Vec::new();
            for node in this.all_nodes() {
                let from_parent = node.parent().is_some_and(|parent| table[parent.id as usize]);
                table.push(own(node, &mut 0).unwrap_or(from_parent));
            }
            table
        })
    }

    pub fn has_language(&mut self, element: Node<'d>, ranges: &[String], slot: usize) -> bool {
        let default = self.default_language();
        self.inherited(element, slot, |node, work| {
            *work += cost_of_reading(node);
            let tag = match node.namespace() {
                None if node.kind() == NodeKind::Document => default,
                None => None,
                Some(Namespace::Html) => node.find_attribute("lang"),
                Some(Namespace::Svg) => {
                    node.find_attribute("xml:lang").or(node.find_attribute("lang"))
                }
                Some(Namespace::MathMl) => node.find_attribute("xml:lang"),
            }?;
            probe::steps(tag.raw_value().len() / 16);
            *work += tag.raw_value().len() / 16;
            let tag = tag.value();
            Some(ranges.iter().any(|range| is_in_range(&tag, range)))
        })
    }

    /// What `<meta http-equiv=content-language>` says.
    fn default_language(&mut self) -> Option<Attribute<'d>> {
        let document = self.scope.document;
        let declares = |node: &Node<'_>| {
            node.record().name == Name::META && node.attribute_is("http-equiv", "content-language")
        };
        let find = || {
            let children = document.head()?.children().inspect(|_| self.work += 1);
            children.filter(declares).last()?.find_attribute("content")
        };
        *self.default_language.get_or_insert_with(find)
    }

    pub fn is_right_to_left(&mut self, element: Node<'d>, slot: usize) -> bool {
        self.inherited(element, slot, |node, work| {
            *work += cost_of_reading(node);
            match own_direction(node)? {
                Direction::Fixed { rtl } => Some(rtl),
                Direction::Auto => Some(direction_of_content(node, work).unwrap_or(false)),
            }
        })
    }
}

/// The extended filtering of RFC 4647, by which `de-DE` takes in `de-Latn-DE`.
fn is_in_range(tag: &str, range: &str) -> bool {
    let (mut subtags, mut wanted) = (tag.split('-'), range.split('-'));
    let first_fits = subtags.next().zip(wanted.next()).is_some_and(|(subtag, wanted)| {
        wanted == "*" && !subtag.is_empty() || subtag.eq_ignore_ascii_case(wanted)
    });
    first_fits
        && wanted.filter(|&wanted| wanted != "*").all(|wanted| {
            let stop =
                subtags.find(|subtag| subtag.eq_ignore_ascii_case(wanted) || subtag.len() == 1);
            stop.is_some_and(|subtag| subtag.eq_ignore_ascii_case(wanted))
        })
}

enum Direction {
    Fixed { rtl: bool },
    Auto,
}

fn own_direction(node: Node<'_>) -> Option<Direction> {
    let name = node.record().name;
    let dir = node.attribute("dir").filter(|_| name.namespace() == Namespace::Html);
    match dir.map(|dir| dir.to_ascii_lowercase()).as_deref() {
        Some("ltr") => Some(Direction::Fixed { rtl: false }),
        Some("rtl") => Some(Direction::Fixed { rtl: true }),
        Some("auto") => Some(Direction::Auto),
        _ if name == Name::INPUT && node.attribute_is("type", "tel") => {
            Some(Direction::Fixed { rtl: false })
        }
        _ => (name == Name::BDI).then_some(Direction::Auto),
    }
}

/// Whether the first letter inside the element is written from right to left.
fn direction_of_content(element: Node<'_>, work: &mut usize) -> Option<bool> {
    let first_letter = |text: &str| {
        let letter = text.chars().find(|c| c.is_alphabetic())?;
        Some(matches!(
            u32::from(letter),
            0x590..=0x8FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFF | 0x10800..=0x10FFF | 0x1E800..=0x1EFFF
        ))
    };
    if element.record().name == Name::INPUT {
        return first_letter(&element.attribute("value")?);
    }
    let mut edges = element.traverse();
    edges.next();
    while let Some(edge) = edges.next() {
        let Edge::Enter(node) = edge else { continue };
        *work += cost_of_reading(node);
        if node.kind() == NodeKind::Text {
            *work += node.runs().map(|run| 1 + run.span.len() / 16).sum::<usize>();
            if let Some(rtl) = first_letter(&node.text_data()) {
                return Some(rtl);
            }
        } else if own_direction(node).is_some()
            || matches!(node.record().name, Name::SCRIPT | Name::STYLE | Name::TEXTAREA)
        {
            edges.skip_children();
        }
    }
    None
}
