//! Writing a [run](super::marks) as Markdown.

use std::ops::Range;

use super::emphasis::{Emphases, Spelling};
use super::escape::{Escapes, next_special};
use super::marks::{Mark, Style, TARGET_END, after_mark};

/// The kind of block that a run is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Paragraph,
    Heading,
    Cell,
}

/// Appends the Markdown for `run`. `emphases` only lends its memory.
pub(super) fn write_run(run: &str, context: Context, emphases: &mut Emphases, output: &mut String) {
    let start = output.len();
    emphases.clear();
    let (escapes, plain_from) = (Escapes::new(run), start);
    Writer { run, context, escapes, emphases, output, plain_from, link: None, image: None }.write();
    match context {
        // A table is cut into cells before anything else is read, so this holds even in code.
        Context::Cell if output[start..].contains('|') => {
            let cell = output.split_off(start);
            output.push_str(&cell.replace('|', "\\|"));
        }
        // A heading may be closed by `#`, which is then no part of it.
        Context::Heading if output.ends_with('#') => {
            let before = output[start..].trim_end_matches('#');
            if before.is_empty() || before.ends_with(' ') {
                output.insert(start + before.len(), '\\');
            }
        }
        _ => {}
    }
}

struct Writer<'w> {
    run: &'w str,
    context: Context,
    escapes: Escapes<'w>,
    emphases: &'w mut Emphases,
    output: &'w mut String,
    /// From here on, the output is the page's own characters.
    plain_from: usize,
    /// The targets of the link and the image that are open.
    link: Option<&'w str>,
    image: Option<&'w str>,
}

