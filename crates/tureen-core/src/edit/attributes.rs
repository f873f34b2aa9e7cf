//! Changing the attributes of one tag, and leaving its layout alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::EditError;
use super::escape::Escaper;
use super::plan::TagEdit;
use crate::rewrite::splice::Splices;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::{AttributeRecord, Decoding, NameKey};
use crate::{Attribute, Node, Quote, Token, TokenKind};

/// The edits to the attributes of one tag. Of two about one name or class, the later wins.
#[derive(Default)]
pub(super) struct AttributeEdits<'e> {
    /// Each name once, in the order of first mention, with `None` to remove it.
    values: Vec<(&'e str, Option<&'e str>)>,
    /// The index in `values` of each name, in lower case. Empty until there are many.
    indexes: BTreeMap<String, usize>,
    /// For each class, the number of the last request about it, and whether it is wanted.
    classes: BTreeMap<&'e str, (usize, bool)>,
    class_requests: usize,
}

/// Up to this many attributes, searching a list is faster than building an index.
const FEW: usize = 8;

/// Finds the attributes of an element by name, without a search for each when it has many.
pub(super) struct AttributesByName<'d> {
    element: Node<'d>,
    /// By name in lower case, with any duplicates after the one that counts.
    index: Option<HashMap<String, Vec<(usize, Attribute<'d>)>>>,
}

impl<'d> AttributesByName<'d> {
    /// `edits` tells how many names will be looked up.
    pub fn new(element: Node<'d>, edits: &AttributeEdits<'_>) -> AttributesByName<'d> {
        let index = (edits.values.len() > FEW).then(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for (position, attribute) in element.written_attributes().enumerate() {
                let name = attribute.name().to_ascii_lowercase();
                index.entry(name).or_default().push((position, attribute));
            }
            index
        });
        AttributesByName { element, index }
    }

    pub fn get(&self, name: &str) -> Option<Attribute<'d>> {
        match &self.index {
            Some(index) => Some(index.get(&name.to_ascii_lowercase())?[0].1),
            None => self.element.find_attribute(name),
        }
    }

    /// Adds the position among the element's attributes of each one that has this name.
    fn add_positions(&self, name: &str, positions: &mut Vec<usize>) {
        if let Some(index) = &self.index {
            let found = index.get(&name.to_ascii_lowercase()).into_iter().flatten();
            return positions.extend(found.map(|(position, _)| position));
        }
        let (document, key) = (self.element.document, NameKey::of(name));
        let records = document.tree.tape.attributes_in(self.element.record().attributes);
        let has_name = |&position: &usize| records[position].is_named(document.source(), name, key);
        positions.extend((0..records.len()).filter(has_name));
    }
}

/// What an attribute is to be.
pub(super) struct Intent<'e> {
    pub name: &'e str,
    pub value: Option<Cow<'e, str>>,
    /// Whether classes come and go in the written value, so that the rest of it stays as written.
    keeps_words: bool,
}

