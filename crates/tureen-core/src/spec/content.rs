//! Content models: what each HTML element may hold, in which order, and what it may never hold.
//!
//! All of this goes by names. Where an attribute changes the answer, the checker asks further.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#content-models>

use super::Name;

/// The standard's categories of content, and the smaller sets that some element forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Categories(u32);

impl Categories {
    pub const NONE: Categories = Categories(0);
    pub const FLOW: Categories = Categories(1 << 0);
    pub const PHRASING: Categories = Categories(1 << 1);
    pub const METADATA: Categories = Categories(1 << 2);
    pub const SCRIPT_SUPPORTING: Categories = Categories(1 << 3);
    pub const HEADING: Categories = Categories(1 << 4);
    pub const SECTIONING: Categories = Categories(1 << 5);
    /// [`Categories::of`] leaves out the elements that need an attribute to be interactive.
    pub const INTERACTIVE: Categories = Categories(1 << 6);
    /// Any element with the `tabindex` attribute.
    pub const TABINDEX: Categories = Categories(1 << 7);
    /// The interactive content that cannot stand in for a drawing in a `canvas`.
    pub const COMPLEX_CONTROL: Categories = Categories(1 << 8);
    pub const LABELABLE: Categories = Categories(1 << 9);
    const HEADER_OR_FOOTER: Categories = Categories(1 << 10);
    const DATALIST_OR_OBJECT: Categories = Categories(1 << 11);
    const MEDIA: Categories = Categories(1 << 12);
    const A: Categories = Categories(1 << 13);
    const ADDRESS: Categories = Categories(1 << 14);
    const DFN: Categories = Categories(1 << 15);
    const FORM: Categories = Categories(1 << 16);
    const LABEL: Categories = Categories(1 << 17);
    pub const MAIN: Categories = Categories(1 << 18);
    const METER: Categories = Categories(1 << 19);
    const NOSCRIPT: Categories = Categories(1 << 20);
    const PROGRESS: Categories = Categories(1 << 21);
    const TABLE: Categories = Categories(1 << 22);

    #[inline]
    pub const fn or(self, other: Categories) -> Categories {
        Categories(self.0 | other.0)
    }

    #[inline]
    pub const fn and(self, other: Categories) -> Categories {
        Categories(self.0 & other.0)
    }

    #[inline]
    pub const fn without(self, other: Categories) -> Categories {
        Categories(self.0 & !other.0)
    }

    /// Whether any of `others` is present.
    #[inline]
    pub const fn has(self, others: Categories) -> bool {
        self.0 & others.0 != 0
    }

    /// Those of an element. [`Name::NONE`] stands for text, and a name that is not known in advance
    /// for a custom element. `link` and `meta` are phrasing content only with the right attributes.
    #[inline]
    pub fn of(name: Name) -> Categories {
        Facts::of(name).categories
    }

    /// What may stand nowhere inside the element.
    #[inline]
    pub fn forbidden_in(name: Name) -> Categories {
        Facts::of(name).forbidden
    }
}

/// What may stand directly in an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// Anything may: the element is a `template`, or it is not known.
    Unknown,
    /// Whatever may stand where the element does. [`Model::inside`] never gives this.
    Transparent,
    Flow,
    Phrasing,
    PhrasingOrHeadings,
    Text,
    Nothing,
    Metadata,
    NoscriptInHead,
    ListItems,
    Descriptions,
    DescriptionGroup,
    HeadingGroup,
    Picture,
    Table,
    Columns,
    Rows,
    Cells,
    Select,
    OptionGroup,
    Option,
    Suggestions,
    /// See `foreign_content.rs`.
    Svg,
    MathMl,
}

impl Model {
    /// The model of the element's content, given that of the place where it stands.
    #[inline]
    pub fn inside(element: Name, around: Model) -> Model {
        match (element, around) {
            (Name::DIV, Model::Descriptions) => Model::DescriptionGroup,
            (Name::DIV, Model::Select | Model::OptionGroup | Model::Option) => around,
            (Name::NOSCRIPT, Model::Metadata) => Model::NoscriptInHead,
            _ => match Facts::of(element).model {
                Model::Transparent => around,
                model => model,
            },
        }
    }

