//! The rules of this family.

use crate::check::rule::declare_rules;

declare_rules! {
    Conformance, off by default;
    Error "unknown-attribute" as UNKNOWN_ATTRIBUTE: "the element has no such attribute" {
        reason: "A browser ignores it, so a misspelt or misplaced attribute does nothing, and says \
            nothing. Names of your own start with `data-`, which HTML will never use.",
        bad: "<a herf=\"/soup\">Soup</a>",
        good: "<a href=\"/soup\">Soup</a>",
    }
    Warning "obsolete-attribute" as OBSOLETE_ATTRIBUTE: "HTML no longer has this attribute" {
        reason: "Most of these set a look that CSS now sets. The others no longer do anything.",
        bad: "<p align=\"center\">Soup</p>",
        good: "<p style=\"text-align: center\">Soup</p>",
    }
    Warning "needless-attribute" as NEEDLESS_ATTRIBUTE: "the attribute only repeats the default" {
        reason: "A script is JavaScript and a style is CSS unless they say otherwise. The standard \
            asks authors to leave these attributes out.",
        bad: "<script type=\"text/javascript\" src=\"menu.js\"></script>",
        good: "<script src=\"menu.js\"></script>",
    }
    Error "missing-attribute" as MISSING_ATTRIBUTE: "the element needs an attribute that it lacks" {
        reason: "Without it the element cannot do its job. Some attributes are needed only beside \
            others.",
        bad: "<link rel=\"preload\" href=\"menu.js\">",
        good: "<link rel=\"preload\" href=\"menu.js\" as=\"script\">",
    }
    Error "inapplicable-attribute" as INAPPLICABLE_ATTRIBUTE:
        "the element's other attributes rule this one out" {
        reason: "The element has such an attribute, but not with this type, or not in this place. \
            A browser ignores it there.",
        bad: "<script defer>start()</script>",
        good: "<script defer src=\"start.js\"></script>",
    }
    Error "invalid-attribute-value" as INVALID_VALUE: "the attribute does not take this value" {
        reason: "A browser falls back on a default, or reads as much of the value as it can, and \
            does not say so.",
        bad: "<label>Dish <input type=\"txet\"></label>",
        good: "<label>Dish <input type=\"text\"></label>",
    }
    Warning "suspicious-attribute-value" as SUSPICIOUS_VALUE:
        "the value is allowed, but is probably a mistake" {
        reason: "It is one letter from a keyword, a deprecated language, an unlikely date, or a \
            part of a security policy that does nothing there.",
        bad: "<link rel=\"styleshet\" href=\"menu.css\">",
        good: "<link rel=\"stylesheet\" href=\"menu.css\">",
    }
    Error "nonconforming-url" as NONCONFORMING_URL: "the URL is not written as the standard asks" {
        reason: "A browser mends spaces, backslashes and the like, but mail programs, crawlers and \
            servers each do so in their own way, or not at all.",
        bad: "<a href=\"/leek soup.html\">Soup</a>",
        good: "<a href=\"/leek%20soup.html\">Soup</a>",
    }
    Error "invalid-date" as INVALID_DATE: "a date or a time is not in HTML's format" {
        reason: "These values are for programs, which read one format only: the year first, and \
            two digits for each other part.",
        bad: "<time datetime=\"31/1/2025\">Friday</time>",
        good: "<time datetime=\"2025-01-31\">Friday</time>",
    }
    Error "invalid-language-tag" as INVALID_LANGUAGE: "a language tag is malformed or not registered" {
        reason: "Fonts, hyphenation, spelling and speech all go by the tag, and fall back on the \
            reader's own language if they do not know it.",
        bad: "<p lang=\"en-UK\">Soup</p>",
        good: "<p lang=\"en-GB\">Soup</p>",
    }
    Error "invalid-image-source" as INVALID_IMAGE_SOURCE: "a `srcset` or `sizes` is malformed" {
        reason: "A browser drops the entries that it cannot read, and then fetches an image of the \
            wrong size.",
        bad: "<img src=\"leek.png\" srcset=\"big.png 800px\" alt=\"A leek\">",
        good: "<img src=\"leek.png\" srcset=\"big.png 800w\" sizes=\"50vw\" alt=\"A leek\">",
    }
    Error "invalid-media-query" as INVALID_MEDIA_QUERY: "a media query is malformed" {
        reason: "A query that a browser cannot read never matches, so its style or image is never \
            used.",
        bad: "<link rel=\"stylesheet\" href=\"wide.css\" media=\"(min-width: 600)\">",
        good: "<link rel=\"stylesheet\" href=\"wide.css\" media=\"(min-width: 600px)\">",
    }
    Error "invalid-autocomplete" as INVALID_AUTOCOMPLETE: "`autocomplete` names no field that fits" {
        reason: "A browser fills in only the fields that the standard names, with their words in \
            the standard's order.",
        bad: "<label>Town <input autocomplete=\"city\"></label>",
        good: "<label>Town <input autocomplete=\"address-level2\"></label>",
    }
    Error "invalid-pattern" as INVALID_PATTERN: "a `pattern` is no regular expression" {
        reason: "A browser compiles it with the `v` flag, which wants more escapes in a class than \
            other regular expressions do. If that fails, the field takes any text.",
        bad: "<label>Code <input pattern=\"[a-z-]+\"></label>",
        good: "<label>Code <input pattern=\"[a-z\\-]+\"></label>",
    }
    Error "invalid-security-policy" as INVALID_POLICY: "a content security policy is malformed" {
        reason: "A browser skips what it cannot read, so the page is less guarded than it looks, \
            or blocks its own scripts.",
        bad: "<meta http-equiv=\"content-security-policy\" content=\"script-src 'slef'\">",
        good: "<meta http-equiv=\"content-security-policy\" content=\"script-src 'self'\">",
    }
    Error "ignored-script-text" as IGNORED_SCRIPT_TEXT: "a script has both `src` and code" {
        reason: "A browser runs the file and skips the text, which may therefore hold only comments.",
        bad: "<script src=\"menu.js\">start()</script>",
        good: "<script src=\"menu.js\"></script><script>start()</script>",
    }
    Error "invalid-import-map" as INVALID_IMPORT_MAP: "an import map is malformed" {
        reason: "A browser drops the entry or the whole map, and the imports that need it fail.",
        bad: "<script type=\"importmap\">{\"imports\": {\"menu\": \"menu.js\"}}</script>",
        good: "<script type=\"importmap\">{\"imports\": {\"menu\": \"./menu.js\"}}</script>",
    }
    Error "invalid-speculation-rules" as INVALID_SPECULATION_RULES: "speculation rules are malformed" {
        reason: "A browser drops a rule that it cannot read, and fetches nothing ahead for it.",
        bad: "<script type=\"speculationrules\">{\"prefetch\": [{\"urls\": \"/soup\"}]}</script>",
        good: "<script type=\"speculationrules\">{\"prefetch\": [{\"urls\": [\"/soup\"]}]}</script>",
    }
    Error "invalid-microdata" as INVALID_MICRODATA: "a microdata attribute belongs to no item" {
        reason: "Search engines read properties only from an item, which `itemscope` starts. The \
            rest is lost.",
        bad: "<p itemtype=\"https://schema.org/Recipe\">Soup</p>",
        good: "<p itemscope itemtype=\"https://schema.org/Recipe\">Soup</p>",
    }
}
