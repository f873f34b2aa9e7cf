//! Dates, times and durations.
//!
//! <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times>

use std::ops::RangeInclusive;

use super::super::{INVALID_DATE, SUSPICIOUS_VALUE};
use super::numbers::is_digits;
use super::{Flaw, Verdict};

#[derive(Clone, Copy)]
pub enum Format {
    Date,
    /// A date and a time, with a zone.
    Global,
    /// The same without a zone.
    Local,
    Month,
    Week,
    Time,
    Year,
    DayOfYear,
    Zone,
}

impl Format {
    pub fn of_input(kind: &str) -> Option<Format> {
        Some(match kind {
            "date" => Format::Date,
            "datetime-local" => Format::Local,
            "month" => Format::Month,
            "week" => Format::Week,
            "time" => Format::Time,
            _ => return None,
        })
    }

    fn example(self) -> &'static str {
        match self {
            Format::Date => "2025-01-31",
            Format::Global => "2025-01-31T18:30Z",
            Format::Local => "2025-01-31T18:30",
            Format::Month => "2025-01",
            Format::Week => "2025-W05",
            Format::Time => "18:30",
            Format::Year => "2025",
            Format::DayOfYear => "01-31",
            Format::Zone => "+01:00",
        }
    }
}

pub fn in_format(value: &str, format: Format) -> Verdict {
    judge(value, &[format], format.example())
}

pub fn of_edit(value: &str) -> Verdict {
    judge(value, &[Format::Date, Format::Global], "2025-01-31 or 2025-01-31T18:30Z")
}

pub fn any(value: &str) -> Verdict {
    use Format::{Date, DayOfYear, Global, Local, Month, Time, Week, Year, Zone};
    let formats = [Date, Global, Local, Month, Week, Time, Year, DayOfYear, Zone];
    judge(value, &formats, "2025-01-31, 2025-01-31T18:30Z, 18:30 or PT2H")
        .or_else(|flaw| if is_duration(value) { Ok(()) } else { Err(flaw) })
}

fn judge(value: &str, formats: &[Format], examples: &str) -> Verdict {
    for &format in formats {
        let mut reader = Reader { rest: value, impossible: None, unlikely: None };
        if reader.read(format).is_none() || !reader.rest.is_empty() {
            continue;
        }
        return match (reader.impossible, reader.unlikely) {
            (Some(part), _) => Err(Flaw::new(format!("there is no such {part}")).of(INVALID_DATE)),
            (_, Some(part)) => {
                Err(Flaw::new(format!("the {part} is unlikely")).of(SUSPICIOUS_VALUE))
            }
            _ => Ok(()),
        };
    }
    Err(Flaw::new(format!("expected a form such as {examples}")).of(INVALID_DATE))
}

/// Its methods give `None` where the text has another shape. A number out of range is only noted.
struct Reader<'v> {
    rest: &'v str,
    impossible: Option<&'static str>,
    unlikely: Option<&'static str>,
}

impl<'v> Reader<'v> {
    fn read(&mut self, format: Format) -> Option<()> {
        match format {
            Format::Date => self.date(),
            Format::Global => self.read(Format::Local).and_then(|()| self.zone()),
            Format::Local => {
                self.date()?;
                self.skip("T").or_else(|| self.skip(" "))?;
                self.time()
            }
            Format::Month => self.year_and_month().map(|_| ()),
            Format::Week => {
                let year = self.year()?;
                self.skip("-W")?;
                self.two_digits("week", 1..=weeks_in(year)).map(|_| ())
            }
            Format::Time => self.time(),
            Format::Year => self.year().map(|_| ()),
            Format::DayOfYear => {
                self.skip("--");
                let month = self.two_digits("month", 1..=12)?;
                self.day(LEAP_YEAR, month)
            }
            Format::Zone => self.zone(),
        }
    }

    fn skip(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(text)?;
        Some(())
    }

