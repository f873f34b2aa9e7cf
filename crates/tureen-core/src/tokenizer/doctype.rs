//! The DOCTYPE states. A doctype ends at the first `>` in every one of them, so they are only
//! needed to take it apart.

/// A doctype's parts as written. `None` is the standard's "missing".
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct DoctypeFields<'t> {
    pub name: Option<&'t str>,
    pub public_id: Option<&'t str>,
    pub system_id: Option<&'t str>,
    pub force_quirks: bool,
}

/// The error codes for one kind of identifier.
struct Identifier {
    missing_space: &'static str,
    missing: &'static str,
    missing_quote: &'static str,
    abrupt: &'static str,
}

const PUBLIC: Identifier = Identifier {
    missing_space: "missing-whitespace-after-doctype-public-keyword",
    missing: "missing-doctype-public-identifier",
    missing_quote: "missing-quote-before-doctype-public-identifier",
    abrupt: "abrupt-doctype-public-identifier",
};
const SYSTEM: Identifier = Identifier {
    missing_space: "missing-whitespace-after-doctype-system-keyword",
    missing: "missing-doctype-system-identifier",
    missing_quote: "missing-quote-before-doctype-system-identifier",
    abrupt: "abrupt-doctype-system-identifier",
};
const SYSTEM_AFTER_PUBLIC: Identifier = Identifier {
    missing_space: "missing-whitespace-between-doctype-public-and-system-identifiers",
    ..SYSTEM
};
const END_OF_INPUT: &str = "eof-in-doctype";

impl<'t> DoctypeFields<'t> {
    pub fn read(written: &'t str, report: &mut dyn FnMut(&'static str)) -> DoctypeFields<'t> {
        let inside = &written["<!doctype".len()..];
        let rest = inside.strip_suffix('>').unwrap_or(inside);
        let mut reader = Reader { rest, closed: rest.len() < inside.len(), report };
        let mut fields = DoctypeFields::default();
        if let Err(code) = reader.read_into(&mut fields) {
            (reader.report)(code);
            fields.force_quirks = true;
        }
        fields
    }

    pub fn is_html(&self) -> bool {
        self.name.is_some_and(|name| name.eq_ignore_ascii_case("html"))
    }
}

/// Errors that force quirks mode end the reading, and are returned. The others are reported.
struct Reader<'t, 'r> {
    rest: &'t str,
    /// Whether a `>` follows `rest`, and not the end of the input.
    closed: bool,
    report: &'r mut dyn FnMut(&'static str),
}

impl<'t> Reader<'t, '_> {
    fn read_into(&mut self, fields: &mut DoctypeFields<'t>) -> Result<(), &'static str> {
        if !self.skip_space() && !self.rest.is_empty() {
            (self.report)("missing-whitespace-before-doctype-name");
        }
        if self.rest.is_empty() {
            return Err(self.cut_short("missing-doctype-name"));
        }
        let end = self.rest.find(|c: char| c.is_ascii_whitespace()).unwrap_or(self.rest.len());
        fields.name = Some(&self.rest[..end]);
        self.rest = self.rest[end..].trim_ascii_start();

        if self.keyword("public") {
            self.identifier(&PUBLIC, &mut fields.public_id)?;
            if !self.rest.trim_ascii_start().is_empty() {
                self.identifier(&SYSTEM_AFTER_PUBLIC, &mut fields.system_id)?;
            }
        } else if self.keyword("system") {
            self.identifier(&SYSTEM, &mut fields.system_id)?;
        } else if !self.rest.is_empty() {
            return Err("invalid-character-sequence-after-doctype-name");
        }

        self.skip_space();
        if !self.rest.is_empty() {
            (self.report)("unexpected-character-after-doctype-system-identifier");
        } else if !self.closed {
            return Err(END_OF_INPUT);
        }
        Ok(())
    }

    fn identifier(
        &mut self,
        codes: &Identifier,
        field: &mut Option<&'t str>,
    ) -> Result<(), &'static str> {
        let spaced = self.skip_space();
        let quote = match self.rest.chars().next() {
            Some(quote @ ('"' | '\'')) => quote,
            Some(_) => return Err(codes.missing_quote),
            None => return Err(self.cut_short(codes.missing)),
        };
        if !spaced {
            (self.report)(codes.missing_space);
        }
        let inside = &self.rest[1..];
        let closed = inside.split_once(quote);
        *field = Some(closed.map_or(inside, |(identifier, _)| identifier));
        self.rest = closed.ok_or(self.cut_short(codes.abrupt))?.1;
        Ok(())
    }

    fn keyword(&mut self, word: &str) -> bool {
        let found = self.rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        if found {
            self.rest = &self.rest[word.len()..];
        }
        found
    }

    fn skip_space(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = self.rest.trim_ascii_start();
        self.rest.len() < before
    }

    fn cut_short(&self, code: &'static str) -> &'static str {
        if self.closed { code } else { END_OF_INPUT }
    }
}
