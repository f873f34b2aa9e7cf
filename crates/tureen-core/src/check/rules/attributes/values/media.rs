//! Media queries. Their grammar lets anything stand in brackets, for the sake of future features,
//! but such a query never matches. So a feature that CSS does not have is a flaw here.
//!
//! <https://drafts.csswg.org/mediaqueries-5/#mq-syntax>

use self::Takes::{Integer, Keyword, Length, Ratio, Resolution};
use super::super::INVALID_MEDIA_QUERY;
use super::words::is_among;
use super::{Flaw, Verdict, list, require};
use crate::check::intent::starts_with;
use crate::check::rules::near_miss::near_miss;
use crate::check::rules::wording::quote;
use crate::css::{Kind, Token, Tokens};

/// What a feature is compared with.
#[derive(Clone, Copy)]
enum Takes {
    Length,
    Ratio,
    Resolution,
    Integer,
    Keyword(&'static [&'static str]),
}

#[rustfmt::skip]
const FEATURES: &[(&[&str], Takes)] = &[
    (&["width", "height", "device-width", "device-height"], Length),
    (&["aspect-ratio", "device-aspect-ratio"], Ratio),
    (&["resolution"], Resolution),
    (&["color", "color-index", "grid", "monochrome", "horizontal-viewport-segments",
        "vertical-viewport-segments"], Integer),
    (&["orientation"], Keyword(&["portrait", "landscape"])),
    (&["prefers-color-scheme"], Keyword(&["light", "dark"])),
    (&["prefers-reduced-motion", "prefers-reduced-transparency", "prefers-reduced-data"],
        Keyword(&["no-preference", "reduce"])),
    (&["prefers-contrast"], Keyword(&["no-preference", "less", "more", "custom"])),
    (&["hover", "any-hover"], Keyword(&["none", "hover"])),
    (&["pointer", "any-pointer"], Keyword(&["none", "coarse", "fine"])),
    (&["color-gamut", "video-color-gamut"], Keyword(&["srgb", "p3", "rec2020"])),
    (&["dynamic-range", "video-dynamic-range"], Keyword(&["standard", "high"])),
    (&["display-mode"], Keyword(&["browser", "fullscreen", "minimal-ui", "picture-in-picture",
        "standalone", "window-controls-overlay"])),
    (&["environment-blending"], Keyword(&["opaque", "additive", "subtractive"])),
    (&["forced-colors"], Keyword(&["none", "active"])),
    (&["inverted-colors"], Keyword(&["none", "inverted"])),
    (&["nav-controls"], Keyword(&["none", "back"])),
    (&["overflow-block"], Keyword(&["none", "scroll", "paged"])),
    (&["overflow-inline"], Keyword(&["none", "scroll"])),
    (&["scan"], Keyword(&["interlace", "progressive"])),
    (&["scripting"], Keyword(&["none", "initial-only", "enabled"])),
    (&["update"], Keyword(&["none", "slow", "fast"])),
];

#[rustfmt::skip]
const LENGTH_UNITS: &[&str] = &[
    "px", "vw", "em", "rem", "vh", "cm", "mm", "q", "in", "pt", "pc", "ex", "rex", "ch", "rch", "cap",
    "rcap", "ic", "ric", "lh", "rlh", "vi", "vb", "vmin", "vmax", "svw", "svh", "svi", "svb",
    "svmin", "svmax", "lvw", "lvh", "lvi", "lvb", "lvmin", "lvmax", "dvw", "dvh", "dvi", "dvb",
    "dvmin", "dvmax", "cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax",
];

const MATH_FUNCTIONS: &[&str] =
    &["calc", "min", "max", "clamp", "round", "mod", "rem", "abs", "hypot"];
const TYPES: &[&str] = &["all", "screen", "print"];
const DEPRECATED_TYPES: &[&str] =
    &["aural", "braille", "embossed", "handheld", "projection", "speech", "tty", "tv"];

/// Brackets nest at most this deep, which bounds the recursion.
const DEEPEST: usize = 32;

pub fn queries(value: &str) -> Verdict {
    if is_among(value.trim_ascii(), TYPES) || value.trim_ascii().is_empty() {
        return Ok(());
    }
    Reader::new(value).queries().map_err(|flaw| flaw.of(INVALID_MEDIA_QUERY))
}

pub struct Reader<'v> {
    css: &'v str,
    next: Option<Token>,
    rest: Tokens<'v>,
    depth: usize,
}

