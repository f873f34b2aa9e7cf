//! Changing the attributes of one tag, and leaving its layout alone.

use std::borrow::Cow;

use super::EditError;
use super::escape::Escaper;
use super::plan::TagEdit;
use crate::names::Name;
use crate::source::Span;
use crate::splice::Splices;
use crate::tokenizer::{AttributeRecord, Decoding, NameKey};
use crate::{Attribute, Node, Quote, Token, TokenKind};

/// Later calls build on earlier ones.
#[derive(Default)]
pub(super) struct AttributeEdits<'e> {
    /// Each name once, with `None` to remove it.
    values: Vec<(&'e str, Option<&'e str>)>,
    /// Each class once, and whether it is wanted.
    classes: Vec<(&'e str, bool)>,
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

    pub fn concerns(&self, name: &str) -> bool {
        self.values.iter().any(|(edited, _)| edited.eq_ignore_ascii_case(name))
            || !self.classes.is_empty() && name.eq_ignore_ascii_case("class")
    }

    pub fn toggles(&self, class: &str) -> bool {
        self.classes.iter().any(|(toggled, _)| *toggled == class)
    }

    pub fn set(&mut self, name: &'e str, value: Option<&'e str>) {
        if name.eq_ignore_ascii_case("class") {
            self.classes.clear();
        }
        match self.values.iter_mut().find(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            Some((_, earlier)) => *earlier = value,
            None => self.values.push((name, value)),
        }
    }

    pub fn toggle(&mut self, classes: &'e str, is_wanted: bool) {
        for class in classes.split_ascii_whitespace() {
            self.classes.retain(|(earlier, _)| *earlier != class);
            self.classes.push((class, is_wanted));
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
        let (mut cuts, mut kept, mut end) = (Vec::new(), Vec::new(), 0);
        for word in list.split_ascii_whitespace() {
            let gap = end;
            end = list.len() - list[end..].trim_ascii_start().len() + word.len();
            let class = decode(word);
            if !self.classes.contains(&(&class, false)) {
                kept.push(class);
            } else if kept.is_empty() {
                cuts.push(Span::new(
                    end - word.len(),
                    list.len() - list[end..].trim_ascii_start().len(),
                ));
            } else {
                cuts.push(Span::new(gap, end));
            }
        }
        let mut added = String::new();
        for (class, _) in
            self.classes.iter().filter(|it| it.1 && !kept.iter().any(|old| old == it.0))
        {
            added.extend([if kept.is_empty() && added.is_empty() { "" } else { " " }, class]);
        }
        (cuts, added)
    }
}

/// The attributes that an element gains, as they are written.
pub(super) fn new_attributes(tag: &TagEdit<'_>, escaper: &Escaper) -> Result<String, EditError> {
    let mut written = String::new();
    for intent in tag.attributes.intents(tag.owner) {
        if let Some(value) = intent.value.filter(|_| !tag.owner.has_attribute(intent.name)) {
            escaper.check_encodable(tag.owner, intent.name)?;
            written.reserve(intent.name.len() + value.len() + 4);
            written.extend([" ", intent.name, "=\""]);
            escaper.text(tag.owner, &value, Some('"'), &mut written)?;
            written.push('"');
        }
    }
    Ok(written)
}

/// The start tag of an implied element is not written here, as its place depends on other edits.
pub(super) fn write(
    tag: &TagEdit<'_>,
    escaper: &Escaper,
    splices: &mut Splices,
) -> Result<(), EditError> {
    let element = tag.owner;
    let mut writer =
        TagWriter { element, escaper, splices, removed: Vec::new(), changed: Vec::new() };
    for intent in tag.attributes.intents(element) {
        match (element.find_attribute(intent.name), &intent.value) {
            (None, _) => {}
            (Some(_), None) => writer.mark_removed(intent.name),
            (Some(old), Some(value)) if old.value() == *value => {}
            (Some(old), Some(value)) if intent.keeps_words && is_quoted(old) => {
                writer.change_classes(old, value, &tag.attributes)?;
            }
            (Some(old), Some(value)) => writer.set_value(old, value)?,
        }
    }
    let added = match tag_for(element) {
        Some(start_tag) => Some((start_tag, new_attributes(tag, escaper)?)),
        None => None,
    };
    writer.finish(added.filter(|(_, added)| !added.is_empty()));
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

    fn mark_removed(&mut self, name: &str) {
        let (text, key, records) =
            (self.element.document.source(), NameKey::of(name), self.records());
        self.removed.extend((0..records.len()).filter(|&it| records[it].is_named(text, name, key)));
    }

    fn set_value(&mut self, old: Attribute<'_>, value: &str) -> Result<(), EditError> {
        let needs_quotes = |it: char| it.is_ascii_whitespace() || "\"'=<>`".contains(it);
        let (start, quote, end) = match old.quote() {
            Quote::Double => ("", '"', ""),
            Quote::Single => ("", '\'', ""),
            Quote::Unquoted if !value.is_empty() && !value.contains(needs_quotes) => ("", ' ', ""),
            Quote::Unquoted => ("\"", '"', "\""),
            Quote::NoValue => ("=\"", '"', "\""),
        };
        let mut written = start.to_owned();
        self.escaper.text(self.element, value, Some(quote), &mut written)?;
        self.splices.replace(old.record.value, &(written + end), self.element.id);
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

    fn finish(mut self, added: Option<(Token<'_>, String)>) {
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
            self.splices.insert(end, &added, id);
            append_at = Some(end);
        }
        self.removed.sort_unstable();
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
            .iter()
            .find(|changed| changed.0 == previous.name.start)
        {
            Some(&(_, has_quotes)) => !has_quotes,
            None => previous.quote(text).is_none() && previous.value.start > previous.name.end,
        };
        match after.as_bytes().first() {
            Some(b'/') => !self.records()[..index].last().is_some_and(ends_in_bare_value),
            Some(&next) => next == b'>' || next.is_ascii_whitespace(),
            None => true,
        }
    }
}