    /// Whether the element, or text for [`Name::NONE`], may stand here. See also [`is_own_child`].
    #[inline]
    pub fn allows(self, child: Name) -> bool {
        use {Categories as C, Name as N};
        let is = |categories| C::of(child).has(categories);
        let is_listed = match self {
            Model::Unknown | Model::Transparent => return true,
            Model::Flow => return is(C::FLOW),
            Model::Phrasing => return is(C::PHRASING),
            Model::PhrasingOrHeadings => return is(C::PHRASING.or(C::HEADING)),
            Model::Option => return is(C::PHRASING) || child == N::DIV,
            Model::Suggestions => return is(C::PHRASING) || child == N::OPTION,
            Model::Text => return child == N::NONE,
            Model::Nothing | Model::Svg | Model::MathMl => return false,
            Model::Metadata => return is(C::METADATA),
            Model::NoscriptInHead => return matches!(child, N::LINK | N::STYLE | N::META),
            Model::Columns => return matches!(child, N::COL | N::TEMPLATE),
            Model::ListItems => child == N::LI,
            Model::Descriptions => matches!(child, N::DT | N::DD | N::DIV),
            Model::DescriptionGroup => matches!(child, N::DT | N::DD),
            Model::HeadingGroup => child == N::P || is(C::HEADING) && child != N::HGROUP,
            Model::Picture => matches!(child, N::SOURCE | N::IMG),
            // The tags of `colgroup` and `tbody` may be left out.
            Model::Table => {
                child.is_row_group() || matches!(child, N::CAPTION | N::COLGROUP | N::COL | N::TR)
            }
            Model::Rows => child == N::TR,
            Model::Cells => matches!(child, N::TD | N::TH),
            Model::Select => {
                matches!(child, N::OPTION | N::OPTGROUP | N::HR | N::NOSCRIPT | N::DIV)
            }
            Model::OptionGroup => matches!(child, N::OPTION | N::NOSCRIPT | N::DIV),
        };
        is_listed || is(C::SCRIPT_SUPPORTING)
    }

    /// What it allows, to follow "holds".
    pub fn describe(self) -> &'static str {
        match self {
            Model::Unknown | Model::Transparent => "anything",
            Model::Flow => "text, and elements such as <p>, <div> and <a>",
            Model::Phrasing => "only text and inline elements such as <span>, <a> and <img>",
            Model::PhrasingOrHeadings => "only text, inline elements and headings",
            Model::Text => "only text",
            Model::Nothing => "nothing",
            Model::Metadata => {
                "only <title>, <base>, <meta>, <link>, <style>, <script>, <noscript> and <template>"
            }
            Model::NoscriptInHead => {
                "only <link>, <meta> and <style> in the head, which anything else ends if scripts are off"
            }
            Model::ListItems => "only <li> elements",
            Model::Descriptions => "only <dt> and <dd> elements, or a <div> for each group of them",
            Model::DescriptionGroup => "only <dt> and then <dd> elements when it is in a <dl>",
            Model::HeadingGroup => "only one heading, with <p> elements around it",
            Model::Picture => "only <source> elements and then one <img>",
            Model::Table => "only <caption>, <colgroup>, <thead>, <tbody>, <tr> and <tfoot>",
            Model::Columns => "only <col> elements",
            Model::Rows => "only <tr> elements",
            Model::Cells => "only <td> and <th> elements",
            Model::Select => "only <option>, <optgroup>, <hr> and <div> elements, after a <button>",
            Model::OptionGroup => "only <option> and <div> elements, after a <legend>",
            Model::Option => "only text, inline elements and <div> elements",
            Model::Suggestions => "only <option> elements, or text and inline elements",
            Model::Svg => "only SVG elements; HTML goes in a <foreignObject>",
            Model::MathMl => "only MathML elements; text goes in <mi>, <mn>, <mo> or <mtext>",
        }
    }
}

/// Whether the child may stand directly in this parent, though the parent's model leaves it out
/// and so does not pass it on to transparent elements.
pub(crate) fn is_own_child(parent: Name, child: Name) -> bool {
    matches!(
        (parent, child),
        (Name::FIGURE, Name::FIGCAPTION)
            | (Name::DETAILS, Name::SUMMARY)
            | (Name::FIELDSET | Name::OPTGROUP, Name::LEGEND)
            | (Name::RUBY, Name::RT | Name::RP)
            | (Name::AUDIO | Name::VIDEO, Name::SOURCE | Name::TRACK)
            | (Name::SELECT, Name::BUTTON)
    )
}

