//! Finds a date in a text, as people write it in many languages.

use std::ops::Range;
use std::sync::LazyLock;

use crate::words::QuickMap;

/// Each month in English, German, French, Spanish, Italian, Portuguese, Dutch, the Scandinavian
/// languages, Finnish, Polish, Czech, Hungarian, Romanian, Turkish, Indonesian, Russian,
/// Ukrainian, Greek, Arabic and Hindi, in the form that dates use.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier janv enero ene gennaio gen janeiro januari tammikuuta \
     stycznia ledna január ianuarie ocak января янв січня ιανουαρίου يناير जनवरी",
    "feb february februar février févr fév febrero febbraio fevereiro fev februari helmikuuta \
     lutego února február februarie şubat февраля фев лютого φεβρουαρίου فبراير फरवरी",
    "mar march märz mär mrz maerz mars marzo março maart mrt marts maaliskuuta marca března március \
     martie mart maret марта мар березня μαρτίου مارس मार्च",
    "apr april avril avr abril abr aprile huhtikuuta kwietnia dubna április aprilie nisan апреля \
     апр квітня απριλίου أبريل अप्रैल",
    "may mai mayo maggio mag maio mei maj toukokuuta maja května május mayıs мая травня μαΐου \
     مايو मई",
    "jun june juni juin junio giugno giu junho kesäkuuta czerwca června június iunie haziran июня \
     червня ιουνίου يونيو जून",
    "jul july juli juillet juil julio luglio lug julho heinäkuuta lipca července július iulie \
     temmuz июля липня ιουλίου يوليو जुलाई",
    "aug august août agosto ago augustus augusti elokuuta sierpnia srpna augusztus ağustos agustus \
     августа авг серпня αυγούστου أغسطس अगस्त",
    "sep sept september septembre septiembre settembre set setembro syyskuuta września září \
     szeptember septembrie eylül сентября сен вересня σεπτεμβρίου سبتمبر सितंबर",
    "oct october oktober okt octobre octubre ottobre ott outubro out lokakuuta października října \
     október octombrie ekim октября окт жовтня οκτωβρίου أكتوبر अक्टूबर",
    "nov november novembre noviembre novembro marraskuuta listopada listopadu noiembrie kasım \
     ноября ноя листопада νοεμβρίου نوفمبر नवंबर",
    "dec december dezember dez décembre déc diciembre dic dicembre dezembro desember des joulukuuta \
     grudnia prosince decembrie aralık декабря дек грудня δεκεμβρίου ديسمبر दिसंबर",
];

/// What may stand between the parts of a date: "3rd of May", "3 de mayo", "2024年5月3日".
const FILLERS: [&str; 15] =
    ["st", "nd", "rd", "th", "of", "de", "del", "er", "º", "年", "月", "년", "월", "tháng", "năm"];

static MONTH_NUMBERS: LazyLock<QuickMap<&str, u32>> = LazyLock::new(|| {
    let names =
        |(names, number): (&&'static str, u32)| names.split(' ').map(move |it| (it, number));
    MONTHS.iter().zip(1..).flat_map(names).collect()
});

/// How to read `03/04/2024`, where either number could be the month.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy)]
enum Part {
    Number { value: u32, digits: usize },
    Month(u32),
    Other,
}

pub(super) struct Date {
    /// `YYYY-MM-DD`, and the time if it follows in ISO 8601.
    pub value: String,
    pub place: Range<usize>,
}

fn day(year: u32, month: u32, day: u32) -> Option<String> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    // The first day of 1970 is what a program writes when it has no date.
    let is_real = (1800..2100).contains(&year) && (year, month, day) != (1970, 1, 1);
    (is_real && (1..=days).contains(&day)).then(|| format!("{year}-{month:02}-{day:02}"))
}

fn parts(text: &str) -> impl Iterator<Item = (Part, Range<usize>)> {
    let is_letter = |it: char| it.is_alphabetic() || it == '\u{94D}';
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + text[end..].find(|it: char| it.is_ascii_digit() || is_letter(it))?;
            let is_number = text.as_bytes()[start].is_ascii_digit();
            let goes_on = |it: char| if is_number { it.is_ascii_digit() } else { is_letter(it) };
            end = text[start..].find(|it| !goes_on(it)).map_or(text.len(), |it| start + it);
            let word = &text[start..end];
            let part = match word.parse() {
                Ok(value) => Part::Number { value, digits: word.len() },
                Err(_) if FILLERS.contains(&word) => continue,
                Err(_) => MONTH_NUMBERS
                    .get(&*word.to_lowercase())
                    .map_or(Part::Other, |&it| Part::Month(it)),
            };
            return Some((part, start..end));
        }
    })
}

