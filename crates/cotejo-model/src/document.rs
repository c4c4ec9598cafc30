//! A file's text, and the way from byte offsets in it to places that people can find.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::{Excerpt, Location};

/// A range of bytes in a [`Document`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// Bytes between two remembered positions. Indexing by line alone would be quadratic on a minified page.
const STRIDE: usize = 128;
/// Bytes of a line that an excerpt keeps on each side of a span.
const CONTEXT: usize = 44;

/// A named text whose lines end in `\n`.
#[derive(Clone, Debug)]
pub struct Document {
    /// The path as it is shown to people.
    pub path: Arc<str>,
    /// The language of the text, if it has one.
    pub locale: Option<Arc<str>>,
    text: String,
    checkpoints: OnceLock<Vec<(usize, usize)>>,
}

impl Document {
    /// Takes a text with any line ends.
    pub fn new(path: &str, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = unix_lines(&text);
        }
        Self {
            path: path.into(),
            locale: None,
            text,
            checkpoints: OnceLock::new(),
        }
    }

    /// Sets the language.
    pub fn in_locale(self, locale: &str) -> Self {
        Self {
            locale: Some(locale.into()),
            ..self
        }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column of an offset, both counted in characters from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut position = (1, 1);
            let after_each = bytes.chunks(STRIDE).map(|chunk| {
                position = advance(position, chunk);
                position
            });
            [(1, 1)].into_iter().chain(after_each).collect()
        });
        let offset = offset.min(bytes.len());
        advance(
            checkpoints[offset / STRIDE],
            &bytes[offset - offset % STRIDE..offset],
        )
    }

    /// Gives the same as [`Document::position`], and faster when each offset follows the one before.
    pub fn positions(&self) -> impl FnMut(usize) -> (usize, usize) {
        let (mut furthest, mut position) = (0, (1, 1));
        move |offset| {
            let Some(between) = self.text.as_bytes().get(furthest..offset) else {
                return self.position(offset);
            };
            (furthest, position) = (offset, advance(position, between));
            position
        }
    }

    /// The place of a span, which reads as `text`.
    pub fn locate(&self, span: Span, text: &str) -> Location {
        let start = self.text.floor_char_boundary(span.start);
        let (line, column) = self.position(start);
        let excerpt = Some(self.excerpt(start, span.end.max(start)));
        Location {
            path: self.path.clone(),
            locale: self.locale.clone(),
            line,
            column,
            text: text.into(),
            excerpt,
        }
    }

    /// The place of the first `needle`, or else of the start of the text.
    pub fn find(&self, needle: &str) -> Location {
        self.find_after("", needle)
    }

    /// The place of the first `needle` that follows `anchor`, or else of the anchor. A whole word outranks a part.
    pub fn find_after(&self, anchor: &str, needle: &str) -> Location {
        let (text, from) = (&self.text, self.text.find(anchor).unwrap_or(0));
        let found = || {
            text[from..]
                .match_indices(needle)
                .map(|(at, _)| from + at..from + at + needle.len())
        };
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_whole = |span: &Range<usize>| {
            !text[..span.start].ends_with(in_word) && !text[span.end..].starts_with(in_word)
        };
        let whole = found().find(|span| span.is_empty() || is_whole(span));
        self.locate(
            whole
                .or_else(|| found().next())
                .unwrap_or(from..from)
                .into(),
            needle,
        )
    }

    fn excerpt(&self, start: usize, end: usize) -> Excerpt {
        let text = &self.text;
        let until = |from: usize, reach: usize| {
            let reach = text.floor_char_boundary(reach);
            text[from..reach].find('\n').map_or(reach, |at| from + at)
        };
        let reach = text.ceil_char_boundary(start.saturating_sub(CONTEXT));
        let first = text[reach..start]
            .rfind('\n')
            .map_or(reach, |at| reach + at + 1);
        let end = until(start, end.min(start + 2 * CONTEXT));
        let last = until(end, end + CONTEXT / 2);
        let lead = if first == 0 || text[..first].ends_with('\n') {
            ""
        } else {
            "…"
        };
        let tail = if last == text.len() || text[last..].starts_with('\n') {
            ""
        } else {
            "…"
        };
        Excerpt {
            before: [lead, &text[first..start]].concat(),
            marked: text[start..end].into(),
            after: [&text[end..last], tail].concat(),
        }
    }
}

fn advance((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
    match memchr::memrchr(b'\n', bytes) {
        Some(last) => (
            line + memchr::memchr_iter(b'\n', bytes).count(),
            1 + characters(&bytes[last + 1..]),
        ),
        None => (line, column + characters(bytes)),
    }
}

fn unix_lines(text: &str) -> String {
    let (mut unix, mut from) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unix.push_str(&text[from..at]);
        from = at + 1;
        if !text[from..].starts_with('\n') {
            unix.push('\n');
        }
    }
    unix + &text[from..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_across_any_line_ends() {
        let document = Document::new("a", format!("a\r\nb\r{}x", "ñ".repeat(300)));
        let place = document.find("x");
        assert_eq!((place.line, place.column), (3, 301));
        assert!(place.excerpt.unwrap().before.starts_with("…ñ"));
    }

    #[test]
    fn a_span_inside_a_character_or_past_the_end_is_clamped() {
        let document = Document::new("a", "ñ");
        assert_eq!(document.locate((1..9).into(), "").column, 1);
        assert_eq!(document.locate((7..9).into(), "").column, 2);
    }
}
