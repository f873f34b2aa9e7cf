//! Unwrapping `format=flowed; delsp=yes` (RFC 3676), which may break a line inside a word.

const SIGNATURE: &[u8] = b"-- ";

pub fn unwrap(body: &[u8]) -> Vec<u8> {
    let mut whole = Vec::with_capacity(body.len());
    // The quote depth and the line break of the last line, if that may go on.
    let mut open: Option<(usize, &[u8])> = None;
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        let bare = line.strip_suffix(b"\n").map_or(line, |it| it.strip_suffix(b"\r").unwrap_or(it));
        let line_break = &line[bare.len()..];
        let depth = bare.iter().take_while(|&&byte| byte == b'>').count();
        let text = bare[depth..].strip_prefix(b" ").unwrap_or(&bare[depth..]);
        match open.take() {
            Some((last_depth, _)) if last_depth == depth && text != SIGNATURE => {}
            last => {
                whole.extend_from_slice(last.map_or(&[], |(_, line_break)| line_break));
                if depth > 0 {
                    whole.extend_from_slice(&bare[..bare.len() - text.len()]);
                }
            }
        }
        if let Some(start) = text.strip_suffix(b" ").filter(|_| text != SIGNATURE) {
            whole.extend_from_slice(start);
            open = Some((depth, line_break));
        } else {
            whole.extend_from_slice(text);
            whole.extend_from_slice(line_break);
        }
    }
    whole.extend_from_slice(open.map_or(&[], |(_, line_break)| line_break));
    whole
}
