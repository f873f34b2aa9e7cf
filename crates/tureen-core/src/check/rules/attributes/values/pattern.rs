//! The `pattern` of an input: a regular expression of JavaScript, under its `v` flag.
//!
//! Names of groups and of Unicode properties are not looked up, and back references not counted.
//!
//! <https://tc39.es/ecma262/#sec-patterns>

use std::str::Chars;

use super::super::INVALID_PATTERN;
use super::numbers::is_digits;
use super::{Flaw, Verdict, require};

pub fn regular_expression(value: &str) -> Verdict {
    Reader(value.chars()).whole().map_err(|flaw| flaw.of(INVALID_PATTERN))
}

struct Reader<'v>(Chars<'v>);

/// What an escape or a member of a class stands for.
#[derive(Clone, Copy, PartialEq)]
enum Atom {
    Character(u32),
    Set,
    /// A place between characters: `\b`.
    Boundary,
}

impl<'v> Reader<'v> {
    fn skip(&mut self, text: &str) -> bool {
        let rest = self.0.as_str().strip_prefix(text);
        rest.map(|rest| self.0 = rest.chars()).is_some()
    }

    /// The text before the next `end`, which is passed over too.
    fn until(&mut self, end: char) -> Verdict<&'v str> {
        let split = self.0.as_str().split_once(end);
        let (before, rest) = split.ok_or_else(|| Flaw::new(format!("a {end} is missing")))?;
        self.0 = rest.chars();
        Ok(before)
    }

    fn whole(&mut self) -> Verdict {
        // For each open group, whether it can be repeated. One that only looks around cannot.
        let (mut groups, mut can_repeat) = (Vec::new(), false);
        while let Some(character) = self.0.next() {
            can_repeat = match character {
                '*' | '+' | '?' | '{' => {
                    require(can_repeat, || format!("{character} has nothing to repeat"))?;
                    if character == '{' {
                        self.counts()?;
                    }
                    self.skip("?");
                    false
                }
                '(' => {
                    groups.push(self.group_opening()?);
                    false
                }
                ')' => groups.pop().ok_or_else(|| Flaw::new("a ) closes no group"))?,
                '[' => self.class().map(|()| true)?,
                ']' | '}' => return Err(unescaped(character, "")),
                '\\' => self.escape(false)? != Atom::Boundary,
                _ => !matches!(character, '|' | '^' | '$'),
            };
        }
        require(groups.is_empty(), || "a ) is missing")
    }

    fn counts(&mut self) -> Verdict {
        let counts = self.until('}')?;
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let number = |digits: &str| digits.parse().unwrap_or(u64::MAX);
        let is_valid = is_digits(least) && (most.is_empty() || is_digits(most));
        require(
            is_valid && number(least) <= number(most),
            || "expected counts such as {2} or {2,5}",
        )
    }

    fn group_opening(&mut self) -> Verdict<bool> {
        if ["?=", "?!", "?<=", "?<!"].iter().any(|opening| self.skip(opening)) {
            return Ok(false);
        }
        if self.skip("?<") {
            require(!self.until('>')?.is_empty(), || "a group's name cannot be empty")?;
        } else if self.skip("?") {
            let flags = self.until(':').ok().filter(|it| it.chars().all(|it| "ims-".contains(it)));
            require(flags.is_some(), || "JavaScript has no such kind of group")?;
        }
        Ok(true)
    }

    fn class(&mut self) -> Verdict {
        let (mut depth, mut previous) = (1usize, None);
        self.skip("^");
        while depth > 0 {
            previous = if self.skip("]") {
                depth -= 1;
                Some(Atom::Set)
            } else if self.skip("[") {
                depth += 1;
                self.skip("^");
                None
            } else if previous.is_some() && (self.skip("--") || self.skip("&&")) {
                require(!self.0.as_str().starts_with(']'), || "an operator ends the class")?;
                None
            } else if self.skip("-") {
                self.end_of_range(previous)?;
                None
            } else {
                Some(self.member()?)
            };
        }
        Ok(())
    }

    fn end_of_range(&mut self, start: Option<Atom>) -> Verdict {
        let end = (!self.0.as_str().starts_with(']')).then(|| self.member()).transpose()?;
        match (start, end) {
            (Some(Atom::Character(start)), Some(Atom::Character(end))) => {
                require(start <= end, || "a range runs backwards")
            }
            _ => Err(unescaped('-', " in a class")),
        }
    }

    fn member(&mut self) -> Verdict<Atom> {
        match self.0.next().ok_or_else(|| Flaw::new("a ] is missing"))? {
            '\\' => self.escape(true),
            it if "()[{}/|-".contains(it) => Err(unescaped(it, " in a class")),
            it if "&!#$%*+,.:;<=>?@^`~".contains(it) && self.0.as_str().starts_with(it) => {
                Err(unescaped(it, " where a class has it twice"))
            }
            it => Ok(Atom::Character(it.into())),
        }
    }

    fn escape(&mut self, is_in_class: bool) -> Verdict<Atom> {
        let letter = self.0.next().ok_or_else(|| Flaw::new("a backslash ends the pattern"))?;
        let code = match (letter, is_in_class) {
            ('d' | 'D' | 's' | 'S' | 'w' | 'W', _) | ('1'..='9', false) => return Ok(Atom::Set),
            ('b' | 'B', false) => return Ok(Atom::Boundary),
            ('p' | 'P', _) | ('q', true) if self.skip("{") => {
                return self.until('}').map(|_| Atom::Set);
            }
            ('k', false) if self.skip("<") => return self.until('>').map(|_| Atom::Set),
            ('u', _) if self.skip("{") => u32::from_str_radix(self.until('}')?, 16).ok(),
            ('u', _) => self.hex(4),
            ('x', _) => self.hex(2),
            ('c', _) => {
                self.0.next().filter(char::is_ascii_alphabetic).map(|it| u32::from(it) % 32)
            }
            ('0', _) => Some(0),
            ('b' | 't' | 'n' | 'v' | 'f' | 'r', _) => "btnvfr".find(letter).map(|at| at as u32 + 8),
            _ if "^$\\.*+?()[]{}|/".contains(letter) => Some(letter.into()),
            (_, true) if "&-!#%,:;<=>@`~".contains(letter) => Some(letter.into()),
            _ => None,
        };
        let unknown = || Flaw::new(format!("\\{} is no escape here", letter.escape_debug()));
        code.map(Atom::Character).ok_or_else(unknown)
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        (0..length).try_fold(0, |code, _| Some(code * 16 + self.0.next()?.to_digit(16)?))
    }
}

fn unescaped(character: char, place: &str) -> Flaw {
    Flaw::new(format!("{character} needs a backslash{place}"))
        .help("a browser ignores a pattern that it cannot compile, and takes any text")
}
