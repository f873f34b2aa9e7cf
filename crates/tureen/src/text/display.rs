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
    BreakOpportunity,
    /// One unbreakable piece of a line: an image, a button, a drawing.
    InlineBlock,
    Block,
    /// Floated or absolutely positioned.
    Float,
    RowGroup,
    Row,
    Cell,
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
    /// Shapes that are drawn only where something refers to them.
    Definitions,
    ShapeText,
    Formula,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub display: Display,
    pub holds: Holds,
    pub keeps_whitespace: bool,
    /// On the line of a `ruby`, which nothing inside it can end.
    pub in_ruby: bool,
    /// In a MathML `mi`, where a lone letter is set in italics.
    pub in_identifier: bool,
    /// The first child of this name is laid out apart from the rest: a `legend` or a `summary`.
    heading: Option<Name>,
    /// MathML layout makes a block of each child element.
    stacks_children: bool,
}

impl Style {
    pub const ROOT: Style = Style::new(Display::Block, Holds::Flow);
    pub const HIDDEN: Style = Style::new(Display::None, Holds::Nothing);

    const fn new(display: Display, holds: Holds) -> Style {
        Style {
            display,
            holds,
            keeps_whitespace: false,
            in_ruby: false,
            in_identifier: false,
            heading: None,
            stacks_children: false,
        }
    }

    /// Call this for each child in turn: some elements show only their first.
    pub fn style_of_child(&mut self, node: Node<'_>) -> Style {
        let style = match node.kind() {
            NodeKind::Text if self.shows_text(node) => Style::new(Display::Inline, Holds::Nothing),
            NodeKind::Element => self.style_of_element(node),
            _ => Style::HIDDEN,
        };
        let name = node.record().name;
        let display = match style.display {
            Display::Block if self.heading.take_if(|heading| *heading == name).is_some() => {
                Display::Float
            }
            Display::Inline
            | Display::Quoted
            | Display::InlineBlock
            | Display::Row
            | Display::Cell
                if self.stacks_children && node.is_element() =>
            {
                Display::Block
            }
            Display::Block if self.in_ruby && name == Name::LI => Display::Inline,
            Display::Block if self.in_ruby => Display::InlineBlock,
            display => display,
        };
        let is_on_our_line =
            matches!(display, Display::Inline | Display::Quoted | Display::LineBreak);
        Style {
            display,
            keeps_whitespace: keeps_whitespace(node).unwrap_or(self.keeps_whitespace),
            in_ruby: name == Name::RUBY || self.in_ruby && is_on_our_line,
            in_identifier: match name == Name::MI.within(Namespace::MathMl) {
                true => !node.attribute_is("mathvariant", "normal"),
                false => self.in_identifier && !is_control(name),
            },
            ..style
        }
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
        if name.namespace() == Namespace::Svg && is_switched_off(element) {
            return Style::HIDDEN;
        }
        match self.holds {
            Holds::Summary if name != Name::SUMMARY => return Style::HIDDEN,
            Holds::Summary | Holds::FirstElement => self.holds = Holds::Nothing,
            Holds::Nothing | Holds::Label => return Style::HIDDEN,
            Holds::Options => return in_select(name),
            _ => {}
        }
        match name.namespace() {
            Namespace::Html
                if matches!(self.holds, Holds::Shapes | Holds::Definitions | Holds::ShapeText) =>
            {
                Style::HIDDEN
            }
            Namespace::Html => html(element),
            Namespace::Svg => svg(element, self.holds),
            Namespace::MathMl => math(element),
        }
    }
}

fn is_control(name: Name) -> bool {
    matches!(name, Name::BUTTON | Name::SELECT)
}

/// `None` if the node inherits `white-space`.
fn keeps_whitespace(node: Node<'_>) -> Option<bool> {
    let name = node.record().name;
    let resets = match name {
        _ if name.is(Traits::PREFORMATTED) => return Some(true),
        _ if name.namespace() == Namespace::Svg && node.attribute_is("xml:space", "preserve") => {
            return (name.local() == Name::TEXT || name.local() == Name::TSPAN).then_some(true);
        }
        Name::NOBR | Name::SELECT | Name::OPTION | Name::MARQUEE => true,
        Name::TD | Name::TH => node.has_attribute("nowrap"),
        Name::TABLE => node.document.quirks_mode() == QuirksMode::Quirks,
        _ => name == Name::TEXT.within(Namespace::Svg),
    };
    resets.then_some(false)
}

