//! The names in a header, and the field that may follow them.

use cotejo_model::text::fold;
use cotejo_model::{Kind, Pattern, Piece};
use cotejo_parser::Lexicon;

use super::value::read_field;
use crate::Shape;

/// One entity in a header.
pub(super) struct Named {
    pub name: String,
    /// The index of the field that follows the name, and its text.
    pub field: Option<(usize, String)>,
}

/// The names of the entities in a header; none if it lacks the words that the schema requires.
pub fn header_names(shape: &Shape, text: &str, lexicon: &Lexicon) -> Vec<String> {
    read(shape, text, lexicon)
        .into_iter()
        .map(|named| named.name)
        .collect()
}

pub(super) fn read(shape: &Shape, text: &str, lexicon: &Lexicon) -> Vec<Named> {
    let text = match shape
        .headers
        .iter()
        .find_map(|pattern| between_words(pattern, text))
    {
        Some(inner) => inner,
        None if shape.collection.worded_headers => return Vec::new(),
        None => text,
    };
    let (names, field) = split_field(shape, text, lexicon);
    let parts = if shape.collection.shared_headers && shape.canonical(names).is_none() {
        several(names)
    } else {
        vec![names]
    };
    let is_shared = parts.len() > 1;
    let named = parts.into_iter().map(|part| {
        let (name, own) = if is_shared {
            split_field(shape, part, lexicon)
        } else {
            (part, None)
        };
        Named {
            name: name.split_whitespace().collect::<Vec<_>>().join(" "),
            field: own.or_else(|| field.clone()),
        }
    });
    named.filter(|named| !named.name.is_empty()).collect()
}

/// The text in a pattern's one slot. Its words match as labels do.
fn between_words<'a>(pattern: &Pattern, text: &'a str) -> Option<&'a str> {
    let reach = |words: &str| 4 * words.len() + 8;
    let mut inner = text;
    if let Some(Piece::Words(words)) = pattern.0.first() {
        let wanted = fold(words);
        let mut cuts = (1..=inner.len().min(reach(words))).filter(|&at| inner.is_char_boundary(at));
        inner = &inner[cuts.find(|&at| fold(&inner[..at]) == wanted)?..];
    }
    if let Some(Piece::Words(words)) = pattern.0.last() {
        let wanted = fold(words);
        let mut cuts = (inner.len().saturating_sub(reach(words))..inner.len())
            .rev()
            .filter(|&at| inner.is_char_boundary(at));
        inner = &inner[..cuts.find(|&at| fold(&inner[at..]) == wanted)?];
    }
    Some(inner.trim()).filter(|inner| !inner.is_empty())
}

/// Takes the `in_header` field off the end: `name, value`, `name (value)`, or the value on a line of its own.
fn split_field<'a>(
    shape: &Shape,
    text: &'a str,
    lexicon: &Lexicon,
) -> (&'a str, Option<(usize, String)>) {
    let Some((index, field)) = shape
        .collection
        .fields
        .values()
        .enumerate()
        .find(|(_, field)| field.in_header)
    else {
        return (text, None);
    };
    let cuts = text.rmatch_indices([',', '\n', '(', '，', '、']).take(2);
    for (at, mark) in cuts {
        let (name, value) = (
            text[..at].trim_end().trim_end_matches(','),
            text[at + mark.len()..].trim().trim_end_matches(')'),
        );
        // A damaged date is still taken off, to be refused as a date rather than become part of a name.
        let is_damaged_date =
            field.kind == Kind::Date && value.len() >= 6 && !value.contains(char::is_alphabetic);
        if !name.is_empty()
            && !value.is_empty()
            && (is_damaged_date || read_field(field, value, lexicon).is_readable())
        {
            return (name, Some((index, value.into())));
        }
    }
    (text, None)
}

/// Splits at bullets and at ` / `. Bare lines and commas also occur inside one name, so they split only where every
/// part has a digit, as product names do.
fn several(text: &str) -> Vec<&str> {
    const BULLETS: [char; 3] = ['-', '•', '–'];
    fn split_if_numbered<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
        let parts: Vec<&str> = text.split(separator).collect();
        if parts
            .iter()
            .all(|part| part.contains(char::is_numeric) && part.contains(char::is_alphabetic))
        {
            parts
        } else {
            vec![text]
        }
    }
    let items = if text.lines().all(|line| line.starts_with(BULLETS)) {
        text.lines()
            .map(|line| line.trim_start_matches(BULLETS))
            .collect()
    } else {
        split_if_numbered(text, "\n")
    };
    let names = items
        .into_iter()
        .flat_map(|item| item.split(" / "))
        .flat_map(|item| split_if_numbered(item, ", "));
    names
        .map(|name| name.trim().trim_end_matches([',', '/']).trim_end())
        .collect()
}
