//! What the default stylesheet makes of each node.
//!
//! <https://html.spec.whatwg.org/multipage/rendering.html>

use crate::names::{Name, Traits};
use crate::{Namespace, Node, NodeKind, QuirksMode};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Display {
    None,
    Inline,
    /// Inline, with generated content at both ends.
    Quoted,
    LineBreak,
    /// One unbreakable piece of a line: an image, a button, a drawing.
    InlineBlock,
    Block,
    Float,
    Row,
    Cell,
    /// A row group or a column.
    TablePart,
}

/// Which children of an element are shown.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Holds {
    Flow,
    Nothing,
    /// Its text, with no markup.
    Label,
    /// Only the first `summary`.
    Summary,
    FirstElement,
    Options,
    /// Anything but whitespace.
    TableParts,
    Shapes,
    ShapeText,
    Formula,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub display: Display,
    pub holds: Holds,
    pub keeps_whitespace: bool,
}

impl Style {
    pub const ROOT: Style = Style::new(Display::Block, Holds::Flow);
    pub const HIDDEN: Style = Style::new(Display::None, Holds::Nothing);

    const fn new(display: Display, holds: Holds) -> Style {
        Style { display, holds, keeps_whitespace: false }
    }

    /// Call this for each child in turn: some elements show only their first.
    pub fn style_of_child(&mut self, node: Node<'_>) -> Style {
        let style = match node.kind() {
            NodeKind::Text if self.shows_text(node) => Style::new(Display::Inline, Holds::Nothing),
            NodeKind::Element => self.style_of_element(node),
            _ => Style::HIDDEN,
        };
        let name = node.record().name;
        let resets = match name {
            Name::NOBR | Name::SELECT | Name::OPTION | Name::MARQUEE => true,
            Name::TD | Name::TH => node.has_attribute("nowrap"),
            Name::TABLE => node.document.quirks_mode() == QuirksMode::Quirks,
            _ => name == Name::TEXT.within(Namespace::Svg),
        };
        let keeps_whitespace = name.is(Traits::PREFORMATTED) || self.keeps_whitespace && !resets;
        Style { keeps_whitespace, ..style }
    }

    fn shows_text(&self, text: Node<'_>) -> bool {
        match self.holds {
            Holds::Flow | Holds::ShapeText => true,
            Holds::TableParts => !text.text_data().trim_ascii().is_empty(),
            _ => false,
        }
    }

    fn style_of_element(&mut self, element: Node<'_>) -> Style {
        let name = element.record().name;
        match self.holds {
            Holds::Summary if name != Name::SUMMARY => return Style::HIDDEN,
            Holds::Summary | Holds::FirstElement => self.holds = Holds::Nothing,
            Holds::Nothing | Holds::Label => return Style::HIDDEN,
            Holds::Options => return in_select(name),
            _ => {}
        }
        match name.namespace() {
            Namespace::Html if matches!(self.holds, Holds::Shapes | Holds::ShapeText) => {
                Style::HIDDEN
            }
            Namespace::Html => html(element),
            Namespace::Svg => svg(name.local(), self.holds),
            Namespace::MathMl => math(element),
        }
    }
}

fn html(element: Node<'_>) -> Style {
    let name = element.record().name;
    let scripting = element.document.parser.scripting;
    let hidden = element.attribute("hidden").filter(|_| name != Name::EMBED);
    let until_found = hidden.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("until-found"));
    let is_hidden = match name {
        Name::DIALOG => !element.has_attribute("open"),
        Name::INPUT if element.attribute_is("type", "hidden") => true,
        Name::AUDIO if !element.has_attribute("controls") => true,
        Name::NOSCRIPT if scripting => true,
        _ => name.is(Traits::HIDDEN) || element.has_attribute("popover"),
    };
    if is_hidden || hidden.is_some() && !until_found {
        return Style::HIDDEN;
    }
    let floats = || element.attribute_is("align", "left") || element.attribute_is("align", "right");
    let (display, holds) = match name {
        Name::BR => (Display::LineBreak, Holds::Nothing),
        Name::Q => (Display::Quoted, Holds::Flow),
        Name::TABLE => (Display::Block, Holds::TableParts),
        Name::TR => (Display::Row, Holds::TableParts),
        Name::TD | Name::TH => (Display::Cell, Holds::Flow),
        Name::CAPTION => (Display::Block, Holds::Flow),
        _ if name.is(Traits::TABLE_PART) => (Display::TablePart, Holds::TableParts),
        Name::DETAILS if !element.has_attribute("open") => (Display::Block, Holds::Summary),
        Name::SELECT => (Display::InlineBlock, Holds::Options),
        Name::OPTION => (Display::Block, Holds::Label),
        Name::FRAMESET => (Display::Block, Holds::Nothing),
        Name::CANVAS if !scripting => (Display::Inline, Holds::Flow),
        Name::IMG | Name::IFRAME | Name::EMBED if floats() => (Display::Float, Holds::Nothing),
        _ if name.is(Traits::REPLACED) => (Display::InlineBlock, Holds::Nothing),
        _ if name.is(Traits::INLINE_BLOCK) => (Display::InlineBlock, Holds::Flow),
        _ if name.is(Traits::BLOCK) => (Display::Block, Holds::Flow),
        _ => (Display::Inline, Holds::Flow),
    };
    Style::new(
        display,
        if until_found && display != Display::Inline { Holds::Nothing } else { holds },
    )
}

