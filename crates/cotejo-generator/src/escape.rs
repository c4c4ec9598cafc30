//! Keeps a page's text as text in each type of output.

use cotejo_model::text::printable;

/// Escapes text for one line of Markdown, a table cell included.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' | '$' | '{' | '#' | '@' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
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
    let mut escaped = String::with_capacity(text.len());
    push_html(&mut escaped, text);
    escaped
}

/// Appends text to HTML.
pub(crate) fn push_html(html: &mut String, text: &str) {
    // With no branches, this scan runs on vectors. Every character that is not printable starts with such a byte.
    let is_odd = |b: u8| (b < b' ') | matches!(b, b'&' | b'<' | b'>' | b'"' | 0x7f | 0xc2 | 0xe2);
    if !text.bytes().fold(false, |found, b| found | is_odd(b)) {
        return html.push_str(text);
    }
    for c in text.chars() {
        match c {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            _ => html.push(printable(c)),
        }
    }
}

/// A fragment identifier that no other text maps to.
pub(crate) fn anchor(text: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || matches!(c, '-' | '.') {
            c.into()
        } else {
            format!("_{:x}_", c as u32)
        }
    };
    text.chars().map(safe).collect()
}
