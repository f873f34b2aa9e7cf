//! Chooses a page's authors, and tells their names from the words around them.

use std::collections::HashSet;
use std::ops::Deref;

use tureen_core::find_any;

use super::Field;
use super::byline::{Line, Signs};
use super::calendar::{Order, find_date};
use super::dates::names_an_update;
use super::json_ld::types;
use super::statements::Statements;
use super::text::{is_among, is_url, one_line, unescaped};
use crate::words::key;

/// The words that lead to a name in a byline, in the languages whose months we read.
const BY: &[&str] = &["by", "von", "par", "por", "di", "door", "av", "af", "od", "от"];

/// What may stand before those of them that also stand inside names.
#[rustfmt::skip]
const WRITTEN: &[&str] = &[
    "geschrieben", "verfasst", "veröffentlicht", "erstellt", "gepostet", "artikel", "beitrag",
    "text", "écrit", "publié", "rédigé", "posté", "escrito", "publicado", "scritto",
    "pubblicato", "geschreven", "skrevet", "skrivet",
];

/// What may stand before the English "by", where nothing else shows that a line is a byline.
#[rustfmt::skip]
const CREDITS: &[&str] = &[
    "written", "authored", "posted", "published", "submitted", "contributed", "created", "updated",
    "started", "asked", "reported", "reporting", "compiled", "post", "article", "story", "recipe",
    "text", "words", "ago", "analysis", "opinion", "interview", "essay", "blog", "column",
];

/// The same as [`BY`], where a colon follows or the word stands alone.
#[rustfmt::skip]
const AUTHOR: &[&str] = &[
    "author", "authors", "author(s)", "contributor", "contributors", "text", "words", "autor",
    "autorin", "autoren", "autora", "autore", "auteur", "auteurs", "texte", "texto", "tekst",
    "yazar", "penulis", "szerző", "автор", "作者", "著者", "文", "记者", "기자",
];

/// How the words start that credit someone with other work than writing.
const OTHER_WORK: [&str; 17] = [
    "photo", "foto", "imag", "bild", "illustr", "video", "review", "check", "edit", "power",
    "host", "design", "sponsor", "sort", "filter", "trust", "used",
];

const AND: &[&str] = &["and", "und", "et", "y", "e", "en", "och", "og", "и", "&"];

/// What may stand inside a name without a capital.
#[rustfmt::skip]
const PARTICLES: &[&str] = &[
    "van", "von", "v.", "de", "der", "den", "del", "della", "da", "das", "dos", "di", "du",
    "la", "le", "el", "al", "bin", "ben", "zu", "of",
];

/// What follows a name after a comma, and is no second name.
#[rustfmt::skip]
const SUFFIXES: &[&str] = &[
    "jr", "jr.", "sr", "sr.", "inc", "inc.", "ltd", "ltd.", "llc", "phd", "ph.d.", "msc", "bsc",
];

/// What programs write where nobody has given a name.
#[rustfmt::skip]
const NOBODY: &[&str] = &[
    "admin", "administrator", "webmaster", "unknown", "anonymous", "null", "none", "user",
    "system",
];

/// A statement of more bytes than this is not a list of names.
const LONGEST_LIST: usize = 1000;

/// A visible name needs this score to be taken for the page's author.
const LEAST_SCORE: i32 = 3;

pub(super) fn find<'d>(
    said: &Statements<'d>,
    lines: &impl Deref<Target = Vec<Line<'d>>>,
    site: Option<&Field<'d>>,
) -> Vec<Field<'d>> {
    let site = site.map(|site| key(&site.value));
    let is_site = |name: &Field<'_>| site.as_ref().is_some_and(|site| *site == key(&name.value));
    let mut second_best = Vec::new();
    for (names, is_organization) in stated(said) {
        // A lone word is often a login, for which the page shows a real name.
        let is_login = |name: &Field<'_>| name.value.is_ascii() && !name.value.contains(' ');
        let is_doubtful = is_organization || names.iter().all(|it| is_site(it) || is_login(it));
        if !is_doubtful {
            return without_repeats(names);
        } else if second_best.is_empty() {
            second_best = names;
        }
    }
    let least = if second_best.is_empty() { LEAST_SCORE } else { LEAST_SCORE + 3 };
    without_repeats(visible(lines, least).unwrap_or(second_best))
}

