//! A stranger's text, in a form that cannot drive a terminal.

use std::fmt::{self, Display, Write as _};

use tureen::project::system::io::{self, IsTerminal, Write};

/// Whether output to this stream should have colour, by the terminal and variables such as NO_COLOR.
#[cfg(not(target_os = "unknown"))]
pub fn takes_colour(stream: &impl anstream::stream::RawStream) -> bool {
    anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}

/// The same rules, as `anstream` cannot see the host's variables.
#[cfg(target_os = "unknown")]
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    use tureen::project::system::variable;

    let is_set_to = |name, value: &str| variable(name).is_some_and(|it| it == value);
    let is_able = stream.is_terminal() && !is_set_to("CLICOLOR", "0") && !is_set_to("TERM", "dumb");
    variable("NO_COLOR").is_none() && (variable("CLICOLOR_FORCE").is_some() || is_able)
}

/// Like `{:?}`, but leaves combining marks alone: Thai and Hindi are unreadable without them.
pub struct Quoted<'t>(pub &'t str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (index, part) in self.0.split('\'').enumerate() {
            write!(f, "{}{}", if index > 0 { "'" } else { "" }, part.escape_debug())?;
        }
        f.write_char('"')
    }
}

/// Spells out the control characters in bytes on their way to a terminal, but for tabs and line
/// ends. The spelling is JSON's, so that JSON stays valid and keeps its meaning.
#[derive(Clone, Default)]
pub struct Screen {
    /// The start of a character or of a CRLF, whose rest may come with the next write.
    held: Vec<u8>,
}

impl Screen {
    /// There is none for a pipe or a file, which get the bytes as they are.
    pub fn for_stdout() -> Option<Screen> {
        io::stdout().is_terminal().then(Screen::default)
    }

    #[cold]
    pub fn show(&mut self, bytes: &[u8], shown: &mut Vec<u8>) {
        self.held.extend_from_slice(bytes);
        let unfinished = match self.held.utf8_chunks().last() {
            Some(last) if last.invalid().is_empty() => last.valid().ends_with('\r').into(),
            last => last.map_or(0, |last| last.invalid().len()),
        };
        let whole = self.held.len() - unfinished;
        spell_out(&self.held[..whole], shown);
        self.held.drain(..whole);
    }

    pub fn finish(&mut self, shown: &mut Vec<u8>) {
        spell_out(&std::mem::take(&mut self.held), shown);
    }
}

fn spell_out(bytes: &[u8], shown: &mut Vec<u8>) {
    for chunk in bytes.utf8_chunks() {
        let text = chunk.valid();
        for (at, character) in text.char_indices() {
            let is_layout = matches!(character, '\t' | '\n') || text[at..].starts_with("\r\n");
            if character.is_control() && !is_layout {
                _ = write!(shown, "\\u{:04x}", u32::from(character));
            } else {
                shown.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        for &byte in chunk.invalid() {
            // A terminal that is not set to UTF-8 takes these for controls.
            match byte {
                0x80..=0x9F => shown.extend(byte.escape_ascii()),
                // Writing to a console of Windows fails on anything that is not UTF-8.
                _ if cfg!(windows) => shown.extend(byte.escape_ascii()),
                _ => shown.push(byte),
            }
        }
    }
}

/// Standard output with a [`Screen`], for what is printed outside the pipeline.
pub struct Stdout(Option<Screen>);

impl Stdout {
    pub fn new() -> Stdout {
        Stdout(Screen::for_stdout())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(screen) = &mut self.0 else { return io::stdout().write(bytes) };
        let mut shown = Vec::new();
        screen.show(bytes, &mut shown);
        io::stdout().write_all(&shown).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_wherever_the_writes_end() {
        let bytes = b"a\x1B[2J\t\xC2\x9B\r\n\rb\x7F \xE2\x80\x99 \x9B\xE9\r";
        let latin: &[u8] = if cfg!(windows) { b"\\xe9" } else { b"\xE9" };
        let start = b"a\\u001b[2J\t\\u009b\r\n\\u000db\\u007f \xE2\x80\x99 \\x9b";
        let wanted = [start, latin, b"\\u000d"].concat();
        for size in 1..=bytes.len() {
            let (mut screen, mut shown) = (Screen::default(), Vec::new());
            bytes.chunks(size).for_each(|part| screen.show(part, &mut shown));
            screen.finish(&mut shown);
            assert_eq!(shown, wanted, "in writes of {size}");
        }
    }
}
