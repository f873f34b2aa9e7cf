//! What Angular, Vue and Svelte share: their compilers parse the markup, so code is code only in
//! text and in attributes, and never in a comment, a script or a style.

use crate::probe;
use crate::reading::template::lexer::{Lexer, is_in_word};
use crate::reading::template::{Literal, Role};
use crate::source::Span;

pub(super) trait ComponentLanguage {
    /// What can start a piece in text, and `<`.
    const OPENERS: &'static [&'static str];
    /// The attributes that make an element's content a message to translate.
    const MESSAGE_ATTRIBUTES: &'static [&'static str] = &[];

    /// Reads the piece that starts in text at `start`, if one does, and gives its end.
    fn read_text(lexer: &mut Lexer<'_>, start: usize) -> Option<usize>;

    /// The same for a `{` in a tag. `quote_end` is where the value that it is in seems to end.
    fn read_in_tag(_: &mut Lexer<'_>, _start: usize, _quote_end: Option<usize>) -> Option<usize> {
        None
    }

    /// Whether the whole value of this attribute is code.
    fn is_code(_attribute: &str) -> bool {
        false
    }

    /// Whether the content of this element at the top of the file is in some other language.
    fn is_foreign_block(_tag: &StartTag<'_>) -> bool {
        false
    }
}

pub(super) struct StartTag<'t> {
    pub name: &'t str,
    /// Each name with its value, which is without its quotes.
    pub attributes: Vec<(&'t str, &'t str)>,
    end: usize,
    is_self_closed: bool,
}

/// An open element, with the number of those of its name that are open inside it.
struct Open<'t> {
    name: &'t str,
    content: usize,
    nested: usize,
}

/// Follows one element to its end tag.
#[derive(Default)]
struct Follower<'t>(Option<Open<'t>>);

impl<'t> Follower<'t> {
    fn start_tag(&mut self, tag: &StartTag<'t>, is_wanted: bool) {
        match &mut self.0 {
            _ if tag.is_self_closed => {}
            Some(open) => open.nested += usize::from(open.name == tag.name),
            None if is_wanted => {
                self.0 = Some(Open { name: tag.name, content: tag.end, nested: 0 })
            }
            None => {}
        }
    }

    /// Gives the start of the element's content, if this is its end tag.
    fn end_tag(&mut self, name: &str) -> Option<usize> {
        let open = self.0.as_mut().filter(|open| open.name == name)?;
        match open.nested.checked_sub(1) {
            Some(nested) => open.nested = nested,
            None => return self.0.take().map(|open| open.content),
        }
        None
    }
}

pub(super) fn read<L: ComponentLanguage>(lexer: &mut Lexer<'_>, start: usize) {
    let (mut top_level, mut message) = (Follower::default(), Follower::default());
    lexer.read_each(start, L::OPENERS, |lexer, start| match lexer.text.as_bytes()[start..] {
        [b'<', b'!', b'-', b'-', ..] => lexer.end_of("-->", start + 2).or(Some(lexer.text.len())),
        [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => {
            let name = tag_name(lexer.text, start + 2);
            top_level.end_tag(name);
            if let Some(content) = message.end_tag(name) {
                let span = Span::new(content - 1, start + 1);
                lexer.literals.push(Literal { span, is_message: true });
            }
            Some(start + 2 + name.len())
        }
        [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
            let tag = read_start_tag::<L>(lexer, start);
            let is_raw = matches!(tag.name, "script" | "style");
            let is_foreign = top_level.0.is_none() && L::is_foreign_block(&tag);
            if (is_raw || is_foreign)
                && !tag.is_self_closed
                && let Some(end) = lexer.scan(tag.end, |bytes, at| end_tag(bytes, at, tag.name))
            {
                if !is_raw && end > tag.end {
                    lexer.push(tag.end, end, Role::Output);
                }
                return Some(end);
            }
            top_level.start_tag(&tag, true);
            let is_message = tag.attributes.iter().any(|it| L::MESSAGE_ATTRIBUTES.contains(&it.0));
            message.start_tag(&tag, is_message);
            Some(tag.end)
        }
        [b'<', ..] => None,
        _ => L::read_text(lexer, start),
    });
}

fn tag_name(text: &str, start: usize) -> &str {
    let rest = &text[start..];
    let ends = |it: char| it.is_ascii_whitespace() || matches!(it, '/' | '>' | '<' | '{');
    &rest[..rest.find(ends).unwrap_or(rest.len())]
}

/// The start of the next end tag of this name.
fn end_tag(bytes: &[u8], from: usize, name: &str) -> Option<usize> {
    let mut starts = memchr::memmem::find_iter(&bytes[from..], "</").map(|at| from + at);
    starts.find(|&start| {
        probe::step();
        let rest = bytes[start + 2..].strip_prefix(name.as_bytes());
        rest.is_some_and(|rest| rest.trim_ascii_start().starts_with(b">"))
    })
}

fn read_start_tag<'t, L: ComponentLanguage>(lexer: &mut Lexer<'t>, start: usize) -> StartTag<'t> {
    let text = lexer.text;
    let name = tag_name(text, start + 1);
    let (mut at, mut attributes) = (start + 1 + name.len(), Vec::new());
    loop {
        probe::step();
        let (end, is_self_closed) = match text.as_bytes()[at..] {
            [] | [b'<', ..] => (at, false),
            [b'>', ..] => (at + 1, false),
            [b'/', b'>', ..] => (at + 2, true),
            [byte, ..] if byte.is_ascii_whitespace() || byte == b'/' => {
                at += 1;
                continue;
            }
            _ => {
                let attribute;
                (attribute, at) = read_attribute::<L>(lexer, at);
                attributes.push(attribute);
                continue;
            }
        };
        return StartTag { name, attributes, end, is_self_closed };
    }
}

