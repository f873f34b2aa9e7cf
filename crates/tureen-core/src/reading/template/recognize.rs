//! Telling a template's language from its content.
//!
//! A sign must be syntax that an ordinary page does not have, and counts only in the markup: not
//! in a script, a comment or a sample of code. `{{ name }}` alone is no sign of any one language.

use std::cell::OnceCell;

use super::components::is_angular_attribute;
use super::lexer::{first_word, is_in_word};
use super::{Piece, surrounds};
use crate::source::Span;
use crate::tokenizer::{Lexeme, Tape, tag};
use crate::{Dialect, probe};

#[rustfmt::skip]
const BLADE: [&str; 14] = [
    "@extends(", "@section(", "@yield(", "@include(", "@props(", "@component(", "@csrf", "@endif",
    "@endforeach", "@endforelse", "@endsection", "@endphp", "@endauth", "@endpush",
];

/// The tags that only one of the languages with `{% %}` has. Without any, it is read as Jinja.
#[rustfmt::skip]
const TAGS: [(Dialect, &[&str]); 4] = [
    (Dialect::Django, &["load", "url", "static", "csrf_token", "blocktrans", "blocktranslate",
        "translate", "empty", "firstof", "regroup"]),
    (Dialect::Liquid, &["assign", "capture", "unless", "elsif", "render", "liquid", "schema",
        "highlight", "tablerow"]),
    (Dialect::Twig, &["elseif", "apply", "embed", "use", "sandbox", "form_theme"]),
    (Dialect::Jinja, &["call", "do", "pluralize"]),
];

const SAMPLES: [&str; 5] = ["pre", "code", "samp", "kbd", "textarea"];

/// A text with its tokens.
pub(in crate::reading) struct Markup<'t> {
    pub(super) text: &'t str,
    pub(super) tape: &'t Tape,
    /// The elements that show code, in order.
    samples: OnceCell<Vec<Span>>,
    /// The offsets of all that looks like the end tag of one.
    sample_ends: OnceCell<Vec<usize>>,
}

impl<'t> Markup<'t> {
    pub fn new(text: &'t str, tape: &'t Tape) -> Markup<'t> {
        Markup { text, tape, samples: OnceCell::new(), sample_ends: OnceCell::new() }
    }

    /// The tokens that are tags, with their names as written.
    fn tags(&self) -> impl Iterator<Item = (u32, &'t str)> {
        let is_tag = |&it: &u32| matches!(self.tape.lexeme(it), Lexeme::StartTag | Lexeme::EndTag);
        let with_name = |it| (it, tag::name_span(self.text, self.tape.span(it)).of(self.text));
        (0..self.tape.newest()).filter(is_tag).map(with_name)
    }

    fn find_samples(&self) -> Vec<Span> {
        let (mut samples, mut open) = (Vec::new(), None);
        for (token, name) in self.tags() {
            let (span, is_start) =
                (self.tape.span(token), self.tape.lexeme(token) == Lexeme::StartTag);
            match open {
                None if is_start && SAMPLES.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                    open = Some((name, span.end - 1));
                }
                Some((sample, start)) if !is_start && sample.eq_ignore_ascii_case(name) => {
                    samples.push(Span { start, end: span.end });
                    open = None;
                }
                _ => {}
            }
        }
        samples
    }

    /// Whether a sign at this offset counts.
    pub fn counts(&self, offset: usize) -> bool {
        let lexeme = self.tape.lexeme(self.tape.token_at(offset as u32));
        !matches!(lexeme, Lexeme::Script | Lexeme::RawText | Lexeme::Comment)
            && !surrounds(self.samples.get_or_init(|| self.find_samples()), offset as u32)
    }

    /// Whether a stretch starts where signs do not count, and takes in the end of a sample of code.
    pub(super) fn leaves_sample(&self, start: usize, end: usize) -> bool {
        let find = || {
            let is_sample = |word: &str| SAMPLES.iter().any(|it| it.eq_ignore_ascii_case(word));
            let end_tags = self.text.match_indices("</").map(|(at, _)| at);
            end_tags.filter(|at| is_sample(first_word(&self.text[at + 2..]))).collect()
        };
        !self.counts(start) && {
            let ends = self.sample_ends.get_or_init(find);
            ends.get(ends.partition_point(|&at| at < start)).is_some_and(|&at| at < end)
        }
    }

    /// Whether the text from any `mark` that starts a word is a sign.
    pub fn has_sign(&self, mark: u8, is_sign: impl Fn(&str) -> bool) -> bool {
        let bytes = self.text.as_bytes();
        memchr::memchr_iter(mark, bytes).any(|at| {
            probe::step();
            let starts_word = bytes[..at].last().is_none_or(|&it| it != mark && !is_in_word(it));
            starts_word && is_sign(&self.text[at..]) && self.counts(at)
        })
    }

    /// No component starts as a page does.
    pub(super) fn is_whole_page(&self) -> bool {
        let is_opening =
            |&it: &u32| matches!(self.tape.lexeme(it), Lexeme::StartTag | Lexeme::Doctype);
        let first = (0..self.tape.newest()).find(is_opening);
        let is_outer =
            |name: &str| ["html", "head", "body"].iter().any(|it| it.eq_ignore_ascii_case(name));
        first.is_some_and(|it| self.tape.lexeme(it) == Lexeme::Doctype)
            || self.tags().next().is_some_and(|(_, name)| is_outer(name))
    }

    fn has_attribute(&self, is_sign: impl Fn(&str, &str) -> bool) -> bool {
        let mut attributes = self.tape.written_attributes().iter();
        attributes.any(|it| {
            is_sign(it.name.of(self.text), it.value.of(self.text))
                && self.counts(it.name.start as usize)
        })
    }
}