/// The first whole date in the text.
pub(super) fn find_date(text: &str, order: Order) -> Option<Date> {
    if text.bytes().filter(u8::is_ascii_digit).count() < 4 {
        return None;
    }
    let mut window = [const { (Part::Other, 0..0) }; 3];
    for part in parts(text) {
        window.rotate_left(1);
        window[2] = part;
        let [(first, one), (second, two), (third, three)] = &window;
        let gaps = [&text[one.end..two.start], &text[two.end..three.start]];
        if let Some(mut value) = read([*first, *second, *third], gaps, order) {
            // Four numbers with dots are a version or a network address.
            let is_longer = |rest: &str| {
                rest.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_numeric))
            };
            let before = text[..one.start].strip_suffix('.');
            let follows_number = before.is_some_and(|it| it.ends_with(char::is_numeric));
            if gaps[0] == "." && (follows_number || is_longer(&text[three.end..])) {
                continue;
            }
            if gaps == ["-", "-"] {
                value.extend(iso_time(&text[three.end..]).map(|time| format!("T{time}")));
            }
            return Some(Date { value, place: one.start..three.end });
        }
    }
    None
}

fn read(parts: [Part; 3], gaps: [&str; 2], order: Order) -> Option<String> {
    use Part::{Month, Number};
    let [one, two] = gaps.map(str::trim);
    let is_numeric_form = one == two && matches!(one, "-" | "/" | ".");
    let is_counted = matches!(one, "年" | "년");
    if one.len() > 8 || two.len() > 8 || one == ":" || two == ":" {
        return None;
    }
    match parts {
        [Number { value: date, digits: ..=2 }, Month(month), Number { value: year, digits: 4 }]
        | [Month(month), Number { value: date, digits: ..=2 }, Number { value: year, digits: 4 }]
        | [Number { value: year, digits: 4 }, Month(month), Number { value: date, digits: ..=2 }] => {
            day(year, month, date)
        }
        [
            Number { value: year, digits: 4 },
            Number { value: month, .. },
            Number { value: date, .. },
        ] if is_numeric_form || is_counted => day(year, month, date),
        [
            Number { value: a, digits: a_digits @ ..=2 },
            Number { value: b, digits: b_digits @ ..=2 },
            Number { value, digits },
        ] if is_numeric_form || one == "tháng" => {
            let year = match digits {
                4 => value,
                2 if (a_digits, b_digits) == (2, 2) || one == "/" => {
                    value + if value < 70 { 2000 } else { 1900 }
                }
                _ => return None,
            };
            match order == Order::MonthFirst && one != "." {
                true => day(year, a, b).or_else(|| day(year, b, a)),
                false => day(year, b, a).or_else(|| day(year, a, b)),
            }
        }
        _ => None,
    }
}

/// The `10:30:00+01:00` of a text that starts `T10:30:00+01:00`.
fn iso_time(after_date: &str) -> Option<&str> {
    let time = after_date.strip_prefix('T')?;
    let is_iso = time.bytes().all(|it| it.is_ascii_digit() || b":.+-Z".contains(&it));
    (is_iso && time.len() >= 5 && time.as_bytes()[2] == b':').then_some(time)
}

/// The date in a value that is meant for machines, which may also be `20240503` or Unix time.
pub(super) fn read_stated(text: &str, order: Order) -> Option<String> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let number = |range: Range<usize>| text[range].parse::<u32>().ok();
    match digits {
        8 | 12 | 14 => day(number(0..4)?, number(4..6)?, number(6..8)?),
        10 | 13 => day_of_unix_time(number(0..10)?),
        _ => find_date(text, order).map(|date| date.value).or_else(|| with_year_last(text)),
    }
}

/// C's form: `Fri May 03 10:30:00 CEST 2024`.
fn with_year_last(text: &str) -> Option<String> {
    match text.split(' ').take(7).collect::<Vec<_>>()[..] {
        [_, month, date, _, year] | [_, month, date, _, _, year] => {
            day(year.parse().ok()?, *MONTH_NUMBERS.get(&*month.to_lowercase())?, date.parse().ok()?)
        }
        _ => None,
    }
}

fn day_of_unix_time(seconds: u32) -> Option<String> {
    // From March 1968, every fourth year ends with a leap day, until 2100.
    let days = seconds / 86_400 + 671;
    let years = (4 * days + 3) / 1461;
    let day_of_year = days - 1461 * years / 4;
    let months = (5 * day_of_year + 2) / 153;
    let date = day_of_year - (153 * months + 2) / 5 + 1;
    day(1968 + years + u32::from(months >= 10), (months + 2) % 12 + 1, date)
}

/// Whether two of our dates are on days that follow each other.
pub(super) fn are_neighbours(one: &str, other: &str) -> bool {
    let next_day = |date: &str| {
        let number = |range: Range<usize>| date.get(range)?.parse::<u32>().ok();
        let (year, month, date) = (number(0..4)?, number(5..7)?, number(8..10)?);
        day(year, month, date + 1)
            .or_else(|| day(year, month + 1, 1))
            .or_else(|| day(year + 1, 1, 1))
    };
    let follows = |early, late: &str| next_day(early).is_some_and(|next| late.starts_with(&next));
    follows(one, other) || follows(other, one)
}

/// The date in an address such as `/2024/05/03/leek-soup`.
pub(super) fn date_in_address(address: &str) -> Option<String> {
    address.match_indices(['/', '-', '_']).find_map(|(at, _)| {
        let text = address.get(at + 1..at + 11)?;
        let ends_there = !address[at + 11..].starts_with(char::is_numeric);
        let is_date = ends_there && (text.starts_with("20") || text.starts_with("19"));
        is_date
            .then(|| find_date(text, Order::DayFirst).filter(|it| it.place.len() == 10))?
            .map(|it| it.value)
    })
}
