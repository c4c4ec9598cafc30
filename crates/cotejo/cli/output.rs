//! The way to the terminal. A page's text must reach it as text: not as control codes, nor as commands to a CI runner.

use std::borrow::Cow;
use std::io::{ErrorKind, Write};

use cotejo::model::text::printable;
use cotejo::model::{Code, Diagnostic};

/// Text with nothing in it that a terminal or a runner would obey.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_command = |line: &str| line.trim_start().starts_with("::");
    let has_command = text.contains("##[") || (text.contains("::") && text.lines().any(is_command));
    if !has_command && is_printable(text) {
        return text.into();
    }
    let lines = text.split_inclusive('\n').map(|line| {
        if is_command(line) {
            line.replacen("::", "\\::", 1)
        } else {
            line.into()
        }
    });
    lines
        .collect::<String>()
        .replace("##[", "##\\[")
        .chars()
        .map(printable)
        .collect()
}

/// The same for JSON, where an escape keeps the meaning.
pub fn harmless_json(text: &str) -> Cow<'_, str> {
    if !text.contains("##[") && is_printable(text) {
        return text.into();
    }
    let escape = |c: char| {
        if printable(c) == c {
            c.to_string()
        } else {
            format!("\\u{:04x}", c as u32)
        }
    };
    text.replace("##[", "#\\u0023[")
        .chars()
        .map(escape)
        .collect()
}

fn is_printable(text: &str) -> bool {
    // Only these bytes can start an unprintable character; the test has no branch, so that it runs on vectors.
    let is_plain = |chunk: &[u8]| {
        !chunk.iter().fold(false, |odd, &b| {
            odd | ((b < b' ') & (b != b'\n')) | (b == 0x7f) | (b == 0xc2) | (b == 0xe2)
        })
    };
    let mut chunks = text.as_bytes().chunks(64).zip((0..).step_by(64));
    chunks.all(|(chunk, at)| {
        is_plain(chunk)
            || text[text.floor_char_boundary(at)..text.ceil_char_boundary(at + 64)]
                .chars()
                .all(|c| printable(c) == c)
    })
}

/// Writes text that is already harmless to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    let mut stdout = std::io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::error(
            Code::Io,
            format!("cannot write the output: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Writes styled text to standard error; the styles go unless it is a terminal that wants them.
pub fn error(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}
