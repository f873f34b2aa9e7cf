//! Every element name that is known in advance, with the facts about it.
//!
//! The traits are those of the HTML element of that name. Foreign elements get theirs from
//! [`Name::traits`].

use super::{ElementName, Name, Traits};

macro_rules! names {
    (
        html { $($html:ident $html_text:literal [$($fact:ident)*])* }
        others { $($other:ident $other_text:literal)* }
    ) => {
        names! { $($html $html_text [$($fact)*])* $($other $other_text [NOT_HTML])* }

        impl ElementName {
            $(
                #[doc = concat!("HTML's `<", $html_text, ">`.")]
                pub const $html: ElementName = ElementName(Name::$html);
            )*
        }
    };
    ($($constant:ident $text:literal [$($fact:ident)*])*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { Nameless = 0, $($constant),* }

        // A name that no rule mentions is still worth knowing: it skips the interner.
        #[allow(dead_code)]
        impl Name {
            pub(crate) const NONE: Name = Name::from_index(Index::Nameless as usize);
            $(pub(crate) const $constant: Name = Name::from_index(Index::$constant as usize);)*
        }

        pub(super) const COUNT: usize = [$($text),*].len() + 1;
        pub(super) const TEXTS: [&str; COUNT] = ["", $($text),*];
        pub(super) const TRAITS: [Traits; COUNT] =
            [Traits::NONE, $(Traits::NONE$(.or(Traits::$fact))*),*];

        pub(super) fn find(lower_case: &str) -> Option<Name> {
            match lower_case {
                $($text => Some(Name::$constant),)*
                _ => None,
            }
        }
    };
}

