//! The input of the commands that judge values: arguments, or lines of standard input.

use std::io::{self, BufWriter, Read, StdoutLock, Write};

use crate::outcome::{Failure, Result, unless_closed};

pub type Printer = BufWriter<StdoutLock<'static>>;

/// Runs `judge` on each argument, exactly as given, or else on each line that is not blank, without
/// its surrounding spaces. Gives the exit status: 1 if it ever says no, and 2 if a value cannot be
/// judged, which does not stop the others.
pub fn judge_each(
    arguments: &[String],
    mut judge: impl FnMut(&str, &mut Printer) -> Result<bool>,
) -> Result<u8> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut count, mut status) = (0, 0);
    let mut take = |value: Result<&str>| -> Result {
        count += 1;
        match value.and_then(|value| judge(value, &mut out)) {
            Ok(is_yes) => status = status.max(u8::from(!is_yes)),
            Err(Failure::Message(message)) => {
                // On a terminal, the message then stands where the row would.
                let flushed = out.flush();
                _ = writeln!(io::stderr(), "tureen: {message}");
                status = 2;
                flushed?;
            }
            Err(failure) => return Err(failure),
        }
        Ok(())
    };
    let stdin = ["-".to_owned()];
    let arguments = if arguments.is_empty() { &stdin } else { arguments };
    let judged = arguments.iter().try_for_each(|argument| match &**argument {
        "-" => take_lines(&mut take),
        _ => take(Ok(argument)),
    });
    unless_closed(judged.and_then(|()| Ok(out.flush()?)))?;
    if count == 0 {
        return Err(Failure::new("nothing to check: give arguments, or lines on standard input"));
    }
    Ok(status)
}

fn take_lines(mut take: impl FnMut(Result<&str>) -> Result) -> Result {
    let mut bytes = Vec::new();
    let unreadable = |error| Failure::new(format!("-: {}", Failure::from_system(error)));
    io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    for (line, number) in lines.zip(1usize..).filter(|(line, _)| !line.is_empty()) {
        // A replacement character could pass a rule that the real one fails.
        if is_damaged && line.contains(char::REPLACEMENT_CHARACTER) {
            let name = encoding.name();
            let message = format!("-: line {number} is not valid {name}; save it as UTF-8");
            take(Err(Failure::new(message)))?;
        } else {
            take(Ok(line))?;
        }
    }
    Ok(())
}