/// What stands on one side of a comparison.
enum Operand<'v> {
    Word(&'v str),
    /// With its unit.
    Number(f64, &'v str),
    Ratio,
    Math,
}

impl<'v> Reader<'v> {
    pub fn new(css: &'v str) -> Reader<'v> {
        let mut rest = Tokens::new(css);
        Reader { css, next: rest.next_solid(), rest, depth: 0 }
    }

    fn kind(&self) -> Option<Kind> {
        self.next.as_ref().map(|token| token.kind)
    }

    fn text(&self) -> &'v str {
        self.next.as_ref().map_or("", |token| &self.css[token.span.clone()])
    }

    fn advance(&mut self) -> &'v str {
        let text = self.text();
        self.next = self.rest.next_solid();
        text
    }

    /// Passes over this word or symbol, if it comes next.
    fn skip(&mut self, text: &str) -> bool {
        self.text().eq_ignore_ascii_case(text) && !self.advance().is_empty()
    }

    fn expected(&self, what: &str) -> Flaw {
        Flaw::new(match self.text() {
            "" => format!("expected {what} at the end"),
            found => format!("expected {what}, and not \"{}\"", quote(found)),
        })
    }

    /// Tells whether more follows.
    pub fn comma_or_end(&mut self) -> Verdict<bool> {
        match self.next.is_none() {
            true => Ok(false),
            false if self.skip(",") => Ok(true),
            false => Err(self.expected("a comma")),
        }
    }

    fn queries(&mut self) -> Verdict {
        loop {
            self.query()?;
            if !self.comma_or_end()? {
                return Ok(());
            }
        }
    }

    pub fn is_at_condition(&self) -> bool {
        let is_bracket = |token: Token| token.kind == Kind::Symbol(b'(');
        self.text() == "("
            || self.text().eq_ignore_ascii_case("not")
                && self.rest.clone().next_solid().is_some_and(is_bracket)
    }

    fn query(&mut self) -> Verdict {
        if self.is_at_condition() {
            return self.condition(true);
        }
        _ = self.skip("not") || self.skip("only");
        let kind = self.text();
        require(!is_among(kind, DEPRECATED_TYPES), || {
            format!("\"{kind}\" is deprecated, and matches no device")
        })?;
        if !is_among(kind, TYPES) {
            let flaw = self.expected("all, screen, print or a condition in brackets");
            return Err(flaw.respelt(self.css, kind, near_miss(kind, TYPES.iter().copied())));
        }
        self.advance();
        if self.skip("and") { self.condition(false) } else { Ok(()) }
    }

    pub fn condition(&mut self, allows_or: bool) -> Verdict {
        if self.skip("not") {
            return self.in_brackets();
        }
        self.in_brackets()?;
        let joint = if allows_or && self.text().eq_ignore_ascii_case("or") { "or" } else { "and" };
        while self.skip(joint) {
            self.in_brackets()?;
        }
        Ok(())
    }

    fn in_brackets(&mut self) -> Verdict {
        if !self.skip("(") {
            return Err(self.expected("a condition in brackets"));
        }
        self.depth += 1;
        require(self.depth <= DEEPEST, || format!("brackets nest more than {DEEPEST} deep"))?;
        if self.is_at_condition() { self.condition(true) } else { self.feature() }?;
        self.depth -= 1;
        if self.skip(")") { Ok(()) } else { Err(self.expected("a closing bracket")) }
    }

    /// `color`, `min-width: 40em`, `width >= 40em` or `20em < width < 40em`.
    fn feature(&mut self) -> Verdict {
        let first = self.operand("a feature such as min-width")?;
        let Operand::Word(name) = first else {
            require(self.comparison(), || "expected a feature such as min-width")?;
            let Operand::Word(name) = self.operand("a feature such as width")? else {
                return Err(Flaw::new("a comparison needs a feature such as width"));
            };
            fits(name, false, Some(first))?;
            let last = self.comparison().then(|| self.operand("a value")).transpose()?;
            return fits(name, false, last);
        };
        let is_plain = self.skip(":");
        let value = (is_plain || self.comparison()).then(|| self.operand("a value")).transpose()?;
        fits(name, is_plain, value)
    }

    fn comparison(&mut self) -> bool {
        (self.skip("<") || self.skip(">")) | self.skip("=")
    }

    fn operand(&mut self, what: &str) -> Verdict<Operand<'v>> {
        match self.kind() {
            Some(Kind::Ident) => Ok(Operand::Word(self.advance())),
            Some(Kind::Number) => {
                let (number, unit) = split_number(self.advance());
                if !unit.is_empty() || !self.skip("/") {
                    return Ok(Operand::Number(number, unit));
                }
                let is_ratio = self.kind() == Some(Kind::Number);
                require(
                    is_ratio && split_number(self.advance()).1.is_empty(),
                    || "expected a ratio such as 16/9",
                )?;
                Ok(Operand::Ratio)
            }
            Some(Kind::Function) if is_among(self.text().trim_end_matches('('), MATH_FUNCTIONS) => {
                let mut open = 0usize;
                loop {
                    match self.kind() {
                        Some(Kind::Function | Kind::Symbol(b'(')) => open += 1,
                        Some(Kind::Symbol(b')')) => open -= 1,
                        None => return Err(self.expected("a closing bracket")),
                        _ => {}
                    }
                    self.advance();
                    if open == 0 {
                        return Ok(Operand::Math);
                    }
                }
            }
            _ => Err(self.expected(what)),
        }
    }

    /// A length that is not negative, as `sizes` has them.
    pub fn size(&mut self) -> Verdict {
        const WHAT: &str = "a length such as 50vw or 300px";
        let written = self.text();
        match self.operand(WHAT)? {
            Operand::Math => Ok(()),
            Operand::Number(number, unit) if is_length(number, unit) => {
                require(number >= 0.0, || "a size cannot be negative")
            }
            _ => Err(Flaw::new(format!("expected {WHAT}, and not \"{}\"", quote(written)))),
        }
    }
}

