//! The three policies that others start from.

use std::str::FromStr;

use tureen_core::Namespace;
use tureen_core::render::Action;

use crate::PolicyError;
use crate::builder::Draft;
use crate::error::by_name;
use crate::names::{AttributeKey, ElementKey};

/// A policy that is built in. See [`Policy::preset`](crate::Policy::preset).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// For comments, articles and mail: formatting, lists, tables, images and links, with `http`,
    /// `https` and `mailto`. Any other element gives up its tags and keeps its text.
    #[default]
    Rich,
    /// The HTML Standard's default configuration, which is what `setHTML` uses. Any other element
    /// goes with all that it holds.
    Standard,
    /// No markup. The result is still HTML, in which `<` is `&lt;`.
    Text,
}

impl Preset {
    pub(crate) const ALL: [Preset; 3] = [Preset::Rich, Preset::Standard, Preset::Text];

    /// The stable name: `rich`, `standard` or `text`. `parse` reads it back.
    pub fn name(self) -> &'static str {
        match self {
            Preset::Rich => "rich",
            Preset::Standard => "standard",
            Preset::Text => "text",
        }
    }

    pub(crate) fn draft(self) -> Draft {
        let mut draft = Draft::default();
        if self != Preset::Standard {
            draft.others = Some(Action::Unwrap);
            draft.schemes = Some(words(SCHEMES));
            draft.is_curated = true;
        }
        match self {
            Preset::Rich => {
                add(&mut draft, None, RICH);
                draft.every.allowed = keys(RICH_ATTRIBUTES);
            }
            Preset::Standard => {
                add(&mut draft, Some(Namespace::Html), STANDARD_HTML);
                add(&mut draft, Some(Namespace::Svg), STANDARD_SVG);
                add(&mut draft, Some(Namespace::MathMl), STANDARD_MATHML);
                draft.every.allowed = keys(STANDARD_ATTRIBUTES);
            }
            Preset::Text => {}
        }
        draft
    }
}

impl FromStr for Preset {
    type Err = PolicyError;

    fn from_str(name: &str) -> Result<Preset, PolicyError> {
        by_name(&Preset::ALL, Preset::name, name)
    }
}

fn words(list: &str) -> Vec<String> {
    list.split_ascii_whitespace().map(str::to_owned).collect()
}

fn keys(list: &str) -> Vec<AttributeKey> {
    list.split_ascii_whitespace().map(AttributeKey::new).collect()
}

fn add(draft: &mut Draft, namespace: Option<Namespace>, table: Table) {
    for (elements, attributes) in table {
        for name in elements.split_ascii_whitespace() {
            let key = ElementKey::new(namespace, name);
            draft.given.insert(key.clone(), Action::Keep);
            draft.each.entry(key).or_default().allowed = keys(attributes);
        }
    }
}

/// Elements, and the attributes that they may have beside those that all may.
type Table = &'static [(&'static str, &'static str)];

const SCHEMES: &str = "http https mailto";

/// There is no `class`, `id`, `name` or `style`: they reach into the page around the snippet.
const RICH_ATTRIBUTES: &str = "dir lang title";

#[rustfmt::skip]
const RICH: Table = &[
    ("abbr acronym address article aside b bdi bdo big br center cite code dd dfn dl dt em \
        figcaption figure footer header hgroup i kbd mark nav pre rp rt ruby s samp section small \
        span strike strong sub summary sup tt u ul var wbr", ""),
    ("a", "href hreflang"),
    ("blockquote q", "cite"),
    ("caption div h1 h2 h3 h4 h5 h6 p", "align"),
    ("col colgroup", "align span valign width"),
    ("data li", "value"),
    ("del ins", "cite datetime"),
    ("details", "open"),
    ("font", "color face size"),
    ("hr", "align size width"),
    ("img", "align alt height loading sizes src srcset width"),
    ("ol", "reversed start type"),
    ("table", "align bgcolor border cellpadding cellspacing summary width"),
    ("tbody tfoot thead tr", "align bgcolor valign"),
    ("td", "align bgcolor colspan height rowspan valign width"),
    ("th", "abbr align bgcolor colspan height rowspan scope valign width"),
    ("time", "datetime"),
];

/// What these hold is code or data, so it is not kept as text in their place. `None` stands for any
/// namespace.
pub(crate) const NOT_PROSE: [(Option<Namespace>, &str); 3] = [
    (None, "datalist iframe noembed noframes script selectedcontent style template title"),
    (Some(Namespace::Svg), "desc metadata"),
    (Some(Namespace::MathMl), "annotation annotation-xml"),
];

