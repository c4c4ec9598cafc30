//! What heads a position of a table: mostly the names of entities, with a field that may follow.

use cotejo_model::text::fold;
use cotejo_model::{Kind, Pattern, Piece};
use cotejo_parser::{Cell, Lexicon};

use super::layout::Layout;
use super::value::Chooser;
use crate::{Shape, Slot};

/// What a position of a table is, going by its header.
pub(super) enum Heads {
    /// It has no header and no cells.
    Nothing,
    Entities(Vec<Named>),
    /// Its figures hold for each entity that the table's other headers name.
    ForAll,
    /// The vocabulary leaves its cells out, though its header may name entities.
    Ignored(Vec<Named>),
    /// A further row of the header, with the labels again or the units of the lanes.
    Labels,
    /// The units of the lanes, under one of the vocabulary's `unit_labels`.
    Units,
    /// One cell across the whole table.
    Title,
    Total,
    /// It has cells, and its header names no entity.
    Nameless,
}

impl Heads {
    pub fn into_entities(self) -> Vec<Named> {
        match self {
            Self::Entities(entities) => entities,
            _ => Vec::new(),
        }
    }
}

/// One entity in a header.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    /// The text of the `in_header` field, if it follows the name.
    pub field: Option<String>,
}

impl Layout<'_, '_> {
    pub fn heads(&self, position: usize) -> Heads {
        let (shape, lexicon) = (self.shape, self.lexicon);
        let header = self.header(position);
        let text = header.map(Cell::wording).unwrap_or_default();
        let is_empty = self.filled_under(position).next().is_none();

        if is_empty && text.is_empty() {
            return Heads::Nothing;
        }
        if shape.heads_units(&text) {
            return Heads::Units;
        }
        if self.repeats_labels(position, &text) {
            return Heads::Labels;
        }
        if shape.is_for_all(&text) {
            return Heads::ForAll;
        }
        if let Some(named) = ignored(shape, &text, lexicon) {
            return Heads::Ignored(named);
        }
        if is_empty && self.spans_across(position) {
            return Heads::Title;
        }

        if let Some(name) = &shape.collection.single {
            return Heads::Entities(vec![Named {
                name: name.clone(),
                field: None,
            }]);
        }
        if let Some(name) = header.and_then(|header| name_with_marks(shape, header)) {
            return Heads::Entities(vec![Named { name, field: None }]);
        }
        if lexicon.is_total(&text) && shape.canonical(&text).is_none() {
            return Heads::Total;
        }

        match entities(shape, &text, lexicon) {
            named if !named.is_empty() => Heads::Entities(named),
            _ if is_empty => Heads::Title,
            _ => Heads::Nameless,
        }
    }

    /// Whether a position holds labels or units, as a second row of the header does.
    fn repeats_labels(&self, position: usize, header: &str) -> bool {
        let starts_with_figure = |cell: &Cell| cell.text.starts_with(char::is_numeric);
        let is_measure = |cell: &Cell| !self.lexicon.whole_measures(&cell.text).is_empty();
        let mut cells = self.filled_under(position);
        match self.corner().zip(self.header(position)) {
            Some((corner, own)) if own.span == corner.span => true,
            Some((corner, _)) if !header.is_empty() => {
                !self.lanes_are_rows()
                    && header == corner.wording()
                    && !cells.next().is_some_and(starts_with_figure)
            }
            _ => cells.all(|cell| !starts_with_figure(cell) && is_measure(cell)),
        }
    }

    fn spans_across(&self, position: usize) -> bool {
        let header = self.header(position).map(|header| header.span);
        let own_lanes = self.lanes().filter(|&lane| !self.is_above_names(lane));
        let mut cells = own_lanes.filter_map(|lane| self.view.cell(lane, position));
        cells.all(|cell| Some(cell.span) == header)
            && self.ragged(self.view.row_of(0, position)).is_none()
    }
}

/// The entities of a header that the vocabulary ignores, or `None` if it does not.
fn ignored(shape: &Shape, text: &str, lexicon: &Lexicon) -> Option<Vec<Named>> {
    if shape.slot(text) == Some(Slot::Ignored) {
        return Some(Vec::new());
    }
    let names = shape
        .ignored_headers
        .iter()
        .find_map(|pattern| between_words(pattern, text))?;
    Some(split_names(shape, names, lexicon))
}

/// Two entities may differ only in their footnote marks, if the vocabulary lists them as `name^2^`.
fn name_with_marks(shape: &Shape, header: &Cell) -> Option<String> {
    if header.notes.is_empty() {
        return None;
    }
    let marked = format!("{}^{}^", header.wording(), header.notes.join(","));
    shape.canonical(&marked).map(Into::into)
}

/// The names of the entities in a header; none if it lacks the words that the schema requires.
pub fn header_names(shape: &Shape, text: &str, lexicon: &Lexicon) -> Vec<String> {
    let named = entities(shape, text, lexicon);
    named.into_iter().map(|named| named.name).collect()
}