fn is_length(number: f64, unit: &str) -> bool {
    is_among(unit, LENGTH_UNITS) || number == 0.0 && unit.is_empty()
}

/// The number and the unit of a numeric token. In `1em` the `e` starts no exponent.
fn split_number(token: &str) -> (f64, &str) {
    let bytes = token.as_bytes();
    let is_exponent = |at: usize| matches!(bytes.get(at + 1), Some(b'0'..=b'9' | b'+' | b'-'));
    let is_unit = |&at: &usize| match bytes[at] {
        b'0'..=b'9' | b'.' | b'+' | b'-' => false,
        b'e' | b'E' => !is_exponent(at),
        _ => true,
    };
    let (number, unit) = token.split_at((0..bytes.len()).find(is_unit).unwrap_or(bytes.len()));
    (number.parse().unwrap_or(f64::NAN), unit)
}

/// Whether the feature exists and takes this value. `min-` and `max-` need the form with a colon.
fn fits(name: &str, allows_bound: bool, value: Option<Operand<'_>>) -> Verdict {
    let is_bound = ["min-", "max-"].iter().any(|it| starts_with(name.as_bytes(), it));
    let stem = if is_bound && allows_bound { &name[4..] } else { name };
    // A browser's own feature, such as `-webkit-min-device-pixel-ratio`.
    if stem.starts_with('-') {
        return Ok(());
    }
    let Some(&(_, takes)) = FEATURES.iter().find(|row| is_among(stem, row.0)) else {
        let flaw = Flaw::new(format!("\"{}\" is no media feature here", quote(name)));
        return Err(match near_miss(stem, FEATURES.iter().flat_map(|row| row.0).copied()) {
            Some(miss) => {
                flaw.help(format!("did you mean \"{}\"?", name.replace(stem, miss.meant)))
            }
            None => flaw,
        });
    };
    require(!starts_with(stem.as_bytes(), "device-"), || {
        format!("{stem} is deprecated; use {}", &stem["device-".len()..])
    })?;
    let is_fitting = match (takes, value) {
        (_, None) => true,
        (Keyword(keywords), Some(Operand::Word(word))) => !is_bound && is_among(word, keywords),
        (Keyword(_), _) => false,
        (_, Some(Operand::Math)) | (Ratio, Some(Operand::Ratio | Operand::Number(_, ""))) => true,
        (Length, Some(Operand::Number(number, unit))) => is_length(number, unit),
        (Resolution, Some(Operand::Number(_, unit))) => {
            is_among(unit, &["dpi", "dpcm", "dppx", "x"])
        }
        (Resolution, Some(Operand::Word(word))) => word.eq_ignore_ascii_case("infinite"),
        (Integer, Some(Operand::Number(number, ""))) => number.fract() == 0.0,
        _ => false,
    };
    require(is_fitting, || {
        let wanted = match takes {
            Length => "a length with its unit, such as 600px".to_owned(),
            Ratio => "a ratio such as 16/9".to_owned(),
            Resolution => "a resolution such as 2dppx".to_owned(),
            Integer => "a whole number".to_owned(),
            Keyword(keywords) => list(keywords, "or"),
        };
        format!("{stem} takes {wanted}")
    })
}
