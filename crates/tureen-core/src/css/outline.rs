//! Every token of a style sheet with its part in the grammar, and what the whitespace before it
//! means. Formatting and minifying both stand on this.
//!
//! Unlike [`rules`](super::rules), it is strict: where a browser would have to recover, a moved
//! semicolon could change what is dropped, so such text is refused. Names of properties and their
//! values are not judged, which lets through `*zoom: 1`, `red\9` and whatever CSS gains next.

use std::ops::Range;

use super::{Kind, Token, Tokens};

/// What some CSS is the whole of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Sheet,
    Attribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Selector,
    /// The name of an at-rule, and what follows it up to the block.
    AtRule,
    /// A property with the colon after it, and any mark of a hack before it.
    Property,
    /// A token of a value, or all of a value whose text counts, such as a custom property's.
    Value,
    Open,
    Close,
    Semicolon,
    /// The one after the last declaration of a block. Its span is empty if it is not written.
    LastSemicolon,
    /// `<!--` or `-->` between rules.
    HtmlCommentMark,
    End,
}

/// What whitespace before a token does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    /// It may count whether there is any, as in `a :hover` and `1px + 2px`.
    Meaningful,
    /// Nothing, and people write it either way. The rest also do nothing, and say how it is written.
    Optional,
    Tight,
    Spaced,
    NewLine,
}

/// Between two items there is only whitespace, comments, and semicolons that end nothing.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub kind: Kind,
    /// Without the whitespace that ends a last escape, as in `red\9 `.
    pub span: Range<usize>,
    pub role: Role,
    pub gap: Gap,
    pub follows_space: bool,
    /// How many brackets of its statement are around it.
    pub brackets: usize,
}

/// The items of `css`, of which the last is [`Role::End`], or the offset of a syntax error.
pub(crate) fn outline(css: &str, form: Form) -> Result<Vec<Item>, usize> {
    let tokens = Tokens::new(css);
    let mut reader = Reader { css, form, tokens, items: Vec::new(), blocks: Vec::new() };
    while reader.statement()? {}
    Ok(reader.items)
}

/// Whether two outlines have the same tokens, with whitespace in the same places where it counts.
pub(crate) fn mean_the_same(old: (&str, &[Item]), new: (&str, &[Item])) -> bool {
    let is_same = |(a, b): (&Item, &Item)| {
        (a.kind, a.role, a.gap) == (b.kind, b.role, b.gap)
            && (a.role == Role::LastSemicolon || old.0[a.span.clone()] == new.0[b.span.clone()])
            && (a.gap != Gap::Meaningful || a.follows_space == b.follows_space)
    };
    old.1.len() == new.1.len() && old.1.iter().zip(new.1).all(is_same)
}

/// Whether the text ends in an escape such as `\9`, which takes in one whitespace after it.
pub(crate) fn ends_in_hex_escape(text: &str) -> bool {
    let stem = text.trim_end_matches(|it: char| it.is_ascii_hexdigit());
    (1..=6).contains(&(text.len() - stem.len())) && ends_in_backslash(stem)
}

fn ends_in_backslash(text: &str) -> bool {
    (text.len() - text.trim_end_matches('\\').len()) % 2 == 1
}

struct Reader<'c> {
    css: &'c str,
    form: Form,
    tokens: Tokens<'c>,
    items: Vec<Item>,
    /// The first token of each rule that is open.
    blocks: Vec<Item>,
}

