//! Facts about elements that the layers above the parser ask for.
//!
//! Those that the parser needs for every tag are bits, in `traits.rs`.

use super::{Name, Namespace, Traits, foreign};

impl Name {
    /// The elements that a browser will not put inside another of the same name.
    pub const UNNESTABLE: [Name; 5] = [Name::A, Name::BUTTON, Name::NOBR, Name::SELECT, Name::FORM];

    /// Whether HTML has, or once had, an element that is spelled like this. The few obsolete ones
    /// that no parser rule mentions are known only to [`obsolete_advice`].
    #[inline]
    pub fn is_html(self) -> bool {
        self.is_known() && self != Name::NONE && !self.local().is(Traits::NOT_HTML)
    }

    /// Whether the spelling is HTML's, and neither SVG's nor MathML's.
    #[inline]
    pub fn is_only_html(self) -> bool {
        let is_shared =
            matches!(self.local(), Name::A | Name::SCRIPT | Name::STYLE | Name::TITLE | Name::FONT);
        self.is_html() && !is_shared
    }

    /// Whether the spelling, which is `lower_case`, is SVG's or MathML's and not HTML's.
    pub fn is_only_foreign(self, lower_case: &str) -> bool {
        self.local().is(Traits::NOT_HTML)
            || !self.is_known() && foreign::is_rare_element(lower_case)
    }

    /// Whether it is `html`, `head` or `body`, which every page has, written or not.
    #[inline]
    pub fn is_skeleton(self) -> bool {
        matches!(self, Name::HTML | Name::HEAD | Name::BODY)
    }

    /// Whether the start tag leaves an open `head` open, and goes into it.
    #[inline]
    pub fn fits_in_head(self) -> bool {
        self.is(Traits::HEAD_CONTENT) || self == Name::NOSCRIPT
    }

    #[inline]
    pub fn is_row_group(self) -> bool {
        matches!(self, Name::THEAD | Name::TBODY | Name::TFOOT)
    }

    /// Whether it is part of a table's frame, from which a browser moves text and other elements.
    #[inline]
    pub fn holds_only_table_parts(self) -> bool {
        self.is_row_group() || matches!(self, Name::TABLE | Name::TR | Name::COLGROUP)
    }

    /// Whether it is one of [`Name::UNNESTABLE`].
    #[inline]
    pub fn cannot_nest(self) -> bool {
        Name::UNNESTABLE.contains(&self)
    }

    /// Whether a browser reads its content as raw text although the author wrote markup there,
    /// for older browsers: `<noframes><p>No frames</p></noframes>`.
    #[inline]
    pub fn holds_fallback_markup(self) -> bool {
        matches!(self, Name::NOFRAMES | Name::NOEMBED)
    }

    /// The namespace that the tag opens, if it is `<svg>` or `<math>`.
    #[inline]
    pub fn opens_namespace(self) -> Option<Namespace> {
        match self {
            Name::SVG => Some(Namespace::Svg),
            Name::MATH => Some(Namespace::MathMl),
            _ => None,
        }
    }

    /// Whether it is an SVG or MathML element whose children are HTML again, as `foreignObject`
    /// and `mtext` are. The name must carry its namespace.
    #[inline]
    pub fn returns_to_html(self) -> bool {
        self.is(Traits::FOREIGN) && self.is(Traits::BOUNDS_SCOPE)
    }

    /// The namespace that an author means by the start tag `tag` directly inside this element.
    ///
    /// A browser also looks at attributes, for `font` and in `annotation-xml`, and it lets `<svg>`
    /// and `<math>` open a namespace only where HTML may stand.
    #[inline]
    pub fn namespace_of_child(self, tag: Name) -> Namespace {
        let is_html = self.returns_to_html() || tag.is(Traits::LEAVES_FOREIGN);
        tag.opens_namespace().unwrap_or(if is_html { Namespace::Html } else { self.namespace() })
    }
}

/// What to do in place of using an obsolete element, or `None` if it is not obsolete.
///
/// <https://html.spec.whatwg.org/multipage/obsolete.html#non-conforming-features>
pub(crate) fn obsolete_advice(lower_case: &str) -> Option<&'static str> {
    Some(match lower_case {
        "acronym" => "use <abbr>",
        "applet" | "noembed" => "use <embed> or <object>",
        "bgsound" => "use <audio>",
        "dir" => "use <ul>",
        "frame" | "frameset" | "noframes" => "use <iframe> and CSS",
        "isindex" => "use a <form> with a text field",
        "keygen" => "use the Web Cryptography API",
        "listing" | "xmp" | "plaintext" => "use <pre> and <code>",
        "menuitem" => "handle the contextmenu event in a script",
        "nextid" => "remove it",
        "param" => "use the data attribute of <object>",
        "rb" | "rtc" => "put the text straight into <ruby>",
        "strike" => "use <del> or <s>",
        "tt" => "use <code>, <kbd> or CSS",
        "basefont" | "big" | "blink" | "center" | "font" | "marquee" | "multicol" | "nobr"
        | "spacer" => "use CSS",
        _ => return None,
    })
}
