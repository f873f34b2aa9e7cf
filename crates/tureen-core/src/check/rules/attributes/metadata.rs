//! Conditions on `link`, `meta` and `script`.

use super::tag::Tag;
use super::values::{self, Flaw, Verdict, colors, list, mime, policy, require, urls};
use super::{IGNORED_SCRIPT_TEXT, embedded, names, script_data};
use crate::check::intent::starts_with;
use crate::spec::attribute_rows::{
    MODULE_DESTINATIONS, PRAGMAS, PRELOAD_DESTINATIONS, REFERRER_POLICIES,
};

/// The attributes of `link` that only some of its types take.
const BY_LINK_TYPE: [(&str, &[&str]); 8] = [
    ("as", &["preload", "modulepreload"]),
    ("blocking", &["stylesheet", "expect"]),
    ("color", &["mask-icon"]),
    ("disabled", &["stylesheet"]),
    ("imagesizes", &["preload"]),
    ("imagesrcset", &["preload"]),
    ("integrity", &["stylesheet", "preload", "modulepreload"]),
    ("sizes", &["icon", "apple-touch-icon", "apple-touch-icon-precomposed"]),
];

pub fn link(tag: &mut Tag<'_, '_>) {
    if tag.lacks("resource") {
        tag.need_either("href", "imagesrcset");
    }
    if tag.has("itemprop") {
        tag.forbid("rel", "beside `itemprop`");
    } else if tag.lacks("rel") && tag.lacks("property") {
        return tag.need_either("rel", "itemprop");
    }
    let given = tag.given("rel");
    let Some(types) = given.known() else { return };
    let is = |kind: &str| types.split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(kind));
    for (name, kinds) in BY_LINK_TYPE {
        if tag.element.attribute(name).is_some() && !kinds.iter().any(|kind| is(kind)) {
            tag.forbid(name, &format!("unless its `rel` has {}", list(kinds, "or")));
        }
    }
    if is("preload") {
        preload(tag);
    } else if is("modulepreload") {
        tag.judge("as", |value| values::keyword(value, MODULE_DESTINATIONS));
    }
    if is("alternate") && is("stylesheet") && (tag.lacks("title") || tag.given("title").is("")) {
        tag.report_missing("title", "a `title` by which readers can choose this alternative style");
    }
}

fn preload(tag: &mut Tag<'_, '_>) {
    tag.need("as", "to say what it preloads");
    if !tag.judge("as", |value| values::keyword(value, PRELOAD_DESTINATIONS)) {
        return;
    }
    if tag.lacks("imagesrcset") {
        tag.forbid("imagesizes", "without `imagesrcset`");
    } else if tag.has("as") && !tag.given("as").may_be("image") {
        tag.forbid("imagesrcset", "without as=\"image\"");
    } else {
        embedded::source_set(tag, ["imagesrcset", "imagesizes"], false, false);
    }
}

pub fn meta(tag: &mut Tag<'_, '_>) {
    const KINDS: [&str; 4] = ["charset", "http-equiv", "name", "itemprop"];
    let mut kinds = KINDS.into_iter().filter(|kind| tag.has(kind));
    let (kind, second) = (kinds.next(), kinds.next());
    if let (Some(kind), Some(second)) = (kind, second) {
        tag.forbid(second, &format!("beside `{kind}`"));
    }
    if tag.element.attribute("media").is_some() && !tag.given("name").may_be("theme-color") {
        tag.forbid("media", "without name=\"theme-color\"");
    }
    match kind {
        Some("charset") if second.is_none() => tag.forbid("content", "beside `charset`"),
        Some("charset") => {}
        Some(kind) => {
            tag.need("content", "to give its value");
            match kind {
                "http-equiv" => pragma(tag),
                "name" => named(tag),
                _ => {}
            }
        }
        None if tag.has("property") => tag.need("content", "to give its value"),
        None if KINDS.iter().chain(&["property"]).all(|kind| tag.lacks(kind)) => {
            tag.report_missing("name", "`name`, `property`, `http-equiv`, `charset` or `itemprop`");
        }
        None => {}
    }
}

fn named(tag: &mut Tag<'_, '_>) {
    let name = tag.given("name");
    if name.is("") {
        tag.judge("name", values::non_empty);
    } else if name.is("theme-color") {
        tag.judge("content", colors::css);
    } else if name.is("referrer") {
        // The standard still reads these older words here.
        let older = ["never", "default", "always", "origin-when-crossorigin"];
        tag.judge("content", |value| {
            values::keyword(value, &older).or_else(|_| values::keyword(value, REFERRER_POLICIES))
        });
    }
}