pub(crate) fn is_prose(namespace: Namespace, name: &str) -> bool {
    let lists = NOT_PROSE.iter().filter(|(only, _)| only.is_none_or(|it| it == namespace));
    lists.flat_map(|(_, names)| names.split(' ')).all(|it| it != name)
}

/// What a `style` attribute may set under `rich` and `text`, once it is allowed. None of these
/// loads anything or takes an element out of the flow of the page.
pub(crate) const CSS_PROPERTIES: &str = "background-color border border-bottom border-bottom-color \
    border-bottom-style border-bottom-width border-collapse border-color border-left \
    border-left-color border-left-style border-left-width border-radius border-right \
    border-right-color border-right-style border-right-width border-spacing border-style \
    border-top border-top-color border-top-style border-top-width border-width caption-side clear \
    color direction display float font font-family font-size font-style font-variant font-weight \
    height letter-spacing line-height list-style-position list-style-type margin margin-bottom \
    margin-left margin-right margin-top max-height max-width min-height min-width overflow \
    overflow-wrap padding padding-bottom padding-left padding-right padding-top table-layout \
    text-align text-decoration text-decoration-color text-decoration-line text-decoration-style \
    text-indent text-transform vertical-align white-space width word-break word-spacing";

// The standard's "built-in safe default configuration". Its text also has MathML's `a`, which
// Chromium removes, and so do we.

#[rustfmt::skip]
const STANDARD_HTML: Table = &[
    ("abbr address article aside b bdi bdo body br caption cite code dd dfn div dl dt em \
        figcaption figure footer h1 h2 h3 h4 h5 h6 head header hgroup hr html i kbd main \
        mark menu nav p pre q rp rt ruby s samp search section small span strong sub sup \
        table tbody tfoot thead title tr u ul var wbr", ""),
    ("a", "href hreflang type"),
    ("blockquote", "cite"),
    ("col colgroup", "span"),
    ("data li", "value"),
    ("del ins", "cite datetime"),
    ("ol", "reversed start type"),
    ("td", "colspan headers rowspan"),
    ("th", "abbr colspan headers rowspan scope"),
    ("time", "datetime"),
];

#[rustfmt::skip]
const STANDARD_SVG: Table = &[
    ("defs desc g metadata title", ""),
    ("a", "href hreflang type"),
    ("circle", "cx cy pathLength r"),
    ("ellipse", "cx cy pathLength rx ry"),
    ("foreignObject", "height width x y"),
    ("line", "pathLength x1 x2 y1 y2"),
    ("marker", "markerHeight markerUnits markerWidth orient preserveAspectRatio refX refY viewBox"),
    ("path", "d pathLength"),
    ("polygon polyline", "pathLength points"),
    ("rect", "height pathLength rx ry width x y"),
    ("svg", "height preserveAspectRatio viewBox width x y"),
    ("text tspan", "dx dy lengthAdjust rotate textLength x y"),
    ("textPath", "lengthAdjust method path side spacing startOffset textLength"),
];

#[rustfmt::skip]
const STANDARD_MATHML: Table = &[
    ("math merror mfrac mi mmultiscripts mn mphantom mprescripts mroot mrow ms msqrt \
        mstyle msub msubsup msup mtable mtext mtr semantics", ""),
    ("mo", "fence form largeop lspace maxsize minsize movablelimits rspace separator stretchy \
        symmetric"),
    ("mover", "accent"),
    ("mpadded", "depth height lspace voffset width"),
    ("mspace", "depth height width"),
    ("mtd", "columnspan rowspan"),
    ("munder", "accentunder"),
    ("munderover", "accent accentunder"),
];

const STANDARD_ATTRIBUTES: &str = "alignment-baseline baseline-shift clip-path clip-rule color color-interpolation \
    cursor dir direction display displaystyle dominant-baseline fill fill-opacity \
    fill-rule font-family font-size font-size-adjust font-stretch font-style \
    font-variant font-weight lang letter-spacing marker-end marker-mid marker-start \
    mathbackground mathcolor mathsize opacity paint-order pointer-events scriptlevel \
    shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset \
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width \
    text-anchor text-decoration text-overflow text-rendering title transform \
    transform-origin unicode-bidi vector-effect visibility white-space word-spacing \
    writing-mode";