/// Where an element stands that is no flow content, to follow "belongs".
pub(crate) fn home_of(name: Name) -> Option<&'static str> {
    Some(match name {
        Name::LI => "directly in <ul>, <ol> or <menu>",
        Name::DT | Name::DD => "directly in <dl>, or in a <div> that is",
        Name::FIGCAPTION => "directly in <figure>",
        Name::SUMMARY => "directly in <details>",
        Name::LEGEND => "directly in <fieldset> or <optgroup>",
        Name::RT | Name::RP => "directly in <ruby>",
        Name::SOURCE => "directly in <picture>, <video> or <audio>",
        Name::TRACK => "directly in <video> or <audio>",
        Name::OPTION => "in <select>, <optgroup> or <datalist>",
        Name::OPTGROUP => "in <select>",
        Name::TD | Name::TH => "directly in <tr>",
        Name::TR => "directly in <table>, <thead>, <tbody> or <tfoot>",
        Name::COL => "directly in <colgroup>",
        Name::CAPTION | Name::COLGROUP | Name::THEAD | Name::TBODY | Name::TFOOT => {
            "directly in <table>"
        }
        Name::TITLE | Name::BASE | Name::STYLE => "in <head>",
        _ => return None,
    })
}

/// A child's place in an element whose children have an order.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// No child may follow one of a higher rank. It is less than [`Place::RANKS`].
    pub rank: usize,
    /// Whether the parent may have only one such child.
    pub is_single: bool,
}

impl Place {
    pub const RANKS: usize = 5;
}

