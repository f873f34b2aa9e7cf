//! Everything that starts with `<` and is no tag: comments, doctypes, CDATA sections and
//! processing instructions. [`read`] finds where one ends; the rest take one apart.

use memchr::{memchr, memchr_iter};

use super::Lexeme;

pub(crate) const CDATA_START: &str = "<![CDATA[";
pub(super) const CDATA_END: &str = "]]>";
const COMMENT_START: &str = "<!--";

/// The kind and length of the token that `rest` starts with.
pub(crate) fn read(rest: &[u8], allows_cdata: bool, legacy_comments: bool) -> (Lexeme, usize) {
    if rest.starts_with(COMMENT_START.as_bytes()) {
        return read_comment(rest, legacy_comments);
    }
    if allows_cdata && rest.starts_with(CDATA_START.as_bytes()) {
        let end = memchr::memmem::find(rest, CDATA_END.as_bytes());
        return (Lexeme::Cdata, end.map_or(rest.len(), |at| at + CDATA_END.len()));
    }
    let close = memchr(b'>', rest);
    let lexeme = match rest {
        [_, b'/', b'>', ..] => Lexeme::Unfinished,
        [_, b'?', ..] => match target(rest) {
            Target::Valid(_) if close.is_some() => Lexeme::Instruction,
            Target::Valid(_) | Target::EndOfInput => Lexeme::Unfinished,
            Target::Invalid(_) => Lexeme::BogusComment,
        },
        _ if rest.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype")) => {
            Lexeme::Doctype
        }
        _ => Lexeme::BogusComment,
    };
    (lexeme, close.map_or(rest.len(), |at| at + 1))
}

fn read_comment(rest: &[u8], legacy: bool) -> (Lexeme, usize) {
    let inside = &rest[COMMENT_START.len()..];
    for close in memchr_iter(b'>', inside) {
        let before = &inside[..close];
        let lexeme = match before {
            [] | [b'-'] | [.., b'-', b'-'] | [.., b'-', b'-', b'!'] => Lexeme::Comment,
            [.., b'-'] if legacy => Lexeme::LegacyComment,
            _ if legacy && before.trim_ascii_end().ends_with(b"--") => Lexeme::LegacyComment,
            _ => continue,
        };
        return (lexeme, COMMENT_START.len() + close + 1);
    }
    (Lexeme::Comment, rest.len())
}

/// A comment's data, not yet decoded, and the parse error in how it ends.
pub(crate) fn comment_data(lexeme: Lexeme, written: &str) -> (&str, Option<&'static str>) {
    if lexeme == Lexeme::BogusComment {
        let inside = &written[if written.starts_with("<?") { 1 } else { 2 }..];
        return (inside.strip_suffix('>').unwrap_or(inside), None);
    }
    let inside = &written[COMMENT_START.len()..];
    if lexeme == Lexeme::LegacyComment {
        let data = inside[..inside.len() - 1].trim_ascii_end();
        return (data.strip_suffix("--").unwrap_or(&data[..data.len() - 1]), None);
    }
    if let Some(data) = inside.strip_suffix("-->") {
        (data, None)
    } else if let Some(data) = inside.strip_suffix("--!>") {
        (data, Some("incorrectly-closed-comment"))
    } else if inside == ">" || inside == "->" {
        ("", Some("abrupt-closing-of-empty-comment"))
    } else {
        let unfinished_end = ["--!", "--", "-"].iter().find_map(|end| inside.strip_suffix(end));
        (unfinished_end.unwrap_or(inside), Some("eof-in-comment"))
    }
}

pub(super) enum Target {
    /// Holds the position at which the target ends.
    Valid(usize),
    /// Holds the parse error.
    Invalid(&'static str),
    EndOfInput,
}

/// The processing instruction open and target states, for input that starts with `<?`.
pub(super) fn target(rest: &[u8]) -> Target {
    let in_target = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let end = 2 + rest[2..].iter().take_while(in_target).count();
    let target = &rest[2..end];
    if rest.get(2).is_some_and(|&first| !first.is_ascii_alphabetic() && first != b'_') {
        return Target::Invalid("invalid-first-character-of-processing-instruction-target");
    }
    match rest.get(end) {
        None => Target::EndOfInput,
        Some(next) if !next.is_ascii_whitespace() && !matches!(next, b'?' | b'>') => {
            Target::Invalid("invalid-processing-instruction-target")
        }
        _ if target.eq_ignore_ascii_case(b"xml")
            || target.eq_ignore_ascii_case(b"xml-stylesheet") =>
        {
            Target::Invalid("disallowed-processing-instruction-target")
        }
        _ => Target::Valid(end),
    }
}

/// A processing instruction's target, and its data, not yet decoded.
pub(crate) fn instruction_parts(written: &str) -> (&str, &str) {
    let Target::Valid(end) = target(written.as_bytes()) else { return ("", "") };
    let data = written[end..written.len() - 1].trim_ascii_start();
    (&written[2..end], data.strip_suffix('?').unwrap_or(data))
}
