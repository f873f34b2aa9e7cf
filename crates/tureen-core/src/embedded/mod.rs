//! Minifying and formatting the CSS and the JSON that a page holds.
//!
//! Each block is read into tokens, and splices are made between them. The new block is read again,
//! and must have the same tokens. [`rewrite`] then checks that the page around it is the same.
//!
//! Invariant: a block is changed whole or not at all, and one that is not is reported.

mod blocks;
mod format_css;
mod json;
mod layout;
mod minify_css;
mod readers;

use std::collections::HashSet;

use self::blocks::{Block, Language};
pub(crate) use self::layout::{DEEPEST_LEVEL, Layout};
use self::readers::{Hashes, StyleSelectors};
use crate::css::outline::{Form, mean_the_same, outline};
use crate::document::mapped::{Mapped, SourceMap};
use crate::reading::{Reading, directive};
use crate::rewrite::splice::Splices;
use crate::rewrite::{self, Applied, MayChange, Reason};
use crate::source::Span;
use crate::tokenizer::{Decoding, Run};
use crate::{Document, Error, Quote, probe};

/// Which blocks are to be changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Languages {
    pub css: bool,
    pub json: bool,
}

impl Languages {
    pub fn any(self) -> bool {
        self.css || self.json
    }
}

/// Formats the blocks, or with no `layout` minifies them. `is_spared` is asked about the start of
/// each, in rising order.
pub(crate) fn change(
    page: &Reading<'_>,
    languages: Languages,
    layout: Option<Layout<'_>>,
    mut is_spared: impl FnMut(u32) -> bool,
) -> Result<Applied, Error> {
    let blocks = blocks::find(page, languages);
    let changer = Changer {
        page,
        hashes: Hashes::of(&page.masked),
        selectors: StyleSelectors::of(page.text(), &blocks),
    };
    let mut margins = Margins { text: page.text(), seen: 0, current: margin_at(page.text(), 0) };
    let (mut splices, mut left) = (Splices::default(), Vec::new());
    let (mut values, mut tags) = (HashSet::new(), Vec::new());
    for (index, block) in blocks.iter().enumerate().filter(|(_, it)| !is_spared(it.content.start)) {
        if layout.is_some() && has_ignore_comment(block, page.text()) {
            continue;
        }
        let tag = block.tag.text_span();
        let layout = layout.map(|it| Layout { margin: margins.at(tag.start as usize), ..it });
        match changer.splices(block, layout.as_ref()) {
            Ok(own) => {
                for splice in &own.list {
                    splices.replace(splice.span, own.text_of(splice), index as u32);
                }
                if let Some(attribute) = block.attribute {
                    values.insert(attribute.record.name.start);
                } else {
                    tags.push(tag.start);
                    margins.skip_to(block.code.end as usize);
                }
            }
            Err(place) => left.push(place),
        }
    }
    let in_tree = |tree: &Document| tags.iter().map(|&at| tree.tree.tape.token_at(at)).collect();
    let texts: Vec<_> = page.trees().map(in_tree).collect();
    let mut applied =
        rewrite::apply(page, splices, MayChange::Blocks { values: &values, texts: &texts })?;
    applied.left.append(&mut left);
    Ok(applied)
}

/// A comment in CSS that spares any part of it from a formatter spares the whole block.
fn has_ignore_comment(block: &Block<'_>, text: &str) -> bool {
    let code = block.code.of(text);
    let comments = minify_css::comments(code, 0..code.len());
    matches!(block.language, Language::Css(_))
        && code.contains("-ignore")
        && comments.filter_map(|it| directive(&code[it])).any(|(word, _)| {
            word.starts_with("prettier-ignore") || word.starts_with("tureen-fmt-ignore")
        })
}

/// The indentation of lines, for offsets in rising order.
struct Margins<'t> {
    text: &'t str,
    seen: usize,
    current: &'t str,
}

impl<'t> Margins<'t> {
    fn at(&mut self, offset: usize) -> &'t str {
        let unseen = self.text.as_bytes().get(self.seen..offset).unwrap_or_default();
        if let Some(line_end) = memchr::memrchr2(b'\n', b'\r', unseen) {
            self.current = margin_at(self.text, self.seen + line_end + 1);
        }
        self.skip_to(offset);
        self.current
    }

    /// The last line of a formatted block gets the margin of its first, whatever it has now.
    fn skip_to(&mut self, offset: usize) {
        self.seen = self.seen.max(offset);
    }
}

