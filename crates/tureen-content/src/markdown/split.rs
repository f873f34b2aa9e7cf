//! Cutting a paragraph or some code that is too large for a chunk.

use std::ops::Range;

use super::marks::{Mark, Style, Unit, units};

/// The size that a block may have, in characters.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub size: usize,
    /// What the list items and quotes around the block add to each line.
    pub indent: usize,
    /// How much less the first piece of a block should have.
    pub reserved: usize,
}

impl Room {
    pub fn measure(self, text: &str) -> usize {
        text.chars().count()
            + self.indent * (1 + memchr::memchr_iter(b'\n', text.as_bytes()).count())
    }
}

/// Cuts between lines, and within one only if it is too long. Every line counts its line end.
pub(super) fn split_lines(text: &str, room: Room) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let (mut start, mut at, mut used) = (0, 0, room.reserved);
    for mut line in text.split_inclusive('\n') {
        let mut size = line.trim_end_matches('\n').chars().count() + 1 + room.indent;
        if used + size > room.size {
            pieces.extend((at > start).then_some(start..at));
            (start, used) = (at, 0);
        }
        while size > room.size {
            let most = line
                .char_indices()
                .nth(room.size - room.indent - 1)
                .map_or(line.len(), |(at, _)| at);
            let length =
                line[..most].rfind(' ').map(|it| it + 1).filter(|it| 2 * it > most).unwrap_or(most);
            size -= line[..length].chars().count();
            pieces.push(at..at + length);
            (line, at) = (&line[length..], at + length);
            start = at;
        }
        (at, used) = (at + line.len(), used + size);
    }
    pieces.push(start..at);
    pieces.retain(|it| !text[it.clone()].trim_ascii().is_empty());
    pieces
}

/// Cuts `text[run]` into pieces that fit once `write` has made Markdown of them, and gives the
/// range and the Markdown of each. `write` is told whether a piece is the first.
pub(super) fn split_run(
    text: &str,
    run: Range<usize>,
    room: Room,
    mut write: impl FnMut(&str, bool) -> String,
) -> Vec<(Range<usize>, String)> {
    let mut cutter = Cutter { run: &text[..run.end], at: run.start, open: Vec::new() };
    let mut pieces = Vec::new();
    while cutter.pass_spaces() {
        let is_first = pieces.is_empty();
        let size = room.size
            - if is_first && room.reserved + room.indent < room.size / 2 {
                room.reserved
            } else {
                0
            };
        let mut budget = size - room.indent;
        // Escapes make the Markdown longer than the estimate, so it may take a few tries.
        let found = loop {
            let Some((end, cost)) = cutter.find_cut(budget) else { break None };
            let (piece, open) = cutter.piece_up_to(end);
            let markdown = write(&piece, is_first);
            let actual = room.measure(&markdown);
            if actual <= size {
                break Some((end, markdown, open));
            }
            budget = (cost * size / actual).clamp(cost / 2, cost - 1);
        };
        match found {
            Some((end, markdown, open)) => {
                pieces.push((cutter.at..end, markdown));
                (cutter.at, cutter.open) = (end, open);
            }
            None => pieces.extend(cutter.give_way()),
        }
    }
    pieces
}

/// The styles that are open at some point, and whether each is still written.
type OpenStyles = Vec<(Style, bool)>;

struct Cutter<'r> {
    run: &'r str,
    at: usize,
    open: OpenStyles,
}

/// How good a place for a cut is, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    InWord,
    InLinkOrCode,
    BetweenWords,
    BetweenSentences,
}

/// Whether a style is better left whole.
fn is_one_thing(style: Style) -> bool {
    matches!(style, Style::Link | Style::Image | Style::Code | Style::Math)
}