fn without_repeats(mut names: Vec<Field<'_>>) -> Vec<Field<'_>> {
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(key(&name.value)));
    names
}

/// Each list of authors that the page states, best first, and whether they are organizations.
fn stated<'d>(said: &Statements<'d>) -> impl Iterator<Item = (Vec<Field<'d>>, bool)> {
    let split = |field: Field<'d>| -> Vec<_> {
        let text =
            Some(unescaped(&field.value)).filter(|it| it.len() <= LONGEST_LIST && !is_url(it));
        let text = text.map(given_name_first).unwrap_or_default();
        names_in(after_label(&text).unwrap_or(&text))
            .into_iter()
            .map(|it| field.with_value(it))
            .collect()
    };
    let in_citation = said.metas(&["citation_author"]).map(|it| match it.value.split_once(", ") {
        Some((family, given)) => it.with_value(format!("{given} {family}")),
        None => it,
    });
    let in_items = said.values("author").map(move |(values, node)| {
        let names = values.iter().take(LONGEST_LIST).filter_map(|it| said.text_of(it, "name"));
        let is_organization =
            values.iter().all(|it| types(it).any(|it| it.ends_with("Organization")));
        (names.flat_map(|name| split(Field::new(name, node))).collect(), is_organization)
    });
    let metas =
        ["author", "article:author", "parsely-author", "dc.creator", "dcterms.creator", "byl"];
    let in_metas =
        metas.into_iter().map(move |it| (said.metas(&[it]).flat_map(split).collect(), false));
    let is_label = |label: Field<'_>| after_label(&label.value) == Some("");
    let on_card = said
        .metas(&["twitter:data1"])
        .take(1)
        .filter(|_| said.metas(&["twitter:label1"]).any(is_label));
    let on_card = (on_card.flat_map(split).collect(), false);
    std::iter::once((in_citation.collect(), false)).chain(in_items).chain(in_metas).chain([on_card])
}

/// Turns "Acton, Eliza" round, and leaves "Eliza Acton, Isabella Beeton" as it is.
fn given_name_first(text: String) -> String {
    let is_given = |given: &str| {
        let mut words = given.split(' ');
        let is_name = words.next().is_some_and(|it| !is_among(it, SUFFIXES) && !it.contains(','));
        is_name && words.all(|it| is_among(it, PARTICLES) || it.len() == 2 && it.ends_with('.'))
    };
    match text.split_once(", ") {
        Some((family, given)) if !family.contains(' ') && is_given(given) => {
            format!("{given} {family}")
        }
        _ => text,
    }
}

/// What follows "By", "Written by" or "Author:", if the text has such a label near its start.
fn after_label(text: &str) -> Option<&str> {
    // The number of a section, as in "4.2. Verwalten von Konten", is no date.
    let number = text.split([' ', '\u{A0}']).next()?.strip_suffix('.').unwrap_or_default();
    let is_level = |part: &str| !part.starts_with('0') && part.parse::<u8>().is_ok();
    if number.contains('.') && number.split('.').all(is_level) {
        return None;
    }
    if let Some((label, rest)) = text.split_once([':', '：'])
        && label.split(' ').count() <= 3
        && label
            .split(' ')
            .any(|word| is_among(word, AUTHOR) || is_among(word, &["by", "von", "par", "por"]))
    {
        return Some(rest.trim_start());
    }
    if is_among(text, AUTHOR) {
        return Some("");
    }
    let (mut end, mut words) = (0, 0);
    for word in text.split(' ') {
        let before = &text[..end];
        end = text.len().min(end + word.len() + 1);
        // "Otto von Bismarck" has no label, and "Posted by" and "3 May 2024 by" have one.
        let follows_name =
            words > 0 && word != "by" && word != "By" && !before.contains(char::is_numeric);
        let is_participle = || before.split(' ').any(|it| is_among(it, WRITTEN));
        if word.len() <= 4 && is_among(word, BY) && (!follows_name || is_participle()) {
            let before = before.to_lowercase();
            return (!OTHER_WORK.iter().any(|it| before.contains(it))).then_some(&text[end..]);
        }
        words = if word.contains(char::is_alphabetic) { words + 1 } else { 0 };
        if words > 4 {
            break;
        }
    }
    None
}