fn floats(element: Node<'_>) -> bool {
    let can_float = match element.record().name {
        Name::DIALOG => return true,
        Name::IMG | Name::IFRAME | Name::EMBED | Name::OBJECT | Name::TABLE => true,
        Name::INPUT => element.attribute_is("type", "image"),
        _ => false,
    };
    can_float && (element.attribute_is("align", "left") || element.attribute_is("align", "right"))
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
        Name::EMBED if !element.has_attribute("src") && !element.has_attribute("type") => true,
        Name::NOSCRIPT if scripting => true,
        _ => name.is(Traits::HIDDEN) || element.has_attribute("popover"),
    };
    if is_hidden || hidden.is_some() && !until_found {
        return Style::HIDDEN;
    }
    let (display, holds) = match name {
        Name::BR => (Display::LineBreak, Holds::Nothing),
        Name::WBR => (Display::BreakOpportunity, Holds::Nothing),
        Name::Q => (Display::Quoted, Holds::Flow),
        Name::TABLE => (Display::Block, Holds::TableParts),
        Name::TR => (Display::Row, Holds::TableParts),
        Name::TD | Name::TH => (Display::Cell, Holds::Flow),
        Name::CAPTION => (Display::Block, Holds::Flow),
        Name::COL | Name::COLGROUP => (Display::Block, Holds::TableParts),
        _ if name.is(Traits::TABLE_PART) => (Display::RowGroup, Holds::TableParts),
        Name::DETAILS if !element.has_attribute("open") => (Display::Block, Holds::Summary),
        Name::SELECT => (Display::InlineBlock, Holds::Options),
        Name::OPTION => (Display::Block, Holds::Label),
        Name::FRAMESET => (Display::Block, Holds::Nothing),
        Name::CANVAS if !scripting => (Display::Inline, Holds::Flow),
        _ if name.is(Traits::REPLACED) => (Display::InlineBlock, Holds::Nothing),
        _ if name.is(Traits::INLINE_BLOCK) => (Display::InlineBlock, Holds::Flow),
        _ if name.is(Traits::BLOCK) => (Display::Block, Holds::Flow),
        _ => (Display::Inline, Holds::Flow),
    };
    let display = if floats(element) { Display::Float } else { display };
    let holds = if until_found && display != Display::Inline { Holds::Nothing } else { holds };
    let heading = match name {
        Name::FIELDSET => Some(Name::LEGEND),
        Name::DETAILS => Some(Name::SUMMARY),
        _ => None,
    };
    Style { heading, ..Style::new(display, holds) }
}

fn in_select(name: Name) -> Style {
    match name {
        Name::OPTION => Style::new(Display::Block, Holds::Label),
        Name::OPTGROUP => Style::new(Display::Block, Holds::Options),
        _ => Style::new(Display::Inline, Holds::Options),
    }
}

fn is_switched_off(svg: Node<'_>) -> bool {
    svg.attribute_is("display", "none")
        || svg.attribute_is("visibility", "hidden") && svg.name() == "text"
        || svg
            .attribute("requiredExtensions")
            .is_some_and(|it| !it.starts_with("http://www.w3.org/"))
}

fn svg(element: Node<'_>, parent: Holds) -> Style {
    match (parent, element.name()) {
        (Holds::ShapeText, "tspan" | "textPath" | "a") => {
            Style::new(Display::Inline, Holds::ShapeText)
        }
        (Holds::ShapeText, _) => Style::HIDDEN,
        (Holds::Flow, "svg") => Style::new(Display::InlineBlock, Holds::Shapes),
        (_, "text") => Style::new(Display::Block, Holds::ShapeText),
        (Holds::Definitions, "foreignObject") => Style::HIDDEN,
        (Holds::Definitions, "svg" | "g" | "a") => Style::new(Display::Inline, Holds::Definitions),
        (_, "foreignObject") => Style::new(Display::Block, Holds::Flow),
        (_, "switch") => Style::new(Display::Inline, Holds::FirstElement),
        (_, "svg" | "g" | "a") => Style::new(Display::Inline, Holds::Shapes),
        (_, "defs" | "symbol" | "mask" | "clipPath" | "pattern" | "marker") => {
            Style::new(Display::Inline, Holds::Definitions)
        }
        _ => Style::HIDDEN,
    }
}

fn math(element: Node<'_>) -> Style {
    let name = element.record().name;
    let (display, holds) = match element.name() {
        "mphantom" => return Style::HIDDEN,
        "mtable" => return Style::new(Display::Block, Holds::Formula),
        "mtr" => return Style::new(Display::Row, Holds::Formula),
        "mtd" => return Style::new(Display::Cell, Holds::Flow),
        "math" if !element.attribute_is("display", "block") => {
            (Display::InlineBlock, Holds::Formula)
        }
        "semantics" | "maction" => (Display::Block, Holds::FirstElement),
        _ if name.is(Traits::TEXT_INTEGRATION_POINT) => (Display::Block, Holds::Flow),
        _ => (Display::Block, Holds::Formula),
    };
    Style { stacks_children: true, ..Style::new(display, holds) }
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
    match node.namespace() {
        Some(Namespace::Html) => html(node).display == display,
        Some(Namespace::MathMl) => math(node).display == display,
        _ => false,
    }
}

pub(super) fn has_later_cell(cell: Node<'_>, is_kept: impl Fn(Node<'_>) -> bool) -> bool {
    later_siblings(cell).any(|node| is_kept(node) && is_shown_as(node, Display::Cell))
}

pub(super) fn has_later_row(row: Node<'_>, is_kept: impl Fn(Node<'_>) -> bool) -> bool {
    let is_row = |node: Node<'_>| is_kept(node) && is_shown_as(node, Display::Row);
    let holds_row =
        |node: Node<'_>| is_shown_as(node, Display::RowGroup) && node.children().any(is_row);
    // Only the last row may look at its group, which can have any number of attributes.
    let group = || row.parent().filter(|&parent| is_shown_as(parent, Display::RowGroup));
    later_siblings(row).any(is_row) || group().into_iter().flat_map(later_siblings).any(holds_row)
}
