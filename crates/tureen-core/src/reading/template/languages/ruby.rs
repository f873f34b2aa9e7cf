//! As much of Ruby as tells which blocks a piece of ERB opens and closes. Braces count too, which
//! serves for the JavaScript of EJS.

use crate::probe;
use crate::reading::template::lexer::{
    Lexer, after, first_word, interpolated_end, is_in_word, string_end,
};
use crate::reading::template::nesting::{Block, Step};

pub(super) struct Code {
    pub ends_in_comment: bool,
}

struct Reader<'l, 't> {
    lexer: &'l mut Lexer<'t>,
    code: &'t str,
    /// Whether a value has just ended, so that an `if` is a modifier and a `/` divides.
    follows_value: bool,
    /// Whether this line starts a loop, whose `do` opens no block of its own.
    is_in_loop_head: bool,
    /// Whether it reads like `if (a) {` or `} else {`, where only the braces make blocks.
    is_javascript: bool,
}

/// Notes the blocks of the newest piece.
pub(super) fn read<'t>(lexer: &mut Lexer<'t>, code: &'t str) -> Code {
    let is_javascript = code.contains(") {") && (code.contains("if (") || code.contains("for ("))
        || ["){", "else {", "else{", "function", "switch (", "while (", ") {\n"]
            .iter()
            .any(|sign| code.contains(sign) && code.trim_ascii_end().ends_with(['{', '}']));
    lexer.has_guessed |= is_javascript;
    let mut reader =
        Reader { lexer, code, follows_value: false, is_in_loop_head: false, is_javascript };
    let mut at = 0;
    while at < code.len() {
        probe::step();
        if code.as_bytes()[at] == b'#' && !code[at..].contains('\n') {
            return Code { ends_in_comment: true };
        }
        let Some(next) = reader.token(at) else {
            reader.lexer.has_guessed = true;
            break;
        };
        at = next;
    }
    Code { ends_in_comment: false }
}

impl Reader<'_, '_> {
    /// Gives the end of the token, or `None` if it has none in this piece.
    fn token(&mut self, at: usize) -> Option<usize> {
        let bytes = self.code.as_bytes();
        let followed_value = std::mem::replace(&mut self.follows_value, true);
        // `split /,/` passes a pattern, and `a / b` divides.
        let starts_value = !followed_value
            || bytes[at - 1] == b' ' && bytes.get(at + 1).is_some_and(|&next| next != b' ');
        match bytes[at..] {
            [b'\'', ..] => string_end(bytes, at),
            [b'"' | b'`', ..] => interpolated_end(bytes, at),
            [b'/', ..] if starts_value => string_end(bytes, at),
            [b'%', b'w' | b'W' | b'i' | b'q' | b'Q' | b'r', b'(' | b'[' | b'{', ..] => {
                bracketed_end(bytes, at + 2)
            }
            [b'%', b'(' | b'[' | b'{', ..] if starts_value => bracketed_end(bytes, at + 1),
            // The start of a here-document.
            [b'<', b'<', b'~' | b'-' | b'A'..=b'Z', ..] => None,
            [b'=', b'b', b'e', b'g', b'i', b'n', ..] => None,
            [b'\\', _, ..] => {
                self.follows_value = followed_value;
                Some(self.code.ceil_char_boundary(at + 2))
            }
            [byte, ..] if is_in_word(byte) => Some(self.word(at, followed_value)),
            [b'#' | b'\n' | b';', ..] => {
                (self.follows_value, self.is_in_loop_head) = (false, false);
                if bytes[at] == b'#' { after(bytes, at, b"\n") } else { Some(at + 1) }
            }
            _ => {
                self.sign(bytes[at], followed_value);
                Some(at + 1)
            }
        }
    }

    fn sign(&mut self, byte: u8, followed_value: bool) {
        match byte {
            b'{' => self.lexer.step(Step::Open(Block::known("}"))),
            b'}' => self.lexer.step(Step::Close(Block::known("}"))),
            _ => {}
        }
        self.follows_value = match byte {
            b' ' | b'\t' | b'\r' => followed_value,
            _ => b")]}".contains(&byte),
        };
    }

    fn word(&mut self, at: usize, followed_value: bool) -> usize {
        let word = first_word(&self.code[at..]);
        let (before, rest) = (&self.code[..at], &self.code[at + word.len()..]);
        let has_mark = rest.starts_with(['?', '!']);
        // `a.end`, `:end`, `@end`, `end: 1` and `end?` are names.
        let is_name = before.ends_with(['.', ':', '@', '$']) || rest.starts_with(':') || has_mark;
        let step = match word {
            _ if is_name || self.is_javascript => None,
            "if" | "unless" | "while" | "until" | "rescue" if followed_value => {
                self.follows_value = false;
                None
            }
            "while" | "until" | "for" => {
                self.is_in_loop_head = true;
                Some(Step::Open(Block::known("end")))
            }
            "do" if self.is_in_loop_head => None,
            "if" | "unless" | "case" | "begin" | "def" | "class" | "module" | "do" => {
                Some(Step::Open(Block::known("end")))
            }
            "else" | "elsif" | "when" | "rescue" | "ensure" => Some(Step::Branch),
            "end" => Some(Step::Close(Block::known("end"))),
            "then" | "and" | "or" | "not" => {
                self.follows_value = false;
                None
            }
            _ => None,
        };
        if let Some(step) = step {
            self.follows_value = word == "end";
            self.lexer.step(step);
        }
        at + word.len() + usize::from(has_mark)
    }
}

/// The end of a literal such as `%w(a b)`, given its opening bracket.
fn bracketed_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (opener, mut depth) = (bytes[start], 0usize);
    let closer = if opener == b'(' { b')' } else { opener + 2 };
    let length = bytes[start..].iter().position(|&byte| {
        depth = depth + usize::from(byte == opener) - usize::from(byte == closer);
        depth == 0
    })?;
    Some(start + length + 1)
}
