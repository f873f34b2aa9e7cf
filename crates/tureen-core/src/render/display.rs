//! What the default stylesheet makes of each node.
//!
//! <https://html.spec.whatwg.org/multipage/rendering.html>

use std::sync::LazyLock;

use super::shown::is_indentation;
use crate::spec::display::{DefaultDisplay, HIDING_ATTRIBUTES};
use crate::spec::{Name, Traits};
use crate::{Namespace, Node, NodeKind, QuirksMode, probe};

/// How a node takes part in the lines around it. See [`ShownNode`](super::ShownNode).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Display {
    /// Text, and elements such as `b` that go on with the line.
    Inline,
    /// `q`, which is inline with quotation marks around it.
    Quoted,
    /// `br`
    LineBreak,
    /// `wbr`
    BreakOpportunity,
    /// One unbreakable piece of a line: an image, a button, a drawing.
    InlineBlock,
    /// Has lines of its own, as `p`, `li` and `table` do.
    Block,
    /// Has lines of its own, but the line around it goes on afterwards: `<img align=left>`, a
    /// `dialog`, and the first `summary` or `legend` of its parent.
    Float,
    /// `thead`, `tbody` and `tfoot`
    RowGroup,
    /// `tr`
    Row,
    /// `td` and `th`
    Cell,
}

/// What a walk enters although a browser does not show it at first, as a set of bits.
#[derive(Clone, Copy)]
pub(crate) struct Reveal(u8);

impl Reveal {
    pub const NOTHING: Reveal = Reveal(0);
    pub const CLOSED_DETAILS: Reveal = Reveal(1);
    const UNTIL_FOUND: Reveal = Reveal(1 << 1);
    const HIDDEN_BY_ATTRIBUTE: Reveal = Reveal(1 << 2);
    /// The elements in an `option` are laid out, instead of only lending it their text.
    pub const OPTION_MARKUP: Reveal = Reveal(1 << 3);
    pub const FOLDED: Reveal = Reveal::CLOSED_DETAILS.or(Reveal::UNTIL_FOUND);
    pub const HIDDEN: Reveal = Reveal::FOLDED.or(Reveal::HIDDEN_BY_ATTRIBUTE);

    pub const fn or(self, other: Reveal) -> Reveal {
        Reveal(self.0 | other.0)
    }

    #[inline]
    fn has(self, other: Reveal) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Which children of an element are shown.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Holds {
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

/// What holds in a node, as a set of bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flags(u16);

impl Flags {
    const NONE: Flags = Flags(0);
    pub const KEEPS_WHITESPACE: Flags = Flags(1);
    /// On the line of a `ruby`, which nothing inside it can end.
    pub const IN_RUBY: Flags = Flags(1 << 1);
    /// In a MathML `mi`, where a lone letter is set in italics.
    pub const IN_IDENTIFIER: Flags = Flags(1 << 2);
    /// MathML layout makes a block of each child element.
    const STACKS_CHILDREN: Flags = Flags(1 << 3);
    const CHANGING_CHILDREN: Flags =
        Flags(Flags::IN_RUBY.0 | Flags::IN_IDENTIFIER.0 | Flags::STACKS_CHILDREN.0);

    #[inline]
    fn with(self, flag: Flags, is_set: bool) -> Flags {
        Flags(if is_set { self.0 | flag.0 } else { self.0 })
    }
}

/// How a node is shown, and what it passes on to its children.
///
/// A walk copies one for each node. It fills one word with no padding, because a copy that reads
/// what was just written in smaller pieces stalls the CPU.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub display: Display,
    pub holds: Holds,
    flags: Flags,
    /// The first child of this name is laid out apart from the rest: a `legend` or a `summary`.
    /// It is [`Name::NONE`] once that child has come.
    title_child: Name,
}

const _: () = assert!(size_of::<Style>() == 8);

impl Style {
    pub const ROOT: Style = Style::new(Display::Block, Holds::Flow);

    const fn new(display: Display, holds: Holds) -> Style {
        Style { display, holds, flags: Flags::NONE, title_child: Name::NONE }
    }

    /// Whether it has any of the flags.
    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.0 & flags.0 != 0
    }

    /// Whether the style of a child depends on the children before it.
    pub fn awaits_a_child(&self) -> bool {
        self.title_child != Name::NONE || matches!(self.holds, Holds::Summary | Holds::FirstElement)
    }

