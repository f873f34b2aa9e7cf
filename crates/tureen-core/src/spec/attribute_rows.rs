//! The attributes of HTML's elements and their keywords, as `allowed_attributes.rs` indexes them.
//!
//! A row is some attributes, the elements that have them, and what they are there.
//!
//! <https://html.spec.whatwg.org/multipage/indices.html#attributes-3>

use super::Name;
use super::allowed_attributes::Syntax::{self, *};

type Words = &'static [&'static str];

/// In place of a row's elements: all of them.
pub(super) const ALL: &str = "*";

const ANY_COUNT: Syntax = Count(0, u32::MAX);
const POSITIVE_COUNT: Syntax = Count(1, u32::MAX);
const TRUE_OR_FALSE: Syntax = Keyword(&["true", "false", ""]);
const METHOD: Syntax = Keyword(&["get", "post", "dialog"]);
const ENCODING_TYPE: Syntax =
    Keyword(&["application/x-www-form-urlencoded", "multipart/form-data", "text/plain"]);

/// Booleans and references to ids are in `attributes.rs`, unless another standard defines them.
#[rustfmt::skip]
pub(super) const ALLOWED: &[(&str, &str, Syntax)] = &[
    ("class nonce slot style title", ALL, Text),
    ("accesskey", ALL, AccessKeys),
    ("autocapitalize", ALL, Keyword(&["on", "off", "none", "sentences", "words", "characters"])),
    ("autocorrect", ALL, Keyword(&["on", "off", ""])),
    ("contenteditable", ALL, Keyword(&["true", "false", "plaintext-only", ""])),
    ("dir", "bdo", Keyword(&["ltr", "rtl"])),
    ("dir", ALL, Keyword(&["ltr", "rtl", "auto"])),
    ("draggable", ALL, Keyword(&["true", "false"])),
    ("enterkeyhint", ALL, Keyword(&["enter", "done", "go", "next", "previous", "search", "send"])),
    ("headingoffset", ALL, Count(0, 8)),
    ("hidden", ALL, Keyword(&["hidden", "until-found", ""])),
    ("id", ALL, Id),
    ("inputmode", ALL,
        Keyword(&["none", "text", "tel", "email", "url", "numeric", "decimal", "search"])),
    ("is", ALL, CustomElementName),
    ("itemid", ALL, Url),
    ("itemprop", ALL, PropertyNames),
    ("itemtype", ALL, AbsoluteUrls),
    ("lang", ALL, LanguageOrEmpty),
    ("popover", ALL, Keyword(&["auto", "manual", "hint", ""])),
    ("spellcheck writingsuggestions", ALL, TRUE_OR_FALSE),
    ("tabindex", ALL, Integer),
    ("translate", ALL, Keyword(&["yes", "no", ""])),

    ("abbr", "th", Text),
    ("accept", "input", FileTypes),
    ("accept-charset", "form", Keyword(&["utf-8"])),
    ("action", "form", NonEmptyUrl),
    ("allow", "iframe", PermissionsPolicy),
    ("alt", "area img input", Text),
    ("as imagesizes imagesrcset", "link", Text),
    ("autocomplete", "form", Keyword(&["on", "off"])),
    ("autocomplete", "input select textarea", Text),
    ("blocking", "link script style", Keywords(&["render"])),
    ("cite", "blockquote del ins q", Url),
    ("closedby", "dialog", Keyword(&["any", "closerequest", "none"])),
    ("color", "link", Color),
    ("colorspace", "input", Keyword(&["limited-srgb", "display-p3"])),
    ("cols rows", "textarea", POSITIVE_COUNT),
    ("colspan", "td th", Count(1, 1000)),
    ("command", "button", Command),
    ("charset content http-equiv", "meta", Text),
    ("coords", "area", Text),
    ("crossorigin", "audio img link script video", Keyword(&["anonymous", "use-credentials", ""])),
    ("data", "object", NonEmptyUrl),
    ("datetime", "del ins", DateOfEdit),
    ("datetime", "time", AnyTime),
    ("decoding", "img", Keyword(&["sync", "async", "auto"])),
    ("dirname", "input textarea", NonEmpty),
    ("download", "a area", Text),
    ("enctype", "form", ENCODING_TYPE),
    ("fetchpriority", "img link script", Keyword(&["auto", "high", "low"])),
    ("for", "template", Text),
    ("formaction", "button input", NonEmptyUrl),
    ("formenctype", "button input", ENCODING_TYPE),
    ("formmethod", "button input", METHOD),
    ("formtarget", "button input", Target),
    ("height width", "canvas embed iframe img input object source video", ANY_COUNT),
    ("high low max min optimum value", "meter", Float),
    ("href", "a area base", Url),
    ("href", "link", NonEmptyUrl),
    ("hreflang", "a area link", Language),
    ("integrity", "link script", Integrity),
    ("kind", "track", Keyword(&["subtitles", "captions", "descriptions", "chapters", "metadata"])),
    ("label", "optgroup", Text),
    ("label", "option track", NonEmpty),
    ("loading", "audio iframe img video", Keyword(&["lazy", "eager"])),
    ("max min type value", "input", Text),
    ("max", "progress", PositiveFloat),
    ("maxlength minlength", "input textarea", ANY_COUNT),
    ("media", "link meta source style", MediaQueries),
    ("method", "form", METHOD),
    ("name", "button fieldset input output select textarea", ControlName),
    ("name", "details form", NonEmpty),
    ("name", "iframe object", FrameName),
    ("name", "map", Id),
    ("name", "meta slot", Text),
    ("pattern", "input", Pattern),
    ("ping", "a area", WebUrls),
    ("placeholder", "input", OneLine),
    ("placeholder", "textarea", Text),
    ("popovertargetaction", "button input", Keyword(&["toggle", "show", "hide"])),
    ("poster", "video", NonEmptyUrl),
    ("preload", "audio video", Keyword(&["none", "metadata", "auto", ""])),
    ("referrerpolicy", "a area iframe img link script", Keyword(REFERRER_POLICIES)),
    ("rel", "a area form link", LinkTypes),
    ("rowspan", "td th", Count(0, 65534)),
    ("sandbox", "iframe", Sandbox),
    ("scope", "th", Keyword(&["row", "col", "rowgroup", "colgroup"])),
    ("shadowrootmode", "template", Keyword(&["open", "closed"])),
    ("shadowrootslotassignment", "template", Keyword(&["named", "manual"])),
    ("shape", "area", Keyword(&["circle", "default", "poly", "rect"])),
    ("size", "input select", POSITIVE_COUNT),
    ("sizes", "link", IconSizes),
    ("sizes srcset", "img source", Text),
    ("span", "col colgroup", Count(1, 1000)),
    ("src", "audio embed iframe img input script source track video", NonEmptyUrl),
    ("srcdoc", "iframe", Text),
    ("srclang", "track", Language),
    ("start", "ol", Integer),
    ("step", "input", Step),
    ("target", "a area base form", Target),
    ("type", "a area embed link object source", MimeType),
    ("type", "button", Keyword(&["submit", "reset", "button"])),
    ("type", "ol", ListMarker),
    ("type", "script", Text),
    ("usemap", "img", HashName),
    ("value", "button data option", Text),
    ("value", "li", Integer),
    ("value", "progress", NonNegativeFloat),
    ("wrap", "textarea", Keyword(&["soft", "hard"])),

    ("onabort onauxclick onbeforeinput onbeforematch onbeforetoggle onblur oncancel oncanplay
      oncanplaythrough onchange onclick onclose oncommand oncontextlost oncontextmenu
      oncontextrestored oncopy oncuechange oncut ondblclick ondrag ondragend ondragenter
      ondragleave ondragover ondragstart ondrop ondurationchange onemptied onended onerror onfocus
      onformdata oninput oninvalid onkeydown onkeypress onkeyup onload onloadeddata
      onloadedmetadata onloadstart onmousedown onmouseenter onmouseleave onmousemove onmouseout
      onmouseover onmouseup onpaste onpause onplay onplaying onprogress onratechange onreset
      onresize onscroll onscrollend onsecuritypolicyviolation onseeked onseeking onselect
      onslotchange onstalled onsubmit onsuspend ontimeupdate ontoggle onvolumechange onwaiting
      onwebkitanimationend onwebkitanimationiteration onwebkitanimationstart
      onwebkittransitionend onwheel", ALL, Text),
    ("onafterprint onbeforeprint onbeforeunload onhashchange onlanguagechange onmessage
      onmessageerror onoffline ononline onpagehide onpagereveal onpageshow onpageswap onpopstate
      onrejectionhandled onstorage onunhandledrejection onunload", "body", Text),

    // What other standards of the web add to HTML's elements.
    ("onanimationcancel onanimationend onanimationiteration onanimationstart onfocusin onfocusout
      onfullscreenchange onfullscreenerror ongotpointercapture onlostpointercapture
      onpointercancel onpointerdown onpointerenter onpointerleave onpointermove onpointerout
      onpointerover onpointerrawupdate onpointerup onselectionchange onselectstart ontouchcancel
      ontouchend ontouchmove ontouchstart ontransitioncancel ontransitionend ontransitionrun
      ontransitionstart", ALL, Text),
    ("elementtiming exportparts part", ALL, Text),
    ("capture", "input", Keyword(&["user", "environment", ""])),
    ("controlslist", "audio video", Text),
    ("disablepictureinpicture", "video", Boolean),
    ("disableremoteplayback", "audio video", Boolean),
    ("webkitdirectory", "input", Boolean),
];

/// <https://www.w3.org/TR/html-rdfa/>. Open Graph's `property` is the best known.
#[rustfmt::skip]
pub(super) const RDFA: &[(&str, &str, Syntax)] = &[
    ("about content datatype inlist property rel resource rev typeof", ALL, Text),
    ("prefix", ALL, RdfaPrefixes),
    ("vocab", ALL, Url),
];

const USE_CSS: &str = "use CSS instead";
const LEAVE_OUT: &str = "it is not needed; leave it out";

/// With advice. <https://html.spec.whatwg.org/multipage/obsolete.html#non-conforming-features>
#[rustfmt::skip]
pub(super) const OBSOLETE: &[(&str, &str, &str)] = &[
    ("abbr scope", "td", "make the cell a <th> if it is a heading"),
    ("accept", "form", "put `accept` on the <input> itself"),
    ("archive classid code codebase codetype", "object", "use `data` and `type` instead"),
    ("axis", "td th", "use `scope` on the <th> instead"),
    ("charset", "a link", "let the linked file declare its own encoding"),
    ("charset", "script", "a script is read in the page's encoding; leave it out"),
    ("contextmenu onshow", ALL, "handle the `contextmenu` event in a script"),
    ("coords shape", "a", "use <area> for an image map"),
    ("datafld dataformatas datasrc",
        "a button div fieldset iframe img input label legend object option select span table textarea",
        "fill in the page with a script"),
    ("datapagesize", "table", LEAVE_OUT),
    ("declare standby typemustmatch", "object", LEAVE_OUT),
    ("dropzone", ALL, "handle the `dragenter` and `dragover` events in a script"),
    ("event for", "script", "use addEventListener instead"),
    ("ismap", "input", LEAVE_OUT),
    ("label type", "menu", LEAVE_OUT),
    ("language", "script", "leave it out for JavaScript, and use `type` for anything else"),
    ("longdesc", "iframe img", "link to the description with <a>"),
    ("lowsrc", "img", "use one progressive image in `src`"),
    ("manifest", "html", "use a service worker instead"),
    ("methods urn", "a link", LEAVE_OUT),
    ("name", "a embed img option", "use `id` instead"),
    ("nohref", "area", LEAVE_OUT),
    ("profile", "head", LEAVE_OUT),
    ("scheme", "meta", "make the scheme a part of the value"),
    ("summary", "table", "describe the table in a <caption>"),
    ("target", "link", LEAVE_OUT),
    ("type", "style", "a style is always CSS; leave it out"),
    ("usemap", "input object", "use <img> for an image map"),
    ("version", "html", LEAVE_OUT),

    ("align", "caption col colgroup div h1 h2 h3 h4 h5 h6 legend p tbody td tfoot th thead tr",
        "use CSS instead: text-align"),
    ("align", "embed hr iframe img input object table", "use CSS instead: float or margin"),
    ("alink link text vlink", "body", "use CSS instead: color"),
    ("allowtransparency framespacing scrolling", "iframe", USE_CSS),
    ("background", "body table tbody td tfoot th thead tr", "use CSS instead: background-image"),
    ("bgcolor", "body table td th tr", "use CSS instead: background-color"),
    ("border", "img input object table", "use CSS instead: border"),
    ("bordercolor frame rules", "table", "use CSS instead: border"),
    ("bottommargin leftmargin rightmargin topmargin", "body", "use CSS instead: margin"),
    ("cellpadding", "table", "use CSS instead: padding on the cells"),
    ("cellspacing", "table", "use CSS instead: border-spacing"),
    ("char charoff", "col colgroup tbody td tfoot th thead tr", USE_CSS),
    ("clear", "br", "use CSS instead: clear"),
    ("color noshade size", "hr", USE_CSS),
    ("compact", "dl menu ol ul", USE_CSS),
    ("frameborder", "iframe", "use CSS instead: border"),
    ("height", "table tbody td tfoot th thead tr", "use CSS instead: height"),
    ("hspace vspace", "embed iframe img input object", "use CSS instead: margin"),
    ("marginheight marginwidth", "body iframe", "use CSS instead: margin"),
    ("nowrap", "td th", "use CSS instead: white-space"),
    ("type", "li ul", "use CSS instead: list-style-type"),
    ("valign", "col colgroup tbody td tfoot th thead tr", "use CSS instead: vertical-align"),
    ("width", "col colgroup hr pre table td th", "use CSS instead: width"),
];

/// The types of `input`, and which of the attributes that depend on the type they take.
#[rustfmt::skip]
pub(super) const INPUT_TYPES: &[(Words, Words)] = &[
    (&["text", "search", "tel", "url"], &["value", "autocomplete", "dirname", "list", "maxlength",
        "minlength", "pattern", "placeholder", "readonly", "required", "size"]),
    (&["hidden"], &["value", "autocomplete", "dirname"]),
    (&["checkbox", "radio"], &["value", "checked", "required"]),
    (&["email"], &["value", "autocomplete", "dirname", "list", "maxlength", "minlength", "multiple",
        "pattern", "placeholder", "readonly", "required", "size"]),
    (&["password"], &["value", "autocomplete", "dirname", "maxlength", "minlength", "pattern",
        "placeholder", "readonly", "required", "size"]),
    (&["submit"], &["value", "dirname", "formaction", "formenctype", "formmethod", "formnovalidate",
        "formtarget", "popovertarget", "popovertargetaction"]),
    (&["button", "reset"], &["value", "popovertarget", "popovertargetaction"]),
    (&["number"], &["value", "autocomplete", "list", "max", "min", "placeholder", "readonly",
        "required", "step"]),
    (&["date", "datetime-local", "month", "time", "week"], &["value", "autocomplete", "list", "max",
        "min", "readonly", "required", "step"]),
    (&["range"], &["value", "autocomplete", "list", "max", "min", "step"]),
    (&["color"], &["value", "alpha", "autocomplete", "colorspace", "list"]),
    (&["file"], &["accept", "capture", "multiple", "required", "webkitdirectory"]),
    (&["image"], &["alt", "formaction", "formenctype", "formmethod", "formnovalidate", "formtarget",
        "height", "popovertarget", "popovertargetaction", "src", "width"]),
];

/// The fields of `autocomplete`, and the types of `input` that take them. `hidden` takes all, and
/// so do `select` and `textarea`.
#[rustfmt::skip]
pub(crate) const AUTOFILL_FIELDS: &[(Words, Words)] = &[
    (&["name", "honorific-prefix", "given-name", "additional-name", "family-name",
        "honorific-suffix", "nickname", "organization-title", "organization", "address-line1",
        "address-line2", "address-line3", "address-level4", "address-level3", "address-level2",
        "address-level1", "country", "country-name", "postal-code", "cc-name", "cc-given-name",
        "cc-additional-name", "cc-family-name", "cc-number", "cc-csc", "cc-type",
        "transaction-currency", "language", "sex", "tel-country-code", "tel-national",
        "tel-area-code", "tel-local", "tel-local-prefix", "tel-local-suffix", "tel-extension"],
        &["text", "search"]),
    (&["street-address"], &[]),
    (&["new-password", "current-password", "one-time-code"], &["text", "search", "password"]),
    (&["url", "photo", "impp"], &["text", "search", "url"]),
    (&["username", "email"], &["text", "search", "email"]),
    (&["tel"], &["text", "search", "tel"]),
    (&["cc-exp-month", "cc-exp-year", "transaction-amount", "bday-day", "bday-month", "bday-year"],
        &["text", "search", "number"]),
    (&["cc-exp"], &["text", "search", "month"]),
    (&["bday"], &["text", "search", "date"]),
];
pub(crate) const ADDRESS_KINDS: Words = &["shipping", "billing"];
pub(crate) const CONTACT_KINDS: Words = &["home", "work", "mobile", "fax", "pager"];

/// The standard's keywords for `rel`, and their elements. Anyone may register further ones.
#[rustfmt::skip]
pub(crate) const LINK_TYPES: &[(Words, &[Name])] = &[
    (&["nofollow", "noopener", "noreferrer", "external", "opener"],
        &[Name::A, Name::AREA, Name::FORM]),
    (&["stylesheet", "icon", "canonical", "dns-prefetch", "expect", "manifest", "modulepreload",
        "pingback", "preconnect", "prefetch", "preload"], &[Name::LINK]),
    (&["alternate", "author", "privacy-policy", "terms-of-service"],
        &[Name::A, Name::AREA, Name::LINK]),
    (&["bookmark", "tag"], &[Name::A, Name::AREA]),
    (&["help", "license", "next", "prev", "search"], &[Name::A, Name::AREA, Name::FORM, Name::LINK]),
];

#[rustfmt::skip]
pub(crate) const SANDBOX_FLAGS: Words = &[
    "allow-downloads", "allow-forms", "allow-modals", "allow-orientation-lock",
    "allow-pointer-lock", "allow-popups", "allow-popups-to-escape-sandbox", "allow-presentation",
    "allow-same-origin", "allow-scripts", "allow-storage-access-by-user-activation",
    "allow-top-navigation", "allow-top-navigation-by-user-activation",
    "allow-top-navigation-to-custom-protocols",
];

#[rustfmt::skip]
pub(crate) const REFERRER_POLICIES: Words = &[
    "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
    "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url", "",
];

#[rustfmt::skip]
pub(crate) const MODULE_DESTINATIONS: Words = &[
    "script", "json", "style", "text", "worker", "sharedworker", "serviceworker", "audioworklet",
    "paintworklet",
];

pub(crate) const PRELOAD_DESTINATIONS: Words =
    &["fetch", "font", "image", "script", "style", "track"];
pub(crate) const PRAGMAS: Words =
    &["content-type", "default-style", "refresh", "x-ua-compatible", "content-security-policy"];
pub(crate) const COMMANDS: Words =
    &["toggle-popover", "show-popover", "hide-popover", "close", "request-close", "show-modal"];
pub(crate) const TARGETS: Words = &["_blank", "_self", "_parent", "_top"];
pub(crate) const LIST_MARKERS: Words = &["1", "a", "A", "i", "I"];
