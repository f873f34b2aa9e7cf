//! The elements of SVG and MathML, and what each may hold.
//!
//! These are SVG 1.1 and 2, and MathML 3 and Core. SVG's models are told apart only as far as a
//! mistake keeps something from being drawn.

/// The part that an element plays in its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// `g`: it holds shapes and further groups.
    Group,
    /// `a`: it holds what its parent may.
    Link,
    /// `path`, `use`: it holds only descriptions and animations.
    Shape,
    /// `clipPath`
    Clip,
    Gradient,
    Stop,
    Filter,
    /// `feBlend`, and what stands in such elements.
    FilterStep,
    Text,
    /// `tspan`
    TextRun,
    /// It may stand in any SVG element, and its content is not judged.
    Aside,
    /// `foreignObject`
    HtmlHolder,
    /// `math`
    Formula,
    /// `mrow`: it holds any number of expressions.
    Row,
    /// `mfrac`: it holds this many expressions.
    Arguments(usize),
    /// `mi`: it holds HTML's phrasing content.
    Token,
    /// `mspace`
    Empty,
    Table,
    TableRow,
    TableCell,
    Multiscripts,
    Prescripts,
    /// `none`
    NoScript,
    Semantics,
    Annotation,
    /// Content markup and elementary mathematics, whose content is not judged.
    Opaque,
}

/// The names are in lower case, with spaces between them.
pub(crate) const SVG_ELEMENTS: &[(Part, &str)] = &[
    (Part::Shape, "path rect circle ellipse line polyline polygon use image view cursor"),
    (Part::Group, "svg g defs symbol switch mask marker pattern"),
    (Part::Clip, "clippath"),
    (Part::Link, "a"),
    (Part::Gradient, "lineargradient radialgradient"),
    (Part::Stop, "stop"),
    (Part::Text, "text"),
    (Part::TextRun, "tspan textpath tref altglyph"),
    (Part::HtmlHolder, "foreignobject"),
    (Part::Filter, "filter"),
    (
        Part::FilterStep,
        "feblend fecolormatrix fecomponenttransfer fecomposite feconvolvematrix fediffuselighting \
         fedisplacementmap fedistantlight fedropshadow feflood fefunca fefuncb fefuncg fefuncr \
         fegaussianblur feimage femerge femergenode femorphology feoffset fepointlight \
         fespecularlighting fespotlight fetile feturbulence",
    ),
    (
        Part::Aside,
        "title desc metadata style script animate animatecolor animatemotion animatetransform set \
         discard mpath font font-face color-profile altglyphdef",
    ),
];

/// The names are in lower case, with spaces between them.
pub(crate) const MATH_ELEMENTS: &[(Part, &str)] = &[
    (Part::Token, "mi mn mo ms mtext"),
    (Part::Formula, "math"),
    (Part::Row, "mrow msqrt mstyle merror mpadded mphantom menclose mfenced maction"),
    (Part::Arguments(2), "mfrac mroot msub msup munder mover"),
    (Part::Arguments(3), "msubsup munderover"),
    (Part::Empty, "mspace maligngroup malignmark mglyph"),
    (Part::Table, "mtable"),
    (Part::TableRow, "mtr mlabeledtr"),
    (Part::TableCell, "mtd"),
    (Part::Multiscripts, "mmultiscripts"),
    (Part::NoScript, "none"),
    (Part::Prescripts, "mprescripts"),
    (Part::Semantics, "semantics"),
    (Part::Annotation, "annotation annotation-xml"),
    (
        Part::Opaque,
        "mstack mlongdiv apply bind ci cn cs csymbol cbytes cerror share piecewise declare fn reln \
         interval lambda set list vector matrix matrixrow inverse ident domain codomain image ln \
         log moment compose quotient divide minus power rem root factorial abs conjugate arg real \
         imaginary floor ceiling exp max min plus times gcd lcm and or xor not implies equivalent \
         forall exists eq neq gt lt geq leq approx factorof tendsto int diff partialdiff \
         divergence grad curl laplacian union intersect cartesianproduct in notin notsubset \
         notprsubset setdiff subset prsubset card sum product limit sin cos tan sec csc cot sinh \
         cosh tanh sech csch coth arcsin arccos arctan arccosh arccot arccoth arccsc arccsch \
         arcsec arcsech arcsinh arctanh mean sdev variance median mode determinant transpose \
         selector vectorproduct scalarproduct outerproduct integers reals rationals \
         naturalnumbers complexes primes emptyset exponentiale imaginaryi notanumber true false \
         pi eulergamma infinity",
    ),
];

impl Part {
    /// The part of the element in [`SVG_ELEMENTS`] or [`MATH_ELEMENTS`].
    pub fn find(elements: &[(Part, &str)], lower_case: &str) -> Option<Part> {
        let has_name = |names: &str| names.split(' ').any(|name| name == lower_case);
        elements.iter().find(|(_, names)| has_name(names)).map(|&(part, _)| part)
    }

    /// Whether it may hold an element of its own language that plays that part.
    pub fn allows(self, child: Part) -> bool {
        use Part::*;
        match (self, child) {
            (_, Aside) => true,
            (Clip, _) => matches!(child, Shape | Text),
            (Gradient, _) => child == Stop,
            (Filter | FilterStep, _) => child == FilterStep,
            (Text | TextRun, _) => matches!(child, TextRun | Link),
            (Table, _) => child == TableRow,
            (TableRow, _) => child == TableCell,
            (Shape | Stop | Empty | Prescripts | NoScript, _) => false,
            (Multiscripts, Prescripts | NoScript) | (Semantics, Annotation) => true,
            _ => child.home().is_none(),
        }
    }