    fn digits(&mut self) -> &'v str {
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        digits
    }

    fn two_digits(&mut self, part: &'static str, range: RangeInclusive<u32>) -> Option<u32> {
        let number = self.rest.get(..2).filter(|it| is_digits(it))?.parse().ok()?;
        self.rest = &self.rest[2..];
        if !range.contains(&number) {
            self.impossible.get_or_insert(part);
        }
        Some(number)
    }

    /// Gives the last four digits, which are enough: the calendar repeats every 400 years.
    fn year(&mut self) -> Option<u32> {
        let digits = self.digits();
        let last = digits.get(digits.len().checked_sub(4)?..)?.parse().ok()?;
        if digits.bytes().all(|it| it == b'0') {
            self.impossible = Some("year");
        } else if digits.len() > 4 || last < 1000 {
            self.unlikely = Some("year");
        }
        Some(last)
    }

    fn year_and_month(&mut self) -> Option<(u32, u32)> {
        let year = self.year()?;
        self.skip("-")?;
        Some((year, self.two_digits("month", 1..=12)?))
    }

    fn date(&mut self) -> Option<()> {
        let (year, month) = self.year_and_month()?;
        self.day(year, month)
    }

    fn day(&mut self, year: u32, month: u32) -> Option<()> {
        let days = match month {
            2 => 28 + u32::from(is_leap(year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        self.skip("-")?;
        self.two_digits("day", 1..=days).map(|_| ())
    }

    fn time(&mut self) -> Option<()> {
        self.two_digits("hour", 0..=23)?;
        self.skip(":")?;
        self.two_digits("minute", 0..=59)?;
        if self.skip(":").is_some() {
            self.two_digits("second", 0..=59)?;
            if self.skip(".").is_some() {
                return (1..=3).contains(&self.digits().len()).then_some(());
            }
        }
        Some(())
    }

    fn zone(&mut self) -> Option<()> {
        if self.skip("Z").is_some() {
            return Some(());
        }
        let is_behind = self.rest.starts_with('-');
        self.skip("+").or_else(|| self.skip("-"))?;
        let hours = self.two_digits("time zone", 0..=23)?;
        self.skip(":");
        let minutes = self.two_digits("time zone", 0..=59)?;
        if is_behind && (hours, minutes) == (0, 0) {
            self.impossible.get_or_insert("time zone: UTC is Z or +00:00");
        }
        let furthest = if is_behind { 12 } else { 14 };
        if hours > furthest || ![0, 30, 45].contains(&minutes) {
            self.unlikely = Some("time zone");
        }
        Some(())
    }
}

const LEAP_YEAR: u32 = 2000;

fn is_leap(year: u32) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}

/// A year has 53 weeks if it starts on a Thursday, or is a leap year that starts on a Wednesday.
fn weeks_in(year: u32) -> u32 {
    let before = year + 399;
    let days_after_monday = (before + before / 4 - before / 100 + before / 400) % 7;
    52 + u32::from(days_after_monday == 3 || days_after_monday == 2 && is_leap(year))
}

/// `P1DT2H30M`, or `1d 2h 30m`.
fn is_duration(value: &str) -> bool {
    let Some(rest) = value.strip_prefix('P') else {
        return units(value, true).is_some_and(|mut units| {
            let count = units.len();
            units.make_ascii_uppercase();
            units.sort_unstable();
            units.dedup();
            count > 0 && units.len() == count && units.iter().all(|it| b"WDHMS".contains(it))
        });
    };
    let (days, time) = rest.split_once('T').map_or((rest, None), |(days, time)| (days, Some(time)));
    let is_time =
        |units: Vec<u8>| matches!(&units[..], b"H" | b"M" | b"S" | b"HM" | b"HS" | b"MS" | b"HMS");
    !rest.is_empty()
        && (days.is_empty() || days.strip_suffix('D').is_some_and(is_digits))
        && time.is_none_or(|time| units(time, false).is_some_and(is_time))
}

/// The letter after each number. Only seconds may have a fraction.
fn units(text: &str, allows_spaces: bool) -> Option<Vec<u8>> {
    let trim = |text| if allows_spaces { str::trim_ascii(text) } else { text };
    let parts = trim(text).split_inclusive(|it: char| it.is_ascii_alphabetic());
    let unit_of = |part| {
        let unit = str::bytes(part).next_back().filter(u8::is_ascii_alphabetic)?;
        let number = trim(&part[..part.len() - 1]);
        let is_valid = match number.split_once('.') {
            Some((whole, fraction)) if unit.eq_ignore_ascii_case(&b's') => {
                is_digits(whole) && is_digits(fraction) && fraction.len() <= 3
            }
            _ => is_digits(number),
        };
        is_valid.then_some(unit)
    };
    parts.map(unit_of).collect()
}