impl<'e> AttributeEdits<'e> {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.classes.is_empty()
    }

    #[inline]
    fn index_of(&self, name: &str) -> Option<usize> {
        if self.values.len() > FEW {
            return self.indexes.get(&name.to_ascii_lowercase()).copied();
        }
        self.values.iter().position(|(edited, _)| edited.eq_ignore_ascii_case(name))
    }

    #[inline]
    pub fn concerns(&self, name: &str) -> bool {
        self.index_of(name).is_some()
            || !self.classes.is_empty() && name.eq_ignore_ascii_case("class")
    }

    pub fn toggles_any(&self) -> bool {
        !self.classes.is_empty()
    }

    pub fn toggles(&self, class: &str) -> bool {
        self.classes.contains_key(class)
    }

    pub fn set(&mut self, name: &'e str, value: Option<&'e str>) {
        if name.eq_ignore_ascii_case("class") {
            self.classes.clear();
        }
        match self.index_of(name) {
            Some(index) => self.values[index].1 = value,
            // Most tags get one edit, and a first push would make room for four.
            None if self.values.is_empty() => self.values = vec![(name, value)],
            None => self.values.push((name, value)),
        }
        if self.values.len() > FEW {
            for (index, (name, _)) in self.values.iter().enumerate().skip(self.indexes.len()) {
                self.indexes.insert(name.to_ascii_lowercase(), index);
            }
        }
    }

    pub fn toggle(&mut self, classes: &'e str, is_wanted: bool) {
        for class in classes.split_ascii_whitespace() {
            self.classes.insert(class, (self.class_requests, is_wanted));
            self.class_requests += 1;
        }
    }

    pub fn intents(&self, element: Node<'e>) -> impl Iterator<Item = Intent<'e>> {
        let is_class = |name: &str| !self.classes.is_empty() && name.eq_ignore_ascii_case("class");
        let class = (!self.classes.is_empty()).then(|| {
            let set = self.values.iter().find(|(name, _)| is_class(name));
            let base = set.map_or_else(|| element.attribute("class"), |it| it.1.map(Cow::Borrowed));
            let value = self.with_classes(base.as_deref());
            Intent { name: "class", value: value.map(Cow::Owned), keeps_words: set.is_none() }
        });
        let others = self.values.iter().filter(move |(name, _)| !is_class(name));
        let intent = |&(name, value): &(&'e str, Option<&'e str>)| Intent {
            name,
            value: value.map(Cow::Borrowed),
            keeps_words: false,
        };
        others.map(intent).chain(class)
    }

    fn with_classes(&self, base: Option<&str>) -> Option<String> {
        let list = base.unwrap_or_default();
        let (cuts, added) = self.class_changes(list, |word| word.into());
        let mut value = String::new();
        let mut copied = 0;
        for cut in &cuts {
            value += &list[copied..cut.start as usize];
            copied = cut.end as usize;
        }
        value = value + &list[copied..] + &added;
        let is_emptied = value.trim_ascii().is_empty() && (base.is_none() || !cuts.is_empty());
        (!is_emptied).then_some(value)
    }

    /// The parts of a class list that go, each with the whitespace on one side, and what follows.
    fn class_changes(
        &self,
        list: &str,
        decode: impl Fn(&str) -> Cow<'_, str>,
    ) -> (Vec<Span>, String) {
        let (mut cuts, mut kept, mut end) = (Vec::new(), HashSet::new(), 0);
        for word in list.split_ascii_whitespace() {
            let gap = end;
            end = list.len() - list[end..].trim_ascii_start().len() + word.len();
            let class = decode(word);
            if self.classes.get(&*class).is_none_or(|&(_, is_wanted)| is_wanted) {
                kept.insert(class);
            } else if kept.is_empty() {
                cuts.push(Span::new(
                    end - word.len(),
                    list.len() - list[end..].trim_ascii_start().len(),
                ));
            } else {
                cuts.push(Span::new(gap, end));
            }
        }
        let mut missing: Vec<_> = (self.classes.iter())
            .filter(|&(&class, &(_, is_wanted))| is_wanted && !kept.contains(class))
            .map(|(&class, &(request, _))| (request, class))
            .collect();
        missing.sort_unstable();
        let mut added = String::new();
        for (_, class) in missing {
            added.extend([if kept.is_empty() && added.is_empty() { "" } else { " " }, class]);
        }
        (cuts, added)
    }
}

/// The attributes that an element gains, as they are written.
pub(super) fn new_attributes(tag: &TagEdit<'_>, escaper: &Escaper) -> Result<String, EditError> {
    let (mut written, old) = (String::new(), AttributesByName::new(tag.owner, &tag.attributes));
    for intent in tag.attributes.intents(tag.owner) {
        if let Some(value) = intent.value.filter(|_| old.get(intent.name).is_none()) {
            append_attribute(tag.owner, (intent.name, &value), escaper, &mut written)?;
        }
    }
    Ok(written)
}