    /// Whether it may hold text among its elements. SVG draws none outside `text`.
    pub fn allows_text(self) -> bool {
        matches!(self, Part::Text | Part::TextRun)
    }

    /// Where it stands, if not in any group or row.
    pub fn home(self) -> Option<&'static str> {
        Some(match self {
            Part::Stop => "in <linearGradient> or <radialGradient>",
            Part::FilterStep => "in <filter>",
            Part::TextRun => "in <text>",
            Part::TableRow => "in <mtable>",
            Part::TableCell => "in <mtr>",
            Part::Formula => "in HTML; use <mrow> to group",
            Part::Prescripts | Part::NoScript => "in <mmultiscripts>",
            Part::Annotation => "in <semantics>",
            _ => return None,
        })
    }

    /// What it allows, to follow "holds", if that is less than a group or a row does.
    pub fn describe(self) -> Option<&'static str> {
        Some(match self {
            Part::Clip => "only shapes, <text> and <use>",
            Part::Gradient => "only <stop> elements",
            Part::Filter | Part::FilterStep => "only filter steps such as <feBlend>",
            Part::Text | Part::TextRun => "only text, <tspan>, <textPath> and <a>",
            Part::Shape | Part::Stop => "only <title>, <desc> and animations",
            Part::Table => "only <mtr> elements",
            Part::TableRow => "only <mtd> elements",
            Part::Empty | Part::Prescripts | Part::NoScript => "nothing",
            _ => return None,
        })
    }
}

/// The keywords that an attribute of a MathML element takes, if it takes nothing else.
pub(crate) fn math_keywords(lower_case: &str) -> Option<&'static [&'static str]> {
    Some(match lower_case {
        "display" => &["block", "inline"],
        "overflow" => &["linebreak", "scroll", "elide", "truncate", "scale"],
        "dir" => &["ltr", "rtl"],
        "form" => &["prefix", "infix", "postfix"],
        "numalign" | "denomalign" => &["left", "center", "right"],
        "displaystyle" | "accent" | "accentunder" | "fence" | "separator" | "stretchy"
        | "symmetric" | "largeop" | "movablelimits" | "bevelled" | "equalrows" | "equalcolumns" => {
            &["true", "false"]
        }
        #[rustfmt::skip]
        "mathvariant" => &[
            "normal", "bold", "italic", "bold-italic", "double-struck", "bold-fraktur", "script",
            "bold-script", "fraktur", "sans-serif", "bold-sans-serif", "sans-serif-italic",
            "sans-serif-bold-italic", "monospace", "initial", "tailed", "looped", "stretched",
        ],
        _ => return None,
    })
}

/// The attributes that both languages have, besides event handlers, `data-*` and ARIA's.
pub(crate) const SHARED_ATTRIBUTES: &str =
    "id class style tabindex autofocus nonce slot part xmlns href width height";

/// The attributes of SVG's elements that are spelled in lower case, other than those of animations
/// and fonts. The rest are in `foreign.rs`.
pub(crate) const PLAIN_SVG_ATTRIBUTES: &str = "\
    alignment-baseline amplitude azimuth baseline-shift bias clip clip-path clip-rule color \
    color-interpolation color-interpolation-filters color-profile color-rendering crossorigin \
    cursor cx cy d decoding direction display divisor dominant-baseline download dx dy elevation \
    enable-background exponent fetchpriority fill fill-opacity fill-rule filter filterres \
    flood-color flood-opacity focusable font font-family font-size font-size-adjust font-stretch \
    font-style font-variant font-weight font-width format fr fx fy glyph-orientation-horizontal \
    glyph-orientation-vertical hreflang image-rendering in in2 intercept k1 k2 k3 k4 kerning lang \
    letter-spacing lighting-color marker marker-end marker-mid marker-start mask mask-type method \
    mode offset opacity operator order orient overflow paint-order path ping pointer-events points \
    r radius referrerpolicy rel result rotate rx ry scale seed shape-rendering side slope spacing \
    stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap \
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width target text-anchor \
    text-decoration text-overflow text-rendering transform transform-origin type unicode-bidi \
    transform-box values vector-effect version visibility white-space word-spacing writing-mode \
    x x1 x2 y y1 y2 z externalresourcesrequired contentscripttype contentstyletype \
    playbackorder timelinebegin";

/// The attributes of MathML's presentation elements, in lower case.
pub(crate) const MATH_ATTRIBUTES: &str = "\
    accent accentunder actiontype align alignmentscope alt altimg altimg-height altimg-valign \
    altimg-width alttext arg background bevelled cd cdgroup charalign charspacing close color \
    columnalign columnlines columnspacing columnspan columnwidth crossout decimalpoint \
    definitionurl denomalign depth dir display displaystyle edge encoding equalcolumns equalrows \
    fence fontfamily fontsize fontstyle fontweight form frame framespacing groupalign index \
    indentalign indentalignfirst indentalignlast indentshift indentshiftfirst indentshiftlast \
    indenttarget infixlinebreakstyle intent largeop leftoverhang length linebreak \
    linebreakmultchar linebreakstyle lineleading linethickness location longdivstyle lquote lspace \
    macros mathbackground mathcolor mathsize mathvariant maxsize maxwidth mediummathspace \
    minlabelspacing minsize mode movablelimits mslinethickness name notation numalign open other \
    overflow position rightoverhang rowalign rowlines rowspacing rowspan rquote rspace \
    scriptlevel scriptminsize scriptsizemultiplier selection separator separators shift side src \
    stackalign stretchy subscriptshift superscriptshift symmetric thickmathspace thinmathspace \
    valign verythickmathspace verythinmathspace veryverythickmathspace veryverythinmathspace \
    voffset xref";