    /// `None` if the child is not shown. Call this for each child in turn: some elements show
    /// only their first.
    #[inline(always)]
    pub fn style_of_child(&mut self, node: Node<'_>, reveal: Reveal) -> Option<Style> {
        if self.holds == Holds::Flow && !probe::plain() {
            let record = node.record();
            if record.kind == NodeKind::Text {
                return Some(self.style_of_text());
            }
            if let Some(&Some(display)) = ORDINARY.get(record.name.key())
                && !self.has(Flags::CHANGING_CHILDREN) & (self.title_child == Name::NONE)
                && (reveal.has(Reveal::HIDDEN)
                    || matches!(node.find_attributes(HIDING_ATTRIBUTES), [None, None]))
            {
                return Some(Style { display, ..*self });
            }
        }
        self.style_of_any_child(node, reveal)
    }

    #[inline(never)]
    fn style_of_any_child(&mut self, node: Node<'_>, reveal: Reveal) -> Option<Style> {
        match node.kind() {
            NodeKind::Text => self.shows_text(node).then(|| self.style_of_text()),
            NodeKind::Element => {
                let own = self.style_of_element(node, reveal)?;
                Some(self.adjust(node, own))
            }
            _ => None,
        }
    }

    /// The style that a child would have if nothing hid it. A comment or the like has none.
    pub fn forced_style_of_child(mut self, node: Node<'_>, reveal: Reveal) -> Option<Style> {
        use Holds::{FirstElement, Nothing, Summary};
        let is_closed = matches!(self.holds, Nothing | Summary | FirstElement);
        let mut opened = Style { holds: if is_closed { Holds::Flow } else { self.holds }, ..self };
        let inline = Style::new(Display::Inline, Holds::Flow);
        match node.kind() {
            NodeKind::Document | NodeKind::Fragment => Some(Style::ROOT),
            NodeKind::Text => Some(self.style_of_text()),
            NodeKind::Element => self
                .style_of_child(node, reveal)
                .or_else(|| opened.style_of_child(node, reveal.or(Reveal::HIDDEN_BY_ATTRIBUTE)))
                .or_else(|| Some(opened.adjust(node, inline))),
            _ => None,
        }
    }

    #[inline]
    fn style_of_text(&self) -> Style {
        Style { display: Display::Inline, holds: Holds::Nothing, ..*self }
    }

    /// Adds to a child element's own `style` what it inherits, and what this parent changes.
    #[inline]
    fn adjust(&mut self, node: Node<'_>, style: Style) -> Style {
        let (name, in_ruby) = (node.record().name, self.has(Flags::IN_RUBY));
        let display = match style.display {
            Display::Block if name == self.title_child => {
                self.title_child = Name::NONE;
                Display::Float
            }
            Display::Inline
            | Display::Quoted
            | Display::InlineBlock
            | Display::Row
            | Display::Cell
                if self.has(Flags::STACKS_CHILDREN) =>
            {
                Display::Block
            }
            Display::Block if in_ruby && name == Name::LI => Display::Inline,
            Display::Block if in_ruby => Display::InlineBlock,
            display => display,
        };
        let is_on_our_line =
            matches!(display, Display::Inline | Display::Quoted | Display::LineBreak);
        let keeps_whitespace = keeps_whitespace(node).unwrap_or(self.has(Flags::KEEPS_WHITESPACE));
        let in_identifier = match name == Name::MI.within(Namespace::MathMl) {
            true => !node.attribute_is("mathvariant", "normal"),
            false => self.has(Flags::IN_IDENTIFIER) && !is_control(name),
        };
        let flags = style
            .flags
            .with(Flags::KEEPS_WHITESPACE, keeps_whitespace)
            .with(Flags::IN_RUBY, name == Name::RUBY || in_ruby && is_on_our_line)
            .with(Flags::IN_IDENTIFIER, in_identifier);
        Style { display, flags, ..style }
    }

    fn shows_text(&self, text: Node<'_>) -> bool {
        match self.holds {
            Holds::Flow | Holds::ShapeText | Holds::Label => true,
            Holds::TableParts => !is_indentation(text) && !text.text_data().trim_ascii().is_empty(),
            _ => false,
        }
    }