fn in_select(name: Name) -> Style {
    match name {
        Name::OPTION => Style::new(Display::Block, Holds::Label),
        Name::OPTGROUP => Style::new(Display::Block, Holds::Options),
        _ if name.is(Traits::HIDDEN) => Style::HIDDEN,
        _ => Style::new(Display::Inline, Holds::Options),
    }
}

fn svg(name: Name, parent: Holds) -> Style {
    match (parent, name) {
        (Holds::ShapeText, Name::TSPAN | Name::TEXTPATH | Name::A) => {
            Style::new(Display::Inline, Holds::ShapeText)
        }
        (Holds::ShapeText, _) | (_, Name::TITLE | Name::DESC | Name::TSPAN | Name::TEXTPATH) => {
            Style::HIDDEN
        }
        (Holds::Flow, Name::SVG) => Style::new(Display::InlineBlock, Holds::Shapes),
        (_, Name::TEXT) => Style::new(Display::Block, Holds::ShapeText),
        (_, Name::FOREIGNOBJECT) => Style::new(Display::Block, Holds::Flow),
        (_, Name::SWITCH) => Style::new(Display::Inline, Holds::FirstElement),
        (
            _,
            Name::SVG | Name::G | Name::A | Name::DEFS | Name::SYMBOL | Name::MASK | Name::CLIPPATH,
        ) => Style::new(Display::Inline, Holds::Shapes),
        _ => Style::HIDDEN,
    }
}

fn math(element: Node<'_>) -> Style {
    let name = element.record().name;
    match name.local() {
        Name::MATH if !element.attribute_is("display", "block") => {
            Style::new(Display::InlineBlock, Holds::Formula)
        }
        Name::SEMANTICS => Style::new(Display::Block, Holds::FirstElement),
        Name::MPHANTOM => Style::HIDDEN,
        _ if name.is(Traits::TEXT_INTEGRATION_POINT) => Style::new(Display::Block, Holds::Flow),
        _ => Style::new(Display::Block, Holds::Formula),
    }
}

/// `text-transform: math-auto`, which sets a lone letter in a MathML `mi` in italics.
pub(super) fn math_italic(text: &str) -> Option<char> {
    let mut characters = text.chars();
    let letter = characters.next().filter(|_| characters.next().is_none())?;
    let shifted = |first: char, italic: u32| char::from_u32(italic + letter as u32 - first as u32);
    match letter {
        'h' => Some('ℎ'),
        'A'..='Z' => shifted('A', 0x1D434),
        'a'..='z' => shifted('a', 0x1D44E),
        'Α'..='Ω' => shifted('Α', 0x1D6E2),
        'α'..='ω' => shifted('α', 0x1D6FC),
        'ı' | 'ȷ' => Some(if letter == 'ı' { '𝚤' } else { '𝚥' }),
        'ϴ' => Some('𝛳'),
        '∇' => Some('𝛻'),
        _ => char::from_u32(0x1D715 + "∂ϵϑϰϕϱϖ".chars().position(|it| it == letter)? as u32),
    }
}

fn later_siblings(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.next_element_sibling(), |node| node.next_element_sibling())
}

fn is_shown_as(node: Node<'_>, display: Display) -> bool {
    node.record().name.is(Traits::TABLE_PART) && html(node).display == display
}

pub(super) fn has_later_cell(cell: Node<'_>) -> bool {
    later_siblings(cell).any(|node| is_shown_as(node, Display::Cell))
}

pub(super) fn has_later_row(row: Node<'_>) -> bool {
    let is_row = |node| is_shown_as(node, Display::Row);
    let holds_row = |node: Node<'_>| {
        is_shown_as(node, Display::TablePart)
            && node.children().any(|it| is_shown_as(it, Display::Row))
    };
    let group = row.parent().filter(|&parent| is_shown_as(parent, Display::TablePart));
    later_siblings(row).any(is_row) || group.into_iter().flat_map(later_siblings).any(holds_row)
}