/// Whether a label is only the start of a sentence or a title: "Generated by", "Rust by".
fn is_mere_wording(label: &str) -> bool {
    let mut words = label.split_whitespace().rev();
    let ends_in_by = words.next().is_some_and(|it| it.eq_ignore_ascii_case("by"));
    let is_date_or_credit = |word: &str| {
        word.starts_with(char::is_numeric) && !word.ends_with(char::is_uppercase)
            || is_among(word, CREDITS)
    };
    ends_in_by
        && words.clone().next().is_some_and(|it| it.chars().all(char::is_alphabetic))
        && !words.any(is_date_or_credit)
}

/// The names in a list such as "A. Lovelace, C. Babbage and M. Somerville | 3 May 2024".
fn names_in(text: &str) -> Vec<String> {
    let end = find_date(text, Order::DayFirst).map_or(text.len(), |date| date.place.start);
    let mut list = &text[..end];
    for separator in ["|", "•", "·", " - ", " – ", " — ", "(", " on ", " am "] {
        list = list.split(separator).next().unwrap_or(list);
    }
    let mut names: Vec<String> = Vec::new();
    for part in list.split([',', ';', '、', '，']).map(str::trim) {
        let words: Vec<_> = part.split(' ').collect();
        let is_degree = part.len() <= 6 && !part.contains(char::is_lowercase) && part.is_ascii();
        if !names.is_empty() && (is_degree || is_among(part, SUFFIXES)) {
            continue;
        }
        names
            .extend(words.split(|word| is_among(word, AND) && *word != "E").map(|it| it.join(" ")));
    }
    for name in &mut names {
        *name = name.trim_matches([' ', ':', '-', '–', '—', '/']).into();
    }
    names.retain(|name| {
        let is_address = name.contains('@') && name.contains('.');
        name.contains(char::is_alphabetic)
            && !is_address
            && !is_among(name, NOBODY)
            && !name.eq_ignore_ascii_case("no author")
    });
    names
}

/// Whether a text from the visible page has the shape of a name.
fn looks_like_name(name: &str, may_be_login: bool) -> bool {
    let words = name.split(' ').count();
    let fits = |word: &str| {
        !word.starts_with(|it: char| it.is_lowercase() || it.is_numeric())
            || is_among(word, PARTICLES)
    };
    (2..=60).contains(&name.len())
        && words <= 5
        && !names_an_update(&name.to_lowercase())
        && (may_be_login || !name.starts_with('_'))
        && !name.contains([':', '?', '!', '©', '<', '"', '“', '。'])
        && !name.split(' ').any(|word| is_among(word, AUTHOR) || is_among(word, &["by"]))
        && (name.split(' ').all(fits) || may_be_login && words == 1)
}

