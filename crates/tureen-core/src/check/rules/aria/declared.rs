//! The rules of this family.

use crate::check::rule::declare_rules;

declare_rules! {
    Conformance, off by default;
    Error "invalid-role" as INVALID_ROLE: "a word in `role` is not a role" {
        reason: "Browsers skip a word that is no role, or only an abstract one, so the element \
            is announced as something else. Some screen readers know roles only in lower \
            case.",
        bad: "<div role=buton tabindex=0>Order</div>",
        good: "<div role=button tabindex=0>Order</div>",
    }
    Error "role-not-allowed" as ROLE_NOT_ALLOWED: "this element cannot have this role" {
        reason: "A role changes what an element is announced as, and not how it behaves. ARIA in \
            HTML lists for each element the roles that its behaviour can bear out.",
        bad: "<ul role=navigation><li><a href=/>Home</a></ul>",
        good: "<nav><ul><li><a href=/>Home</a></ul></nav>",
    }
    Error "misplaced-role" as MISPLACED_ROLE: "an element with this role cannot be here" {
        reason: "Some roles are parts of a whole, as a tab is of a tab list, and mean nothing \
            outside it. Others cannot be within a heading, a link or a button.",
        bad: "<h2>Soups <span role=status>3 left</span></h2>",
        good: "<h2>Soups</h2>\n<span role=status>3 left</span>",
    }
    Error "unknown-aria-attribute" as UNKNOWN_ARIA_ATTRIBUTE: "ARIA has no such attribute" {
        reason: "Browsers ignore it. It is usually a misspelling, so that a name or a state is \
            missing.",
        bad: "<button aria-lable=Close>×</button>",
        good: "<button aria-label=Close>×</button>",
    }
    Error "invalid-aria-value" as INVALID_ARIA_VALUE:
        "an `aria-*` attribute cannot have this value" {
        reason: "Browsers fall back on the attribute's default, which may be the opposite of \
            what was meant.",
        bad: "<button aria-expanded=no>Menu</button>",
        good: "<button aria-expanded=false>Menu</button>",
    }
    Error "aria-attribute-not-allowed" as ARIA_ATTRIBUTE_NOT_ALLOWED:
        "this element or role does not take this `aria-*` attribute" {
        reason: "Most states belong to certain roles, and a plain `div` or `span` cannot be \
            named. Screen readers ignore the attribute, or differ in what they make of it.",
        bad: "<span aria-label=\"4 of 5 stars\">★★★★</span>",
        good: "<span role=img aria-label=\"4 of 5 stars\">★★★★</span>",
    }
    Error "conflicting-aria" as CONFLICTING_ARIA:
        "an `aria-*` attribute conflicts with what HTML says" {
        reason: "Where HTML has an attribute for the same thing, browsers go by that one alone.",
        bad: "<label><input type=checkbox aria-checked=true> Bread</label>",
        good: "<label><input type=checkbox checked> Bread</label>",
    }
    Error "missing-aria-attribute" as MISSING_ARIA_ATTRIBUTE:
        "a role lacks an `aria-*` attribute that it requires" {
        reason: "Without it a screen reader cannot say whether the box is checked, or where the \
            slider stands.",
        bad: "<div role=switch tabindex=0>Spicy</div>",
        good: "<div role=switch aria-checked=false tabindex=0>Spicy</div>",
    }
    Error "broken-aria-reference" as BROKEN_ARIA_REFERENCE:
        "the active item or the selected tab's panel is not on the page" {
        reason: "`aria-activedescendant` must name an element, and a selected tab must have a \
            panel. Snippets and templates are not checked, since the element may be \
            elsewhere.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<div role=listbox \
            aria-label=Soup aria-activedescendant=miso>\n  <div role=option \
            id=leek>Leek</div>\n</div>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<div role=listbox \
            aria-label=Soup aria-activedescendant=leek>\n  <div role=option \
            id=leek>Leek</div>\n</div>",
    }
    Warning "dangling-aria-reference" as DANGLING_ARIA_REFERENCE:
        "an `aria-*` attribute names an id that is not on the page" {
        reason: "The name or the description that it should give is missing, unless a script \
            adds the element. Snippets and templates are not checked.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<button \
            aria-describedby=hint>Order</button>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<button \
            aria-describedby=hint>Order</button>\n<p id=hint>You pay at the door.</p>",
    }
    Warning "redundant-role" as REDUNDANT_ROLE: "the element has this role without being told" {
        reason: "It does no harm, but the standard advises against it. `role=list` on a list \
            is not reported: without it, Safari drops the role of a list that has no markers.",
        bad: "<button role=button>Order</button>",
        good: "<button>Order</button>",
    }
    Warning "discouraged-aria" as DISCOURAGED_ARIA:
        "ARIA that is deprecated, needless or without effect" {
        reason: "The standards say that authors should not do this: use a deprecated role or \
            state, repeat an attribute of HTML, leave a value empty, or nest one control in \
            another.",
        bad: "<button disabled aria-disabled=true>Order</button>",
        good: "<button disabled>Order</button>",
    };

    Accessibility, off by default;
    Error "unnamed-image" as UNNAMED_IMAGE: "an image has no text alternative" {
        reason: "A screen reader reads out the file's name, or nothing. An image that is only \
            decoration says so with an empty `alt`.",
        bad: "<img src=leek.png>",
        good: "<img src=leek.png alt=\"A bowl of leek soup\">",
        wcag: &["1.1.1"],
        act: &["23a2a8"],
    }
    Error "unnamed-image-button" as UNNAMED_IMAGE_BUTTON:
        "an image button has no text alternative" {
        reason: "It is announced as \"Submit\", whatever it does.",
        bad: "<input type=image src=go.png>",
        good: "<input type=image src=go.png alt=Search>",
        wcag: &["1.1.1", "4.1.2"],
        act: &["59796f"],
    }
    Error "unnamed-svg" as UNNAMED_SVG: "a drawing with the role of an image has no name" {
        reason: "The role says that it has a meaning, and nothing says what that is.",
        bad: "<svg role=img><circle r=4 /></svg>",
        good: "<svg role=img><title>Sold out</title><circle r=4 /></svg>",
        wcag: &["1.1.1"],
        act: &["7d6734"],
    }
    Error "unnamed-button" as UNNAMED_BUTTON: "a button has no accessible name" {
        reason: "It is announced as \"button\" and no more, and cannot be called by voice.",
        bad: "<button><i class=icon-close></i></button>",
        good: "<button aria-label=Close><i class=icon-close></i></button>",
        wcag: &["4.1.2"],
        act: &["97a4e1"],
    }
    Error "unnamed-link" as UNNAMED_LINK: "a link has no accessible name" {
        reason: "A screen reader reads out its address, or only \"link\".",
        bad: "<a href=/><img src=logo.png alt=\"\"></a>",
        good: "<a href=/><img src=logo.png alt=Home></a>",
        wcag: &["2.4.4", "2.4.9", "4.1.2"],
        act: &["c487ae"],
    }
    Error "unnamed-image-link" as UNNAMED_IMAGE_LINK:
        "a link holds only an image that has no text alternative" {
        reason: "Neither has a name, so a screen reader reads out an address or a file's name.",
        bad: "<a href=/><img src=logo.png></a>",
        good: "<a href=/><img src=logo.png alt=Home></a>",
        wcag: &["1.1.1", "2.4.4", "2.4.9", "4.1.2"],
        act: &["23a2a8", "c487ae"],
    }
    Error "unnamed-field" as UNNAMED_FIELD: "a form field has no accessible name" {
        reason: "Text that only stands beside a field is not read out with it.",
        bad: "Guests <input name=guests>",
        good: "<label>Guests <input name=guests></label>",
        wcag: &["4.1.2"],
        act: &["e086e5"],
    }
    Error "unnamed-menu-item" as UNNAMED_MENU_ITEM: "a menu item has no accessible name" {
        reason: "Someone who cannot see its icon cannot tell what it does.",
        bad: "<div role=menu><button role=menuitem></button></div>",
        good: "<div role=menu><button role=menuitem>Print</button></div>",
        wcag: &["4.1.2"],
        act: &["m6b1q3"],
    }
    Error "unnamed-summary" as UNNAMED_SUMMARY:
        "the `summary` of a `details` has no accessible name" {
        reason: "It is a button, and nothing says what it opens.",
        bad: "<details><summary></summary>Leeks, cream</details>",
        good: "<details><summary>Ingredients</summary>Leeks, cream</details>",
        wcag: &["4.1.2"],
        act: &["2t702h"],
    }
    Error "unnamed-frame" as UNNAMED_FRAME: "an `iframe` has no accessible name" {
        reason: "People must go into the frame to learn whether it is worth going into.",
        bad: "<iframe src=map.html></iframe>",
        good: "<iframe src=map.html title=\"Map of the way here\"></iframe>",
        wcag: &["4.1.2"],
        act: &["cae760"],
    }
    Error "empty-heading" as EMPTY_HEADING: "a heading has no text" {
        reason: "Screen readers list a page's headings and jump between them. An empty one leads \
            nowhere.",
        bad: "<h2></h2>",
        good: "<h2>Soups</h2>",
        wcag: &["1.3.1"],
        act: &["ffd0e9"],
    }
    Error "untitled-page" as UNTITLED_PAGE: "the page has no title, or an empty one" {
        reason: "The title is the first thing that a screen reader says, and tells one tab from \
            another. A snippet, which has no doctype, `html`, `head` or `body`, needs none.",
        bad: "<!doctype html>\n<html lang=en>\n<title></title>\n<p>Leek",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<p>Leek",
        wcag: &["2.4.2"],
        act: &["2779a5"],
    }
    Error "missing-page-language" as MISSING_PAGE_LANGUAGE:
        "the page does not say what language it is in" {
        reason: "A screen reader then speaks it by the rules of its user's language. A snippet, \
            which has no doctype, `html`, `head` or `body`, takes the language of its page.",
        bad: "<!doctype html>\n<html>\n<title>Soups</title>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>",
        wcag: &["3.1.1"],
        act: &["b5c3f8"],
    }
    Error "unknown-page-language" as UNKNOWN_PAGE_LANGUAGE:
        "the page's `lang` names no known language" {
        reason: "A screen reader cannot pick a voice for it.",
        bad: "<!doctype html>\n<html lang=english>\n<title>Soups</title>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>",
        wcag: &["3.1.1"],
        act: &["bf051a"],
    }
    Error "unknown-language" as UNKNOWN_LANGUAGE:
        "the `lang` of a passage names no known language" {
        reason: "A screen reader speaks the passage by the rules of another language.",
        bad: "<p lang=french>Soupe du jour</p>",
        good: "<p lang=fr>Soupe du jour</p>",
        wcag: &["3.1.2"],
        act: &["de46e4"],
    }
    Error "unknown-input-purpose" as UNKNOWN_INPUT_PURPOSE:
        "`autocomplete` names no standard purpose" {
        reason: "Browsers and aids fill in a field, or mark it with a familiar icon, only for \
            the purposes that HTML lists.",
        bad: "<label>Phone <input autocomplete=phone></label>",
        good: "<label>Phone <input autocomplete=tel></label>",
        wcag: &["1.3.5"],
        act: &["73f2c2"],
    }
    Error "zoom-disabled" as ZOOM_DISABLED: "the viewport keeps people from zooming" {
        reason: "People with low vision need to make text at least twice as large.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<meta name=viewport \
            content=\"width=device-width, user-scalable=no\">",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<meta name=viewport \
            content=\"width=device-width\">",
        wcag: &["1.4.4"],
        act: &["b4f0c3"],
    }
    Error "timed-refresh" as TIMED_REFRESH: "the page reloads or leaves by itself after a delay" {
        reason: "Someone who reads slowly loses their place, or the page.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<meta http-equiv=refresh \
            content=\"5; url=/menu\">",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<meta http-equiv=refresh \
            content=\"0; url=/menu\">",
        wcag: &["2.2.1", "2.2.4", "3.2.5"],
        act: &["bc659a", "bisz58"],
    }
    Error "distant-refresh" as DISTANT_REFRESH:
        "the page reloads or leaves by itself after more than 20 hours" {
        reason: "Level A of WCAG allows so long a delay. Level AAA allows none.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<meta http-equiv=refresh \
            content=86400>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>",
        wcag: &["2.2.4", "3.2.5"],
        act: &["bisz58"],
    }
    Error "focusable-but-hidden" as FOCUSABLE_BUT_HIDDEN:
        "the Tab key stops at something that `aria-hidden` hides" {
        reason: "The focus lands on it, and a screen reader says nothing.",
        bad: "<div aria-hidden=true><a href=/menu>Menu</a></div>",
        good: "<div inert><a href=/menu>Menu</a></div>",
        wcag: &["4.1.2"],
        act: &["6cfa84"],
    }
    Error "focusable-in-control" as FOCUSABLE_IN_CONTROL:
        "the Tab key stops inside a button, a tab or the like" {
        reason: "Screen readers take such an element for a single thing, and may say nothing of \
            what takes the focus in it.",
        bad: "<div role=button tabindex=0>Agree to the <a href=/terms>terms</a></div>",
        good: "<div role=button tabindex=0>Agree</div> to the <a href=/terms>terms</a>",
        wcag: &["4.1.2"],
        act: &["307n5z"],
    }
    Error "decorative-but-exposed" as DECORATIVE_BUT_EXPOSED:
        "an element is marked as decoration, and is announced all the same" {
        reason: "Browsers ignore `role=none` and an empty `alt` on what takes the focus or has a \
            global `aria-*` attribute.",
        bad: "<a href=/menu role=none>Menu</a>",
        good: "<a href=/menu>Menu</a>",
        wcag: &["1.1.1"],
        act: &["46ca7f"],
    }
    Error "broken-headers" as BROKEN_HEADERS:
        "`headers` names something other than a cell of the same table" {
        reason: "The cell is read out without its headers.",
        bad: "<table>\n  <tr><th id=price>Price\n  <tr><td headers=cost>4\n</table>",
        good: "<table>\n  <tr><th id=price>Price\n  <tr><td headers=price>4\n</table>",
        wcag: &["1.3.1"],
        act: &["a25f45"],
    }
    Error "header-without-cells" as HEADER_WITHOUT_CELLS: "a table's header heads no cell" {
        reason: "A cell is missing, or the header is one only for its looks.",
        bad: "<table>\n  <tr><th>Soup<th>Price\n  <tr><td>Leek\n</table>",
        good: "<table>\n  <tr><th>Soup<th>Price\n  <tr><td>Leek<td>4\n</table>",
        wcag: &["1.3.1"],
        act: &["d0f69e"],
    }
    Error "unrecognized-role" as UNRECOGNIZED_ROLE: "no word in `role` is a role" {
        reason: "The element is announced as if it had no `role`.",
        bad: "<span role=lnk tabindex=0>Menu</span>",
        good: "<span role=link tabindex=0>Menu</span>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["674b10"],
    }
    Error "undefined-aria-attribute" as UNDEFINED_ARIA_ATTRIBUTE:
        "an `aria-*` attribute that no browser knows" {
        reason: "The name or the state that it should give never reaches a screen reader.",
        bad: "<button aria-presed=true>Spicy</button>",
        good: "<button aria-pressed=true>Spicy</button>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["5f99a7"],
    }
    Error "unusable-aria-value" as UNUSABLE_ARIA_VALUE:
        "browsers can make nothing of an `aria-*` attribute's value" {
        reason: "A screen reader is told of the default state, whatever the real one is.",
        bad: "<button aria-pressed=on>Spicy</button>",
        good: "<button aria-pressed=true>Spicy</button>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["6a7281"],
    }
    Error "unsupported-aria-attribute" as UNSUPPORTED_ARIA_ATTRIBUTE:
        "the element's role has no such state" {
        reason: "The state never reaches a screen reader.",
        bad: "<button aria-checked=true>Spicy</button>",
        good: "<button aria-pressed=true>Spicy</button>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["5c01ea"],
    }
    Error "prohibited-aria-attribute" as PROHIBITED_ARIA_ATTRIBUTE:
        "the element's role cannot be named or described in this way" {
        reason: "Many screen readers skip the name of a plain `div`, `span` or `p`.",
        bad: "<div aria-label=Specials>Leek, miso</div>",
        good: "<div role=group aria-label=Specials>Leek, miso</div>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["kb1m8s"],
    }
    Error "role-lacks-state" as ROLE_LACKS_STATE:
        "a screen reader is not told a state that the role needs" {
        reason: "It cannot say whether the box is checked, or what level the heading has.",
        bad: "<div role=checkbox tabindex=0>Bread</div>",
        good: "<div role=checkbox aria-checked=false tabindex=0>Bread</div>",
        wcag: &["1.3.1", "4.1.2"],
        act: &["4e8ab6"],
    }
    Error "role-lacks-parent" as ROLE_LACKS_PARENT:
        "an item does not belong to the list, menu or row that its role needs" {
        reason: "A screen reader cannot say what it is a part of, or count it among its \
            fellows.",
        bad: "<nav><a href=/ role=menuitem>Home</a></nav>",
        good: "<nav><a href=/>Home</a></nav>",
        wcag: &["1.3.1"],
        act: &["ff89c9"],
    }
    Error "role-has-wrong-child" as ROLE_HAS_WRONG_CHILD:
        "a list, menu or table holds something other than its items" {
        reason: "Screen readers miscount the items, or skip what is no item.",
        bad: "<div role=list><span>Leek</span></div>",
        good: "<div role=list><span role=listitem>Leek</span></div>",
        wcag: &["1.3.1"],
        act: &["bc4a75"],
    }
    Error "misnested-role" as MISNESTED_ROLE:
        "an element stands between a container and its item, or an item is in the wrong container" {
        reason: "The container seems to lack its items, and the items their container. Most \
            often an `li` wraps each tab or menu item.",
        bad: "<ul role=menu><li><a href=/ role=menuitem>Home</a></ul>",
        good: "<ul role=menu><li role=none><a href=/ role=menuitem>Home</a></ul>",
        wcag: &["1.3.1"],
        act: &["bc4a75", "ff89c9"],
    }
    Warning "skipped-heading-level" as SKIPPED_HEADING_LEVEL:
        "a heading is more than one level below the one before it" {
        reason: "People who move by headings take the gap for a section that they have missed.",
        bad: "<h2>Soups</h2>\n<h4>Leek</h4>",
        good: "<h2>Soups</h2>\n<h3>Leek</h3>",
        wcag: &["1.3.1"],
    }
    Warning "missing-top-heading" as MISSING_TOP_HEADING:
        "the page has headings, but none of level 1" {
        reason: "People jump to the `h1` to find where the page's own content starts.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<h2>Soups</h2>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<h1>Soups</h1>",
        wcag: &["1.3.1", "2.4.6"],
    }
    Warning "missing-main-landmark" as MISSING_MAIN_LANDMARK:
        "the page has landmarks, but no `main`" {
        reason: "People jump to it to get past the menus.",
        bad: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<nav><a \
            href=/>Home</a></nav>\n<p>Leek</p>",
        good: "<!doctype html>\n<html lang=en>\n<title>Soups</title>\n<nav><a \
            href=/>Home</a></nav>\n<main>Leek</main>",
        wcag: &["1.3.1", "2.4.1"],
    }
    Warning "duplicate-landmark" as DUPLICATE_LANDMARK: "two landmarks cannot be told apart" {
        reason: "A screen reader lists landmarks by role and name. A page has one main, banner \
            and footer, and any others of one role need a name each.",
        bad: "<nav><a href=/>Home</a></nav>\n<nav><a href=#leek>Leek</a></nav>",
        good: "<nav><a href=/>Home</a></nav>\n<nav aria-label=Soups><a \
            href=#leek>Leek</a></nav>",
        wcag: &["1.3.1"],
    }
    Warning "nested-landmark" as NESTED_LANDMARK:
        "the page's main, banner or footer is inside another landmark" {
        reason: "These stand for the whole page, and people look for them at its top level.",
        bad: "<main><div role=contentinfo>Open daily</div></main>",
        good: "<main>Leek</main>\n<div role=contentinfo>Open daily</div>",
        wcag: &["1.3.1"],
    }
}