    fn style_of_element(&mut self, element: Node<'_>, reveal: Reveal) -> Option<Style> {
        let name = element.record().name;
        if self.holds == Holds::Label {
            let is_script = name.local() == Name::SCRIPT;
            return (!is_script).then_some(Style::new(Display::Inline, Holds::Label));
        }
        if name.namespace() == Namespace::Svg && is_switched_off(element) {
            return None;
        }
        match self.holds {
            Holds::Summary if name != Name::SUMMARY => return None,
            Holds::Summary | Holds::FirstElement => self.holds = Holds::Nothing,
            Holds::Nothing => return None,
            Holds::Options => return Some(in_select(name, reveal)),
            _ => {}
        }
        match name.namespace() {
            Namespace::Html
                if matches!(self.holds, Holds::Shapes | Holds::Definitions | Holds::ShapeText) =>
            {
                None
            }
            Namespace::Html => html(element, reveal),
            Namespace::Svg => svg(element, self.holds),
            Namespace::MathMl => math(element),
        }
    }
}

/// By [`Name::key`], the display of each element that no rule in this file has a case for: it
/// holds flow content and inherits the rest.
static ORDINARY: LazyLock<[Option<Display>; Name::KNOWN_KEYS]> = LazyLock::new(|| {
    #[rustfmt::skip]
    const OTHERS: &[Name] = &[
        Name::AUDIO, Name::CANVAS, Name::COL, Name::COLGROUP, Name::DIALOG, Name::FRAMESET,
        Name::INPUT, Name::MARQUEE, Name::NOBR, Name::NOSCRIPT, Name::OPTION, Name::RUBY,
        Name::SELECT,
    ];
    let has_case = |name: Name| {
        OTHERS.contains(&name)
            || name.is(Traits::PREFORMATTED)
            || name.floats_when_aligned()
            || name.title_child().is_some()
    };
    let mut displays = [None; Name::KNOWN_KEYS];
    for name in Name::known().filter(|&name| !has_case(name)) {
        displays[name.key()] = match name.default_display() {
            DefaultDisplay::Inline => Some(Display::Inline),
            DefaultDisplay::Block => Some(Display::Block),
            _ => None,
        };
    }
    displays
});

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
        Name::TD | Name::TH => node.find_attributes(["nowrap"])[0].is_some(),
        Name::TABLE => node.document.quirks_mode() == QuirksMode::Quirks,
        _ => name == Name::TEXT.within(Namespace::Svg),
    };
    resets.then_some(false)
}

fn floats(element: Node<'_>) -> bool {
    let can_float = match element.record().name {
        Name::DIALOG => return true,
        Name::INPUT => element.attribute_is("type", "image"),
        name => name.floats_when_aligned(),
    };
    let is_side = |it: &str| it.eq_ignore_ascii_case("left") || it.eq_ignore_ascii_case("right");
    can_float && element.find_attributes(["align"])[0].is_some_and(|it| is_side(&it.value()))
}

fn html(element: Node<'_>, reveal: Reveal) -> Option<Style> {
    let name = element.record().name;
    let scripting = element.document.parser.scripting;
    let has_nothing_to_show = match name {
        Name::INPUT => element.attribute_is("type", "hidden"),
        Name::AUDIO => !element.has_attribute("controls"),
        Name::EMBED => !element.has_attribute("src") && !element.has_attribute("type"),
        Name::NOSCRIPT => scripting,
        _ => false,
    };
    let [hidden, popover] = element.find_attributes(HIDING_ATTRIBUTES);
    let hidden = hidden.filter(|_| name != Name::EMBED).map(|it| it.value());
    let until_found = hidden.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("until-found"));
    let is_closed = match name {
        Name::DIALOG => !element.has_attribute("open"),
        _ => popover.is_some(),
    };
    let is_hidden = is_closed || hidden.is_some() && !until_found;
    if has_nothing_to_show || is_hidden && !reveal.has(Reveal::HIDDEN_BY_ATTRIBUTE) {
        return None;
    }
    let (display, holds) = match name {
        Name::TABLE | Name::COL | Name::COLGROUP => (Display::Block, Holds::TableParts),
        Name::DETAILS if !reveal.has(Reveal::CLOSED_DETAILS) && !element.has_attribute("open") => {
            (Display::Block, Holds::Summary)
        }
        Name::SELECT => (Display::InlineBlock, Holds::Options),
        Name::OPTION => (Display::Block, option_holds(reveal)),
        Name::FRAMESET => (Display::Block, Holds::Nothing),
        Name::CANVAS if !scripting => (Display::Inline, Holds::Flow),
        _ => match name.default_display() {
            DefaultDisplay::None => return None,
            DefaultDisplay::Inline => (Display::Inline, Holds::Flow),
            DefaultDisplay::Quoted => (Display::Quoted, Holds::Flow),
            DefaultDisplay::LineBreak => (Display::LineBreak, Holds::Nothing),
            DefaultDisplay::BreakOpportunity => (Display::BreakOpportunity, Holds::Nothing),
            DefaultDisplay::InlineBlock => (Display::InlineBlock, Holds::Flow),
            DefaultDisplay::Replaced => (Display::InlineBlock, Holds::Nothing),
            DefaultDisplay::Block => (Display::Block, Holds::Flow),
            DefaultDisplay::RowGroup => (Display::RowGroup, Holds::TableParts),
            DefaultDisplay::Row => (Display::Row, Holds::TableParts),
            DefaultDisplay::Cell => (Display::Cell, Holds::Flow),
        },
    };
    let display = if floats(element) { Display::Float } else { display };
    let is_folded = until_found && display != Display::Inline && !reveal.has(Reveal::UNTIL_FOUND);
    let holds = if is_folded { Holds::Nothing } else { holds };
    Some(Style {
        title_child: name.title_child().unwrap_or(Name::NONE),
        ..Style::new(display, holds)
    })
}