fn entities(shape: &Shape, text: &str, lexicon: &Lexicon) -> Vec<Named> {
    match shape
        .headers
        .iter()
        .find_map(|pattern| between_words(pattern, text))
    {
        Some(names) => split_names(shape, names, lexicon),
        None if shape.collection.worded_headers => Vec::new(),
        None => split_names(shape, text, lexicon),
    }
}

fn split_names(shape: &Shape, text: &str, lexicon: &Lexicon) -> Vec<Named> {
    let (names, shared_field) = split_field(shape, text, lexicon);
    let is_one_name = !shape.collection.shared_headers || shape.canonical(names).is_some();
    let parts = if is_one_name {
        vec![names]
    } else {
        several(names)
    };

    let mut named = Vec::new();
    for part in &parts {
        let (name, own_field) = match parts.len() {
            1 => (*part, None),
            _ => split_field(shape, part, lexicon),
        };
        if !name.trim().is_empty() {
            named.push(Named {
                name: name.split_whitespace().collect::<Vec<_>>().join(" "),
                field: own_field.or(shared_field).map(Into::into),
            });
        }
    }
    named
}

/// The text in a pattern's one slot. Its words match as labels do.
fn between_words<'a>(pattern: &Pattern, text: &'a str) -> Option<&'a str> {
    // Folding may change the length of the words, but not by much.
    let reach = |words: &str| 2 * words.chars().count() + 8;
    let mut inner = text;

    if let Some(Piece::Words(words)) = pattern.0.first() {
        let wanted = fold(words);
        let mut cuts = inner.char_indices().map(|(at, _)| at).take(reach(words));
        inner = &inner[cuts.find(|&at| fold(&inner[..at]) == wanted)?..];
    }
    if let Some(Piece::Words(words)) = pattern.0.last() {
        let wanted = fold(words);
        let mut cuts = inner
            .char_indices()
            .rev()
            .map(|(at, _)| at)
            .take(reach(words));
        inner = &inner[..cuts.find(|&at| fold(&inner[at..]) == wanted)?];
    }
    Some(inner.trim()).filter(|inner| !inner.is_empty())
}

/// Takes the `in_header` field off the end: `name, value`, `name (value)`, or the value on a line
/// of its own.
fn split_field<'a>(shape: &Shape, text: &'a str, lexicon: &Lexicon) -> (&'a str, Option<&'a str>) {
    let Some(field) = shape.header_field().map(|index| shape.field(index)) else {
        return (text, None);
    };

    // The value may itself hold one comma, as in `May 7, 2026`.
    for (at, mark) in text.rmatch_indices([',', '\n', '(', '，', '、']).take(2) {
        let name = text[..at].trim_end().trim_end_matches(',');
        let value = text[at + mark.len()..].trim().trim_end_matches(')');
        if name.is_empty() || value.is_empty() {
            continue;
        }

        // A damaged date is still taken off, to be refused rather than become part of a name.
        let is_damaged_date =
            field.kind == Kind::Date && value.len() >= 6 && !value.contains(char::is_alphabetic);
        if is_damaged_date || Chooser::new(field, lexicon).read_text(value).is_readable() {
            return (name, Some(value));
        }
    }
    (text, None)
}

/// Splits at bullets and at ` / `. Bare lines and commas also occur inside one name, so they split
/// only where every part has a digit, as product names do.
fn several(text: &str) -> Vec<&str> {
    const BULLETS: [char; 3] = ['-', '•', '–'];

    let items = if text.lines().all(|line| line.starts_with(BULLETS)) {
        text.lines()
            .map(|line| line.trim_start_matches(BULLETS))
            .collect()
    } else {
        split_if_numbered(text, "\n")
    };

    items
        .into_iter()
        .flat_map(|item| item.split(" / "))
        .flat_map(|item| split_if_numbered(item, ", "))
        .map(|name| name.trim().trim_end_matches([',', '/']).trim_end())
        .collect()
}

fn split_if_numbered<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let is_numbered =
        |part: &str| part.contains(char::is_numeric) && part.contains(char::is_alphabetic);

    if text.split(separator).all(is_numbered) {
        text.split(separator).collect()
    } else {
        vec![text]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_header_splits_only_where_that_is_safe() {
        assert_eq!(several("a-1 / a-2"), ["a-1", "a-2"]);
        assert_eq!(several("- Small\n- Large"), ["Small", "Large"]);
        assert_eq!(several("Box 1, Box 2"), ["Box 1", "Box 2"]);
        assert_eq!(several("Box 1, padded"), ["Box 1, padded"]);
    }

    #[test]
    fn the_words_around_a_name_match_as_labels_do() {
        let pattern: Pattern = "Price of {name} in all".parse().unwrap();

        assert_eq!(
            between_words(&pattern, "PRICE OF Box 1 in-all"),
            Some("Box 1")
        );
        assert_eq!(between_words(&pattern, "Weight of Box 1 in all"), None);
    }
}
