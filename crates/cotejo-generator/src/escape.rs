//! Keeps a page's text as text in each type of output.

use cotejo_model::text::printable;

/// Escapes text for one line of Markdown, a table cell included.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' | '$' | '{' | '#' | '@' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => !after.starts_with(' '),
            '>' | '-' | '+' => before.is_empty() && !after.starts_with(char::is_numeric),
            // A bare address would become a link.
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if c == '\n' { ' ' } else { printable(c) });
    }
    escaped
}

/// Escapes text for HTML content, or for an attribute in double quotes.
pub fn html(text: &str) -> String {
    if text.bytes().all(|b| matches!(b, b' '..=b'~') && !b"&<>\"".contains(&b)) {
        return text.into();
    }
    let printable: String = text.chars().map(printable).collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A fragment identifier that no other text maps to.
pub(crate) fn anchor(text: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || matches!(c, '-' | '.') { c.into() } else { format!("_{:x}_", c as u32) }
    };
    text.chars().map(safe).collect()
}