/// Gives the name and the value, and their end.
fn read_attribute<'t, L: ComponentLanguage>(
    lexer: &mut Lexer<'t>,
    start: usize,
) -> ((&'t str, &'t str), usize) {
    let text = lexer.text;
    if text[start..].starts_with('{')
        && let Some(end) = L::read_in_tag(lexer, start, None)
    {
        return (("", ""), end);
    }
    let name = attribute_name(&text[start..]);
    let name_end = start + name.len();
    // HTML would end `[class.w-1/2]` at its slash.
    if name.contains(['/', '>', '=']) && name.starts_with('[') {
        lexer.push(start, name_end, Role::Output);
    }
    let Some(rest) = text[name_end..].trim_ascii_start().strip_prefix('=') else {
        return ((name, ""), name_end);
    };
    let opening = text.len() - rest.trim_ascii_start().len();
    let quote = ["\"", "'"].into_iter().find(|quote| text[opening..].starts_with(quote));
    let value_start = opening + quote.map_or(0, str::len);
    let value_end = value_end::<L>(lexer, value_start, quote, L::is_code(name));
    // A bare name reads the same as a plain value, and can take quotes or lose them.
    let is_name = text[value_start..value_end].bytes().all(|it| is_in_word(it) || it == b'.');
    if L::is_code(name) && !is_name && value_end < text.len() {
        lexer.push(value_start, value_end, Role::Output);
    }
    let end = text.len().min(value_end + quote.map_or(0, str::len));
    ((name, &text[value_start..value_end]), end)
}

/// Never empty. Within square brackets, only whitespace ends it.
fn attribute_name(rest: &str) -> &str {
    let mut depth = 0usize;
    let end = rest.char_indices().find(|&(at, it)| {
        depth = (depth + usize::from(it == '[')).saturating_sub(usize::from(it == ']'));
        at > 0 && (it.is_ascii_whitespace() || depth == 0 && matches!(it, '=' | '>' | '/'))
    });
    &rest[..end.map_or(rest.len(), |(at, _)| at)]
}

fn value_end<L: ComponentLanguage>(
    lexer: &mut Lexer<'_>,
    mut at: usize,
    quote: Option<&'static str>,
    is_code: bool,
) -> usize {
    let bytes = lexer.text.as_bytes();
    loop {
        probe::step();
        at = match (&bytes[at..], quote) {
            ([], _) | ([b'>', ..] | [b'/', b'>', ..], None) => return at,
            ([byte, ..], None) if byte.is_ascii_whitespace() => return at,
            (rest, Some(quote)) if rest.starts_with(quote.as_bytes()) => return at,
            ([b'{', ..], _) if !is_code => {
                let quote_end = quote.and_then(|quote| lexer.find(quote, at));
                L::read_in_tag(lexer, at, quote_end).unwrap_or(at + 1)
            }
            _ => at + 1,
        };
    }
}