impl Cutter<'_> {
    /// Goes on to where a piece can start, and tells whether there is one.
    fn pass_spaces(&mut self) -> bool {
        for unit in units(self.run, self.at) {
            match unit.mark {
                Some(Mark::Close(_)) => _ = self.open.pop(),
                None if matches!(unit.text, " " | "\n") => {}
                _ => return true,
            }
            self.at += unit.text.len();
        }
        false
    }

    /// The best end for a piece of about `budget` characters, and the estimate of its size.
    fn find_cut(&self, budget: usize) -> Option<(usize, usize)> {
        let mut best: Option<(Cut, usize, usize)> = None;
        let mut within = self.open.iter().filter(|it| is_one_thing(it.0)).count();
        let (mut cost, mut has_content, mut last_character) = (0, false, " ");
        let mut follows_opening = true;
        for Unit { at, text, mark } in units(self.run, self.at) {
            if has_content && !follows_opening && !matches!(mark, Some(Mark::Close(_))) {
                let kind = kind_of_cut(last_character, text, within > 0);
                // A sentence that ends early is not worth a nearly empty piece.
                let kind = if 2 * cost < budget { kind.min(Cut::BetweenWords) } else { kind };
                if best.is_none_or(|(so_far, ..)| kind >= so_far) {
                    best = Some((kind, at, cost));
                }
            }
            if !matches!(mark, Some(Mark::Close(_))) {
                cost += text.chars().count();
            }
            if cost > budget {
                return best.map(|(_, at, cost)| (at, cost));
            }
            follows_opening = matches!(mark, Some(Mark::Open(_)));
            match mark {
                Some(Mark::Open(style)) => within += usize::from(is_one_thing(style)),
                Some(Mark::Close(style)) => within -= usize::from(is_one_thing(style)),
                None => last_character = text,
            }
            has_content |= !follows_opening;
        }
        Some((self.run.len(), cost))
    }

    /// The run from here to `end` with its styles opened and closed, and those that go on.
    fn piece_up_to(&self, end: usize) -> (String, OpenStyles) {
        let mut open = self.open.clone();
        let mut piece: String = open.iter().filter(|it| it.1).map(|it| it.0.open()).collect();
        for unit in units(&self.run[..end], self.at) {
            match unit.mark {
                Some(Mark::Open(style)) => {
                    open.push((style, true));
                    // Without a link between them, two spans of one style touch and must be one.
                    if !style.has_target() && style != Style::Math && piece.ends_with(style.close())
                    {
                        piece.pop();
                        continue;
                    }
                }
                Some(Mark::Close(_)) if open.pop().is_some_and(|it| !it.1) => continue,
                _ => {}
            }
            piece.push_str(unit.text);
        }
        for (style, is_written) in open.iter_mut().rev().filter(|it| it.1) {
            piece.push(style.close());
            // The rest of a link is text, as repeating its target could fill every piece.
            *is_written = !style.has_target() && *style != Style::Math;
        }
        (piece, open)
    }

    /// When nothing fits, gives up a style, or else writes one character with no escape.
    fn give_way(&mut self) -> Option<(Range<usize>, String)> {
        let unit = units(self.run, self.at).next()?;
        if let Some(Mark::Open(style)) = unit.mark {
            self.open.push((style, false));
        } else if let Some(style) = self.open.iter_mut().find(|it| it.1) {
            style.1 = false;
            return None;
        }
        self.at += unit.text.len();
        unit.mark.is_none().then(|| (unit.at..self.at, unit.text.to_owned()))
    }
}

fn kind_of_cut(before: &str, after: &str, is_within: bool) -> Cut {
    let is_space = matches!(after, " " | "\n") && !matches!(before, " " | "\n");
    match before {
        _ if is_within && is_space => Cut::InLinkOrCode,
        _ if is_within => Cut::InWord,
        "。" | "！" | "？" => Cut::BetweenSentences,
        "." | "!" | "?" | "।" | "؟" if is_space => Cut::BetweenSentences,
        _ if after == "\n" => Cut::BetweenSentences,
        "、" | "，" => Cut::BetweenWords,
        _ if is_space => Cut::BetweenWords,
        _ => Cut::InWord,
    }
}
