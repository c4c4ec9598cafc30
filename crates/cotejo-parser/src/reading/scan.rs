//! The small steps that every reader takes through a text.

use cotejo_model::text::is_hyphen;
use unicode_normalization::char::is_combining_mark;

use super::digits::is_space;

/// Something that a text starts with, and the text after it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Found<'t, T> {
    pub value: T,
    pub rest: &'t str,
}

impl<'t, T> Found<'t, T> {
    pub fn new(value: T, rest: &'t str) -> Self {
        Self { value, rest }
    }
}

pub(super) fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// Whether nothing is left but the full stop of a sentence.
pub(super) fn is_spent(rest: &str) -> bool {
    matches!(rest.trim_start(), "" | "." | "。")
}

/// Whether a character is of a script in which a word may end with no space after it.
pub fn is_unspaced(c: char) -> bool {
    let is_of_southeast_asia = matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}');
    is_of_southeast_asia || (c >= '\u{2e80}' && c.is_alphabetic())
}

/// Whether a character is part of a word, in any script.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic()
        || (!c.is_ascii() && (is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')))
}

/// Each offset where a word, a group of digits or a sign ends.
pub(super) fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let runs_on = |c: char, next: char| {
        if is_unspaced(c) || is_unspaced(next) {
            is_combining_mark(next)
        } else if c.is_ascii() && matches!(next, '\u{590}'..='\u{dff}') {
            // A symbol such as `GB` may run into a word of Hebrew, Arabic or an Indian script.
            false
        } else {
            (is_letter(c) && is_letter(next)) || (c.is_ascii_digit() && next.is_ascii_digit())
        }
    };
    text.char_indices().filter_map(move |(at, c)| {
        let end = at + c.len_utf8();
        let is_inside = text[end..].starts_with(|next| runs_on(c, next));
        (!is_inside && !c.is_whitespace() && !is_hyphen(c)).then_some(end)
    })
}

/// Each offset where a word, a group of digits or a sign starts.
pub(super) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let gap = |c: char| c.is_whitespace() || is_hyphen(c);
    std::iter::once(0)
        .chain(word_ends(text))
        .map(move |end| text.len() - text[end..].trim_start_matches(gap).len())
        .filter(|&start| start < text.len())
}

/// Adds an item to a short list, unless it is there.
pub(super) fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