fn append_attribute(
    element: Node<'_>,
    (name, value): (&str, &str),
    escaper: &Escaper,
    written: &mut String,
) -> Result<(), EditError> {
    escaper.check_encodable(element, name)?;
    let quote = escaper.quote_for(element, name, value, '"');
    written.reserve(name.len() + value.len() + 4);
    written.push(' ');
    written.push_str(name);
    written.push('=');
    written.push(quote);
    escaper.value(element, name, value, quote, written)?;
    written.push(quote);
    Ok(())
}

/// The start tag of an implied element is not written here, as its place depends on other edits.
pub(super) fn write(
    tags: &[&TagEdit<'_>],
    escaper: &Escaper,
    splices: &mut Splices,
) -> Result<(), EditError> {
    let mut added = String::new();
    for tag in tags {
        added.clear();
        write_tag(tag, escaper, splices, &mut added)?;
    }
    Ok(())
}

/// `added` is an empty buffer for the new attributes.
fn write_tag(
    tag: &TagEdit<'_>,
    escaper: &Escaper,
    splices: &mut Splices,
    added: &mut String,
) -> Result<(), EditError> {
    let element = tag.owner;
    let mut writer =
        TagWriter { element, escaper, splices, removed: Vec::new(), changed: Vec::new() };
    let by_name = AttributesByName::new(element, &tag.attributes);
    let start_tag = tag_for(element);
    for intent in tag.attributes.intents(element) {
        match (by_name.get(intent.name), &intent.value) {
            (None, Some(value)) if start_tag.is_some() => {
                append_attribute(element, (intent.name, value), escaper, added)?;
            }
            (None, _) => {}
            (Some(_), None) => by_name.add_positions(intent.name, &mut writer.removed),
            (Some(old), Some(value)) if old.value() == *value => {}
            (Some(old), Some(value)) if intent.keeps_words && is_quoted(old) => {
                writer.change_classes(old, value, &tag.attributes)?;
            }
            (Some(old), Some(value)) => writer.set_value(old, value)?,
        }
    }
    writer.finish(start_tag.filter(|_| !added.is_empty()).map(|it| (it, &**added)));
    Ok(())
}

/// The tag that takes an element's new attributes. A `<body>` that comes after the body has
/// started still gives it attributes, and so does a late `<html>`.
pub(super) fn tag_for(element: Node<'_>) -> Option<Token<'_>> {
    let is_late_tag = |token: &Token<'_>| {
        token.kind() == TokenKind::StartTag && token.name().as_deref() == Some(element.name())
    };
    let may_be_late = matches!(element.record().name, Name::HTML | Name::BODY);
    element
        .start_tag()
        .or_else(|| may_be_late.then(|| element.document.tokens().find(is_late_tag))?)
}

fn is_quoted(attribute: Attribute<'_>) -> bool {
    matches!(attribute.quote(), Quote::Double | Quote::Single)
}

struct TagWriter<'w> {
    element: Node<'w>,
    escaper: &'w Escaper,
    splices: &'w mut Splices,
    /// The indexes of attributes among the element's.
    removed: Vec<usize>,
    /// Where the attributes that get a new value start, and whether that has quotes.
    changed: Vec<(u32, bool)>,
}