names! {
    html {
        A "a" [FORMATTING]
        ABBR "abbr" []
        ACRONYM "acronym" []
        ADDRESS "address" [SPECIAL GROUPING BLOCK]
        APPLET "applet" [SPECIAL BOUNDS_SCOPE]
        AREA "area" [SPECIAL VOID HIDDEN]
        ARTICLE "article" [SPECIAL GROUPING BLOCK]
        ASIDE "aside" [SPECIAL GROUPING BLOCK]
        AUDIO "audio" [REPLACED]
        B "b" [FORMATTING LEAVES_FOREIGN]
        BASE "base" [SPECIAL VOID HEAD_CONTENT HIDDEN]
        BASEFONT "basefont" [SPECIAL VOID HEAD_CONTENT HIDDEN]
        BDI "bdi" []
        BDO "bdo" []
        BGSOUND "bgsound" [SPECIAL VOID HEAD_CONTENT]
        BIG "big" [FORMATTING LEAVES_FOREIGN]
        BLOCKQUOTE "blockquote" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        BODY "body" [SPECIAL LEAVES_FOREIGN BLOCK]
        BR "br" [SPECIAL VOID LEAVES_FOREIGN]
        BUTTON "button" [SPECIAL INLINE_BLOCK]
        CANVAS "canvas" [REPLACED]
        CAPTION "caption" [SPECIAL BOUNDS_SCOPE TABLE_PART BLOCK]
        CENTER "center" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        CITE "cite" []
        CODE "code" [FORMATTING LEAVES_FOREIGN]
        COL "col" [SPECIAL VOID TABLE_PART]
        COLGROUP "colgroup" [SPECIAL TABLE_PART]
        DATA "data" []
        DATALIST "datalist" [HIDDEN]
        DD "dd" [SPECIAL IMPLIED_END LEAVES_FOREIGN BLOCK]
        DEL "del" []
        DETAILS "details" [SPECIAL GROUPING BLOCK]
        DFN "dfn" []
        DIALOG "dialog" [GROUPING BLOCK]
        DIR "dir" [SPECIAL GROUPING BLOCK]
        DIV "div" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        DL "dl" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        DT "dt" [SPECIAL IMPLIED_END LEAVES_FOREIGN BLOCK]
        EM "em" [FORMATTING LEAVES_FOREIGN]
        EMBED "embed" [SPECIAL VOID LEAVES_FOREIGN REPLACED]
        FIELDSET "fieldset" [SPECIAL GROUPING BLOCK]
        FIGCAPTION "figcaption" [SPECIAL GROUPING BLOCK]
        FIGURE "figure" [SPECIAL GROUPING BLOCK]
        FONT "font" [FORMATTING]
        FOOTER "footer" [SPECIAL GROUPING BLOCK]
        FORM "form" [SPECIAL BLOCK]
        FRAME "frame" [SPECIAL VOID BLOCK]
        FRAMESET "frameset" [SPECIAL BLOCK]
        H1 "h1" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        H2 "h2" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        H3 "h3" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        H4 "h4" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        H5 "h5" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        H6 "h6" [SPECIAL HEADING LEAVES_FOREIGN BLOCK]
        HEAD "head" [SPECIAL LEAVES_FOREIGN HIDDEN]
        HEADER "header" [SPECIAL GROUPING BLOCK]
        HGROUP "hgroup" [SPECIAL GROUPING BLOCK]
        HR "hr" [SPECIAL VOID LEAVES_FOREIGN BLOCK]
        HTML "html" [SPECIAL BOUNDS_SCOPE BLOCK]
        I "i" [FORMATTING LEAVES_FOREIGN]
        IFRAME "iframe" [SPECIAL RAW_TEXT REPLACED]
        IMG "img" [SPECIAL VOID LEAVES_FOREIGN REPLACED]
        INPUT "input" [SPECIAL VOID REPLACED]
        INS "ins" []
        KBD "kbd" []
        KEYGEN "keygen" [SPECIAL VOID]
        LABEL "label" []
        LEGEND "legend" [BLOCK]
        LI "li" [SPECIAL IMPLIED_END LEAVES_FOREIGN BLOCK]
        LINK "link" [SPECIAL VOID HEAD_CONTENT HIDDEN]
        LISTING "listing" [SPECIAL LEAVES_FOREIGN BLOCK PREFORMATTED]
        MAIN "main" [SPECIAL GROUPING BLOCK]
        MAP "map" []
        MARK "mark" []
        MARQUEE "marquee" [SPECIAL BOUNDS_SCOPE INLINE_BLOCK]
        MENU "menu" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        META "meta" [SPECIAL VOID HEAD_CONTENT LEAVES_FOREIGN HIDDEN]
        METER "meter" [REPLACED]
        NAV "nav" [SPECIAL GROUPING BLOCK]
        NOBR "nobr" [FORMATTING LEAVES_FOREIGN]
        NOEMBED "noembed" [SPECIAL RAW_TEXT HIDDEN]
        NOFRAMES "noframes" [SPECIAL HEAD_CONTENT RAW_TEXT HIDDEN]
        NOSCRIPT "noscript" [SPECIAL]
        OBJECT "object" [SPECIAL BOUNDS_SCOPE]
        OL "ol" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        OPTGROUP "optgroup" [IMPLIED_END BLOCK]
        OPTION "option" [IMPLIED_END BLOCK]
        OUTPUT "output" []
        P "p" [SPECIAL GROUPING IMPLIED_END LEAVES_FOREIGN BLOCK]
        PARAM "param" [SPECIAL VOID HIDDEN]
        PICTURE "picture" []
        PLAINTEXT "plaintext" [SPECIAL RAW_TEXT BLOCK PREFORMATTED]
        PRE "pre" [SPECIAL LEAVES_FOREIGN BLOCK PREFORMATTED]
        PROGRESS "progress" [REPLACED]
        Q "q" []
        RB "rb" [IMPLIED_END]
        RP "rp" [IMPLIED_END HIDDEN]
        RT "rt" [IMPLIED_END]
        RTC "rtc" [IMPLIED_END]
        RUBY "ruby" [LEAVES_FOREIGN]
        S "s" [FORMATTING LEAVES_FOREIGN]
        SAMP "samp" []
        SCRIPT "script" [SPECIAL HEAD_CONTENT RAW_TEXT HIDDEN]
        SEARCH "search" [SPECIAL GROUPING BLOCK]
        SECTION "section" [SPECIAL GROUPING BLOCK]
        SELECT "select" [SPECIAL BOUNDS_SCOPE INLINE_BLOCK]
        SELECTEDCONTENT "selectedcontent" []
        SLOT "slot" []
        SMALL "small" [FORMATTING LEAVES_FOREIGN]
        SOURCE "source" [SPECIAL VOID]
        SPAN "span" [LEAVES_FOREIGN]
        STRIKE "strike" [FORMATTING LEAVES_FOREIGN]
        STRONG "strong" [FORMATTING LEAVES_FOREIGN]
        STYLE "style" [SPECIAL HEAD_CONTENT RAW_TEXT HIDDEN]
        SUB "sub" [LEAVES_FOREIGN]
        SUMMARY "summary" [SPECIAL GROUPING BLOCK]
        SUP "sup" [LEAVES_FOREIGN]
        TABLE "table" [SPECIAL BOUNDS_SCOPE LEAVES_FOREIGN BLOCK]
        TBODY "tbody" [SPECIAL TABLE_PART]
        TD "td" [SPECIAL BOUNDS_SCOPE TABLE_PART]
        TEMPLATE "template" [SPECIAL BOUNDS_SCOPE HEAD_CONTENT HIDDEN]
        TEXTAREA "textarea" [SPECIAL PREFORMATTED REPLACED]
        TFOOT "tfoot" [SPECIAL TABLE_PART]
        TH "th" [SPECIAL BOUNDS_SCOPE TABLE_PART]
        THEAD "thead" [SPECIAL TABLE_PART]
        TIME "time" []
        TITLE "title" [SPECIAL HEAD_CONTENT HIDDEN]
        TR "tr" [SPECIAL TABLE_PART]
        TRACK "track" [SPECIAL VOID]
        TT "tt" [FORMATTING LEAVES_FOREIGN]
        U "u" [FORMATTING LEAVES_FOREIGN]
        UL "ul" [SPECIAL GROUPING LEAVES_FOREIGN BLOCK]
        VAR "var" [LEAVES_FOREIGN]
        VIDEO "video" [REPLACED]
        WBR "wbr" [SPECIAL VOID]
        XMP "xmp" [SPECIAL RAW_TEXT BLOCK PREFORMATTED]
    }
    // SVG and MathML. In HTML, a parser reads `<image>` as `<img>`.
    others {
        ANNOTATION "annotation"
        ANNOTATION_XML "annotation-xml"
        CIRCLE "circle"
        CLIPPATH "clippath"
        DEFS "defs"
        DESC "desc"
        ELLIPSE "ellipse"
        FOREIGNOBJECT "foreignobject"
        G "g"
        IMAGE "image"
        LINE "line"
        LINEARGRADIENT "lineargradient"
        MALIGNMARK "malignmark"
        MASK "mask"
        MATH "math"
        MGLYPH "mglyph"
        MI "mi"
        MN "mn"
        MO "mo"
        MPHANTOM "mphantom"
        MROW "mrow"
        MS "ms"
        MTEXT "mtext"
        PATH "path"
        POLYGON "polygon"
        POLYLINE "polyline"
        RECT "rect"
        SEMANTICS "semantics"
        STOP "stop"
        SVG "svg"
        SWITCH "switch"
        SYMBOL "symbol"
        TEXT "text"
        TEXTPATH "textpath"
        TSPAN "tspan"
        USE "use"
    }
}