/// The names in the likeliest byline.
fn visible<'d>(lines: &[Line<'d>], least_score: i32) -> Option<Vec<Field<'d>>> {
    let lines: Vec<_> = lines.iter().filter(|line| line.attribute.is_none()).collect();
    let (mut best, mut follows_label) = ((least_score - 1, None), false);
    for (index, line) in lines.iter().enumerate() {
        let is_marked = line.signs.has(Signs::AUTHOR) || line.signs.has(Signs::AUTHOR_LINK);
        let has_colon = || find_any(line.text.as_bytes(), 0, 0, *b":").is_some();
        let may_have_label = line.nearness() > 0 || line.signs.has(Signs::DETAILS) || has_colon();
        if !is_marked && !follows_label && !may_have_label {
            continue;
        }
        let mut text = one_line(&line.text);
        let is_surname = |it: &Line<'_>| it.signs.has(Signs::SURNAME);
        let next = lines.get(index + 1).filter(|it| it.continues && !is_surname(line));
        if let Some(surname) = next.filter(|it| is_surname(it)) {
            text = format!("{text} {}", one_line(&surname.text)).into();
        }
        let is_credit = |rest: &&str| {
            let label = &text[..text.len() - rest.len()];
            (!line.is_in_prose || !line.continues && line.nearness() > 1)
                && (line.signs.has(Signs::DETAILS) || !is_mere_wording(label))
        };
        let rest = after_label(&text).filter(|rest| is_marked || is_credit(rest));
        let follows = std::mem::replace(&mut follows_label, rest == Some(""));
        let is_labelled = rest.is_some() || follows && !line.signs.has(Signs::TITLE_OR_CODE);
        let score = score(line, is_labelled);
        if score >= best.0 && (is_marked || is_labelled) {
            let mut names = names_of(line, rest.unwrap_or(&text), is_marked);
            let is_full_name =
                names.first().is_some_and(|it| matches!(it.value.split(' ').count(), 2 | 3));
            // Far from the headline, a lone word in an author's box is its label.
            let is_stray = !is_full_name
                && !is_labelled
                && line.nearness() <= 0
                && !line.signs.has(Signs::NAME);
            let score = score + i32::from(is_full_name) - i32::from(is_stray);
            if !names.is_empty() && score > best.0 {
                add_coauthors(&lines[index..], &mut names);
                best = (score, Some(names));
            }
        }
    }
    best.1
}

fn names_of<'d>(line: &Line<'d>, text: &str, is_marked: bool) -> Vec<Field<'d>> {
    let may_be_login = is_marked && (line.signs.has(Signs::LINK) || line.signs.has(Signs::NAME));
    let names = names_in(text).into_iter().enumerate();
    // After the first name, a lone word is a place or a job.
    let fits = |(index, name): &(usize, String)| {
        looks_like_name(name, may_be_login)
            && (*index == 0 || name.contains(' ') || !name.is_ascii())
    };
    names.take_while(fits).map(|(_, name)| Field::new(name, line.node)).collect()
}

/// Goes on through "A, B and C" where each name is an element of its own.
fn add_coauthors<'d>(lines: &[&Line<'d>], names: &mut Vec<Field<'d>>) {
    let mut follows_joiner = false;
    for line in &lines[1..] {
        let text = one_line(&line.text);
        let word = text.trim_matches([',', ' ']);
        if word.is_empty() || is_among(word, AND) {
            follows_joiner = true;
            continue;
        }
        let is_next_link = line.continues && line.signs.has(Signs::AUTHOR_LINK);
        let is_joined = std::mem::take(&mut follows_joiner) || is_next_link;
        let more = names_of(line, &text, false);
        if !is_joined || line.signs != lines[0].signs || more.is_empty() {
            break;
        }
        names.extend(more);
    }
}

fn score(line: &Line<'_>, is_labelled: bool) -> i32 {
    let weights = [
        (Signs::AUTHOR, 2),
        (Signs::AUTHOR_LINK, 3),
        (Signs::NAME, 1),
        (Signs::NOT_NAME, -2),
        (Signs::DATE, -1),
    ];
    let for_markup: i32 = weights.iter().filter(|it| line.signs.has(it.0)).map(|it| it.1).sum();
    for_markup + line.nearness() + 3 * i32::from(is_labelled)
}