fn margin_at(text: &str, line_start: usize) -> &str {
    /// As much as the formatter ever indents by.
    const WIDEST: usize = 16 * DEEPEST_LEVEL;
    let line = &text[line_start..];
    &line[..line.bytes().take(WIDEST).take_while(|it| b" \t".contains(it)).count()]
}

struct Changer<'c> {
    page: &'c Reading<'c>,
    hashes: Hashes,
    selectors: StyleSelectors,
}

impl Changer<'_> {
    /// The splices of the page that change a block, or the place and the reason to leave it alone.
    fn splices(
        &self,
        block: &Block<'_>,
        layout: Option<&Layout<'_>>,
    ) -> Result<Splices, (Span, Reason)> {
        let (text, leave) = (self.page.text(), |reason| Err((block.content, reason)));
        if let Some(reason) = block.obstacle {
            return leave(reason);
        }
        probe::steps(block.code.len());
        let code = match block.attribute {
            Some(_) => decoded_value(text, block.code),
            None => Mapped::plain(text).slice(block.code.range()),
        };
        let (own, new) =
            self.change_code(block, &code.text, layout).map_err(|fault| match fault {
                Fault::Syntax(at, reason) => {
                    (Span { end: block.code.end, ..code.span_of(at..at) }, reason)
                }
                Fault::OtherTokens => (block.content, Reason::WouldChange),
            })?;
        if own.list.is_empty() {
            return Ok(own);
        }
        let mut splices = Splices::default();
        for splice in &own.list {
            splices.replace(code.span_of(splice.span.range()), own.text_of(splice), 0);
        }
        let Some(attribute) = block.attribute else {
            let is_hashed =
                self.hashes.cover(block.content.of(text)) || self.hashes.cover(&code.text);
            return if is_hashed { leave(Reason::Hashed) } else { Ok(splices) };
        };
        if self.hashes.cover(&code.text) {
            return leave(Reason::Hashed);
        } else if self.selectors.tell_apart(&code.text, &new) {
            return leave(Reason::Selected);
        }
        // With its space gone, `&amp ;` would be another reference.
        let written = splices.spliced_part(text, block.code);
        if decoded_value(&written, Span::new(0, written.len())).text != new {
            return leave(Reason::WouldChange);
        }
        if attribute.quote() == Quote::Unquoted && written.contains(' ') {
            if written.contains('"') {
                return leave(Reason::WouldChange);
            }
            splices.insert(block.code.start, "\"", 0);
            splices.insert(block.code.end, "\"", 0);
        }
        Ok(splices)
    }

    /// The splices of `old`, and the text that they make.
    fn change_code(
        &self,
        block: &Block<'_>,
        old: &str,
        layout: Option<&Layout<'_>>,
    ) -> Result<(Splices, String), Fault> {
        match block.language {
            Language::Json => {
                let tokens = json::tokens(old).map_err(|at| Fault::Syntax(at, Reason::BadJson))?;
                let splices = match layout {
                    Some(layout) => json::format(old, &tokens, layout),
                    None => json::minify(old, &tokens),
                };
                checked(old, splices, |new| {
                    let before = tokens.iter().map(|it| it.of(old));
                    json::tokens(new)
                        .is_ok_and(|after| after.iter().map(|it| it.of(new)).eq(before))
                })
            }
            Language::Css(form) => {
                let items = outline(old, form).map_err(|at| Fault::Syntax(at, Reason::BadCss))?;
                let splices = match (layout, form) {
                    (Some(layout), Form::Sheet) => format_css::sheet(old, &items, layout),
                    (Some(_), Form::Attribute) => format_css::attribute(old, &items),
                    (None, _) => minify_css::minify(old, &items, block.is_for_component(self.page)),
                };
                checked(old, splices, |new| {
                    outline(new, form)
                        .is_ok_and(|after| mean_the_same((old, &items), (new, &after)))
                })
            }
        }
    }
}

enum Fault {
    Syntax(usize, Reason),
    OtherTokens,
}

fn checked(
    old: &str,
    splices: Splices,
    has_same_tokens: impl FnOnce(&str) -> bool,
) -> Result<(Splices, String), Fault> {
    let new = splices.spliced_part(old, Span::new(0, old.len()));
    let is_sound = splices.list.is_empty() || has_same_tokens(&new);
    if is_sound { Ok((splices, new)) } else { Err(Fault::OtherTokens) }
}

fn decoded_value(text: &str, span: Span) -> Mapped<'_> {
    Mapped::of_run(text, &SourceMap::default(), Run { span, decoding: Decoding::Attribute })
}

#[cfg(test)]
mod tests;