impl<'c> Reader<'c> {
    fn text(&self, item: &Item) -> &'c str {
        &self.css[item.span.clone()]
    }

    fn is_cut_short(&self, token: &Token) -> bool {
        let text = &self.css[token.span.clone()];
        match token.kind {
            Kind::BadString | Kind::BadUrl | Kind::Symbol(b'\\') => true,
            _ if token.span.end < self.css.len() => false,
            Kind::Comment => !text[2..].ends_with("*/"),
            Kind::String => token.value.end == token.span.end,
            Kind::Url => !self.css[token.value.end..].ends_with(')'),
            _ => ends_in_backslash(text),
        }
    }

    /// The next token that is not blank, and the bracket that it waits for. Its role is not set yet.
    fn next(&mut self) -> Result<(Item, Option<u8>), usize> {
        let end = self.css.len();
        let mut item = Item {
            kind: Kind::Whitespace,
            span: end..end,
            role: Role::End,
            gap: Gap::NewLine,
            follows_space: false,
            brackets: 0,
        };
        while let Some(token) = self.tokens.next() {
            if self.is_cut_short(&token) {
                return Err(token.span.start);
            }
            item.follows_space |= token.kind == Kind::Whitespace;
            if !token.is_blank() {
                let text = &self.css[token.span.clone()];
                let stem = text.trim_ascii_end();
                let length = if ends_in_backslash(stem) { stem.len() + 1 } else { stem.len() };
                (item.kind, item.role) = (token.kind, Role::Value);
                item.span = token.span.start..token.span.start + length;
                return Ok((item, token.closing_bracket()));
            }
        }
        Ok((item, None))
    }

    /// Adds the tokens of a statement to the items, and gives the one that ends it.
    fn read_to_end(&mut self) -> Result<Item, usize> {
        let (start, mut awaited) = (self.items.len(), Vec::new());
        loop {
            let (mut item, closer) = self.next()?;
            let so_far = &self.items[start..];
            match (item.kind, awaited.last()) {
                (_, Some(&(_, opener))) if item.role == Role::End => return Err(opener),
                (_, None) if item.role == Role::End => return Ok(item),
                (Kind::Symbol(b';' | b'}'), None) => return Ok(item),
                (Kind::Symbol(b'{'), None) if !self.is_custom_property(so_far) => return Ok(item),
                (Kind::HtmlCommentMark, _) if so_far.is_empty() => return Ok(item),
                (Kind::Symbol(end @ (b')' | b']' | b'}')), last) => {
                    if last.is_none_or(|&(closer, _)| closer != end) {
                        return Err(item.span.start);
                    }
                    awaited.pop();
                }
                _ => {}
            }
            item.brackets = awaited.len();
            awaited.extend(closer.map(|closer| (closer, item.span.start)));
            self.items.push(item);
        }
    }

    fn is_custom_property(&self, statement: &[Item]) -> bool {
        matches!(statement, [name, colon, ..] if name.kind == Kind::Ident
            && colon.kind == Kind::Symbol(b':')
            && Tokens::new(self.text(name)).any(|it| it.value(self.text(name)).starts_with("--")))
    }

    /// Reads one statement, and tells whether more follow.
    fn statement(&mut self) -> Result<bool, usize> {
        let start = self.items.len();
        let mut ending = self.read_to_end()?;
        let first = self.items.get(start).cloned();
        let is_at_top_of_sheet = self.blocks.is_empty() && self.form == Form::Sheet;
        let fault = first.as_ref().unwrap_or(&ending).span.start;
        let is_at_rule = first.as_ref().is_some_and(|it| it.kind == Kind::AtKeyword);
        match (ending.kind, first) {
            (Kind::HtmlCommentMark, _) if is_at_top_of_sheet => ending.role = Role::HtmlCommentMark,
            (Kind::Symbol(b'{'), Some(first)) if self.form == Form::Sheet => {
                self.refuse_line_comment(start)?;
                self.set_roles(start, if is_at_rule { Role::AtRule } else { Role::Selector });
                (ending.role, ending.gap) = (Role::Open, Gap::Spaced);
                self.blocks.push(first);
            }
            (Kind::HtmlCommentMark | Kind::Symbol(b'{'), _) => return Err(fault),
            (Kind::Symbol(b';'), None) if self.may_have_empty_statement() => return Ok(true),
            (Kind::Symbol(b';'), None) => return Err(fault),
            (_, None) => {}
            (kind, Some(_)) if is_at_rule => {
                self.set_roles(start, Role::AtRule);
                if kind == Kind::Symbol(b';') {
                    (ending.role, ending.gap) = (Role::Semicolon, Gap::Tight);
                }
            }
            (_, Some(_)) if is_at_top_of_sheet => return Err(fault),
            (_, Some(_)) => {
                self.declaration(start, &ending).ok_or(fault)?;
                if ending.kind == Kind::Symbol(b';') {
                    self.note_statement_at(start);
                    return Ok(true);
                }
            }
        }
        if start < self.items.len() {
            self.note_statement_at(start);
        }
        self.finish(ending)
    }

    /// To a browser `// note` is a part of the next selector, but its author wants it on its own line.
    fn refuse_line_comment(&self, start: usize) -> Result<(), usize> {
        let starts_one = |pair: &&[Item]| {
            pair.iter().all(|it| it.kind == Kind::Symbol(b'/') && it.brackets == 0)
                && pair[0].span.end == pair[1].span.start
        };
        self.items[start..].windows(2).find(starts_one).map_or(Ok(()), |it| Err(it[0].span.start))
    }

    /// The semicolon before a statement is not the last of its block.
    fn note_statement_at(&mut self, start: usize) {
        if let Some(before) = self.items[..start].last_mut()
            && before.role == Role::LastSemicolon
        {
            before.role = Role::Semicolon;
        }
    }

    fn finish(&mut self, mut ending: Item) -> Result<bool, usize> {
        if ending.kind == Kind::Symbol(b'}') {
            self.blocks.pop().ok_or(ending.span.start)?;
            ending.role = Role::Close;
        }
        let is_end = ending.role == Role::End;
        self.items.push(ending);
        match self.blocks.last() {
            Some(unclosed) if is_end => Err(unclosed.span.start),
            _ => Ok(!is_end),
        }
    }

    /// Among rules, a browser takes a stray semicolon for the start of the next one, and drops that.
    fn may_have_empty_statement(&self) -> bool {
        self.form == Form::Attribute
            || self.blocks.last().is_some_and(|rule| rule.kind != Kind::AtKeyword)
            || self.items.last().is_some_and(|it| it.role == Role::LastSemicolon)
    }

    /// Marks the items from `start` on as a declaration, and adds its semicolon.
    fn declaration(&mut self, start: usize, ending: &Item) -> Option<()> {
        let statement = &self.items[start..];
        let name = statement.iter().position(|it| !matches!(it.kind, Kind::Symbol(_)))?;
        let colon = start + name + 1;
        let is_named = matches!(statement[name].kind, Kind::Ident | Kind::Hash);
        (is_named && self.items.get(colon)?.kind == Kind::Symbol(b':')).then_some(())?;
        let is_custom = self.is_custom_property(statement);
        let is_copied = is_custom || self.items[colon..].iter().any(|it| self.is_for_old_ie(it));

        for item in &mut self.items[start..=colon] {
            (item.role, item.gap) = (Role::Property, Gap::Meaningful);
        }
        (self.items[start].gap, self.items[colon].gap) = (Gap::NewLine, Gap::Tight);
        let end = self.items.last()?.span.end;
        let is_empty = self.items.len() == colon + 1;
        if !is_empty {
            if is_copied {
                self.items.truncate(colon + 2);
                self.items[colon + 1].span.end = end;
            }
            self.set_roles(colon + 1, Role::Value);
            self.items[colon + 1].gap = Gap::Spaced;
        }
        // Browsers from before 2022 take `--a: ;` and drop `--a:;`.
        let gap = if is_empty { Gap::Meaningful } else { Gap::Tight };
        let span = match ending.kind {
            Kind::Symbol(b';') => ending.span.clone(),
            _ if is_empty => ending.span.start..ending.span.start,
            _ => end..end,
        };
        let (kind, role) = (Kind::Symbol(b';'), Role::LastSemicolon);
        self.items.push(Item { kind, span, role, gap, ..*ending });
        Some(())
    }

    /// Internet Explorer reads its filters and expressions by rules of their own.
    fn is_for_old_ie(&self, item: &Item) -> bool {
        ["progid", "expression("].iter().any(|it| self.text(item).eq_ignore_ascii_case(it))
    }

    /// Gives the items from `start` on their role, and all but the first their gap.
    fn set_roles(&mut self, start: usize, role: Role) {
        let name = self.text(&self.items[start]);
        let has_features = ["@media", "@supports", "@container", "@import"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name));
        // The depth of the bracket whose content is being copied.
        let mut copied_below = None;
        self.items[start].role = role;
        for index in start + 1..self.items.len() {
            let (before, item) = (&self.items[index - 1], &self.items[index]);
            copied_below = copied_below.filter(|&depth| before.brackets > depth);
            if copied_below.is_none() && self.opens_copied_part(before) {
                copied_below = Some(before.brackets);
            }
            let gap = match copied_below {
                Some(_) => Gap::Meaningful,
                None if has_features && self.is_colon_of_feature(index) => Gap::Tight,
                None if has_features && self.is_colon_of_feature(index - 1) => {
                    if item.kind == Kind::Symbol(b')') { Gap::Meaningful } else { Gap::Spaced }
                }
                None => self.gap_before(index, role),
            };
            (self.items[index].role, self.items[index].gap) = (role, gap);
        }
    }

    /// In `[a ~= b]` and `:nth-child(n + 1)` there are no combinators, and `style(--a: b, c)` is
    /// compared with the text of a custom property.
    fn opens_copied_part(&self, item: &Item) -> bool {
        let starts_with = |start: &&str| {
            self.text(item).get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
        };
        item.kind == Kind::Symbol(b'[')
            || item.kind == Kind::Function && ["nth-", "style("].iter().any(starts_with)
    }

    /// As in `(min-width: 1px)`, and not in `selector(a :hover)` or `selector(:is(a :hover))`.
    fn is_colon_of_feature(&self, index: usize) -> bool {
        let kinds = self.items[..=index].iter().rev().take(3).map(|it| it.kind);
        kinds.eq([Kind::Symbol(b':'), Kind::Ident, Kind::Symbol(b'(')])
    }

    fn gap_before(&self, index: usize, role: Role) -> Gap {
        let (before, item) = (&self.items[index - 1], &self.items[index]);
        let is_combinator = |it: &Item| matches!(it.kind, Kind::Symbol(b'>' | b'+' | b'~'));
        let is_important = |index: usize| {
            self.items.get(index).is_some_and(|it| self.text(it).eq_ignore_ascii_case("important"))
        };
        match (role, before.kind, item.kind) {
            // The fallback of `var(--a, )` is the space.
            (_, Kind::Symbol(b','), Kind::Symbol(b')')) => Gap::Meaningful,
            (_, Kind::Function | Kind::Symbol(b'('), _) | (.., Kind::Symbol(b')' | b',')) => {
                Gap::Tight
            }
            (Role::Selector, Kind::Symbol(b','), _) if before.brackets == 0 => Gap::NewLine,
            (_, Kind::Symbol(b','), _) => Gap::Spaced,
            // Some parsers read `~=` as one token.
            (_, Kind::Symbol(b'~'), Kind::Symbol(b'=')) => Gap::Meaningful,
            (Role::Selector, ..) if is_combinator(before) != is_combinator(item) => Gap::Spaced,
            (Role::Value, _, Kind::Symbol(b'!')) if is_important(index + 1) => Gap::Spaced,
            (Role::Value, Kind::Symbol(b'!'), _) if is_important(index) => Gap::Tight,
            (Role::Value, Kind::Symbol(b'/'), _) | (Role::Value, _, Kind::Symbol(b'/')) => {
                Gap::Optional
            }
            _ => Gap::Meaningful,
        }
    }
}
