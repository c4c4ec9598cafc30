//! The text outside tables.

use cotejo_model::Span;

/// A line of prose.
#[derive(Clone, Debug)]
pub struct Line {
    /// The text without markup, and without what is struck out. Footnote marks stay in it.
    pub text: String,
    /// Its place.
    pub span: Span,
    /// Whether it follows another line of the same paragraph.
    pub continues: bool,
}

impl Line {
    /// Whether a line of plain text looks like a heading: short, and not a sentence.
    pub fn is_title(&self) -> bool {
        is_title(&self.text)
    }
}

pub(crate) fn is_title(text: &str) -> bool {
    text.len() < 100
        && text.contains(' ')
        && !text.ends_with(['.', ':', ';'])
        && !text.contains('=')
        && text.starts_with(char::is_uppercase)
}