/// `None` if the child may stand anywhere among the others, or not at all. A `div` is taken to be
/// one in a `dl`.
pub(crate) fn place_among_children(parent: Name, child: Name) -> Option<Place> {
    use Name as N;
    let (one, many) = (
        |rank| Some(Place { rank, is_single: true }),
        |rank| Some(Place { rank, is_single: false }),
    );
    match (parent, child) {
        (N::TABLE, N::CAPTION) => one(0),
        (N::TABLE, N::COLGROUP | N::COL) => many(1),
        (N::TABLE, N::THEAD) => one(2),
        (N::TABLE, N::TBODY | N::TR) => many(3),
        (N::TABLE, N::TFOOT) => one(4),
        (N::PICTURE | N::AUDIO | N::VIDEO, N::SOURCE) => many(0),
        (N::PICTURE, N::IMG) => one(1),
        (N::AUDIO | N::VIDEO, N::TRACK) => many(1),
        (N::AUDIO | N::VIDEO, _) => many(2),
        (N::DETAILS | N::FIELDSET | N::FIGURE | N::OPTGROUP | N::SELECT, _)
            if is_own_child(parent, child) =>
        {
            one(0)
        }
        (N::DETAILS | N::FIELDSET, _) => many(1),
        (N::SELECT | N::OPTGROUP, N::OPTION | N::OPTGROUP | N::HR | N::DIV) => many(1),
        (N::HGROUP, N::H1 | N::H2 | N::H3 | N::H4 | N::H5 | N::H6) => one(0),
        (N::DIV, N::DT) => many(0),
        (N::DIV, N::DD) => many(1),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Facts {
    categories: Categories,
    model: Model,
    forbidden: Categories,
}

impl Facts {
    const CUSTOM: Facts = Facts {
        categories: Categories::FLOW.or(Categories::PHRASING),
        model: Model::Transparent,
        forbidden: Categories::NONE,
    };

    #[inline]
    fn of(name: Name) -> &'static Facts {
        FACTS.get(name.index()).unwrap_or(&Facts::CUSTOM)
    }
}

/// Each row is `elements: [categories] model [forbidden descendants]`. What is phrasing content is
/// flow content too, and only `html`, `body`, `div` and `form` may be around `main`.
macro_rules! facts {
    ($($($name:ident)* : [$($category:ident)*] $model:ident [$($forbidden:ident)*])*) => {{
        let mut all = [Facts { model: Model::Unknown, ..Facts::CUSTOM }; Name::KNOWN_COUNT];
        $(
            let mut categories = Categories::NONE$(.or(Categories::$category))*;
            if categories.has(Categories::PHRASING) {
                categories = categories.or(Categories::FLOW);
            }
            let forbidden = Categories::NONE$(.or(Categories::$forbidden))*;
            $(
                let forbidden = match Name::$name {
                    Name::HTML | Name::BODY | Name::DIV | Name::FORM | Name::TEMPLATE => forbidden,
                    _ => forbidden.or(Categories::MAIN),
                };
                all[Name::$name.index()] = Facts { categories, model: Model::$model, forbidden };
            )*
        )*
        all
    }};
}

/// The obsolete elements are left out: they may stand in text, and hold anything.
static FACTS: [Facts; Name::KNOWN_COUNT] = facts! {
    HTML: [] Unknown []
    HEAD: [] Metadata []
    BODY: [] Flow []
    TITLE STYLE: [METADATA] Text []
    BASE: [METADATA] Nothing []
    LINK META: [METADATA PHRASING] Nothing []
    SCRIPT: [METADATA PHRASING SCRIPT_SUPPORTING] Text []
    TEMPLATE: [METADATA PHRASING SCRIPT_SUPPORTING] Unknown []
    NOSCRIPT: [METADATA PHRASING NOSCRIPT] Transparent [NOSCRIPT]

    ARTICLE SECTION NAV ASIDE: [FLOW SECTIONING] Flow []
    H1 H2 H3 H4 H5 H6: [FLOW HEADING] Phrasing []
    HGROUP: [FLOW HEADING] HeadingGroup []
    HEADER FOOTER: [FLOW HEADER_OR_FOOTER] Flow [HEADER_OR_FOOTER]
    ADDRESS: [FLOW ADDRESS] Flow [HEADING SECTIONING HEADER_OR_FOOTER ADDRESS]
    MAIN: [FLOW MAIN] Flow []
    DIV: [FLOW] Flow []
    BLOCKQUOTE FIGURE SEARCH FIELDSET DIALOG: [FLOW] Flow []
    P PRE: [FLOW] Phrasing []
    HR: [FLOW] Nothing []
    OL UL MENU: [FLOW] ListItems []
    DL: [FLOW] Descriptions []
    LI DD FIGCAPTION TD: [] Flow []
    DT TH: [] Flow [HEADER_OR_FOOTER SECTIONING HEADING]

    A: [PHRASING A] Transparent [INTERACTIVE A TABINDEX]
    EM STRONG SMALL S CITE Q ABBR RUBY DATA TIME CODE VAR SAMP KBD: [PHRASING] Phrasing []
    SUB SUP I B U MARK BDI BDO SPAN: [PHRASING] Phrasing []
    DFN: [PHRASING DFN] Phrasing [DFN]
    RT: [] Phrasing []
    RP: [] Text []
    BR WBR IMG AREA SELECTEDCONTENT: [PHRASING] Nothing []
    INS DEL MAP SLOT: [PHRASING] Transparent []

    PICTURE: [PHRASING] Picture []
    SOURCE TRACK COL: [] Nothing []
    IFRAME EMBED: [PHRASING INTERACTIVE COMPLEX_CONTROL] Nothing []
    OBJECT: [PHRASING DATALIST_OR_OBJECT] Transparent []
    VIDEO AUDIO: [PHRASING MEDIA] Transparent [MEDIA]
    CANVAS: [PHRASING] Transparent [COMPLEX_CONTROL]
    SVG: [PHRASING] Svg []
    MATH: [PHRASING] MathMl []

    TABLE: [FLOW TABLE] Table []
    CAPTION: [] Flow [TABLE]
    COLGROUP: [] Columns []
    THEAD TBODY TFOOT: [] Rows []
    TR: [] Cells []

    FORM: [FLOW FORM] Flow [FORM]
    LABEL: [PHRASING INTERACTIVE LABEL] Phrasing [LABEL]
    INPUT: [PHRASING LABELABLE] Nothing []
    BUTTON: [PHRASING INTERACTIVE LABELABLE] Phrasing [INTERACTIVE TABINDEX]
    SELECT: [PHRASING INTERACTIVE LABELABLE] Select []
    DATALIST: [PHRASING DATALIST_OR_OBJECT] Suggestions []
    OPTGROUP: [] OptionGroup []
    OPTION: [] Option [INTERACTIVE DATALIST_OR_OBJECT TABINDEX]
    TEXTAREA: [PHRASING INTERACTIVE COMPLEX_CONTROL LABELABLE] Text []
    OUTPUT: [PHRASING LABELABLE] Phrasing []
    PROGRESS: [PHRASING LABELABLE PROGRESS] Phrasing [PROGRESS]
    METER: [PHRASING LABELABLE METER] Phrasing [METER]
    LEGEND SUMMARY: [] PhrasingOrHeadings []
    DETAILS: [FLOW INTERACTIVE COMPLEX_CONTROL] Flow []
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::{obsolete_advice, table};

    #[test]
    fn every_element_that_is_not_obsolete_has_a_model() {
        for name in Name::known().filter(|name| name.is_html()) {
            let text = table::TEXTS[name.index()];
            let is_open = matches!(name, Name::HTML | Name::TEMPLATE);
            let is_expected = is_open || obsolete_advice(text).is_some();
            assert_eq!(Facts::of(name).model == Model::Unknown, is_expected, "{text}");
        }
    }
}
