//! Tokenizing for the as-written tree, and pairing end tags with start tags.
//!
//! The browser's tokens will not do here: to a browser `<script/>` swallows the rest of the page.

use encoding_rs::Encoding;

use crate::source::{Span, sniff};
use crate::spec::{Name, Traits};
use crate::tokenizer::{AttributeRange, Content, Lexeme, Run, Sink, Tag, Tape, Tokenizer};
use crate::{Dialect, Parser, probe};

/// What a tag does in the as-written tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagRole {
    /// A void element, or `<x/>`.
    Empty,
    /// A start tag that has an end tag.
    Paired,
    /// A start tag that has none.
    Unpaired,
    /// An end tag, with the index of its start tag.
    Closes(u32),
    /// An end tag that has no start tag.
    Stray,
}

pub(super) struct WrittenTag {
    pub name: Name,
    pub attributes: AttributeRange,
    pub role: TagRole,
}

pub(super) struct Pairing<'t> {
    pub tape: Tape,
    /// Every start and end tag, in order.
    pub tags: Vec<WrittenTag>,
    pub declared_encoding: Option<&'static Encoding>,
    text: &'t str,
    scripting: bool,
    is_xml: bool,
    template: Option<Dialect>,
    context: Name,
    /// The start tags that wait for an end tag, each with the previous topmost of its name.
    open: Vec<(u32, u32)>,
    /// For each name, the length of `open` just after its topmost start tag came.
    tops: Vec<u32>,
}

pub(super) fn pair<'t>(text: &'t str, parser: &Parser) -> Pairing<'t> {
    let mut tape = Tape::for_length(text.len());
    let context = parser.context.as_ref();
    let context =
        context.map_or(Name::NONE, |(space, name)| tape.names.intern(name).within(*space));
    let mut pairing = Pairing {
        tape,
        tags: Vec::with_capacity(text.len() / 32),
        declared_encoding: None,
        text,
        scripting: parser.scripting,
        is_xml: parser.dialect == Some(Dialect::Xhtml),
        template: parser.template_dialect(),
        context,
        open: Vec::new(),
        tops: vec![0; Name::KNOWN_KEYS],
    };
    let start = (Content::of(context, parser.scripting), "");
    Tokenizer { text, sink: &mut pairing, start, legacy_comments: parser.legacy_comments }.run();
    pairing
}

impl Pairing<'_> {
    /// Where the tag that has just been read starts.
    fn tag_start(&self) -> usize {
        self.tape.start(self.tape.newest()) as usize
    }

    fn current(&self) -> Name {
        self.open.last().map_or(self.context, |&(tag, _)| self.tags[tag as usize].name)
    }
}

impl Sink for Pairing<'_> {
    #[inline(always)]
    fn tape(&mut self) -> &mut Tape {
        &mut self.tape
    }

    fn text(&mut self, _: Run) {}

    fn markup(&mut self, _: Lexeme, _: Span) {}

    fn start_tag(&mut self, mut tag: Tag) -> Content {
        if let Some(dialect) = self.template {
            tag = dialect.start_tag(self.text, self.tag_start(), tag, &mut self.tape);
        }
        let name = tag.name.within(self.current().namespace_of_child(tag.name));
        if name == Name::META && self.declared_encoding.is_none() {
            let attribute = |name: &str| self.tape.find(self.text, tag.attributes, name);
            self.declared_encoding =
                sniff::from_meta(|name| Some(attribute(name)?.decoded_value(self.text)));
        }
        let is_empty = tag.self_closing || name.is(Traits::VOID);
        let role = if is_empty { TagRole::Empty } else { TagRole::Unpaired };
        self.tags.push(WrittenTag { name, attributes: tag.attributes, role });
        if is_empty {
            return Content::Data;
        }
        let key = tag.name.key();
        self.tops.resize(self.tops.len().max(key + 1), 0);
        self.open.push((self.tags.len() as u32 - 1, self.tops[key]));
        self.tops[key] = self.open.len() as u32;
        if name.holds_fallback_markup() { Content::Data } else { Content::of(name, self.scripting) }
    }

    fn end_tag(&mut self, mut name: Name) {
        if let Some(dialect) = self.template {
            name = dialect.name_of_tag(&self.text[self.tag_start() + 2..], name, &mut self.tape);
        }
        let depth = self.tops.get(name.key()).copied().unwrap_or(0) as usize;
        let mut role = TagRole::Stray;
        if depth != 0 {
            let start_tag = self.open[depth - 1].0;
            self.tags[start_tag as usize].role = TagRole::Paired;
            role = TagRole::Closes(start_tag);
            for (tag, same_name_below) in self.open.drain(depth - 1..).rev() {
                probe::step();
                self.tops[self.tags[tag as usize].name.local().key()] = same_name_below;
            }
        }
        self.tags.push(WrittenTag { name, attributes: AttributeRange::default(), role });
    }

    fn innermost(&self) -> Name {
        self.current()
    }

    fn allows_cdata(&self) -> bool {
        self.is_xml || self.current().is(Traits::FOREIGN)
    }
}
