//! Counts the kinds of character in a text, in a way that compares across writing systems.

/// How many characters of each kind a text has.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Characters {
    /// All but whitespace. A Chinese, Japanese or Korean character counts as the two or three
    /// letters that it is worth.
    pub length: u32,
    pub digits: u32,
    pub capitals: u32,
    /// Marks that end a sentence.
    pub stops: u32,
    pub commas: u32,
    /// What stands between the items of a menu or a byline, such as `|` and `·`.
    pub separators: u32,
    pub currencies: u32,
    /// `©` and `@`, which are typical of credits.
    pub credits: u32,
}

// Each count has a byte of a `u64`, so that one addition for each byte of text counts all kinds.
const LENGTH: u64 = 1;
const DIGIT: u64 = 1 << 8;
const CAPITAL: u64 = 1 << 16;
const STOP: u64 = 1 << 24;
const COMMA: u64 = 1 << 32;
const SEPARATOR: u64 = 1 << 40;
const CURRENCY: u64 = 1 << 48;
const CREDIT: u64 = 1 << 56;

const fn counts_of(character: char) -> u64 {
    match character {
        'a'..='z' => LENGTH,
        '\0'..=' ' | '\u{A0}' | '\u{AD}' | '\u{2000}'..='\u{200F}' | '\u{2028}'..='\u{202F}' => 0,
        '\u{2060}' | '\u{3000}' | '\u{FEFF}' | '\u{E000}'..='\u{F8FF}' => 0,
        '0'..='9' | '٠'..='٩' | '۰'..='۹' | '०'..='९' | '０'..='９' => LENGTH + DIGIT,
        'A'..='Z' | 'À'..='Þ' | 'Α'..='Ω' | 'Ѐ'..='Я' => LENGTH + CAPITAL,
        '.' | '!' | '?' | '。' | '！' | '？' | '．' | '।' | '؟' | '۔' | '։' | '።' | '။' | '។' => {
            LENGTH + STOP
        }
        ',' | ';' | '、' | '，' | '；' | '،' | '؛' | '፣' | '၊' => LENGTH + COMMA,
        '|' | '/' | '>' | '·' | '•' | '›' | '→' | '←' | '｜' => LENGTH + SEPARATOR,
        '$' | '£' | '¥' | '￥' | '₠'..='₿' => LENGTH + CURRENCY,
        '©' | '@' => LENGTH + CREDIT,
        '\u{3040}'..='\u{30FF}' | '\u{AC00}'..='\u{D7AF}' => 2 * LENGTH,
        '\u{3400}'..='\u{9FFF}' => 3 * LENGTH,
        _ => LENGTH,
    }
}

/// Bytes past ASCII count for nothing here.
static COUNTS_OF_BYTE: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 128 {
        table[byte] = counts_of(byte as u8 as char);
        byte += 1;
    }
    table
};

impl Characters {
    #[inline]
    pub fn add(&mut self, text: &str) {
        for chunk in text.as_bytes().chunks(usize::from(u8::MAX)) {
            self.add_packed(chunk.iter().map(|&byte| COUNTS_OF_BYTE[usize::from(byte)]).sum());
        }
        if !text.is_ascii() {
            self.add_beyond_ascii(text);
        }
    }

    fn add_beyond_ascii(&mut self, mut text: &str) {
        // No count of such a part leaves its byte, and most parts of a Latin text are ASCII.
        const BYTES_IN_PART: usize = 32;
        while !text.is_empty() {
            let part;
            (part, text) = text.split_at(text.floor_char_boundary(BYTES_IN_PART));
            if !part.is_ascii() {
                self.add_packed(part.chars().filter(|it| !it.is_ascii()).map(counts_of).sum());
            }
        }
    }

    #[inline]
    fn add_packed(&mut self, packed: u64) {
        let count = |kind: u64| u32::from((packed / kind) as u8);
        self.length += count(LENGTH);
        self.digits += count(DIGIT);
        self.capitals += count(CAPITAL);
        self.stops += count(STOP);
        self.commas += count(COMMA);
        self.separators += count(SEPARATOR);
        self.currencies += count(CURRENCY);
        self.credits += count(CREDIT);
    }
}

/// Whether a reader sees nothing of it. The characters of icon fonts count as nothing.
#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_graphic)
        && text.chars().all(|character| counts_of(character) == 0)
}

/// How a text ends, from least to most like a sentence.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ending {
    Ellipsis,
    Symbol,
    Digit,
    #[default]
    Letter,
    Colon,
    Question,
    Quotation,
    Stop,
}

impl Ending {
    pub fn of(text: &str) -> Ending {
        let text = text.trim_end();
        let inside_brackets = text.trim_end_matches([']', ')']);
        match inside_brackets.chars().next_back() {
            _ if inside_brackets.ends_with("...") => Ending::Ellipsis,
            Some('…') => Ending::Ellipsis,
            Some(':' | '：') => Ending::Colon,
            Some('?' | '？' | '؟') => Ending::Question,
            Some('"' | '”' | '“' | '’' | '«' | '」' | '』') => Ending::Quotation,
            Some(last) if counts_of(last) & STOP != 0 => Ending::Stop,
            Some(last) if counts_of(last) & DIGIT != 0 => Ending::Digit,
            Some(last) if last.is_alphabetic() => Ending::Letter,
            _ => Ending::Symbol,
        }
    }
}
