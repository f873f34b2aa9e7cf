//! Chooses the dates on which a page was published and changed.

use std::ops::Deref;

use super::Field;
use super::byline::{Line, Signs};
use super::calendar::{Order, are_neighbours, date_in_address, find_date, read_stated};
use super::statements::Statements;

const PUBLISHED: &[&str] = &[
    "article:published_time",
    "citation_publication_date",
    "citation_date",
    "dc.date.issued",
    "dcterms.issued",
    "parsely-pub-date",
    "pubdate",
];

/// These do not say which date they are.
const DATED: &[&str] =
    &["date", "dc.date", "dc.date.created", "dcterms.created", "dcterms.date", "sailthru.date"];

const MODIFIED: &[&str] = &["article:modified_time", "og:updated_time"];

/// How the words for "published" start, in the languages whose months we read.
const POSTED: [&str; 14] = [
    "publi",
    "pubbli",
    "posted",
    "created",
    "veröffentl",
    "erstellt",
    "geplaatst",
    "opubli",
    "yayın",
    "опублик",
    "发布",
    "公開",
    "投稿",
    "입력",
];

/// How the words for "updated" start, in the languages whose months we read.
const UPDATED: [&str; 17] = [
    "updat",
    "modif",
    "edited",
    "revis",
    "aktual",
    "geändert",
    "bearbeitet",
    "à jour",
    "actualiz",
    "atualiz",
    "aggiorn",
    "bijgewerkt",
    "uppdat",
    "güncel",
    "обновл",
    "更新",
    "수정",
];

/// A visible date needs this score to be taken for the page's own.
const LEAST_SCORE: i32 = 1;

/// The date of publication, and that of the last change.
pub(super) fn find<'d>(
    said: &Statements<'d>,
    lines: &impl Deref<Target = Vec<Line<'d>>>,
    canonical: Option<&Field<'d>>,
) -> (Option<Field<'d>>, Option<Field<'d>>) {
    let is_american = said.language().is_none_or(|it| matches!(it.value(), "en" | "en-US"));
    let order = if is_american { Order::MonthFirst } else { Order::DayFirst };
    let read = |field: Field<'d>| Some(field.with_value(read_stated(&field.value, order)?));
    let property = |name| said.texts(name, "@value").filter_map(read);
    let meta = |names| said.metas(names).filter_map(read);
    let meta_like = |part| said.metas_like(part).filter_map(read);
    let mut modified = property("dateModified").chain(meta(MODIFIED)).chain(meta_like("modified"));
    let modified = modified.next().or_else(|| meta_like("update").next());
    let in_address = canonical.and_then(|it| Some(it.with_value(date_in_address(&it.value)?)));
    let mut stated = meta(PUBLISHED)
        .chain(property("datePublished"))
        .chain(meta_like("publi"))
        .chain(property("dateCreated"))
        .chain(meta(DATED));
    if let Some(first) = stated.next() {
        // Late in the evening, the day in UTC is not the one that the page shows.
        let is_local =
            |it: &Field<'_>| !is_utc(&it.value) && are_neighbours(&it.value, &first.value);
        let local = is_utc(&first.value).then(|| stated.chain(in_address).find(is_local));
        return (local.flatten().or(Some(first)), modified);
    }
    let [published, updated] = visible(lines, order);
    let modified = modified.or(updated);
    (in_address.or(published).or_else(|| modified.clone()), modified)
}

pub(super) fn names_an_update(lower_case: &str) -> bool {
    UPDATED.iter().any(|start| lower_case.contains(start))
}

fn is_utc(date: &str) -> bool {
    ["Z", "+00:00", "+0000"].iter().any(|end| date.ends_with(end))
}

/// The likeliest date that is not called an update, and the likeliest that is.
fn visible<'d>(lines: &[Line<'d>], order: Order) -> [Option<Field<'d>>; 2] {
    let mut best = [const { (LEAST_SCORE - 1, None) }; 2];
    for (index, line) in lines.iter().enumerate() {
        let found = match line.attribute {
            Some(_) => {
                read_stated(line.text.trim(), order).map(|value| (value, 0..line.text.len()))
            }
            None => find_date(&line.text, order).map(|date| (date.value, date.place)),
        };
        let Some((value, place)) = found else { continue };
        let label = line.text[..place.start].trim();
        let other_text = label.len() + line.text[place.end..].trim().len();
        let label =
            if label.is_empty() { label_before(&lines[..index]) } else { label }.to_lowercase();
        let is_posted = POSTED.iter().any(|start| label.contains(start));
        let is_update = names_an_update(&label)
            || line.signs.has(Signs::MODIFIED) && !line.signs.has(Signs::PUBLISHED);
        let score =
            score(line, place.start, other_text) + i32::from(is_posted || names_an_update(&label));
        if score > best[usize::from(is_update)].0 {
            let attribute = line.attribute.and_then(|name| line.node.find_attribute(name));
            best[usize::from(is_update)] =
                (score, Some(Field { value, node: line.node, attribute }));
        }
    }
    best.map(|(_, field)| field)
}

/// The "Updated" of `<b>Updated</b> <time>…`.
fn label_before<'l>(lines: &'l [Line<'_>]) -> &'l str {
    let last = lines.iter().rev().take(2).find(|line| line.attribute.is_none());
    let text = last.map_or("", |line| line.text.trim());
    if text.len() < 30 && !text.contains(char::is_numeric) { text } else { "" }
}

/// The date starts at `place_start` in the line, which holds `other_text` bytes besides.
fn score(line: &Line<'_>, place_start: usize, other_text: usize) -> i32 {
    let signs = line.signs;
    let for_markup = match () {
        () if signs.has(Signs::PUBLISHED) => 3,
        () if signs.has(Signs::DATE) || signs.has(Signs::MODIFIED) => 2,
        () if signs.has(Signs::DETAILS) || signs.has(Signs::AUTHOR) => 2,
        () if line.is_in_prose && (line.continues || place_start > 0) => -3,
        () if other_text > 60 => -3,
        () if other_text > 30 => 0,
        () => 1,
    };
    for_markup + line.nearness()
}