impl Writer<'_> {
    /// Each step here writes something and returns the offset at which the run goes on.
    fn write(&mut self) {
        let bytes = self.run.as_bytes();
        let mut at = self.start_line(0);
        while let Some(special) = next_special(bytes, at) {
            self.output.push_str(&self.run[at..special]);
            at = match Mark::of(bytes[special]) {
                Some(mark) => self.mark(mark, special),
                None if bytes[special] == b'\n' => self.line_break(special),
                None => self.token(special),
            };
        }
        self.output.push_str(&self.run[at..]);
    }

    fn is_in_brackets(&self) -> bool {
        self.link.is_some() || self.image.is_some()
    }

    fn start_line(&mut self, at: usize) -> usize {
        let marker = (self.context == Context::Paragraph).then(|| self.escapes.block_marker(at));
        let Some(marker) = marker.flatten() else { return at };
        self.output.push_str(&self.run[at..marker.start]);
        self.escaped(marker)
    }

    fn line_break(&mut self, at: usize) -> usize {
        self.output.push_str(match self.context {
            Context::Paragraph => "  \n",
            Context::Heading => " ",
            Context::Cell => "<br>",
        });
        self.plain_from = self.output.len();
        self.start_line(at + 1)
    }

    fn token(&mut self, at: usize) -> usize {
        let token = self.escapes.token_at(at);
        if self.escapes.is_markup(token.clone(), self.is_in_brackets()) {
            return self.escaped(token);
        }
        self.output.push_str(&self.run[token.clone()]);
        token.end
    }

    fn escaped(&mut self, token: Range<usize>) -> usize {
        self.keep_address_from_linking();
        self.output.extend(self.run[token.clone()].chars().flat_map(|it| ['\\', it]));
        self.plain_from = self.output.len();
        token.end
    }

    /// GitHub makes a link of a bare address, which takes in all up to the next space, with any
    /// backslash or markup. So an address that runs into one of those must not be seen as such.
    fn keep_address_from_linking(&mut self) {
        if self.is_in_brackets() {
            return;
        }
        let plain = &self.output.as_bytes()[self.plain_from..];
        let word = &plain[plain.iter().rposition(|&it| it == b' ').map_or(0, |it| it + 1)..];
        let is_sign = |at: usize| match word[at] {
            b':' => word[at..].starts_with(b"://"),
            b'.' => word[..at].ends_with(b"www"),
            _ => false,
        };
        if (0..word.len()).any(is_sign) {
            let word = self.output.split_off(self.output.len() - word.len());
            self.output.push_str(&word.replace("://", "\\://").replace("www.", "www\\."));
        }
    }

    fn mark(&mut self, mark: Mark, at: usize) -> usize {
        // A bare address leaves out the delimiters and the full stop at the end of its word.
        let ends_word = || {
            let is_left_out = |it: &u8| {
                b".,:!?".contains(it)
                    || matches!(Mark::of(*it), Some(Mark::Close(it)) if it.is_delimited())
            };
            matches!(self.run.bytes().skip(at).take(8).find(|it| !is_left_out(it)), Some(b' '))
                || self.run.len() - at < 8 && self.run[at..].bytes().all(|it| is_left_out(&it))
        };
        if self.output.len() > self.plain_from && !self.is_in_brackets() && !ends_word() {
            self.keep_address_from_linking();
        }
        let next = match mark {
            Mark::Open(Style::Link) => self.open_link(at),
            Mark::Open(Style::Image) => {
                let target = after_mark(self.run, at, TARGET_END);
                self.image = Some(target);
                let text = at + target.len() + 2;
                // `![^` would start a footnote.
                self.output.push_str(if self.run[text..].starts_with('^') { "![\\" } else { "![" });
                text
            }
            Mark::Close(style @ (Style::Link | Style::Image)) => {
                let target =
                    if style == Style::Link { self.link.take() } else { self.image.take() };
                self.output.push_str("](");
                self.output.push_str(target.unwrap_or_default());
                self.output.push(')');
                at + 1
            }
            Mark::Open(Style::Code) => self.code(at),
            Mark::Open(Style::Math) => {
                let tex = after_mark(self.run, at, Style::Math.close());
                self.output.extend(["$", tex, "$"]);
                at + tex.len() + 2
            }
            Mark::Open(style) | Mark::Close(style) => {
                self.delimiter(style, mark == Mark::Open(style));
                at + 1
            }
        };
        self.plain_from = self.output.len();
        next
    }

    fn delimiter(&mut self, style: Style, is_open: bool) {
        let spelling =
            if style.is_delimited() { self.emphases.next(self.run) } else { Spelling::Html };
        let (length, tag) = match style {
            Style::Emphasis => (1, "em"),
            Style::Strong => (2, "strong"),
            Style::Strike => (2, "del"),
            Style::Subscript => (0, "sub"),
            _ => (0, "sup"),
        };
        match spelling {
            Spelling::Asterisk => self.output.push_str(&"**"[..length]),
            Spelling::Underscore => self.output.push_str(&"__"[..length]),
            Spelling::Tilde => self.output.push_str("~~"),
            Spelling::Html => self.output.extend([if is_open { "<" } else { "</" }, tag, ">"]),
        }
    }

    fn open_link(&mut self, at: usize) -> usize {
        let target = after_mark(self.run, at, TARGET_END);
        let text = at + target.len() + 2;
        let after_text = self.run[text..].strip_prefix(target);
        if after_text.is_some_and(|it| it.starts_with(Style::Link.close()))
            && can_stand_alone(target)
        {
            self.output.extend(["<", target, ">"]);
            return text + target.len() + 1;
        }
        if self.run[..at].ends_with('!') {
            self.output.insert(self.output.len() - 1, '\\');
        }
        self.output.push_str(if self.run[text..].starts_with('^') { "[\\" } else { "[" });
        self.link = Some(target);
        text
    }

    fn code(&mut self, at: usize) -> usize {
        let code = after_mark(self.run, at, Style::Code.close());
        // At the start of a paragraph, ``[`a]: b`](c)`` would define a reference.
        if self.link.is_some() && code.contains("]:") {
            let escape = |it: char| it.is_ascii_punctuation().then_some('\\').filter(|_| it != '|');
            self.output.push_str("<code>");
            self.output.extend(code.chars().flat_map(|it| escape(it).into_iter().chain([it])));
            self.output.push_str("</code>");
            return at + code.len() + 2;
        }
        let fence = "`".repeat(longest_row_of_backticks(code) + 1);
        // A renderer takes one space from each end if both have one.
        let has_spaces =
            code.starts_with(' ') && code.ends_with(' ') && code.contains(|it| it != ' ');
        let padding =
            if has_spaces || code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        self.output.extend([&fence, padding, code, padding, &fence]);
        at + code.len() + 2
    }
}

/// Whether `<target>` is a link whose text is just that. Some renderers decode what they show.
fn can_stand_alone(target: &str) -> bool {
    (target.starts_with("https://") || target.starts_with("http://"))
        && !target.contains([' ', '%', '\\', '&', '|'])
        && !target.contains("xn--")
}

pub(super) fn longest_row_of_backticks(text: &str) -> usize {
    if !text.contains('`') {
        return 0;
    }
    text.split(|it| it != '`').map(str::len).max().unwrap_or(0)
}
