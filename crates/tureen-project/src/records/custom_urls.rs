//! Telling a URL in an attribute for which no standard says so, such as `data-src`.

use tureen_core::ValueKind;

/// A word of the name that ends in one of these says what the attribute holds.
const URL_WORDS: [&str; 4] = ["src", "href", "url", "uri"];
#[rustfmt::skip]
const FILE_ENDINGS: [&str; 17] = [
    "avif", "css", "gif", "htm", "html", "jpeg", "jpg", "js", "json", "mp3", "mp4", "pdf", "php",
    "png", "svg", "webm", "webp",
];

/// `name` is in lower case. With `is_meant_as_url`, the user has asked for this very attribute to
/// be resolved, so less evidence will do.
pub(super) fn kind_of(name: &str, value: &str, is_meant_as_url: bool) -> Option<ValueKind> {
    let has_word = |ending: &str| name.split(['-', '_', ':']).any(|word| word.ends_with(ending));
    if has_word("srcset") {
        return Some(ValueKind::Srcset);
    }
    let is_custom = name.contains('-') && !name.starts_with("aria-");
    // `alt="soup.jpg"` and `title="/r/soup"` are text.
    let may_be_url = is_custom || is_meant_as_url || matches!(name, "content" | "value");
    let is_url = URL_WORDS.into_iter().any(has_word)
        || is_custom && is_meant_as_url
        || may_be_url && looks_like_path(value.trim());
    is_url.then_some(ValueKind::Url)
}

fn looks_like_path(value: &str) -> bool {
    let path = value.split(['?', '#']).next().unwrap_or_default();
    let is_file =
        |(_, ending): (&str, &str)| FILE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it));
    !value.contains(char::is_whitespace)
        && (["/", "./", "../"].iter().any(|start| value.starts_with(start))
            || path.rsplit_once('.').is_some_and(is_file))
}