impl<'w> TagWriter<'w> {
    fn records(&self) -> &'w [AttributeRecord] {
        self.element.document.tree.tape.attributes_in(self.element.record().attributes)
    }

    fn set_value(&mut self, old: Attribute<'_>, value: &str) -> Result<(), EditError> {
        let needs_quotes = |it: char| it.is_ascii_whitespace() || "\"'=<>`".contains(it);
        let old_quote = old.record.quote(self.element.document.source()).map(char::from);
        let is_bare =
            old.quote() == Quote::Unquoted && !value.is_empty() && !value.contains(needs_quotes);
        let (name, usual) = (old.raw_name(), old_quote.unwrap_or('"'));
        let quote =
            if is_bare { ' ' } else { self.escaper.quote_for(self.element, name, value, usual) };
        let (mut span, mut written) = (old.record.value, String::new());
        self.escaper.value(self.element, name, value, quote, &mut written)?;
        if !is_bare && old_quote != Some(quote) {
            let equals = if old.quote() == Quote::NoValue { "=" } else { "" };
            let width = u32::from(old_quote.is_some());
            written = format!("{equals}{quote}{written}{quote}");
            span = Span { start: span.start - width, end: span.end + width };
        }
        self.splices.replace(span, &written, self.element.id);
        self.changed.push((old.record.name.start, quote != ' '));
        Ok(())
    }

    fn change_classes(
        &mut self,
        old: Attribute<'_>,
        value: &str,
        edits: &AttributeEdits<'_>,
    ) -> Result<(), EditError> {
        // A reference can stand for a space, and then the written words are not the classes.
        if old.raw_value().split_ascii_whitespace().count()
            != old.value().split_ascii_whitespace().count()
        {
            return self.set_value(old, value);
        }
        let (cuts, added) =
            edits.class_changes(old.raw_value(), |word| Decoding::Attribute.apply(word));
        let Span { start, end } = old.record.value;
        for cut in cuts {
            self.splices.replace(
                Span { start: start + cut.start, end: start + cut.end },
                "",
                self.element.id,
            );
        }
        let (quote, mut written) =
            (if old.quote() == Quote::Single { '\'' } else { '"' }, String::new());
        self.escaper.text(self.element, &added, Some(quote), &mut written)?;
        if !written.is_empty() {
            self.splices.insert(end, &written, self.element.id);
        }
        Ok(())
    }

    fn finish(mut self, added: Option<(Token<'_>, &str)>) {
        let (document, id, records) = (self.element.document, self.element.id, self.records());
        let text = document.source();
        let mut append_at = None;
        if let Some((tag, added)) = added {
            let own = records.partition_point(|it| it.name.start < tag.text_span().end);
            let last = records[..own].last().filter(|it| it.name.start > tag.text_span().start);
            let end = last.map(|it| it.span(text)).or(tag.tag_name_span()).map_or(0, |it| it.end);
            // `href=` would take what follows for its value.
            let is_kept = |it: &&AttributeRecord| {
                !self.removed.contains(&(own - 1))
                    && self.changed.iter().all(|changed| changed.0 != it.name.start)
            };
            if last.filter(is_kept).is_some_and(|it| {
                it.value.is_empty() && it.quote(text).is_none() && it.value.start > it.name.end
            }) {
                self.splices.insert(end, "\"\"", id);
            }
            self.splices.insert(end, added, id);
            append_at = Some(end);
        }
        self.removed.sort_unstable();
        self.changed.sort_unstable();
        let mut rest = &self.removed[..];
        while let [first, ..] = *rest {
            let adjoins = |pair: &[usize]| {
                let between = Span {
                    start: records[pair[0]].span(text).end,
                    end: records[pair[1]].name.start,
                };
                pair[0] + 1 == pair[1] && between.of(text).trim_ascii().is_empty()
            };
            let count = 1 + rest.windows(2).take_while(|pair| adjoins(pair)).count();
            let end = records[rest[count - 1]].span(text).end;
            let start = records[first].name.start;
            let takes_space = append_at == Some(end) || self.can_join(first, &text[end as usize..]);
            let start = if takes_space {
                text[..start as usize].trim_ascii_end().len() as u32
            } else {
                start
            };
            self.splices.replace(Span { start, end }, "", id);
            rest = &rest[count..];
        }
    }

    /// Whether what comes before the attribute at `index` may touch `after`.
    fn can_join(&self, index: usize, after: &str) -> bool {
        let text = self.element.document.source();
        let ends_in_bare_value = |previous: &AttributeRecord| match self
            .changed
            .binary_search_by_key(&previous.name.start, |changed| changed.0)
        {
            Ok(found) => !self.changed[found].1,
            Err(_) => previous.quote(text).is_none() && previous.value.start > previous.name.end,
        };
        match after.as_bytes().first() {
            Some(b'/') => !self.records()[..index].last().is_some_and(ends_in_bare_value),
            Some(&next) => next == b'>' || next.is_ascii_whitespace(),
            None => true,
        }
    }
}