fn pragma(tag: &mut Tag<'_, '_>) {
    let given = tag.given("http-equiv");
    let judge: fn(&str) -> Verdict = match PRAGMAS.iter().copied().find(|it| given.is(it)) {
        Some("refresh") => refresh,
        Some("content-security-policy") => policy::content_security,
        Some("x-ua-compatible") => |value| values::keyword(value, &["IE=edge"]),
        Some(_) => return,
        None => {
            let help = match given.is("content-language") {
                true => "put `lang` on <html> instead",
                false => "a browser ignores any other header here; have the server send it",
            };
            tag.judge("http-equiv", |value| {
                let verdict = values::keyword(value, PRAGMAS);
                verdict.map_err(|flaw| if flaw.meant.is_some() { flaw } else { flaw.help(help) })
            });
            return;
        }
    };
    tag.judge("content", judge);
}

fn after<'v>(value: &'v str, prefix: &str) -> Option<&'v str> {
    starts_with(value.as_bytes(), prefix).then(|| &value[prefix.len()..])
}

fn refresh(value: &str) -> Verdict {
    let rest = value.trim_start_matches(|it: char| it.is_ascii_digit());
    let expected = || "expected seconds, alone or as in \"5; url=/next\"";
    require(rest.len() < value.len(), expected)?;
    if rest.is_empty() {
        return Ok(());
    }
    let spaced = rest.strip_prefix(';').ok_or_else(|| Flaw::new(expected()))?;
    let url = after(spaced.trim_ascii_start(), "url=").ok_or_else(|| Flaw::new(expected()))?;
    if spaced.trim_ascii_start() == spaced {
        let flaw = Flaw::new("a space must follow the semicolon");
        return Err(flaw.meant(value.replacen(';', "; ", 1), true));
    }
    require(!url.starts_with(['\'', '"']), || "the URL cannot be in quotation marks")?;
    urls::non_empty(url).map_err(Flaw::in_part)
}

/// What each kind of script cannot have.
///
/// <https://html.spec.whatwg.org/multipage/scripting.html#the-script-element>
pub fn script(tag: &mut Tag<'_, '_>) {
    let given = tag.given("type");
    let Some(kind) = given.known().or(given.is_absent().then_some("")) else { return };
    let is_classic = kind.is_empty() || mime::is_javascript(kind);
    if tag.element.attribute("language").is_some()
        && tag.given("language").is("javascript")
        && !(kind.is_empty() || given.is("text/javascript"))
    {
        tag.forbid("language", "beside a `type` other than text/javascript");
    }
    if !is_classic && !given.is("module") {
        return data_script(tag);
    }
    if is_classic && let Some(record) = tag.element.attribute("type") {
        // Without a `type`, a browser goes by `language`.
        names::needless(
            tag,
            record,
            tag.lacks("language") || tag.given("language").is("javascript"),
        );
    }
    if !is_classic {
        tag.forbid("defer", "with type=\"module\": a module always waits");
        tag.forbid("nomodule", "with type=\"module\"");
    }
    if tag.lacks("src") {
        let ignored = ["blocking", "integrity", "fetchpriority", "async", "defer"];
        for name in &ignored[..if is_classic { 5 } else { 3 }] {
            tag.forbid(name, "without `src`");
        }
    } else {
        ignored_text(tag);
    }
}

/// A script that has `src` may hold comments, and nothing else.
fn ignored_text(tag: &mut Tag<'_, '_>) {
    let tree = tag.element.tree();
    let Some(content) = tag.content().filter(|it| !it.is_empty()) else { return };
    if !is_only_comments(content.of(tree.text()))
        && !tree.has_template_syntax(content)
        && tag.has("src")
    {
        let draft = IGNORED_SCRIPT_TEXT
            .at(tag.element.span(), "this <script> has `src`, so its own text is never run");
        tag.report.push(
            draft.help("move the code to a script of its own, and data to a `data-` attribute"),
        );
    }
}

fn is_only_comments(code: &str) -> bool {
    let mut rest = Some(code);
    while let Some(text) = rest.map(str::trim_ascii_start) {
        rest = match text.split_at_checked(2) {
            Some(("//", comment)) => Some(comment.split_once(['\n', '\r']).map_or("", |it| it.1)),
            Some(("/*", comment)) => comment.split_once("*/").map(|it| it.1),
            _ => return text.is_empty(),
        };
    }
    false
}

fn data_script(tag: &mut Tag<'_, '_>) {
    #[rustfmt::skip]
    const FOR_CODE: [&str; 9] = ["src", "async", "defer", "nomodule", "blocking", "crossorigin",
        "referrerpolicy", "integrity", "fetchpriority"];
    let kind = tag.given("type");
    if kind.is("importmap") {
        script_data::import_map(tag);
    } else if kind.is("speculationrules") {
        script_data::speculation_rules(tag);
    } else if !tag.judge("type", script_type) {
        return;
    }
    if let Some(name) = FOR_CODE.into_iter().find(|name| tag.has(name)) {
        tag.forbid(name, "with this `type`, which makes it data and not code");
    }
}

fn script_type(value: &str) -> Verdict {
    mime::mime_type(value).map_err(|flaw| {
        match values::keyword(value, &["module", "importmap", "speculationrules"]) {
            Err(near) if near.meant.is_some() => near,
            _ => flaw,
        }
    })
}
