//! The role that each HTML element has, and the roles and states that it may be given.
//!
//! These are the answers that the name alone decides. Where an attribute or an ancestor changes
//! them, as `href` does for `a`, they are those of the plain case.
//!
//! <https://w3c.github.io/html-aria/#docconformance>

// `Option` is also the name of a role.
use std::option::Option;

use super::Role::{self, *};
use super::{State, States};
use crate::spec::Name;

/// The kinds of `input` that ARIA tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputType {
    Text,
    Search,
    /// An email address, a telephone number or a URL.
    Address,
    Password,
    Number,
    Range,
    Checkbox,
    Radio,
    Button,
    /// `submit` or `reset`, which have a name by default.
    Submit,
    Image,
    File,
    Color,
    DateOrTime,
    Hidden,
}

impl InputType {
    pub fn from_keyword(keyword: &str) -> InputType {
        match keyword {
            "search" => InputType::Search,
            "email" | "tel" | "url" => InputType::Address,
            "password" => InputType::Password,
            "number" => InputType::Number,
            "range" => InputType::Range,
            "checkbox" => InputType::Checkbox,
            "radio" => InputType::Radio,
            "button" => InputType::Button,
            "submit" | "reset" => InputType::Submit,
            "image" => InputType::Image,
            "file" => InputType::File,
            "color" => InputType::Color,
            "date" | "datetime-local" | "month" | "time" | "week" => InputType::DateOrTime,
            "hidden" => InputType::Hidden,
            _ if keyword.bytes().any(|it| it.is_ascii_uppercase()) => {
                InputType::from_keyword(&keyword.to_ascii_lowercase())
            }
            _ => InputType::Text,
        }
    }

    pub fn role(self) -> Option<Role> {
        match self {
            InputType::Text | InputType::Address => Some(Textbox),
            InputType::Search => Some(Searchbox),
            InputType::Number => Some(Spinbutton),
            InputType::Range => Some(Slider),
            InputType::Checkbox => Some(Checkbox),
            InputType::Radio => Some(Radio),
            InputType::Button | InputType::Submit | InputType::Image => Some(Button),
            _ => None,
        }
    }

    /// The roles that it may be given beside its own.
    pub fn other_roles(self) -> &'static [Role] {
        match self {
            InputType::Text => &[Combobox, Searchbox, Spinbutton],
            InputType::Checkbox => &[Button, Menuitemcheckbox, Role::Option, Switch],
            InputType::Radio => &[Menuitemradio],
            InputType::Button | InputType::Submit | InputType::Image => ON_BUTTON,
            _ => &[],
        }
    }

    /// The states that it takes for its type, whatever its role.
    pub fn states(self) -> States {
        match self {
            InputType::Password => Textbox.facts().takes,
            InputType::DateOrTime => {
                Textbox.facts().takes | States::of(&[State::Valuemin, State::Valuemax])
            }
            InputType::Number => State::Placeholder.into(),
            InputType::Checkbox | InputType::Radio => State::Required.into(),
            InputType::File => States::of(&[State::Disabled, State::Invalid, State::Required]),
            InputType::Color => State::Disabled.into(),
            _ => States::NONE,
        }
    }
}

#[inline]
pub fn own_role(element: Name) -> Option<Role> {
    Some(match element {
        Name::A | Name::AREA | Name::B | Name::BDI | Name::BDO | Name::BODY | Name::DATA => Generic,
        Name::DIV | Name::I | Name::PRE | Name::Q | Name::SAMP | Name::SMALL => Generic,
        Name::SECTION | Name::SPAN | Name::U => Generic,
        Name::ADDRESS | Name::DETAILS | Name::FIELDSET | Name::HGROUP | Name::OPTGROUP => Group,
        Name::ARTICLE => Article,
        Name::ASIDE => Complementary,
        Name::BLOCKQUOTE => Blockquote,
        Name::BUTTON => Button,
        Name::CAPTION => Caption,
        Name::CODE => Code,
        Name::DATALIST => Listbox,
        Name::DD => Definition,
        Name::DEL | Name::S => Deletion,
        Name::DFN | Name::DT => Term,
        Name::DIALOG => Dialog,
        Name::EM => Emphasis,
        Name::FIGURE => Figure,
        Name::FOOTER => Contentinfo,
        Name::FORM => Form,
        Name::H1 | Name::H2 | Name::H3 | Name::H4 | Name::H5 | Name::H6 => Heading,
        Name::HEADER => Banner,
        Name::HR => Separator,
        Name::HTML => Document,
        Name::IMG => Img,
        Name::INS => Insertion,
        Name::LI => Listitem,
        Name::MAIN => Main,
        Name::MARK => Mark,
        Name::MENU | Name::OL | Name::UL => List,
        Name::METER => Meter,
        Name::NAV => Navigation,
        Name::OPTION => Role::Option,
        Name::OUTPUT => Status,
        Name::P => Paragraph,
        Name::PROGRESS => Progressbar,
        Name::SEARCH => Search,
        Name::SELECT => Combobox,
        Name::STRONG => Strong,
        Name::SUB => Subscript,
        Name::SUP => Superscript,
        Name::TABLE => Table,
        Name::TBODY | Name::TFOOT | Name::THEAD => Rowgroup,
        Name::TD => Cell,
        Name::TEXTAREA => Textbox,
        Name::TH => Columnheader,
        Name::TIME => Time,
        Name::TR => Row,
        _ => return None,
    })
}

#[rustfmt::skip]
const ON_BUTTON: &[Role] = &[
    Checkbox, Combobox, Gridcell, Link, Menuitem, Menuitemcheckbox, Menuitemradio, Role::Option,
    Radio, Separator, Slider, Switch, Tab, Treeitem,
];