fn option_holds(reveal: Reveal) -> Holds {
    if reveal.has(Reveal::OPTION_MARKUP) { Holds::Flow } else { Holds::Label }
}

fn in_select(name: Name, reveal: Reveal) -> Style {
    match name {
        Name::OPTION => Style::new(Display::Block, option_holds(reveal)),
        Name::OPTGROUP => Style::new(Display::Block, Holds::Options),
        _ => Style::new(Display::Inline, Holds::Options),
    }
}

fn is_switched_off(svg: Node<'_>) -> bool {
    svg.attribute_is("display", "none")
        || svg.record().name.local() == Name::TEXT && svg.attribute_is("visibility", "hidden")
        || svg
            .attribute("requiredExtensions")
            .is_some_and(|it| !it.starts_with("http://www.w3.org/"))
}

fn svg(element: Node<'_>, parent: Holds) -> Option<Style> {
    let (display, holds) = match (parent, element.name()) {
        (Holds::ShapeText, "tspan" | "textPath" | "a") => (Display::Inline, Holds::ShapeText),
        (Holds::ShapeText, _) => return None,
        (Holds::Flow, "svg") => (Display::InlineBlock, Holds::Shapes),
        (_, "text") => (Display::Block, Holds::ShapeText),
        (Holds::Definitions, "foreignObject") => return None,
        (Holds::Definitions, "svg" | "g" | "a") => (Display::Inline, Holds::Definitions),
        (_, "foreignObject") => (Display::Block, Holds::Flow),
        (_, "switch") => (Display::Inline, Holds::FirstElement),
        (_, "svg" | "g" | "a") => (Display::Inline, Holds::Shapes),
        (_, "defs" | "symbol" | "mask" | "clipPath" | "pattern" | "marker") => {
            (Display::Inline, Holds::Definitions)
        }
        _ => return None,
    };
    Some(Style::new(display, holds))
}

fn math(element: Node<'_>) -> Option<Style> {
    let name = element.record().name;
    let (display, holds) = match element.name() {
        "mphantom" => return None,
        "mtable" => return Some(Style::new(Display::Block, Holds::Formula)),
        "mtr" => return Some(Style::new(Display::Row, Holds::Formula)),
        "mtd" => return Some(Style::new(Display::Cell, Holds::Flow)),
        "math" if !element.attribute_is("display", "block") => {
            (Display::InlineBlock, Holds::Formula)
        }
        "semantics" | "maction" => (Display::Block, Holds::FirstElement),
        _ if name.is(Traits::TEXT_INTEGRATION_POINT) => (Display::Block, Holds::Flow),
        _ => (Display::Block, Holds::Formula),
    };
    Some(Style { flags: Flags::STACKS_CHILDREN, ..Style::new(display, holds) })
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

/// The display of an HTML or MathML element, whatever its parent. It is for the parts of tables.
pub(super) fn own_display(element: Node<'_>, reveal: Reveal) -> Option<Display> {
    let style = match element.namespace()? {
        Namespace::Html => html(element, reveal),
        Namespace::MathMl => math(element),
        Namespace::Svg => None,
    };
    Some(style?.display)
}