/// `pieces` are those that their delimiters show.
pub(super) fn dialect(markup: &Markup<'_>, pieces: &[Piece]) -> Option<Dialect> {
    if markup.has_sign(b'@', |rest| BLADE.iter().any(|sign| rest.starts_with(sign))) {
        return Some(Dialect::Blade);
    }
    let text = markup.text;
    let in_markup = pieces.iter().filter(|it| !it.is_enclosed);
    // A page that shows PHP or ERB has to escape its `<`, so these count in a sample too.
    let mut signs = in_markup
        .filter(|it| it.span.of(text).starts_with('<') || markup.counts(it.span.start as usize));
    let of_server = signs.clone().find_map(|piece| of_piece(piece.span.of(text)));
    match of_server {
        Some(Dialect::Jinja) => {
            let has_front_matter = pieces[0].span.of(text).starts_with("---");
            let by_tag = signs.find_map(|piece| of_tag(piece, text));
            by_tag.or(has_front_matter.then_some(Dialect::Liquid)).or(of_server)
        }
        // A part of a page is never served as it is, so there a sign in a script counts too.
        None if !markup.is_whole_page() => of_component(markup).or_else(|| {
            let mut enclosed = pieces.iter().filter(|it| it.is_enclosed);
            enclosed.find_map(|piece| of_piece(piece.span.of(text)))
        }),
        _ => of_server,
    }
}

fn of_piece(piece: &str) -> Option<Dialect> {
    let code = piece.get(2..)?.trim_start_matches(['-', '+', '~']).trim_ascii_start();
    let starts_with_name = |it: &str| it.starts_with(|it: char| it.is_ascii_alphabetic());
    Some(match piece.as_bytes() {
        [b'<', b'?', ..] => Dialect::Php,
        [b'<', b'%', ..] => Dialect::Erb,
        [b'{', b'%', ..] if starts_with_name(code) => Dialect::Jinja,
        [b'{', b'{', b'-', b'-', b' ', ..] => Dialect::Blade,
        [b'{', b'{', b'!', b'-' | b' ', ..] | [b'{', b'{', b'~', ..] => Dialect::Handlebars,
        [b'{', b'{', ..] if code.starts_with(['#', '>', '^']) => Dialect::Handlebars,
        [b'{', b'{', ..] if is_go(code) => Dialect::Go,
        _ => return None,
    })
}