/// The roles that an element may be given beside its own, unless it may be given any. `a` is taken
/// to have an `href`, and `img` a name.
#[rustfmt::skip]
pub fn other_roles(element: Name) -> Option<&'static [Role]> {
    Some(match element {
        Name::A => &[
            Button, Checkbox, Menuitem, Menuitemcheckbox, Menuitemradio, Role::Option, Radio, Switch,
            Tab, Treeitem, DocBacklink, DocBiblioref, DocGlossref, DocNoteref,
        ],
        Name::ARTICLE => &[Application, Document, Feed, Main, Presentation, Region],
        Name::ASIDE => &[
            Complementary, Feed, Note, Presentation, Region, Search, DocDedication, DocExample,
            DocFootnote, DocGlossary, DocPullquote, DocTip,
        ],
        Name::AUDIO | Name::VIDEO => &[Application],
        Name::BR | Name::WBR => &[Presentation],
        Name::BUTTON => ON_BUTTON,
        Name::DIALOG => &[Alertdialog],
        Name::DL => &[Group, List, Presentation],
        Name::DT => &[Listitem],
        Name::EMBED | Name::IFRAME => &[Application, Document, Img, Presentation],
        Name::FIELDSET => &[Presentation, Radiogroup],
        Name::FIGCAPTION => &[Group, Presentation],
        Name::FOOTER => &[Contentinfo, Generic, Group, Presentation, DocFootnote],
        Name::FORM => &[Presentation, Search],
        Name::H1 | Name::H2 | Name::H3 | Name::H4 | Name::H5 | Name::H6 => {
            &[Presentation, Tab, DocSubtitle]
        }
        Name::HEADER => &[Banner, Generic, Group, Presentation],
        Name::HR => &[Presentation, DocPagebreak],
        Name::IMG => &[
            Button, Checkbox, Link, Math, Menuitem, Menuitemcheckbox, Menuitemradio, Meter,
            Role::Option, Progressbar, Radio, Scrollbar, Separator, Slider, Switch, Tab, Treeitem,
            DocCover,
        ],
        Name::MENU | Name::OL | Name::UL => &[
            Directory, Group, Listbox, Menu, Menubar, Presentation, Radiogroup, Tablist, Toolbar, Tree,
        ],
        Name::NAV => &[Menu, Menubar, Presentation, Tablist, DocIndex, DocPagelist, DocToc],
        Name::OBJECT => &[Application, Document, Img],
        Name::SEARCH => &[Form, Group, Presentation, Region],
        Name::SECTION => &[
            Alert, Alertdialog, Application, Banner, Complementary, Contentinfo, Dialog, Document,
            Feed, Generic, Group, Log, Main, Marquee, Navigation, Note, Presentation, Region, Search,
            Status, Tabpanel, DocAbstract, DocAcknowledgments, DocAfterword, DocAppendix,
            DocBibliography, DocChapter, DocColophon, DocConclusion, DocCredit, DocCredits,
            DocDedication, DocEndnotes, DocEpigraph, DocEpilogue, DocErrata, DocExample, DocForeword,
            DocGlossary, DocIndex, DocIntroduction, DocNotice, DocPagelist, DocPart, DocPreface,
            DocPrologue, DocPullquote, DocQna, DocToc,
        ],
        Name::SELECT => &[Menu],
        Name::AREA | Name::BODY | Name::CAPTION | Name::DD | Name::DETAILS | Name::LEGEND
        | Name::MAIN | Name::METER | Name::OPTGROUP | Name::OPTION | Name::PICTURE | Name::PROGRESS
        | Name::TEXTAREA => &[],
        _ if takes_no_states(element) => &[],
        _ => return None,
    })
}

/// Whether no `aria-*` attribute is allowed on the element.
#[rustfmt::skip]
pub fn takes_no_states(element: Name) -> bool {
    matches!(element,
        Name::BASE | Name::COL | Name::COLGROUP | Name::DATALIST | Name::HEAD | Name::HTML | Name::LINK
        | Name::MAP | Name::META | Name::NOSCRIPT | Name::PARAM | Name::SCRIPT | Name::SLOT
        | Name::SOURCE | Name::STYLE | Name::TEMPLATE | Name::TITLE | Name::TRACK)
}

pub fn takes_only_hidden(element: Name) -> bool {
    matches!(element, Name::BR | Name::PICTURE | Name::WBR)
}

/// Whether the element cannot be named as it is, although no role of its own says so.
#[rustfmt::skip]
pub fn prohibits_naming(element: Name) -> bool {
    matches!(element,
        Name::ABBR | Name::CITE | Name::FIGCAPTION | Name::KBD | Name::LEGEND | Name::MARK | Name::RP
        | Name::RT | Name::TIME | Name::VAR)
}

/// Whether the role is that of a box of blocks, which a heading cannot hold.
#[rustfmt::skip]
pub fn is_too_big_for_heading(role: Role) -> bool {
    matches!(role,
        Alert | Alertdialog | Application | Dialog | Document | Feed | Listbox | Log | Marquee | Math
        | Note | Status | Tabpanel | Timer | Toolbar)
}

/// Whether an element of this role counts as interactive content, like a `button`.
#[rustfmt::skip]
pub fn is_interactive(role: Role) -> bool {
    matches!(role,
        Button | Checkbox | Combobox | Link | Listbox | Menu | Menubar | Menuitem | Menuitemcheckbox
        | Menuitemradio | Role::Option | Radio | Scrollbar | Searchbox | Slider | Spinbutton | Switch
        | Tab | Textbox | Treeitem)
}
