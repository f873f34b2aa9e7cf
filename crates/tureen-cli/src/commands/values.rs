//! The input of the commands that judge values: arguments, or lines of standard input.

use std::io::{self, BufWriter, Read, StdoutLock, Write};

use crate::outcome::{Failure, Result};

pub type Printer = BufWriter<StdoutLock<'static>>;

/// Runs `judge` on each argument, exactly as given, or else on each line that is not blank, without
/// its surrounding spaces. Gives the exit status: 1 if it ever says no.
pub fn judge_each(
    arguments: &[String],
    mut judge: impl FnMut(&str, &mut Printer) -> Result<bool>,
) -> Result<u8> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut count, mut is_yes) = (0, true);
    let mut take = |value: &str| {
        count += 1;
        judge(value, &mut out).map(|verdict| is_yes &= verdict)
    };
    let stdin = ["-".to_owned()];
    for argument in if arguments.is_empty() { &stdin } else { arguments } {
        if argument == "-" {
            let text = read_stdin()?;
            let lines = text.split(['\n', '\r']).map(str::trim);
            lines.filter(|line| !line.is_empty()).try_for_each(&mut take)?;
        } else {
            take(argument)?;
        }
    }
    out.flush()?;
    if count == 0 {
        return Err(Failure::new("nothing to check: give arguments, or lines on standard input"));
    }
    Ok(u8::from(!is_yes))
}

fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    let unreadable = |error| Failure::new(format!("-: {}", Failure::from_system(&error)));
    io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    // A replacement character could pass a rule that the real one fails.
    if is_damaged {
        let line =
            text.lines().take_while(|it| !it.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        let name = encoding.name();
        return Err(Failure::new(format!("-: line {line} is not valid {name}; save it as UTF-8")));
    }
    Ok(text.into_owned())
}

/// `text` with its control characters escaped, so that it is one line and safe on a terminal.
pub fn shown(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}