fn is_go(code: &str) -> bool {
    let (keyword, rest) = code.split_at(first_word(code).len());
    match keyword {
        "" => {
            code.starts_with("/*")
                || matches!(code.as_bytes(), [b'.', b'A'..=b'z' | b' ' | b'}', ..])
        }
        "define" | "template" | "block" => rest.starts_with(" \""),
        "if" | "range" | "with" | "partial" | "partialCached" => {
            [" .", " $", "(."].iter().any(|sign| rest.contains(sign))
        }
        _ => false,
    }
}

fn of_tag(piece: &Piece, text: &str) -> Option<Dialect> {
    let written = piece.span.of(text);
    if written.contains("block.super") {
        return Some(Dialect::Django);
    }
    let keyword = piece.keyword(text);
    let found = TAGS.iter().find(|(_, tags)| written.starts_with("{%") && tags.contains(&keyword));
    found.map(|&(dialect, _)| dialect)
}

fn of_component(markup: &Markup<'_>) -> Option<Dialect> {
    if is_svelte(markup) {
        Some(Dialect::Svelte)
    } else if is_vue(markup) {
        Some(Dialect::Vue)
    } else {
        is_angular(markup).then_some(Dialect::Angular)
    }
}

fn is_svelte(markup: &Markup<'_>) -> bool {
    const BLOCKS: [&str; 7] =
        ["{#if", "{#each", "{#await", "{#key", "{#snippet", "{@html", "{@render"];
    let opens_block = |text: &str| {
        let mut rests = BLOCKS.iter().filter_map(|sign| text.strip_prefix(sign));
        rests.any(|rest| rest.starts_with(|it: char| it.is_ascii_whitespace()))
    };
    let is_handler = |name: &str| name.starts_with("on") || name.starts_with("bind:");
    markup.has_sign(b'{', opens_block)
        || markup.has_attribute(|name, value| {
            name.contains(':') && is_handler(name) && value.starts_with('{')
        })
        || markup.tags().any(|(_, name)| name.starts_with("svelte:"))
}

fn is_vue(markup: &Markup<'_>) -> bool {
    const DIRECTIVES: [&str; 6] = ["v-if", "v-for", "v-model", "v-show", "v-bind", "v-on"];
    let is_block = |(_, name): (u32, &str)| matches!(name, "template" | "script");
    let is_single_file = markup.tags().next().is_some_and(is_block)
        && markup.tags().any(|(_, name)| name == "template")
        && ["<script setup", " setup>", "export default"].iter().any(|it| markup.text.contains(it));
    is_single_file
        || markup
            .has_attribute(|name, _| DIRECTIVES.contains(&name.split(':').next().unwrap_or(name)))
}

fn is_angular(markup: &Markup<'_>) -> bool {
    const TAGS: [&str; 4] = ["ng-container", "ng-template", "ng-content", "router-outlet"];
    let is_binding = |name: &str, value: &str| match name.as_bytes() {
        [b'*', b'n', b'g', ..] | [b'*', b'm', b'a', b't', ..] | [b'*', b'c', b'd', b'k', ..] => {
            true
        }
        // A reference to an element. In Vue it names a slot, whose capitals count too.
        [b'#', b'a'..=b'z', ..] => !name.bytes().skip(1).all(|it| it.is_ascii_hexdigit()),
        [b'[', b'(' | b'a'..=b'z', .., b']'] | [b'(', b'a'..=b'z', .., b')'] => !value.is_empty(),
        _ => is_angular_attribute(name),
    };
    let opens_block = |rest: &str| {
        let (name, rest) = rest[1..].split_at(first_word(&rest[1..]).len());
        let line = rest.as_bytes().split(|&it| it == b'@').next().unwrap_or_default();
        ["if", "for", "switch", "defer"].contains(&name)
            && line.trim_ascii_start().starts_with(b"(")
            && (line.windows(3).any(|it| it == b") {") || line.windows(2).any(|it| it == b"){"))
    };
    markup.has_attribute(is_binding)
        || markup.tags().any(|(_, name)| TAGS.contains(&name))
        || markup.has_sign(b'@', opens_block)
}
